"""Small steps and expressions from which the verbs are built."""

from __future__ import annotations

from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import expression
from interpreter.language.expressions.fitting import as_list, mismatch, number, propagate_errors
from interpreter.language.model import Branch
from interpreter.language.program import Assign, Note, Step
from interpreter.language.tree import (
    Const,
    Expr,
    Local,
    Read,
    Wrong,
    item_type,
)
from interpreter.language.types import Type, join
from interpreter.spec import Node


def snapshot(name: str, value: Expr, out: list[Step]) -> Expr:
    """The value as it is now, for later steps to use."""
    if isinstance(value, Const | Wrong) or (isinstance(value, Read) and not value.local.mutable):
        return value
    local = Local(name, value.type)
    out.append(Assign(value.span, local, value))
    return Read(value.type, value.span, local)


def reached(checker: Checker, branch: Branch) -> Note:
    return Note(branch.span, "Reached", [number(checker.branch(branch), branch.span)])


def seats(checker: Checker, scope: Scope, node: Node) -> Expr:
    """A player or several, as a list."""
    player = checker.model.player
    expr = expression(checker, scope, node, player)
    propagate_errors(expr)
    if join(item_type(expr.type), player) is None:
        raise mismatch(checker, expr, "a player or a list of players")
    return as_list(checker, expr)


def local_variable(name: str, type: Type, value: Expr, out: list[Step]) -> Read:
    """A new local that an `Update` can change."""
    out.append(Assign(value.span, local := Local(name, type, mutable=True), value))
    return Read(type, value.span, local)
