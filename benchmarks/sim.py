"""`rules sim`: two workers against one, and memory at 10,000 games and at 100,000.

Run it on an idle machine with two cores or more: python benchmarks/sim.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SPEED_UP, GROWTH = 1.6, 1.1


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process, be it the command or a worker
    output: str


def measure(*arguments: str) -> Measured:
    """Run the whole command, start-up included."""
    command = [sys.executable, "-c", "from interpreter.cli import rules; rules()", "sim", *arguments, "--json"]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"rules sim {' '.join(arguments)} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(time.perf_counter() - began, megabytes, output)


def speed_up() -> bool:
    print("workers  games  seconds   (Hansa, random agents)")
    runs = [measure("hansa", "--agents", "random", "--games", "5000", "--workers", workers) for workers in "12"]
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
    raise SystemExit(0 if all([speed_up(), memory()]) else 1)
