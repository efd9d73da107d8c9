"""The agent `search`."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from interpreter.agents.seat import Seat, true_state
from interpreter.api import Game
from interpreter.engine import Action


@dataclass(frozen=True)
class Search:
    game: Game
    playouts: int | None = None
    cheat: bool = False
    foes: tuple[int, ...] = ()
    guide: str | None = None

    def choose(self, seat: Seat, rng: Random) -> Action:
        actions = seat.legal_actions()
        if len(actions) == 1:
            return actions[0]
        world = true_state(seat) if self.cheat else seat.resample(rng)
        wins = dict.fromkeys(actions, 0)
        for _ in range(max(1, (self.playouts or 100) // len(actions))):
            for action in actions:
                state = world.copy()
                state.automate(rng.getrandbits(64))
                state.apply(action)
                state.play_out(rng)
                wins[action] += seat.number in state.winners
        return max(actions, key=wins.__getitem__)
