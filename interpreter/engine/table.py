"""What lies on the table, as plain Python values. This is all that other packages can read of a state's bytes."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from interpreter.compiler.layout import Layout
from interpreter.language.types import TRUTH
from interpreter.runtime.registers import NONE, STATE


@dataclass(slots=True)
class Table:
    """A copy: changing it changes no state."""

    cells: list[Any]  # the variables
    zones: list[list[int]]  # by slot: its pieces, bottom first. An unordered zone is sorted
    undecided: list[int]  # by slot: how many pieces at the bottom are shuffled and not yet drawn. Those are sorted too
    places: list[int]  # by piece: its slot
    faces: list[int]  # by piece; empty if no rule turns a piece
    piles: list[int]  # by piece: neighbours with the same number form a pile; empty if no zone has piles

    def pile_numbers(self, slot: int) -> list[int]:
        """For each piece of a zone with piles, which pile it is in, from 1."""
        runs = groupby(self.zones[slot], self.piles.__getitem__)
        return [number for number, (_, pile) in enumerate(runs, 1) for _ in pile]


def read_table(layout: Layout, state: bytes) -> Table:
    words = memoryview(state).cast("q")

    def run(start: int, stop: int) -> list[Any]:
        return words[start - STATE : stop - STATE].tolist()

    cells = [None if word == NONE else word for word in run(layout.cells, layout.zones - len(layout.derived))]
    for variable in layout.model.all_variables:
        if variable.type is TRUTH:
            cells[variable.base : variable.addresses.stop] = map(bool, cells[variable.base : variable.addresses.stop])
    zones = [run(each >> 32, (each >> 32) + (each & 0xFFFFFFFF)) for each in run(layout.zones, layout.undecided - 1)]
    marks = run(layout.places, layout.faces), run(layout.faces, layout.piles), run(layout.piles, layout.envelopes)
    return Table(cells, zones, run(layout.undecided, layout.places), *marks)


def with_table(layout: Layout, state: bytes, table: Table) -> bytes:
    words = array("q", state)
    lists, items = layout.zone_words(table.zones)
    cells = array("q", [NONE if cell is None else cell for cell in table.cells])
    marks = array("q", [*table.undecided, *table.places, *table.faces, *table.piles])
    words[layout.cells - STATE : layout.cells - STATE + len(cells)] = cells
    words[layout.zones - STATE : layout.envelopes - STATE] = lists + marks
    words[layout.items - STATE : layout.stack - STATE] = items
    return words.tobytes()
