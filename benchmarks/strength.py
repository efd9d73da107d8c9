"""How well the bots play, with 95% intervals.

Run as `python -m benchmarks.strength [agents] [hanabi] [trainings] [learning]`.

`agents` plays all the agents against each other, and `hanabi` each with itself. `trainings` gives the median of five
trainings of `learned`, and `learning` plays one in every shipped game. `--specs` names others for those two.
Game number n has the seed n, and the bot under test takes each seat in turn. A shared win is split, and a game that
nobody wins is a draw. Scores have Student's interval and wins Wilson's. Trainings are cached, as they are in any use.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from math import lcm
from pathlib import Path
from statistics import median

from benchmarks.timing import table
from interpreter import Game, load
from interpreter.agents import decide, make_agent
from interpreter.agents.learned.cache import default_player
from interpreter.agents.names import default_agent
from interpreter.api import rules_of
from interpreter.playtest.curve import contest
from interpreter.playtest.sim import statistics
from interpreter.playtest.sim.figures import by_score
from interpreter.playtest.sim.statistics import Estimate
from interpreter.spec import shipped_games

RIVALRIES = ("abluxxen", "hansa", "biberclan")
WHOLE_WIN = lcm(*range(1, 7))
TRAININGS = 5
MOST_DECISIONS = 400_000  # of one figure of `learning`

Rows = Iterator[list[str]]


@dataclass
class Match:
    wins: list[int] = field(default_factory=list)  # of WHOLE_WIN
    scores: list[int] = field(default_factory=list)

    @property
    def win_rate(self) -> Estimate:
        return statistics.rate(statistics.Sums.of((self.wins, [WHOLE_WIN] * len(self.wins))))

    @property
    def mean_score(self) -> Estimate:
        return statistics.mean(statistics.Sums.of((self.scores, [1] * len(self.scores))))


def shown(result: Estimate | None, *, is_score: bool = False) -> str:
    if result is None or result.low is None or result.high is None:
        return ""
    if is_score:
        return f"{result.value:.1f} ({result.low:.1f} to {result.high:.1f})"
    return f"{result.value:.0%} ({100 * result.low:.0f} to {100 * result.high:.0f})"


def duel(game: Game, agent: str, others: str, args: argparse.Namespace) -> str:
    rules = rules_of(game)
    if "search" not in agent + others:
        own, rest = (default_player(rules, 0).network if name == "learned" else name for name in (agent, others))
        return shown(contest(rules, own, rest, args.games, 2**60), is_score=by_score(rules))
    match, tested, rival = Match(), make_agent(agent, game), make_agent(others, game)
    for seed in range(args.search_games):
        state, seat = game.start(seed), seed % game.players
        while not state.over:
            state.apply(decide(tested if state.actor == seat else rival, state, seed))
        winners = state.winners or range(game.players)
        match.wins.append(WHOLE_WIN // len(winners) if seat in winners else 0)
        match.scores.append(state.scores[seat])
    return shown(match.mean_score, is_score=True) if by_score(rules) else shown(match.win_rate)


def agents(args: argparse.Namespace) -> Rows:
    games = [load(name, 2) for name in RIVALRIES]
    yield ["wins of", "against", *(game.name for game in games)]
    for weaker, stronger in combinations(["random", "the strategy", "learned", "search", "search:learned"], 2):
        cells = []
        for game in games:
            own, rival = (default_agent(rules_of(game)) if " " in each else each for each in (stronger, weaker))
            cells.append(duel(game, own, rival, args))
        yield [*(each if " " in each else f"`{each}`" for each in (stronger, weaker)), *cells]


def hanabi(args: argparse.Namespace) -> Rows:
    yield ["Hanabi for two", "mean score of 25"]
    game = load("hanabi", 2)
    for agent in ("random", "careful", "learned", "search", "search:learned"):
        yield [f"`{agent}`", duel(game, agent, agent, args)]


def trainings(args: argparse.Namespace) -> Rows:
    yield ["game", "players", "against", "median", "least", "most"]
    cases = [*(("hanabi", n) for n in range(2, 6)), *((name, 2) for name in (*RIVALRIES, *args.specs))]
    for name, players in cases:
        game, found = rules_of(load(name, players)), []
        rival = list(game.program.strategies)[-1 if name in args.specs else 0]
        for seed in range(TRAININGS):
            network = default_player(game, seed).network
            result = contest(game, network, network if by_score(game) else rival, args.games, 2**60)
            found.append(result.value if result else 0.0)
        figures = (
            f"{each:.1f}" if by_score(game) else f"{each:.0%}" for each in (median(found), min(found), max(found))
        )
        yield [Path(name).stem, str(players), "" if by_score(game) else f"`{rival}`", *figures]


def learning(args: argparse.Namespace) -> Rows:
    yield ["game", "players", "against `random`", "against the strategy"]
    for name in args.specs or [each for each in shipped_games() if each not in (*RIVALRIES, "hanabi")]:
        game = rules_of(load(name))
        network = default_player(game, 0).network
        cells = [
            shown(contest(game, network, rival, args.games, MOST_DECISIONS), is_score=by_score(game)) if rival else ""
            for rival in ("random", next(iter(game.program.strategies), None))
        ]
        yield [Path(name).stem, str(game.players), *cells]


def main() -> None:
    tables = {"agents": agents, "hanabi": hanabi, "trainings": trainings, "learning": learning}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--specs", nargs="+", default=[], metavar="SPEC")
    parser.add_argument("--games", type=int, default=1000, help="for each figure without a search")
    parser.add_argument("--search-games", type=int, default=20, help="for each figure with one")
    args = parser.parse_args()
    if set(args.tables) - set(tables) or min(args.games, args.search_games) < 2:
        parser.error(f"the tables are {', '.join(tables)}, and each needs at least 2 games")
    for name in args.tables or tables:
        rows = tables[name](args)
        print("\n" + table(next(rows), []))
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
