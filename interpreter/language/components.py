"""The `components` section: the types, the zones and the variables, each given its numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import prod

from interpreter.diagnostics import limits, offer
from interpreter.language import graphs, grids, ledger, pieces
from interpreter.language.checker import AlreadyReported, Checker, Column, Declared, Scope, TooLarge, required
from interpreter.language.constants import declared_type, fixed, function, listed_type
from interpreter.language.expressions import expression
from interpreter.language.fitting import OPEN_END, mismatch
from interpreter.language.model import Family, Place, Variable, Zone
from interpreter.language.types import (
    TRUTH,
    UNKNOWN,
    Enum,
    Many,
    Named,
    Number,
    Type,
    describe,
    join,
    may_be_none,
    text_of,
    values_of,
)
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.faults import words
from interpreter.spec.lookup import entries, flag, items, maps, scalars, word
from interpreter.spec.reader import bare_name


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
        _columns(checker, checker.model.enums[key.text], table)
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


def _columns(checker: Checker, table: Enum, node: Mapping) -> None:
    defaults, params = dict[str, Node](), dict[str, tuple[str, ...]]()
    for key, default in entries(node, "columns"):
        name = bare_name(key.text)
        defaults[name], params[name] = default, tuple(words(key.text.partition("(")[2]))
        if name == "about":
            hint = "leave it out here"
            checker.report("duplicate-name", "any row can have an `about`, which is no column", key.span, hint)
    rows = entries(node, "rows")
    for at, (_, row) in enumerate(rows):
        for key, cell in entries(row):
            if key.text == "triggers" and isinstance(cell, Mapping):
                _triggers(checker, table, at, cell)
            elif key.text not in (*defaults, "about"):
                hint = offer(key.text, defaults, "The columns are") or "give it a default under `columns`"
                checker.report("unknown-attribute", f"'{table.name}' has no column '{key.text}'", key.span, hint)
    for name, default in defaults.items():
        cells = [(row.get(name) if isinstance(row, Mapping) else None) or default for _, row in rows]
        if any(isinstance(step, Mapping) for cell in (default, *cells) for step in items(cell)):
            checker.effects[table, name] = [_effect(checker, name, cell, params[name]) for cell in cells]
            continue
        # A column that is not constant is checked where it is read, when all that it may name is known.
        trial = replace(checker, problems={})
        with trial.attempt(), suppress(TooLarge):
            if not params[name]:
                checker.columns[table, name] = _column(trial, cells)
        checker.size = trial.size
        if (table, name) not in checker.columns:
            checker.formulas[table, name] = [Declared("column", name, cell.span, cell, params[name]) for cell in cells]
    for at, (_, row) in enumerate(rows[: len(table.values)]):
        for about in scalars(row.get("about") if isinstance(row, Mapping) else None):
            table.about[table.values[at]] = _about(checker, table, at, about)


def _triggers(checker: Checker, table: Enum, row: int, triggers: Mapping) -> None:
    for event, steps in entries(triggers):
        with checker.attempt():
            if event.text not in checker.events:
                hint = offer(event.text, checker.events, "The events are") or "declare it under `events`"
                checker.fail("unknown-name", f"there is no event '{event.text}'", event.span, hint)
            checker.triggers.setdefault((table, event.text), {})[row] = steps


def _about(checker: Checker, table: Enum, row: int, about: Scalar) -> str:
    """A row's sentence, with its own values for the columns that it names in braces."""
    fixed_columns = {name: column for (owner, name), column in checker.columns.items() if owner is table}

    def filled(hole: re.Match[str]) -> str:
        if column := fixed_columns.get(hole[1].strip()):
            return text_of(column.type, column.values[row]).replace("_", " ")
        message = f"'{table.name}' has no column '{hole[1]}' whose values are fixed"
        hint = offer(hole[1], fixed_columns, "An `about` can name")
        checker.report("unknown-attribute", message, about.span_of(*hole.span(1)), hint)
        return hole[0]

    return re.sub(r"\{([^{}]*)\}", filled, about.text)


def _effect(checker: Checker, column: str, cell: Node, params: tuple[str, ...]) -> Declared:
    if not isinstance(cell, Sequence) or not all(isinstance(step, Mapping) for step in cell.items):
        checker.report("wrong-type", f"the column '{column}' holds steps, so a list of steps is needed", cell.span)
    return Declared("effect", column, cell.span, cell, params)


def _column(checker: Checker, cells: list[Node]) -> Column:
    type: Type = UNKNOWN
    values = []
    for cell in cells:
        expr = expression(checker, Scope(), cell, type)
        values.append(function(checker, expr, [])())
        joined = join(type, expr.type)
        if joined is None:
            raise mismatch(checker, expr, describe(type), "all the values of a column are of one type")
        type = joined
    return Column(type, tuple(values))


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
