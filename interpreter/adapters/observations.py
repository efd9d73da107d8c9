"""What a seat sees and remembers, as a vector of fixed size."""

import numpy as np
from numpy.typing import NDArray

from interpreter.engine import Machine, Rules
from interpreter.engine.observations import Encoder
from interpreter.knowledge import Seat
from interpreter.knowledge.journal import journal_of

Vector = NDArray[np.float32]


class Observer:
    """Makes the observations of one game, from the trackers that also serve its views."""

    def __init__(self, game: Rules) -> None:
        self.game, self._encoder = game, Encoder(game)
        self.layout, self.size = self._encoder.layout, self._encoder.size

    def __reduce__(self) -> tuple[type["Observer"], tuple[Rules]]:
        return Observer, (self.game,)

    def bounds(self) -> tuple[Vector, Vector]:
        """The least and the greatest that each number can be."""
        low, high = np.zeros((2, self.size), np.float32)
        for block in self.layout.values():
            low[block.start : block.stop], high[block.start : block.stop] = block.low, block.high
        return low, high

    def observe(self, state: Machine, seat: Seat) -> Vector:
        journal = journal_of(state)
        spectator = journal.tracker(None) if self._encoder.has_public else None
        return np.frombuffer(self._encoder.encode(state, journal.tracker(seat), spectator), np.float32)
