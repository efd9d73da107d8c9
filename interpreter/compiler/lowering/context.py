"""The function that is being lowered: its names, its faults, its fuel, its heap, and what a pause must save."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from interpreter.compiler import faults
from interpreter.compiler.faults import Fault
from interpreter.compiler.layout import Layout
from interpreter.compiler.unit import Unit
from interpreter.diagnostics import Span
from interpreter.ir import arithmetic as a
from interpreter.ir.builder import Builder
from interpreter.ir.nodes import Call, Label, Load, Pause, Register, Set, Trap, Value
from interpreter.language.tree import Expr, Local
from interpreter.language.types import RATIO, may_be_none
from interpreter.runtime import fuel
from interpreter.runtime.registers import NONE, fail, header, registers
from interpreter.runtime.translation import routine

HEAP, TOP = registers.address_of("heap"), header.address_of("top")
TRACING, MANUAL = Load(header.address_of("tracing")), Load(header.address_of("manual"))
DRAWING, ANSWER = Load(registers.address_of("drawing")), Load(registers.address_of("answer"))

UNMETERED = 500
"""Work that is sure to be no more than this is charged at its static bound, by whatever repeats it."""

Body = Callable[[Value], None]


class Context(Builder, ABC):
    speculates = True  # whether an expression that cannot fault may be evaluated where its value is not needed

    def __init__(self, unit: Unit, span: Span) -> None:
        super().__init__()
        self.unit, self.model, self.span = unit, unit.model, span
        self.names: dict[Local, Value] = {}
        self.risks = 0  # checks that can fault, so far
        self.rescue: Callable[[Fault, tuple[Expr, ...]], Label | None] | None = None  # where to go in place of a fault
        self.metered, self.charges = True, 0
        self.cost = 0  # the static work of the innermost loop's body, so far
        self.loops: list[Span] = []
        self.allocations = 0  # places that allocate, so far
        self.retained = 0  # those of them that must outlast the present pass of a loop
        self.saved: list[Register] = []
        self.pauses = 0
        self.tracing: Value = TRACING  # whether to write events

    @abstractmethod
    def value(self, expr: Expr) -> Value:
        """An expression's value. It may read memory, so `keep` it if the state changes before it is used."""

    @abstractmethod
    def each(self, items: Expr, body: Body) -> None:
        """Lower `body` for every item of a list, without building the list if that can be avoided."""

    def optimised(self, expr: Expr) -> Expr:
        """An expression after the passes over the typed tree."""
        for rewrite in self.unit.passes:
            expr = rewrite(expr)
        return expr

    def inner(self) -> Self:
        """A context for another function."""
        return type(self)(self.unit, self.span)

    @property
    def layout(self) -> Layout:
        return self.unit.layout

    def whole(self, expr: Expr) -> Value:
        """The value of an expression that is no part of another."""
        return self.keep(self.value(self.optimised(expr)))

    def run(self, native: Callable[..., Any], *args: Value) -> Register:
        """Call a routine of the runtime."""
        return self.call(routine(native), *args)

    def make(self, native: Callable[..., Any], *args: Value) -> Register:
        """Call a routine that leaves its result on the heap."""
        self.allocations += 1
        return self.run(native, *args)

    def entry(self, table: Value, key: Value) -> Value:
        """An item of a list, by its position from 0."""
        if isinstance(table, int) and isinstance(key, int) and table >> 32 >= self.unit.pool.base:
            items = self.unit.pool.items(table)
            return items[key] if 0 <= key < len(items) else 0  # out of range only after a sure fault
        return Load(a.add(a.start_of(table), key))

    def check(self, failed: Value, fault: Fault, *values: Value, blamed: tuple[Expr, ...] = ()) -> None:
        if isinstance(failed, int) and not failed:
            return
        if self.rescue and (label := self.rescue(fault, blamed)):
            self.leave(label, failed)
            return
        self.risks += 1
        with self.when(failed):
            self.run(fail, self.unit.add_fault(fault), *(*values, 0, 0)[:2])
            self.emit(Trap())

    def present(self, expr: Expr, *operands: Expr) -> list[Value]:
        """The values of an expression's operands, checked not to be none."""
        values = [self.value(operand) for operand in operands]
        for at, operand in enumerate(operands):
            if may_be_none(operand.type) or operand.type == RATIO:
                values[at] = self.keep(values[at])
                self.check(a.eq(values[at], NONE), faults.is_none(expr, *operands), blamed=(operand,))
        return values

    def spend(self, work: Value, span: Span | None = None) -> None:
        """Take fuel for work that is too large to be left to its static bound."""
        if self.metered:
            self.charges += 1
            self.run(fuel.burn, work, self.unit.add_fault(faults.too_costly([*self.loops, span or self.span])))

    @contextmanager
    def metering(self, expr: Expr) -> Iterator[None]:
        """While an expression is lowered: if its work is small, charge that, and count none of its loops."""
        metered = self.metered
        if metered:
            self.metered = expr.work > UNMETERED
            self.cost += 1 if self.metered else expr.work
        yield
        self.metered = metered

    @contextmanager
    def repeated(self, start: Value, stop: Value, span: Span | None = None) -> Iterator[Register]:
        """A counting loop, whose passes are paid for before it begins."""
        start, stop, span = self.keep(start), self.keep(stop), span or self.span
        outer, self.cost = self.cost, 1
        self.loops.append(span)
        with self.aside() as loop, self.counting(start, stop) as counter:
            yield counter
        self.loops.pop()
        self.spend(a.mul(a.greatest(0, a.sub(stop, start)), self.cost), span)
        self.cost = outer
        self.body += loop

    def over(self, items: Value, body: Body, span: Span | None = None) -> None:
        """Lower `body` for every item of a list in memory."""
        items = self.keep(items)
        start = self.keep(a.start_of(items))
        with self.repeated(start, a.add(start, a.length_of(items)), span) as address:
            body(self.variable(Load(address), "item"))

    def free_since(self, position: int) -> None:
        """Free all that the statements from this position on have allocated."""
        mark = Register("mark")
        self.body.insert(position, Set(mark, Load(HEAP)))
        self.store(HEAP, mark)

    @contextmanager
    def temporaries(self) -> Iterator[None]:
        """Statements, with no pause, whose allocations end with them unless they are retained."""
        position, allocations, retained = len(self.body), self.allocations, self.retained
        yield
        if self.allocations != allocations and self.retained == retained:
            self.free_since(position)  # a jump may pass over this, so the allocations still count further out

    @contextmanager
    def at(self, span: Span) -> Iterator[None]:
        outer, self.span = self.span, span
        yield
        self.span = outer

    def lasting(self, value: Value, name: str) -> Register:
        """A new register that keeps its value across pauses, until the present scope ends."""
        self.saved.append(register := self.variable(value, name))
        return register

    def pause(self, reason: int | Call) -> None:
        """Wait for the host, with this in `header.pause`; or make a call that may wait."""
        self.pauses += 1
        if isinstance(reason, int):
            self.store(header.address_of("pause"), reason)
        self.emit(Pause(self.pauses, self.saved.copy(), reason if isinstance(reason, Call) else None))
