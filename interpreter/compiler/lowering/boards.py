"""The built-ins of grids and graphs that no table made at load can answer."""

from __future__ import annotations

from interpreter.compiler import faults
from interpreter.compiler.lowering import loops
from interpreter.compiler.lowering.builtins import lowers
from interpreter.compiler.lowering.context import Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Value
from interpreter.language.tree import Call
from interpreter.language.types import Many
from interpreter.runtime import connection
from interpreter.runtime.registers import NONE, zeros


@lowers("cell")
def _cell(w: Context, call: Call) -> Value:
    """By column and row. A grid with holes brings a table of its cells by their place in the full rectangle."""
    column, row, columns, rows, *table = w.present(call, *call.args)
    column, row = w.keep(a.sub(column, 1)), w.keep(a.sub(row, 1))
    inside, place = a.bit_and(a.below(column, columns), a.below(row, rows)), a.add(a.mul(row, columns), column)
    if table:
        inside = w.keep(inside)
        place = w.entry(table[0], a.select(inside, place, 0))
    return a.select(inside, place, NONE)


@lowers("between")
def _between(w: Context, call: Call) -> Value:
    """The start of the ray from one cell that leads towards the other, if it reaches it."""
    start, goal, columns, rows, directions, rays = map(w.keep, w.present(call, *call.args))
    across, up = (w.keep(a.sub(w.entry(table, goal), w.entry(table, start))) for table in (columns, rows))
    signs = [a.sub(a.gt(change, 0), a.lt(change, 0)) for change in (across, up)]
    direction = w.entry(directions, a.add(a.add(a.mul(signs[0], 3), signs[1]), 4))
    ray = w.keep(w.entry(rays, a.add(a.mul(start, 8), direction)))
    far = a.greatest(a.greatest(across, a.sub(0, across)), a.greatest(up, a.sub(0, up)))
    count, found = w.keep(a.sub(far, 1)), w.variable(0, "between")
    with w.when(a.below(count, a.length_of(ray))):
        w.set(found, a.select(a.eq(w.entry(ray, count), goal), a.add(a.sub(ray, a.length_of(ray)), count), 0))
    return found


@lowers("marks")
def _marks(w: Context, call: Call) -> Value:
    """For each position, 1 if it is in the list and 0 if not."""
    assert isinstance(call.type, Many)
    marks = w.make(zeros, call.type.most)
    first, items = w.keep(a.start_of(marks)), call.args[0]
    distinct = isinstance(items.type, Many) and items.type.distinct

    def mark(item: Value, test: Value = 1) -> None:
        address = w.keep(a.add(first, item))
        w.store(address, test if distinct else a.bit_or(Load(address), test))

    loops.append_all(w, items, mark)
    return marks


@lowers("lengths")
def _lengths(w: Context, call: Call) -> Value:
    """From a list of edges, each with its length in the high half: for each edge its length plus 1, or 0."""
    assert isinstance(call.type, Many)
    lengths = w.make(zeros, call.type.most)

    def note(item: Value) -> None:
        address = a.add(a.start_of(lengths), a.length_of(item))
        w.store(address, a.add(a.start_of(item), 1))

    w.each(call.args[0], note)
    return lengths


@lowers("region", "regions", "shortest way", "longest_trail")
def _search(w: Context, call: Call) -> Value:
    args = [w.keep(w.value(arg)) for arg in call.args]
    if call.name in ("region", "regions"):
        return w.make(connection.region if call.name == "region" else connection.regions, *args)
    routine = connection.distance if call.name == "shortest way" else connection.longest_trail
    return w.make(routine, *args, w.unit.number(faults.too_costly([*w.loops, call.span])))
