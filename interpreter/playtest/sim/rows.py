"""The CSV file: a row for each game."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from interpreter.diagnostics import printable
from interpreter.playtest.sim.figures import measure_names
from interpreter.playtest.sim.plan import Plan, Version
from interpreter.playtest.sim.play import Outcome

_FIRST = ("version", "seed", "fault", "ending", "rating", "decisions", "choices", "forced")


def header(plan: Plan) -> str:
    return _written([_columns(plan)])


def lines(plan: Plan, played: list[list[Outcome]]) -> str:
    """The rows of some games, given by version and written by seed."""
    columns = _columns(plan)
    rows = (dict(_cells(*each)) for same in zip(*played, strict=True) for each in zip(plan.versions, same, strict=True))
    return _written([row.get(column) for column in columns] for row in rows)


def _columns(plan: Plan) -> list[str]:
    columns = list(_FIRST)
    for game in (version.game for version in plan.versions):
        seats = [f"P{seat + 1}" for seat in range(game.players)]
        columns += [f"{seat}.{what}" for seat in seats for what in ("agent", "win", "score")]
        columns += [f"{seat}.part.{name}" for name in game.model.parts for seat in seats]
        for name, query in game.measures.items():
            columns += [f"{seat}.{_measure(name)}" for seat in seats] if query.per_seat else [_measure(name)]
        columns += [f"uses.{form.name}" for form in game.model.forms]
    return list(dict.fromkeys(columns))


def _measure(name: str) -> str:
    return ".".join(["measure", *measure_names(name)])


def _cells(version: Version, played: Outcome) -> Iterator[tuple[str, Any]]:
    game = version.game
    first = version.label, version.seed_of(played.number), played.fault and played.fault.code, played.ending
    yield from zip(_FIRST, (*first, played.rating, played.decisions, played.choices, played.forced), strict=True)
    yield from ((f"P{seat + 1}.agent", name) for seat, name in enumerate(version.players(played.number)))
    if played.fault:
        return
    for seat in range(game.players):
        yield f"P{seat + 1}.win", _share(played) if seat in played.winners else 0
        yield f"P{seat + 1}.score", played.scores[seat]
        yield from ((f"P{seat + 1}.part.{name}", points) for name, points in played.parts[seat].items())
    for name, values in played.measures.items():
        for seat, value in enumerate(values):
            yield f"P{seat + 1}.{_measure(name)}" if game.measures[name].per_seat else _measure(name), value
    yield from ((f"uses.{form.name}", played.uses[form.name]) for form in game.model.forms)


def _share(played: Outcome) -> Fraction | int:
    return Fraction(1, played.winning_sides) if played.winning_sides > 1 else 1


def _written(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> object:
    match value:
        case bool():
            return int(value)
        case int() | None:
            return value
        case Fraction() | float():
            return float(value)
    text = " ".join(printable(value).split())
    # A spreadsheet would run such a cell as a formula. It may also cut cells at semicolons, whatever the quoting.
    pieces = text.split(";")
    return ";".join(f"'{each}" if each.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) else each for each in pieces)
