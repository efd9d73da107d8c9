"""Remembering the position at each decision, for `repetitions`."""

from __future__ import annotations

from random import Random

from interpreter.compiler.layout import packed
from interpreter.compiler.lowering.builtins import lowers
from interpreter.compiler.lowering.context import Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Value
from interpreter.language import ledger
from interpreter.language.model import History, Zone
from interpreter.language.tree import Call, Const
from interpreter.runtime import positions


def _hash(w: Context, history: History, turn: Value) -> Value:
    """Each round has positions of its own."""
    cells, keys = w.layout.cells, Random(0)

    def key() -> int:
        return keys.getrandbits(63) | 1

    total = w.variable(a.mul(Load(cells + ledger.ROUND), key()), "position")
    for family in history.families:
        table = w.unit.pool.list_of(key() for _ in family.addresses)
        if isinstance(family, Zone):
            with w.counting(0, len(family.addresses)) as at:
                pieces = Load(a.add(at, w.layout.zones + family.base))
                w.set(total, a.add(total, w.run(positions.hash_zone, pieces, w.entry(table, at))))
        elif family.base == ledger.NEXT_TURN:
            w.set(total, a.add(total, a.mul(turn, key())))
        else:
            values = packed(cells + family.base, len(family.addresses))
            w.set(total, a.add(total, w.run(positions.hash_cells, values, table)))
    return total


def remember(w: Context, seat: Value) -> None:
    cells = w.layout.cells
    for history in w.model.histories:
        slot = a.rem(Load(cells + ledger.DECISIONS), len(history.ring.addresses))
        w.store(a.add(slot, cells + history.ring.base), _hash(w, history, seat))


@lowers("repetitions")
def _repetitions(w: Context, call: Call) -> Value:
    assert isinstance(call.args[0], Const)
    cells, history = w.layout.cells, w.model.histories[call.args[0].value]
    ring = packed(cells + history.ring.base, len(history.ring.addresses))
    position = _hash(w, history, Load(cells + ledger.NEXT_TURN))
    return w.run(positions.occurrences, ring, Load(cells + ledger.DECISIONS), position)
