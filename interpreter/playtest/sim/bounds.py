"""Interval arithmetic for `--expect`, which finds a comparison whose outcome no game could change."""

from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any

Bounds = tuple[float, float] | None
"""The least and the greatest that a number can be, if they are known."""


def combined(sign: str, apply: Callable[[Any, Any], Any], left: Bounds, right: Bounds) -> Bounds:
    """Of an arithmetic operation."""
    if not (left and right) or sign in ("%", "//") or (sign == "/" and right[0] <= 0 <= right[1]):
        return None
    corners = [apply(a, b) for a in left for b in right]
    return (min(corners), max(corners)) if all(map(isfinite, corners)) else None


def folded(fold: Callable[[Any], Any], items: Sequence[Bounds]) -> Bounds:
    """Of `min`, `max` or `sum`."""
    known = [each for each in items if each]
    return None if len(known) < len(items) else (fold(low for low, _ in known), fold(high for _, high in known))


def negated(bounds: Bounds) -> Bounds:
    return bounds and (-bounds[1], -bounds[0])


def absolute(bounds: Bounds) -> Bounds:
    return bounds and (max(0, bounds[0], -bounds[1]), max(-bounds[0], bounds[1]))


def never_meet(left: Bounds, right: Bounds) -> bool:
    """Whether two numbers, not both constants, have no value in common."""
    if not (left and right) or (left[0] == left[1] and right[0] == right[1]):
        return False
    return left[1] < right[0] or right[1] < left[0]
