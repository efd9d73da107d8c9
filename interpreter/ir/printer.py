"""The IR as text, for people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from interpreter.ir import nodes
from interpreter.ir.nodes import Function, Label, Op, Register, Statement, Value

_SIGNS = dict(zip(Op, "+ - * / % & | ^ << >> == != < <= > >= below +. -. *. /. <.".split(), strict=True))  # noqa: SIM905


def printed(function: Function) -> str:
    names = _Names()
    header = f"function {function.name}({', '.join(map(names.value, function.params))}):"
    return "\n".join([header, *names.lines(function.body)])


class _Names:
    def __init__(self) -> None:
        self._names: dict[Register | Label, str] = {}
        self._uses: Counter[str] = Counter()

    def name(self, thing: Register | Label) -> str:
        if thing not in self._names:
            stem = thing.name if isinstance(thing, Register) else "L"
            self._uses[stem] += 1
            self._names[thing] = f"{stem}{self._uses[stem]}" if len(stem) == 1 or self._uses[stem] > 1 else stem
        return self._names[thing]

    def value(self, value: Value, inner: bool = False) -> str:
        match value:
            case int():
                return str(value) if abs(value) < 2**31 else hex(value)
            case Register():
                return self.name(value)
            case nodes.Load(address):
                return f"[{self.value(address)}]"
            case nodes.Unary(op, operand):
                return f"{op}({self.value(operand)})"
            case nodes.Select(test, then, otherwise):
                return f"select({', '.join(map(self.value, (test, then, otherwise)))})"
        text = f"{self.value(value.left, True)} {_SIGNS[value.op]} {self.value(value.right, True)}"
        return f"({text})" if inner else text

    def lines(self, body: list[Statement]) -> Iterator[str]:
        return (f"  {line}" for statement in body for line in self._statement(statement))

    def _statement(self, statement: Statement) -> Iterator[str]:
        match statement:
            case nodes.Set(register, value):
                yield f"{self.name(register)} = {self.value(value)}"
            case nodes.Store(address, value):
                yield f"[{self.value(address)}] = {self.value(value)}"
            case nodes.Copy(target, source, count):
                yield f"copy({', '.join(map(self.value, (target, source, count)))})"
            case nodes.Vector(formula, sums, args):
                yield f"{'sum' if sums else 'row'} of {formula.op}({', '.join(map(self.value, args))})"
            case nodes.If(test, then, otherwise):
                yield f"if {self.value(test)}:"
                yield from self.lines(then)
                yield from ("else:", *self.lines(otherwise)) if otherwise else ()
            case nodes.Block(label, body, loops):
                yield f"{'loop' if loops else 'block'} {self.name(label)}:"
                yield from self.lines(body)
            case nodes.Break(label):
                yield f"break {self.name(label)}"
            case nodes.Call(result, function, args):
                yield f"{self.name(result)} = {function.name}({', '.join(map(self.value, args))})"
            case nodes.Return(value):
                yield f"return {self.value(value)}"
            case nodes.Trap():
                yield "trap"
            case nodes.Pause(number, saved, call):
                yield f"pause {number}, saving {', '.join(map(self.name, saved)) or 'nothing'}{', in:' if call else ''}"
                yield from self.lines([call] if call else [])
