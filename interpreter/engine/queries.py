"""Expressions asked of a state from outside the rules: invariants, measures, expectations and `evaluate`."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any

from interpreter.diagnostics import Diagnostic, SpecError, counted
from interpreter.engine import results
from interpreter.engine.chance import below
from interpreter.engine.loading import Query
from interpreter.engine.position import Position, patched
from interpreter.engine.table import with_table
from interpreter.language.ledger import WINNERS
from interpreter.language.model import Model
from interpreter.language.types import Many, Named, Piece, Truth, Type
from interpreter.runtime.registers import CELLS


def plain(model: Model, type: Type, value: Any) -> Any:
    """A value for the outside world: names and pieces as their text, and lists as lists."""
    match type:
        case _ if value is None:
            return None
        case Named(enum):
            return enum.values[value]
        case Piece():
            return model.kinds[model.kind_of[value]].text
        case Many(item):
            return [plain(model, item, each) for each in value]
        case Truth():
            return bool(value)
    return value


def answer(machine: Position, query: Query, seat: int | None) -> Any:
    if query.per_seat and seat is None:
        raise SpecError(Diagnostic("no-player", "nobody is to act, so there is no `me`", query.span, "name a player"))
    if query.when and not answer(machine, query.when, seat):
        return None
    try:
        return plain(machine.game.model, query.type, query.function(_as_seen_from_outside(machine, query), seat))
    except SpecError as error:
        raise machine.game.blamed(error) if query.span.source in machine.game.spec.files else error from None


def _as_seen_from_outside(machine: Position, query: Query) -> bytes:
    """The state, with the scores and winners as they stand, and with shuffled zones in a possible order."""
    model, block = machine.game.model, machine.block
    if query.zones and (seed := machine.seed) is not None:
        table, draws = machine.table(), machine.draws
        for slot in (slot for zone in query.zones for slot in zone.addresses):
            pieces = table.zones[slot]
            for count in range(table.undecided[slot], 0, -1):
                kind = model.kind_of[pieces[below(seed, draws := draws + 1, count)]]
                pieces.insert(count - 1, pieces.pop(bisect_left(pieces, model.kinds[kind].pieces.start, 0, count)))
        block = with_table(machine.game.compiled.layout, block, table)
    if query.reads_result:
        cells = dict(zip(model.ledger["score"].addresses, results.scores(machine), strict=True))
        cells[WINNERS] = sum(1 << seat for seat in results.winners(machine))
        block = patched(block, {CELLS + cell: value for cell, value in cells.items()})
    return block


def check_invariants(machine: Position) -> None:
    """Raise SpecError for the first invariant that does not hold. One that reads `me` must hold for every seat."""
    for name, query in machine.game.invariants.items():
        for seat in range(machine.game.players) if query.per_seat else [None]:
            if not answer(machine, query, seat):
                whom = "" if seat is None else f" for P{seat + 1}"
                note = f"after {counted(machine.decisions, 'decision')}"
                message = f"the invariant '{name}' does not hold{whom}"
                raise machine.game.blamed(SpecError(Diagnostic("broken-invariant", message, query.span, notes=(note,))))
