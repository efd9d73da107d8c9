"""The report's HTML elements."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape

from interpreter.playtest.sim.output.tables import Cell, Table
from interpreter.playtest.sim.output.text import one_line

STAR = '<p class="note">* More than chance explains, given how many figures were compared.</p>'


def text(words: str) -> str:
    """The only way by which a spec's words enter the page, but for the charts, where matplotlib escapes them."""
    return escape(one_line(words))


def sentence(words: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", text(words))


def note(words: str) -> str:
    return f'<p class="note">{text(words)}</p>' if words else ""


def section(title: str, cards: Iterable[str]) -> str:
    body = "".join(cards)
    return f'<section>\n<h2>{text(title)}</h2>\n<div class="cards">\n{body}</div>\n</section>\n' if body else ""


def card(title: str, *parts: str, style: str = "") -> str:
    heading = f"<h3>{text(title)}</h3>" if title else ""
    return f'<div class="card {style}">{heading}{"".join(parts)}</div>\n' if any(parts) else ""


def split(title: str, chart: str, *parts: str) -> str:
    """A card as wide as the page, with a chart beside its figures."""
    halves = (f"<div>{half}</div>" for half in (chart, "".join(parts)) if half)
    return card(title, f'<div class="split">{"".join(halves)}</div>', style="wide") if chart or any(parts) else ""


def table(made: Table) -> str:
    def cell(each: Cell) -> str:
        value = f"{each.value} *" if each.marked else each.value
        style = "value marked" if each.marked else "value"
        return f'<td class="{style}">{text(value)}</td><td class="interval">{text(each.interval)}</td>'

    rows = []
    for label, cells in made.rows:
        filled = [*cells, *[Cell("")] * (len(made.headings) - len(cells))]
        rows.append(f'<tr><th scope="row">{text(label)}</th>{"".join(map(cell, filled))}</tr>\n')
    headings = "".join(f'<th colspan="2" scope="col">{text(each)}</th>' for each in made.headings)
    head = f"<thead><tr><th></th>{headings}</tr></thead>" if any(made.headings) else ""
    return f"<table>{head}<tbody>\n{''.join(rows)}</tbody></table>" if rows else ""


def folded(summary: str, body: str) -> str:
    """What is shown only when it is asked for."""
    return f'<details class="wide"><summary>{text(summary)}</summary>{body}</details>' if body else ""
