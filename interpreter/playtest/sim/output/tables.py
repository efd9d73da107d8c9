"""A run's figures laid out as tables, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from interpreter.playtest.sim.figures import Key, Who, has_rivals, measure_names, who_text
from interpreter.playtest.sim.findings import compared
from interpreter.playtest.sim.output import numbers
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.play import STAGES
from interpreter.playtest.sim.rankings import Entry, Ranking
from interpreter.playtest.sim.skill import Contest, Ladder
from interpreter.playtest.sim.summary import Results


class Cell(NamedTuple):
    value: str
    interval: str = ""
    marked: bool = False  # a change that is more than chance


@dataclass(frozen=True)
class Table:
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, list[Cell]]]


def cell(results: Results, key: Key) -> Cell:
    figure = results.figures.get(key)
    return Cell(*numbers.parts(results.estimates.get(key), figure.kind)) if figure else Cell("-")


def players(results: Results) -> list[Who]:
    """The seats, and then the agents if they move between seats or hold several."""
    version = results.version
    if not has_rivals(version.game):
        return [None]
    agents = list(dict.fromkeys(version.agents))
    listed = version.mixed and (version.rotate or len(agents) < len(version.agents))
    return [*range(version.game.players), *(agents if listed else ())]


def player_label(results: Results, who: Who) -> str:
    version = results.version
    if who is None:
        return "the team" if version.game.players > 1 else "the player"
    fixed = isinstance(who, int) and version.mixed and not version.rotate
    return f"{who_text(who)} {version.agents[who]}" if fixed and isinstance(who, int) else who_text(who)


def standings(results: Results) -> Table:
    model = results.version.game.model
    columns = {"not lost" if model.cooperative else "wins": "win_rate"}
    if model.parts:
        columns["score (lowest wins)" if model.lowest_wins else "score"] = "mean_score"
    rows = [
        (player_label(results, who), [cell(results, Key(figure, who=who)) for figure in columns.values()])
        for who in players(results)
    ]
    rows += [(results.figures[key].label, [cell(results, key)]) for key in results.named("team_win_rate")]
    for key in [*results.named("draw_rate"), *results.named("shared_win_rate")]:
        if key.figure == "draw_rate" or _occurs(results, key):
            rows.append((results.figures[key].label, [cell(results, key)]))
    return Table("Results", tuple(columns), rows)


def parts(results: Results) -> Table:
    keys = results.named("mean_part")
    return _list(results, "Parts of the score", "a player", keys if len(keys) > 1 else [])


def scores(results: Results) -> Table:
    whole = [("whole score", [cell(results, Key("mean_score"))])] if results.version.game.model.parts else []
    return Table("Scores", ("a player",), [*whole, *parts(results).rows])


def pace(results: Results) -> Table:
    return _list(results, "Length and choice", "", [Key("mean_decisions"), Key("mean_choices"), Key("forced_rate")])


def ending_keys(results: Results) -> list[Key]:
    *named, unnamed = results.named("ending_rate")
    return [*named, unnamed] if _occurs(results, unnamed) else named


def endings(results: Results) -> Table:
    return _list(results, "Endings", "of games", ending_keys(results))


def ratings(results: Results) -> Table:
    return _list(results, "Ratings", "of games", results.named("rating_rate"))


def action_keys(results: Results) -> list[Key]:
    """The most used first."""
    return sorted(results.named("mean_uses"), key=lambda key: -results.tally.sums[key].x)


def actions(results: Results) -> Table:
    rows = [
        (results.figures[key].label, [cell(results, key), cell(results, Key("action_rate", key.name))])
        for key in action_keys(results)
    ]
    return Table("Actions", ("times a game", "of all moves"), rows)


def measures(results: Results) -> list[Table]:
    """One table for the plain measures, and one for each that has `per`, with the greatest first."""
    groups: dict[str, list[Key]] = {"": []}
    for key in results.named("measure"):
        written, *value = measure_names(key.name)
        groups.setdefault(written if value else "", []).append(key)
    made = []
    for written, keys in groups.items():
        title, labels = "Measures", {key: measure_label(results, key) for key in keys}
        if written:
            keys.sort(key=lambda key: -results.estimates[key].value if key in results.estimates else inf)
            name = results.figures[keys[0]].label.partition(": ")[0]
            title = f"Measure: {name}" + ", a player" * (keys[0]._replace(who=0) in results.figures)
            labels = {key: results.figures[key].label.partition(": ")[2] for key in keys}
        counts = {key: results.tally.sums[key].n for key in keys}
        partial = any(games < results.tally.finished for games in counts.values())
        rows = [(labels[key], [cell(results, key), *[Cell(f"{counts[key]:,}")] * partial]) for key in keys]
        made.append(Table(title, ("at the end", *["games"] * partial), rows))
    return made


def lead(results: Results, stages: Iterable[int] = STAGES) -> Table:
    rivals = has_rivals(results.version.game)
    columns = (
        {"leader goes on to win": "leader_win_rate", "margin": "mean_margin"} if rivals else {"score": "mean_standing"}
    )
    rows = [
        (f"{stage}% of the way", [cell(results, Key(figure, str(stage))) for figure in columns.values()])
        for stage in stages
    ]
    return Table("The lead" if rivals else "The score in play", tuple(columns), rows if has_lead(results) else [])


def skill(ladders: Sequence[Ladder]) -> Table:
    """A row for each contest, and a column for each version."""
    found = [{contest_label(ladder, each): each for each in ladder.contests} for ladder in ladders]
    rows = []
    for label in dict.fromkeys(label for contests in found for label in contests):
        row = [contests.get(label) for contests in found]
        cells = [
            Cell(*numbers.parts(c.result if c else None, ladder.kind)) for c, ladder in zip(row, ladders, strict=True)
        ]
        games = dict.fromkeys(f"{each.games:,}" for each in row if each)
        rows.append((label, [*cells, Cell(" and ".join(games))]))
    headings = [skill_result(each) + f", {each.version.label}" * (len(ladders) > 1) for each in ladders]
    return Table("How much skill matters", (*headings, "games"), rows)


def skill_result(ladder: Ladder) -> str:
    return "score" if ladder.kind == "mean" else "wins" if has_rivals(ladder.version.game) else "not lost"


def contest_label(ladder: Ladder, contest: Contest) -> str:
    others = ladder.version.game.players - 1
    table = f"{others} {contest.others}" if others > 1 else contest.others
    return f"{contest.player} against {table}" if contest.others else contest.player


def leads(versions: Sequence[Results]) -> Table:
    """The first column of `lead`, for each version."""
    made = [lead(each) for each in versions]
    if not all(each.rows and each.title == made[0].title for each in made):
        return Table("", (), [])
    rows = [(row[0][0], [cells[0] for _, cells in row]) for row in zip(*(each.rows for each in made), strict=True)]
    return Table(made[0].title, tuple(each.version.label for each in versions), rows)


def has_lead(results: Results) -> bool:
    """Whether anybody ever led or scored before the end."""
    keys = [*results.named("mean_margin"), *results.named("mean_standing")]
    return any(_occurs(results, key) for key in keys)


def ranking(ranked: Ranking, outliers: Collection[Entry], entries: Sequence[Entry] | None = None) -> Table:
    def row(each: Entry) -> tuple[str, list[Cell]]:
        result = Cell(*numbers.parts(each.result, ranked.kind), each in outliers)
        return each.label, [
            Cell(f"{each.offers:,}"),
            Cell(f"{each.takes:,}", f"{each.takes / each.offers:.0%}"),
            result,
        ]

    headings = "on offer", "taken", "takers win" if ranked.kind == "rate" else "takers score"
    return Table(ranked.title, headings, [row(each) for each in (ranked.entries if entries is None else entries)])


def extremes(ranked: Ranking, most: int) -> list[Entry]:
    """The best and the worst of the values that were taken often enough, and others if there is room."""
    usual = [each for each in ranked.entries if each.is_usual]
    return [*usual[: most - most // 3], *usual[-(most // 3) :]] if len(usual) > most else ranked.entries[:most]


def measure_label(results: Results, key: Key) -> str:
    return results.figures[key].label + (", a player" if key._replace(who=0) in results.figures else "")


def by_player(results: Results) -> Table:
    """The parts and the measures that each seat and agent has, with a column for each of those."""
    whos = [who for who in players(results) if who is not None]
    scored = results.named("mean_part")
    keys = [*scored * (len(scored) > 1), *results.named("measure")]
    rows = [
        (full_label(results, key), [cell(results, key._replace(who=who)) for who in whos])
        for key in keys
        if whos and key._replace(who=0) in results.figures
    ]
    return Table("Seat by seat", tuple(player_label(results, who) for who in whos), rows)


def _occurs(results: Results, key: Key) -> bool:
    return key in results.estimates and results.estimates[key].value != 0


def _list(results: Results, title: str, heading: str, keys: list[Key]) -> Table:
    return Table(title, (heading,), [(results.figures[key].label, [cell(results, key)]) for key in keys])


def full_label(results: Results, key: Key) -> str:
    """A figure's name where it stands among those of other sorts."""
    label = results.figures[key].label
    if key.who is not None:
        return f"{who_text(key.who)} {label}"
    sort = {"team_win_rate": "wins", "ending_rate": "ending", "mean_part": "score", "mean_uses": "uses"}.get(key.figure)
    return f"{sort}: {label}" if sort else label


