"""Tabulation: a function of one small value, which reads no state, is evaluated at load for each value."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from interpreter.compiler.passes.rewriting import in_place_of, rewritten, shape
from interpreter.language.program import Formula
from interpreter.language.tree import Call, Clause, Const, Each, Expr, Local, Lookup, Operation, Read
from interpreter.language.types import WORDS, Many, Piece, may_be_none, values_of

_LEAST_WORK, _MOST_WORK = 8, 1_000_000  # of one evaluation, and of the whole table


class Tabulation:
    def __init__(self, evaluate: Callable[[Formula], Any]) -> None:
        self._evaluate = evaluate
        self._tables: dict[Hashable, tuple[Any, ...]] = {}

    def __call__(self, expr: Expr) -> Expr:
        return rewritten(expr, self._rule) if expr.work >= _LEAST_WORK else expr

    def _rule(self, expr: Expr) -> Expr | None:
        if expr.work < _LEAST_WORK or expr.type == WORDS:
            return expr
        if isinstance(expr, Call) and expr.name in ("most", "least", "ranked"):
            return self._lookup(expr) or expr  # its comprehension is no list of its own
        if isinstance(expr, Operation) and expr.op == "..":
            return None  # counting is quicker than reading a table
        return self._lookup(expr) or (self._narrowed(expr) if isinstance(expr, Each) else None)

    def _lookup(self, expr: Expr) -> Expr | None:
        if expr.reads_state or expr.may_fault or len(expr.free) != 1:
            return None
        (local,) = expr.free
        if not (values := _domain(local)) or (values[-1] + 1) * expr.work > _MOST_WORK:
            return None
        if (key := (shape(expr, {local: 0}), local.type)) not in self._tables:
            domain = Const(Many(local.type, len(values)), expr.span, tuple(values))
            every = Each(Many(expr.type, len(values)), expr.span, [Clause(local, domain)], expr)
            self._tables[key] = (None,) * values[0] + self._evaluate(Formula([], every))
        return in_place_of(expr, Lookup(expr.type, expr.span, self._tables[key], Read(local.type, expr.span, local)))

    def _narrowed(self, each: Each) -> Expr | None:
        """`for x in xs if a and b` as `for x in ys if b`, where `ys` is a table of the `xs` that pass `a`."""
        source, *rest = each.clauses
        if not source.local or not rest or rest[0].local or source.expr.reads_state:
            return None
        test = rest[0].expr
        first, *others = test.operands if isinstance(test, Operation) and test.op == "and" else [test]
        item = Read(source.local.type, source.expr.span, source.local)
        if not (table := self._lookup(Each(source.expr.type, source.expr.span, [source, Clause(None, first)], item))):
            return None
        clauses = [Clause(None, self(other)) for other in others] + [Clause(c.local, self(c.expr)) for c in rest[1:]]
        return in_place_of(
            each, Each(each.type, each.span, [Clause(source.local, table), *clauses], self(each.element))
        )


def _domain(local: Local) -> Sequence[int]:
    values = local.type.of.pieces if isinstance(local.type, Piece) else values_of(local.type)
    return () if may_be_none(local.type) or not values or values[0] < 0 else values
