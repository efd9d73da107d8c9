"""The scores as they stood in the course of a game, found by replaying it."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.engine import Rules

STAGES = range(10, 100, 10)  # percentages of a game's decisions
HALFWAY = 50
# A replay costs as much as the game did, so later games are sampled. No number of seats shares a factor with 101.
_ALWAYS, _THEN_OF_101 = 200, 10


def is_followed(number: int) -> bool:
    return number < _ALWAYS or number % 101 < _THEN_OF_101


def standings(game: Rules, seed: int, history: Sequence[int]) -> dict[int, list[int]]:
    """By stage, the score of each seat."""
    moves, state, made = [entry for entry in history if entry >= 0], game.start(seed=seed), 0
    found: dict[int, list[int]] = {}
    scores: list[int] = []
    for stage in STAGES:
        due = -(-len(moves) * stage // 100)
        for move in moves[made:due]:
            state.advance(move)
        found[stage] = scores = state.scores if due > made or not scores else scores
        made = due
    return found
