"""The speed of every shipped game, beside release 1 and OpenSpiel where they have the same game.

Run as `python -m benchmarks.speed [--seconds S] [GAME...]`. Everything is measured in one run and in CPU time.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks import growth, startup
from benchmarks.own_rates import playouts, public_loop
from benchmarks.rival import Rival, counterpart
from benchmarks.timing import Job, rates, table
from interpreter import load
from interpreter.spec import shipped_games


class Case(NamedTuple):
    name: str
    players: int | None = None
    variants: tuple[str, ...] = ()


# Where the default is not the game that OpenSpiel plays, or not the only one worth knowing.
_CASES = {"hanabi": [Case("hanabi", 2), Case("hanabi", 5)], "hearts": [Case("hearts", 4, ("one_hand",))]}
_BATCH = 50_000  # decisions of one call of `playouts`


def release_rates(case: Case, seconds: float) -> dict[str, float]:
    tree = startup.release_1()
    if not (tree / "games" / f"{case.name}.yaml").exists():
        return {}
    command = [sys.executable, str(Path(__file__).with_name("own_rates.py")), json.dumps([*case, seconds])]
    found: dict[str, float] = json.loads(subprocess.check_output(command, env=startup.environment(tree)))
    return found


def measure(case: Case, seconds: float) -> tuple[list[str], float | None]:
    """A row of the table, and the ratio of `playouts` to OpenSpiel's C++ loop."""
    game = load(*case)
    games = max(1, _BATCH * 20 // game.playouts(games=20, seed=0).decisions)
    jobs: dict[str, Job] = {"playouts": playouts(game, games), "loop": public_loop(game)}
    if rival := Rival(theirs) if (theirs := counterpart(case.name, game.players)) else None:
        jobs |= {"python": rival.python_loop, "native": rival.native_games}
    rate, old = rates(jobs, seconds), release_rates(case, seconds)
    native = rate["playouts"] / (rate["native"] * rival.decisions_a_game()) if rival else None
    return [
        f"{case.name}, {game.players}",
        f"{rate['playouts'] / 1000:,.0f}",
        f"{native:.1f}" if native else "",
        f"{rate['playouts'] / old['playouts']:.0f}" if old else "",
        f"{rate['loop'] / 1000:,.0f}",
        f"{rate['loop'] / rate['python']:.2f}" if rival else "",
        f"{rate['loop'] / old['loop']:.2f}" if old else "",
    ], native


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="only these games, and nothing else")
    parser.add_argument("--seconds", type=float, default=0.5, help="CPU seconds for each figure")
    given, ratios = parser.parse_args(), []
    header = ["game, players", "playouts", "against OpenSpiel's C++", "against release 1"]
    print(table([*header, "public loop", "against OpenSpiel's from Python", "against release 1"], []))
    for name in given.games or shipped_games():
        for case in _CASES.get(name, [Case(name)]):
            row, ratio = measure(case, given.seconds)
            ratios += [ratio] if ratio else []
            print(f"| {' | '.join(row)} |", flush=True)
    if ratios:
        print(f"\nAgainst OpenSpiel's C++ loop, the geometric mean is {geometric_mean(ratios):.1f}.\n")
    if not given.games:
        print(growth.report(given.seconds), end="\n\n")
        print(startup.report())


if __name__ == "__main__":
    main()