def change(account: Account, results: Results, key: Key) -> Cell:
    if key not in results.changes:
        return Cell("-")
    value, interval = numbers.parts(results.changes[key], results.figures[key].kind, change=True)
    return Cell(value.replace(" points", " pts"), interval, account.findings.supports(results, key))


def comparison(account: Account, other: Results) -> Table:
    base = account.base
    rows = [
        (full_label(other, key), [cell(base, key), cell(other, key), change(account, other, key)])
        for key in compared(base, other)
    ]
    for one, another in ((base, other), (other, base)):
        for figure in ("ending_rate", "mean_part", "measure", "mean_uses"):
            alone = [key for key in one.named(figure) if key not in another.figures]
            rows += [(full_label(one, key), [cell(base, key), cell(other, key), Cell("-")]) for key in alone]
    return Table("Comparison", (base.version.label, other.version.label, "change"), rows)


def swept_keys(account: Account) -> tuple[list[Key], list[Key]]:
    """The figures that a sweep compares: first the score, the length and those that it moves, and then the rest."""
    tested = {key for each in account.versions[1:] for key in compared(account.base, each)}
    main = {Key("mean_score"), Key("mean_decisions"), *(c.key for c in account.findings.claims if c.change)}
    keys = [key for key in account.base.figures if key in tested]
    return [key for key in keys if key in main], [key for key in keys if key not in main]


def standings_by_count(account: Account) -> list[Table]:
    """Each version's own results, if their seats cannot be compared because they differ in number."""
    versions = sorted(account.versions, key=lambda each: each.version.game.players)
    if versions[0].version.game.players == versions[-1].version.game.players or not has_rivals(
        versions[-1].version.game
    ):
        return []
    return [replace(standings(each), title=f"Results, {each.version.label}") for each in versions]


def sweep(account: Account, keys: list[Key]) -> Iterator[Table]:
    """For each figure, its value and its change at each value of the option."""
    plan, base = account.run.plan, account.base
    for key in keys:
        rows = []
        for _, at in plan.sweep:
            results = account.versions[at]
            moved = change(account, results, key) if at else Cell("base")
            rows.append((results.version.label, [cell(results, key), moved]))
        yield Table(full_label(base, key), ("", "change"), rows)
