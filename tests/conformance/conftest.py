"""Every spec under games/, at every number of players and with each variant."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from interpreter import load
from interpreter.language.settings import player_range
from interpreter.spec import read_spec

ROOT = Path(__file__).resolve().parents[2]
SPECS = sorted((ROOT / "games").rglob("*.yaml"))
MOMENTS = 5


def configurations():
    for path in SPECS:
        spec = read_spec(path)
        for variants in [(), *((name,) for name in spec.variants)]:
            allowed = player_range(spec.document(variants))
            for players in range(allowed.low, allowed.high + 1):
                yield pytest.param((path, players, variants), id="-".join([path.stem, *variants, str(players)]))


class Played:
    """One seeded random game, with a copy of the state at each decision and at the end."""

    def __init__(self, path, players, variants):
        self.game = load(path, players, variants)
        rng, state = Random(players), self.game.start(seed=players + 10 * len(variants))
        self.states, self.actions = [state.copy()], []
        while not state.over:
            self.actions.append(rng.choice(state.legal_actions()))
            state.apply(self.actions[-1])
            self.states.append(state.copy())

    def moments(self, rng):
        """A few states from all through the game, with the last decision and the end, each with a seat.

        They follow on from one another, so that what a seat knows is brought up to date and not derived afresh.
        """
        last = len(self.actions)
        chosen = {*rng.sample(range(last), min(last, MOMENTS - 2)), last - 1, last}
        state = self.states[0].copy()
        for at in range(last + 1):
            if at in chosen:
                seats = [*range(self.game.players), None, *([state.actor] * 3 if state.actor is not None else [])]
                yield state, rng.choice(seats)
            if at < last:
                state.apply(self.actions[at])


_played = cache(Played)


@pytest.fixture(params=list(configurations()))
def played(request):
    return _played(*request.param)


@pytest.fixture
def specs():
    return SPECS
