"""A learned player at the table."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from interpreter.agents.seat import Seat, true_state
from interpreter.engine import Action, Machine, Rules
from interpreter.engine.networks import Network, consult
from interpreter.knowledge import tracker_of

if TYPE_CHECKING:
    from interpreter.agents.learned.schedule import Player


class Learned:
    def __init__(self, game: Rules, source: Player | int) -> None:
        """`source` is a player, or the seed of the default training, which is done when it is first needed."""
        self._game, self._source = game, source

    @property
    def player(self) -> Player:
        """Raises SpecError if every game of the training meets a fault."""
        if isinstance(self._source, int):
            from interpreter.agents.learned.cache import default_player

            self._source = default_player(self._game, self._source)
        return self._source

    @property
    def network(self) -> Network:
        return self.player.network

    def choose(self, seat: Seat, rng: Random) -> Action:
        return self.move(true_state(seat), rng.getrandbits(31))

    def move(self, state: Machine, luck: int) -> Action:
        if len(state.offer) == 1:
            return state.game.action(state.offer[0])
        return state.game.action(consult(state, self.network, tracker_of(state, state.actor), luck).move)


def learned_player(game: Rules, option: str | None) -> Learned:
    """`learned`, `learned:SEED` or `learned:FILE`. Raises ValueError for a file that holds no player of this game."""
    if option is None or (option.isascii() and option.isdigit() and len(option) < 20):
        return Learned(game, int(option or 0))
    from interpreter.agents.learned.files import load

    return Learned(game, load(option, game))
