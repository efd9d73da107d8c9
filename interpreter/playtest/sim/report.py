"""The report: one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path, PurePath

from interpreter.diagnostics import counted
from interpreter.playtest.sim import tables
from interpreter.playtest.sim.account import Account
from interpreter.playtest.sim.charts import BLUE, GREY, ORANGE, Bar, Charts
from interpreter.playtest.sim.figures import Key, has_rivals, who_text
from interpreter.playtest.sim.findings import compared, fair_rate
from interpreter.playtest.sim.statistics import Estimate
from interpreter.playtest.sim.summary import Results
from interpreter.playtest.sim.tables import Cell, Table
from interpreter.playtest.sim.text import failure, one_line

_MOST_BARS, _MOST_TRENDS = 24, 24
_STAR = '<p class="note">* More than chance explains, given how many figures were compared.</p>'


def page(account: Account) -> str:
    charts, base = Charts(), account.base
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    several = len(account.versions) > 1
    sections = [
        _header(account),
        _section("Findings", [_findings(account), _faults(account), _expectations(account)]),
        *(_sweep(account, charts) if account.run.plan.sweep else _comparisons(account, charts)),
        _section("Who wins", (_card(each.title, _table(each)) for each in tables.standings_by_count(account))),
        _section("The game as it stands" if several else "The game in figures", _figures(base, charts)),
        _section("Rules that never came up", _coverage(account)),
        _section("How this was measured", [_method(account)]),
    ]
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(base.version.game.name)}: playtest report</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{''.join(sections)}</main>\n</body>\n</html>\n"
    )


def _text(text: str) -> str:
    """The only way by which a spec's words enter the page, but for the charts, where matplotlib escapes them."""
    return escape(one_line(text))


