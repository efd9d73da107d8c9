"""The determinizations in which moves are tried: resamples, and redeals of those. None depends on what is hidden."""

from __future__ import annotations

from math import fsum, ldexp
from random import Random
from typing import Final

from interpreter.agents.seat import Seat
from interpreter.api import machine_of
from interpreter.diagnostics import SpecError
from interpreter.engine import Machine
from interpreter.engine.search.arena import Arena
from interpreter.engine.search.deals import Deals

RESAMPLED_ENTRY: Final = 300_000  # the work of a resample, for each entry of the history
LONGEST_REPLAY: Final = 300  # entries; a longer history is mostly finished rounds, which are not dealt again
FEW: Final = 4  # resamples among which the deals are shared, where redealing varies nearly all that is hidden
MANY: Final = 16  # and elsewhere
_LN_2: Final = 0.6931471805599453


class NoWorldError(Exception):
    """Not one deal was found that fits what the seat has witnessed."""


def deal(seat: Seat, arena: Arena, rng: Random, *, most: int, resamples: int, work: float, weighed: bool) -> list[int]:
    """Up to `most` deals, from up to `resamples` resamples, for about `work` operations. Raises NoWorldError.

    A resample can vary anything, and is slow. Each is followed by redeals, which vary only pieces, and are quick.
    """
    deals, latest, cost = Deals(arena), None, 0
    for made in range(1, resamples + 1):
        world = _resample(seat, rng)
        if world is None or (world.history == latest and not deals.has_secrets and not deals.loose):
            break  # a failure takes far longer than a success, and the same game twice means that nothing is hidden
        latest = world.history
        deals.add(world, weighed=weighed)
        if deals.loose or deals.has_secrets:
            arena.charge(cost := RESAMPLED_ENTRY * min(len(latest), LONGEST_REPLAY))
        shares = min(resamples, MANY if deals.has_secrets else 1 if weighed else FEW)
        count, limit = made * most // shares, arena.work + min(work, max(cost, work / shares - cost))
        while deals.loose and len(deals.saved) < count and arena.work < limit and not arena.is_half_full:
            deals.redeal()
        if len(deals.saved) >= most or arena.work + cost > work or arena.is_half_full:
            break
    if not deals.saved:
        raise NoWorldError
    found = deals.saved
    if weighed and len(found) == len(deals.likelihoods):  # nothing was redealt
        found = _in_proportion(found, deals.likelihoods, most)
    elif weighed:
        found = found[len(found) // 4 :]  # the burn-in
    return sorted(found, key=lambda _: rng.random())


def _in_proportion(deals: list[int], logarithms: list[float], count: int) -> list[int]:
    """Importance resampling. The exponential is piecewise linear, since `exp` may differ between machines."""
    greatest = max(logarithms)
    powers = [divmod((each - greatest) / _LN_2, 1) for each in logarithms]
    weights = [ldexp(1 + fraction, int(whole)) for whole, fraction in powers]
    unit = fsum(weights) / count
    return [deal for deal, weight in zip(deals, weights, strict=True) for _ in range(round(weight / unit))] or deals


def _resample(seat: Seat, rng: Random) -> Machine | None:
    try:
        return machine_of(seat.resample(Random(rng.getrandbits(64))))
    except SpecError as error:
        if error.diagnostics[0].code != "cannot-resample":
            raise
        return None
