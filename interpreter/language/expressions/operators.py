"""The types of the operators, with the bounds of what each gives."""

from __future__ import annotations

from interpreter.diagnostics import Span, limits
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.fitting import (
    adapt,
    bounded,
    fold,
    mismatch,
    need_list,
    need_number,
    propagate_errors,
    quoted,
    truth,
)
from interpreter.language.tree import Clause, Const, Each, Expr, Local, Operation, Read
from interpreter.language.types import (
    NOTHING,
    RATIO,
    TRUTH,
    Many,
    Named,
    Number,
    Piece,
    Type,
    describe,
    has_order,
    join,
)


def arithmetic(checker: Checker, scope: Scope, op: str, left: Expr, right: Expr, span: Span) -> Expr:
    propagate_errors(left, right)
    if op in ("+", "-") and isinstance(left.type, Many):
        right = adapt(right, left.type)
        other = need_list(checker, right)
        item = join(left.type.item, other.item)
        if item is None:
            raise mismatch(checker, right, describe(left.type))
        if op == "-":
            kept = Read(left.type.item, span, Local("item", left.type.item))
            clauses = [Clause(kept.local, left), Clause(None, Operation(TRUTH, span, "not in", [kept, right]))]
            return fold(checker, Each(left.type, span, clauses, kept))
        return fold(checker, Operation(Many(item, left.type.most + other.most), span, "join", [left, right]))
    if op == "/" and scope.setting == "rules":
        checker.fail("wrong-type", "the rules have only whole numbers", span, "write `//` to divide, rounding down")
    if op == "/" or (RATIO in (left.type, right.type) and op in "+-*"):
        for operand in (left, right):
            if operand.type != RATIO:
                need_number(checker, operand)
        return fold(checker, Operation(RATIO, span, op, [left, right]))
    result = _interval(op, need_number(checker, left), need_number(checker, right))
    return bounded(checker, Operation(result, span, op, [left, right]))


def _interval(op: str, a: Number, b: Number) -> Number:
    match op:
        case "+":
            return Number(a.low + b.low, a.high + b.high)
        case "-":
            return Number(a.low - b.high, a.high - b.low)
        case "%":
            return Number(min(0, b.low + 1), max(0, b.high - 1))
        case "*":
            corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        case _:
            divisors = [y for y in (b.low, b.high, -1, 1) if y and b.low <= y <= b.high]
            corners = [x // y for x in (a.low, a.high) for y in divisors] or [0]
    return Number(min(corners), max(corners))


def comparison(checker: Checker, op: str, left: Expr, right: Expr, span: Span) -> Expr:
    propagate_errors(left, right)
    left, right = adapt(left, right.type), adapt(right, left.type)
    other = need_list(checker, right).item if op in ("in", "not in") else right.type
    joined = join(left.type, other)
    if joined is None:
        checker.fail("wrong-type", *_unlike(left, right, other, span))
    if op in ("<", "<=", ">", ">=") and (NOTHING in (left.type, other) or not has_order(joined)):
        hint = "compare one of its attributes" if isinstance(joined, Piece) else None
        raise mismatch(checker, right if other == NOTHING else left, "something that has an order", hint)
    return fold(checker, Operation(TRUTH, span, op, [left, right]))


def _unlike(left: Expr, right: Expr, other: Type, span: Span) -> tuple[str, Span, str | None]:
    verb = "is" if other == right.type else "holds"
    found = describe(other) if verb == "is" else f"only {describe(other)} at a time"
    message = f"{quoted(left)} is {describe(left.type)} and {quoted(right)} {verb} {found}, so they cannot be compared"
    hint = None
    for operand, one, another in ((left, left.type, other), (right, other, left.type)):
        if isinstance(one, Piece):
            names = [name for name, type in one.of.attributes.items() if join(type, another)]
            hint = f"did you mean `{operand.span.text}.{names[0]}`?" if names and operand.type == one else None
        elif isinstance(one, Many) and another == NOTHING:
            hint = "an empty list has `len` 0"
        elif isinstance(one, Named) and isinstance(another, Number) and len(one.enum.values) <= 15:
            hint = f"{describe(one)} is one of: {', '.join(one.enum.values)}"
    return message, span, hint


def logic(checker: Checker, op: str, operands: list[Expr], span: Span) -> Expr:
    """`and` or `or`, without the operands that the options have already settled."""
    decisive = op == "or"
    kept: list[Expr] = []
    for operand in operands:
        if not isinstance(operand, Const) or operand.value == decisive:
            kept.append(operand)
            if isinstance(operand, Const):
                break
    if len(kept) <= 1:
        return kept[0] if kept else truth(not decisive, span)
    return fold(checker, Operation(TRUTH, span, op, kept))


def negation(checker: Checker, operand: Expr, span: Span) -> Expr:
    return fold(checker, Operation(TRUTH, span, "not", [operand]))


def between(checker: Checker, low: Expr, high: Expr, span: Span) -> Expr:
    """`low..high`, of numbers or of an enum's values."""
    propagate_errors(low, high)
    low, high = adapt(low, high.type), adapt(high, low.type)
    if isinstance(low.type, Named):
        if join(low.type, high.type) is None:
            raise mismatch(checker, high, describe(low.type))
        type = Many(Named(low.type.enum), len(low.type.enum.values), distinct=True)
    else:
        first, last = need_number(checker, low).low, need_number(checker, high).high
        type = Many(Number(first, max(first, last)), min(max(0, last - first + 1), limits.RANGE), distinct=True)
    expr = Operation(type, span, "..", [low, high])
    expr.may_fault |= type.most == limits.RANGE
    return expr if expr.may_fault else fold(checker, expr)
