"""Writing a decision: the pause, or in a random playout the draw, and the way into the chosen action."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

from interpreter.compiler import choices
from interpreter.compiler.context import ENTRY, Context
from interpreter.compiler.expressions import value
from interpreter.compiler.writer import Writer, tuple_of
from interpreter.diagnostics import Diagnostic, limits
from interpreter.language import layout
from interpreter.language.model import Model
from interpreter.language.program import Ask, Offer, Step
from interpreter.language.tree import Local


class Case(NamedTuple):
    """One arm of a branch: its test, what it first does when it is not being resumed, and its steps."""

    test: str
    steps: list[Step]
    enter: Callable[[], None] | None = None


def endless(ask: Ask) -> Diagnostic:
    message = f"the game has not ended after the limit of {limits.DECISIONS:,} decisions"
    return Diagnostic("endless-game", message, ask.span, "is there an `until` or an `end` that is sure to be reached?")


def decide(w: Context, ask: Ask) -> list[Case]:
    """Write all that sets `choice`, and give the arms that then carry it out."""
    names = {offer: [w.fresh() for _ in offer.choices] for offer in ask.offers}
    nested = any(map(w.extent, ask.blocks))  # whether play can be resumed within the chosen action
    sealed = ""
    if ask.stage == "open":
        assert ask.envelope
        with w.running(nested):
            sealed = w.keep(envelope := value(w, ask.envelope))
            w.line(f"{envelope} = None; choice = {sealed}[0] if {sealed} else -1")
    elif w.mode == "random":
        with w.under(f"if at == {w.pauses[ask]}"):
            w.resume(ask)
        with w.running(nested):
            _draw(w, ask, names)
    else:
        w.frames[ask] = [local for local, _ in w.frame]
        with w.running():
            _pause(w, ask)
        with w.under(f"elif at == {w.pauses[ask]}" if nested else "else"):
            w.resume(ask)
    cases = [
        Case(
            _is_of(offer, exact=w.mode == "random" and not sealed),
            [] if ask.stage == "seal" else offer.body,
            partial(_enter, w, ask, offer, names[offer], sealed),
        )
        for offer in ask.offers
    ]
    return [*cases, Case("", ask.if_stuck or [])] if ask.if_stuck is not None or sealed else cases


def _is_of(offer: Offer, *, exact: bool = False) -> str:
    """Whether `choice` is a move of this offer. A random draw is `exact`: it gives the offer's first id for all."""
    ids = offer.form.ids
    return f"choice == {ids.start}" if exact or len(ids) == 1 else f"{ids.start} <= choice < {ids.stop}"


def _stuck(w: Context, ask: Ask) -> None:
    if ask.if_stuck is not None:
        w.line("choice = -1")
        return
    problem = Diagnostic(
        "stuck-player",
        "{value} has to act here, but has no legal move",
        ask.span,
        "offer an action that is always possible, or say what happens with `if_stuck`",
    )
    w.line(f"fail({w.known(problem)}, {w.known(w.model.player.enum.values)}[{value(w, ask.seat)}])")


def _pause(w: Context, ask: Ask) -> None:
    choices.list_legal(w, ask.offers)
    with w.under("if legal"):
        w.pause(ask, actor=value(w, ask.seat), offer="legal")
    _stuck(w, ask)


def _draw(w: Context, ask: Ask, names: dict[Offer, list[str]]) -> None:
    if ask.offers and not any(offer.choices or offer.conditions for offer in ask.offers):
        bases = w.known(tuple(offer.form.base for offer in ask.offers))
        w.line(f"choice = {bases}[floor(rnd() * {len(ask.offers)})]")
    else:
        _search(w, ask, names)
    with w.under("if choice >= 0") if ask.if_stuck is not None else nullcontext():
        w.line(f"V[{layout.DECISIONS}] = decisions = decisions + 1" + (f"; fuel = {limits.REPEATS}" * w.counts_repeats))
        w.line(f"if decisions > {limits.DECISIONS}: fail({w.known(endless(ask))})")


def _search(w: Context, ask: Ask, names: dict[Offer, list[str]]) -> None:
    guessing = choices.can_guess(ask.offers)
    if guessing:
        with choices.sharing(w, ask.offers, searches=False):
            choices.guess(w, ask.offers, names)
    with w.under("else") if guessing else nullcontext():
        choices.list_legal(w, ask.offers, as_values=True)
        with w.under("if legal"):
            w.line("move = legal[floor(rnd() * len(legal))]; choice = move[0]")
            for offer in ask.offers:
                if offer.choices:
                    w.line(f"if choice == {offer.form.base}: {tuple_of(['_', *names[offer]])} = move")
        with w.under("else"):
            _stuck(w, ask)


def _enter(w: Context, ask: Ask, offer: Offer, names: list[str], sealed: str) -> None:
    if sealed and names:
        w.line(f"{tuple_of(names)} = {sealed}[2]")
    elif not sealed and w.mode != "random":
        choices.decode(w, offer, names)
    for choice, name in zip(offer.choices, names, strict=True):
        w.declare(choice.local, name)
    seat, values = value(w, ask.seat), tuple_of(names)
    if ask.stage == "seal":
        assert ask.envelope
        w.line(f"{value(w, ask.envelope)} = (choice, {ENTRY}, {values})")
        w.emit("Sealed", seat, "choice", values, ENTRY)
    elif w.traced:
        w.emit(
            "Acted", seat, "choice", values, f"{sealed}[1]" if sealed else ENTRY, w.words(offer.says), str(offer.quiet)
        )


def inspector(model: Model, ask: Ask, frame: list[Local | None]) -> Callable[..., Any]:
    """A function of the data paused at this ask and of any id of its offers.

    It gives the values of the choices as far as they can be made, and the position of the first of the offer's
    conditions that fails, if all are made and one does.
    """
    w = Writer(model, ask.span, strict=False)
    with w.main(["choice"]):
        kept = [w.fresh() for _ in frame]
        w.names.update({local: name for local, name in zip(frame, kept, strict=True) if local})
        w.line(f"{tuple_of(kept)} = V[{layout.FRAME}]")
        for offer in ask.offers:
            with w.at(offer.form.span), w.under(f"if {_is_of(offer)}"):
                _inspect(w, offer)
    return w.function()


def _inspect(w: Writer, offer: Offer) -> None:
    made: list[str] = []
    for at, choice in enumerate(offer.choices):
        name = w.keep("None")
        test = f"== {choices.code_in(offer, at)}: {name} ="
        choices.candidates(w, choice, lambda item, code: w.line(f"if {code} {test} {item}"), 50)  # noqa: B023
        w.names[choice.local] = name
        w.line(f"if {name} is None: return {tuple_of(made)}, None")
        for guard in choice.guards:
            w.line(f"if not {value(w, guard)}: return {tuple_of(made)}, None")
        made.append(name)
    for at, condition in enumerate(offer.conditions):
        w.line(f"if not {value(w, condition)}: return {tuple_of(made)}, {at}")
    w.line(f"return {tuple_of(made)}, None")
