"""What generated code calls: the operations that are too rare or too long to be written in line."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import floor
from typing import Any, NoReturn

from interpreter.diagnostics import Diagnostic, SpecError, limits

_PYTHON = (abs, bool, dict, enumerate, len, map, max, min, range, sorted, tuple, Exception)


def namespace() -> dict[str, Any]:
    """All that generated code can name, besides its constants."""
    functions = (bisect_left, floor, Fraction, fail, numbers, subsets, bits, top_pile)
    names: dict[str, Any] = {function.__name__: function for function in (*_PYTHON, *functions)}
    return {**names, "insort": insort, "__builtins__": {}}


def fail(problem: Diagnostic, value: object = None) -> NoReturn:
    text = "none" if value is None else str(value)
    raise SpecError(replace(problem, message=problem.message.replace("{value}", text)))


def numbers(low: int, high: int, problem: Diagnostic) -> range:
    if high - low >= limits.RANGE:
        fail(problem, f"{low}..{high}")
    return range(low, high + 1)


def subsets(values: Iterable[int], sizes: Iterable[int]) -> list[tuple[int, ...]]:
    pool = sorted(set(values))
    return [subset for size in sorted(set(sizes)) if 0 <= size <= len(pool) for subset in combinations(pool, size)]


def bits(subset: Iterable[int], low: int) -> int:
    return sum(1 << (value - low) for value in subset)


def top_pile(zone: list[int], piles: list[int]) -> list[int]:
    start, pile = len(zone) - 1, piles[zone[-1]]
    while start and piles[zone[start - 1]] == pile:
        start -= 1
    return zone[start:]
