"""Teams: who is on which side, and how a side's points and wins are pooled.

Each team is a term, and so is `team(player)`. They are evaluated whenever they are needed, so a team is as secret as
what its expression reads.
"""

from __future__ import annotations

from collections.abc import Callable

from interpreter.diagnostics import Span
from interpreter.language.checker import AlreadyReported, Checker, Declared, Scope
from interpreter.language.expressions.checking import expression, generated
from interpreter.language.expressions.composing import comprehension
from interpreter.language.expressions.constants import function
from interpreter.language.expressions.fitting import ANY_NUMBER, fit, mismatch, propagate_errors
from interpreter.language.program import Formula
from interpreter.language.tree import Clause, Expr, Local, Read
from interpreter.language.types import Many, join
from interpreter.spec import Node, Scalar
from interpreter.spec.lookup import entries

Typed = Callable[[Checker, Scope, Node], Expr]


def terms(checker: Checker) -> list[Declared]:
    teams = [Declared("term", key.text, key.span, node) for key, node in entries(checker.document, "teams")]
    if not teams:
        return []
    checker.model.teams, span = [team.name for team in teams], _span(checker)
    checker.used.add(span)
    own = "".join(f"{team.name} if _player in {team.name} else " for team in teams) + "[_player]"
    return [*teams, Declared("term", "team", span, Scalar(own, own, span), ("_player",))]


def build(checker: Checker) -> Formula | None:
    """The number of `me`'s team, counted from 1; 0 for a player who is in none."""
    model, found = checker.model, None
    for key, node in entries(checker.document, "teams"):
        with checker.attempt(key.text):
            members = expression(checker, Scope(), node, model.player)
            propagate_errors(members)
            if not isinstance(members.type, Many) or join(members.type.item, model.player) is None:
                raise mismatch(checker, members, "a list of players")
            if not members.reads_state:
                model.open_teams[key.text] = list(function(checker, members, [])())
    if not checker.broken.isdisjoint(model.teams):
        checker.broken.add("team")
        for name in (*model.teams, "team"):
            checker.declared.pop(name, None)
    elif model.teams:
        me = Local("me", model.player)
        text = "".join(f"{at} if me in {name} else " for at, name in enumerate(model.teams, 1)) + "0"
        with checker.attempt():
            found = Formula([me], _written(checker, Scope(me=Read(me.type, _span(checker), me)), text))
    return found


def pooled(typed: Typed) -> Typed:
    """Checks a player's points as the sum over the player's team."""

    def total(checker: Checker, scope: Scope, node: Node) -> Expr:
        if not checker.model.teams:
            return typed(checker, scope, node)
        member = Local("member", checker.model.player)
        points = typed(checker, scope._replace(me=Read(member.type, node.span, member)), node)
        each = comprehension(checker, [Clause(member, _written(checker, scope, "team(me)"))], points, node.span)
        added = generated(checker, scope.bind("_each", each), "sum(_each)", node.span)
        return fit(checker, added.used_at(node.span), ANY_NUMBER, "a score")

    return total


def shared(typed: Typed) -> Typed:
    """Checks points that a team earns once, as those of its first member."""

    def once(checker: Checker, scope: Scope, node: Node) -> Expr:
        if not checker.model.teams:
            checker.fail("wrong-type", "this game has no `teams`", node.span, "write this under `parts`")
        first = generated(checker, scope.bind("_each", _written(checker, scope, "team(me)")), "min(_each)", node.span)
        return typed(checker, scope._replace(me=first), node)

    return once


def with_teammates(checker: Checker, players: Expr) -> Expr:
    if not checker.model.teams:
        return players
    text = "_each for _each in Player if _each in [_mate for _one in _named for _mate in team(_one)]"
    return _written(checker, Scope().bind("_named", players), text)


def _written(checker: Checker, scope: Scope, text: str) -> Expr:
    if "team" in checker.broken:
        raise AlreadyReported
    expr = expression(checker, scope, Scalar(text, text, _span(checker)))
    propagate_errors(expr)
    return expr


def _span(checker: Checker) -> Span:
    return checker.document.keys["teams"].span
