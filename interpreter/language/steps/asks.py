"""Decisions: who is asked, and the actions on offer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import prod

from interpreter.diagnostics import Span, limits
from interpreter.language.checker import AlreadyReported, Checker, Scope, required
from interpreter.language.components.building import per_player
from interpreter.language.expressions.checking import all_of, expression
from interpreter.language.expressions.fitting import as_list, fit, mismatch, truth
from interpreter.language.expressions.names import every, kept
from interpreter.language.expressions.operators import comparison
from interpreter.language.expressions.sentences import sentence
from interpreter.language.model import Branch
from interpreter.language.program import Ask, Choice, Exit, For, If, Loop, Offer, Step, Store, walk
from interpreter.language.steps import trials
from interpreter.language.steps.choices import (
    FEWER,
    TOO_MANY,
    among_copies,
    choice_of,
    conjuncts,
    form_of,
    has_one_size,
)
from interpreter.language.steps.desugaring import reached, snapshot
from interpreter.language.steps.endings import end_tests
from interpreter.language.tree import (
    Call,
    Const,
    Expr,
    Local,
    Read,
    Stored,
    Wrong,
    item_type,
    most,
)
from interpreter.language.types import (
    NOTHING,
    TRUTH,
    UNKNOWN,
    Many,
    join,
)
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.lookup import entries, flag, scalars, word

Steps = Callable[[Checker, Scope, Node | None], list[Step]]


def ask_step(checker: Checker, scope: Scope, step: Mapping, steps: Steps) -> list[Step]:
    """The `ask` verb."""
    player, written = checker.model.player, required(step, "ask")
    out: list[Step] = []
    seat: Expr = Const(player, written.span, 0)
    with checker.attempt():
        asked = expression(checker, scope, written, player)
        if isinstance(asked.type, Many) or scope.secretly:
            return _joint_ask(checker, scope, step, asked, steps)
        seat = snapshot("asked", fit(checker, asked, player, "the player"), out)
    names = scalars(step.get("actions"))
    inline = entries(step, "one_of")
    last = next(iter(scalars(step.get("repeat_until"))), None)
    if last and all(each.text != last.text for each in (*names, *(key for key, _ in inline))):
        if last.text in checker.actions:
            names.append(last)
        else:
            inline.append((last, Mapping({}, {}, last.span)))
    offers = named_offers(checker, scope, seat, names, steps)
    offers += _inline_offers(checker, scope, seat, inline, steps)
    asking = ask(checker, scope, seat, offers, step, written.span, steps)
    if last is None:
        return [*out, asking]
    loop = Loop(step.span, [asking])
    for block in (*(offer.body for offer in offers if offer.form.name == last.text), asking.if_stuck):
        if block is not None:
            block.append(Exit(last.span, loop))
    return [*out, loop]


def _inline_offers(
    checker: Checker, scope: Scope, seat: Expr, inline: list[tuple[Scalar, Node]], steps: Steps
) -> list[Offer]:
    offers = []
    for key, node in inline:
        with checker.attempt():
            definition = node if isinstance(node, Mapping) else Mapping({"do": node}, {}, node.span)
            offers.append(_offer(checker, scope._replace(asked=seat), seat, key, definition, steps))
    return offers


def _joint_ask(checker: Checker, scope: Scope, step: Mapping, asked: Expr, steps: Steps) -> list[Step]:
    """Several players choose from the same state. Then the effects run, and then the `end` conditions, seat by seat."""
    player, span, out = checker.model.player, asked.span, list[Step]()
    if join(item_type(asked.type), player) is None:
        raise mismatch(checker, asked, "a player or a list of players")
    if last := step.get("repeat_until"):
        checker.report("wrong-type", "several players are asked only once", last.span, "put the `ask` in a `while`")
    if scope.together:
        hint = "ask them once the choices that were made together have been carried out"
        checker.report("wrong-type", "players cannot be asked together within such a choice", span, hint)
    seats = as_list(checker, asked)
    seats = snapshot("asked", Call(Many(player, most(seats), distinct=True), span, "distinct", [seats]), out)
    me = Read(player, span, Local("me", player))
    inner = scope._replace(me=me, asked=None, together=True)
    offers = named_offers(checker, inner, me, scalars(step.get("actions")), steps, test_ends=False)
    tests = end_tests(checker, inner) if offers else []
    offers += _inline_offers(checker, inner, me, entries(step, "one_of"), steps)
    sealing = _decision(checker, inner, me, offers, step, span, steps)
    if scope.secretly:
        clearing, opening = _in_secret(checker, sealing, seats)
        closing: list[Step] = [If(span, comparison(checker, "in", me, seats, span), tests)] if tests else []
        everyone = every(player.enum, span)
        return [*out, *(For(span, me.local, everyone, body) for body in (clearing, opening, closing) if body)]
    clearing, opening = sealed(checker, sealing, step)
    return [*out, *(For(span, me.local, seats, body) for body in ([*clearing, sealing], opening, tests) if body)]


def _in_secret(checker: Checker, asking: Ask, asked: Expr) -> tuple[list[Step], list[Step]]:
    """A seat's choice, and what carries it out. Whose turn it is cannot be hidden, so those not asked must `wait`."""
    span, me, about = asking.span, asking.seat, "Nothing is asked of you, but the others must not know that."
    definition = Mapping({"about": Scalar(about, about, span)}, {}, span)
    if any(offer.form.name == "wait" for offer in asking.offers):
        checker.report("duplicate-name", "'wait' is the move of those who are not asked", span, "rename the action")
    waiting = Offer(form_of(checker, Scalar("wait", "wait", span), definition, []), [], [], [], None, True)
    checker.model.simultaneous = True
    asking.stage, asking.envelope, asking.unwitnessed = "seal", envelope(checker, me), True
    idling = replace(asking, offers=[waiting], if_stuck=None)
    choosing: list[Step] = [If(span, comparison(checker, "in", me, asked, span), [asking], [idling])]
    opening: list[Step] = [replace(idling, offers=[*asking.offers, waiting], stage="open")]
    if asking.if_stuck is not None:
        stuck = _stuck(checker, me)
        choosing.insert(0, Store(span, stuck, truth(False, span)))
        opening.append(If(span, stuck, asking.if_stuck))
        asking.if_stuck = [Store(span, stuck, truth(True, span)), replace(idling)]
    return choosing, opening


