"""What a whole `rules-run hanabi` costs, against only importing the libraries that it depends on."""

from __future__ import annotations

import os
import subprocess
import sys

IMPORTS = "import yaml, lark, jsonschema, networkx, typer, rich.console"
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def _cost(*arguments: str) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one run of Python."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    seconds, peak = subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stdout.split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def report() -> str:
    runs = [(_cost("-c", IMPORTS), _cost("-m", "interpreter", "run", "hanabi", "--seed", "1")) for _ in range(5)]
    (imports, _), (game, peak) = min(run[0] for run in runs), min(run[1] for run in runs)
    return (
        f"`rules-run hanabi` takes {game:.2f} s, {game / imports:.1f} times the {imports:.2f} s of importing its "
        f"dependencies, and {peak:.0f} MB."
    )
