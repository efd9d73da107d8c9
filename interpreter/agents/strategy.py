"""A spec's strategy as an agent: the first line that applies to some legal action decides."""

from __future__ import annotations

from random import Random

from interpreter.agents.random_agent import pick
from interpreter.agents.seat import Seat, true_state
from interpreter.engine import Action, Machine, Rules
from interpreter.engine.beliefs import Known, advise
from interpreter.knowledge import ALL, tracker_of
from interpreter.language.tree import BELIEFS, Call


class Strategy:
    def __init__(self, game: Rules, name: str) -> None:
        self.name = name
        lines = game.program.strategies[name]
        exprs = [expr for line in lines for judge in line.values() for expr in (judge.applies, judge.merit)]
        nodes = (node for expr in exprs for node in expr.walk())
        self.has_beliefs = any(isinstance(node, Call) and node.name in BELIEFS for node in nodes)
        """Whether it asks what is likely or known, as well as what is in sight."""

    def choose(self, seat: Seat, rng: Random) -> Action:
        return self.advice(seat) or pick(seat.legal_actions(), rng)

    def advice(self, seat: Seat) -> Action | None:
        """The strategy's move, if a line applies. Raises SpecError if one reads what the seat cannot know."""
        actions = seat.legal_actions()
        if len(actions) <= 1:
            return actions[0] if actions else None
        state = true_state(seat)
        return self._follow(state, tracker_of(state, seat.number))

    def all_seeing_advice(self, state: Machine) -> Action | None:
        """The same for an actor who cheats."""
        return self._follow(state, tracker_of(state, ALL) if self.has_beliefs else None)

    def _follow(self, state: Machine, known: Known | None) -> Action | None:
        move = advise(state, self.name, known)
        return None if move is None else state.game.action(move)
