"""Making expressions. Constants are folded and identities are simplified as each node is made."""

from __future__ import annotations

import operator
import struct
from collections.abc import Callable
from functools import partial

from interpreter.ir.nodes import COMPARISONS, Binary, Op, Select, Unary, UnaryOp, Value

_MASK, _SIGN = 2**64 - 1, 2**63


def signed(number: int) -> int:
    """The number as a word in two's complement."""
    return (number + _SIGN & _MASK) - _SIGN


def float_word(number: float) -> int:
    return int.from_bytes(struct.pack("<f", number), "little")


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


MEANINGS: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: lambda a, b: signed(a + b),
    Op.SUB: lambda a, b: signed(a - b),
    Op.MUL: lambda a, b: signed(a * b),
    Op.DIV: _quotient,
    Op.REM: lambda a, b: a - b * _quotient(a, b),
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.SHL: lambda a, b: signed(a << (b & 63)),
    Op.SHR: lambda a, b: signed((a & _MASK) >> (b & 63)),
    Op.EQ: lambda a, b: int(a == b),
    Op.NE: lambda a, b: int(a != b),
    Op.LT: lambda a, b: int(a < b),
    Op.LE: lambda a, b: int(a <= b),
    Op.GT: lambda a, b: int(a > b),
    Op.GE: lambda a, b: int(a >= b),
    Op.BELOW: lambda a, b: int(a & _MASK < b & _MASK),
}
UNARY_MEANINGS: dict[UnaryOp, Callable[[int], int]] = {
    UnaryOp.ONES: lambda a: (a & _MASK).bit_count(),
    UnaryOp.LEADING_ZEROS: lambda a: 64 - (a & _MASK).bit_length(),
    UnaryOp.TRAILING_ZEROS: lambda a: (a & -a).bit_length() - 1 if a else 64,
}

_ADD, _SUB, _MUL, _AND = Op.ADD, Op.SUB, Op.MUL, Op.AND
_COMMUTATIVE = frozenset((Op.ADD, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.EQ, Op.NE))
_IDENTITIES = {Op.ADD: 0, Op.MUL: 1, Op.DIV: 1, Op.AND: -1, Op.OR: 0, Op.XOR: 0, Op.SHL: 0, Op.SHR: 0}
_OPPOSITES = {Op.EQ: Op.NE, Op.NE: Op.EQ, Op.LT: Op.GE, Op.GE: Op.LT, Op.GT: Op.LE, Op.LE: Op.GT}


def binary(op: Op, left: Value, right: Value) -> Value:
    if isinstance(left, int):
        if isinstance(right, int):
            if op in MEANINGS and (right or op not in (Op.DIV, Op.REM)):
                return MEANINGS[op](left, right)
        elif op in _COMMUTATIVE:
            left, right = right, left
    if isinstance(right, int):
        if op is _SUB:
            op, right = _ADD, signed(-right)
        if op is _ADD and type(left) is Binary and left.op is _ADD and isinstance(left.right, int):
            right = signed(left.right + right)
            left = left.left
        if _IDENTITIES.get(op) == right:
            return left
        if right == 0 and (op is _MUL or op is _AND):
            return 0
    return Binary(op, left, right)


add, sub, mul = partial(binary, Op.ADD), partial(binary, Op.SUB), partial(binary, Op.MUL)
div, rem = partial(binary, Op.DIV), partial(binary, Op.REM)
bit_and, bit_or = partial(binary, Op.AND), partial(binary, Op.OR)
shift_left, shift_right = partial(binary, Op.SHL), partial(binary, Op.SHR)
eq, ne, lt, le = (partial(binary, op) for op in (Op.EQ, Op.NE, Op.LT, Op.LE))
gt, ge, below = (partial(binary, op) for op in (Op.GT, Op.GE, Op.BELOW))


def unary(op: UnaryOp, operand: Value) -> Value:
    return UNARY_MEANINGS[op](operand) if isinstance(operand, int) and op in UNARY_MEANINGS else Unary(op, operand)


def select(test: Value, then: Value, otherwise: Value) -> Value:
    if isinstance(test, int):
        return then if test else otherwise
    return then if then is otherwise else Select(test, then, otherwise)


def negation(test: Value) -> Value:
    if type(test) is Binary and test.op in _OPPOSITES:
        return Binary(_OPPOSITES[test.op], test.left, test.right)
    return eq(test, 0)


def truth(test: Value) -> Value:
    """1 if the value is not 0, else 0."""
    return test if type(test) is Binary and test.op in COMPARISONS else ne(test, 0)


def least(a: Value, b: Value) -> Value:
    return select(lt(a, b), a, b)


def greatest(a: Value, b: Value) -> Value:
    return select(gt(a, b), a, b)


# A list is one word: the address of its first item in the high half, and its length in the low half.
def span(address: Value, length: Value) -> Value:
    return bit_or(shift_left(address, 32), length)


def start_of(items: Value) -> Value:
    return shift_right(items, 32)


def length_of(items: Value) -> Value:
    return bit_and(items, 0xFFFFFFFF)
