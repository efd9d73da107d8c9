"""The report's charts, drawn by matplotlib as SVG that can stand inside a page."""

from __future__ import annotations

import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from itertools import cycle
from math import ceil, gcd
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from interpreter.playtest.sim.output.text import one_line
from interpreter.playtest.sim.statistics import Estimate

BLUE, ORANGE, GREY, INK = "#3d7ab8", "#dd7a2c", "#a9b2bc", "#26303b"
_COLOURS = (BLUE, ORANGE, "#3c9c78", "#9a62ad", "#b8484f", "#7d7d35")
_WIDTH, _MOST_BINS, _LONGEST_LABEL = 4.8, 36, 26
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "rules-run",
    "text.parse_math": False,  # a $ in a spec's label is a dollar sign
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e9ed",
    "legend.frameon": False,
    **{f"{axis}tick.{key}": value for axis in "xy" for key, value in (("color", GREY), ("labelcolor", INK))},
}

Bar = tuple[str, Estimate, str]  # a label, a value and a colour
Points = Sequence[tuple[int, Estimate]]


class Charts:
    """Draws the charts of one page, whose ids must all differ."""

    def __init__(self) -> None:
        self._drawn = 0

    def bars(self, about: str, bars: Sequence[Bar], axis: str, is_rate: bool, fair: float | None = None) -> str:
        """A bar for each value, with a whisker for its interval, and a line at what would be fair."""

        def draw(axes: Axes) -> None:
            places = range(len(bars))
            axes.barh(places, [each.value for _, each, _ in bars], 0.62, color=[colour for *_, colour in bars])
            for place, (_, each, _) in enumerate(bars):
                _whisker(axes, each, place, INK, "none")
            _rows(axes, bars, axis, is_rate)
            if is_rate:
                axes.set_xlim(0, min(1.005, axes.get_xlim()[1]))
            if fair is not None:
                line = axes.axvline(fair, color=ORANGE, linestyle="--", linewidth=1.4)
                _legend(axes, [line], ["a fair share"])

        return self._svg(about, 0.75 + 0.27 * len(bars) + 0.25 * (fair is not None), draw) if bars else ""

    def dots(self, about: str, dots: Sequence[Bar], axis: str, centre: float = 0, is_rate: bool = False) -> str:
        """A dot and a whisker for each value, about a line."""

        def draw(axes: Axes) -> None:
            axes.axvline(centre, color=INK, linewidth=0.8)
            for place, (_, each, colour) in enumerate(dots):
                _whisker(axes, each, place, colour, "o")
            _rows(axes, dots, axis, is_rate)

        return self._svg(about, 0.75 + 0.25 * len(dots), draw) if dots else ""

    def histogram(self, about: str, series: Sequence[tuple[str, Counter[int]]], axis: str, of: str) -> str:
        """How a whole number is spread, in one version or in several."""
        series = [(label, counts) for label, counts in series if counts]
        if not series:
            return ""
        values = sorted({value for _, counts in series for value in counts})
        # Bins of whole steps, or some would hold more of the possible values than their neighbours.
        step = gcd(*(value - values[0] for value in values)) or 1
        most = min(_MOST_BINS, max(12, 1.5 * series[0][1].total() ** 0.5))
        width = step * ceil(((values[-1] - values[0]) / step + 1) / most)
        bins = (values[-1] - values[0]) // width + 1
        edges = [values[0] - step / 2 + width * at for at in range(bins + 1)]

        def draw(axes: Axes) -> None:
            drawn: list[Any] = []
            for at, (_, counts) in enumerate(series):
                shares, colour, total = [0.0] * bins, _COLOURS[at % len(_COLOURS)], counts.total()
                for value in sorted(counts):
                    shares[(value - values[0]) // width] += counts[value] / total
                if len(series) == 1:
                    axes.bar([edge + width / 2 for edge in edges[:-1]], shares, width * 0.88, color=colour)
                else:
                    axes.stairs(shares, edges, color=colour, fill=True, alpha=0.18)
                    drawn.append(axes.stairs(shares, edges, color=colour, linewidth=1.6))
            if drawn:
                _legend(axes, drawn, [label for label, _ in series])
            if bins < 4:
                axes.set_xlim(edges[0] - 2 * width, edges[-1] + 2 * width)
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
            axes.set_xlabel(axis)
            axes.set_ylabel(of)
            axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(_percent)
            axes.grid(axis="y")

        return self._svg(about, 2.3, draw)

    def trend(self, about: str, series: Sequence[tuple[str, Points]], axis: str, is_rate: bool, now: int) -> str:
        """Figures across the values of an option, with their intervals as bands and a line at the present value."""
        series = [(label, points) for label, points in series if points]
        values = sorted({value for _, points in series for value, _ in points})

        def draw(axes: Axes) -> None:
            axes.axvline(now, color=INK, linestyle=":", linewidth=1)
            _bands(axes, series)
            if len(values) <= 12:
                axes.set_xticks(values, [str(value).lower() for value in values])
            else:
                axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            if is_rate:
                axes.yaxis.set_major_formatter(_percent)
            axes.set_xlabel(_short(axis))
            axes.grid(axis="y")

        return self._svg(about, 1.9 if len(series) == 1 else 3.2, draw) if series else ""

    def course(self, about: str, series: Sequence[tuple[str, Points]], axis: str, fair: float | None) -> str:
        """A figure at each stage of a game. With `fair` it is a rate, and a line shows what chance would give."""
        series = [(label, points) for label, points in series if points]

        def draw(axes: Axes) -> None:
            _bands(axes, series)
            if fair is not None:
                axes.axhline(fair, color=GREY, linestyle="--", linewidth=1.2)
                axes.annotate("by chance", (99, fair), (0, -10), textcoords="offset points", ha="right", color=INK)
                axes.set_ylim(0, 1.02)
                axes.yaxis.set_major_formatter(_percent)
            axes.set_xlim(0, 100)
            axes.xaxis.set_major_formatter("{x:.0f}%")
            axes.set_xlabel("of the way through a game")
            axes.set_ylabel(axis)
            axes.grid(axis="y")

        return self._svg(about, 2.6, draw) if series else ""

    def _svg(self, about: str, height: float, draw: Callable[[Axes], None]) -> str:
        text = io.StringIO()
        with matplotlib.rc_context(), warnings.catch_warnings():
            matplotlib.rcdefaults()
            matplotlib.rcParams.update(_STYLE)
            # The browser draws the text, in its own fonts.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            figure = Figure((_WIDTH, height), layout="constrained")
            draw(figure.add_subplot())
            figure.savefig(text, format="svg", transparent=True, metadata={"Date": None})
        self._drawn += 1
        drawing = text.getvalue()
        box = drawing.partition('viewBox="')[2].partition('"')[0]
        body = re.sub(r"<defs>\s*<style.*?</defs>", "", drawing.partition("</metadata>")[2], count=1, flags=re.S)
        body = re.sub(r"<[^>]*>", lambda tag: re.sub(r' id="|href="#|url\(#', rf"\g<0>c{self._drawn}-", tag[0]), body)
        return f'<svg viewBox="{box}" role="img" aria-label="{escape(one_line(about))}">{body}'


def _bands(axes: Axes, series: Sequence[tuple[str, Points]]) -> None:
    drawn: list[Any] = []
    for (_, points), colour in zip(series, cycle(_COLOURS)):
        places = [value for value, _ in points]
        low, high = zip(*(_bounds(each) for _, each in points), strict=True)
        axes.fill_between(places, low, high, color=colour, alpha=0.2 if len(series) == 1 else 0.09, linewidth=0)
        drawn += axes.plot(places, [each.value for _, each in points], "o-", color=colour, markersize=4)
    if len(series) > 1:
        _legend(axes, drawn, [label for label, _ in series])


def _percent(share: float, _: object) -> str:
    return f"{round(100 * share, 6):g}%"


def _bounds(estimate: Estimate) -> tuple[float, float]:
    if estimate.low is None or estimate.high is None:
        return estimate.value, estimate.value
    return min(estimate.low, estimate.value), max(estimate.high, estimate.value)


def _whisker(axes: Axes, estimate: Estimate, place: int, colour: str, marker: str) -> None:
    low, high = _bounds(estimate)
    reach = [[estimate.value - low], [high - estimate.value]]
    axes.errorbar([estimate.value], [place], xerr=reach, fmt=marker, color=colour, capsize=2.5, ms=4.5, elinewidth=1.2)


def _rows(axes: Axes, rows: Sequence[Bar], axis: str, is_rate: bool) -> None:
    axes.set_yticks(range(len(rows)), [_short(label) for label, *_ in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.set_xlabel(axis)
    if is_rate:
        axes.xaxis.set_major_formatter(_percent)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.grid(axis="x")


def _legend(axes: Axes, drawn: list[Any], labels: list[str]) -> None:
    names = [_short(label) for label in labels]
    columns = max(1, 56 // (8 + max(map(len, names))))
    axes.legend(drawn, names, loc="lower right", bbox_to_anchor=(1, 1), ncols=columns, borderaxespad=0, borderpad=0.2)


def _short(label: str) -> str:
    label = one_line(label)
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
