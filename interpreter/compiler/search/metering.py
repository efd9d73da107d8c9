"""Instrumenting code so that it counts its operations, as wasmtime's fuel does: a clock that is the same everywhere.

The language's own fuel will not do. It leaves out all small steps, and the runtime.
"""

from __future__ import annotations

from typing import Final

from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import (
    Binary,
    Block,
    Call,
    Copy,
    If,
    Load,
    Return,
    Select,
    Set,
    Statement,
    Store,
    Unary,
    Value,
    Vector,
)

_WORTH_COUNTING: Final = 24  # operations; a shorter run of statements is charged to what contains it
_CALL: Final = 8
_BRANCH: Final = 4
_ROW: Final = 32


def meter(body: list[Statement], counter: int) -> list[Statement]:
    """Add to a function's body, in place, what counts its operations at the address `counter`."""
    _charge(body, counter, _WORTH_COUNTING)
    return body


def _charge(body: list[Statement], counter: int, least: int) -> int:
    """Have some statements count their cost if it is at least so much. Gives what is left uncounted."""
    cost, copied = 0, []
    for at, step in enumerate(body):
        match step:
            case If():
                arms = sum(_charge(arm, counter, _WORTH_COUNTING) for arm in (step.then, step.otherwise))
                cost += _BRANCH + _size(step.test) + arms // 2
            case Block():
                cost += _charge(step.body, counter, 0 if step.loops else _WORTH_COUNTING)
            case Set() | Return():
                cost += _size(step.value)
            case Store():
                cost += 1 + _size(step.address) + _size(step.value)
            case Call():
                cost += _CALL + sum(map(_size, step.args))
            case Vector():
                cost += _ROW + sum(map(_size, step.args))
            case Copy():
                cost += 4 * _CALL
                copied.append((at, step.count))
            case _:
                cost += 1
    for at, count in reversed(copied):
        body.insert(at, Store(counter, a.add(Load(counter), count)))
    if cost < least:
        return cost
    body.insert(0, Store(counter, a.add(Load(counter), cost)))
    return 0


def _size(value: Value) -> int:
    match value:
        case Binary():
            return 1 + _size(value.left) + _size(value.right)
        case Load():
            return 1 + _size(value.address)
        case Select():
            return 1 + _size(value.test) + _size(value.then) + _size(value.otherwise)
        case Unary():
            return 1 + _size(value.operand)
    return 0
