"""Finding the parts of some expressions that need be worked out only once while the state stands still.

A part is shared if it is written twice, or lies in a loop whose variable it does not read. It is still worked out
only when first needed, so sharing adds no work and no fault.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from interpreter.language.tree import (
    BELIEFS,
    Attribute,
    Call,
    Checked,
    Const,
    Contents,
    Each,
    Expr,
    Let,
    Local,
    Lookup,
    Operation,
    Read,
    Stored,
)
from interpreter.language.types import Many

WORTH_SHARING = 7  # in units of work


class Binder(NamedTuple):
    local: Local
    loops: bool


@dataclass(eq=False)
class Share:
    expr: Expr
    home: Local | None  # the innermost local that it reads: each new value of that makes it stale
    uses: int = 0


@dataclass
class Plan:
    searches: bool = True  # whether to turn `any` and `count` of an equality into a search of a shared list
    shares: dict[Expr, Share] = field(default_factory=dict)
    searched: dict[Expr, tuple[Each, Expr]] = field(default_factory=dict)  # the list, and the value sought
    _by_shape: dict[object, Share] = field(default_factory=dict)

    def add(self, expr: Expr, binders: tuple[Binder, ...] = ()) -> None:
        if expr.work < WORTH_SHARING or not expr.live or _is_one_step(expr):
            return
        outer = _needed(expr, binders)
        share = self._by_shape.setdefault(shape(expr, {}), Share(expr, outer[-1].local if outer else None))
        self.shares[expr] = share
        first = not share.uses
        share.uses += 1 + any(binder.loops for binder in binders[len(outer) :])
        if first:
            self._add_parts(expr, outer)

    def _add_parts(self, expr: Expr, binders: tuple[Binder, ...]) -> None:
        search = _as_search(expr) if self.searches else None
        if search and any(binder.loops for binder in binders[len(_needed(search[0], binders)) :]):
            self.searched[expr] = search
            self.add(search[0], binders)
            self.add(search[1], binders)
        elif isinstance(expr, Each):
            for clause in expr.clauses:
                self.add(clause.expr, binders)
                binders += (Binder(clause.local, True),) if clause.local else ()
            self.add(expr.element, binders)
        elif isinstance(expr, Let):
            self.add(expr.value, binders)
            self.add(expr.body, (*binders, Binder(expr.local, False)))
        elif not (isinstance(expr, Call) and expr.name in BELIEFS):
            # `most` and `least` read their list's own variable, so that list cannot be kept.
            unshared = isinstance(expr, Call) and expr.name in ("most", "least")
            for part in expr.parts:
                self._add_parts(part, binders) if unshared else self.add(part, binders)

    def shared(self, expr: Expr) -> Share | None:
        share = self.shares.get(expr)
        return share if share and share.uses > 1 else None

    def by_home(self) -> dict[Local | None, list[Share]]:
        homes: dict[Local | None, list[Share]] = {}
        for share in self._by_shape.values():
            if share.uses > 1:
                homes.setdefault(share.home, []).append(share)
        return homes


def _is_one_step(expr: Expr) -> bool:
    """Whether it only looks at one place, or at its size, which is quicker than looking up a kept value."""
    match expr:
        case Contents() | Stored():
            return expr.work < 2 * WORTH_SHARING
        case Call(name="len", args=[inner]) | Operation(operands=[inner] | [inner, Const()]):
            return _is_one_step(inner)
    return False


def _needed(expr: Expr, binders: tuple[Binder, ...]) -> tuple[Binder, ...]:
    """The binders up to the last one that the expression reads."""
    return binders[: max((at for at, binder in enumerate(binders, 1) if binder.local in expr.free), default=0)]


def _as_search(expr: Expr) -> tuple[Each, Expr] | None:
    """`any(f(x) == c for x in xs)` or `count(...)`, as the list of `f(x)` and `c`."""
    if not (isinstance(expr, Call) and expr.name in ("any", "count") and isinstance(each := expr.args[0], Each)):
        return None
    test, own = each.element, {clause.local for clause in each.clauses}
    if not isinstance(test, Operation) or test.op != "==" or each.risky or not isinstance(each.type, Many):
        return None
    for item, sought in (test.operands, test.operands[::-1]):
        if not sought.free & own and not isinstance(item.type, Many):
            return Each(Many(item.type, each.type.most), each.span, each.clauses, item), sought
    return None


def shape(expr: Expr, bound: dict[Local, int]) -> object:
    """Equal for two expressions that differ only in where they were written and in the locals that they bind."""
    own: object = None
    match expr:
        case Operation():
            own = expr.op
        case Read():
            return bound.get(expr.local, expr.local)
        case Const(value=value):
            return (type(value), value if not isinstance(value, tuple) or len(value) < 64 else id(value))
        case Call() | Attribute():
            own = expr.name, type(expr.type)
        case Each(clauses=clauses):
            own = tuple(clause.local is None for clause in clauses)
            locals = [clause.local for clause in clauses if clause.local]
            bound = bound | {local: max(bound.values(), default=0) + at for at, local in enumerate(locals, 1)}
        case Let():
            bound = bound | {expr.local: max(bound.values(), default=0) + 1}
        case Lookup(table=table):
            own = table if len(table) < 64 else id(table)
        case Checked():
            own = expr.type
    return (type(expr), own, *[shape(part, bound) for part in expr.parts])
