"""The agent `random`."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from interpreter.agents.seat import Seat
from interpreter.engine import Action

T = TypeVar("T")


def pick(options: Sequence[T], rng: Random) -> T:
    """Like `rng.choice`, whose results Python does not promise to keep from one version to the next."""
    return options[int(rng.random() * len(options))]


class RandomAgent:
    def choose(self, seat: Seat, rng: Random) -> Action:
        return pick(seat.legal_actions(), rng)
