"""Lists and fractions, which lie in memory: building, converting, comparing and copying them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from interpreter.compiler import faults
from interpreter.compiler.lowering.context import Context
from interpreter.compiler.values import is_boxed
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Op, Value
from interpreter.language.tree import Expr
from interpreter.language.types import RATIO, Many, Nothing, Number, Type, join
from interpreter.runtime import lists, numbers
from interpreter.runtime.registers import allocate

_PREALLOCATED = 256  # items; a list that may be longer doubles its room as it grows


class Append(Protocol):
    def __call__(self, item: Value, test: Value = 1) -> None:
        """Add an item, if the test gives 1. Nothing branches on that."""


def collect(w: Context, type: Many, produce: Callable[[Append], None]) -> Value:
    """A new list of the items that `produce` appends."""
    first_room = min(type.most, _PREALLOCATED) + 1
    start, count = w.variable(a.start_of(w.make(allocate, first_room)), "list"), w.variable(0, "count")
    room = w.variable(first_room, "room") if type.most >= first_room else None
    retained = w.retained

    def append(item: Value, test: Value = 1) -> None:
        if room:
            with w.when(a.eq(count, room)):
                w.set(start, w.make(lists.grown, a.span(start, count)))
                w.set(room, a.add(room, room))
        w.store(a.add(start, count), item)
        w.set(count, a.add(count, test))
        w.retained += bool(room) or is_boxed(type.item)

    produce(append)
    w.retained = retained
    return w.keep(a.span(start, count))


def mapped(w: Context, items: Value, change: Callable[[Value], Value], copy: Value) -> Value:
    """`copy`, a list as long as `items`, with each item set to `change` of the item there."""
    items, copy = w.keep(items), w.keep(copy)
    with w.repeated(0, a.length_of(items)) as at:
        w.store(a.add(a.start_of(copy), at), change(w.keep(w.entry(items, at))))
    return copy


def _becomes_ratio(have: Type, want: Type) -> bool:
    if isinstance(have, Many) and isinstance(want, Many):
        return _becomes_ratio(have.item, want.item)
    return want == RATIO and isinstance(have, Number)


def converted(w: Context, value: Value, have: Type, want: Type) -> Value:
    """A value as one of a wider type. Only whole numbers that become fractions need any work."""
    if not _becomes_ratio(have, want):
        return value
    if isinstance(have, Many) and isinstance(want, Many):
        value, old, new = w.keep(value), have.item, want.item
        return mapped(w, value, lambda item: converted(w, item, old, new), w.make(allocate, a.length_of(value)))
    if isinstance(value, int) and isinstance(have, Number) and not have.optional:
        return w.unit.pool.encode(RATIO, value)
    return w.make(numbers.as_ratio, value)


def value_as(w: Context, expr: Expr, want: Type) -> Value:
    return converted(w, w.value(expr), expr.type, want)


def equal(w: Context, left: Value, left_type: Type, right: Value, right_type: Type) -> Value:
    type = join(left_type, right_type) or left_type
    if not is_boxed(type) or isinstance(left_type, Nothing) or isinstance(right_type, Nothing):
        return a.eq(left, right)
    left, right = w.keep(converted(w, left, left_type, type)), w.keep(converted(w, right, right_type, type))
    if not isinstance(type, Many):
        return w.run(numbers.ratios_equal, left, right)
    same = w.variable(a.eq(a.length_of(left), a.length_of(right)), "same")
    with w.block() as settled:
        w.leave_unless(settled, same)
        with w.repeated(0, a.length_of(left)) as at:
            w.set(same, equal(w, w.entry(left, at), type.item, w.entry(right, at), type.item))
            w.leave_unless(settled, same)
    return same


def compared(w: Context, op: Op, left: Value, right: Value, type: Type) -> Value:
    """A comparison of two values of one type that has an order."""
    if isinstance(type, Many):
        return a.binary(op, w.run(lists.order, left, right), 0)
    return a.binary(op, w.run(numbers.ratio_order, left, right), 0) if type == RATIO else a.binary(op, left, right)


def detached(w: Context, value: Value, type: Type, *, lasting: bool) -> Value:
    """A copy that no later step can change: on the heap, or on the stack if it must outlast a pause."""
    if not isinstance(type, Many):
        return value
    if lasting:
        copy = w.run(lists.stacked, value, w.unit.add_fault(faults.too_much_memory(w.span)))
    else:
        copy = w.make(lists.copy_of, value)
    if isinstance(item := type.item, Many):
        mapped(w, copy, lambda inner: detached(w, inner, item, lasting=lasting), copy)
    return copy


def item_at(items: Value, position: Value) -> Value:
    return Load(a.add(a.start_of(items), position))
