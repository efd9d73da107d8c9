"""Small steps and expressions from which the verbs are built."""

from __future__ import annotations

from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions import expression
from interpreter.language.fitting import fold, mismatch, number, propagate_errors
from interpreter.language.model import Branch
from interpreter.language.program import Assign, Note, Step
from interpreter.language.tree import (
    Clause,
    Const,
    Each,
    Expr,
    ListOf,
    Local,
    Operation,
    Read,
    Wrong,
    item_type,
    most,
)
from interpreter.language.types import NOTHING, TRUTH, Many, Type, join, may_be_none, or_none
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


def as_list(checker: Checker, expr: Expr) -> Expr:
    """One value or several, as a list without `none`."""
    items = expr if isinstance(expr.type, Many) else fold(checker, ListOf(Many(expr.type, 1), expr.span, [expr]))
    if not may_be_none(item_type(items.type)):
        return items
    local = Local("item", item_type(items.type))
    item = Read(local.type, expr.span, local)
    present = Operation(TRUTH, expr.span, "!=", [item, Const(NOTHING, expr.span, None)])
    type = Many(or_none(local.type, False), most(items))
    return fold(checker, Each(type, expr.span, [Clause(local, items), Clause(None, present)], item))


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
