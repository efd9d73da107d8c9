"""The `grids` of a spec: the type of the cells, and on request those of their corners and sides."""

from __future__ import annotations

from interpreter.diagnostics import limits, offer
from interpreter.language.checker import Checker, Column, Scope, required
from interpreter.language.expressions.checking import condition
from interpreter.language.expressions.constants import fixed, function
from interpreter.language.expressions.fitting import OPEN_END
from interpreter.language.geometry import Grid, Point, Table, cell_name, inverse, is_in_hexagon
from interpreter.language.tree import Local, Read
from interpreter.language.types import Enum, Many, Named, Number
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.lookup import scalars, word


def build(checker: Checker, name: Scalar, node: Mapping) -> None:
    columns, rows = (fixed(checker, required(node, key), Number(1, OPEN_END), key) for key in ("columns", "rows"))
    if columns * rows > limits.VALUES:
        checker.fail("limit", f"a grid may have at most {limits.VALUES:,} cells", name.span)
    places = [(column, row) for row in range(1, rows + 1) for column in range(1, columns + 1)]
    if word(node, "hexes") == "hexagon":
        if rows % 2 == 0 or columns <= rows // 2:
            hint = "the middle row is the widest, and has `columns` hexes"
            message = "a hexagon needs an odd number of rows, and more than half as many columns"
            checker.fail("wrong-type", message, required(node, "rows").span, hint)
        places = [place for place in places if is_in_hexagon(columns, rows, place)]
    if without := node.get("without"):
        places = _remaining(checker, without, places, Number(1, columns), Number(1, rows))
        if not places:
            checker.fail("wrong-type", f"this leaves '{name.text}' no cells", without.span)
    grid = Grid(columns, rows, tuple(places), bool(word(node, "hexes")), word(node, "corners"), word(node, "sides"))
    cells = Enum(name.text, tuple(cell_name(*place) for place in places), grid)
    checker.add_enum(cells, name.span)
    checker.columns[cells, "column"] = Column(Number(1, columns), tuple(column for column, _ in places))
    checker.columns[cells, "row"] = Column(Number(1, rows), tuple(row for _, row in places))
    if grid.corners or grid.sides:
        _outline(checker, cells, grid, node)


def _remaining(checker: Checker, without: Node, places: list[Point], columns: Number, rows: Number) -> list[Point]:
    """The places that are left after taking out a list of cells, or those of which a condition is true."""
    if isinstance(without, Sequence):
        named = {cell_name(*place): place for place in places}
        for hole in scalars(without):
            if hole.text not in named:
                message = f"there is no cell '{hole.text}' to leave out"
                checker.report("unknown-name", message, hole.span, offer(hole.text, named, "The cells are"))
        holes = {hole.text for hole in scalars(without)}
        return [place for name, place in named.items() if name not in holes]
    params = [Local("column", columns), Local("row", rows)]
    scope = Scope({each.name: Read(each.type, without.span, each) for each in params})
    is_hole = function(checker, condition(checker, scope, without), params)
    return [place for place in places if not is_hole(*place)]


def _outline(checker: Checker, cells: Enum, grid: Grid, node: Mapping) -> None:
    outline, parts = grid.outline, {"cells": cells}
    for key, values in (("corners", outline.corners), ("sides", outline.sides)):
        if name := word(node, key):
            parts[key] = Enum(name, values, outlines=cells)
            checker.add_enum(parts[key], required(node, key).span)

    def touch(one: str, other: str, table: Table) -> None:
        if one in parts and other in parts:
            checker.columns[parts[one], other] = lists_of(parts[other], table)
            checker.columns[parts[other], one] = lists_of(parts[one], inverse(table, len(parts[other].values)))

    touch("cells", "corners", outline.corners_of)
    touch("cells", "sides", outline.sides_of)
    touch("sides", "corners", outline.ends)


def lists_of(enum: Enum, table: Table) -> Column:
    return Column(Many(Named(enum), max(map(len, table)), distinct=True), table)
