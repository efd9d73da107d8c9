"""`rows_from`: writing a sheet's rows into a file's tables, as if they had been typed there."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

from interpreter.diagnostics import Diagnostic, Span, SpecError, suggest
from interpreter.spec.faults import Damage
from interpreter.spec.lookup import entries, items, maps, scalars, section
from interpreter.spec.merge import is_null, merge, put, replaced, without
from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence
from interpreter.spec.sheets import Row, as_name, bad_sheet, folded, read_sheet

_KEYS = ("rows_from", "named_by", "headings")
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_WHOLE = re.compile(r"([-+]?[0-9]{1,12})(?:[.,]00?)?")
_FIGURES = re.compile(r"[-+]?[0-9][0-9.,'\s]*(?:[eE][-+]?[0-9]+|%)?")

Path = tuple[str, ...]


@dataclass(frozen=True)
class _Table:
    path: Path
    written: Mapping
    defaults: dict[str, Node]  # of the columns that a sheet can fill
    rows: dict[str, tuple[Scalar, dict[str, Scalar]]]  # by name: its name as the sheet spells it, and its cells


def sheet_links(file: Mapping) -> Iterator[tuple[Path, Mapping, Scalar]]:
    """Each table of a file or its variants that has a `rows_from`."""
    for start in [(), *(("variants", name.text) for name, _ in maps(file, "variants"))]:
        for name, table in maps(file, *start, "components", "tables"):
            if isinstance(link := table.get("rows_from"), Scalar) and isinstance(link.value, str):
                yield (*start, "components", "tables", name.text), table, link


def sheet_rows(file: Mapping, base: Mapping | None, damage: Damage) -> tuple[Mapping | None, Mapping]:
    """The rows of a file's sheets as a document to lay beneath it, and the file without its `rows_from`."""
    tables = []
    for path, written, link in list(sheet_links(file)):
        try:
            tables.append(_table(path, written, link, [base, file], damage))
            file = put(file, path, without(written, *_KEYS), link)
        except SpecError as error:
            damage.diagnostics += error.diagnostics
            damage.gapped.add(path)
    values = _values([base, file], tables) if tables else {}
    under = None
    for table in tables:
        rows, keys, span = dict[str, Node](), dict[str, Scalar](), table.written.span
        for name, (spelt, cells) in table.rows.items():
            keys[name] = Scalar(name, name, spelt.span)
            rows[name] = _row(table, cells, values, spelt.span, damage)
            if spelt.text != name and table.path[0] == "components":
                under = put(under, ("display", "labels", name), spelt, keys[name])
        path, sheet, at = (*table.path, "rows"), Mapping(rows, keys, span), next(iter(table.written.keys.values()))
        if any(f"{'.'.join(path)}.".startswith(f"{each.text}.") for each in replaced(file)):
            typed = section(file, *path)
            file = put(file, path, merge(sheet, typed) if typed else sheet, at)  # what lies beneath will be dropped
        else:
            under = put(under, path, sheet, at)
    return under, file


def _table(path: Path, written: Mapping, link: Scalar, layers: list[Mapping | None], damage: Damage) -> _Table:
    source = dict(link.span.source.sheets).get(link.text)
    if source is None:
        raise bad_sheet(link.span, f"the sheet '{link.text}' is missing")
    columns = {
        key.text: (key, default)
        for where in (path[-3:], path)
        for layer in layers
        for key, default in entries(layer, *where, "columns")
    }
    defaults = {name: node for name, (_, node) in columns.items() if "(" not in name and not is_null(node)}
    renamed = {key.text: each for key, node in entries(written, "headings") for each in scalars(node)}
    for key, _ in entries(written, "headings"):
        if key.text not in (*defaults, "about"):
            raise bad_sheet(key.span, f"the table has no column '{key.text}'", "write `column: Heading`")
    headings = {name: renamed[name].text if name in renamed else name for name in (*defaults, "about")}
    namers = scalars(written.get("named_by"))
    sought = [*(headings.get(each.text, each.text) for each in namers), *(headings[name] for name in defaults)]
    sheet = read_sheet(source, sought)

    def place(heading: str, needed_by: Scalar | None) -> int | None:
        found = [at for at, cell in enumerate(sheet.header) if folded(cell.text) == folded(heading)]
        if len(found) > 1:
            raise bad_sheet(sheet.header[found[1]].span, f"two columns have the heading '{heading}'", "rename one")
        if needed_by and not found:
            raise bad_sheet(needed_by.span, f"'{link.text}' has no heading '{heading}'", its_headings)
        return found[0] if found else None

    its_headings = f"Its headings are: {', '.join(cell.text for cell in sheet.header if cell.text)}"
    places = {name: at for name, heading in headings.items() if (at := place(heading, renamed.get(name))) is not None}
    naming = [place(headings.get(each.text, each.text), each) or 0 for each in namers]
    naming = naming or [next(at for at, cell in enumerate(sheet.header) if cell.text)]
    names = _names(sheet.rows, naming, may_repeat=isinstance(written.get("named_by"), Sequence))
    given = {key.text for _, row in entries(written, "rows") for key, _ in entries(row)}
    for name in (name for name in defaults if name not in (*places, *given) and not _are_steps(defaults[name])):
        message = f"'{link.text}' has no heading '{name}', so every row has the default"
        damage.diagnostics.append(Diagnostic("not-in-sheet", message, columns[name][0].span, its_headings, "warning"))
    for key, row in entries(written, "rows"):
        if key.text not in names and not is_null(row) and (near := suggest(key.text, names)):
            message = f"'{link.text}' has no row '{key.text}', so this adds one"
            damage.diagnostics.append(
                Diagnostic("not-in-sheet", message, key.span, f"did you mean '{near}'?", "warning")
            )
    cells = ({name: row[at] for name, at in places.items() if row[at].text} for row in sheet.rows)
    return _Table(path, written, defaults, dict(zip(names, zip(names.values(), cells, strict=True), strict=True)))


