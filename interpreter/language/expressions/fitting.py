"""Type assertions, coercions, run-time range checks and constant folding."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from interpreter.diagnostics import Span, SpecError, limits
from interpreter.language.checker import AlreadyReported, Checker
from interpreter.language.program import Formula
from interpreter.language.tree import (
    Checked,
    Clause,
    Conditional,
    Const,
    Each,
    Expr,
    ListOf,
    Local,
    Operation,
    Read,
    Wrong,
    item_type,
    most,
)
from interpreter.language.types import (
    NOTHING,
    RATIO,
    TRUTH,
    Many,
    Named,
    Number,
    Piece,
    Type,
    Unknown,
    describe,
    join,
    may_be_none,
    or_none,
)

ANY_NUMBER = Number(-limits.NUMBER, limits.NUMBER)
# A range with no end stops well short of the limit, so that sums of such numbers need no check.
OPEN_END = limits.NUMBER // 1000
_FOLDED_WORK = 1_000_000


def number(value: int, span: Span) -> Const:
    return Const(Number(value, value), span, value)


def truth(value: bool, span: Span) -> Const:
    return Const(TRUTH, span, value)


def quoted(expr: Expr) -> str:
    text = " ".join(expr.span.text.split())
    return f"`{text}`" if len(text) <= 60 else "this"


def propagate_errors(*exprs: Expr) -> None:
    """Raise AlreadyReported if any has the error type, so that one mistake causes no further messages."""
    for expr in exprs:
        if isinstance(expr.type, Unknown):
            raise AlreadyReported


def mismatch(checker: Checker, expr: Expr, needed: str, hint: str | None = None) -> AlreadyReported:
    propagate_errors(expr)
    checker.report(
        "wrong-type", f"{needed} is needed here, but {quoted(expr)} is {describe(expr.type)}", expr.span, hint
    )
    return AlreadyReported()


def need_truth(checker: Checker, expr: Expr) -> Expr:
    if expr.type != TRUTH:
        text = " ".join(expr.span.text.split())
        cures = {Number: f"{text} > 0", Many: f"len({text}) > 0", Piece: f"{text} != none"}
        cure = f"any({text})" if item_type(expr.type) == TRUTH else cures.get(type(expr.type))
        raise mismatch(checker, expr, "a condition", f"did you mean `{cure}`?" if cure and len(cure) < 70 else None)
    return expr


def need_number(checker: Checker, expr: Expr) -> Number:
    if not isinstance(expr.type, Number):
        hint = "count its items with `len`" if isinstance(expr.type, Many) else None
        raise mismatch(checker, expr, "a whole number" if expr.type == RATIO else "a number", hint)
    return expr.type


def need_list(checker: Checker, expr: Expr) -> Many:
    if not isinstance(expr.type, Many):
        hint = "write a range as `1..n`" if isinstance(expr.type, Number) else None
        raise mismatch(checker, expr, "a list", hint)
    return expr.type


def need_pieces(checker: Checker, expr: Expr, *, single: bool = False) -> Piece:
    found = expr.type if single else item_type(expr.type)
    if not isinstance(found, Piece):
        hint = "take one with `top`, `first` or `only`" if isinstance(item_type(found), Piece) else None
        raise mismatch(checker, expr, "one piece" if single else "a piece or a list of pieces", hint)
    return found


def adapt(expr: Expr, wanted: Type | None) -> Expr:
    """Read written numbers as the values of an enum that is expected and has them, as in `card.rank == 2`."""
    enum = target.enum if wanted and isinstance(target := item_type(wanted), Named) else None
    if enum is None or not isinstance(item_type(expr.type), Number):
        return expr
    match expr:
        case Const(value=int(value)) if str(value) in enum.positions:
            return Const(Named(enum), expr.span, enum.positions[str(value)])
        case Const(value=tuple(values), type=Many() as many) if all(str(each) in enum.positions for each in values):
            positions = tuple(enum.positions[str(each)] for each in values)
            return Const(replace(many, item=Named(enum)), expr.span, positions)
        case Conditional(condition=condition, then=then, otherwise=otherwise):
            then, otherwise = adapt(then, wanted), adapt(otherwise, wanted)
            if joined := join(then.type, otherwise.type):
                return Conditional(joined, expr.span, condition, then, otherwise)
    return expr


def fit(checker: Checker, expr: Expr, type: Type, what: str) -> Expr:
    """An expression whose value is sure to be of a type: checked as the game runs, where it has to be."""
    expr = adapt(expr, type)
    propagate_errors(expr)
    joined = join(expr.type, type)
    if joined is None or (joined == RATIO) != (type == RATIO):
        raise mismatch(checker, expr, describe(type))
    if joined == type or isinstance(type, Many):
        return expr
    allowed = f"from {type.low} to {type.high}" if isinstance(type, Number) else describe(type)
    if isinstance(type, Number) and type.high >= OPEN_END:
        allowed = f"from {type.low:,} to the limit of {type.high:,}"
    message = f"{what} must be {allowed}, not {{value}}"
    checked = Checked(_overlap(expr.type, type), expr.span, expr, "out-of-range", message)
    # A constant that is out of range may lie in a branch that these options never reach.
    return fold(checker, checked)


def _overlap(have: Type, want: Type) -> Type:
    if isinstance(have, Number) and isinstance(want, Number) and max(have.low, want.low) <= min(have.high, want.high):
        return Number(max(have.low, want.low), min(have.high, want.high), have.optional and want.optional)
    return or_none(want, may_be_none(have) and may_be_none(want))


def bounded(checker: Checker, expr: Expr) -> Expr:
    """Keep a number within the language's limit."""
    if isinstance(expr.type, Number) and max(-expr.type.low, expr.type.high) > limits.NUMBER:
        message = f"{{value}} is beyond the limit of {limits.NUMBER:,} for a number"
        expr = Checked(_overlap(expr.type, ANY_NUMBER), expr.span, expr, "limit", message)
    return fold(checker, expr)


