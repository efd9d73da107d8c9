"""Loading a game, and its states."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Self

from interpreter.engine import Machine, Rules
from interpreter.knowledge import Seat, views
from interpreter.knowledge.legend import legend
from interpreter.knowledge.resampling import resample
from interpreter.spec import read_spec


class State(Machine):
    """A game in progress."""

    __slots__ = ()

    def view(self, seat: Seat) -> dict[str, Any]:
        """What a seat sees now and, under `memory`, what it remembers. None is a spectator."""
        return views.view(self, seat)

    def log(self, seat: Seat, since: int = 0) -> list[dict[str, Any]]:
        """Every event from number `since` on, as a seat witnessed it. None is a spectator."""
        return views.log(self, seat, since)

    def moves(self, seat: Seat) -> list[dict[str, Any]]:
        """The legal actions in words, with what each choice points at; empty unless the seat is to decide."""
        return views.moves(self, seat)

    def resample(self, seat: Seat, rng: Random) -> Self:
        """A state that the seat cannot tell from this one. It depends on `rng` and on what the seat has witnessed.

        Raises SpecError if the rules give so much away untold that no such state is found.
        """
        return resample(self, seat, rng)

    def copy(self) -> Self:
        """An independent, all-seeing state that will go on exactly as this one would, future chance included."""
        if self.memo is not None:
            self.memo.shared = True
        return Machine.copy(self)

    __copy__ = copy


class Game(Rules[State]):
    """A spec, loaded for a number of players, some variants and the values of its options."""

    machine = State

    def legend(self) -> dict[str, Any]:
        """What never changes, for whatever draws the game: its types, kinds, zones, variables, graphs and labels."""
        return legend(self.model)


def load(
    spec: str | os.PathLike[str],
    players: int | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, object] | None = None,
) -> Game:
    """Load a spec by its path, or a shipped game by its name.

    Raises SpecError if the spec is at fault, and ValueError if it does not offer these players, variants or options.
    """
    return Game(read_spec(spec), players, variants, options)
