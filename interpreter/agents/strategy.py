"""A spec's strategy as an agent: the first line that applies to some legal action decides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from interpreter.agents.chance import pick
from interpreter.agents.seat import Seat, true_state
from interpreter.engine import Action, Line, Machine, Rules
from interpreter.knowledge import ALL, Mind, Unknowable
from interpreter.language.model import Form
from interpreter.language.tree import BELIEFS, Call


class Strategy:
    def __init__(self, game: Rules, name: str) -> None:
        self.name = name
        judges = [(form, judge.expr) for line in game.program.strategies[name] for form, judge in line.items()]
        self._sizes = dict.fromkeys((form.name for form in game.model.forms), 0)
        for form, expr in judges:
            self._sizes[form.name] += expr.size
        nodes = (node for _, expr in judges for node in expr.walk())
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
        return self._follow(state, Mind(state, seat.number))

    def imagine(self, state: Machine, *, all_seeing: bool) -> Action | None:
        """The actor's move in an imagined game. There a strategy without beliefs reads the table itself, for speed."""
        return self._follow(state, Mind(state, ALL if all_seeing else state.actor) if self.has_beliefs else None)

    def size(self, state: Machine) -> int:
        """How much there is to work out at this decision, in nodes of expressions."""
        return sum([self._sizes[action.name] for action in state.legal_actions()])

    def _follow(self, state: Machine, mind: Mind | None) -> Action | None:
        game = state.game
        table = (mind.data, mind.K, mind) if mind else (state.table(), game.model.kind_of, None)
        choices = mind.choices if mind else state.choices
        moves = [(game.actions.form(action.id), action) for action in state.legal_actions()]
        try:
            return _first_best(game.strategies[self.name], moves, (*table, state.actor), choices)
        except Unknowable as error:
            raise game.fault(error, "unknowable") or error from None
        except (TypeError, ZeroDivisionError) as error:
            raise game.fault(error) or error from None


def _first_best(
    lines: list[Line],
    moves: list[tuple[Form, Action]],
    table: tuple[Any, ...],
    choices: Callable[[Action], Sequence[Any]],
) -> Action | None:
    """The best action of the first line that applies to any; of equals, the first."""
    values: dict[int, Sequence[Any]] = {}
    for line in lines:
        best, most = None, 0
        for form, action in moves:
            judge = line.judges.get(form)
            if judge:
                if action.id not in values:
                    values[action.id] = choices(action)
                applies, merit = judge(*table, *values[action.id])
                if applies and (best is None or merit > most):
                    best, most = action, merit
        if best is not None:
            return best
    return None
