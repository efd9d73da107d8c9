"""The operators."""

from __future__ import annotations

from interpreter.compiler import faults
from interpreter.compiler.lowering import loops
from interpreter.compiler.lowering.boxes import compared, converted, equal, value_as
from interpreter.compiler.lowering.context import Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Op, Register, Value
from interpreter.language.tree import Call, Const, Expr, Operation, item_type
from interpreter.language.types import RATIO, Many, Number, join, may_be_none
from interpreter.runtime import lists, numbers

_ORDERS = {"<": Op.LT, "<=": Op.LE, ">": Op.GT, ">=": Op.GE}
_PLAIN = {"+": Op.ADD, "-": Op.SUB, "*": Op.MUL, "//": Op.DIV, "%": Op.REM}


def operation(w: Context, expr: Operation) -> Value:
    op, operands = expr.op, expr.operands
    if op in ("and", "or"):
        return _logic(w, op == "or", operands)
    if op == "not":
        return a.negation(w.value(operands[0]))
    if op == "..":
        return loops.build(w, expr)
    left, right = operands
    if op == "join":
        both = w.make(lists.joined, *(w.keep(value_as(w, each, expr.type)) for each in operands))
        w.spend(a.length_of(both), expr.span)
        return both
    if op in ("in", "not in"):
        return _contains(w, left, right) if op == "in" else a.negation(_contains(w, left, right))
    if op in ("==", "!=", ">") and (items := _tested_for_emptiness(left, right)):
        return a.negation(_has_items(w, items)) if op == "==" else _has_items(w, items)
    if op in ("==", "!="):
        same = equal(w, w.value(left), left.type, w.value(right), right.type)
        return same if op == "==" else a.negation(same)
    values = [w.keep(w.value(each)) for each in operands] if isinstance(left.type, Many) else w.present(expr, *operands)
    if op == "/" or RATIO in (left.type, right.type):
        x, y = (w.keep(converted(w, *pair, RATIO)) for pair in zip(values, (left.type, right.type), strict=True))
        return compared(w, _ORDERS[op], x, y, RATIO) if op in _ORDERS else _of_fractions(w, expr, x, y)
    return compared(w, _ORDERS[op], values[0], values[1], left.type) if op in _ORDERS else _of_numbers(w, expr, *values)


def _logic(w: Context, decisive: bool, operands: list[Expr]) -> Value:
    """`or` if `decisive`, else `and`. An operand that takes no statement cannot fault, so it is not branched round."""
    combine, result, branched = a.bit_or if decisive else a.bit_and, Register(), False
    with w.aside() as body, w.block() as settled:
        so_far = w.value(operands[0])
        for operand in operands[1:]:
            with w.aside() as steps:
                value = w.value(operand)
            if steps:
                w.set(result, so_far)
                w.leave(settled, result if decisive else a.negation(result))
                w.body += steps
            so_far, branched = value if steps else combine(so_far, value), branched or bool(steps)
        inner = w.body
        if branched:
            w.set(result, so_far)
    w.body += body if branched else inner
    return result if branched else so_far


def _tested_for_emptiness(left: Expr, right: Expr) -> Expr | None:
    """The comprehension of `len(x for ...) > 0`, if the rest of it may be skipped once it has given an item."""
    if isinstance(left, Call) and left.name == "len" and isinstance(right, Const) and right.value == 0:
        return left.args[0] if loops.streams(left.args[0]) and not left.args[0].may_fault else None
    return None


def _has_items(w: Context, items: Expr) -> Value:
    found = w.variable(1, "found")
    with w.block() as done:
        w.each(items, lambda _: w.leave(done))
        w.set(found, 0)
    return found


def _contains(w: Context, sought: Expr, items: Expr) -> Value:
    value, item = w.keep(w.value(sought)), item_type(items.type)
    if join(sought.type, item) != RATIO and not (items.may_fault or may_be_none(sought.type)):
        if ends := loops.bounds(w, items):
            return a.bit_and(a.ge(value, ends[0]), a.lt(value, ends[1]))
        if isinstance(items, Const) and all(type(each) is int and 0 <= each < 63 for each in items.value):
            bits = sum({1 << each for each in items.value})
            return a.bit_and(a.below(value, 63), a.shift_right(bits, value))
    found = w.variable(1, "found")
    with w.block() as done:
        for part in _joined_parts(items):

            def test(each: Value, part: Expr = part) -> None:
                w.leave(done, equal(w, value, sought.type, each, item_type(part.type)))

            # A list that can fault is built whole, so that it does whether or not the value comes first.
            w.over(w.value(part), test, part.span) if part.may_fault else w.each(part, test)
        w.set(found, 0)
    return found


def _joined_parts(items: Expr) -> list[Expr]:
    if isinstance(items, Operation) and items.op == "join" and not items.may_fault:
        return [part for operand in items.operands for part in _joined_parts(operand)]
    return [items]


def _of_numbers(w: Context, expr: Operation, left: Value, right: Value) -> Value:
    types = [operand.type for operand in expr.operands]
    if expr.op in ("//", "%"):
        right = w.keep(right)
        if not isinstance(divisor := types[1], Number) or divisor.low <= 0 <= divisor.high:
            w.check(a.eq(right, 0), faults.divides_by_zero(expr))
        if not all(isinstance(each, Number) and each.low >= 0 for each in types):
            return w.run(numbers.floor_quotient if expr.op == "//" else numbers.floor_remainder, left, right)
    elif isinstance(expr.type, Number) and max(-expr.type.low, expr.type.high).bit_length() > numbers.WIDEST:
        left, right = w.keep(left), w.keep(right)
        wide = a.negation(w.run(numbers.product_fits, left, right))
        w.check(wide, faults.too_large(expr.origin, lambda x, y: str(x * y)), left, right)
    return a.binary(_PLAIN[expr.op], left, right)


def _of_fractions(w: Context, expr: Operation, left: Value, right: Value) -> Value:
    overflow = w.unit.add_fault(faults.too_large(expr.origin))
    if expr.op in ("+", "-"):
        return w.make(numbers.ratio_sum, left, right, 1 if expr.op == "+" else -1, overflow)
    if expr.op == "/":
        w.check(a.eq(Load(right), 0), faults.divides_by_zero(expr))
        right = w.make(numbers.reciprocal, right)
    return w.make(numbers.ratio_product, left, right, overflow)
