"""The `components` section: the types, the zones and the variables, each given its numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from math import prod

from interpreter.diagnostics import limits
from interpreter.language import ledger
from interpreter.language.checker import AlreadyReported, Checker, required
from interpreter.language.components import graphs, grids, pieces
from interpreter.language.components.tables import add_columns
from interpreter.language.expressions.constants import declared_type, fixed, listed_type
from interpreter.language.expressions.fitting import OPEN_END
from interpreter.language.model import Family, Place, Variable, Zone
from interpreter.language.types import (
    TRUTH,
    Enum,
    Many,
    Named,
    Number,
    Type,
    may_be_none,
    values_of,
)
from interpreter.spec import Mapping, Scalar
from interpreter.spec.lookup import entries, flag, items, maps, scalars, word


def build(checker: Checker) -> None:
    """Each sort of component may use those before it."""
    for key, node in entries(checker.document, "components", "enums"):
        with checker.attempt(key.text):
            _enum(checker, key, scalars(node))
            _warn_of_missing_commas(checker, scalars(node))
    for key, table in _declarations(checker, "tables"):
        with checker.attempt(key.text):
            _enum(checker, key, [row for row, _ in entries(table, "rows")])
    for key, grid in _declarations(checker, "grids"):
        with checker.attempt(key.text):
            grids.build(checker, key, grid)
        checker.broken |= {word(grid, part) for part in ("corners", "sides")} - {"", *checker.model.enums}
    for key, table in _declarations(checker, "tables"):
        add_columns(checker, checker.model.enums[key.text], table)
    for key, graph in _declarations(checker, "graphs"):
        with checker.attempt(key.text):
            nodes = listed_type(checker, required(graph, "nodes"), "a graph")
            checker.model.graphs[key.text] = graphs.build(checker, key, graph, nodes)
    for (enum, name), column in checker.columns.items():
        enum.columns[name] = column.type, column.values
    for key, piece in _declarations(checker, "pieces"):
        with checker.attempt(key.text):
            pieces.build(checker, key, piece)
    for key, zone in _declarations(checker, "zones"):
        with checker.attempt(key.text):
            _zone(checker, key, zone)
    for key, piece in _declarations(checker, "pieces"):
        with checker.attempt():
            pieces.place(checker, checker.model.piece_types[key.text], required(piece, "starts_in"))
    for key, variable in _declarations(checker, "variables"):
        with checker.attempt(key.text):
            _variable(checker, key, variable)


def _declarations(checker: Checker, sort: str) -> Iterator[tuple[Scalar, Mapping]]:
    return ((key, node) for key, node in maps(checker.document, "components", sort) if key.text not in checker.broken)


def _enum(checker: Checker, name: Scalar, values: list[Scalar]) -> None:
    if not values:
        checker.fail("wrong-type", f"'{name.text}' has no values", name.span)
    seen: dict[str, Scalar] = {}
    for value in values:
        text = str(value.value) if type(value.value) is int else value.text
        if text in seen:
            checker.report("duplicate-name", f"'{name.text}' has the value '{text}' twice", value.span)
        elif text in ("none", "me", "true", "false"):
            checker.report("duplicate-name", f"'{text}' is a word of the language", value.span, "choose another name")
        seen[text] = value
    checker.add_enum(Enum(name.text, tuple(seen)), name.span)


def _warn_of_missing_commas(checker: Checker, values: list[Scalar]) -> None:
    """A value may have spaces in it. But hardly if it is the only one, or if it runs over the end of a line."""
    for value in values:
        parts = re.split(r"[\s;,、]+", value.text)
        if not value.style and len(parts) > 1 and (len(values) == 1 or "\n" in value.span.text):
            hint = f'write [{", ".join(filter(None, parts))}]; if it is one value, put it in "quotes"'
            checker.report("missing-comma", f"'{value.text}' is read as one value", value.span, hint, warn=True)


def _per(checker: Checker, name: Scalar, node: Mapping) -> tuple[Type, ...]:
    per = tuple(listed_type(checker, each, "`per`") for each in items(node.get("per")))
    model = checker.model
    if prod(len(values_of(type)) for type in per) + len(model.slots) + len(model.cells) > limits.PLACES:
        checker.fail("limit", f"a game may have at most {limits.PLACES:,} zones and variables in all", name.span)
    seen_by = node.get("seen_by")
    if seen_by and word(node, "seen_by") in ("owner", "others") and model.player not in per:
        checker.fail("no-owner", f"'{name.text}' has no owner", seen_by.span, "add `per: Player`")
    return per


def places_of(checker: Checker, family: Family) -> dict[int, Place]:
    owner = family.per.index(checker.model.player) if checker.model.player in family.per else None
    keys = product(*(values_of(type) for type in family.per))
    return {
        address: Place(family, key, None if owner is None else key[owner])
        for address, key in zip(family.addresses, keys, strict=True)
    }


def _zone(checker: Checker, name: Scalar, node: Mapping) -> None:
    model, holds = checker.model, word(node, "holds")
    if holds in checker.broken:
        raise AlreadyReported
    if holds not in model.piece_types:
        checker.unknown("unknown-name", "sort of piece", holds, required(node, "holds").span, model.piece_types)
    capacity = len(model.piece_types[holds].pieces)
    if written := node.get("capacity"):
        capacity = min(capacity, fixed(checker, written, Number(0, limits.NUMBER), "a capacity"))
    ordered, piles = flag(node, "ordered", True), flag(node, "piles")
    if piles and not ordered:
        checker.fail("unordered-zone", "a zone with piles must be ordered", node.keys["ordered"].span)
    shows_top = flag(node, "shows_top")
    if shows_top and not ordered:
        checker.fail("unordered-zone", "a zone that shows its top must be ordered", node.keys["ordered"].span)
    if shows_top and word(node, "seen_by") == "everyone":
        checker.fail("wrong-type", "everyone sees all of this zone", node.keys["seen_by"].span, "leave this out")
    model.piece_types[holds].has_faces |= shows_top
    zone = Zone(
        name.text,
        ledger.FIRST_ZONE + len(model.slots),
        _per(checker, name, node),
        word(node, "seen_by", "nobody" if shows_top else "everyone"),
        word(node, "lasts") == "game",
        model.piece_types[holds],
        ordered,
        piles,
        capacity,
        shows_top=shows_top,
    )
    model.zones[name.text] = zone
    model.slots.update(places_of(checker, zone))


def _variable(checker: Checker, name: Scalar, node: Mapping) -> None:
    type = declared_type(checker, required(node, "type"))
    start = (
        None if may_be_none(type) else 0 if isinstance(type, Number) and 0 in values_of(type) else values_of(type)[0]
    )
    if written := node.get("start"):
        with checker.attempt():
            start = fixed(checker, written, type, f"the start of '{name.text}'")
    lasts = word(node, "lasts") == "game"
    if sorts := [each for each in scalars(node.get("per")) if each.text in checker.model.piece_types]:
        model, sort = checker.model, checker.model.piece_types[sorts[0].text]
        if len(items(node.get("per"))) > 1:
            checker.fail("wrong-type", f"a variable of each {sort.name} can have no other `per`", sorts[0].span)
        if "seen_by" in node.keys:
            checker.fail("wrong-type", "a piece's variable is seen with the piece", node.keys["seen_by"].span)
        each = (Number(1, len(sort.pieces)),)
        own = Variable(name.text, model.cell_count, each, "everyone", lasts, type, start, builtin=True, sort=sort)
        checker.grow(len(sort.pieces), name.span)
        model.ledger[f"{name.text} of {sort.name}"] = own
        model.piece_variables.append(own)
        return
    per = _per(checker, name, node)
    variable = Variable(name.text, checker.model.cell_count, per, word(node, "seen_by", "everyone"), lasts, type, start)
    checker.model.variables[name.text] = variable
    checker.model.cells.update(places_of(checker, variable))


def per_player(checker: Checker, name: str, type: Type, start: int | None) -> Variable:
    """A new variable of the interpreter's own, with a value for each seat."""
    return Variable(
        name, checker.model.cell_count, (checker.model.player,), "everyone", True, type, start, builtin=True
    )


