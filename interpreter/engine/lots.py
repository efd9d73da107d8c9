"""Drawing lots for the first player.

The lot decides who takes the first seat, and the others keep their order round the table. So it suits any game, and
the rules, the game's chance and the record know nothing of it.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def draw_lot(seed: int, players: int) -> int:
    """Which of the players, from 0, goes first in the game with this seed."""
    return int(Random(f"lot {seed}").random() * players)


def starting_with(first: int, players: Sequence[T]) -> list[T]:
    """The same circle, beginning at another place."""
    return [players[(first + at) % len(players)] for at in range(len(players))]
