"""Recognising expressions that have a quicker form. Each shortcut gives the same value, and the same faults."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.language.tree import (
    Attribute,
    Call,
    Clause,
    Const,
    Contents,
    Each,
    Expr,
    Local,
    Operation,
    Read,
)
from interpreter.language.types import Named, Number, Piece, join, may_be_none, values_of

_TABULATED_WORK = 100_000


def sole_argument(expr: Expr) -> tuple[Local, Sequence[int]] | None:
    """The one local on which an expression depends, and its values, if it is best worked out for each at load."""
    if expr.live or expr.risky or expr.work < 6 or len(expr.free) != 1:
        return None
    (local,) = expr.free
    values = local.type.of.pieces if isinstance(local.type, Piece) else values_of(local.type)
    if may_be_none(local.type) or not values or values[0] < 0 or (values[-1] + 1) * expr.work > _TABULATED_WORK:
        return None
    return local, values


def tests_emptiness(expr: Operation) -> bool | None:
    """True for `len(x) == 0`, False for `len(x) > 0`, and None for anything else."""
    match expr.operands:
        case [Call(name="len"), Const(value=0)]:
            return {"==": True, ">": False, "!=": False}.get(expr.op)
    return None


def small_ends(span: Operation) -> range | None:
    """The values that the end of `a..b` can have, if they are few enough for a table of the ranges."""
    start, end = (operand.type for operand in span.operands)
    if not isinstance(start, Number) or not isinstance(end, Number) or start.optional or end.optional:
        return None
    return range(end.low, end.high + 1) if min(start.low, end.low) >= 0 and end.high <= 64 else None


def narrowed(clauses: list[Clause]) -> list[Clause]:
    """`for x in xs if a and b` as `for x in ys if b`, where `ys` can be had without going through `xs`."""
    local, source = clauses[0].local, clauses[0].expr
    if not local or len(clauses) < 2 or clauses[1].local:
        return clauses
    test = clauses[1].expr
    first, *others = test.operands if isinstance(test, Operation) and test.op == "and" else [test]
    kept = Each(source.type, source.span, [clauses[0], Clause(None, first)], Read(local.type, source.span, local))
    quicker = kept if sole_argument(kept) else _run_of_alike(local, source, first)
    if quicker is None:
        return clauses
    return [Clause(local, quicker), *(Clause(None, other) for other in others), *clauses[2:]]


def _run_of_alike(local: Local, zone: Expr, test: Expr) -> Expr | None:
    """An unordered zone is kept sorted, so the pieces that share a first attribute lie together."""
    if not isinstance(zone, Contents) or zone.zone.ordered or not isinstance(test, Operation) or test.op != "==":
        return None
    name, type = next(iter(zone.zone.holds.attributes.items()), ("", None))
    if (
        not (isinstance(type, Named) or (isinstance(type, Number) and 0 <= type.low <= type.high <= 1000))
        or type.optional
    ):
        return None
    for read, sought in (test.operands, test.operands[::-1]):
        match read:
            case Attribute(piece=Read() as piece) if piece.local is local and read.name == name:
                if local not in sought.free and not sought.risky and join(sought.type, type) == type:
                    return Call(zone.type, test.span, "alike", [zone, sought])
    return None


def as_slice(each: Each) -> Expr | None:
    """A comprehension that only picks out a run of an unordered zone, as that run."""
    if len(each.clauses) != 2 or not isinstance(each.element, Read) or each.element.local is not each.clauses[0].local:
        return None
    first, *others = narrowed(each.clauses)
    return first.expr if not others and isinstance(first.expr, Call) else None
