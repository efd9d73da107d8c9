"""A decision: the pause or the random draw, and the way into the chosen action."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.compiler import events, faults
from interpreter.compiler.events import Event, Raw
from interpreter.compiler.faults import Fault
from interpreter.compiler.lowering import moves, repetitions
from interpreter.compiler.lowering.boxes import detached
from interpreter.compiler.lowering.context import ANSWER, DRAWING, TOP, Context
from interpreter.compiler.lowering.reports import WORD, holes, informing, latest_entry, report
from interpreter.compiler.unit import Wait
from interpreter.diagnostics import Diagnostic, limits
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Register, Value
from interpreter.language import ledger
from interpreter.language.program import Ask, Offer, Step
from interpreter.language.types import Piece
from interpreter.runtime import fuel
from interpreter.runtime.events import Tag
from interpreter.runtime.registers import NONE, header, registers

Steps = Callable[[list[Step], Callable[[], None]], None]
"""Lowers some steps in a scope of their own, which a prologue opens."""


def ask(w: Context, step: Ask, steps: Steps) -> None:
    if step.stage == "open":
        assert step.envelope
        cell = w.keep(a.add(w.value(step.envelope.address), w.layout.cells))
        choice = w.variable(Load(cell), "choice")
        w.store(cell, NONE)
    else:
        choice = _decide(w, step)
    with w.block() as done:
        for offer in step.offers:
            is_sure = offer is step.offers[-1] and step.if_stuck is None and step.stage != "open"
            with w.when(1 if is_sure else moves.is_move_of(offer, choice)), w.at(offer.form.span):
                steps([] if step.stage == "seal" else offer.body, lambda: _enter(w, step, offer, choice))  # noqa: B023
                w.leave(done)
        steps(step.if_stuck or [], lambda: None)


def _decide(w: Context, step: Ask) -> Register:
    """The id of the move that is made, or -1 if there is none."""
    repetitions.remember(w, w.value(step.seat))
    offers = [moves.Moves(offer) for offer in step.offers]
    free = frozenset().union(*(each.legal.free for each in offers))
    passed = [local for local, value in w.names.items() if local in free and not isinstance(value, int)]

    def function(name: str, lower: Callable[[Context, list[Value]], None]) -> tuple[Function, int]:
        inner, params = w.inner(), [Register(local.name) for local in passed]
        inner.names = {local: w.names[local] for local in free} | dict(zip(passed, params, strict=True))
        lower(inner, list(params))
        return Function(name, params, inner.body), inner.cost

    listing, cost = function("legal_moves", lambda inner, _: moves.list_legal(inner, offers))

    def lower_draw(inner: Context, params: list[Value]) -> None:
        moves.draw_legal(inner, offers, lambda: inner.call(listing, *params))

    drawing, _ = function("random_move", lower_draw)
    w.cost += cost
    args, seat, choice = [w.names[local] for local in passed], w.value(step.seat), w.variable(-1, "choice")
    with w.aside() as drawn, w.temporaries():
        w.allocations += 1
        w.set(choice, w.call(drawing, *args))
    with w.aside() as asked:
        with w.temporaries():
            w.allocations += 1
            legal = w.call(listing, *args)
        with w.when(a.length_of(legal)):
            _wait(w, step, seat, legal)
            w.set(choice, ANSWER)
    w.branch(DRAWING, drawn, asked)
    if step.if_stuck is None:
        hint = "offer an action that is always possible, or say what happens with `if_stuck`"
        stuck = Diagnostic("stuck-player", "{value} has to act here, but has no legal move", step.span, hint)
        w.check(a.lt(choice, 0), Fault(stuck, lambda seat, _: f"P{seat + 1}"), seat)
    with w.when(1 if step.if_stuck is None else a.ge(choice, 0)):
        decisions = w.layout.cells + ledger.DECISIONS
        w.check(a.ge(Load(decisions), limits.DECISIONS), faults.endless_game(step.span))
        w.store(decisions, a.add(Load(decisions), 1))
        w.run(fuel.next_decision)
    return choice


def _wait(w: Context, step: Ask, seat: Value, legal: Value) -> None:
    offsets: dict[Value, int] = {register: at for at, register in enumerate(w.saved)}
    constants = {local: value for local, value in w.names.items() if isinstance(value, int)}
    w.unit.asks.append(
        Wait(step, constants, {local: offsets[each] for local, each in w.names.items() if each in offsets})
    )
    w.store(w.layout.cells + ledger.ACTOR, seat)
    w.store(header.address_of("frame"), Load(TOP))
    w.store(registers.address_of("result"), legal)
    w.pause(len(w.unit.asks))


def _enter(w: Context, step: Ask, offer: Offer, id: Value) -> None:
    """Bind a move's choices, and report it. A sealed move keeps its entry and its pieces in the seat's envelope."""
    seat, entry = w.value(step.seat), latest_entry(w)
    envelope = a.add(a.mul(seat, w.layout.envelope), w.layout.envelopes)
    for at, choice in enumerate(offer.choices):
        with w.temporaries():
            if step.stage == "open" and isinstance(choice.field.type, Piece):
                value: Value = Load(a.add(envelope, 1 + at))
            else:
                value = detached(w, moves.decoded(w, offer, at, id), choice.local.type, lasting=True)
            w.names[choice.local] = w.lasting(value, choice.local.name)
    values = [(choice.field.type, w.names[choice.local]) for choice in offer.choices]
    count = len(values)

    def sealed(raw: Raw) -> Event:
        return events.Sealed(raw.subject, raw.detail, tuple(raw.payload[1:]), raw.payload[0], step.unwitnessed)

    if step.stage == "seal":
        assert step.envelope
        w.store(a.add(w.value(step.envelope.address), w.layout.cells), id)
        for at, (_, value) in enumerate((entry, *values)):
            w.store(a.add(envelope, at), value)
        report(w, Tag.SEALED, sealed, [entry, *values], seat, id)
        return
    with informing(w):
        spoken, words = holes(w, offer.says)

        def acted(raw: Raw) -> Event:
            payload = raw.payload
            return events.Acted(
                raw.subject, raw.detail, tuple(payload[1 : count + 1]), payload[0], words(payload), offer.quiet
            )

        payload = [(WORD, Load(envelope)) if step.stage == "open" else entry, *values, *spoken]
        report(w, Tag.ACTED, acted, payload, seat, id, secret=step.unwitnessed)
