"""What the passes share: copying a program function by function, and a function statement by statement."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.ir import nodes
from interpreter.ir.arithmetic import binary, select, unary
from interpreter.ir.nodes import Binary, Call, Function, Load, Register, Select, Statement, Value

Linker = Callable[[Function], Function]


def rewrite_program(entries: list[Function], rewrite: Callable[[Function, Linker], list[Statement]]) -> list[Function]:
    """Give each function a new body, once it is needed. The linker gives the new version of any function."""
    versions: dict[Function, Function] = {}

    def link(function: Function) -> Function:
        if function not in versions:
            versions[function] = Function(function.name, function.params, define=lambda _: rewrite(function, link))
        return versions[function]

    return [link(entry) for entry in entries]


class Rewriter:
    """Copies statements, and drops those that cannot be reached. A pass overrides the parts that it changes."""

    def __init__(self, link: Linker) -> None:
        self.link = link

    def read(self, register: Register) -> Value:
        return register

    def load(self, address: Value) -> Value:
        return Load(address)

    def value(self, value: Value) -> Value:
        if type(value) is int:
            return value
        if type(value) is Register:
            return self.read(value)
        if type(value) is Binary:
            return binary(value.op, self.value(value.left), self.value(value.right))
        if type(value) is Load:
            return self.load(self.value(value.address))
        if type(value) is Select:
            return select(self.value(value.test), self.value(value.then), self.value(value.otherwise))
        assert isinstance(value, nodes.Unary)
        return unary(value.op, self.value(value.operand))

    def set(self, register: Register, value: Value, out: list[Statement]) -> None:
        out.append(nodes.Set(register, value))

    def call(self, call: Call, out: list[Statement]) -> None:
        out.append(self.copy_call(call))

    def copy_call(self, call: Call) -> Call:
        return Call(call.result, self.link(call.function), [self.value(arg) for arg in call.args])

    def jump(self, jump: nodes.Break | nodes.Return | nodes.Trap, out: list[Statement]) -> None:
        out.append(nodes.Return(self.value(jump.value)) if type(jump) is nodes.Return else jump)

    def body(self, body: list[Statement]) -> list[Statement]:
        out: list[Statement] = []
        for step in body:
            if type(step) is nodes.Set:
                self.set(step.register, self.value(step.value), out)
            elif type(step) is nodes.If:
                if isinstance(test := self.value(step.test), int):
                    out += self.body(step.then if test else step.otherwise)
                elif any(arms := (self.body(step.then), self.body(step.otherwise))):
                    out.append(nodes.If(test, *arms))
            elif type(step) is nodes.Store:
                out.append(nodes.Store(self.value(step.address), self.value(step.value)))
            elif type(step) is Call:
                self.call(step, out)
            elif type(step) is nodes.Block:
                out.append(nodes.Block(step.label, self.body(step.body), step.loops))
            elif type(step) is nodes.Pause:
                out.append(nodes.Pause(step.number, step.saved, step.call and self.copy_call(step.call)))
            elif type(step) is nodes.Copy:
                out.append(nodes.Copy(self.value(step.target), self.value(step.source), self.value(step.count)))
            elif type(step) is nodes.Vector:
                out.append(nodes.Vector(step.formula, step.sums, [self.value(arg) for arg in step.args]))
            else:
                assert isinstance(step, _JUMPS)
                self.jump(step, out)
            if out and isinstance(out[-1], _JUMPS):
                break
        return out


_JUMPS = (nodes.Break, nodes.Return, nodes.Trap)
