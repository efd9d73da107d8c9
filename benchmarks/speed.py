"""The speed of every shipped game, beside OpenSpiel's where it has the same game.

Run as `python -m benchmarks.speed [--seconds S] [GAME...]`. Everything is measured in one run and in CPU time.
"""

from __future__ import annotations

import argparse
import sys
import time
import tracemalloc
from collections.abc import Callable
from itertools import count
from random import Random
from typing import NamedTuple

from benchmarks import growth, startup
from benchmarks.rival import Rival, counterpart
from benchmarks.timing import Job, rates, table
from interpreter import Game, State, load
from interpreter.spec import shipped_games


class Case(NamedTuple):
    name: str
    players: int | None = None
    variants: tuple[str, ...] = ()


# Where the default is not the game that OpenSpiel plays, or not the only one worth knowing.
_CASES = {"hanabi": [Case("hanabi", 2), Case("hanabi", 5)], "hearts": [Case("hearts", 4, ("one_hand",))]}


def public_loop(game: Game) -> Job:
    draw, seeds = Random(1).random, count()

    def play() -> int:
        decisions = 0
        for _ in range(5):
            state = game.start(seed=next(seeds))
            while not state.over:
                legal = state.legal_actions()
                state.apply(legal[int(draw() * len(legal))])
                decisions += 1
        return decisions

    return play


def late_state(game: Game) -> State:
    """The last decision of the longest of some random games."""
    rng, longest = Random(1), game.start(seed=0)
    for seed in range(10):
        state = game.start(seed=seed)
        while not state.over:
            before = state.copy()
            state.apply(rng.choice(state.legal_actions()))
        longest = max(longest, before, key=lambda each: each.decisions)
    return longest


def repeated(action: Callable[[], object], times: int) -> Job:
    def job() -> int:
        for _ in range(times):
            action()
        return times

    return job


def loading(case: Case) -> tuple[Game, float, float]:
    """The game, the CPU milliseconds that it takes to load, and the kilobytes of a late state."""
    load(case.name, case.players, case.variants)  # imports are start-up's cost
    start = time.process_time()
    game = load(case.name, case.players, case.variants)
    spent = time.process_time() - start
    state = late_state(game)
    tracemalloc.start()
    copies = [state.copy() for _ in range(100)]
    size = tracemalloc.get_traced_memory()[0] / len(copies)
    tracemalloc.stop()
    return game, spent * 1000, size / 1000


def measure(case: Case, seconds: float) -> tuple[list[str], list[str]]:
    game, load_time, size = loading(case)
    late, rng, seeds = late_state(game), Random(1), count()
    record, seat = late.record(), late.actor or 0
    jobs: dict[str, Job] = {
        "playouts": lambda: game.playouts(games=20, seed=next(seeds)).decisions,
        "loop": public_loop(game),
        "copy": repeated(late.copy, 200),
        "replay": repeated(lambda: game.replay(record), 1),
        "resample": repeated(lambda: late.resample(seat, rng), 1),
    }
    rival = Rival(theirs) if (theirs := counterpart(case.name, game.players)) else None
    if rival:
        jobs |= {
            "python": rival.python_loop,
            "native": rival.native_games,
            "clone": repeated(rival.late_state().clone, 200),
        }
    rate = rates(jobs, seconds)
    name = f"{case.name}, {game.players}"
    own = [name, *(f"{rate[job] / 1000:,.0f}" for job in ("playouts", "loop", "copy"))]
    own += [f"{rate['replay'] / rate['resample']:.1f}", f"{load_time:.0f}", f"{size:.1f}"]
    if rival is None:
        return own, []
    native = rate["native"] * rival.decisions_a_game()
    ratios = (
        rate["playouts"] / rate["python"],
        rate["playouts"] / native,
        rate["loop"] / rate["python"],
        rate["copy"] / rate["clone"],
    )
    return own, [name, f"{rate['python'] / 1000:,.0f}", f"{native / 1000:,.0f}", *(f"{ratio:.2f}" for ratio in ratios)]


def against_hanabi(seconds: float) -> str:
    games = {name: load(name) for name in ("abluxxen", "hansa", "biberclan")} | {"hanabi": load("hanabi", players=2)}
    seeds = count()

    def job(game: Game) -> Job:
        return lambda: game.playouts(games=20, seed=next(seeds)).decisions

    rate = rates({name: job(game) for name, game in games.items()}, seconds)
    return ", ".join(f"{name} {rate[name] / rate['hanabi']:.2f}" for name in games if name != "hanabi")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="only these games, and nothing else")
    parser.add_argument("--seconds", type=float, default=0.75, help="CPU seconds for each figure")
    given = parser.parse_args()
    rows = []
    for name in given.games or shipped_games():
        for case in _CASES.get(name, [Case(name)]):
            print(f"measuring {case.name}", file=sys.stderr)
            rows.append(measure(case, given.seconds))
    header = ["game, players", "playouts", "public loop", "copies", "resample, in replays", "load, ms", "state, kB"]
    print(table(header, [own for own, _ in rows]), end="\n\n")
    header = [
        "game, players",
        "Python loop",
        "C++ loop",
        "playouts / Python",
        "playouts / C++",
        "public loop / Python",
        "copy / clone",
    ]
    print(table(header, [ratios for _, ratios in rows if ratios]), end="\n\n")
    if not given.games:
        print(f"Random decisions a second, as a share of two-player Hanabi's: {against_hanabi(2 * given.seconds)}\n")
        print(growth.report(given.seconds), end="\n\n")
        print(startup.report())


if __name__ == "__main__":
    main()
