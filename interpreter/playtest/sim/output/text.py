"""The summary for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from rich.cells import cell_len

from interpreter.diagnostics import printable
from interpreter.playtest.sim.cautions import ADVICE
from interpreter.playtest.sim.expect import Verdict
from interpreter.playtest.sim.findings import telling_first
from interpreter.playtest.sim.output import tables
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.output.tables import Cell, Table

_MOST_SWEPT, _MOST_CHOICES, _MOST_VALUES = 6, 3, 6
_STAGES = (20, 50, 80)


def summary(account: Account) -> list[list[str]]:
    """Blocks of lines that are safe to print. The first line of each is its heading."""
    return [[one_line(line) for line in block] for block in _blocks(account) if len(block) > 1]


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").rstrip()


def failure(verdict: Verdict, compared: bool) -> str:
    where = f" ({verdict.version})" if compared else ""
    return f"{verdict.expression}{where}: {'; '.join(verdict.figures)}".removesuffix(": ")


def _blocks(account: Account) -> Iterator[list[str]]:
    base, stop = account.base, account.stop()
    heading = [f"{account.title()}: {account.setting()}", *([stop] if stop else [])]
    more = "--trainings" if base.version.trainings > 1 else "--games"
    yield [*heading, f"Brackets hold 95% intervals, which more {more} make narrower."]
    yield ["Findings", *(f"  - {sentence}" for sentence in (*account.findings.headlines, *account.remarks()))]
    advice = f"  {ADVICE} {account.cautions.command}"
    warnings = [f"  ! {sentence}" for sentence in account.cautions.sentences]
    yield ["Before you believe them", *warnings, *[advice] * bool(account.cautions.command)]
    yield ["Faults", *_faults(account)]
    if len(account.versions) > 1:
        yield from _changes(account)
    elif base.tally.finished:
        makers = tables.standings, tables.parts, tables.pace, tables.endings, tables.ratings, tables.actions
        made = [*(make(base) for make in makers), tables.lead(base, _STAGES), *tables.measures(base)]
        yield from map(_table, made)
        yield from _choices(account)
    yield from [_table(tables.skill(account.ladders))] if account.ladders else []
    yield from _coverage(account) if account.run.played else ()
    several = len(account.versions) > 1
    verdicts = (f"  {'holds' if each.holds else 'FAILS'}: {failure(each, several)}" for each in account.verdicts)
    yield ["Expectations", *verdicts]


def _faults(account: Account) -> Iterator[str]:
    for trouble in account.troubles():
        first, *more = trouble.sentence.split("\n")
        yield f"  {first}"
        yield from (f"    | {line.strip()}" for line in more)
        yield from [f"    at {trouble.place}"] if trouble.place else []
        yield f"    reproduce: {trouble.command}"


def _changes(account: Account) -> Iterator[list[str]]:
    if account.run.plan.sweep:
        keys, rest = tables.swept_keys(account)
        made, left = list(tables.sweep(account, keys[:_MOST_SWEPT])), len(keys[_MOST_SWEPT:]) + len(rest)
    else:
        made, left = [tables.comparison(account, other) for other in account.versions[1:]], 0
    blocks = [_table(table) for table in made if table.rows]
    if blocks:
        blocks[-1].append("  * more than chance explains, given how many figures were compared")
        blocks[-1] += [f"  --report and --json give {left} more of the sweep's figures"] if left else []
    yield from blocks
    yield from map(_table, tables.standings_by_count(account))


def _choices(account: Account) -> list[list[str]]:
    outliers, blocks = account.findings.outliers, []
    ranked = telling_first([each for each in account.base.rankings if each.takes], outliers)
    for each in ranked[: _MOST_CHOICES if outliers else 2]:
        shown = tables.extremes(each, _MOST_VALUES)
        blocks.append(_table(replace(tables.ranking(each, outliers, shown), title=f"Choices in {each.title}")))
        if left := len(each.entries) - len(shown):
            # The gap in the ranking is shown where it is.
            at = next((at for at, entry in enumerate(shown) if entry is not each.entries[at]), len(shown))
            blocks[-1].insert(1 + at, f"  ... {left:,} more")
    if blocks:
        marked = "  * more than chance explains, given how many values were compared"
        blocks[-1].append(marked if outliers else "  No value is shown to do better or worse than the others.")
        blocks[-1].append(
            "  Takers' results show what goes with winning, not its cause. --report and --json give every value."
        )
    return blocks


def _coverage(account: Account) -> Iterator[list[str]]:
    for versions in account.by_coverage():
        gaps = [f"  {gap.span.file}:{gap.span.line}: {gap.sentence}" for gap in versions[0].coverage.listed]
        which = f" ({', '.join(each.version.label for each in versions)})" * (len(versions) < len(account.versions))
        yield [f"Rule coverage{which}", *(gaps or ["  Every action, branch and ending occurred."])]


def _table(table: Table) -> list[str]:
    labels = [one_line(each) for each in (table.title, *(f"  {label}" for label, _ in table.rows))]
    columns = [_padded(labels)]
    filled = zip_longest(*(row for _, row in table.rows), fillvalue=Cell(""))
    for heading, cells in zip(table.headings, filled, strict=False):
        width = max(len(each.value) for each in cells)
        texts = (f"{c.value:>{width}}{f' ({c.interval})' if c.interval else ''}{' *' * c.marked}" for c in cells)
        columns.append(_padded([one_line(heading), *texts]))
    return ["   ".join(row) for row in zip(*columns, strict=True)]


def _padded(texts: list[str]) -> list[str]:
    width = max(map(cell_len, texts))
    return [text + " " * (width - cell_len(text)) for text in texts]
