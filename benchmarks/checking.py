"""What `rules check --playouts 0` takes for each shipped game, start-up included, beside importing its dependencies.

Run as `python -m benchmarks.checking [GAME...]`.
"""

from __future__ import annotations

import os
import subprocess
import sys
import time
from statistics import median

from benchmarks.startup import IMPORTS
from benchmarks.timing import table
from interpreter.playtest.executors import cores
from interpreter.spec import shipped_games

RUNS = 7


def _seconds(*arguments: str) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True, env=environment)
    return time.perf_counter() - start


def report(games: list[str]) -> str:
    """Medians of wall time. The commands are run in rotation, so that all meet the same noise."""
    commands: dict[str, tuple[str, ...]] = {"imports": ("-c", IMPORTS)}
    commands |= {game: ("-m", "interpreter", "check", game, "--playouts", "0") for game in games}
    runs = [{name: _seconds(*command) for name, command in commands.items()} for _ in range(RUNS)]
    usual = {name: median(run[name] for run in runs) for name in commands}
    rows = [[name, f"{seconds:.2f}", f"{seconds / usual['imports']:.1f}"] for name, seconds in usual.items()]
    return table([f"on {cores()} cores", "seconds", "against the imports"], rows)


if __name__ == "__main__":
    print(report(sys.argv[1:] or list(shipped_games())))
