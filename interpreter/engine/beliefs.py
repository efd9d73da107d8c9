"""What is evaluated on one onlooker's knowledge of a state: a strategy's move, previews and guessed scores."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol

from interpreter.compiler.beliefs.modules import Guesses
from interpreter.diagnostics import SpecError
from interpreter.engine.position import Position
from interpreter.language.sight import Seat
from interpreter.runtime.beliefs.advice import NO_MOVE
from interpreter.runtime.beliefs.picture import picture
from interpreter.runtime.sandbox import ANSWER, RESULT, Sandbox
from interpreter.runtime.tracker.blocks import Blocks

_ME, _ONLOOKER = map(picture.address_of, ("me", "onlooker"))


class Known(Protocol):
    """An onlooker's block of the tracker, which has learnt all the events up to the state."""

    blocks: Blocks
    seat: Seat
    block: bytes


def mount(sandbox: Sandbox, state: Position, known: Known | None) -> None:
    sandbox.mount(state.block)
    sandbox.words[_ME] = address = known.blocks.base if known else 0
    if known:
        sandbox.mount(known.block, address)
        sandbox.words[_ONLOOKER] = known.blocks.number(known.seat)


def advise(state: Position, strategy: str, known: Known | None) -> int | None:
    """The id of a strategy's move for the actor, if any line applies. Raises SpecError.

    Without knowledge it reads the true table, which only a strategy without beliefs can do.
    """
    unit, sandbox = state.game.compiled.beliefs.adviser(strategy)

    def prepare() -> None:
        sandbox.pass_words(state.offer)
        mount(sandbox, state, known)

    with sandbox.lock:
        if sandbox.call(0, prepare):
            raise unit.error(sandbox)
        return None if (move := sandbox.words[RESULT]) == NO_MOVE else move


def guess(state: Position, known: Known, guesses: Guesses, questions: Iterable[tuple[int, int]]) -> list[Any]:
    """For each formula's number, with a seat or the id of a legal move: its value, or the SpecError that it met.

    A piece has its own number if its kind is known, and otherwise a number that no piece has.
    """
    sandbox, found = guesses.sandbox, list[Any]()

    def prepare() -> None:
        sandbox.words[ANSWER] = argument

    with sandbox.lock:
        mount(sandbox, state, known)
        for number, argument in questions:  # noqa: B007
            failed = sandbox.call(number, prepare)
            found.append(guesses.unit.error(sandbox) if failed else guesses.value(number, sandbox.words[RESULT]))
    return found


def guess_parts(state: Position, known: Known) -> list[dict[str, int | None]]:
    """For each seat, its points by part as they stand; None where that is unknowable, or makes no sense yet."""
    parts, seats = state.game.model.parts, range(state.game.players)
    questions = [(number, seat) for seat in seats for number in range(len(parts))]
    values = iter(guess(state, known, state.game.compiled.beliefs.parts, questions) if parts else ())
    return [
        {
            name: state.cell(finished.base + seat) + points if isinstance(points := next(values), int) else None
            for name, finished in parts.items()
        }
        for seat in seats
    ]


def guess_previews(state: Position, known: Known, moves: Iterable[int]) -> list[tuple[Any, ...] | SpecError]:
    """For some legal moves that have previews: the values of the holes."""
    game = state.game
    numbers = {form: number for number, form in enumerate(game.program.previews)}
    return guess(state, known, game.compiled.beliefs.previews, [(numbers[game.actions.form(id)], id) for id in moves])
