"""Functions that look into the moves of the decision at which a game waits."""

from __future__ import annotations

from interpreter.compiler.lowering import loops, moves
from interpreter.compiler.lowering.boxes import Append, collect
from interpreter.compiler.lowering.context import ANSWER, Context
from interpreter.compiler.unit import Wait
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Label, Load, Value
from interpreter.language.program import Offer
from interpreter.language.types import Many, Number
from interpreter.runtime.registers import header

ALL_HOLD = -1


def enter_frame(w: Context, wait: Wait) -> None:
    """Bind the locals of a waiting ask."""
    frame = w.keep(Load(header.address_of("frame")))
    w.names |= wait.constants
    w.names |= {local: w.variable(Load(a.add(frame, offset)), local.name) for local, offset in wait.offsets.items()}


def _words(wait: Wait) -> Many:
    return Many(Number(0, 0), 1 + max(len(offer.choices) for offer in wait.ask.offers))


def choices(w: Context, wait: Wait) -> Value:
    """The values of the choices of the legal move in `registers.answer`, as a list."""

    def produce(append: Append) -> None:
        for offer in wait.ask.offers:
            with w.when(moves.is_move_of(offer, ANSWER)):
                for at, choice in enumerate(offer.choices):
                    w.names[choice.local] = value = w.keep(moves.decoded(w, offer, at, ANSWER))
                    append(value)

    enter_frame(w, wait)
    return collect(w, _words(wait), produce)


def verdict(w: Context, wait: Wait) -> Value:
    """For any move in `registers.answer`, a list: its choices as far as they can be made, and then a number.

    If all can be made, that is the position of the first condition that fails. Otherwise it is `ALL_HOLD`.
    """

    def produce(append: Append) -> None:
        failed = w.variable(ALL_HOLD, "failed")
        with w.block() as done:
            for offer in wait.ask.offers:
                with w.when(moves.is_move_of(offer, ANSWER)):
                    for at in range(len(offer.choices)):
                        append(_find(w, offer, at, done))
                    for at, condition in enumerate(offer.conditions):
                        w.set(failed, at)
                        loops.require(w, condition, done)
                    w.set(failed, ALL_HOLD)
        append(failed)

    enter_frame(w, wait)
    return collect(w, _words(wait), produce)


def _find(w: Context, offer: Offer, at: int, missing: Label) -> Value:
    """The value of a choice that has the move's code, if its domain has one that passes its guards."""
    candidates, value = moves.Candidates.of(choice := offer.choices[at]), w.variable(0, "choice")
    with w.block() as found:

        def consider() -> None:
            w.set(value, w.names[choice.local])
            w.leave(found, a.eq(w.value(candidates.code), moves.code_in(offer, at, ANSWER)))

        loops.clauses(w, candidates.clauses(), consider)
        w.leave(missing)
    w.names[choice.local] = value
    for guard in choice.guards:
        loops.require(w, guard, missing)
    return value
