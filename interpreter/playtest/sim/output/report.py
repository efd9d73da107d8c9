"""The report: one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path, PurePath

from interpreter.diagnostics import counted
from interpreter.playtest.sim.cautions import ADVICE
from interpreter.playtest.sim.figures import Key, has_rivals, who_text
from interpreter.playtest.sim.findings import compared, fair_rate
from interpreter.playtest.sim.output import markup as html
from interpreter.playtest.sim.output import report_players, tables
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.output.charts import BLUE, GREY, ORANGE, Bar, Charts
from interpreter.playtest.sim.output.text import failure
from interpreter.playtest.sim.statistics import Estimate
from interpreter.playtest.sim.summary import Results

_MOST_BARS, _MOST_TRENDS = 24, 24
_LEAD = {
    True: "The leader has the best score as it stands, and the margin is over the second. Games with a tie for the "
    "lead are left out of the leader's wins.",
    False: "The score as it stands, whether or not the game is later lost.",
}


def page(account: Account) -> str:
    charts, base = Charts(), account.base
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    several = len(account.versions) > 1
    sections = [
        _header(account),
        html.section("Findings", [_findings(account), _cautions(account), _faults(account), _expectations(account)]),
        *(_sweep(account, charts) if account.run.plan.sweep else _comparisons(account, charts)),
        html.section(
            "Who wins", (html.card(each.title, html.table(each)) for each in tables.standings_by_count(account))
        ),
        html.section("The game as it stands" if several else "The game in figures", _figures(base, charts)),
        html.section("How much skill matters", report_players.skill(account, charts)),
        html.section("Which choices do best", report_players.choices(account, charts)),
        html.section("Rules that never came up", _coverage(account)),
        html.section("How this was measured", [_method(account)]),
    ]
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.text(account.title())}: playtest report</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{''.join(sections)}</main>\n</body>\n</html>\n"
    )


def _header(account: Account) -> str:
    base = account.base
    game = base.version.game
    others = [] if account.run.plan.sweep else account.versions[1:]
    tiles = "".join(_paired_tiles(account, other) for other in others) or _tiles(base)
    tiles += html.STAR * ('class="marked"' in tiles)
    abouts = [each.version.about for each in others if each.version.about] or [game.model.about]
    by = f"Designed by {game.model.designer}. " if game.model.designer else ""
    setting = f"{by}{account.setting()}. Each range is a 95% interval."
    return (
        f'<header>\n<p class="kicker">Playtest report</p>\n<h1>{html.text(account.title())}</h1>\n'
        f'<p class="about">{html.text(" ".join(abouts))}</p>\n'
        f"{html.note(setting)}{html.note(account.stop() or '')}\n{tiles}</header>\n"
    )


def _headlines(results: Results) -> dict[Key, str]:
    game, shown = results.version.game, {}
    if game.model.parts and any(results.tally.scores):
        shown[Key("mean_score")] = "mean score"
    if has_rivals(game):
        shown[Key("win_rate", who=0)] = "won by the first seat"
    elif any(ending.lost for ending in game.model.endings):
        shown[Key("win_rate")] = "games not lost"
    return shown | {Key("mean_decisions"): "decisions a game", Key("mean_choices"): "choices a decision"}


def _tiles(base: Results) -> str:
    tiles = [(f"{base.tally.finished:,}", "games finished", f"{base.faulted:,} faulted" if base.faulted else "")]
    for key, words in _headlines(base).items():
        cell = tables.cell(base, key)
        tiles.append((cell.value, words, cell.interval))
    cards = (
        html.card("", f"<b>{html.text(value)}</b>{words}<small>{html.text(small)}</small>")
        for value, words, small in tiles
    )
    return f'<div class="tiles">\n{"".join(cards)}</div>\n'


def _paired_tiles(account: Account, other: Results) -> str:
    """The headline figures of two versions, each with its change."""
    cards = []
    for key, words in (_headlines(account.base) | _headlines(other)).items():
        values = [(tables.cell(each, key).value, each.version.label) for each in (account.base, other)]
        sides = (f"<span><b>{html.text(value)}</b><small>{html.text(label)}</small></span>" for value, label in values)
        moved = tables.change(account, other, key)
        change = (
            f'<p class="marked">{html.text(moved.value)} *</p>' if moved.marked else f"<p>{html.text(moved.value)}</p>"
        )
        verdict = f'<div class="change">{change}<small>{html.text(moved.interval)}</small></div>'
        cards.append(html.card("", f'{words}<div class="pair">{"".join(sides)}</div>{verdict}'))
    return f'<div class="tiles pairs">\n{"".join(cards)}</div>\n'


def _findings(account: Account) -> str:
    items = [f"<li>{html.text(each)}</li>" for each in account.findings.headlines]
    items += [f"<li>{html.sentence(each)}</li>" for each in account.remarks()]
    body = f"<ul>{''.join(items)}</ul>" if items else "<p>Nothing stands out. The figures are below.</p>"
    return html.card("", body, style="wide findings")


def _cautions(account: Account) -> str:
    items = "".join(f"<li>{html.text(each)}</li>" for each in account.cautions.sentences)
    command = account.cautions.command
    advice = f"<p>{ADVICE} <code>{html.text(command)}</code></p>" if command else ""
    return html.card("Before you believe them", items and f"<ul>{items}</ul>{advice}", style="wide caution")


def _faults(account: Account) -> str:
    items = "".join(
        f"<li>{html.text(each.sentence)}{html.note(each.place)}<code>{html.text(each.command)}</code></li>"
        for each in account.troubles()
    )
    return html.card("Faults", items and f"<ul>{items}</ul>", style="wide trouble")


def _expectations(account: Account) -> str:
    several = len(account.versions) > 1
    marks = {True: "<b>Holds:</b>", False: '<b class="fails">Fails:</b>'}
    items = "".join(f"<li>{marks[each.holds]} {html.text(failure(each, several))}</li>" for each in account.verdicts)
    return html.card("Expectations", items and f"<ul>{items}</ul>", style="wide")


def _bars(results: Results, keys: list[Key]) -> list[Bar]:
    known = [key for key in keys if key in results.estimates][:_MOST_BARS]
    return [(results.figures[key].label, results.estimates[key], BLUE) for key in known]


def _figures(results: Results, charts: Charts) -> Iterator[str]:
    game, tally = results.version.game, results.tally
    if not tally.finished:
        return
    scores = [("", tally.scores)] if game.model.parts else []
    spread, parts = (
        charts.histogram("Final scores", scores, "final score", "of scores"),
        html.table(tables.parts(results)),
    )
    if has_rivals(game):
        wins: list[Bar] = [
            (tables.player_label(results, who), results.estimates[Key("win_rate", who=who)], BLUE)
            for who in tables.players(results)
        ]
        chart = charts.bars("Wins by seat", wins, "games won", True, fair_rate(results))
        split = html.note("Rivals who share a win split it.") * bool(results.estimates[Key("shared_win_rate")].value)
        yield html.split("Who wins", chart, html.table(tables.standings(results)), split)
        yield html.split("Scores", spread, html.table(tables.scores(results)))
    else:
        lost = "A lost game scores 0." * any(ending.lost for ending in game.model.endings)
        yield html.split("Results", spread, html.table(tables.standings(results)), parts, html.note(lost))
    if game.model.ratings:
        chart = charts.bars("Ratings", _bars(results, results.named("rating_rate")), "of games", True)
        yield html.split("Ratings", chart, html.table(tables.ratings(results)))
    lengths = charts.histogram("Length of games", [("", tally.lengths)], "decisions in a game", "of games")
    terms = html.note(
        "A decision is one choice by one player, and a turn may hold several. A move is forced if no other is legal."
    )
    yield html.split("Length and choice", lengths, html.table(tables.pace(results)), terms)
    if game.model.endings:
        ends = charts.bars("Endings", _bars(results, tables.ending_keys(results)), "of games", True)
        yield html.split("How games end", ends, html.table(tables.endings(results)))
    uses = _bars(results, tables.action_keys(results))
    chart = charts.bars("Use of each action", uses, "times a game, by all players", False) if len(uses) > 1 else ""
    yield html.split("What players do", chart, html.table(tables.actions(results)))
    if tables.has_lead(results):
        made = tables.lead(results)
        yield html.split(made.title, _lead(charts, [results]), html.table(made), html.note(_LEAD[has_rivals(game)]))
    plain, *by_value = tables.measures(results)
    yield html.split("The designer's own measures", "", html.table(plain))
    yield from (html.card(each.title, html.table(each)) for each in by_value)
    yield html.card("Seat by seat", html.table(tables.by_player(results)), style="wide")


def _lead(charts: Charts, versions: list[Results]) -> str:
    """How often the leader at each stage wins, or without rivals, how the score grows."""
    game = versions[0].version.game
    figure, axis = ("leader_win_rate", "leader goes on to win") if has_rivals(game) else ("mean_standing", "score")
    series = [
        (
            each.version.label,
            [(int(key.name), each.estimates[key]) for key in each.named(figure) if key in each.estimates],
        )
        for each in versions
        if tables.has_lead(each)
    ]
    return charts.course(
        "The course of a game", series, axis, fair_rate(versions[0]) if has_rivals(game) and series else None
    )


def _comparisons(account: Account, charts: Charts) -> Iterator[str]:
    base = account.base
    for other in account.versions[1:]:
        pair = base, other
        scores = [(each.version.label, each.tally.scores) for each in pair if each.version.game.model.parts]
        lengths = [(each.version.label, each.tally.lengths) for each in pair]
        rates, means = _changes(account, other)
        leads = tables.leads(pair)
        legend = html.note("Orange changes are more than chance explains.")
        in_rates = charts.dots("Changes in rates", rates, "change, in percentage points")
        in_means = charts.dots("Changes in means", means, "change, as a percentage")
        cards = [
            html.card("Scores", charts.histogram("Scores in both versions", scores, "final score", "of scores")),
            html.card(
                "Length", charts.histogram("Length in both versions", lengths, "decisions in a game", "of games")
            ),
            html.card("Changes in rates", in_rates, in_rates and legend),
            html.card("Changes in means", in_means, in_means and legend),
            html.split(leads.title, _lead(charts, [base, other]), html.table(leads)) if leads.rows else "",
            html.card("Figure by figure", html.table(tables.comparison(account, other)), html.STAR, style="wide"),
        ]
        yield html.section(f"What changes with {other.version.label}", cards)


def _changes(account: Account, other: Results) -> tuple[list[Bar], list[Bar]]:
    """Those of rates in points, and those of means relative to the first version, where that is well clear of 0."""
    rates: list[Bar] = []
    means: list[Bar] = []
    for key in compared(account.base, other):
        was, change = account.base.estimates[key], other.changes[key]
        if change.low is None or change.high is None or was.low is None or change.low == change.high == 0:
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
    cards = [html.card("", f"<p>{html.text(about)}</p>", html.STAR, style="wide"), html.card("Who wins", wins)]
    for drawn, (key, table) in enumerate(zip(main, tables.sweep(account, main), strict=True)):
        cards.append(
            html.card(table.title, trend(table.title, [key]) if drawn < _MOST_TRENDS else "", html.table(table))
        )
    others = "".join(html.card(table.title, html.table(table)) for table in tables.sweep(account, rest))
    summary = f"{counted(len(rest), 'more figure')}, in which no change was found"
    cards.append(html.folded(summary, others and f'<div class="cards">{others}</div>'))
    yield html.section(f"What changes with {name}", cards if main else [])


def _coverage(account: Account) -> Iterator[str]:
    for versions in account.by_coverage():
        found = versions[0].coverage
        rows = "".join(
            f'<tr><td class="place">{html.text(PurePath(gap.span.file).name)}, line {gap.span.line}</td>'
            f"<td>{html.sentence(gap.sentence)}</td></tr>"
            for gap in found.listed
        )
        share = f"{found.reached} of the {found.rules}" if rows else f"All {found.rules}"
        title = ", ".join(each.version.label for each in versions) if len(versions) < len(account.versions) else ""
        body = f"<p>{share} actions, phases, branches and endings occurred.</p>"
        yield html.card(title, body, rows and f"<table>{rows}</table>", style="wide")


def _method(account: Account) -> str:
    version, tests = account.base.version, account.findings.tests
    agents = list(dict.fromkeys(name for each in account.run.plan.versions for name in each.agents))
    lines = [
        f"The games were played by computer players ({', '.join(agents)}), from the rules as written, by rules-run. "
        + "The player called random picks among its legal moves by lot. " * ("random" in agents)
        + "The figures describe the game as these players play it, and people may play it differently.",
        "A range beside a figure, and a whisker or band in a chart, is its 95% confidence interval.",
    ]
    if len(account.versions) > 1:
        lines.append("Every version was played from the same seeds, and the games were compared in pairs.")
    if version.trainings > 1:
        lines.append(
            f"The player called learned was trained {version.trainings} times for each version, independently, by "
            "playing against itself. The intervals and tests include the spread between those trainings."
        )
    if tests:
        lines.append(
            f"The findings come from {counted(tests, 'test')}, corrected by Holm's method, so that the chance "
            "of there being any false finding in this report is at most 5%. An effect too small for this number of "
            "games to show may still exist."
        )
    return html.card("", *(f"<p>{html.text(line)}</p>" for line in lines), style="wide")
