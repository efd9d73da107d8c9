"""Writing the statements of one function."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from interpreter.ir.arithmetic import add, ge, negation
from interpreter.ir.nodes import Block, Break, Call, Function, If, Label, Register, Set, Statement, Store, Value


class Builder:
    def __init__(self) -> None:
        self.body: list[Statement] = []  # the innermost list, which the next statement joins

    def emit(self, statement: Statement) -> None:
        self.body.append(statement)

    def variable(self, value: Value, name: str = "t") -> Register:
        """A new register that starts with this value."""
        register = Register(name)
        self.body.append(Set(register, value))
        return register

    def keep(self, value: Value, name: str = "t") -> Value:
        """The value in a form that is free to use again."""
        return value if isinstance(value, (int, Register)) else self.variable(value, name)

    def set(self, register: Register, value: Value) -> None:
        self.body.append(Set(register, value))

    def store(self, address: Value, value: Value) -> None:
        self.body.append(Store(address, value))

    def call(self, function: Function, *args: Value) -> Register:
        result = Register()
        self.body.append(Call(result, function, list(args)))
        return result

    def leave(self, label: Label, test: Value = 1) -> None:
        self.branch(test, [Break(label)])

    def leave_unless(self, label: Label, test: Value) -> None:
        self.leave(label, negation(test))

    def branch(self, test: Value, then: list[Statement], otherwise: list[Statement] | None = None) -> None:
        if isinstance(test, int):
            self.body += then if test else otherwise or ()
        elif then or otherwise:
            self.body.append(If(test, then, otherwise or []))

    @contextmanager
    def aside(self) -> Iterator[list[Statement]]:
        """Collect statements for the caller to place."""
        outer, self.body = self.body, []
        try:
            yield self.body
        finally:
            self.body = outer

    @contextmanager
    def when(self, test: Value) -> Iterator[None]:
        with self.aside() as then:
            yield
        self.branch(test, then)

    @contextmanager
    def block(self, *, loops: bool = False) -> Iterator[Label]:
        label = Label()
        with self.aside() as body:
            yield label
        self.body.append(Block(label, body, loops))

    @contextmanager
    def counting(self, start: Value, stop: Value, name: str = "i") -> Iterator[Register]:
        """A loop from `start` up to, but not including, `stop`."""
        stop, counter = self.keep(stop), self.variable(start, name)
        with self.block(loops=True) as done:
            self.leave(done, ge(counter, stop))
            yield counter
            self.set(counter, add(counter, 1))
