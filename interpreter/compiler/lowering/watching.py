"""Writing a cell, and keeping what is derived from it true: the counts of `passes.lines`, and the position's hash."""

from __future__ import annotations

from functools import reduce

from interpreter.compiler.lowering import repetitions
from interpreter.compiler.lowering.context import Context
from interpreter.compiler.passes.lines import Watch
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Op, Value
from interpreter.language.model import Variable
from interpreter.runtime.registers import NONE


def write_cell(w: Context, variable: Variable, cell: Value, value: Value) -> None:
    address = a.add(cell, w.layout.cells)
    for watch in w.unit.lines.watches.values():
        if watch.variable is variable:
            others = w.keep(w.entry(_others_by_cell(w, watch), a.sub(cell, variable.base)))
            _count(w, watch, others, len(watch.lines[0]) - 1, w.keep(Load(address)), -1)
            _count(w, watch, others, len(watch.lines[0]) - 1, value, 1)
    repetitions.before_write(w, variable, cell, value)
    w.store(address, value)


def recount(w: Context) -> None:
    """After cells have been written in some other way."""
    repetitions.rehash(w)
    for watch in w.unit.lines.watches.values():
        cells = w.unit.pool.list_of(w.layout.cells + cell for line in watch.lines for cell in line)
        with w.counting(0, len(watch.counts.addresses), "value") as value:
            w.store(a.add(value, w.layout.cells + watch.counts.base), 0)
            _count(w, watch, cells, len(watch.lines[0]), value, 1)


def _others_by_cell(w: Context, watch: Watch) -> int:
    """By cell: the addresses of the other cells of each line through it, one line after another."""

    def make() -> list[int]:
        others: dict[int, list[int]] = {cell: [] for cell in watch.variable.addresses}
        for line in watch.lines:
            for cell in line:
                others[cell] += [w.layout.cells + other for other in line if other != cell]
        return [w.unit.pool.list_of(each) for each in others.values()]

    return w.unit.table(watch, make)


def _count(w: Context, watch: Watch, addresses: Value, length: int, value: Value, sign: int) -> None:
    """Add or take away the runs of `length` addresses whose cells all hold a value."""
    with w.when(a.ne(value, NONE)):
        complete, first = w.variable(0, "complete"), w.keep(a.start_of(addresses))
        with w.counting(first, a.add(first, a.length_of(addresses))) as at:
            differences = [a.binary(Op.XOR, Load(Load(a.add(at, offset))), value) for offset in range(length)]
            w.set(complete, a.add(complete, a.eq(reduce(a.bit_or, differences), 0)))
            w.set(at, a.add(at, length - 1))
        count = w.keep(a.add(value, w.layout.cells + watch.counts.base))
        w.store(count, a.add(Load(count), a.mul(complete, sign)))
