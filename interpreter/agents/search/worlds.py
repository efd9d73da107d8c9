"""The imagined games in which moves are tried."""

from __future__ import annotations

from random import Random
from typing import Final

from interpreter.agents.search.playouts import Playouts, Work
from interpreter.agents.seat import Seat
from interpreter.api import machine_of
from interpreter.diagnostics import SpecError
from interpreter.engine import Machine
from interpreter.knowledge import tracker_of

LONGEST_REPLAY: Final = 300  # steps; a longer history is mostly finished rounds, which are not dealt again


class NoWorld(Exception):
    """Not one deal was found that fits what the seat has witnessed."""


class Worlds:
    """A numbered series of deals, each with its luck. Every move meets the same series, so that luck cancels out."""

    def __init__(self, seat: Seat, truth: Machine | None, playouts: Playouts, rng: Random, *, tracked: bool) -> None:
        """`truth` is given only to a cheat, and is then the only deal."""
        self._seat, self._truth, self._playouts, self._rng, self._tracked = (
            seat,
            truth,
            playouts,
            rng,
            tracked,
        )
        self._deals: list[Machine] = []
        self._series: list[tuple[Machine, int]] = []
        self._may_deal = truth is None
        self.spent = 0
        """The work that went into dealing."""

    def world(self, number: int, *, keep_chance: bool) -> tuple[Machine, Random]:
        """A state to play on, and the chance of the players in it. Raises NoWorld."""
        while len(self._series) <= number:
            self._series.append((self._deal(), self._rng.getrandbits(64)))
        deal, luck = self._series[number]
        state = deal.copy()
        if not keep_chance:
            state.automate(luck)
        return state, Random(luck)

    def _deal(self) -> Machine:
        """A new deal while dealing has taken less than a third of the work, and otherwise an old one again."""
        deals = self._deals
        if not deals or (self._may_deal and 3 * self.spent <= self._playouts.work):
            if deal := self._truth.copy() if self._truth else self._resample():
                self._add(deal)
                return deal
            self._may_deal = False  # a failure takes far longer than a success
        if not deals:
            raise NoWorld
        return deals[len(self._series) % len(deals)]

    def _resample(self) -> Machine | None:
        try:
            return machine_of(self._seat.resample(Random(self._rng.getrandbits(64))))
        except SpecError as error:
            if error.diagnostics[0].code != "cannot-resample":
                raise
            return None

    def _add(self, deal: Machine) -> None:
        deals = self._deals
        cost = Work.RESAMPLED_STEP * min(len(deal.history), LONGEST_REPLAY)
        if deals and deal.history == deals[-1].history:
            cost = Work.PLAYOUT  # the seat has seen all that was decided, so nothing was replayed
        if self._tracked:
            # Worked out here, each seat's knowledge is shared by every copy.
            for seat in range(deal.game.players):
                tracker_of(deal, seat)
            cost *= 1 + deal.game.players
        self.spent += cost
        self._playouts.work += cost
        deals.append(deal)
