"""Totals that a seat can work out though it does not know which piece is which."""

from __future__ import annotations

from dataclasses import replace

from interpreter.language.tree import Call, Clause, Each, Expr, Let, Read, tells_copies_apart
from interpreter.language.types import Piece


def as_heap(call: Call) -> Call:
    """For a seat's guess: a total that depends only on how many pieces of each kind a list has, taken over `heap`."""
    if call.name not in ("len", "count", "sum", "any", "all", "min", "max"):
        return call
    args = [_over_heap(arg, counted=call.name == "len") for arg in call.args]
    return call if args == call.args else replace(call, args=args)


def _over_heap(items: Expr, *, counted: bool) -> Expr:
    if isinstance(items, Let):
        body = _over_heap(items.body, counted=counted)
        return items if body is items.body else replace(items, body=body)
    if not isinstance(items, Each) or not (piece := items.clauses[0].local) or not isinstance(piece.type, Piece):
        return items
    first, *rest = items.clauses
    is_itself = isinstance(items.element, Read) and items.element.local is piece
    uses = [*(clause.expr for clause in rest), *([] if counted and is_itself else [items.element])]
    if (is_itself and not counted) or any(tells_copies_apart(each, piece) for each in uses):
        return items
    return replace(items, clauses=[Clause(piece, Call(first.expr.type, first.expr.span, "heap", [first.expr])), *rest])
