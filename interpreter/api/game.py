"""Loading a game, and its states."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from interpreter.engine import Machine, Rules
from interpreter.spec import read_spec


class State(Machine):
    """A game in progress."""

    __slots__ = ()


class Game(Rules[State]):
    """A spec, loaded for a number of players, some variants and the values of its options."""

    machine = State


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
