"""What generated code calls: the operations that are too rare or too long to be written in line."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import floor
from typing import Any, NoReturn

from interpreter.compiler import events
from interpreter.compiler.generator import below
from interpreter.diagnostics import Diagnostic, SpecError, limits
from interpreter.language import layout
from interpreter.language.layout import CELLS, FACES, HISTORY, PILES, PLACES, UNDECIDED, Data
from interpreter.language.model import Model, Zone

_PYTHON = (abs, bool, dict, enumerate, len, map, max, min, range, sorted, tuple, Exception)


def namespace() -> dict[str, Any]:
    """All that generated code can name, besides its constants."""
    functions = (below, bisect_left, floor, Fraction, fail, numbers, subsets, bits, top_pile)
    names: dict[str, Any] = {function.__name__: function for function in (*_PYTHON, *functions)}
    return {**names, **{event.__name__: event for event in events.Event.__args__}, "insort": insort, "__builtins__": {}}


def fail(problem: Diagnostic, value: object = None) -> NoReturn:
    text = "none" if value is None else str(value)
    raise SpecError(replace(problem, message=problem.message.replace("{value}", text)))


def numbers(low: int, high: int, problem: Diagnostic) -> range:
    if high - low >= limits.RANGE:
        fail(problem, f"{low}..{high}")
    return range(low, high + 1)


def subsets(values: Iterable[int], sizes: Iterable[int]) -> list[tuple[int, ...]]:
    pool = sorted(set(values))
    return [subset for size in sorted(set(sizes)) if 0 <= size <= len(pool) for subset in combinations(pool, size)]


def bits(subset: Iterable[int], low: int) -> int:
    return sum(1 << (value - low) for value in subset)


def top_pile(zone: list[int], piles: list[int]) -> list[int]:
    start, pile = len(zone) - 1, piles[zone[-1]]
    while start and piles[zone[start - 1]] == pile:
        start -= 1
    return zone[start:]


def usual_face(zone: Zone) -> int:
    return layout.UP if zone.seen_by == "everyone" else layout.DOWN


class Table:
    """The operations that need to know a game's components."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.kind_of = tuple(model.kind_of)
        self.first_of_kind = tuple(kind.pieces.start for kind in model.kinds)
        self.zone_at = {slot: zone for zone in model.zones.values() for slot in zone.addresses}
        self.initial = self._new_data()
        self._some_zone_lasts = any(zone.lasts for zone in model.zones.values())
        self._all_pieces = tuple(range(len(model.kind_of)))

    def _new_data(self) -> Data:
        """The table before setup."""
        model = self.model
        variables = [*model.ledger.values(), *model.variables.values(), *model.parts.values()]
        cells: list[Any] = [None] * max(variable.addresses.stop for variable in variables)
        for variable in variables:
            cells[variable.base : variable.addresses.stop] = [variable.start] * len(variable.addresses)
        for cell in (layout.AT, layout.DRAWS, layout.DECISIONS, layout.STARTER, layout.FIRST_PHASE):
            cells[cell] = 0
        for cell in (layout.IS_OVER, layout.HOLD, layout.TURN_GIVEN):
            cells[cell] = False
        cells[layout.ROUND] = 1
        data: Data = [[] for _ in range(layout.FIRST_ZONE + len(model.slots))]
        data[CELLS], data[PLACES], data[UNDECIDED] = cells, list(model.starts_in), [0] * len(data)
        if any(sort.has_faces for sort in model.piece_types.values()):
            data[FACES] = [usual_face(self.zone_at[slot]) for slot in model.starts_in]
        if any(zone.piles for zone in model.zones.values()):
            data[PILES] = [0] * len(model.starts_in)
        for piece, slot in enumerate(model.starts_in):
            data[slot].append(piece)
        return data

    def draw(self, data: Data, zone: list[int], undecided: int) -> int:
        """Take one of a zone's undecided pieces, by the generator."""
        kind = self.kind_of[zone[below(data[CELLS], undecided)]]
        data[HISTORY].append(~kind)
        return zone.pop(bisect_left(zone, self.first_of_kind[kind], 0, undecided))

    def take(self, zone: list[int], undecided: int, kind: int) -> int:
        """Take an undecided piece of this kind: the same one that `draw` would."""
        return zone.pop(bisect_left(zone, self.first_of_kind[kind], 0, undecided))

    def odds(self, zone: list[int], undecided: int) -> tuple[int, ...]:
        return tuple(map(self.kind_of.__getitem__, zone[:undecided]))

    def shuffle(self, data: Data, slot: int) -> None:
        zone = data[slot]
        zone.sort()
        data[UNDECIDED][slot] = len(zone)
        self._square_up(data, slot, zone)

    def _square_up(self, data: Data, slot: int, pieces: Iterable[int]) -> None:
        """Make one pile of some pieces, each with the zone's usual face."""
        for marks, usual in ((data[FACES], usual_face(self.zone_at[slot])), (data[PILES], 0)):
            if marks:
                for piece in pieces:
                    marks[piece] = usual

    def swap(self, data: Data, first: int, second: int) -> None:
        places, piles = data[PLACES], data[PILES]
        here, there = places[first], places[second]
        at, to = data[here].index(first), data[there].index(second)
        data[here][at], data[there][to] = second, first
        places[first], places[second] = there, here
        if piles:
            piles[first], piles[second] = piles[second], piles[first]
        self.tidy(data, here)
        self.tidy(data, there)

    def tidy(self, data: Data, slot: int) -> None:
        """Sort the pieces that have no order: all of an unordered zone, and the undecided ones of any other."""
        zone = self.zone_at.get(slot)
        unordered = data[UNDECIDED][slot] if zone is None or zone.ordered else len(data[slot])
        data[slot][:unordered] = sorted(data[slot][:unordered])

    def reset(self, data: Data) -> tuple[int, ...]:
        """Put back all that does not outlive a round. Gives the pieces that went back."""
        model, returning = self.model, list[int]()
        for variable in model.variables.values():
            if not variable.lasts:
                data[CELLS][variable.base : variable.addresses.stop] = [variable.start] * len(variable.addresses)
        if not self._some_zone_lasts:
            for marks in (PLACES, FACES, PILES, UNDECIDED):
                data[marks][:] = self.initial[marks]
            data[layout.ASIDE :] = map(list.copy, self.initial[layout.ASIDE :])
            return self._all_pieces
        for slot in range(layout.ASIDE, len(data)):
            if slot == layout.ASIDE or not self.zone_at[slot].lasts:
                returning += data[slot]
                data[slot].clear()
                data[UNDECIDED][slot] = 0
        returning.sort()
        homes: dict[int, list[int]] = {}
        for piece in returning:
            data[PLACES][piece] = model.starts_in[piece]
            homes.setdefault(model.starts_in[piece], []).append(piece)
        for slot, pieces in homes.items():
            data[slot] += pieces
            self._square_up(data, slot, pieces)
            if not self.zone_at[slot].ordered:
                data[slot].sort()
        return tuple(returning)
