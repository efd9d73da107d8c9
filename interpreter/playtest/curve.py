"""A learning curve: how a network fares, as it trains, against random play and the spec's strategies."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from interpreter.engine import Rules
from interpreter.engine.networks import Network
from interpreter.playtest.sim import statistics
from interpreter.playtest.sim.figures import by_score, has_rivals
from interpreter.playtest.sim.play import play_seated, sides_of
from interpreter.playtest.sim.statistics import Estimate, Sums

_FEWEST_GAMES: Final = 20
_MOST_STRATEGIES: Final = 3
_WHOLE: Final = 720_720  # a win, which up to 16 sides can share exactly


@dataclass(frozen=True)
class Point:
    share: float  # of the work
    games: int  # of the training so far
    results: dict[str, Estimate | None]  # by rival, or under "" in a game without rivals


def yardsticks(game: Rules) -> list[str]:
    return list(dict.fromkeys(["random", *list(game.program.strategies)[:_MOST_STRATEGIES]]))


def results(game: Rules, network: Network, games: int, decisions: int) -> dict[str, Estimate | None]:
    if not has_rivals(game):
        return {"": contest(game, network, network, games, decisions)}
    return {rival: contest(game, network, rival, games, decisions) for rival in yardsticks(game)}


def contest(game: Rules, own: Network | str, others: Network | str, games: int, decisions: int) -> Estimate | None:
    """One player in each seat in turn, for so many games or decisions. Games that meet a fault are left out."""
    values = []
    for seed in range(games):
        seat = seed % game.players
        if decisions <= 0 and seed >= _FEWEST_GAMES and not seat:
            break
        match = play_seated(game, [own if each == seat else others for each in range(game.players)], seed)
        decisions -= (state := match.state).decisions
        if match.fault:
            continue
        if by_score(game):
            values.append(state.scores[seat])
        else:
            winners, sides = state.winners, sides_of(state, state.teams)
            # Among rivals, a game that nobody wins is a draw.
            sharing = {sides[each] for each in winners or range(game.players * has_rivals(game))}
            values.append(_WHOLE // len(sharing) if sides[seat] in sharing else 0)
    if not values:
        return None
    sums = Sums.of((values, [1 if by_score(game) else _WHOLE] * len(values)))
    return statistics.mean(sums) if by_score(game) else statistics.rate(sums)
