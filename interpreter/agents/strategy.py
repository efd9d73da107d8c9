"""A spec's strategy as an agent: the first line that applies to some legal action decides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from interpreter.agents.chance import pick
from interpreter.agents.seat import Seat, true_state
from interpreter.api import Game
from interpreter.engine import Action, Line


class Strategy:
    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name

    def choose(self, seat: Seat, rng: Random) -> Action:
        return self.advice(seat) or pick(seat.legal_actions(), rng)

    def advice(self, seat: Seat) -> Action | None:
        """The strategy's move, if a line applies. Raises SpecError if one reads what the seat cannot know."""
        from interpreter.knowledge import Mind, Unknowable

        actions, game = seat.legal_actions(), seat.game
        if len(actions) == 1:
            return actions[0]
        mind = Mind(true_state(seat), seat.number)
        try:
            return follow(game.strategies[self.name], actions, (mind.data, mind.K, mind, seat.number), mind.choices)
        except Unknowable as error:
            raise game.fault(error, "unknowable") or error from None
        except (TypeError, ZeroDivisionError) as error:
            raise game.fault(error) or error from None


def follow(
    lines: list[Line], actions: list[Action], table: tuple[Any, ...], choices: Callable[[Action], Sequence[Any]]
) -> Action | None:
    """The best action of the first line that applies to any; of equals, the first."""
    values: dict[int, Sequence[Any]] = {}
    for line in lines:
        best, most = None, 0
        for action in actions:
            judge = line.judges.get(action.form)
            if judge:
                if action.id not in values:
                    values[action.id] = choices(action)
                applies, merit = judge(*table, *values[action.id])
                if applies and (best is None or merit > most):
                    best, most = action, merit
        if best is not None:
            return best
    return None