def _stuck(checker: Checker, seat: Expr) -> Stored:
    if "stuck" not in checker.model.ledger:
        checker.model.ledger["stuck"] = per_player(checker, "stuck", TRUTH, False)
    return kept(checker, "stuck", seat.span, seat)


def sealed(checker: Checker, asking: Ask, node: Mapping) -> tuple[list[Step], list[Step]]:
    """Turn a decision into one that is only noted. Gives the steps that go before it, and those that carry it out."""
    model, span, me = checker.model, asking.span, asking.seat
    model.simultaneous = True
    asking.stage, asking.envelope = "seal", envelope(checker, me)
    opening: list[Step] = [replace(asking, stage="open", if_stuck=None)]
    clearing: list[Step] = [Store(span, asking.envelope, Const(NOTHING, span, None))]
    if asking.if_stuck and isinstance(node.get("if_stuck"), Sequence):
        # These steps are effects too, so they wait until all have chosen.
        stuck = _stuck(checker, me)
        clearing.append(Store(span, stuck, truth(False, span)))
        opening = [If(span, stuck, asking.if_stuck, opening)]
        asking.if_stuck = [Store(span, stuck, truth(True, span))]
    return clearing, opening


def envelope(checker: Checker, seat: Expr) -> Stored:
    """Where a seat's sealed choice waits."""
    if "sealed" not in checker.model.ledger:
        checker.model.ledger["sealed"] = per_player(checker, "sealed", UNKNOWN, None)
    return kept(checker, "sealed", seat.span, seat)


def ask(
    checker: Checker, scope: Scope, seat: Expr, offers: list[Offer], node: Mapping, span: Span, steps: Steps
) -> Ask:
    """A decision among offers, which everyone sees being made."""
    if scope.secretly:
        checker.report("wrong-type", "a `pick` or a reaction cannot be secret", span, "use an `ask`")
    return _decision(checker, scope, seat, offers, node, span, steps)


def _decision(
    checker: Checker, scope: Scope, seat: Expr, offers: list[Offer], node: Mapping, span: Span, steps: Steps
) -> Ask:
    seen: set[str] = set()
    for offer in offers:
        if offer.form.name in seen:
            checker.report("duplicate-name", f"'{offer.form.name}' is offered twice here", span)
        seen.add(offer.form.name)
    if sum(prod(most(choice.domain) for choice in offer.choices) for offer in offers) > limits.CHOICES:
        checker.report("limit", TOO_MANY, span, FEWER)
    if_stuck = None
    if written := node.get("if_stuck"):
        if_stuck = [reached(checker, Branch("stuck", "if_stuck", written.span)), *steps(checker, scope, written)]
    return Ask(span, seat, offers, if_stuck)


