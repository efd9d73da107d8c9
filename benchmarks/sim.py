"""`rules sim`: its speed beside release 1, two workers against one, and memory at 10,000 games and at 100,000.

Run as `python -m benchmarks.sim [speed] [workers] [memory]`. `workers` needs an idle machine with two cores or more.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import startup
from benchmarks.timing import table
from tests.compatibility.releases import ROOT

OVER_RELEASE_1, SPEED_UP, GROWTH = 20, 1.6, 1.1


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the largest process, be it the command or a worker
    output: str


def measure(*arguments: str, tree: Path = ROOT) -> Measured:
    """Run the whole command, start-up included, with the interpreter and the games of a source tree."""
    command = [sys.executable, "-c", "from interpreter.cli import rules; rules()", "sim", *arguments, "--json"]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tree) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"rules sim {' '.join(arguments)} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes, output)


def _cost(name: str, tree: Path, games: int) -> tuple[float, float]:
    """The CPU seconds of a run of one game, and those of each further game."""
    one, many = (measure(name, "--games", str(n), "--workers", "1", tree=tree).cpu_seconds for n in (1, games + 1))
    return one, (many - one) / games


def speed() -> bool:
    release = startup.release_1()
    rows, ratios = [], []
    for tree in (release, ROOT):
        measure("pig", "--games", "1", tree=tree)  # so that Python has cached its bytecode
    for name in ("hanabi", "abluxxen", "hansa", "biberclan"):
        (old_start, old), (new_start, new) = _cost(name, release, 50), _cost(name, ROOT, 3000)
        ratios.append(old / new)
        times = f"{1000 * old:.0f}", f"{1000 * new:.2f}", f"{old / new:.0f}", f"{old_start:.1f}", f"{new_start:.1f}"
        rows.append([name, *times])
    header = ["default strategies", "release 1, ms a game", "today, ms a game", "ratio"]
    print(table([*header, "release 1, start-up in s", "today, start-up in s"], rows))
    print(f"the least ratio is {min(ratios):.0f} (target {OVER_RELEASE_1})\n")
    return min(ratios) >= OVER_RELEASE_1


def speed_up() -> bool:
    print("workers  games  seconds   (Hansa, random agents)")
    runs = [measure("hansa", "--agents", "random", "--games", "20_000", "--workers", workers) for workers in "12"]
    for workers, run in enumerate(runs, 1):
        print(f"{workers:7}  {json.loads(run.output)['games']:5}  {run.seconds:7.1f}")
    ratio, same = runs[0].seconds / runs[1].seconds, runs[0].output == runs[1].output
    print(f"two workers are {ratio:.2f} times as fast as one (target {SPEED_UP}); the results are identical: {same}\n")
    return ratio >= SPEED_UP and same


def memory() -> bool:
    print("  games  peak MB   (tic-tac-toe, random agents, two workers, with --csv)")
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        for games in (10_000, 100_000):
            rows = ["--csv", str(Path(folder, "games.csv"))]
            run = measure("tic_tac_toe", "--agents", "random", "--games", str(games), "--workers", "2", *rows)
            peaks.append(run.megabytes)
            print(f"{games:7}  {run.megabytes:7.1f}")
    print(f"ten times the games take {peaks[1] / peaks[0]:.2f} times the memory (target at most {GROWTH})")
    return peaks[1] / peaks[0] <= GROWTH


if __name__ == "__main__":
    parts = {"speed": speed, "workers": speed_up, "memory": memory}
    if unknown := set(sys.argv[1:]) - parts.keys():
        raise SystemExit(f"there is no part '{min(unknown)}'. The parts are: {', '.join(parts)}")
    verdicts = [parts[name]() for name in sys.argv[1:] or parts]
    raise SystemExit(not all(verdicts))
