"""What the built-ins need to know of a graph, as tables that are computed at load."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from interpreter.diagnostics import Span
from interpreter.language.checker import Checker
from interpreter.language.geometry import Table, inverse
from interpreter.language.model import Graph
from interpreter.language.types import Enum, Named, text_of, values_of


def of_board(checker: Checker, enum: Enum) -> Graph:
    """Cells are joined if they share a side, corners by the sides, and sides if they share a corner."""
    if enum not in checker.memo:
        import networkx

        grid, edges = (enum.outlines or enum).grid, None
        assert grid
        if enum.grid and grid.sides:
            borders = inverse(grid.outline.sides_of, len(grid.outline.sides))
            pairs, edges = [(cells[0], cells[-1]) for cells in borders], checker.model.enums[grid.sides]
        elif enum.grid:
            pairs = grid.joins()
        elif enum.name == grid.corners:
            pairs, edges = [(start, end) for start, end in grid.outline.ends], checker.model.enums.get(grid.sides)
        else:
            meeting = inverse(grid.outline.ends, len(grid.outline.corners))
            pairs = [pair for sides in meeting for pair in combinations(sides, 2)]
        network: networkx.Graph[str] = networkx.Graph()
        network.add_nodes_from(enum.values)
        network.add_edges_from((enum.values[start], enum.values[end]) for start, end in pairs if start != end)
        checker.memo[enum] = Graph(enum.name, Named(enum), network, tuple(pairs), edges)
    graph: Graph = checker.memo[enum]
    return graph


def links(checker: Checker, graph: Graph, *, both_ways: bool) -> Table:
    """For each node, the edges that leave it and where they lead, as runtime/connection.py takes them."""
    both_ways |= not graph.network.is_directed()
    if (graph, both_ways) not in checker.memo:
        names = list(graph.network)
        found: list[set[tuple[int, int]]] = [set() for _ in names]
        for edge, (start, end) in enumerate(graph.ends):
            if graph.network.has_edge(names[start], names[end]):  # a side on the rim joins no cells
                found[start].add((end, edge))
                if both_ways:
                    found[end].add((start, edge))
        checker.memo[graph, both_ways] = tuple(tuple(edge << 32 | to for to, edge in sorted(each)) for each in found)
    table: Table = checker.memo[graph, both_ways]
    return table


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
