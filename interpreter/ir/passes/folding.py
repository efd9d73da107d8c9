"""Constant propagation and folding, with dead branch elimination.

Some words of memory are known not to change: the game's addresses, and the switches of a mode. Folding their loads
specialises the one program to a game and a mode, which is partial evaluation (Jones, Gomard and Sestoft, 1993).
"""

from __future__ import annotations

from collections.abc import Mapping

from interpreter.ir.nodes import Call, Function, Load, Register, Set, Statement, Value, walk
from interpreter.ir.passes.rewriting import Linker, Rewriter, rewrite_program


def fold(entries: list[Function], known: Mapping[int, int]) -> list[Function]:
    """`known` gives the constant words of memory by address."""
    return rewrite_program(entries, lambda function, link: Folder(link, function, known).body(function.body))


class Folder(Rewriter):
    """Propagates the constant of a register that is set only once. That `Set` stays, as a pause may save it."""

    def __init__(self, link: Linker, function: Function, known: Mapping[int, int]) -> None:
        super().__init__(link)
        self.known = known
        self.constants: dict[Register, int] = {}
        self.reassigned: set[Register] = set()
        assigned = set(function.params)
        for step in walk(function.body):
            if register := step.register if type(step) is Set else step.result if type(step) is Call else None:
                (self.reassigned if register in assigned else assigned).add(register)

    def read(self, register: Register) -> Value:
        return self.constants.get(register, register)

    def load(self, address: Value) -> Value:
        return self.known[address] if type(address) is int and address in self.known else Load(address)

    def set(self, register: Register, value: Value, out: list[Statement]) -> None:
        if type(value) is int and register not in self.reassigned:
            self.constants[register] = value
        out.append(Set(register, value))
