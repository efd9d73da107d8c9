"""Expressions asked of a state from outside the rules: invariants, measures, expectations and `evaluate`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from interpreter.compiler import explain_fault
from interpreter.diagnostics import Diagnostic, SpecError, counted
from interpreter.language.layout import CELLS, SEED, UNDECIDED, WINNERS, Data
from interpreter.language.model import Model
from interpreter.language.types import Many, Named, Piece, Truth, Type

if TYPE_CHECKING:
    from interpreter.engine.machine import Machine
    from interpreter.engine.rules import Query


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


def answer(machine: Machine, query: Query, seat: int | None) -> Any:
    if query.per_seat and seat is None:
        raise SpecError(Diagnostic("no-player", "nobody is to act, so there is no `me`", query.span, "name a player"))
    try:
        value = query.function(_as_seen_from_outside(machine, query), seat)
    except (TypeError, ZeroDivisionError) as error:
        raise explain_fault(error) or error from None
    return plain(machine.game.model, query.type, value)


def _as_seen_from_outside(machine: Machine, query: Query) -> Data:
    """The data, with the scores and winners as they stand, and with shuffled zones in an order that they could have."""
    game, data = machine.game, machine.data
    undecided = [slot for zone in query.zones for slot in zone.addresses if data[UNDECIDED][slot]]
    if not query.reads_result and not undecided:
        return data
    data = [*map(list.copy, data)]
    if query.reads_result:
        totals = game.model.ledger["score"].addresses
        data[CELLS][totals.start : totals.stop] = machine.scores
        data[CELLS][WINNERS] = tuple(machine.winners)
    for slot in undecided if data[CELLS][SEED] is not None else ():
        for count in range(data[UNDECIDED][slot], 0, -1):
            data[slot].insert(count - 1, game.compiled.table.draw(data, data[slot], count))
    return data


def check_invariants(machine: Machine) -> None:
    """Raise SpecError for the first invariant that does not hold. One that reads `me` must hold for every seat."""
    for name, query in machine.game.invariants.items():
        for seat in range(machine.game.players) if query.per_seat else [None]:
            if not answer(machine, query, seat):
                whom = "" if seat is None else f" for P{seat + 1}"
                note = f"after {counted(machine.decisions, 'decision')}"
                message = f"the invariant '{name}' does not hold{whom}"
                raise SpecError(Diagnostic("broken-invariant", message, query.span, notes=(note,)))