def open_ledger(checker: Checker) -> None:
    """Name the cells that the interpreter keeps for every game."""
    model, enums = checker.model, checker.builtin_enums
    player = model.player
    cells: dict[str, tuple[int, Type]] = {
        "round": (ledger.ROUND, Number(1, OPEN_END)),
        "starter": (ledger.STARTER, player),
        "decisions": (ledger.DECISIONS, Number(0, limits.DECISIONS)),
        "actor": (ledger.ACTOR, Named(player.enum, optional=True)),
        "phase": (ledger.PHASE, Named(enums["Phase"], optional=True)),
        "ending": (ledger.ENDING, Named(enums["Ending"], optional=True)),
        "winners": (ledger.WINNERS, Many(player, model.players, distinct=True)),
        "over": (ledger.IS_OVER, TRUTH),
        "next_player": (ledger.NEXT_TURN, player),
        "turn given": (ledger.TURN_GIVEN, TRUTH),
        "first phase": (ledger.FIRST_PHASE, Number(0, len(model.phases))),
    }
    for name, (cell, type) in cells.items():
        start = None if may_be_none(type) or isinstance(type, Many) else values_of(type)[0]
        model.ledger[name] = Variable(name, cell, (), "everyone", True, type, start, builtin=True)
    model.ledger["score"] = per_player(checker, "score", Number(-limits.NUMBER, limits.NUMBER), 0)
