"""Checks that the IR is well formed. The tests run it after lowering and after every pass."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.ir import nodes
from interpreter.ir.nodes import Function, Label, Register, Statement, Value


class MalformedError(Exception):
    """A mistake of the compiler, never of a spec."""


def verify(function: Function) -> None:
    """Every constant is a word, every register read is set somewhere, and every break, call and pause is in place."""
    statements = list(nodes.walk(function.body))
    known = {*function.params, *(each.register for each in statements if isinstance(each, nodes.Set))}
    known |= {each.result for each in statements if isinstance(each, nodes.Call)}
    numbers = [0, *(each.number for each in statements if isinstance(each, nodes.Pause))]
    problems = list(_problems(function.body, known, frozenset()))
    if numbers != sorted(set(numbers)):
        problems.append("its pauses are not numbered in order")
    if problems:
        raise MalformedError(f"{function.name}: {problems[0]}")


def _problems(body: list[Statement], known: set[Register], labels: frozenset[Label]) -> Iterator[str]:
    for statement in body:
        values: list[Value] = []
        match statement:
            case nodes.Set(_, value) | nodes.Return(value):
                values = [value]
            case nodes.Store(address, value):
                values = [address, value]
            case nodes.Copy(target, source, count):
                values = [target, source, count]
            case nodes.Vector(args=args):
                values = args
            case nodes.If(test, then, otherwise):
                values = [test]
                yield from _problems([*then, *otherwise], known, labels)
            case nodes.Block(label, inner):
                yield from _problems(inner, known, labels | {label})
            case nodes.Break(label) if label not in labels:
                yield "a break lies outside its block"
            # This binds `values` even when its guard fails, so the arguments are checked below.
            case nodes.Call(_, function, values) if len(values) != len(function.params):
                yield f"{function.name} is called with {len(values)} arguments"
            case nodes.Pause(call=nodes.Call() as call):
                yield from _problems([call], known, labels)
        for each in values:
            yield from _value_problems(each, known)


def _value_problems(value: Value, known: set[Register]) -> Iterator[str]:
    match value:
        case int():
            yield from [] if type(value) is int and -(2**63) <= value < 2**63 else [f"{value!r} is not a word"]
        case Register():
            yield from [] if value in known else [f"the register {value.name} is never set"]
        case nodes.Load(operand) | nodes.Unary(_, operand):
            yield from _value_problems(operand, known)
        case nodes.Binary(_, left, right):
            for operand in (left, right):
                yield from _value_problems(operand, known)
        case nodes.Select(test, then, otherwise):
            for operand in (test, then, otherwise):
                yield from _value_problems(operand, known)
