"""The standard streams: safe in any locale, in colour on a terminal and plain in a pipe."""

from __future__ import annotations

import io
import json
import os
import re
import sys
from typing import TYPE_CHECKING, TextIO

from interpreter.diagnostics import printable

if TYPE_CHECKING:
    from rich.console import Console

_PARTS_OF_A_MESSAGE = (
    (r"^error(\[[\w-]+\])?:", "bold red"),
    (r"^warning(\[[\w-]+\])?:", "bold yellow"),
    (r"^ *(\d+ )?(-->|\||=)", "blue"),
    (r"(?<= )\^+$", "bold red"),
)


def prepare_streams() -> None:
    """Make pipes and files UTF-8, and let no character raise an error on a terminal that lacks it."""
    for name, errors in (("stdin", "replace"), ("stdout", "backslashreplace"), ("stderr", "backslashreplace")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            chosen = "PYTHONIOENCODING" in os.environ or (stream.isatty() and stream.encoding != "ascii")
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors=errors)


def console(stream: TextIO | None = None) -> Console:
    """A console that takes text as it is: no markup, no emoji codes and no line broken."""
    from rich.console import Console

    class Quiet(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return Quiet(file=stream or sys.stdout, markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_message(message: str, stream: TextIO | None = None) -> None:
    """Print an error or a warning, such as a rendered diagnostic, with its parts coloured on a terminal."""
    from rich.text import Text

    text = Text(printable(message))
    for pattern, style in _PARTS_OF_A_MESSAGE:
        text.highlight_regex(re.compile(pattern, re.MULTILINE), style)
    console(stream).print(text)


def complain(message: str) -> None:
    """Print an error or a warning on standard error."""
    print_message(message, sys.stderr)


def print_json(value: object) -> None:
    """Print one line of JSON, in ASCII so that it survives any encoding."""
    print(json.dumps(value), flush=True)
