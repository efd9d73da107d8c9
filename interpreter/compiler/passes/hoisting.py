"""Lazy loop-invariant code motion: a part of a loop that does not read its variable is evaluated once.

The part stays where it is, and is evaluated when it is first needed, so it faults just when it did before.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from interpreter.compiler.passes.rewriting import in_place_of, shape, with_parts
from interpreter.compiler.values import is_boxed
from interpreter.diagnostics import Span
from interpreter.language.tree import BELIEFS, Call, Clause, Each, Expr, Let, ListOf, Local, Read, most
from interpreter.language.types import Many

_LEAST_WORK = 12


@dataclass
class _Scope:
    """From where a local is bound. Its `caches` are emptied each time that happens."""

    local: Local | None
    loops: bool
    caches: dict[Hashable, Local] = field(default_factory=dict)

    def around(self, body: Expr) -> Expr:
        for cache in self.caches.values():
            body = in_place_of(body, Let(body.type, body.span, cache, _empty(cache, body.span), body))
        return body


def _empty(cache: Local, span: Span) -> Expr:
    empty = Call(cache.type, span, "empty cache", [])
    empty.reads_state = True  # so that nothing takes it for a constant
    return empty


def hoist(expr: Expr) -> Expr:
    outermost = _Scope(None, False)
    return outermost.around(_visit(expr, [outermost]))


def _visit(expr: Expr, scopes: list[_Scope]) -> Expr:
    if expr.work < _LEAST_WORK:
        return expr
    home = max(at for at, scope in enumerate(scopes) if not at or scope.local in expr.free)
    if is_boxed(expr.type) or not any(scope.loops for scope in scopes[home + 1 :]):
        return _visit_parts(expr, scopes)
    cache = scopes[home].caches.setdefault(shape(expr, {}), Local("cache", expr.type))
    args = [Read(expr.type, expr.span, cache), _visit_parts(expr, scopes[: home + 1])]
    return in_place_of(expr, Call(expr.type, expr.span, "cached", args))


def _visit_parts(expr: Expr, scopes: list[_Scope]) -> Expr:
    if isinstance(expr, Call) and expr.name in BELIEFS:
        return expr  # its claim is evaluated for many deals
    if isinstance(expr, Let):
        scope = _Scope(expr.local, False)
        return with_parts(expr, [_visit(expr.value, scopes), scope.around(_visit(expr.body, [*scopes, scope]))])
    if not isinstance(expr, Each):
        return with_parts(expr, [_visit(part, scopes) for part in expr.parts])
    visited = []
    for clause in expr.clauses:
        scope = _Scope(clause.local, most(clause.expr) > 1)
        visited.append((Clause(clause.local, _visit(clause.expr, scopes)), scope))
        scopes = [*scopes, scope] if clause.local else scopes
    element, clauses = _visit(expr.element, scopes), []
    for clause, scope in visited:
        clauses.append(clause)
        for cache in scope.caches.values():
            clauses.append(Clause(cache, ListOf(Many(cache.type, 1), expr.span, [_empty(cache, expr.span)])))
    return in_place_of(expr, Each(expr.type, expr.span, clauses, element))
