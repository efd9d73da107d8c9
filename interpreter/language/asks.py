"""Decisions: the actions on offer, their choices, and the ids that name them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import prod

from interpreter.diagnostics import Span, limits
from interpreter.language.checker import Checker, Scope, Spoiled, required
from interpreter.language.components import per_player
from interpreter.language.expressions import all_of, expression
from interpreter.language.fitting import fit, mismatch, need_list, quoted, truth
from interpreter.language.model import Branch, Field, Form, piece_type
from interpreter.language.names import kept
from interpreter.language.program import Ask, Choice, Exit, For, If, Loop, Offer, Step, Store, walk
from interpreter.language.tree import (
    Call,
    Clause,
    Const,
    Contents,
    Each,
    Expr,
    Local,
    Operation,
    Read,
    Stored,
    Wrong,
    item_type,
    most,
    tells_copies_apart,
)
from interpreter.language.types import (
    NOTHING,
    TRUTH,
    UNKNOWN,
    Many,
    Named,
    Number,
    Piece,
    Truth,
    join,
    may_be_none,
    or_none,
    values_of,
)
from interpreter.language.writing import as_list, end_tests, reached, sentence, snapshot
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
        if isinstance(asked.type, Many):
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
    clearing, opening = sealed(checker, sealing := ask(checker, inner, me, offers, step, span, steps), step)
    return [*out, *(For(span, me.local, seats, body) for body in ([*clearing, sealing], opening, tests) if body)]


def sealed(checker: Checker, asking: Ask, node: Mapping) -> tuple[list[Step], list[Step]]:
    """Turn a decision into one that is only noted. Gives the steps that go before it, and those that carry it out."""
    model, span, me = checker.model, asking.span, asking.seat
    model.simultaneous = True
    asking.stage, asking.envelope = "seal", envelope(checker, me)
    opening: list[Step] = [replace(asking, stage="open", if_stuck=None)]
    clearing: list[Step] = [Store(span, asking.envelope, Const(NOTHING, span, None))]
    if asking.if_stuck and isinstance(node.get("if_stuck"), Sequence):
        # These steps are effects too, so they wait until all have chosen.
        if "stuck" not in model.ledger:
            model.ledger["stuck"] = per_player(checker, "stuck", TRUTH, False)
        stuck = kept(checker, "stuck", span, me)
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
    """A decision among offers, for an `ask` or a phase."""
    seen: set[str] = set()
    for offer in offers:
        if offer.form.name in seen:
            checker.report("duplicate-name", f"'{offer.form.name}' is offered twice here", span)
        seen.add(offer.form.name)
    if sum(prod(most(choice.domain) for choice in offer.choices) for offer in offers) > limits.CHOICES:
        checker.report("limit", _TOO_MANY, span, _FEWER)
    if_stuck = None
    if written := node.get("if_stuck"):
        if_stuck = [reached(checker, Branch("stuck", "if_stuck", written.span)), *steps(checker, scope, written)]
    return Ask(span, seat, offers, if_stuck)


_TOO_MANY = f"this decision may have more than the limit of {limits.CHOICES:,} possible moves"
_FEWER = "bound each choice, as in `1..min(n, 10)`, give zones a `capacity`, or ask in several steps"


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
            choices.append(choice := _choice(checker, scope, seat, key.text, written))
            value = Read(choice.local.type, key.span, choice.local)
        scope = scope.bind(key.text, value)
    when = node.get("when")
    conditions = _conjuncts(all_of(checker, scope, when)) if when else []
    says = sentence(checker, scope, node.get("say"))
    body = [reached(checker, Branch("action", name.text, name.span)), *steps(checker, scope, node.get("do"))]
    open_ended = [choice for choice in choices if choice.field.naming == "subset" and not _has_one_size(choice.domain)]
    if len(open_ended) > 1:
        message = f"'{open_ended[0].field.name}' and '{open_ended[1].field.name}' would run together in a typed move"
        hint = "give one of them a fixed size, or ask for the second in a step of its own"
        checker.report("wrong-arguments", message, open_ended[1].span, hint)
    if len(choices) < len(entries(node, "choose")):
        checker.broken.add(name.text)
        raise Spoiled
    if not flag(node, "secret"):
        _warn_of_open_secrets(checker, name, choices, body)
    choices = [_among_copies(choice, choices[at + 1 :], conditions) for at, choice in enumerate(choices)]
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
            and not step.value.live
        ):
            message = f"'{step.target.variable.name}' is secret, but everyone sees the choices of '{name.text}'"
            checker.report("open-secret", message, step.span, "add `secret: true` to the action", warn=True)


def _among_copies(choice: Choice, later: list[Choice], conditions: list[Expr]) -> Choice:
    """The first piece of a kind in a domain stands for all, so tests that tell copies apart must narrow the domain.

    Otherwise `second != first` would rule out a pair of one kind.
    """
    if choice.field.naming != "kind" or len((sort := piece_type(choice.field.type)).kinds) == len(sort.pieces):
        return choice
    unchosen = {each.local for each in later}
    # A condition that can fault may rest on those before it, so it cannot be tested early.
    early = [test for test in conditions if not test.risky and not test.free & unchosen]
    tests = [*choice.guards, *(test for test in early if tells_copies_apart(test, choice.local))]
    if not any(tells_copies_apart(test, choice.local) for test in tests):
        return choice
    domain, local = choice.domain, choice.local
    clauses = [Clause(local, domain), *(Clause(None, test) for test in tests)]
    narrowed = Each(domain.type, domain.span, clauses, Read(local.type, domain.span, local))
    return replace(choice, domain=narrowed, guards=[])


def _conjuncts(test: Expr) -> list[Expr]:
    if isinstance(test, Operation) and test.op == "and":
        return [each for operand in test.operands for each in _conjuncts(operand)]
    return [] if isinstance(test, Const) and test.value else [test]


def form_of(checker: Checker, name: Scalar, node: Mapping, choices: list[Choice]) -> Form:
    """One form serves every place that offers the same action."""
    fields = tuple(choice.field for choice in choices)
    if (name.span, fields) not in checker.forms:
        if prod(field.size for field in fields) > limits.NUMBER:
            checker.fail("limit", _TOO_MANY, name.span, _FEWER)
        model = checker.model
        form = Form(name.text, fields, model.action_count, word(node, "about"), flag(node, "secret"), name.span)
        model.forms.append(form)
        checker.forms[name.span, fields] = form
    return checker.forms[name.span, fields]


def _choice(checker: Checker, scope: Scope, seat: Expr, name: str, node: Node) -> Choice:
    domain = expression(checker, scope._replace(by_name=True), node)
    item = need_list(checker, domain).item
    local, guards = Local(name, or_none(item, False)), []
    if isinstance(domain, Each) and (source := filtered_local(domain)) and not may_be_none(item):
        local, guards = source, [each for clause in domain.clauses[1:] for each in _conjuncts(clause.expr)]
        domain = domain.clauses[0].expr
    domain = as_list(checker, domain)
    return Choice(local, field_of(checker, seat, name, domain), domain, guards, node.span)


def filtered_local(each: Each) -> Local | None:
    """The `x` of `x for x in xs if c`."""
    first, *rest = each.clauses
    plain = isinstance(each.element, Read) and each.element.local is first.local
    return first.local if plain and not any(clause.local for clause in rest) else None


def field_of(checker: Checker, seat: Expr, name: str, domain: Expr) -> Field:
    type = need_list(checker, domain).item
    match type:
        case Piece() if isinstance(domain, Contents) and domain.zone.ordered:
            return Field(name, type, "position", max(1, domain.zone.capacity))
        case Piece(sort):
            if isinstance(domain, Contents) and _is_blind(checker, domain, seat):
                message = f"the player cannot see the pieces of {quoted(domain)}, and it has no order to pick by"
                hint = "leave out `ordered: false`; `shuffle` it first if its order would give something away"
                checker.fail("unordered-zone", message, domain.span, hint)
            return Field(name, type, "kind", max(1, len(sort.kinds)))
        case Many(Number() | Named() as item) if len(values_of(item)) <= limits.SUBSET and _is_subsets(domain):
            return Field(name, type, "subset", 2 ** len(values_of(item)))
        case Number() | Named() | Truth():
            if len(values_of(type)) > limits.CHOICES:
                checker.fail(
                    "limit",
                    f"{quoted(domain)} has no useful bound, so its moves cannot be numbered",
                    domain.span,
                    _FEWER,
                )
            return Field(name, type, "value", len(values_of(type)))
    cure = "have the player choose several pieces with a `pick` step" if isinstance(item_type(type), Piece) else None
    raise mismatch(checker, domain, "a list of numbers, named values or pieces, or `subsets` of values", cure)


def _is_subsets(domain: Expr) -> bool:
    """Whether each item is a set of values in their own order, as the bits of an id can name it."""
    if isinstance(domain, Const):
        return all(None not in each and list(each) == sorted(set(each)) for each in domain.value)
    return isinstance(domain, Call) and domain.name == "subsets"


def _has_one_size(subsets: Expr) -> bool:
    """Whether all the subsets of one decision are of the same size."""
    if isinstance(subsets, Const):
        return len({len(each) for each in subsets.value}) <= 1
    return isinstance(subsets, Call) and not isinstance(subsets.args[1].type, Many)


def _is_blind(checker: Checker, zone: Contents, seat: Expr) -> bool:
    """Whether the chooser surely cannot see the zone. What is less sure is left to the search for leaks."""
    seen_by = zone.zone.seen_by
    if seen_by not in ("owner", "others"):
        return seen_by == "nobody"
    owner = zone.indexes[zone.zone.per.index(checker.model.player)]
    if not isinstance(owner, Read) or not isinstance(seat, Read):
        return False
    return seen_by == "others" and owner.local is seat.local
