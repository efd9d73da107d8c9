"""From the text of a CSV file (RFC 4180) to its headings and rows, however a spreadsheet saved it."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, limits
from interpreter.spec.nodes import Scalar

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20  # that may stand above the header

Row = list[Scalar]


@dataclass(frozen=True)
class Sheet:
    """The header, and the rows below it that hold anything, each as wide as the header."""

    header: Row
    rows: list[Row]


def read_sheet(source: Source, wanted: Collection[str]) -> Sheet:
    """Picks the delimiter and the header row that match most of the `wanted` headings. Raises SpecError."""
    sought = set(map(folded, wanted))
    if odd := re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", source.text):
        raise bad_sheet(Span(source, *odd.span()), "this is a control character", "save the sheet as CSV in UTF-8")

    def fit(row: Row) -> tuple[int, int]:
        return len(sought & {folded(cell.text) for cell in row}), sum(bool(cell.text) for cell in row)

    starts = [
        (row, at, delimiter)
        for delimiter in _DELIMITERS
        for at, row in enumerate(islice(_rows(source, delimiter), _TITLE_ROWS))
    ]
    if not starts:
        raise bad_sheet(Span(source, 0, 0), "the sheet is empty")
    header, at, delimiter = max(starts, key=lambda start: fit(start[0]))
    if sought and not fit(header)[0]:
        hint = f"a row near the top should have these headings: {', '.join(wanted)}"
        raise bad_sheet(starts[0][0][0].span, "no heading of this sheet is a column of the table", hint)
    rows = []
    for row in islice(_rows(source, delimiter), at + 1, None):
        if stray := next((cell for cell in row if cell.text.startswith('"') and not cell.style), None):
            raise bad_sheet(stray.span, "this quote is not closed at the end of its cell", 'write a quote as ""')
        if extra := next((cell for cell in row[len(header) :] if cell.text), None):
            hint = f'if {delimiter!r} is part of a cell, put the cell in "quotes"'
            raise bad_sheet(extra.span, "this row has more cells than there are headings", hint)
        blank = Scalar("", "", Span(source, row[-1].span.end, row[-1].span.end))
        if [cell.text for cell in row] != [cell.text for cell in header]:  # as where two sheets were joined
            rows.append([*row, *[blank] * len(header)][: len(header)])
        if len(rows) * len(header) > limits.NODES:
            message = f"the sheet has more cells than the limit of {limits.NODES:,}"
            raise SpecError(Diagnostic("limit", message, row[0].span))
    if not rows:
        raise bad_sheet(header[0].span, "there are no rows below these headings")
    return Sheet(header, rows)


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty, with no space around any cell."""
    end = rf"(?=[{delimiter}\n]|\Z)"
    cell = re.compile(rf' *+"(?P<quoted>(?:[^"]++|"")*+)" *+{end}|(?P<bare>[^{delimiter}\n]*+)')
    at, row = 0, []
    while at <= len(source.text) and (found := cell.match(source.text, at)):
        if (quoted := found["quoted"]) is None:
            text = found[0].strip()
            start = at + len(found[0]) - len(found[0].lstrip())
            row.append(Scalar(text, text, Span(source, start, start + len(text))))
        else:
            text = " ".join(quoted.replace('""', '"').split())
            row.append(Scalar(text, text, Span(source, found.start("quoted") - 1, found.end("quoted") + 1), '"'))
        at = found.end() + 1
        if not source.text.startswith(delimiter, found.end()):
            if any(each.text for each in row) and not row[0].text.startswith("```"):  # as pasted from Markdown
                yield row
            row = []


def as_name(text: str) -> str:
    """How an expression names a text: `King's Mill` is `kings_mill`."""
    lower = re.sub("['`\u2019\u00b4]", "", unicodedata.normalize("NFKC", text).lower())
    return "_".join(re.findall(r"[^\W_]+", lower)) or text


def folded(text: str) -> str:
    """A key for comparing headings or values, ignoring case, spaces and punctuation."""
    return as_name(text).replace("_", "")


def bad_sheet(span: Span, message: str, hint: str | None = None) -> SpecError:
    return SpecError(Diagnostic("bad-sheet", message, span, hint))
