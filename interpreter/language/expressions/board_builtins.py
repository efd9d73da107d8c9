"""The built-in functions of grids and graphs."""

from __future__ import annotations

from dataclasses import replace

from interpreter.diagnostics import Span
from interpreter.language.checker import AlreadyReported, Checker
from interpreter.language.expressions import graph_tables
from interpreter.language.expressions.builtins import Site, builtin
from interpreter.language.expressions.fitting import (
    ANY_NUMBER,
    fit,
    fold,
    mismatch,
    need_list,
    need_number,
    number,
    propagate_errors,
)
from interpreter.language.expressions.operators import arithmetic
from interpreter.language.geometry import DIRECTIONS, Grid
from interpreter.language.model import Graph
from interpreter.language.tree import Call, Clause, Const, Each, Expr, Local, Lookup, Operation, Read, item_type
from interpreter.language.types import TRUTH, Enum, Many, Named, Number, Type, is_blank, values_of


@builtin("lines(Grid, n)", "every straight run of `n` cells: across, up and diagonal")
def _lines(site: Site) -> Expr:
    cells, length = site.checker.model.enums.get(site.written[0].text), site.arg(1)
    if cells is None or cells.grid is None:
        raise mismatch(site.checker, site.arg(0), "the name of a grid")
    need_number(site.checker, length)
    if not isinstance(length, Const) or not length.value or length.value < 1:
        site.checker.fail("not-constant", "a line's length must be a fixed number, 1 or more", length.span)
    site.checker.grow(len(cells.values) * min(length.value, max(cells.grid.columns, cells.grid.rows)) // 25, site.span)
    found = cells.grid.lines(length.value)
    return Const(Many(Many(Named(cells), length.value, True), len(found), distinct=True), site.span, found)


def cell_at(checker: Checker, cells: Enum, place: list[Expr], span: Span) -> Expr:
    """`Grid[column, row]`."""
    for each in place:
        need_number(checker, each)
    grid, type = cells.grid, Named(cells, optional=True)
    assert grid
    args = [*place, number(grid.columns, span), number(grid.rows, span)]
    if grid.has_holes:
        table = tuple(grid.cells.get((x + 1, y + 1)) for y in range(grid.rows) for x in range(grid.columns))
        args.append(Const(Many(type, len(table)), span, table))
    return fold(checker, Call(type, span, "cell", args))


def _cell(site: Site) -> tuple[Expr, Named, Grid]:
    """The first argument, which is a cell of any grid."""
    cell = site.arg(0)
    propagate_errors(cell)
    if not isinstance(cell.type, Named) or not cell.type.enum.grid:
        raise mismatch(site.checker, cell, "a cell of a grid")
    type = Named(cell.type.enum)
    return fit(site.checker, cell, type, "a cell"), type, cell.type.enum.grid


def _rays(site: Site, type: Named, grid: Grid) -> Const:
    """The table of all rays, indexed by cell and then by direction."""
    longest = max(grid.columns, grid.rows) - 1
    if (grid, "rays") not in site.checker.memo:
        site.checker.grow(len(grid.places) * longest // 10, site.span)
        site.checker.memo[grid, "rays"] = tuple(
            grid.ray(cell, step) for cell in grid.cells.values() for step in grid.steps
        )
    table = site.checker.memo[grid, "rays"]
    return Const(Many(Many(type, longest, distinct=True), len(table)), site.span, table)


def positions_in(site: Site, items: Expr, type: Type, board: str) -> Each:
    """A list as a comprehension of the positions of its items in their type."""
    assert isinstance(items.type, Many)
    if not isinstance(items, Each):
        local = Local("item", type if is_blank(items.type) else items.type.item)
        items = Each(items.type, items.span, [Clause(local, items)], Read(local.type, items.span, local))
    element = fit(site.checker, items.element, type, f"a part of '{board}'")
    if isinstance(type, Number):
        element = arithmetic(site.checker, site.scope, "-", element, number(type.low, items.span), items.span)
    return replace(items, element=element)


def marks(site: Site, items: Expr, type: Type, board: str) -> Expr:
    """For each value of a type, whether it is among the items."""
    return Call(Many(TRUTH, len(values_of(type))), site.span, "marks", [positions_in(site, items, type, board)])


@builtin(
    "ray(cell, direction, [cells])", "the cells beyond it in a straight line, nearest first, up to the edge or a hole"
)
def _ray(site: Site) -> Expr:
    cell, type, grid = _cell(site)
    compass = Named(site.checker.builtin_enums["Direction"])
    direction = fit(site.checker, site.arg(1, compass), compass, "a direction")
    rays = _rays(site, type, grid)
    keys = Number(0, len(rays.value) - 1)
    first = Operation(keys, site.span, "*", [cell, number(len(DIRECTIONS), site.span)])
    whole = Lookup(item_type(rays.type), site.span, rays.value, Operation(keys, site.span, "+", [first, direction]))
    if len(site.written) == 2:
        return whole
    propagate_errors(cells := site.arg(2, type, folded=False))
    need_list(site.checker, cells)
    return site.call(whole.type, whole, marks(site, cells, type, type.enum.name))


@builtin("between(a, b)", "the cells on the ray from `a` before it reaches `b`; an empty list if no ray does")
def _between(site: Site) -> Expr:
    start, type, grid = _cell(site)
    goal, rays = fit(site.checker, site.arg(1, type), type, "a cell"), _rays(site, type, grid)
    steps = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1)]
    directions = tuple(grid.steps.index(step) if step in grid.steps else 0 for step in steps)
    columns, rows = zip(*grid.places, strict=True)
    # The tables' types give no length, as only one entry of each is read.
    tables = [Const(Many(ANY_NUMBER, 0), site.span, table) for table in (columns, rows, directions)]
    line = item_type(rays.type)
    return site.call(line, start, goal, *tables, Const(Many(line, 0), site.span, rays.value))


def graph_of(site: Site) -> Graph:
    """The first argument: the name of a graph, a grid, or a grid's corners or sides."""
    checker, name = site.checker, site.written[0].text
    if name in checker.declared:
        checker.used.add(checker.declared[name].span)
    boards = {enum.name: enum for enum in checker.model.enums.values() if enum.grid or enum.outlines}
    if name in boards:
        return graph_tables.of_board(checker, boards[name])
    if name in checker.broken:
        raise AlreadyReported
    if name not in checker.model.graphs:
        known = [*checker.model.graphs, *boards]
        checker.unknown("unknown-name", "graph or grid", site.written[0].span.text, site.written[0].span, known)
    return checker.model.graphs[name]


def node_of(site: Site, graph: Graph, at: int) -> Expr:
    """An argument as the position of a node."""
    node = fit(site.checker, site.arg(at, graph.nodes), graph.nodes, f"a node of '{graph.name}'")
    if isinstance(graph.nodes, Number):
        return arithmetic(site.checker, site.scope, "-", node, number(graph.nodes.low, node.span), node.span)
    return node


@builtin("predecessors(graph, node)", "the nodes from which an edge leads to it")
@builtin("successors(graph, node)", "the nodes to which an edge leads from it")
@builtin("neighbours(graph, node)", "the nodes joined to it either way; on a grid, the cells that share a side")
def _adjacent(site: Site) -> Expr:
    graph = graph_of(site)
    table = graph_tables.adjacent(site.checker, graph, site.name)
    return Lookup(Many(graph.nodes, max(map(len, table)), distinct=True), site.span, table, node_of(site, graph, 1))
