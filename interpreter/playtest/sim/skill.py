"""How much skill matters: contests between random players, the spec's strategy, learned players and search.

Among rivals, one player sits at a table of weaker ones, and its seat rotates. Otherwise each kind fills the table.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from interpreter.agents.names import default_agent
from interpreter.playtest.sim.figures import Key, Kind, by_score, has_rivals
from interpreter.playtest.sim.findings import fair_rate
from interpreter.playtest.sim.plan import LEARNED, Plan, Version
from interpreter.playtest.sim.runner import Run
from interpreter.playtest.sim.statistics import Estimate
from interpreter.playtest.sim.summary import Results, summarise

_GAMES, _FEWEST_GAMES = 400, 12
_SEARCHES = 800  # decisions by search in one contest


@dataclass(frozen=True)
class Contest:
    player: str
    others: str | None  # None if it has no rivals
    games: int  # that were finished
    result: Estimate | None


@dataclass(frozen=True)
class Ladder:
    """The contests of one version."""

    version: Version
    kind: Kind  # a rate of wins, or a mean score
    fair: float | None  # what a player wins among equals, if it has rivals
    contests: list[Contest]


def ladder(results: Results, play: Callable[[Plan], Run], *, whole: bool) -> Ladder:
    """Unless it is to be `whole`, it leaves out what takes long: search, and players that are not yet trained."""
    version, game = results.version, results.version.game
    has_learned = whole or LEARNED in version.agents
    quick = list(dict.fromkeys(["random", default_agent(game), *[LEARNED] * has_learned]))
    searches = results.estimates[Key("mean_decisions")].value / (game.players if has_rivals(game) else 1)
    slow_games = min(_GAMES, max(_FEWEST_GAMES, int(_SEARCHES / max(1, searches))))
    contests = []
    for pairs, games in ((_quick_pairs(version, quick), _GAMES), (_slow_pairs(version) * whole, slow_games)):
        if not pairs:
            continue
        rotations = -(-min(games, 4 * results.played) // game.players)
        run = play(Plan(tuple(_seated(version, *pair) for pair in pairs), rotations * game.players))
        for (player, others), each in zip(pairs, summarise(run), strict=True):
            key = Key("mean_score" if by_score(game) else "win_rate", who=player if others else None)
            contests.append(Contest(player, others, each.tally.finished, each.estimates.get(key)))
        if run.played < run.plan.games:
            break
    return Ladder(
        version, "mean" if by_score(game) else "rate", fair_rate(results) if has_rivals(game) else None, contests
    )


def _quick_pairs(version: Version, players: list[str]) -> list[tuple[str, str | None]]:
    if not has_rivals(version.game):
        return [(player, None) for player in players if len(players) > 1]
    return [(player, others) for at, others in enumerate(players) for player in players[at + 1 :]]


def _slow_pairs(version: Version) -> list[tuple[str, str | None]]:
    return [("search", "random"), ("search", LEARNED)] if has_rivals(version.game) else [("search", None)]


def _seated(version: Version, player: str, others: str | None) -> Version:
    agents = (player, *[others or player] * (version.game.players - 1))
    return replace(version, agents=agents, rotate=True, trainings=version.trainings if LEARNED in agents else 1)
