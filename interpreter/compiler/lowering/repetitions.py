"""Remembering the position at each decision, for `repetitions`."""

from __future__ import annotations

from random import Random

from interpreter.compiler.layout import first_word, packed
from interpreter.compiler.lowering.builtins import lowers
from interpreter.compiler.lowering.context import Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Value
from interpreter.language import ledger
from interpreter.language.model import Family, History, Variable, Zone
from interpreter.language.tree import Call, Const
from interpreter.runtime import repetitions


def _key(*names: object) -> int:
    return Random(repr(names)).getrandbits(63) | 1


def _keys(w: Context, family: Family) -> int:
    return w.unit.table(("keys", family.name), lambda: [_key(family.name, each) for each in family.addresses])


def _running(history: History) -> list[Variable]:
    """The variables whose hash is kept up to date at each write, as in Zobrist hashing: those that only steps write."""
    return [each for each in history.families if isinstance(each, Variable) and not each.builtin and not each.sort]


def _running_hash(w: Context, history: History) -> int:
    """The address of the hash of those variables, less what it was before set-up. It is among the last cells."""
    return w.layout.zones - 1 - w.model.histories.index(history)


def before_write(w: Context, variable: Variable, cell: Value, value: Value) -> None:
    for history in w.model.histories:
        if variable in _running(history):
            old, key = Load(a.add(cell, w.layout.cells)), w.entry(_keys(w, variable), a.sub(cell, variable.base))
            address = _running_hash(w, history)
            w.store(address, a.add(Load(address), w.run(repetitions.hash_change, old, value, key)))


def rehash(w: Context) -> None:
    """After cells have been written in some other way."""
    for history in w.model.histories:
        total = w.variable(0, "position")
        for variable in _running(history):
            values = packed(w.layout.cells + variable.base, len(variable.addresses))
            hashed = w.run(repetitions.hash_cells, first_word(variable), values, _keys(w, variable))
            w.set(total, a.add(total, hashed))
        w.store(_running_hash(w, history), total)


def _hash(w: Context, history: History, turn: Value) -> Value:
    """Each round has positions of its own."""
    cells, running = w.layout.cells, _running(history)
    total = w.variable(a.add(Load(_running_hash(w, history)), a.mul(Load(cells + ledger.ROUND), _key())), "position")
    for family in history.families:
        if isinstance(family, Zone):
            with w.counting(0, len(family.addresses)) as at:
                pieces = Load(a.add(at, w.layout.zones + family.base))
                w.set(total, a.add(total, w.run(repetitions.hash_zone, pieces, w.entry(_keys(w, family), at))))
        elif family.base == ledger.NEXT_TURN:
            w.set(total, a.add(total, a.mul(turn, _key(family.name))))
        elif family not in running:
            values = packed(cells + family.base, len(family.addresses))
            w.set(total, a.add(total, w.run(repetitions.hash_cells, 0, values, _keys(w, family))))
    return total


def remember(w: Context, seat: Value) -> None:
    cells = w.layout.cells
    for history in w.model.histories:
        slot = a.rem(Load(cells + ledger.DECISIONS), len(history.ring.addresses))
        w.store(a.add(slot, cells + history.ring.base), _hash(w, history, seat))


@lowers("repetitions")
def _occurrences(w: Context, call: Call) -> Value:
    assert isinstance(call.args[0], Const)
    cells, history = w.layout.cells, w.model.histories[call.args[0].value]
    ring = packed(cells + history.ring.base, len(history.ring.addresses))
    position = _hash(w, history, Load(cells + ledger.NEXT_TURN))
    return w.run(repetitions.occurrences, ring, Load(cells + ledger.DECISIONS), position)
