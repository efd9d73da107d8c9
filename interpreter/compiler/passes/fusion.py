"""Fusion: a list that is given to a term, which goes through it once, is made item by item as the term needs it."""

from __future__ import annotations

from interpreter.compiler.passes.rewriting import in_place_of, rewritten
from interpreter.language.tree import Call, Each, Expr, Let, Local, Read
from interpreter.language.types import Many

_LEAST_WORK = 50


def fuse(expr: Expr) -> Expr:
    return rewritten(expr, _rule)


def _rule(expr: Expr) -> Expr | None:
    if expr.work < _LEAST_WORK:
        return expr
    if not isinstance(expr, Let) or not isinstance(expr.value.type, Many) or not isinstance(expr.value, Call | Each):
        return None
    if expr.value.may_fault or _reads(expr.body, expr.local) != 1:
        return None

    def substitute(node: Expr) -> Expr | None:
        return expr.value if isinstance(node, Read) and node.local is expr.local else None

    return fuse(in_place_of(expr, rewritten(expr.body, substitute)))


def _reads(expr: Expr, local: Local) -> int:
    """How often one evaluation may read a local, where a read within a loop counts as two."""
    if local not in expr.free:
        return 0
    if isinstance(expr, Read):
        return 1
    counts = [_reads(part, local) for part in expr.parts]
    return counts[0] + 2 * sum(counts[1:]) if isinstance(expr, Each) else sum(counts)