def fold(checker: Checker, expr: Expr) -> Expr:
    """The constant that an expression comes to, if it needs nothing of the game; else the expression."""
    if expr.reads_state or expr.free or expr.work > _FOLDED_WORK or isinstance(expr, Const | Wrong):
        return expr
    if expr.may_fault and any(isinstance(node, Wrong) for node in expr.walk()):
        return expr
    if isinstance(expr, ListOf) and all(isinstance(item, Const) for item in expr.items):
        return constant_of(expr.type, expr.span, tuple(item.value for item in expr.items if isinstance(item, Const)))
    key: object = expr
    if isinstance(expr, Operation) and all(isinstance(each, Const) for each in expr.operands):
        key = (expr.op, expr.type, *(each.value for each in expr.operands if isinstance(each, Const)))
    if key not in checker.memo:
        checker.grow(10 + expr.work // 50, expr.span)
        try:
            checker.memo[key] = checker.evaluator(checker.model, Formula([], expr))()
        except SpecError:
            return expr  # it is a fault only if the game comes to it
    return constant_of(expr.type, expr.span, checker.memo[key])


def constant_of(type: Type, span: Span, value: Any) -> Const:
    return Const(_narrowed(type, [value]), span, Fraction(value) if type == RATIO and value is not None else value)


def _narrowed(type: Type, values: list[Any]) -> Type:
    """The tightest form of a type that has all these values."""
    present = [value for value in values if value is not None]
    if isinstance(type, Many):
        item = _narrowed(type.item, [each for value in present for each in value])
        distinct = all(len(set(value)) == len(value) for value in present)
        return Many(item, max(map(len, present), default=0), distinct)
    if isinstance(type, Number) and present:
        type = Number(min(present), max(present))
    return or_none(type, len(present) < len(values))


def as_list(checker: Checker, expr: Expr) -> Expr:
    """One value or several, as a list without `none`."""
    items = expr if isinstance(expr.type, Many) else fold(checker, ListOf(Many(expr.type, 1), expr.span, [expr]))
    if not may_be_none(item_type(items.type)):
        return items
    local = Local("item", item_type(items.type))
    item = Read(local.type, expr.span, local)
    present = Operation(TRUTH, expr.span, "!=", [item, Const(NOTHING, expr.span, None)])
    type = Many(or_none(local.type, False), most(items))
    return fold(checker, Each(type, expr.span, [Clause(local, items), Clause(None, present)], item))
