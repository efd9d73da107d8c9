"""A spec's strategy as an agent: the first line that applies to some legal action decides."""

from __future__ import annotations

from random import Random

from interpreter.agents.chance import pick
from interpreter.agents.seat import Seat, true_state
from interpreter.engine import Action, Machine, Rules
from interpreter.engine.beliefs import Known, advise
from interpreter.knowledge import ALL, tracker_of
from interpreter.language.tree import BELIEFS, Call


class Strategy:
    def __init__(self, game: Rules, name: str) -> None:
        self.name = name
        lines = game.program.strategies[name]
        exprs = [
            (form, expr) for line in lines for form, judge in line.items() for expr in (judge.applies, judge.merit)
        ]
        self._sizes = dict.fromkeys((form.name for form in game.model.forms), 0)
        for form, expr in exprs:
            self._sizes[form.name] += expr.size
        nodes = (node for _, expr in exprs for node in expr.walk())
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

    def imagine(self, state: Machine, *, all_seeing: bool) -> Action | None:
        """The actor's move in an imagined game. There a strategy without beliefs reads the table itself, for speed."""
        return self._follow(state, tracker_of(state, ALL if all_seeing else state.actor) if self.has_beliefs else None)

    def size(self, state: Machine) -> int:
        """How much there is to evaluate at this decision, in nodes of expressions."""
        return sum([self._sizes[action.name] for action in state.legal_actions()])

    def _follow(self, state: Machine, known: Known | None) -> Action | None:
        move = advise(state, self.name, known)
        return None if move is None else state.game.action(move)
