"""The report's sections on how much skill matters, and on which choices do best."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.diagnostics import counted
from interpreter.playtest.sim.findings import telling_first, typical
from interpreter.playtest.sim.output import markup as html
from interpreter.playtest.sim.output import tables
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.output.charts import BLUE, GREY, ORANGE, Bar, Charts
from interpreter.playtest.sim.rankings import CAVEAT, Entry, Ranking

_MOST_RANKINGS, _MOST_VALUES = 4, 12


def skill(account: Account, charts: Charts) -> Iterator[str]:
    if not account.ladders:
        return
    first, several = account.ladders[0], len(account.ladders) > 1
    made = tables.skill(account.ladders)
    bars: list[Bar] = [
        (tables.contest_label(ladder, each), each.result, colour)
        for ladder, colour in zip(account.ladders[:2], (BLUE, ORANGE), strict=False)
        for each in ladder.contests
        if each.result and ladder.kind == first.kind
    ]
    bars.sort(key=lambda bar: [label for label, _ in made.rows].index(bar[0]))
    bars = [
        ("" if at and label == bars[at - 1][0] else label, value, colour)
        for at, (label, value, colour) in enumerate(bars)
    ]
    chart = charts.bars("Skill", bars, tables.skill_result(first), first.kind == "rate", first.fair)
    about = "The further the better players get beyond the weaker, the more a game rewards skill over luck."
    about += f" Blue is {first.version.label}, and orange is {account.ladders[1].version.label}." if several else ""
    yield html.split("", chart, html.table(made), html.note(about)) if made.rows else ""
    if not any(each.player == "search" for each in first.contests):
        command = html.text(account.run.plan.command("--skill"))
        more = f"<p>For random against learned against search, which can take minutes, run: <code>{command}</code></p>"
        yield html.card("", more, style="wide")


def choices(account: Account, charts: Charts) -> Iterator[str]:
    """Those of the game as it stands, and of another version those in which a value stands out."""
    outliers, several = account.findings.outliers, len(account.versions) > 1
    cards: dict[bool, list[str]] = {True: [], False: []}  # by whether they are shown unasked
    for results in account.versions:
        for ranking in telling_first([each for each in results.rankings if each.takes], outliers):
            stands_out = bool(outliers.intersection(ranking.entries))
            if results is account.base or stands_out:
                title = ranking.title + f" ({results.version.label})" * several
                is_shown = len(cards[True]) < _MOST_RANKINGS and (stands_out or not several)
                cards[is_shown].append(_ranking(title, ranking, outliers, charts if is_shown else None))
    if cards[True] or cards[False]:
        about = "Each value of a choice is ranked by the results of those who took it, counted once for each time."
        about += " A comparison tests only the values that it adds: to test all, playtest one version." * several
        yield html.card("", f"<p>{about}</p>", html.note(CAVEAT), html.STAR * bool(outliers), style="wide")
    yield from cards[True]
    rest = counted(len(cards[False]), "more choice" if cards[True] else "choice")
    yield html.folded(f"Show {rest}", f'<div class="cards">{"".join(cards[False])}</div>' * bool(cards[False]))


def _ranking(title: str, ranking: Ranking, outliers: frozenset[Entry], charts: Charts | None) -> str:
    shown = tables.extremes(ranking, _MOST_VALUES)
    dots = [
        (each.label, each.result, ORANGE if each in outliers else GREY)
        for each in shown
        if each.result and each.is_usual
    ]
    is_rate = ranking.kind == "rate"
    axis = "takers win" if is_rate else "takers score"
    chart = charts.dots(title, dots, axis, ranking.typical or 0, is_rate) if charts and len(dots) > 1 else ""
    whole = html.table(tables.ranking(ranking, outliers)) if len(shown) < len(ranking.entries) else ""
    more = html.folded(f"These are {len(shown)} of {len(ranking.entries)} values: show all", whole)
    note = html.note(typical(ranking)) if len(dots) > 2 else ""
    return html.split(title, chart, html.table(tables.ranking(ranking, outliers, shown)), note, more)
