"""The built-in functions of grids and graphs."""

from __future__ import annotations

from dataclasses import replace

from interpreter.diagnostics import Span
from interpreter.language import graphs
from interpreter.language.builtins import Site, builtin
from interpreter.language.checker import AlreadyReported, Checker
from interpreter.language.fitting import (
    fit,
    fold,
    mismatch,
    need_number,
    number,
)
from interpreter.language.model import Graph
from interpreter.language.operators import arithmetic
from interpreter.language.tree import Call, Const, Expr, Lookup
from interpreter.language.types import (
    Enum,
    Many,
    Named,
    Number,
    values_of,
)


def _grid(site: Site) -> Enum | None:
    grid = site.checker.model.enums.get(site.written[0].text)
    return grid if grid and grid.shape else None


@builtin("lines(Grid, n)", "every straight run of `n` cells: across, up and diagonal")
def _lines(site: Site) -> Expr:
    grid, length = _grid(site), site.arg(1)
    if grid is None:
        raise mismatch(site.checker, site.arg(0), "the name of a grid")
    need_number(site.checker, length)
    if not isinstance(length, Const) or not length.value or length.value < 1:
        site.checker.fail("not-constant", "a line's length must be a fixed number, 1 or more", length.span)
    site.checker.grow(len(grid.values) * min(length.value, max(grid.shape or ())) // 25, site.span)
    found = graphs.lines(grid, length.value)
    return Const(Many(Many(Named(grid), length.value, True), len(found), distinct=True), site.span, found)


def cell_at(checker: Checker, grid: Enum, place: list[Expr], span: Span) -> Expr:
    """`Grid[column, row]`."""
    for each in place:
        need_number(checker, each)
    shape = [number(size, span) for size in grid.shape or ()]
    return fold(checker, Call(Named(grid, optional=True), span, "cell", [*place, *shape]))


def _graph(site: Site) -> Graph:
    checker, name = site.checker, site.written[0].text
    if name in checker.declared:
        checker.used.add(checker.declared[name].span)
    if grid := _grid(site):
        return graphs.of_grid(checker, grid)
    if name in checker.broken:
        raise AlreadyReported
    if name not in checker.model.graphs:
        known = [*checker.model.graphs, *(enum.name for enum in checker.model.enums.values() if enum.shape)]
        checker.unknown("unknown-name", "graph or grid", site.written[0].span.text, site.written[0].span, known)
    return checker.model.graphs[name]


def _node(site: Site, graph: Graph, at: int) -> Expr:
    """An argument as the position of a node."""
    node = fit(site.checker, site.arg(at, graph.nodes), graph.nodes, f"a node of '{graph.name}'")
    if isinstance(graph.nodes, Number):
        return arithmetic(site.checker, site.scope, "-", node, number(graph.nodes.low, node.span), node.span)
    return node


@builtin("predecessors(graph, node)", "the nodes from which an edge leads to it")
@builtin("successors(graph, node)", "the nodes to which an edge leads from it")
@builtin("neighbours(graph, node)", "the nodes joined to it either way; on a grid, the cells that share a side")
def _adjacent(site: Site) -> Expr:
    graph = _graph(site)
    table = graphs.adjacent(site.checker, graph, site.name)
    return Lookup(Many(graph.nodes, max(map(len, table)), distinct=True), site.span, table, _node(site, graph, 1))


@builtin("distance(graph, a, b)", "the fewest edges from `a` to `b`, or `none` if there is no way")
def _distance(site: Site) -> Expr:
    graph = _graph(site)
    start, goal = _node(site, graph, 1), _node(site, graph, 2)
    count = len(values_of(graph.nodes))
    table = graphs.distances(site.checker, graph, site.span)
    start, goal = (replace(each, type=Number(0, count - 1)) for each in (start, goal))
    row = arithmetic(site.checker, site.scope, "*", start, number(count, site.span), site.span)
    key = arithmetic(site.checker, site.scope, "+", row, goal, site.span)
    return Lookup(Number(0, count - 1, None in table), site.span, table, key)