def named_offers(
    checker: Checker, scope: Scope, seat: Expr, names: list[Scalar], steps: Steps, *, test_ends: bool = True
) -> list[Offer]:
    """Actions from the `actions` section, in which `me` is the one who is asked.

    Without `test_ends`, the caller tests the `end` conditions itself once the turn is over.
    """
    offers = []
    for name in _with_companions(checker, names):
        with checker.attempt():
            action = checker.actions.get(name.text)
            if action is None:
                checker.unknown("unknown-name", "action", name.text, name.span, checker.actions)
            inner = checker.enter(scope, action, name.span)._replace(me=seat, asked=None, quiet=False)
            skipping = ("turn", "phase", "round") if test_ends else ("phase", "round")
            acting = inner._replace(tested_exits=skipping)
            definition = action.node if isinstance(action.node, Mapping) else Mapping({}, {}, action.span)
            key = Scalar(action.name, action.name, action.span)
            offer = _offer(checker, acting, seat, key, definition, steps)
            offer.body += end_tests(checker, inner) if test_ends else []
            offers.append(offer)
    return offers


def _with_companions(checker: Checker, names: list[Scalar]) -> list[Scalar]:
    """The names, each followed by those of the actions that say that they go with it."""
    offered = list(names)
    for at, name in enumerate(offered):
        taken = {each.text for each in offered}
        going = [each for each in checker.actions.values() if word(each.node, "goes_with") == name.text]
        offered[at + 1 : at + 1] = [Scalar(each.name, each.name, each.span) for each in going if each.name not in taken]
    return offered


def _offer(checker: Checker, scope: Scope, seat: Expr, name: Scalar, node: Mapping, steps: Steps) -> Offer:
    scope = scope._replace(quiet=scope.quiet or flag(node, "quietly"))
    choices = []
    for key, written in entries(node, "choose"):
        value: Expr = Wrong(UNKNOWN, key.span)
        with checker.attempt():
            choices.append(choice := choice_of(checker, scope, seat, key.text, written))
            value = Read(choice.local.type, key.span, choice.local)
        scope = scope.bind(key.text, value)
    when = node.get("when")
    conditions = conjuncts(all_of(checker, scope, when)) if when else []
    says = sentence(checker, scope, node.get("say"))
    body = [reached(checker, Branch("action", name.text, name.span)), *steps(checker, scope, node.get("do"))]
    open_ended = [choice for choice in choices if choice.field.naming == "subset" and not has_one_size(choice.domain)]
    if len(open_ended) > 1:
        message = f"'{open_ended[0].field.name}' and '{open_ended[1].field.name}' would run together in a typed move"
        hint = "give one of them a fixed size, or ask for the second in a step of its own"
        checker.report("wrong-arguments", message, open_ended[1].span, hint)
    if len(choices) < len(entries(node, "choose")):
        checker.broken.add(name.text)
        raise AlreadyReported
    if not flag(node, "secret") and not scope.secretly:
        _warn_of_open_secrets(checker, name, choices, body)
    choices = [among_copies(choice, choices[at + 1 :], conditions) for at, choice in enumerate(choices)]
    conditions += trials.afterwards(checker, scope, seat, node, choices)
    return Offer(form_of(checker, name, node, choices), choices, conditions, body, says, scope.quiet)


def _warn_of_open_secrets(checker: Checker, name: Scalar, choices: list[Choice], body: list[Step]) -> None:
    """A choice that is written into a secret variable is no secret if everyone saw it being made."""
    secrets = {variable for variable in checker.model.variables.values() if variable.seen_by != "everyone"}
    chosen = {choice.local for choice in choices}
    for step in walk(body) if secrets and chosen else ():
        if (
            isinstance(step, Store)
            and step.target.variable in secrets
            and step.value.free & chosen
            and not step.value.reads_state
        ):
            message = f"'{step.target.variable.name}' is secret, but everyone sees the choices of '{name.text}'"
            checker.report("open-secret", message, step.span, "add `secret: true` to the action", warn=True)
