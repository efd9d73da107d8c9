"""Graphs and grids: built with networkx at load, and read in play from tables."""

from __future__ import annotations

from typing import Any

from interpreter.diagnostics import Span, offer
from interpreter.language.checker import Checker
from interpreter.language.model import Graph
from interpreter.language.types import Enum, Named, Type, describe, text_of, values_of
from interpreter.spec import Mapping, Scalar
from interpreter.spec.lookup import entries, flag, scalars


def build(checker: Checker, name: Scalar, node: Mapping, nodes: Type) -> Graph:
    import networkx  # slow to import, and most games have no graph

    network: networkx.Graph[str] = networkx.DiGraph() if flag(node, "directed") else networkx.Graph()
    network.add_nodes_from(text_of(nodes, value) for value in values_of(nodes))
    whole = True
    for start, ends in entries(node, "edges"):
        strangers = [each for each in (start, *scalars(ends)) if each.text not in network]
        for each in strangers:
            hint = offer(each.text, network, "The nodes are")
            checker.report("unknown-name", f"'{each.text}' is not {describe(nodes)} of this graph", each.span, hint)
        if not strangers:
            network.add_edges_from((start.text, end.text) for end in scalars(ends))
        whole &= not strangers
    if whole:
        _warn_of_dead_ends(checker, name, node, network)
    return Graph(name.text, nodes, networkx.freeze(network))


def _warn_of_dead_ends(checker: Checker, name: Scalar, node: Mapping, network: Any) -> None:
    import networkx

    places = {key.text: key.span for key, _ in entries(node, "edges")}
    places = {end.text: end.span for _, ends in entries(node, "edges") for end in scalars(ends)} | places
    # A directed graph without a circuit is a hierarchy, such as what rests on what, and must have ends.
    travelled = network.is_directed() and not networkx.is_directed_acyclic_graph(network)
    if len(network) < 2:
        return
    parts = networkx.strongly_connected_components(network) if travelled else None
    main = max(parts or networkx.connected_components(network.to_undirected(as_view=True)), key=len)
    anchor = next(each for each in network if each in main)
    reached = networkx.descendants(network, anchor) if travelled else main
    for each in network:
        if each not in main and (travelled or not network.is_directed() or not network.degree(each)):
            fault = "left again for the rest of" if each in reached else "reached from the rest of"
            message = f"'{each}' cannot be {fault} the graph '{name.text}'"
            checker.report("cut-off-node", message, places.get(each, name.span), "is an edge missing?", warn=True)


def of_grid(checker: Checker, grid: Enum) -> Graph:
    """A grid as the graph in which cells that share a side are joined."""
    if grid not in checker.memo:
        import networkx

        columns, rows = grid.shape or (0, 0)
        lattice: Any = networkx.grid_2d_graph(rows, columns)
        names: Any = {(row, column): grid.values[row * columns + column] for row, column in lattice}
        checker.memo[grid] = Graph(grid.name, Named(grid), networkx.relabel_nodes(lattice, names))
    graph: Graph = checker.memo[grid]
    return graph


def adjacent(checker: Checker, graph: Graph, way: str) -> tuple[tuple[int, ...], ...]:
    """For each node in order: its `successors`, `predecessors` or `neighbours`, in the order of their type."""
    if (graph, way) not in checker.memo:
        network: Any = graph.network
        if network.is_directed() and way != "successors":
            network = network.reverse(copy=False) if way == "predecessors" else network.to_undirected(as_view=True)
        values = {text_of(graph.nodes, value): value for value in values_of(graph.nodes)}
        checker.memo[graph, way] = tuple(tuple(sorted(values[other] for other in network[node])) for node in values)
    table: tuple[tuple[int, ...], ...] = checker.memo[graph, way]
    return table


def distances(checker: Checker, graph: Graph, span: Span) -> tuple[int | None, ...]:
    """The distance of every pair of nodes, row by row."""
    if (graph, "distance") not in checker.memo:
        import networkx

        names = [text_of(graph.nodes, value) for value in values_of(graph.nodes)]
        checker.grow(len(names) * (len(names) + graph.network.number_of_edges()) // 25, span)
        lengths = dict(networkx.all_pairs_shortest_path_length(graph.network))
        checker.memo[graph, "distance"] = tuple(lengths[start].get(goal) for start in names for goal in names)
    table: tuple[int | None, ...] = checker.memo[graph, "distance"]
    return table


def cell_names(columns: int, rows: int) -> tuple[str, ...]:
    """a1, b1 and so on, row by row; after z come aa, ab."""

    def letters(column: int) -> str:
        return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("a") + column % 26)

    return tuple(f"{letters(column)}{row + 1}" for row in range(rows) for column in range(columns))


def lines(grid: Enum, length: int) -> tuple[tuple[int, ...], ...]:
    columns, rows = grid.shape or (0, 0)
    ways = ((1, 0), (0, 1), (1, 1), (-1, 1)) if length > 1 else ((1, 0),)
    return tuple(
        tuple((row + up * step) * columns + column + across * step for step in range(length))
        for row in range(rows)
        for column in range(columns)
        for across, up in ways
        if 0 <= column + across * (length - 1) < columns and row + up * (length - 1) < rows
    )
