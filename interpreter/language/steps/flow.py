"""Desugaring rounds, phases, turns and scoring to steps."""

from __future__ import annotations

from interpreter.diagnostics import Span, limits
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import all_of, condition, expression
from interpreter.language.expressions.fitting import ANY_NUMBER, bounded, fit, number, truth
from interpreter.language.expressions.names import every, kept, place
from interpreter.language.expressions.operators import arithmetic, comparison
from interpreter.language.model import Branch, Variable
from interpreter.language.program import (
    Assign,
    Block,
    Exit,
    For,
    Formula,
    Hold,
    If,
    Loop,
    Note,
    Reset,
    Step,
    Store,
    Update,
)
from interpreter.language.steps import asks, starter
from interpreter.language.steps.desugaring import local_variable, reached, snapshot
from interpreter.language.steps.endings import end_tests
from interpreter.language.steps.verbs import steps
from interpreter.language.tree import Call, Conditional, Const, Expr, ListOf, Local, Lookup, Operation, Read, Stored
from interpreter.language.types import NOTHING, TRUTH, Many, Named, Number
from interpreter.spec import Mapping, Node, Scalar
from interpreter.spec.lookup import flag, maps, scalars, section, word


def game(checker: Checker, parts: dict[str, Formula]) -> list[Step]:
    document, span = checker.document, checker.model.span
    playing, scoring, rounds = Block(span), Block(span), Loop(span)
    scope = Scope(exits={"round": playing, "game": playing})
    round, first = kept(checker, "round", span), kept(checker, "starter", span)
    playing.body = [Block(span, steps(checker, scope._replace(in_setup=True), document.get("setup"))), Hold(span)]
    for index, (name, phase) in enumerate(maps(document, "phases")):
        with checker.attempt():
            playing.body.append(_phase(checker, scope, index, name, phase))
    before = section(document, "scoring")
    scoring.body = steps(checker, Scope(exits={"game": scoring}), before.get("before") if before else None)
    counting, is_scored_once = [scoring, *_bank(checker, parts, span)], flag(before, "once")
    rounds.body = [
        Note(span, "RoundBegan", [round, first]),
        Store(span, kept(checker, "next_player", span), first),
        *starter.update_marker(checker, span),
        playing,
        *([] if is_scored_once else counting),
        *_last_round(checker, rounds),
    ]
    if checker.model.has_rounds:
        # Rules never set this cell. It stops a game after a given round, to show the table as that round left it.
        last = Variable("last round", checker.model.cell_count, (), "everyone", True, ANY_NUMBER, 0, builtin=True)
        checker.model.ledger[last.name] = last
        is_last = Operation(TRUTH, span, "==", [round, kept(checker, last.name, span)])
        following = arithmetic(checker, scope, "+", round, number(1, span), span)
        rounds.body += [
            If(span, is_last, [Exit(span, rounds)]),
            Store(span, round, following),
            starter.pass_on(checker, _next(checker, first, _direction_of_play(checker)), span),
            Store(span, kept(checker, "first phase", span), number(0, span)),
            Reset(span),
        ]
    return [rounds, *(counting if is_scored_once else []), Note(span, "Ended", [kept(checker, "ending", span)])]


_DIRECTIONS = {"clockwise": 1, "anticlockwise": -1, "counterclockwise": -1}


def _direction_of_play(checker: Checker) -> int:
    """That of the first phase in which the players take turns one after another."""
    written = (word(phase, "turns") for _, phase in maps(checker.document, "phases"))
    return next((_DIRECTIONS[turns] for turns in written if turns in _DIRECTIONS), 1)


def _next(checker: Checker, seat: Expr, direction: int) -> Expr:
    count = checker.model.players
    return Lookup(checker.model.player, seat.span, tuple((at + direction) % count for at in range(count)), seat)


def _count(checker: Checker, scope: Scope, node: Node, what: str) -> Expr:
    with checker.attempt():
        return fit(checker, expression(checker, scope, node), ANY_NUMBER, what)
    return number(1, node.span)


def _times(checker: Checker, count: Expr, body: list[Step]) -> Step:
    if isinstance(count, Const) and count.value == 1:
        return Block(count.span, body)
    # The limit on a range is for lists, and this one is only counted through.
    most = max(0, count.type.high) if isinstance(count.type, Number) else 0
    passes = Operation(Many(ANY_NUMBER, most), count.span, "..", [number(1, count.span), count])
    return For(count.span, Local("pass", ANY_NUMBER), passes, body)


