"""Typed expressions: pure, with terms written out and every name resolved."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from interpreter.diagnostics import Span
from interpreter.language.model import Variable, Zone
from interpreter.language.types import Many, Type, may_be_none


@dataclass(eq=False)
class Local:
    """A name for a value that does not change: a choice, a parameter, or what `let` or `for` binds."""

    name: str
    type: Type


@dataclass(eq=False)
class Expr:
    """Each node sums up what lies under it, so that no later question needs a walk."""

    type: Type
    span: Span
    origin: Span = field(init=False)  # where it is written, which for a term's body is not where it is used
    size: int = field(init=False)  # in nodes
    work: int = field(init=False)  # a bound on the operations of one evaluation
    free: frozenset[Local] = field(init=False)
    live: bool = field(init=False)  # whether it reads the state
    risky: bool = field(init=False)  # whether it can fault

    def __post_init__(self) -> None:
        parts = self.parts
        self.origin = self.span
        self.size = 1 + sum(part.size for part in parts)
        self.work = 1 + sum(part.work for part in parts)
        self.free = frozenset().union(*(part.free for part in parts))
        self.live = any(part.live for part in parts)
        self.risky = any(part.risky for part in parts)
        match self:
            case Read(local=local):
                self.free = frozenset({local})
            case Let(local=local):
                self.free -= {local}
            case Each(clauses=clauses, element=element):
                self.free -= {clause.local for clause in clauses if clause.local}
                self.work, times = 1, 1
                for clause in clauses:
                    self.work += times * clause.expr.work
                    times *= max(1, most(clause.expr)) if clause.local else 1
                self.work += times * element.work
            case Stored() | Contents():
                self.live = True
            case Attribute(piece=subject) | Lookup(key=subject):
                self.risky |= may_be_none(subject.type)
            case Operation(op=op):
                self.work += sum(most(part) for part in parts)
                if op not in ("==", "!=", "in", "not in"):
                    self.risky |= op in ("//", "%", "/") or any(may_be_none(part.type) for part in parts)
            case Call(name=name):
                self.work += most(self) + (0 if name in ("len", "top", "first") else sum(map(most, parts)))
                self.live |= name in ("face", "certain", "chance", "expected", "knows", "would_know")
                self.risky |= any(may_be_none(item_type(part.type)) for part in parts)
            case Checked() | Wrong():
                self.risky = True

    @property
    def parts(self) -> list[Expr]:
        found: list[Expr] = []
        for value in vars(self).values():
            if isinstance(value, Expr):
                found.append(value)
            elif isinstance(value, list):
                found.extend(each.expr if isinstance(each, Clause) else each for each in value)
        return found

    def used_at(self, span: Span) -> Expr:
        """The same expression, as used by name somewhere else."""
        use = copy(self)
        use.span = span
        return use

    def walk(self) -> Iterator[Expr]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(node.parts)


@dataclass(eq=False)
class Const(Expr):
    value: Any  # a list is a tuple


@dataclass(eq=False)
class Read(Expr):
    local: Local


@dataclass(eq=False)
class Stored(Expr):
    variable: Variable
    address: Expr


@dataclass(eq=False)
class Contents(Expr):
    """The pieces of a zone, as they lie at the moment of use."""

    zone: Zone
    address: Expr
    indexes: tuple[Expr, ...]  # as written; they are part of `address`


@dataclass(eq=False)
class Attribute(Expr):
    piece: Expr
    name: str


@dataclass(eq=False)
class Lookup(Expr):
    """An entry of a table worked out at load: a column, a graph's neighbours, the other players."""

    table: tuple[Any, ...]
    key: Expr


@dataclass(eq=False)
class Operation(Expr):
    """Arithmetic, a comparison, `in`, `not`, `and`, `or`, or `..`; `+` on lists is `join`."""

    op: str
    operands: list[Expr]


@dataclass(eq=False)
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False)
class Let(Expr):
    local: Local
    value: Expr
    body: Expr


@dataclass(eq=False)
class ListOf(Expr):
    items: list[Expr]


@dataclass(frozen=True)
class Clause:
    """`for local in expr`, or without a local `if expr`."""

    local: Local | None
    expr: Expr


@dataclass(eq=False)
class Each(Expr):
    clauses: list[Clause]
    element: Expr


@dataclass(eq=False)
class Call(Expr):
    """A built-in function."""

    name: str
    args: list[Expr]


@dataclass(eq=False)
class Checked(Expr):
    """A value that must belong to this node's type, which the types alone do not prove."""

    value: Expr
    code: str
    message: str  # with {value} for the value found


@dataclass(eq=False)
class Wrong(Expr):
    """Stands in for an expression whose mistake has been reported."""


def most(expr: Expr) -> int:
    """The most items that a list can have; 0 for anything else."""
    return expr.type.most if isinstance(expr.type, Many) else 0


def item_type(type: Type) -> Type:
    """The type of a list's items, or the type itself if it is no list."""
    return type.item if isinstance(type, Many) else type
