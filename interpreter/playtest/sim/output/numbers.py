"""Estimates as text, with about as many digits as their intervals deserve."""

from __future__ import annotations

from interpreter.playtest.sim.figures import Kind
from interpreter.playtest.sim.statistics import Estimate


def parts(estimate: Estimate | None, kind: Kind, *, change: bool = False) -> tuple[str, str]:
    """The value and the interval, as in ("58.5%", "55.4 to 61.5"). A change in a rate is in percentage points."""
    if estimate is None:
        return "-", ""
    scale, sign = 100 if kind == "rate" else 1, "+" if change else ""
    unit = "" if kind != "rate" else " points" if change else "%"
    if estimate.low is None or estimate.high is None:
        return f"{_plain(estimate.value * scale, 1, sign)}{unit}", "no interval"
    half = (estimate.high - estimate.low) * scale / 2
    size = max(abs(estimate.low), abs(estimate.high)) * scale
    digits = 0 if half >= 10 and kind != "rate" else 1 if kind == "rate" or size >= 10 or half >= 0.5 else 2
    while 0 < 2 * half < 10**-digits and size < 10 ** (3 - digits) and digits < 4:
        digits += 1
    if not half and size % 1 == 0:
        digits = 0
    value, low, high = (_plain(each * scale, digits, sign) for each in (estimate.value, estimate.low, estimate.high))
    return f"{value}{unit}", f"{low} to {high}"


def _plain(number: float, digits: int, sign: str) -> str:
    return f"{number:{sign},.{digits}f}" if round(number, digits) else f"{0:.{digits}f}"


def value(estimate: Estimate | None, kind: Kind) -> str:
    return parts(estimate, kind)[0]


def with_interval(estimate: Estimate | None, kind: Kind, *, change: bool = False) -> str:
    """As in "58.5% (55.4 to 61.5)"."""
    number, interval = parts(estimate, kind, change=change)
    return f"{number} ({interval})" if interval else number
