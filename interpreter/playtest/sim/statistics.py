"""Estimates, intervals and tests. The game is the unit of chance: decisions within one are not independent.

Each game gives a figure an amount `x` and a weight `w`, both whole, and the figure is the sum of the amounts over the
sum of the weights. So a mean, a rate and a share of decisions are one thing, and a game with no value has no weight.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import erfc, exp, lgamma, log, sqrt
from operator import add, mul
from statistics import NormalDist
from typing import NamedTuple, TypeVar

ALPHA = 0.05
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)

Column = tuple[Sequence[int], Sequence[int]]
"""The amounts and the weights of some games."""


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval, which is None if there are too few games to give one."""

    value: float
    low: float | None
    high: float | None


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(map(mul, left, right))


class Sums(NamedTuple):
    """All that is kept of a figure: the number of games that gave it a weight, and sums of products."""

    n: int = 0
    x: int = 0
    w: int = 0
    xx: int = 0
    xw: int = 0
    ww: int = 0

    @staticmethod
    def of(column: Column) -> Sums:
        xs, ws = column
        return Sums(len(ws) - ws.count(0), sum(xs), sum(ws), _dot(xs, xs), _dot(xs, ws), _dot(ws, ws))

    def plus(self, other: Sums) -> Sums:
        return Sums(*map(add, self, other))

    @property
    def variance(self) -> Fraction:
        """The variance of the ratio, by the delta method."""
        return Fraction(self.xx * self.w**2 - 2 * self.xw * self.x * self.w + self.ww * self.x**2, self.w**4)


class Products(NamedTuple):
    """Sums of products of one figure in two versions, seed by seed: `x` and `w` in the first, `y` and `v` after."""

    xy: int = 0
    xv: int = 0
    wy: int = 0
    wv: int = 0

    @staticmethod
    def of(first: Column, second: Column) -> Products:
        return Products(*(_dot(left, right) for left in first for right in second))

    def plus(self, other: Products) -> Products:
        return Products(*map(add, self, other))


_Key = TypeVar("_Key")
_Summed = TypeVar("_Summed", Sums, Products)


def add_to(sums: dict[_Key, _Summed], more: dict[_Key, _Summed]) -> None:
    for key, each in more.items():
        sums[key] = sums[key].plus(each) if key in sums else each


def mean(sums: Sums) -> Estimate:
    """With Student's interval."""
    return _student(sums.x / sums.w, float(sums.variance), sums.n)


def rate(sums: Sums) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1, on the effective sample size."""
    p, variance = sums.x / sums.w, sums.variance
    if not variance and 0 < p < 1:  # the same share in every game, which no tossing of coins would give
        return mean(sums)
    n = p * (1 - p) / variance if variance else sums.n
    centre, half = p + _Z**2 / (2 * n), _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n**2))
    scale = 1 + _Z**2 / n
    return Estimate(p, (centre - half) / scale if p > 0 else 0.0, (centre + half) / scale if p < 1 else 1.0)


def difference(first: Sums, second: Sums, both: Products, is_rate: bool) -> tuple[Estimate, float]:
    """The second figure less the first, from games paired by seed, and the p-value of there being no difference."""
    variance = _variance_of_difference(first, second, both)
    value, n = float(Fraction(second.x, second.w) - Fraction(first.x, first.w)), min(first.n, second.n)
    # Two rates that never differed may still do so rarely: Agresti and Min allow half a game each way.
    estimate = _student(value, variance + is_rate / n**2, n)
    if is_rate and estimate.low is not None and estimate.high is not None:
        estimate = Estimate(value, max(-1.0, estimate.low), min(1.0, estimate.high))
    if estimate.low is not None and estimate.high is not None and estimate.low <= 0 <= estimate.high:
        return estimate, 1.0  # the interval is the more cautious, and a finding must not contradict it
    return estimate, _p_of_zero(value, variance, n)


def _variance_of_difference(first: Sums, second: Sums, both: Products) -> float:
    x, w, y, v = first.x, first.w, second.x, second.w
    covariance = Fraction(both.xy * w * v - both.xv * w * y - both.wy * x * v + both.wv * x * y, (w * v) ** 2)
    return float(first.variance + second.variance - 2 * covariance)


def z_of_part(whole: Sums, part: Sums, both: Products, spread: float, expected: float = 0) -> float:
    """By how many standard errors the mean of some takes, less that of all, is more than `expected`.

    `spread` is the variance of one unit of weight. It gives the least error, or a few takes that happen to agree would
    prove anything.
    """
    variance = max(_variance_of_difference(whole, part, both), spread * (1 / part.w - 1 / whole.w))
    return (part.x / part.w - whole.x / whole.w - expected) / sqrt(variance) if variance > 0 else 0.0


def z_of_mean(sums: Sums, expected: float, spread: float) -> float:
    """The z-score of a mean against `expected`, with `spread` as in `z_of_part`."""
    variance = max(float(sums.variance), spread / sums.w)
    return (sums.x / sums.w - expected) / sqrt(variance) if variance > 0 else 0.0


def p_of_all(scores: Sequence[float]) -> float:
    """The two-sided p-value of an intersection-union test: every z-score must be large, and all of one sign."""
    return erfc(max(0.0, min(scores), -max(scores)) / sqrt(2))


def p_of_zero(sums: Sums) -> float:
    """The p-value of a mean's being 0."""
    return _p_of_zero(sums.x / sums.w, float(sums.variance), sums.n)


