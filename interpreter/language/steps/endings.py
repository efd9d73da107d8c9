"""The steps that test for the end of the game, and bring it about."""

from __future__ import annotations

from interpreter.diagnostics import Span
from interpreter.language.checker import Checker, Scope
from interpreter.language.components.teams import with_teammates
from interpreter.language.expressions.checking import all_of
from interpreter.language.expressions.names import kept
from interpreter.language.model import Branch
from interpreter.language.program import Block, Exit, If, Step, Store
from interpreter.language.steps.desugaring import reached, seats
from interpreter.language.tree import (
    Const,
    Operation,
)
from interpreter.language.types import NOTHING, TRUTH, Named
from interpreter.spec.lookup import maps, section


def finish(checker: Checker, scope: Scope, name: str, span: Span) -> list[Step]:
    """End the game by one of its endings."""
    endings = checker.builtin_enums["Ending"]
    ending = checker.model.endings[endings.positions[name]]
    checker.used.add(ending.span)
    which = Const(Named(endings), span, endings.positions[name])
    out: list[Step] = [
        reached(checker, Branch("ending", name, ending.span)),
        Store(span, kept(checker, "ending", span), which),
    ]
    definition = section(checker.document, "end", name)
    if definition and (winners := definition.get("winners")):
        with checker.attempt():
            named = with_teammates(checker, seats(checker, Scope(me=scope.me), winners))
            out.append(Store(span, kept(checker, "winners", span), named))
    return [*out, Exit(span, scope.exits["game"])]


def end_tests(checker: Checker, scope: Scope) -> list[Step]:
    """What follows every named action."""
    if "round" in scope.exits:
        return _tests(checker, scope)
    # Scoring has begun, which is where an ending leads. One that holds is noted, if it is the first, and play goes on.
    span = checker.model.span
    noting = Block(span)
    noting.body = _tests(checker, scope._replace(exits={"game": noting}))
    unended = Operation(TRUTH, span, "==", [kept(checker, "ending", span), Const(NOTHING, span, None)])
    return [If(span, unended, [noting])] if noting.body else []


def _tests(checker: Checker, scope: Scope) -> list[Step]:
    tests: list[Step] = []
    for name, ending in maps(checker.document, "end"):
        if when := ending.get("when"):
            if (key := ("ending", name.text, scope.me)) not in checker.memo:  # the actions of one turn share it
                checker.memo[key] = all_of(checker, Scope(me=scope.me), when)
            tests.append(If(when.span, checker.memo[key], finish(checker, scope, name.text, name.span)))
    return tests
