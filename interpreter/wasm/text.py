"""Code generation: the IR, once it has no pauses, in WebAssembly's text format.

No text of a spec enters a module: functions, registers and labels are all numbered.
"""

from __future__ import annotations

from interpreter.ir import nodes
from interpreter.ir.nodes import (
    COMPARISONS,
    LANES,
    Binary,
    Function,
    Label,
    Lanes,
    Load,
    Op,
    Register,
    Statement,
    UnaryOp,
    Value,
    reachable,
)

_FLOAT_AS_WORD = "i32.reinterpret_f32 i64.extend_i32_u"
_THERE_AND_BACK = f"{_FLOAT_AS_WORD} i32.wrap_i64 f32.reinterpret_i32"


def module_text(entries: list[Function]) -> str:
    """A module that exports its memory, and each entry point under its position. Those take no arguments."""
    numbers = {function: number for number, function in enumerate(reachable(entries))}
    exports = [f'(export "{at}" (func {numbers[entry]}))' for at, entry in enumerate(entries)]
    functions = [function_text(function, numbers) for function in numbers]
    return "\n".join(['(module (memory (export "memory") 1)', *functions, *exports, ")"])


def function_text(function: Function, numbers: dict[Function, int]) -> str:
    writer = _Writer(function, numbers)
    writer.body(function.body)
    params, others = len(function.params), len(writer.registers) - len(function.params)
    header = f"(func (param{' i64' * params}) (result i64) (local{' i64' * others})"
    return "\n".join([header, *writer.lines, "i64.const 0)"])


class _Writer:
    def __init__(self, function: Function, numbers: dict[Function, int]) -> None:
        self.numbers = numbers
        self.registers = {param: at for at, param in enumerate(function.params)}
        self.labels: list[Label | None] = []  # of the enclosing constructs, outermost first
        self.lines: list[str] = []

    def local(self, register: Register) -> int:
        return self.registers.setdefault(register, len(self.registers))

    def value(self, value: Value) -> str:
        if type(value) is Register:
            return f"local.get {self.local(value)}"
        if isinstance(value, int):
            return f"i64.const {value:d}"
        if type(value) is Binary:
            if value.op.startswith("f32"):
                code = f"{self.float(value.left)} {self.float(value.right)} {value.op}"
                return f"{code} i64.extend_i32_u" if value.op is Op.FLOAT_LT else f"{code} {_FLOAT_AS_WORD}"
            code = f"{self.value(value.left)} {self.value(value.right)} i64.{value.op}"
            return f"{code} i64.extend_i32_u" if value.op in COMPARISONS else code
        if type(value) is Load:
            return f"{self.address(value.address)} i64.load"
        if type(value) is nodes.Select:
            return f"{self.value(value.then)} {self.value(value.otherwise)} {self.test(value.test)} select"
        assert isinstance(value, nodes.Unary)
        if value.op is UnaryOp.TO_INTEGER:
            return f"{self.float(value.operand)} {value.op}"
        if value.op.startswith("f32"):
            operand = self.float(value.operand) if value.op is UnaryOp.ROOT else self.value(value.operand)
            return f"{operand} {value.op} {_FLOAT_AS_WORD}"
        return f"{self.value(value.operand)} i64.{value.op}"

    def float(self, value: Value) -> str:
        return f"{self.value(value)} i32.wrap_i64 f32.reinterpret_i32".replace(f" {_THERE_AND_BACK}", "")

    def test(self, test: Value) -> str:
        if type(test) is Binary and test.op in COMPARISONS:
            return f"{self.value(test.left)} {self.value(test.right)} i64.{test.op}"
        return f"{self.value(test)} i64.const 0 i64.ne"

    def address(self, word: Value) -> str:
        """The IR addresses words, and WebAssembly bytes."""
        if isinstance(word, int):
            return f"i32.const {word * 8 % 2**32}"
        return f"{self.value(word)} i32.wrap_i64 i32.const 3 i32.shl"

    def depth(self, label: Label) -> int:
        return self.labels[::-1].index(label)

    def body(self, body: list[Statement]) -> None:
        line = self.lines.append
        for step in body:
            if type(step) is nodes.Set:
                line(f"{self.value(step.value)} local.set {self.local(step.register)}")
            elif type(step) is nodes.If:
                self.branch(step)
            elif type(step) is nodes.Store:
                line(f"{self.address(step.address)} {self.value(step.value)} i64.store")
            elif type(step) is nodes.Block:
                self.block(step)
            elif type(step) is nodes.Break:
                line(f"br {self.depth(step.label)}")
            elif type(step) is nodes.Call:
                call = f"call {self.numbers[step.function]} local.set {self.local(step.result)}"
                line(" ".join([*map(self.value, step.args), call]))
            elif type(step) is nodes.Return:
                line(f"{self.value(step.value)} return")
            elif type(step) is nodes.Copy:
                line(f"{self.address(step.target)} {self.address(step.source)} {self.address(step.count)} memory.copy")
            elif type(step) is nodes.Vector:
                self.vector(step)
            else:
                assert type(step) is nodes.Trap
                line("unreachable")

    def vector(self, step: nodes.Vector) -> None:
        """It is unrolled, four lanes at a time."""

        def lanes(formula: Lanes, offset: int) -> str:
            if formula.op == "row":
                return f"{self.address(step.args[formula.argument])} v128.load offset={offset}"
            if formula.op == "splat":
                return f"{self.float(step.args[formula.argument])} f32x4.splat"
            return " ".join([*(lanes(part, offset) for part in formula.parts), formula.op])

        target, offsets = self.address(step.args[0]), range(0, 4 * LANES, 16)
        if not step.sums:
            self.lines += [f"{target} {lanes(step.formula, at)} v128.store offset={at}" for at in offsets]
            return
        self.lines += [target, *(lanes(step.formula, at) for at in offsets), *["f32x4.add"] * (len(offsets) - 1)]
        quarters = " ".join(f"{target} f32.load offset={at}" for at in range(0, 16, 4))
        self.lines.append(f"v128.store {target} {quarters} f32.add f32.add f32.add {_FLOAT_AS_WORD} i64.store")

    def branch(self, step: nodes.If) -> None:
        if not step.otherwise and len(step.then) == 1 and type(jump := step.then[0]) is nodes.Break:
            self.lines.append(f"{self.test(step.test)} br_if {self.depth(jump.label)}")
            return
        self.lines.append(f"{self.test(step.test)} if")
        self.labels.append(None)
        self.body(step.then)
        if step.otherwise:
            self.lines.append("else")
            self.body(step.otherwise)
        self.labels.pop()
        self.lines.append("end")

    def block(self, step: nodes.Block) -> None:
        opened = [step.label, None] if step.loops else [step.label]
        self.lines.append("block loop" if step.loops else "block")
        self.labels += opened
        self.body(step.body)
        del self.labels[-len(opened) :]
        self.lines.append("br 0 end end" if step.loops else "end")
