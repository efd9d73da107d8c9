"""Every spec under games/, with the fewest and the most players, and with each of its own variants.

CI also has `rules check` play all the other configurations of the four published games.
"""

import re
from functools import cache, cached_property
from pathlib import Path
from random import Random

import pytest

from interpreter import load
from interpreter.language.settings import player_range
from interpreter.spec import read_spec

ROOT = Path(__file__).resolve().parents[2]
SPECS = sorted((ROOT / "games").rglob("*.yaml"))
# Features that no shipped game has: unwitnessed steps, the bottom of a zone, and variables per piece.
SAMPLERS = [ROOT / "tests" / "knowledge" / "games" / f"{name}.yaml" for name in ("night", "pilfering", "dents")]


def configurations():
    for path in (*SPECS, *SAMPLERS):
        spec = read_spec(path)
        own = [name for name in spec.variants if re.search(rf"^  {name}:", spec.sources[0].text, re.MULTILINE)]
        for number, variants in enumerate([(), *((name,) for name in own)]):
            allowed = player_range(spec.document(variants))
            counts = list(dict.fromkeys([allowed.low, allowed.high]))
            if variants or len(spec.sources) > 1:
                counts = [counts[number % len(counts)] if variants else allowed.default]
            for players in counts:
                yield pytest.param((path, players, variants), id="-".join([path.stem, *variants, str(players)]))


class Played:
    """One seeded random game, with a copy of the state at each decision and at the end."""

    def __init__(self, path, players, variants):
        self.game = load(path, players, variants)
        self.rng = rng = Random(f"{path.stem} {players} {variants}")
        state = self.game.start(seed=players + 10 * len(variants))
        self.states, self.actions = [state.copy()], []
        while not state.over:
            self.actions.append(rng.choice(state.legal_actions()))
            state.apply(self.actions[-1])
            self.states.append(state.copy())

    @cached_property
    def seat(self):
        return self.rng.randrange(self.game.players)

    @cached_property
    def moments(self):
        """An early state for a spectator, and for one seat an early decision and a late moment.

        The late one is in the middle of the game, at the seat's last decision or at the end. The states follow on from
        one another, so that what the seat knows is brought up to date and not derived afresh.
        """
        last = len(self.actions)
        own = [at for at, state in enumerate(self.states) if state.actor == self.seat] or [0]
        late = self.rng.choice([self.rng.randrange(last), own[-1], last])
        wanted = [(min(last, self.rng.randrange(8)), None), (self.rng.choice(own[:4]), self.seat), (late, self.seat)]
        state, moments = self.states[0].copy(), []
        for at, seat in sorted(wanted, key=lambda moment: moment[0]):
            for action in self.actions[state.decisions : at]:
                state.apply(action)
            state.view(seat), state.log(seat)
            moments.append((state.copy(), seat))
        return moments


_played = cache(Played)


@pytest.fixture(params=list(configurations()))
def played(request):
    return _played(*request.param)


@pytest.fixture
def specs():
    return SPECS
