"""What a playout's result is worth to each seat."""

from __future__ import annotations

from math import sqrt
from typing import Final, NamedTuple

from interpreter.engine import Machine
from interpreter.language.model import Model

WIN: Final = 2.0  # what winning is worth, in standard deviations of the lead


class Payoff(NamedTuple):
    lead: float  # points ahead of the best rival; in a cooperative game, the points
    share: float  # of the win


class Payoffs:
    """A win counts, and so does the lead, which still tells moves apart when all of them win or all of them lose."""

    def __init__(self, model: Model, me: int, foes: tuple[int, ...]) -> None:
        self._model, self._me = model, me
        self._foes = [] if model.cooperative else [seat for seat in range(model.players) if seat in foes and seat != me]
        self._count, self._mean, self._squares = 0, 0.0, 0.0
        self.per_point = 0.0
        """What a point of lead is worth. Games differ in scale, so it is learnt from the playouts."""

    def worth(self, payoff: Payoff) -> float:
        return payoff.lead * self.per_point + payoff.share * WIN

    def is_unbeatable(self, payoff: Payoff) -> bool:
        return payoff.share == 1 and not self._model.parts

    def of(self, state: Machine, *, banked: bool) -> list[Payoff]:
        """By seat. An unfinished game is judged by its scores: those of finished rounds if `banked`."""
        model, seats = self._model, range(self._model.players)
        points = self._points(state, banked)
        winners = state.winners
        if state.lost:
            shares = [0.0 for _ in seats]
        elif model.cooperative:
            shares = [float(seat in winners) if state.over else 0.5 for seat in seats]
        else:
            shares = [(seat in winners) / len(winners) if winners else 1 / model.players for seat in seats]
        if model.cooperative or model.players == 1:
            payoffs = [Payoff(sum(points) / model.players, share) for share in shares]
        else:
            second, best = sorted(points)[-2:]
            payoffs = [Payoff(mine - (second if mine == best else best), shares[at]) for at, mine in enumerate(points)]
        if self._foes:
            # As glad to see another bot win as to win itself, nearly.
            beaten = 1 - sum(seat in winners for seat in self._foes) / len(winners) if winners else 0.5
            lead = points[self._me] - max(points[seat] for seat in self._foes)
            payoffs[self._me] = Payoff(lead, 0.75 * beaten + 0.25 * shares[self._me])
        self._learn(payoffs[self._me].lead)
        return payoffs

    def _points(self, state: Machine, banked: bool) -> list[int]:
        """By seat, with higher the better."""
        model = self._model
        sign = -1 if model.lowest_wins else 1
        if not model.parts:
            return [0] * model.players
        if state.lost:
            # A loss scores 0, which would be the best of results where the lowest score wins.
            return [min(0, sign * sum(parts.values())) for parts in state.parts]
        if banked:
            return [sign * state.cell(cell) for cell in model.ledger["score"].addresses]
        return [sign * score for score in state.scores]

    def _learn(self, lead: float) -> None:
        self._count += 1
        step = lead - self._mean
        self._mean += step / self._count
        self._squares += step * (lead - self._mean)
        self.per_point = 1 / max(0.5, sqrt(self._squares / self._count))