def _last_round(checker: Checker, rounds: Loop) -> list[Step]:
    """The tests that end the game once a round is scored."""
    span, written = rounds.span, section(checker.document, "rounds")
    if written is None:
        return [Exit(span, rounds)]
    rounds.span = written.span
    tests = [comparison(checker, "!=", kept(checker, "ending", span), Const(NOTHING, span, None), span)]
    if count := written.get("count"):
        last = _count(checker, Scope(), count, "the number of rounds")
        tests.append(comparison(checker, ">=", kept(checker, "round", span), last, count.span))
    if until := written.get("until"):
        tests.append(condition(checker, Scope(), until))
    return [If(test.span, test, [Exit(span, rounds)]) for test in tests]


def _bank(checker: Checker, parts: dict[str, Formula], span: Span) -> list[Step]:
    """Add the round's points. Every seat's parts are evaluated before any score changes."""
    if not parts:
        return []
    model, scope = checker.model, Scope()
    seat = Local("me", model.player)
    me = Read(model.player, span, seat)
    adding: list[Step] = []
    points: list[Expr] = []
    totals: list[Expr] = []
    for name, formula in parts.items():
        adding.append(Assign(formula.expr.span, formula.params[0], me))
        points.append(snapshot(name, formula.expr, adding))
        banked = place(checker, model.parts[name], [me], formula.expr.span)
        assert isinstance(banked, Stored)
        adding.append(Store(banked.span, banked, arithmetic(checker, scope, "+", banked, points[-1], banked.span)))
        totals.append(banked)
    adding.append(Note(span, "Scored", [me, ListOf(Many(ANY_NUMBER, len(points)), span, points)]))
    listed = ListOf(Many(ANY_NUMBER, len(totals)), span, totals)
    widest = Number(-limits.NUMBER * len(totals), limits.NUMBER * len(totals))
    totalling = totals[0] if len(totals) == 1 else bounded(checker, Call(widest, totals[-1].span, "sum", [listed]))
    players = every(model.player.enum, span)
    return [
        For(span, seat, players, adding),
        For(span, seat, players, [Store(span, kept(checker, "score", span, me), totalling)]),
    ]


def _phase(checker: Checker, scope: Scope, index: int, name: Scalar, node: Mapping) -> Step:
    span = name.span
    which = Const(Named(checker.builtin_enums["Phase"]), span, index)
    turns = Block(span)
    inner = scope._replace(exits={**scope.exits, "phase": turns})
    turns.body = [Block(span, steps(checker, inner, node.get("before"))), *_turns(checker, inner, node, span)]
    body: list[Step] = [Note(span, "PhaseBegan", [which]), turns, Block(span, steps(checker, scope, node.get("after")))]
    if until := node.get("repeat_until"):
        body = [_repeated(checker, scope, node, until, body)]
    elif repeat := node.get("repeat"):
        body = [_times(checker, _count(checker, scope, repeat, "`repeat`"), body)]
    body = [reached(checker, Branch("phase", name.text, span)), Store(span, kept(checker, "phase", span), which), *body]
    if when := node.get("when"):
        body = [If(when.span, all_of(checker, scope, when), body)]
    return If(span, comparison(checker, "<=", kept(checker, "first phase", span), number(index, span), span), body)


def _repeated(checker: Checker, scope: Scope, node: Mapping, until: Node, body: list[Step]) -> Step:
    """With `repeat` as well, that is the most times that the phase is played."""
    repeat = node.get("repeat")
    whole = Block(until.span) if repeat else Loop(until.span)
    body = [*body, If(until.span, condition(checker, scope, until), [Exit(until.span, whole)])]
    whole.body = [_times(checker, _count(checker, scope, repeat, "`repeat`"), body)] if repeat else body
    return whole


def _turns(checker: Checker, scope: Scope, node: Mapping, span: Span) -> list[Step]:
    if not (node.get("actions") or node.get("turn")):
        if idle := next((key for key in _TURN_KEYS if key in node.keys), None):
            hint = "say what a turn is, with `actions` or `turn`"
            checker.fail(
                "no-turns", f"this phase has `{idle}`, but nothing happens in its turns", node.keys[idle].span, hint
            )
        return []
    out = _first_turn(checker, scope, node.get("first"), span)
    together = word(node, "turns") == "together"
    body, ending = _together(checker, scope, node, span) if together else _one_turn(checker, scope, node, span, out)
    if until := node.get("until"):
        body.append(If(until.span, condition(checker, ending, until), [Exit(until.span, scope.exits["phase"])]))
    if each := node.get("turns_each"):
        count = _count(checker, scope, each, "`turns_each`")
        seats = number(1 if together else checker.model.players, each.span)
        return [*out, _times(checker, arithmetic(checker, scope, "*", count, seats, each.span), body)]
    return [*out, Loop(span, body)]


_TURN_KEYS = ("turns", "first", "turns_each", "skip_if", "if_stuck", "until", "reversed_if")


