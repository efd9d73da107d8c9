"""Playing an imagined game on, at random or by a strategy, until it can be judged."""

from __future__ import annotations

from random import Random
from typing import Final

from interpreter.agents.chance import pick
from interpreter.agents.strategy import Strategy
from interpreter.api import Game, State
from interpreter.engine import Action

HORIZON: Final = 1000  # decisions, after which a playout is judged by the scores as they stand
TRIALS: Final = 3  # playouts that must reach the game's end before the rest are trusted to


class Work:
    """The rough cost of each thing that search does, counted in decisions of a playout at full speed."""

    PLAYOUT: Final = 6
    STEP: Final = 2
    NODE: Final = 5
    BY_STRATEGY: Final = 6
    WITH_A_MIND: Final = 100
    RESAMPLED_STEP: Final = 2


class Playouts:
    """The playouts of one decision."""

    def __init__(self, game: Game, guide: Strategy | None, cheat: int | None, *, keep_chance: bool) -> None:
        """`cheat` is the seat that sees everything, if any; with `keep_chance`, pieces come as the state's seed says."""
        model = game.model
        self.work = 0
        self._guide, self._cheat = guide, cheat
        lasting = any(family.lasts for family in (*model.zones.values(), *model.variables.values()))
        # Later rounds are only noise when nothing but the score is carried into them.
        self._by_round = model.has_rounds and bool(model.parts) and not lasting
        self._may_hurry = guide is None and not keep_chance
        self._finished = 0

    def is_past(self, state: State, round: int) -> bool:
        """Whether a playout that began in this round has gone far enough."""
        return state.over or (self._by_round and state.round != round)

    def finish(self, state: State, round: int, rng: Random) -> None:
        self.work += Work.PLAYOUT
        before = state.decisions
        if self._may_hurry and self._finished >= TRIALS:
            state.play_out(rng)
            self.work += state.decisions - before
            return
        for _ in range(HORIZON):
            if self.is_past(state, round):
                break
            state.apply(self.move(state, rng))
        self.work += Work.STEP * (state.decisions - before)
        self._finished += 1
        self._may_hurry &= state.over

    def move(self, state: State, rng: Random) -> Action:
        if self._guide and len(state.offer) > 1:
            self.work += Work.WITH_A_MIND if self._guide.has_beliefs else Work.BY_STRATEGY
            if advice := self._guide.imagine(state, all_seeing=state.actor == self._cheat):
                return advice
        return state.game.action(pick(state.offer, rng))
