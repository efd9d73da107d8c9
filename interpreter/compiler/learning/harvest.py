"""Finding, in the rules, the expressions that make good features."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from interpreter.compiler.learning.catalogue import is_scalar, text_at
from interpreter.language.model import Family, Model
from interpreter.language.program import If, Note, Program, Say, walk
from interpreter.language.tree import (
    Attribute,
    Call,
    Const,
    Contents,
    Expr,
    Local,
    Operation,
    Stored,
    tells_copies_apart,
)
from interpreter.language.types import Piece, PieceType

_MOST_TERMS, _LARGEST_TERM = 24, 1200  # in nodes
_MOST_CONDITIONS, _CONDITIONS_WORK = 3, 4000  # of one type of piece, for all its kinds
_PUBLIC = ("score", "round", "starter", "phase")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True)
class Term:
    """A value that depends on nothing but the table, and perhaps on one seat."""

    name: str
    expr: Expr
    seat: Local | None
    is_part: bool = False  # of the score

    @property
    def reads(self) -> set[Family]:
        nodes = list(self.expr.walk())
        return {node.zone for node in nodes if isinstance(node, Contents)} | {
            node.variable for node in nodes if isinstance(node, Stored)
        }


@dataclass(frozen=True)
class Condition:
    """A comparison about the attributes of one piece, whose outcome changes as the game goes on."""

    expr: Operation
    piece: Local
    seat: Local | None


def is_public(expr: Expr) -> bool:
    """Whether it keeps clear of the interpreter's private bookkeeping, such as sealed choices."""
    if any(isinstance(node, Call) and node.name in ("afterwards", "repetitions") for node in expr.walk()):
        return False
    kept = (node.variable for node in expr.walk() if isinstance(node, Stored) and node.variable.builtin)
    return all(variable.name in _PUBLIC or variable.sort for variable in kept)


def _candidates(program: Program) -> Iterator[tuple[Expr, bool]]:
    """Every part of the rules that reads the table, and whether the rules branch on it."""
    roots = [(formula.expr, False) for formula in program.parts.values()]
    for step in walk(program.steps):
        if not isinstance(step, Say | Note):
            roots += [(expr, isinstance(step, If)) for expr in step.expressions]
    seen: set[Expr] = set()
    while roots:
        expr, branches = roots.pop()
        if expr.reads_state and expr not in seen:
            seen.add(expr)
            yield expr, branches
            roots += [(part, False) for part in expr.parts]


def _identity(expr: Expr) -> tuple[object, ...]:
    """The same for all uses of a term with the same constants."""
    return expr.origin, expr.size, *(node.value for node in expr.walk() if isinstance(node, Const))


def _seats(model: Model, expr: Expr) -> list[Local]:
    return [local for local in expr.free if local.type == model.player]


def _outside_indexes(expr: Expr) -> Iterator[Expr]:
    """The parts of an expression, but for those that only pick a zone or a variable."""
    yield expr
    for part in () if isinstance(expr, Contents | Stored) else expr.parts:
        yield from _outside_indexes(part)


def terms(program: Program) -> list[Term]:
    """The parts of the score, and then the smallest of the named terms and of the conditions of steps."""
    model, found = program.model, dict[object, Term]()
    for name, formula in program.parts.items():
        if formula.expr.size <= _LARGEST_TERM and is_public(formula.expr):
            seat = None if model.cooperative and not formula.expr.free else formula.params[0]
            found[_identity(formula.expr)] = Term(f"points for {name}", formula.expr, seat, True)
    if program.team and program.team.expr.reads_state and is_public(program.team.expr):
        found["team"] = Term("team", program.team.expr, program.team.params[0])
    for expr, branches in _candidates(program):
        is_wanted = (branches or expr.origin != expr.span) and is_scalar(expr.type) and 4 < expr.size <= _LARGEST_TERM
        if is_wanted and len(expr.free) == len(seats := _seats(model, expr)) <= 1 and is_public(expr):
            term = Term(text_at(expr.span), expr, seats[0] if seats else None)
            found.setdefault(_identity(expr), term)
    return sorted(found.values(), key=lambda term: (not term.is_part, term.expr.size, term.name))[:_MOST_TERMS]


def conditions(program: Program) -> dict[PieceType, list[Condition]]:
    model, found = program.model, dict[PieceType, dict[object, Condition]]()
    for expr, _ in _candidates(program):
        if not isinstance(expr, Operation) or expr.op not in (*COMPARISONS, "in", "not in"):
            continue
        if not any(isinstance(each, Attribute) for operand in expr.operands for each in _outside_indexes(operand)):
            continue
        seats = _seats(model, expr)
        match [local for local in expr.free if local not in seats]:
            case [Local(type=Piece(of=sort)) as piece] if len(seats) <= 1 and not tells_copies_apart(expr, piece):
                if is_public(expr) and expr.work * len(sort.kinds) <= _CONDITIONS_WORK:
                    condition = Condition(expr, piece, seats[0] if seats else None)
                    found.setdefault(sort, {}).setdefault(_identity(expr), condition)
    return {
        sort: sorted(each.values(), key=lambda one: (one.expr.size, text_at(one.expr.origin)))[:_MOST_CONDITIONS]
        for sort, each in found.items()
    }
