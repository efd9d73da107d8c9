"""The shape of a grid of squares or hexes: where its cells lie, and what touches what.

Hexes stand on a point and have axial coordinates: each row lies half a hex further east than the one below it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

Point = tuple[int, int]
Table = tuple[tuple[int, ...], ...]

DIRECTIONS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")
_SQUARE_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_HEX_STEPS = (None, (0, 1), (1, 0), (1, -1), None, (0, -1), (-1, 0), (-1, 1))

# Clockwise round a cell: a corner's name, its offset on the lattice of all corners, and the side that begins at it.
_SQUARE_CORNERS = (("nw", -1, 1, "north"), ("ne", 1, 1, "east"), ("se", 1, -1, "south"), ("sw", -1, -1, "west"))
_HEX_CORNERS = (
    ("n", 0, 2, "north_east"),
    ("ne", 1, 1, "east"),
    ("se", 1, -1, "south_east"),
    ("s", 0, -2, "south_west"),
    ("sw", -1, -1, "west"),
    ("nw", -1, 1, "north_west"),
)


def cell_name(column: int, row: int) -> str:
    """a1, b1 and so on; after z come aa, ab."""

    def letters(at: int) -> str:
        return (letters(at // 26 - 1) if at >= 26 else "") + chr(ord("a") + at % 26)

    return f"{letters(column - 1)}{row}"


def is_in_hexagon(columns: int, rows: int, place: Point) -> bool:
    """A hexagon is a rhombus without its two acute corners."""
    return rows // 2 + 2 <= sum(place) <= columns + rows - rows // 2


def inverse(table: Table, count: int) -> Table:
    """For each of `count` values, the rows of a table that have it."""
    found: list[list[int]] = [[] for _ in range(count)]
    for row, values in enumerate(table):
        for value in values:
            found[value].append(row)
    return tuple(map(tuple, found))


@dataclass(frozen=True)
class Outline:
    """The corners and sides of all the cells, each once. They are named after the first cell that has them."""

    corners: tuple[str, ...]
    sides: tuple[str, ...]
    points: tuple[tuple[float, float], ...]  # by corner
    corners_of: Table  # by cell, clockwise
    sides_of: Table
    ends: Table  # by side: its two corners


@dataclass(frozen=True, eq=False)
class Grid:
    columns: int
    rows: int
    places: tuple[Point, ...]  # by cell: its column and row, from 1
    hexes: bool = False
    corners: str = ""  # the name of the type, if the spec gives one
    sides: str = ""

    @cached_property
    def cells(self) -> dict[Point, int]:
        return {place: cell for cell, place in enumerate(self.places)}

    @property
    def has_holes(self) -> bool:
        return len(self.places) < self.columns * self.rows

    @property
    def steps(self) -> tuple[Point | None, ...]:
        """By direction: the change of column and row. No hex lies due north or south of another."""
        return _HEX_STEPS if self.hexes else _SQUARE_STEPS

    def ray(self, cell: int, step: Point | None, most: int | None = None) -> tuple[int, ...]:
        """The cells beyond one in a straight line, up to the edge or a hole."""
        found: list[int] = []
        column, row = self.places[cell]
        while step and len(found) != most and (column + step[0], row + step[1]) in self.cells:
            column, row = column + step[0], row + step[1]
            found.append(self.cells[column, row])
        return tuple(found)

    def joins(self) -> list[tuple[int, int]]:
        """The pairs of cells that share a side."""
        steps = ((1, 0), (0, 1), (-1, 1)) if self.hexes else ((1, 0), (0, 1))
        return [(cell, other) for cell in self.cells.values() for step in steps for other in self.ray(cell, step, 1)]

    def lines(self, length: int) -> Table:
        steps = ((1, 0), (0, 1), (-1, 1)) if self.hexes else ((1, 0), (0, 1), (1, 1), (-1, 1))
        runs = ((cell, *self.ray(cell, step, length - 1)) for cell in self.cells.values() for step in steps)
        return tuple(dict.fromkeys(run for run in runs if len(run) == length))

    def centre(self, cell: int) -> tuple[float, float]:
        """In units of the distance between neighbours, with y growing northwards."""
        return self._scaled(self._on_lattice(cell))

    def _on_lattice(self, cell: int) -> Point:
        column, row = self.places[cell]
        return (2 * column + row, 3 * row) if self.hexes else (2 * column, 2 * row)

    def _scaled(self, point: Point) -> tuple[float, float]:
        return point[0] / 2, round(point[1] / (2 * sqrt(3) if self.hexes else 2), 4)

    @cached_property
    def outline(self) -> Outline:
        around = _HEX_CORNERS if self.hexes else _SQUARE_CORNERS
        corners: dict[Point, int] = {}
        sides: dict[tuple[int, ...], int] = {}
        corner_names: dict[int, str] = {}
        side_names: dict[int, str] = {}
        corners_of, sides_of = [], []
        for cell, place in enumerate(self.places):
            x, y = self._on_lattice(cell)
            ring = [corners.setdefault((x + across, y + up), len(corners)) for _, across, up, _ in around]
            pairs = zip(ring, ring[1:] + ring[:1], strict=True)
            rim = [sides.setdefault(tuple(sorted(pair)), len(sides)) for pair in pairs]
            for corner, side, (name, _, _, direction) in zip(ring, rim, around, strict=True):
                corner_names.setdefault(corner, f"{cell_name(*place)}_{name}")
                side_names.setdefault(side, f"{cell_name(*place)}_{direction}")
            corners_of.append(tuple(ring))
            sides_of.append(tuple(rim))
        return Outline(
            tuple(corner_names.values()),
            tuple(side_names.values()),
            tuple(map(self._scaled, corners)),
            tuple(corners_of),
            tuple(sides_of),
            tuple(sides),
        )
