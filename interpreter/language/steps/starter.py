"""The steps that change `starter`: between rounds, and by a spec's `set` or `roll`.

The rules always read the interpreter's own cell. A spec that changes it also gets a public variable of the same name,
the marker, which mirrors that cell, so that views, logs and observations show it as they do any other variable.
"""

from __future__ import annotations

from interpreter.diagnostics import Span
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.fitting import truth
from interpreter.language.expressions.names import kept, place
from interpreter.language.model import Place, Variable
from interpreter.language.program import If, Step, Store, Voice
from interpreter.language.tree import Expr, Stored
from interpreter.language.types import TRUTH

_HANDED = "starter handed"  # true if it has been set since this round's setup


def is_starter(checker: Checker, target: Stored) -> bool:
    return target.variable is checker.model.ledger["starter"]


def marker(checker: Checker, scope: Scope, span: Span) -> Stored:
    """What `set` and `roll` write to in place of `starter`."""
    model = checker.model
    if scope.setting != "rules":  # steps that are checked but never run leave no trace on the model
        return kept(checker, "starter", span)
    if _HANDED not in model.ledger:
        model.ledger[_HANDED] = Variable(_HANDED, model.cell_count, (), "everyone", True, TRUTH, False, builtin=True)
        variable = Variable("starter", model.cell_count, (), "everyone", True, model.player, 0)
        model.variables[variable.name], model.cells[variable.base] = variable, Place(variable, (), None)
    return _marker(checker, span)


def _marker(checker: Checker, span: Span) -> Stored:
    found = place(checker, checker.model.variables["starter"], [], span)
    assert isinstance(found, Stored)
    return found


def follow_marker(checker: Checker, scope: Scope, span: Span) -> list[Step]:
    """After the marker is written: in setup its holder begins this round, and at any other time the next one."""
    if scope.setting != "rules":
        return []
    holder = _marker(checker, span)
    name, value = ("next_player", holder) if scope.in_setup else (_HANDED, truth(True, span))
    return [Store(span, kept(checker, "starter", span), holder), Store(span, kept(checker, name, span), value)]


def update_marker(checker: Checker, span: Span) -> list[Step]:
    """At the start of a round."""
    if _HANDED not in checker.model.ledger:
        return []
    return [Store(span, _marker(checker, span), kept(checker, "starter", span), Voice(None, True))]


def pass_on(checker: Checker, neighbour: Expr, span: Span) -> Step:
    """Between rounds it moves one seat on, unless the spec has already said who is next."""
    moving = Store(span, kept(checker, "starter", span), neighbour)
    if _HANDED not in checker.model.ledger:
        return moving
    handed = kept(checker, _HANDED, span)
    return If(span, handed, [Store(span, handed, truth(False, span))], [moving])
