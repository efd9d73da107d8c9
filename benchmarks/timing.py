"""Comparing rates in CPU time, on a machine that may be doing other things."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping

Job = Callable[[], int]
"""Does a small batch of work, and gives the number of units that it did."""


def rates(jobs: Mapping[str, Job], seconds: float, turns: int = 5) -> dict[str, float]:
    """Units a CPU second for each job: the best of several turns, taken in rotation so that all meet the same noise."""
    best = dict.fromkeys(jobs, 0.0)
    for job in jobs.values():
        job()  # whatever is compiled on first use is not the job's own cost
    for _ in range(turns):
        for name, job in jobs.items():
            units, start = 0, time.process_time()
            while (spent := time.process_time() - start) < seconds / turns:
                units += job()
            best[name] = max(best[name], units / spent)
    return best


def table(header: list[str], rows: list[list[str]]) -> str:
    """A Markdown table, with all columns but the first set to the right."""
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
