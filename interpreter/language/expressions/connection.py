"""The built-ins that search a graph as it stands: regions, distances and trails.

Each may be given a list of nodes, a list of edges or both, and then keeps to those.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from interpreter.language.expressions import graph_tables
from interpreter.language.expressions.board_builtins import graph_of, marks, node_of, positions_in
from interpreter.language.expressions.builtins import Site, builtin
from interpreter.language.expressions.fitting import bounded, fit, mismatch, need_list, number, propagate_errors
from interpreter.language.expressions.operators import arithmetic
from interpreter.language.model import Graph
from interpreter.language.tree import Call, Const, Each, Expr, Lookup, Operation, Read
from interpreter.language.types import Many, Named, Number, Type, describe, is_blank, or_none, values_of

_WORD = Number(0, 2**62)
_LENGTH = Number(0, 10**6)


@dataclass
class _Limits:
    """The subgraph to search, as runtime/connection.py takes it."""

    nodes: Expr
    lengths: Expr
    longest: int = 1  # of any edge


def _limits(site: Site, graph: Graph, first: int, *, measures: bool = False) -> _Limits:
    checker, everything = site.checker, Const(Many(_WORD, 0), site.span, ())
    found, edges = _Limits(everything, everything), Named(graph.edges) if graph.edges else None
    for at in range(first, len(site.written)):
        items = site.arg(at, graph.nodes, folded=False)
        propagate_errors(items)
        item = or_none(need_list(checker, items).item, False)
        are_nodes = item == graph.nodes or (isinstance(item, Number) and isinstance(graph.nodes, Number))
        if found.lengths is everything and edges and item == edges:
            found.lengths = _lengths(site, graph, positions_in(site, items, edges, graph.name), number(1, items.span))
        elif found.lengths is everything and measures and (edge := _measured_edge(items, edges)):
            assert isinstance(items, Each)
            length = fit(checker, items.element, _LENGTH, "the length of an edge")
            found.lengths = _lengths(site, graph, replace(items, element=edge), length)
            found.longest = length.type.high if isinstance(length.type, Number) else 1
        elif found.nodes is everything and (are_nodes or is_blank(items.type)):
            found.nodes = marks(site, items, graph.nodes, graph.name)
        else:
            kinds = [describe(Many(each, 1)) for each in (graph.nodes, edges) if each]
            hint = "give the nodes in one list, and the edges in one" if are_nodes or item == edges else None
            raise mismatch(checker, items, " or ".join(kinds), hint)
    return found


def _measured_edge(items: Expr, edges: Type | None) -> Expr | None:
    """In `route.length for route in Route`, the `route`."""
    if not isinstance(items, Each) or not isinstance(items.element.type, Number):
        return None
    over = [clause.local for clause in items.clauses if clause.local and clause.local.type == edges]
    return Read(over[-1].type, items.span, over[-1]) if over else None


def _lengths(site: Site, graph: Graph, edges: Each, length: Expr) -> Expr:
    high = Operation(_WORD, site.span, "*", [length, number(2**32, site.span)])
    pairs = Each(
        Many(_WORD, need_list(site.checker, edges).most),
        edges.span,
        edges.clauses,
        Operation(_WORD, site.span, "+", [high, edges.element]),
    )
    return Call(Many(_WORD, len(graph.ends)), site.span, "lengths", [pairs])


def _search(site: Site, type: Type, name: str, graph: Graph, limits: _Limits, *more: Expr) -> Expr:
    links = graph_tables.links(site.checker, graph, both_ways=name.startswith("region"))
    table = Const(Many(Many(_WORD, max(map(len, links))), len(links)), site.span, links)
    return Call(type, site.span, name, [table, limits.nodes, limits.lengths, *more])


def _first(site: Site, graph: Graph) -> Expr:
    return number(graph.nodes.low if isinstance(graph.nodes, Number) else 0, site.span)


@builtin("region(graph, node, [nodes], [edges])", "the node and all that are connected to it, nearest first")
def _region(site: Site) -> Expr:
    graph = graph_of(site)
    type = Many(graph.nodes, len(values_of(graph.nodes)), distinct=True)
    return _search(site, type, "region", graph, _limits(site, graph, 2), node_of(site, graph, 1), _first(site, graph))


@builtin("regions(graph, [nodes], [edges])", "every region, each once")
def _regions(site: Site) -> Expr:
    graph = graph_of(site)
    count = len(values_of(graph.nodes))
    type = Many(Many(graph.nodes, count, distinct=True), count, distinct=True)
    return _search(site, type, "regions", graph, _limits(site, graph, 1), _first(site, graph))


@builtin("distance(graph, a, b, [nodes], [edges])", "the length of the shortest way from `a` to `b`, or `none`")
def _distance(site: Site) -> Expr:
    graph = graph_of(site)
    start, goal = node_of(site, graph, 1), node_of(site, graph, 2)
    count = len(values_of(graph.nodes))
    if len(site.written) > 3:
        limits = _limits(site, graph, 3, measures=True)
        type = Number(0, (count - 1) * limits.longest, optional=True)
        return bounded(site.checker, _search(site, type, "shortest way", graph, limits, start, goal))
    table = graph_tables.distances(site.checker, graph, site.span)
    start, goal = (replace(each, type=Number(0, count - 1)) for each in (start, goal))
    row = arithmetic(site.checker, site.scope, "*", start, number(count, site.span), site.span)
    key = arithmetic(site.checker, site.scope, "+", row, goal, site.span)
    return Lookup(Number(0, count - 1, None in table), site.span, table, key)


@builtin("longest_trail(graph, [nodes], [edges])", "the length of the longest way that uses no edge twice")
def _longest_trail(site: Site) -> Expr:
    graph = graph_of(site)
    limits, edges = _limits(site, graph, 1, measures=True), len(graph.ends)
    type = Number(0, edges * limits.longest)
    return bounded(site.checker, _search(site, type, "longest_trail", graph, limits, number(edges, site.span)))