def _first_turn(checker: Checker, scope: Scope, first: Node | None, span: Span) -> list[Step]:
    """Hand a phase's first turn to its `first`, unless an example has given that turn to someone."""
    if not any(phase.get("first") for _, phase in maps(checker.document, "phases")):
        return []
    player, given, handing = checker.model.player, kept(checker, "turn given", span), list[Step]()
    if first:
        with checker.attempt():
            seat = fit(checker, expression(checker, scope, first, player), player, "the first player")
            handing.append(Store(first.span, kept(checker, "next_player", span), seat))
    return [If(span, given, [Store(span, given, truth(False, span))], handing)]


def _one_turn(
    checker: Checker, scope: Scope, node: Mapping, span: Span, before: list[Step]
) -> tuple[list[Step], Scope]:
    """The steps of one turn, and the scope in which `until` is then tested. It may add steps `before` the first."""
    out: list[Step] = []
    next_turn = kept(checker, "next_player", span)
    me = snapshot("me", next_turn, out)
    if word(node, "turns") == "snake":
        following = _snaking(checker, me, before, out)
    else:
        following = _next(checker, me, _DIRECTIONS.get(word(node, "turns"), 1))
    after: list[Step] = []
    if written := node.get("reversed_if"):
        is_reversed = condition(checker, scope, written)
        was_reversed = snapshot("reversed", is_reversed, out)
        following = Conditional(following.type, span, was_reversed, _mirrored(checker, following, me), following)
        turned = Operation(TRUTH, written.span, "!=", [is_reversed, was_reversed])
        after.append(If(written.span, turned, [Store(span, next_turn, _mirrored(checker, next_turn, me))]))
    out.append(Store(span, next_turn, following))
    turn = Block(span)
    inner = scope._replace(me=me, exits={**scope.exits, "turn": turn})
    turn.body = [Note(span, "TurnBegan", [me]), *steps(checker, inner, node.get("turn"))]
    if actions := node.get("actions"):
        offers = asks.named_offers(checker, inner, me, scalars(actions), steps)
        turn.body.append(asks.ask(checker, inner, me, offers, node, actions.span, steps))
    elif "if_stuck" in node.keys:
        checker.report("no-turns", "`if_stuck` goes with `actions`", node.keys["if_stuck"].span, "put it on the `ask`")
    return [*out, _unless_skipped(checker, inner, node, [turn]), *after], inner


def _snaking(checker: Checker, me: Expr, before: list[Step], out: list[Step]) -> Expr:
    """Who is next, when the last player of each lap also begins the way back."""
    span, count = me.span, checker.model.players
    taken = local_variable("turns", Number(0, 2 * count - 1), number(0, span), before)
    steps_on = [*[1] * (count - 1), 0, *[-1] * (count - 1), 0]
    step = snapshot("step", Lookup(Number(-1, 1), span, tuple(steps_on), taken), out)
    out.append(Update(span, taken.local, Lookup(taken.type, span, (*range(1, 2 * count), 0), taken)))
    return Call(me.type, span, "next", [me, step, number(count, span)])


def _mirrored(checker: Checker, seat: Expr, me: Expr) -> Expr:
    """The seat that is as far from `me` the other way round."""
    count = checker.model.players
    away = Operation(Number(-count, count), seat.span, "-", [me, seat])
    return Call(me.type, seat.span, "next", [me, away, number(count, seat.span)])


def _unless_skipped(checker: Checker, scope: Scope, node: Mapping, body: list[Step]) -> Step:
    skip = node.get("skip_if")
    if skip is None or scope.me is None:
        return Block(node.span, body)
    return If(skip.span, condition(checker, scope, skip), [Note(skip.span, "TurnSkipped", [scope.me])], body)


def _together(checker: Checker, scope: Scope, node: Mapping, span: Span) -> tuple[list[Step], Scope]:
    """Everyone chooses from the same state; then the effects run, and then the `end` conditions, seat by seat."""
    model, actions = checker.model, node.get("actions")
    for key in ("turn", "first", "reversed_if"):
        if key in node.keys:
            checker.report("no-turns", f"a phase played together has no `{key}`", node.keys[key].span)
    seat, turn = Local("me", model.player), Block(span)
    me = Read(model.player, span, seat)
    asks.envelope(checker, me)  # its cells come before any that the actions add
    inner = scope._replace(me=me)
    acting = inner._replace(exits={**scope.exits, "turn": turn}, together=True)
    offers = asks.named_offers(checker, acting, me, scalars(actions), steps, test_ends=False)
    sealing = asks.ask(checker, acting, me, offers, node, actions.span if actions else span, steps)
    clearing, turn.body = asks.sealed(checker, sealing, node)
    bodies: list[list[Step]] = [
        [*clearing, _unless_skipped(checker, inner, node, [sealing])],
        [turn],
        end_tests(checker, inner),
    ]
    return [For(span, seat, every(model.player.enum, span), body) for body in bodies if body], scope
