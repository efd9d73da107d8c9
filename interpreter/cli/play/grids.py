"""Grids drawn in text: squares, hexes, holes, and the corners and sides between the cells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import sqrt

from interpreter.cli.page import aligned
from interpreter.engine.json_text import Json

Texts = Mapping[str, list[str]]
"""The words on each cell, corner or side."""

_ACROSS, _DOWN = 12, 4  # characters from one cell to the next, where corners and sides are drawn


def abbreviations(words: Iterable[str]) -> dict[str, str]:
    """Each word's shortest beginning that no other has. Short words and numbers stay whole."""
    known = list(dict.fromkeys(words))

    def shortest(word: str) -> str:
        rivals = [each.lower() for each in known if each != word]
        starts = (word[:size] for size in range(1, len(word)))
        return next((each for each in starts if not any(rival.startswith(each.lower()) for rival in rivals)), word)

    return {word: shortest(word).capitalize() for word in known if len(word) > 2 and word[0].isalpha()}


def plain(grid: Json, texts: Texts, by_number: bool) -> list[str]:
    """The cells alone, with the first row at the bottom."""
    places = grid.get("places") or [
        (at % grid["columns"] + 1, at // grid["columns"] + 1) for at in range(len(grid["values"]))
    ]
    cells = {tuple(place): ":".join(texts[name]) or "." for name, place in zip(grid["values"], places, strict=True)}
    letters = {place[0]: name.rstrip("0123456789") for name, place in zip(grid["values"], places, strict=True)}
    columns, rows = range(1, grid["columns"] + 1), range(grid["rows"], 0, -1)
    width = max(2, *map(len, cells.values()))
    if grid.get("hexes"):
        half = (width + 3) // 2

        def line(row: int, label: object, items: Iterable[str]) -> str:
            return f"{' ' * half * row}{label:>2}  {''.join(item.ljust(2 * half) for item in items)}".rstrip()

        body = [line(row, row, (cells.get((column, row), "") for column in columns)) for row in rows]
        return [*body, line(0, "", (letters.get(column, "") for column in columns))]
    table = [[str(row), *(cells.get((column, row), "") for column in columns)] for row in rows]
    # Where no move names a cell, one may well name a column by its number.
    numbers = [["", *map(str, columns)]] * by_number
    return aligned([*table, ["", *(letters.get(column, "").ljust(width) for column in columns)], *numbers])


def outlined(grid: Json, types: Json, texts: Mapping[str, Texts], name: str) -> list[str]:
    """Each cell with its name and its words, inside its corners and sides. `texts` are by type."""
    down = _DOWN / (sqrt(3) / 2 if grid["hexes"] else 1)
    written: dict[tuple[int, int], str] = {}

    def write(point: list[float], text: str, below: int = 0) -> None:
        start = round(point[0] * _ACROSS) - (len(text) - 1) // 2
        written.update(((below - round(point[1] * down), start + at), letter) for at, letter in enumerate(text))

    def words(type: str) -> Iterable[str]:
        return (":".join(texts.get(type, {}).get(value, ())) for value in types[type]["values"])

    if sides := grid["sides"]:
        for ((x, y), (to_x, to_y)), text in zip(types[sides]["lines"], words(sides), strict=True):
            slope = round((to_x - x) * (to_y - y), 3)
            stroke = "/" if slope > 0 else "\\" if slope < 0 else "|" if abs(to_x - x) < abs(to_y - y) else "---"
            write([(x + to_x) / 2, (y + to_y) / 2], text or stroke)
    for value, point in zip(grid["values"], grid["points"], strict=True):
        first, *rest = texts.get(name, {}).get(value) or [""]
        for below, text in enumerate((value, first, " ".join(rest)), -1):
            write(point, text[: _ACROSS - 3], below)
    if corners := grid["corners"]:
        for point, text in zip(types[corners]["points"], words(corners), strict=True):
            write(point, text or "o")
    lines, columns = (range(min(each), max(each) + 1) for each in zip(*written, strict=True))
    return ["".join(written.get((line, column), " ") for column in columns).rstrip() for line in lines]
