"""The summary for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len

from interpreter.diagnostics import printable
from interpreter.playtest.sim import tables
from interpreter.playtest.sim.account import Account
from interpreter.playtest.sim.expect import Verdict
from interpreter.playtest.sim.tables import Cell, Table

_MOST_SWEPT = 6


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
    heading = [f"{base.version.game.name}: {account.setting()}", *([stop] if stop else [])]
    yield [*heading, "Brackets hold 95% intervals, which more --games make narrower."]
    yield ["Findings", *(f"  - {sentence}" for sentence in (*account.findings.headlines, *account.remarks()))]
    yield ["Faults", *_faults(account)]
    if len(account.versions) > 1:
        yield from _changes(account)
    elif base.tally.finished:
        makers = tables.standings, tables.parts, tables.pace, tables.endings, tables.ratings, tables.actions
        yield from (_table(make(base)) for make in (*makers, tables.measures))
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
