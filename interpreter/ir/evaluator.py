"""A tree-walking evaluator of the IR. It folds small constants, which is quicker than compiling them."""

from __future__ import annotations

from collections import defaultdict

from interpreter.ir import nodes
from interpreter.ir.arithmetic import MEANINGS, UNARY_MEANINGS
from interpreter.ir.nodes import Function, Label, Register, Statement, Value


class TrappedError(Exception):
    """The program ran a `Trap`."""


def evaluate(function: Function, args: list[int], memory: memoryview) -> int:
    """Run a function that neither pauses nor uses floats, on a memory of 64-bit words."""
    registers: dict[Register, int] = defaultdict(int, zip(function.params, args, strict=True))

    def value(node: Value) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Register):
            return registers[node]
        if isinstance(node, nodes.Binary):
            return MEANINGS[node.op](value(node.left), value(node.right))
        if isinstance(node, nodes.Load):
            return memory[value(node.address)]
        if isinstance(node, nodes.Select):
            return value(node.then if value(node.test) else node.otherwise)
        return UNARY_MEANINGS[node.op](value(node.operand))

    def run(body: list[Statement]) -> Label | int | None:
        """The label that was left, or the value that was returned."""
        for step in body:
            if isinstance(step, nodes.Set):
                registers[step.register] = value(step.value)
            elif isinstance(step, nodes.If):
                if (jump := run(step.then if value(step.test) else step.otherwise)) is not None:
                    return jump
            elif isinstance(step, nodes.Store):
                memory[value(step.address)] = value(step.value)
            elif isinstance(step, nodes.Break):
                return step.label
            elif isinstance(step, nodes.Block):
                while (jump := run(step.body)) is None and step.loops:
                    pass
                if jump is not None and jump is not step.label:
                    return jump
            elif isinstance(step, nodes.Call):
                registers[step.result] = evaluate(step.function, list(map(value, step.args)), memory)
            elif isinstance(step, nodes.Return):
                return value(step.value)
            elif isinstance(step, nodes.Copy):
                target, source, count = value(step.target), value(step.source), value(step.count)
                memory[target : target + count] = memory[source : source + count]
            else:
                raise TrappedError
        return None

    result = run(function.body)
    return result if isinstance(result, int) else 0