def _sentence(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", _text(text))


def _note(text: str) -> str:
    return f'<p class="note">{_text(text)}</p>' if text else ""


def _section(title: str, cards: Iterable[str]) -> str:
    body = "".join(cards)
    return f'<section>\n<h2>{_text(title)}</h2>\n<div class="cards">\n{body}</div>\n</section>\n' if body else ""


def _card(title: str, *parts: str, style: str = "") -> str:
    heading = f"<h3>{_text(title)}</h3>" if title else ""
    return f'<div class="card {style}">{heading}{"".join(parts)}</div>\n' if any(parts) else ""


def _split(title: str, chart: str, *parts: str) -> str:
    """A card as wide as the page, with a chart beside its figures."""
    halves = (f"<div>{half}</div>" for half in (chart, "".join(parts)) if half)
    return _card(title, f'<div class="split">{"".join(halves)}</div>', style="wide") if chart or any(parts) else ""


def _table(table: Table) -> str:
    def cell(each: Cell) -> str:
        value = f"{each.value} *" if each.marked else each.value
        style = "value marked" if each.marked else "value"
        return f'<td class="{style}">{_text(value)}</td><td class="interval">{_text(each.interval)}</td>'

    rows = []
    for label, cells in table.rows:
        filled = [*cells, *[Cell("")] * (len(table.headings) - len(cells))]
        rows.append(f'<tr><th scope="row">{_text(label)}</th>{"".join(map(cell, filled))}</tr>\n')
    headings = "".join(f'<th colspan="2" scope="col">{_text(each)}</th>' for each in table.headings)
    head = f"<thead><tr><th></th>{headings}</tr></thead>" if any(table.headings) else ""
    return f"<table>{head}<tbody>\n{''.join(rows)}</tbody></table>" if rows else ""


def _header(account: Account) -> str:
    base = account.base
    game = base.version.game
    shown = {Key("mean_decisions"): "decisions a game", Key("mean_choices"): "choices a decision"}
    if game.model.parts and any(base.tally.scores):
        shown[Key("mean_score")] = "mean score"
    shown[Key("forced_rate")] = "of moves are forced"
    tiles = [(f"{base.tally.finished:,}", "games finished", f"{base.faulted:,} faulted" if base.faulted else "")]
    for key, words in shown.items():
        cell = tables.cell(base, key)
        tiles.append((cell.value, words, cell.interval))
    cards = (_card("", f"<b>{_text(value)}</b>{words}<small>{_text(small)}</small>") for value, words, small in tiles)
    by = f"Designed by {game.model.designer}. " if game.model.designer else ""
    return (
        f'<header>\n<p class="kicker">Playtest report</p>\n<h1>{_text(game.name)}</h1>\n'
        f'<p class="about">{_text(game.model.about)}</p>\n'
        f"{_note(f'{by}{account.setting()}. Each range is a 95% interval.')}{_note(account.stop() or '')}\n"
        f'<div class="tiles">\n{"".join(cards)}</div>\n</header>\n'
    )


def _findings(account: Account) -> str:
    items = [f"<li>{_text(each)}</li>" for each in account.findings.headlines]
    items += [f"<li>{_text(each)}</li>" for each in account.remarks()]
    body = f"<ul>{''.join(items)}</ul>" if items else "<p>Nothing stands out. The figures are below.</p>"
    return _card("", body, style="wide findings")


def _faults(account: Account) -> str:
    items = "".join(
        f"<li>{_text(each.sentence)}{_note(each.place)}<code>{_text(each.command)}</code></li>"
        for each in account.troubles()
    )
    return _card("Faults", items and f"<ul>{items}</ul>", style="wide trouble")


def _expectations(account: Account) -> str:
    several = len(account.versions) > 1
    marks = {True: "<b>Holds:</b>", False: '<b class="fails">Fails:</b>'}
    items = "".join(f"<li>{marks[each.holds]} {_text(failure(each, several))}</li>" for each in account.verdicts)
    return _card("Expectations", items and f"<ul>{items}</ul>", style="wide")


def _bars(results: Results, keys: list[Key]) -> list[Bar]:
    known = [key for key in keys if key in results.estimates][:_MOST_BARS]
    return [(results.figures[key].label, results.estimates[key], BLUE) for key in known]


def _figures(results: Results, charts: Charts) -> Iterator[str]:
    game, tally = results.version.game, results.tally
    if not tally.finished:
        return
    scores = [("", tally.scores)] if game.model.parts else []
    spread, parts = charts.histogram("Final scores", scores, "final score", "of scores"), _table(tables.parts(results))
    if has_rivals(game):
        wins: list[Bar] = [
            (tables.player_label(results, who), results.estimates[Key("win_rate", who=who)], BLUE)
            for who in tables.players(results)
        ]
        chart = charts.bars("Wins by seat", wins, "games won", True, fair_rate(results))
        split = _note("Rivals who share a win split it.") * bool(results.estimates[Key("shared_win_rate")].value)
        yield _split("Who wins", chart, _table(tables.standings(results)), split)
        yield _split("Scores", spread, _table(tables.scores(results)))
    else:
        lost = "A lost game scores 0." * any(ending.lost for ending in game.model.endings)
        yield _split("Results", spread, _table(tables.standings(results)), parts, _note(lost))
    if game.model.ratings:
        chart = charts.bars("Ratings", _bars(results, results.named("rating_rate")), "of games", True)
        yield _split("Ratings", chart, _table(tables.ratings(results)))
    lengths = charts.histogram("Length of games", [("", tally.lengths)], "decisions in a game", "of games")
    terms = _note(
        "A decision is one choice by one player, and a turn may hold several. A move is forced if no other is legal."
    )
    yield _split("Length and choice", lengths, _table(tables.pace(results)), terms)
    if game.model.endings:
        ends = charts.bars("Endings", _bars(results, tables.ending_keys(results)), "of games", True)
        yield _split("How games end", ends, _table(tables.endings(results)))
    uses = _bars(results, tables.action_keys(results))
    chart = charts.bars("Use of each action", uses, "times a game, by all players", False) if len(uses) > 1 else ""
    yield _split("What players do", chart, _table(tables.actions(results)))
    yield _split("The designer's own measures", "", _table(tables.measures(results)))
    yield _card("Seat by seat", _table(tables.by_player(results)), style="wide")


def _comparisons(account: Account, charts: Charts) -> Iterator[str]:
    base = account.base
    for other in account.versions[1:]:
        pair = base, other
        about = other.version.about
        scores = [(each.version.label, each.tally.scores) for each in pair if each.version.game.model.parts]
        lengths = [(each.version.label, each.tally.lengths) for each in pair]
        rates, means = _changes(account, other)
        legend = _note("Orange changes are more than chance explains.")
        in_rates = charts.changes("Changes in rates", rates, "change, in percentage points")
        in_means = charts.changes("Changes in means", means, "change, as a percentage")
        cards = [
            _card("", f"<p>{_text(about)}</p>" if about else "", style="wide"),
            _card("Scores", charts.histogram("Scores in both versions", scores, "final score", "of scores")),
            _card("Length", charts.histogram("Length in both versions", lengths, "decisions in a game", "of games")),
            _card("Changes in rates", in_rates, in_rates and legend),
            _card("Changes in means", in_means, in_means and legend),
            _card("Figure by figure", _table(tables.comparison(account, other)), _STAR, style="wide"),
        ]
        yield _section(f"What changes with {other.version.label}", cards)


def _changes(account: Account, other: Results) -> tuple[list[Bar], list[Bar]]:
    """Those of rates in points, and those of means relative to the first version, where that is well clear of 0."""
    rates: list[Bar] = []
    means: list[Bar] = []
    for key in compared(account.base, other):
        was, change = account.base.estimates[key], other.changes[key]
        if change.low is None or change.high is None or was.low is None:
            continue
        is_rate = other.figures[key].kind == "rate"
        if is_rate or (key.who is None and was.low > was.value * 0.75 > 0):
            scale = 100 if is_rate else 100 / was.value
            scaled = Estimate(change.value * scale, change.low * scale, change.high * scale)
            colour = ORANGE if account.findings.supports(other, key) else GREY
            (rates if is_rate else means).append((tables.full_label(other, key), scaled, colour))
    return rates[:_MOST_BARS], means[:_MOST_BARS]


def _sweep(account: Account, charts: Charts) -> Iterator[str]:
    plan, base = account.run.plan, account.base
    now, name = next(value for value, at in plan.sweep if at == 0), plan.swept or ""

    def trend(title: str, keys: list[Key]) -> str:
        versions = [(value, account.versions[at].estimates) for value, at in plan.sweep]
        series = [(who_text(key.who), [(at, each[key]) for at, each in versions if key in each]) for key in keys]
        return charts.trend(title, series, name, base.figures[keys[0]].kind == "rate", now)

    main, rest = tables.swept_keys(account)
    about = f"Changes are from {base.version.label}, the game as it stands, which is the dotted line in each chart."
    seats = [Key("win_rate", who=seat) for seat in range(base.version.game.players)]
    wins = trend("Wins by seat", seats) if seats[0] in (*main, *rest) else ""
    cards = [_card("", f"<p>{_text(about)}</p>", _STAR, style="wide"), _card("Who wins", wins)]
    for drawn, (key, table) in enumerate(zip(main, tables.sweep(account, main), strict=True)):
        cards.append(_card(table.title, trend(table.title, [key]) if drawn < _MOST_TRENDS else "", _table(table)))
    others = "".join(_card(table.title, _table(table)) for table in tables.sweep(account, rest))
    summary = f"<summary>{counted(len(rest), 'more figure')}, in which no change was found</summary>"
    cards.append(others and f'<details class="wide">{summary}<div class="cards">{others}</div></details>')
    yield _section(f"What changes with {name}", cards if main else [])


def _coverage(account: Account) -> Iterator[str]:
    for versions in account.by_coverage():
        found = versions[0].coverage
        rows = "".join(
            f'<tr><td class="place">{_text(PurePath(gap.span.file).name)}, line {gap.span.line}</td>'
            f"<td>{_sentence(gap.sentence)}</td></tr>"
            for gap in found.listed
        )
        share = f"{found.reached} of the {found.rules}" if rows else f"All {found.rules}"
        title = ", ".join(each.version.label for each in versions) if len(versions) < len(account.versions) else ""
        body = f"<p>{share} actions, phases, branches and endings occurred.</p>"
        yield _card(title, body, rows and f"<table>{rows}</table>", style="wide")


def _method(account: Account) -> str:
    version, tests = account.base.version, account.findings.tests
    agents = list(dict.fromkeys(version.agents))
    lines = [
        f"The games were played by computer players ({', '.join(agents)}), from the rules as written, by rules-run. "
        + "The player called random picks among its legal moves by lot. " * ("random" in agents)
        + "The figures describe the game as these players play it, and people may play it differently.",
        "A range beside a figure, and a whisker or band in a chart, is its 95% confidence interval.",
    ]
    if len(account.versions) > 1:
        lines.append("Every version was played from the same seeds, and the games were compared in pairs.")
    if tests:
        lines.append(
            f"The findings come from {counted(tests, 'test')}, corrected by Holm's method, so that the chance "
            "of there being any false finding in this report is at most 5%. An effect too small for this number of "
            "games to show may still exist."
        )
    return _card("", *(f"<p>{_text(line)}</p>" for line in lines), style="wide")
