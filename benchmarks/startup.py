"""What whole commands cost, start-up included, beside release 1. Run as `python -m benchmarks.startup`."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.timing import table
from tests.compatibility.releases import RELEASE_1, ROOT, default_cache, unpack

_COMMANDS = [
    "run hanabi --seed 1",
    *(f"check {name} --playouts 0" for name in ("hanabi", "abluxxen", "hansa", "biberclan")),
]
_RUNS = 5
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def release_1() -> Path:
    tree: Path = unpack(RELEASE_1, default_cache())  # type: ignore[no-untyped-call]
    return tree


def environment(tree: Path) -> dict[str, str]:
    """One in which Python takes the interpreter from this source tree."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return inherited | {"PYTHONPATH": str(tree)}


def _cost(tree: Path, command: str) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one run."""
    arguments = [sys.executable, "-c", _MEASURE, sys.executable, "-m", "interpreter", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True, env=environment(tree), cwd=tree)
    seconds, peak = done.stdout.split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def report() -> str:
    """The best of a few runs, in rotation."""
    rows = []
    for command in _COMMANDS:
        runs = [(_cost(release_1(), command), _cost(ROOT, command)) for _ in range(_RUNS)]
        (old, _), (new, peak) = min(run[0] for run in runs), min(run[1] for run in runs)
        rows.append([f"`rules {command}`", f"{new:.2f}", f"{new / old:.2f}", f"{peak:.0f}"])
    return table(["command", "CPU seconds", "times release 1's CPU time", "peak MB"], rows)


if __name__ == "__main__":
    print(report())
