"""The built-ins that look beyond the present position: at the moves that a player has, and at earlier positions."""

from __future__ import annotations

from dataclasses import replace

from interpreter.diagnostics import limits
from interpreter.language.checker import Scope
from interpreter.language.expressions.builtins import Site, builtin
from interpreter.language.expressions.checking import all_of
from interpreter.language.expressions.fitting import fit, number, truth
from interpreter.language.expressions.names import family_named
from interpreter.language.model import Family, History, Variable
from interpreter.language.steps import trials
from interpreter.language.steps.choices import choice_of, conjuncts
from interpreter.language.syntax import Syntax
from interpreter.language.tree import Call, Clause, Each, Expr, Let, Local, Operation, Read, most
from interpreter.language.types import TRUTH, UNKNOWN, Many, Number
from interpreter.spec import Mapping
from interpreter.spec.lookup import entries


def _refuse_in_strategies(site: Site) -> None:
    if site.scope.setting == "strategy":
        site.checker.fail("wrong-type", f"a strategy or a preview cannot use `{site.name}`", site.span)


@builtin("can(player, action, ...)", "whether one of these actions would have a legal move, if offered to the player")
def _can(site: Site) -> Expr:
    _refuse_in_strategies(site)
    checker, player = site.checker, site.checker.model.player
    if len(site.written) < 2:
        checker.fail("wrong-arguments", "'can' needs an action", site.span, "it is used as `can(player, action, ...)`")
    who, me = fit(checker, site.arg(0, player), player, "the player"), Read(player, site.span, Local("me", player))
    tests = [_has_move(site, name, me) for name in site.written[1:]]
    return Let(TRUTH, site.span, me.local, who, Operation(TRUTH, site.span, "or", tests) if tests[1:] else tests[0])


def _has_move(site: Site, name: Syntax, me: Read) -> Expr:
    checker, span = site.checker, name.span
    if not (action := checker.actions.get(name.text)):
        checker.unknown("unknown-name", "action", span.text, span, checker.actions)
    if any(each.kind == "can" and each.name == action.name for each in site.scope.calls):
        checker.fail("recursion", f"whether '{action.name}' is possible would depend on itself", span)
    asking = replace(action, kind="can")  # an action's steps may ask about the action itself
    scope = Scope(me=me, calls=(*(each for each in site.scope.calls if each.kind == "can"), asking))
    node = action.node if isinstance(action.node, Mapping) else Mapping({}, {}, action.span)
    choices, clauses, count = [], [Clause(None, truth(True, span))], 1
    for key, written in entries(node, "choose"):
        choices.append(choice := choice_of(checker, scope, me, key.text, written))
        scope = scope.bind(key.text, Read(choice.local.type, key.span, choice.local))
        clauses += [Clause(choice.local, choice.domain), *(Clause(None, guard) for guard in choice.guards)]
        count *= most(choice.domain)
    tests = conjuncts(all_of(checker, scope, when)) if (when := node.get("when")) else []
    clauses += [Clause(None, test) for test in (*tests, *trials.afterwards(checker, scope, me, node, choices))]
    return Call(TRUTH, span, "any", [Each(Many(TRUTH, count), span, clauses, truth(True, span))])


@builtin("repetitions(name, ...)", "how often these variables and zones have been as they are now, counting this time")
def _repetitions(site: Site) -> Expr:
    _refuse_in_strategies(site)
    checker, model = site.checker, site.checker.model
    families = tuple(sorted({_part(site, name) for name in site.written}, key=lambda family: family.name))
    history = next((each for each in model.histories if each.families == families), None)
    if history is None:
        if site.scope.setting != "rules":
            message = "positions are remembered only for a `repetitions` of the same names in the rules"
            checker.fail("wrong-arguments", message, site.span)
        slots = (Number(0, limits.POSITIONS),)
        name = f"positions {len(model.histories)}"
        model.ledger[name] = Variable(name, model.cell_count, slots, "everyone", True, UNKNOWN, None, builtin=True)
        model.histories.append(history := History(families, model.ledger[name], site.span))
    return site.call(Number(1, limits.POSITIONS + 1), number(model.histories.index(history), site.span))


def _part(site: Site, name: Syntax) -> Family:
    family = family_named(site.checker, site.scope, name.text) if name.kind == "name" else None
    if family is None or (isinstance(family, Variable) and family.builtin and name.text != "next_player"):
        hint = "name whole variables and zones, with no brackets, and `next_player` if it matters whose turn it is"
        site.checker.fail("wrong-type", f"`{name.span.text}` cannot be part of a position", name.span, hint)
    return family