def _are_steps(default: Node) -> bool:
    return any(isinstance(item, Mapping) for item in items(default))


def _names(rows: list[Row], naming: list[int], *, may_repeat: bool) -> dict[str, Scalar]:
    names: dict[str, Scalar] = {}
    times: Counter[str] = Counter()
    for row in rows:
        text, span = " ".join(" ".join(row[at].text for at in naming).split()), row[naming[0]].span
        if not text:
            raise bad_sheet(span, "this row has no name", "name it, or empty the whole row")
        name = as_name(text)
        if row is rows[-1] and name in ("total", "totals", "sum", "grand_total"):
            raise bad_sheet(span, "this looks like a row of totals", "delete it; if it is a real row, move it up")
        times[name] += 1
        name += f"_{times[name]}" if may_repeat and times[name] > 1 else ""
        if name in names:
            hint = "rename one, or list the columns that name the rows under `named_by`; by default the first does"
            raise bad_sheet(span, f"the row on line {names[name].span.line} is called '{name}' too", hint)
        names[name] = Scalar(text, text, span)
    return names


def _values(layers: list[Mapping | None], tables: list[_Table]) -> dict[str, list[str]]:
    """The values of all enums and tables, by how a sheet may spell them."""
    known = [name for table in tables for name in table.rows]
    for part in (each for layer in layers for each in (layer, *(variant for _, variant in maps(layer, "variants")))):
        known += [each.text for _, enum in entries(part, "components", "enums") for each in scalars(enum)]
        known += [key.text for _, table in maps(part, "components", "tables") for key, _ in entries(table, "rows")]
    values: dict[str, list[str]] = {}
    for value in dict.fromkeys([*known, "none"]):
        values.setdefault(folded(value), []).append(value)
    return values


def _row(table: _Table, cells: dict[str, Scalar], values: dict[str, list[str]], span: Span, damage: Damage) -> Mapping:
    row: dict[str, Node] = {}
    for name, cell in cells.items():
        try:
            row[name] = cell if name == "about" else _cell(name, cell, table.defaults[name], values)
        except SpecError as error:
            damage.diagnostics += error.diagnostics
    return Mapping(row, {name: Scalar(name, name, cells[name].span) for name in row}, span)


def _cell(column: str, cell: Scalar, default: Node | None, values: dict[str, list[str]]) -> Node:
    """Parse a cell as the type of its column's default. Any other text is kept, as an expression."""
    if isinstance(default, Sequence):
        parts = (each for each in re.finditer(r"[^;,|\s](?:[^;,|]*[^;,|\s])?", cell.text))
        listed = (Scalar(each[0], each[0], cell.span_of(*each.span())) for each in parts)
        return Sequence(tuple(_cell(column, each, None, values) for each in listed), cell.span)
    text, example = (
        normalize("NFKC", cell.text).replace("\u2212", "-"),
        default.value if isinstance(default, Scalar) else None,
    )
    if isinstance(example, bool):
        if (truth := _TRUTHS.get(text.lower())) is not None:
            return Scalar(truth, str(truth).lower(), cell.span)
        if " " not in text and "(" not in text:
            raise bad_sheet(cell.span, f"'{column}' should be yes or no, not '{text}'")
    near = values.get(folded(text), [])
    if text not in near and (whole := _WHOLE.fullmatch(text)):
        return Scalar(int(whole[1]), str(int(whole[1])), cell.span)
    if text not in near and _FIGURES.fullmatch(text):
        hint = "write it in digits alone" if default else "put ';' between the numbers of a list"
        raise bad_sheet(cell.span, f"'{column}' should be a whole number, not '{text}'", hint)
    if text not in near and len(near) == 1 and not isinstance(example, int):
        return Scalar(near[0], near[0], cell.span)
    return Scalar(text, text, cell.span, cell.style)