def _p_of_zero(value: float, variance: float, n: int) -> float:
    # The spread is taken about 0, as in McNemar's test, or a few games that happen to agree would prove anything.
    return erfc(abs(value) / sqrt(2 * (variance + value**2 / n))) if value else 1.0


def p_of_share(wins: float, games: int, fair: float) -> float:
    """The two-sided binomial p-value of so many wins. Split wins vary less than whole ones, and make it cautious."""
    at_least = _beta(wins, games - wins + 1, fair) if wins > 0 else 1.0
    at_most = _beta(games - wins, wins + 1, 1 - fair) if wins < games else 1.0
    return min(1.0, 2 * min(at_least, at_most))


def holm(ps: Sequence[float], weights: Sequence[float] | None = None) -> list[bool]:
    """Which tests stand, such that the chance of any false one among them all is at most ALPHA (Holm, 1979).

    Each test has a share of that chance in proportion to its weight.
    """
    shares = weights or [1.0] * len(ps)
    stands, left = [False] * len(ps), sum(shares)
    for at in sorted(range(len(ps)), key=lambda at: ps[at] / shares[at]):
        if ps[at] * left > ALPHA * shares[at]:
            break
        stands[at], left = True, left - shares[at]
    return stands


def _student(value: float, variance: float, n: int) -> Estimate:
    if n < 2:
        return Estimate(value, None, None)
    half = student_quantile(n - 1) * sqrt(variance * n / (n - 1))
    return Estimate(value, value - half, value + half)


@lru_cache(maxsize=256)
def student_quantile(freedom: float) -> float:
    """The half-width of a 95% interval, in standard errors."""
    low, high = _Z, 13.0
    for _ in range(40):
        middle = (low + high) / 2
        too_narrow = p_of_t(middle, freedom) > ALPHA
        low, high = (middle, high) if too_narrow else (low, middle)
    return high


def p_of_t(t: float, freedom: float) -> float:
    """The two-sided p-value of Student's t."""
    x = freedom / (freedom + t * t)
    return _beta(freedom / 2, 0.5, x) if 0 < x < 1 else x


def _beta(a: float, b: float, x: float) -> float:
    """The regularised incomplete beta function for 0 < x < 1, by the continued fraction of DLMF 8.17.22."""
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta(b, a, 1 - x)
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 100_000):
        m = step // 2
        term = x * (-(a + m) * (a + b + m) if step % 2 else m * (b - m)) / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper or 1e-300, 1 / (1 + term * lower or 1e-300)
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-14:
            break
    return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(1 - x)) / (a * fraction)
