"""What an agent is shown: one seat at the table."""

from __future__ import annotations

from random import Random
from typing import Any, NoReturn, Protocol
from weakref import WeakKeyDictionary

from interpreter.api import Game, State, game_of
from interpreter.engine import Action, Machine
from interpreter.knowledge import views
from interpreter.knowledge.resampling import resample


class Seat:
    """A game from one player's point of view. Views, logs and resamples are computed on demand."""

    __slots__ = ("__weakref__", "_number")

    def __init__(self, state: Machine, seat: int, /) -> None:
        if seat not in range(state.game.players):
            raise ValueError(f"this game's seats are 0 to {state.game.players - 1}, not {seat!r}")
        self._number = seat
        _STATES[self] = state

    @property
    def number(self) -> int:
        """Which seat this is, from 0."""
        return self._number

    @property
    def game(self) -> Game:
        """The rules."""
        return game_of(_STATES[self].game)

    def legal_actions(self) -> list[Action]:
        """This seat's moves; none unless it decides now."""
        state = _STATES[self]
        return state.legal_actions() if state.actor == self._number else []

    def moves(self) -> list[dict[str, Any]]:
        """The legal actions, each with what its choices point at."""
        return views.moves(_STATES[self], self._number)

    def view(self) -> dict[str, Any]:
        """What this seat sees now, and what it remembers."""
        return views.view(_STATES[self], self._number)

    def log(self, since: int = 0) -> list[dict[str, Any]]:
        """Every event so far, as this seat witnessed it."""
        return views.log(_STATES[self], self._number, since)

    def resample(self, rng: Random) -> State:
        """A new state that this seat cannot tell from the true one, free to be played on."""
        return State(resample(_STATES[self], self._number, rng))

    def __repr__(self) -> str:
        return f"<Seat P{self._number + 1}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Seat cannot be copied or pickled: keep its view(), its log() or a resample(rng)")


class Agent(Protocol):
    def choose(self, seat: Seat, rng: Random) -> Action | str:
        """One of the seat's legal actions, or its text."""


# Kept outside the seat, so that none of its attributes leads to the truth.
_STATES: WeakKeyDictionary[Seat, Machine] = WeakKeyDictionary()


def true_state(seat: Seat) -> Machine:
    """Internal: what a seat stands for, from which its knowledge is derived and at which `search:cheat` looks."""
    return _STATES[seat]
