"""Intervals and tests that include the spread between trainings.

Players that are trained twice differ, however many games they then play. So each training's games count as one
observation, as in a cluster-randomised trial. A few trainings may agree by luck, so no interval is ever narrower,
and no p-value smaller, than what the games alone give.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from interpreter.playtest.sim.statistics import Estimate, Sums, p_of_t, student_quantile

Groups = Sequence[Sums]
"""One figure's sums in each training."""


def widened(found: Estimate, groups: Groups, is_rate: bool) -> Estimate:
    variance, freedom = _error(groups)
    return _at_least(found, variance, freedom, 0.0 if is_rate else None)


def difference(found: Estimate, p: float, first: Groups, second: Groups, is_rate: bool) -> tuple[Estimate, float]:
    """A difference and its p-value, made to pass Welch's test (1947) on the trainings too."""
    (one, one_freedom), (other, other_freedom) = _error(first), _error(second)
    variance, freedom = one + other, float(min(one_freedom, other_freedom))
    if freedom and variance:
        freedom = max(freedom, variance**2 / (one**2 / one_freedom + other**2 / other_freedom))
    return _at_least(found, variance, freedom, -1.0 if is_rate else None), max(p, _p(found.value, variance, freedom))


def p_of_gap(gap: float, groups: Groups) -> float:
    """The p-value, by Student's test on the trainings, of a figure's being so far from what is fair."""
    return _p(gap, *_error(groups))


def _error(groups: Groups) -> tuple[float, int]:
    """The variance of the figure, and its degrees of freedom."""
    sums = Sums.of(([each.x for each in groups], [each.w for each in groups]))
    return (float(sums.variance) * sums.n / (sums.n - 1), sums.n - 1) if sums.n > 1 else (0.0, 0)


def _p(value: float, variance: float, freedom: float) -> float:
    return 1.0 if not freedom else p_of_t(value / sqrt(variance), freedom) if variance else 0.0


def _at_least(found: Estimate, variance: float, freedom: float, floor: float | None) -> Estimate:
    """`floor` is the least that a rate, or a change in one, can be."""
    if found.low is None or found.high is None or not freedom:
        return Estimate(found.value, None, None)
    half = student_quantile(freedom) * sqrt(variance)
    low, high = min(found.low, found.value - half), max(found.high, found.value + half)
    return Estimate(found.value, low, high) if floor is None else Estimate(found.value, max(floor, low), min(1.0, high))
