"""Laying out text for people: paragraphs, and rows that wrap between their items."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.cells import cell_len
from rich.text import Text

from interpreter.cli.terminal import console
from interpreter.diagnostics import printable

Row = tuple[str, Sequence[str]]
"""A heading, and the items that follow it."""

WIDEST_HEADING = 30


class Page:
    """Whatever it is given is made safe to print."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self.console = console(stream)

    def say(self, line: str = "", style: str = "", *, wraps: bool = False) -> None:
        """Print a line. One that `wraps` is broken between words, though only on a terminal."""
        text = Text(printable(line), style)
        if self.console.is_terminal:
            self.paint(text)
        self.console.print(text, soft_wrap=not (wraps and self.console.is_terminal))

    def paint(self, text: Text) -> None:
        """Colour parts of a line that is about to be printed on a terminal."""

    def paragraph(self, text: str, indent: str = "", hanging: str = "") -> None:
        for at, line in enumerate(_filled(text.split(), " ", self.console.width - len(indent + hanging))):
            self.say(indent + hanging * bool(at) + line)

    def rows(self, rows: Iterable[Row], between: str = "  ") -> None:
        """Print headings in one column and their items in the next. A line never breaks within an item."""
        rows = list(rows)
        widths = [cell_len(heading) for heading, items in rows if items]
        column = max((width for width in widths if width <= WIDEST_HEADING), default=0) + 2
        for heading, items in rows:
            if not items or cell_len(heading) + 2 > column:
                self.say(f"  {heading}".rstrip())
                heading = ""
            for line in _filled(items, between, self.console.width - column - 2):
                self.say(f"  {_padded(heading, column)}{line}".rstrip())
                heading = ""


def _padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def with_commas(items: list[str]) -> list[str]:
    return [f"{item}," for item in items[:-1]] + items[-1:]


def aligned(table: Sequence[Sequence[str]]) -> list[str]:
    """Rows of cells as lines, with each column as wide as its widest cell."""
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(_padded, cells, widths)).rstrip() for cells in table]


def _filled(items: Iterable[str], between: str, width: int) -> list[str]:
    lines: list[str] = []
    for item in items:
        gap = " " if lines and lines[-1].endswith((",", ":")) else between
        if lines and cell_len(lines[-1] + gap + item) < width:
            lines[-1] += gap + item
        else:
            lines.append(item)
    return lines
