"""The `graphs` of a spec, built with networkx from lists of edges or from the rows of a table."""

from __future__ import annotations

from typing import Any

from interpreter.diagnostics import offer
from interpreter.language.checker import AlreadyReported, Checker, Column, required
from interpreter.language.components.grids import lists_of
from interpreter.language.expressions.constants import fixed, listed_type
from interpreter.language.model import Graph
from interpreter.language.types import Enum, Many, Named, Type, describe, join, or_none, text_of, values_of
from interpreter.spec import Mapping, Scalar
from interpreter.spec.lookup import entries, flag, scalars


def build(checker: Checker, name: Scalar, node: Mapping, nodes: Type) -> Graph:
    import networkx  # slow to import, and most games have no graph

    if "edges_from" in node.keys:
        return _of_rows(checker, name, node, nodes)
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
    positions = {each: at for at, each in enumerate(network)}
    pairs = tuple((positions[start], positions[end]) for start, end in network.edges)
    return Graph(name.text, nodes, networkx.freeze(network), pairs)


def _of_rows(checker: Checker, name: Scalar, node: Mapping, nodes: Type) -> Graph:
    """A multigraph with an edge for each row of a table. The row's name is the edge's key, and its columns are data."""
    import networkx

    if "edges" in node.keys:
        checker.fail("wrong-type", "a graph has `edges` or `edges_from`, but not both", node.keys["edges"].span)
    source = required(node, "edges_from")
    rows = listed_type(checker, source, "a table")
    if not isinstance(rows, Named):
        checker.fail("wrong-type", "the name of a table is needed here", source.span)
    table, directed = rows.enum, flag(node, "directed")
    starts, goals = (_end_column(checker, table, each, nodes) for each in scalars(required(node, "ends")))
    pairs = tuple(zip(starts, goals, strict=True))
    names = [text_of(nodes, value) for value in values_of(nodes)]
    columns = {key: column for (owner, key), column in checker.columns.items() if owner is table}
    network: Any = networkx.MultiDiGraph() if directed else networkx.MultiGraph()
    network.add_nodes_from(names)
    alike: dict[object, list[int]] = {}
    for row, (start, goal) in enumerate(pairs):
        data = {key: _plain(column.type, column.values[row]) for key, column in columns.items()}
        network.add_edges_from([(names[start], names[goal], table.values[row], data)])
        alike.setdefault((start, goal) if directed else frozenset((start, goal)), []).append(row)
    twins = {row: tuple(other for other in group if other != row) for group in alike.values() for row in group}
    checker.grow(sum(map(len, twins.values())) // 25, name.span)
    ends = tuple(tuple(values_of(nodes)[end] for end in pair) for pair in pairs)
    added = {"ends": Column(Many(nodes, 2), ends), "twins": lists_of(table, tuple(twins[row] for row in sorted(twins)))}
    for key, column in added.items():
        if (table, key) not in checker.computed_columns:  # a column of the spec's own keeps its name
            checker.columns.setdefault((table, key), column)
    _warn_of_dead_ends(checker, name, node, network)
    return Graph(name.text, nodes, networkx.freeze(network), pairs, table)


def _end_column(checker: Checker, table: Enum, name: Scalar, nodes: Type) -> list[int]:
    """For each row, the position of the node that one of its columns holds."""
    if cells := checker.computed_columns.get((table, name.text)):
        for cell in cells:  # the column is not constant: report the cells that are to blame
            with checker.attempt():
                fixed(checker, cell.node, nodes, "the end of an edge")
        raise AlreadyReported
    column = checker.columns.get((table, name.text))
    if column is None:
        known = [key for owner, key in checker.columns if owner is table]
        message = f"'{table.name}' has no column '{name.text}'"
        checker.fail("unknown-attribute", message, name.span, offer(name.text, known, "The columns are"))
    values, is_alike = values_of(nodes), join(or_none(column.type, False), nodes) is not None
    for row, value in zip(table.values, column.values, strict=True):
        if not is_alike or value is None or value not in values:
            message = f"the {name.text} of '{row}' is {text_of(column.type, value)}, which is no node of this graph"
            checker.fail("wrong-type", message, name.span, f"{describe(nodes)} is needed")
    return [values.index(value) for value in column.values]


def _plain(type: Type, value: Any) -> Any:
    if isinstance(type, Many):
        return [_plain(type.item, each) for each in value]
    return text_of(type, value) if isinstance(type, Named) and value is not None else value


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
