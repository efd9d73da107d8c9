"""Measure how well the bots play, with 95% intervals.

    python benchmarks/strength.py [careful] [strategies] [search] [--games N] [--search-games N]

Game number n has the seed n, and the bot under test takes each seat in turn.
A shared win is split. Scores have Student's interval and wins Wilson's. Times are CPU times, of moves with a choice.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import lcm
from time import process_time

from interpreter import load
from interpreter.agents import decide, make_agent
from interpreter.agents.names import default_agent
from interpreter.api import rules_of
from interpreter.playtest.sim import statistics

RIVALRIES = ("abluxxen", "hansa", "biberclan")
WHOLE_WIN = lcm(*range(1, 7))


@dataclass
class Match:
    wins: list[int] = field(default_factory=list)  # of WHOLE_WIN
    scores: list[int] = field(default_factory=list)
    losses: int = 0
    seconds: list[float] = field(default_factory=list)

    @property
    def win_rate(self) -> str:
        rate = statistics.rate(statistics.Sums.of((self.wins, [WHOLE_WIN] * len(self.wins))))
        return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"

    @property
    def mean_score(self) -> str:
        mean = statistics.mean(statistics.Sums.of((self.scores, [1] * len(self.scores))))
        return f"{mean.value:.2f}" + ("" if mean.low is None else f" ({mean.low:.2f} to {mean.high:.2f})")


def play(spec: str, players: int, agent: str, others: str, games: int) -> Match:
    game, match = load(spec, players), Match()
    tested, rest = make_agent(agent, game), make_agent(others, game)
    for seed in range(games):
        state, seat = game.start(seed), seed % players
        while not state.over:
            began = process_time()
            action = decide(tested if state.actor == seat else rest, state, seed)
            if state.actor == seat and len(state.legal_actions()) > 1:
                match.seconds.append(process_time() - began)
            state.apply(action)
        winners = state.winners
        match.wins.append(WHOLE_WIN // len(winners) if seat in winners else 0)
        match.scores.append(state.scores[seat])
        match.losses += state.view(None)["result"]["lost"] or (bool(winners) and seat not in winners)
    return match


def careful(games: int) -> Iterator[tuple[object, ...]]:
    yield "players", "games", "mean score of 25", "lost"
    for players in range(2, 6):
        match = play("hanabi", players, "careful", "careful", games)
        yield players, games, match.mean_score, match.losses


def strategies(games: int) -> Iterator[tuple[object, ...]]:
    yield "game", "strategy", "games", "wins against `random`"
    for spec in RIVALRIES:
        name = default_agent(rules_of(load(spec)))
        yield spec, f"`{name}`", games, play(spec, 2, name, "random", games).win_rate


def search(games: int) -> Iterator[tuple[object, ...]]:
    yield "game", "games", "wins against `random`", "lost", "seconds a move: mean", "longest"
    for spec, count in (*((spec, games) for spec in RIVALRIES), ("tic_tac_toe", 5 * games)):
        match = play(spec, 2, "search", "random", count)
        mean = sum(match.seconds) / len(match.seconds)
        yield spec, count, match.win_rate, match.losses, f"{mean:.2f}", f"{max(match.seconds):.2f}"


def main() -> None:
    tables = {"careful": careful, "strategies": strategies, "search": search}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--games", type=int, default=1000, help="for each row of the strategies' tables")
    parser.add_argument("--search-games", type=int, default=16, help="for each row of the table of search")
    args = parser.parse_args()
    if set(args.tables) - set(tables) or min(args.games, args.search_games) < 2:
        parser.error(f"the tables are {', '.join(tables)}, and each needs at least 2 games")
    for name in args.tables or tables:
        for number, row in enumerate(tables[name](args.search_games if name == "search" else args.games)):
            print(f"| {' | '.join(map(str, row))} |", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
