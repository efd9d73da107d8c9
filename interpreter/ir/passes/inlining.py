"""Inline expansion of small functions, and of those that are called from one place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from interpreter.ir import nodes
from interpreter.ir.nodes import Call, Function, Label, Register, Statement, Value, reachable, walk
from interpreter.ir.passes.rewriting import Linker, Rewriter, rewrite_program

SMALL = 40  # statements of a function that is expanded wherever it is called
ONCE = 400  # of one that has a single caller
LARGEST = 3000  # of a caller: the time to allocate its registers grows faster than its size


def inline(entries: list[Function]) -> list[Function]:
    functions = reachable(entries)
    calls = Counter(step.function for each in functions for step in walk(each.body) if type(step) is Call)
    sizes: dict[Function, int] = {}  # of the finished functions that may be expanded; callees are finished first

    def rewrite(function: Function, link: Linker) -> list[Statement]:
        room = LARGEST - sum(1 for _ in walk(function.body))

        def fits(callee: Function) -> bool:
            nonlocal room
            size = sizes.get(callee, LARGEST)
            if size > min(room, ONCE if calls[callee] == 1 else SMALL):
                return False
            room -= size
            return True

        return _Caller(link, fits).body(function.body)

    versions = dict(zip(functions, rewrite_program(functions, rewrite), strict=True))
    for function, version in versions.items():
        steps = list(walk(version.body))
        if not any(type(step) is nodes.Pause for step in steps):
            sizes[function] = len(steps)
    return [versions[entry] for entry in entries]


class _Caller(Rewriter):
    def __init__(self, link: Linker, fits: Callable[[Function], bool]) -> None:
        super().__init__(link)
        self.fits = fits

    def call(self, call: Call, out: list[Statement]) -> None:
        if not self.fits(call.function):
            out.append(self.copy_call(call))
            return
        callee, expansion = self.link(call.function), _Expansion(call.result)
        for param, arg in zip(callee.params, call.args, strict=True):
            expansion.set(param, arg, out)
        out.append(nodes.Block(expansion.end, expansion.body([*callee.body, nodes.Return(0)])))


class _Expansion(Rewriter):
    """A copy of a function's body with registers of its own, in which returning sets the caller's result."""

    def __init__(self, result: Register) -> None:
        super().__init__(lambda function: function)
        self.result, self.end = result, Label()
        self.registers: dict[Register, Register] = {}

    def read(self, register: Register) -> Register:
        return self.registers.get(register) or self.registers.setdefault(register, Register(register.name))

    def set(self, register: Register, value: Value, out: list[Statement]) -> None:
        out.append(nodes.Set(self.read(register), value))

    def call(self, call: Call, out: list[Statement]) -> None:
        out.append(Call(self.read(call.result), call.function, [self.value(arg) for arg in call.args]))

    def jump(self, jump: nodes.Break | nodes.Return | nodes.Trap, out: list[Statement]) -> None:
        if type(jump) is nodes.Return:
            out += [nodes.Set(self.result, self.value(jump.value)), nodes.Break(self.end)]
        else:
            out.append(jump)
