"""Playing an imagined game on, at random or by a strategy, until it can be judged."""

from __future__ import annotations

from random import Random
from typing import Final

from interpreter.agents.chance import pick
from interpreter.agents.strategy import Strategy
from interpreter.engine import Action, Machine, Rules

HORIZON: Final = 1000  # decisions, after which a playout is judged by the scores as they stand
TRIALS: Final = 3  # playouts that must reach the game's end before the rest are trusted to


class Work:
    """The rough cost of each thing that search does, in microseconds. Unlike the clock, it never varies."""

    PLAYOUT: Final = 40
    NODE: Final = 20
    RESAMPLED_STEP: Final = 15

    @staticmethod
    def step(state: Machine) -> int:
        return 3 + len(state.offer)

    @staticmethod
    def advice(guide: Strategy, state: Machine) -> int:
        size = guide.size(state)
        return 150 + size // 2 if guide.has_beliefs else 2 + size // 12


class Playouts:
    """The playouts of one decision."""

    def __init__(self, game: Rules, guide: Strategy | None, cheat: int | None, *, keep_chance: bool) -> None:
        """`cheat` is the seat that sees everything, if any; with `keep_chance`, the state's own seed deals."""
        model = game.model
        self.work = 0
        self._guide, self._cheat = guide, cheat
        lasting = any(family.lasts for family in (*model.zones.values(), *model.variables.values()))
        # Later rounds are only noise when nothing but the score is carried into them.
        self._by_round = model.has_rounds and bool(model.parts) and not lasting
        self._may_hurry = guide is None and not keep_chance
        self._trials = self._steps = self._cost_of_steps = 0

    def is_past(self, state: Machine, round: int) -> bool:
        """Whether a playout that began in this round has gone far enough."""
        return state.over or (self._by_round and state.round != round)

    def finish(self, state: Machine, round: int, rng: Random) -> None:
        before = state.decisions
        if self._may_hurry and self._trials >= TRIALS:
            state.play_out(rng)
            self.work += (state.decisions - before) * self._cost_of_steps // self._steps
            return
        cost = 0
        while not self.is_past(state, round) and state.decisions - before < HORIZON:
            cost += Work.step(state)
            state.apply(self._move(state, rng))
        self.work += cost
        self._trials += cost > 0
        self._steps += state.decisions - before
        self._cost_of_steps += cost
        self._may_hurry &= state.over

    def _move(self, state: Machine, rng: Random) -> Action:
        if self._guide and len(state.offer) > 1:
            self.work += Work.advice(self._guide, state)
            if advice := self._guide.imagine(state, all_seeing=state.actor == self._cheat):
                return advice
        return state.game.action(pick(state.offer, rng))
