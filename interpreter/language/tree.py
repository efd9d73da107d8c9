"""Typed expressions: pure, with terms inlined and every name resolved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from interpreter.diagnostics import Span
from interpreter.language.model import Variable, Zone
from interpreter.language.types import Many, Type, may_be_none


@dataclass(eq=False)
class Local:
    """A name for a value: a choice, a parameter, or what `let` or `for` binds."""

    name: str
    type: Type
    mutable: bool = False  # whether a step may change it. No expression does


BELIEFS = ("certain", "chance", "expected", "knows", "would_know")
"""The built-ins that evaluate their arguments for each kind that the unknown pieces may be."""

_SEARCH_WORK = 1000  # an estimate, for searches that count their own work as they run
_NO_LOCALS: frozenset[Local] = frozenset()


@dataclass(eq=False)
class Expr:
    """Each node caches facts about its subtree (synthesised attributes), which saves most walks."""

    type: Type
    span: Span
    origin: Span = field(init=False)  # where it is written, which for a term's body is not where it is used
    parts: list[Expr] = field(init=False)
    size: int = field(init=False)  # in nodes
    work: int = field(init=False)  # a bound on the operations of one evaluation
    free: frozenset[Local] = field(init=False)
    reads_state: bool = field(init=False)
    may_fault: bool = field(init=False)

    def __post_init__(self) -> None:
        self.origin, self.parts = self.span, self._parts()
        size, work, free, reads_state, may_fault = 1, 1, _NO_LOCALS, False, False
        for part in self.parts:
            size, work, reads_state, may_fault = (
                size + part.size,
                work + part.work,
                reads_state or part.reads_state,
                may_fault or part.may_fault,
            )
            free = free | part.free if free else part.free
        self.size, self.work, self.free, self.reads_state, self.may_fault = size, work, free, reads_state, may_fault
        self._add_own()

    def _parts(self) -> list[Expr]:
        return []

    def _add_own(self) -> None:
        """Add what is true of this node itself to what is true of its parts."""

    def used_at(self, span: Span) -> Expr:
        """The same expression, as used by name somewhere else."""
        use = object.__new__(self.__class__)
        use.__dict__.update(self.__dict__, span=span)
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

    def _add_own(self) -> None:
        self.free = frozenset((self.local,))


@dataclass(eq=False)
class Stored(Expr):
    variable: Variable
    address: Expr

    def _parts(self) -> list[Expr]:
        return [self.address]

    def _add_own(self) -> None:
        self.reads_state = True


@dataclass(eq=False)
class Contents(Expr):
    """The pieces of a zone, as they lie at the moment of use."""

    zone: Zone
    address: Expr
    indexes: tuple[Expr, ...]  # as written; they are part of `address`

    def _parts(self) -> list[Expr]:
        return [self.address]

    def _add_own(self) -> None:
        self.reads_state = True


@dataclass(eq=False)
class Attribute(Expr):
    piece: Expr
    name: str

    def _parts(self) -> list[Expr]:
        return [self.piece]

    def _add_own(self) -> None:
        self.may_fault |= may_be_none(self.piece.type)


@dataclass(eq=False)
class Lookup(Expr):
    """An entry of a table computed at load: a column, a graph's neighbours, the other players."""

    table: tuple[Any, ...]
    key: Expr

    def _parts(self) -> list[Expr]:
        return [self.key]

    def _add_own(self) -> None:
        self.may_fault |= may_be_none(self.key.type)


@dataclass(eq=False)
class Operation(Expr):
    """Arithmetic, a comparison, `in`, `not`, `and`, `or`, or `..`; `+` on lists is `join`."""

    op: str
    operands: list[Expr]

    def _parts(self) -> list[Expr]:
        return self.operands

    def _add_own(self) -> None:
        self.work += sum(map(most, self.parts))
        if self.op not in ("==", "!=", "in", "not in", "and", "or", "not"):
            self.may_fault |= self.op in ("//", "%", "/") or any(may_be_none(part.type) for part in self.parts)


@dataclass(eq=False)
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr

    def _parts(self) -> list[Expr]:
        return [self.condition, self.then, self.otherwise]


@dataclass(eq=False)
class Let(Expr):
    local: Local
    value: Expr
    body: Expr

    def _parts(self) -> list[Expr]:
        return [self.value, self.body]

    def _add_own(self) -> None:
        self.free = self.value.free | (self.body.free - {self.local})


@dataclass(eq=False)
class ListOf(Expr):
    items: list[Expr]

    def _parts(self) -> list[Expr]:
        return self.items


@dataclass(frozen=True)
class Clause:
    """`for local in expr`, or without a local `if expr`."""

    local: Local | None
    expr: Expr


@dataclass(eq=False)
class Each(Expr):
    clauses: list[Clause]
    element: Expr

    def _parts(self) -> list[Expr]:
        return [*(clause.expr for clause in self.clauses), self.element]

    def _add_own(self) -> None:
        self.free -= {clause.local for clause in self.clauses}
        self.work, times = 1, 1
        for clause in self.clauses:
            self.work += times * clause.expr.work
            times *= max(1, most(clause.expr)) if clause.local else 1
        self.work += times * self.element.work


@dataclass(eq=False)
class Call(Expr):
    """A built-in function."""

    name: str
    args: list[Expr]

    def _parts(self) -> list[Expr]:
        return self.args

    def _add_own(self) -> None:
        self.work += most(self) + (0 if self.name in ("len", "top", "first") else sum(map(most, self.parts)))
        self.work += _SEARCH_WORK * (self.name in ("shortest way", "longest_trail", "repetitions"))
        self.reads_state |= self.name in ("face", "slot", "own cell", "repetitions", "bundles") or self.name in BELIEFS
        self.may_fault |= any(may_be_none(item_type(part.type)) for part in self.parts)


@dataclass(eq=False)
class Checked(Expr):
    """A value that must belong to this node's type, which the types alone do not prove."""

    value: Expr
    code: str
    message: str  # with {value} for the value found

    def _parts(self) -> list[Expr]:
        return [self.value]

    def _add_own(self) -> None:
        self.may_fault = True


@dataclass(eq=False)
class Wrong(Expr):
    """Stands in for an expression whose mistake has been reported."""

    def _add_own(self) -> None:
        self.may_fault = True


def most(expr: Expr) -> int:
    """The most items that a list can have; 0 for anything else."""
    return expr.type.most if isinstance(expr.type, Many) else 0


def item_type(type: Type) -> Type:
    """The type of a list's items, or the type itself if it is no list."""
    return type.item if isinstance(type, Many) else type


def zone_of(pieces: Expr) -> Contents | None:
    """A zone of the family in which all these pieces lie, if the expression shows it."""
    match pieces:
        case Contents():
            return pieces
        case Call(name="top" | "first" | "only" | "top_pile", args=[items, *_]):
            return zone_of(items)
        case Each(clauses=[first, *_], element=Read(local=local)) if local is first.local:
            return zone_of(first.expr)
    return None


def tells_copies_apart(test: Expr, piece: Local) -> bool:
    """Whether a test reads anything of a piece but its attributes."""
    return any(
        isinstance(part, Read) and part.local is piece
        for node in test.walk()
        if not isinstance(node, Attribute)
        for part in node.parts
    )
