from functools import cache
from pathlib import Path

import pytest

from interpreter import load

GAMES = Path(__file__).parent / "games"


@cache
def _game(name, players, variants, options):
    path = GAMES / f"{name}.yaml"
    return load(path if path.exists() else name, players, variants, dict(options))


@pytest.fixture
def game():
    """Load a shipped game, or one of the test games beside this file."""
    return lambda name, players=None, *variants, **options: _game(name, players, variants, tuple(options.items()))


@pytest.fixture
def play(game):
    """A game after some moves and chance outcomes, given as one text with commas. Further chance is left open."""

    def played(rules, steps):
        state = rules.start(chance="manual")
        for step in filter(None, map(str.strip, steps.split(","))):
            if state.actor is None:
                state.apply_chance(step)
            else:
                state.apply(step)
        return state

    return played
