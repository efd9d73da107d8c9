"""The constraints that a seat's log puts on a determinization: what is fixed, and what is left to sample.

A *stretch* is one piece for as long as the seat can follow it. It begins where the piece comes out of a shuffle or of
an unordered zone that the seat cannot see into, and its mask gathers all that the seat ever learnt of it, later
as well as earlier. To propose a history is to give each stretch a kind, so that what comes out of each shuffle and
each such zone is what went in.
"""

from __future__ import annotations

from typing import Any, Final, NamedTuple

from interpreter.compiler import events
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot
from interpreter.language.model import Model, Variable
from interpreter.language.sight import Seat, sight_of
from interpreter.language.types import text_of

FOREVER: Final = 1 << 60


class Shuffle(NamedTuple):
    """A shuffle."""

    at: int  # here and below: the index of the entry
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


class Enter(NamedTuple):
    at: int
    slot: int
    stretches: tuple[int, ...]


class Leave(NamedTuple):
    at: int
    slot: int
    stretches: tuple[int, ...]
    returns: bool = False  # whether they were only pointed at, and enter again at once


class Known(NamedTuple):
    """A step of the history that the seat witnessed in full."""

    at: int
    step: int


class Draw(NamedTuple):
    at: int
    stretch: int


class Roll(NamedTuple):
    at: int
    outcome: str | None = None  # if it was shown later


class Choose(NamedTuple):
    """Another seat's decision, with None for what was not seen."""

    at: int
    seat: int
    form: int | None
    codes: tuple[int | None, ...]
    sources: tuple[int | None, ...]  # for a piece chosen unseen by kind: its zone
    pieces: tuple[int | None, ...]  # and the stretch that next left that zone, which it probably was

    @property
    def is_free(self) -> bool:
        """Whether some choice is still unknown once each stretch has a kind."""
        return self.form is None or (None, None) in zip(self.codes, self.pieces, strict=True)


class Touch(NamedTuple):
    """From this entry on, a stretch lies in this ordered zone, or in none."""

    at: int
    stretch: int
    slot: int | None


Step = Known | Draw | Roll | Choose


class Part:
    """What is sampled as a unit: one round if no hidden piece or variable carries over, or else the whole game."""

    def __init__(self) -> None:
        self.masks: list[int] = []  # by stretch
        self.flow: list[Shuffle | Enter | Leave] = []
        self.steps: list[Step] = []
        self.touches: list[Touch] = []
        self.stop = FOREVER  # the index of the first step's entry in the next part
        self.cache: object = None  # what its resamples share, until it learns another entry

    def copy(self) -> Part:
        twin = Part()
        twin.masks, twin.flow = self.masks.copy(), self.flow.copy()
        twin.steps, twin.touches = self.steps.copy(), self.touches.copy()
        return twin


class Script:
    def __init__(self, model: Model, seat: Seat) -> None:
        self.model, self.sight = model, sight_of(model)
        self.bit = self.sight.bit(seat)
        self.at = 0
        self.finished: list[Part] = []
        self.part = Part()
        self.zones: dict[int, list[int]] = {slot: [] for slot, ordered in self.sight.ordered.items() if ordered}
        """Each piece of an ordered zone: its stretch, or the complement of its kind once the seat knows that."""
        self.sealed: dict[int, int] = {}  # by seat: the index of the step
        self.dice: dict[int, int] = {}  # by cell: the step of the unseen roll that it is sure to hold
        self.choosing: int | None = None  # the step whose unseen pieces have yet to leave their zones
        self.inferred: dict[int, dict[int, int]] = {}  # by the length of the set-up: the masks that it gave away
        for kind, slot in zip(model.kind_of, model.starts_in, strict=True):
            self._put(~kind, slot)

    def copy(self) -> Script:
        twin = object.__new__(Script)
        twin.__dict__.update(self.__dict__)
        twin.finished, twin.part, twin.sealed = self.finished.copy(), self.part.copy(), self.sealed.copy()
        twin.dice, twin.inferred = self.dice.copy(), self.inferred.copy()
        twin.zones = {slot: zone.copy() for slot, zone in self.zones.items()}
        return twin

    def learn(self, entry: Entry) -> None:
        self.part.cache = None
        match entry:
            case entries.Drew(spot):
                self._drew(spot)
            case entries.Moved(spots, target):
                self._move(spots, target)
            case entries.Acted():
                self._acted(entry)
            case entries.Told(spots, tuple() as answers, kinds):
                self._point(spots, [kinds if yes else ~kinds for yes in answers])
            case entries.Shown(spots):
                self._point(spots, [-1] * len(spots))
            case entries.Flipped(spot):
                self._point((spot,), [-1])
            case entries.Swapped(first, second):
                self._swap(first, second)
            case events.Sank(slot, count):
                self.zones[slot] = self.zones[slot][-count:] + self.zones[slot][:-count]
            case entries.Sealed(seat, action, for_good):
                if not for_good:
                    self.sealed[seat] = len(self.part.steps)
                self.part.steps.append(
                    Choose(self.at, seat, None, (), (), ()) if action is None else Known(self.at, action)
                )
            case entries.Rolled(cell, None):
                self.dice[cell] = len(self.part.steps)
                self.part.steps.append(Roll(self.at))
            case entries.Rolled(_, int(code)):
                self.part.steps.append(Known(self.at, ~code))
            case entries.Uncovered(cells, tuple() as values):
                for cell, value in zip(cells, values, strict=True):
                    self._uncovered(cell, value)
            case events.Shuffled(slot) if slot in self.zones:
                self.zones[slot] = self._mix(self.zones[slot], slot)
            case entries.Cleared():
                self._cleared(entry)
        self.at += 1

    def _stretch(self, mask: int) -> int:
        self.part.masks.append(mask)
        return len(self.part.masks) - 1

    def _as_stretch(self, piece: int) -> int:
        if piece >= 0:
            return piece
        return self._stretch(1 << ~piece)

    def _is_blind(self, slot: int) -> bool:
        return slot not in self.zones and not self.sight.slots[slot][None] & self.bit

    def _seen(self, piece: int, spot: Spot) -> int:
        if spot.kind is None:
            return piece
        if piece >= 0:
            self.part.masks[piece] &= 1 << spot.kind
        return ~spot.kind

    def _take(self, spot: Spot) -> int:
        if spot.position is not None:
            piece = self.zones[spot.slot].pop(spot.position)
        elif self._is_blind(spot.slot):
            piece = self._leave(spot.slot)
        else:
            piece = -1
        return self._seen(piece, spot)

    def _leave(self, slot: int) -> int:
        stretch, flow = self._stretch(self.sight.any_kind[slot]), self.part.flow
        last = flow[-1] if flow else None
        if isinstance(last, Leave) and last[:2] == (self.at, slot):
            flow[-1] = Leave(self.at, slot, (*last.stretches, stretch))
        else:
            flow.append(Leave(self.at, slot, (stretch,)))
        return stretch

    def _put(self, piece: int, slot: int, position: int | None = None) -> None:
        zone = self.zones.get(slot)
        if piece >= 0:
            self.part.touches.append(Touch(self.at, piece, None if zone is None else slot))
        if zone is not None:
            zone.insert(len(zone) if position is None else position, piece)
        elif self._is_blind(slot):
            stretch, flow = self._as_stretch(piece), self.part.flow
            last = flow[-1] if flow else None
            if isinstance(last, Enter) and last[:2] == (self.at, slot):
                flow[-1] = Enter(self.at, slot, (*last.stretches, stretch))
            else:
                flow.append(Enter(self.at, slot, (stretch,)))

    def _move(self, spots: tuple[Spot, ...], target: int) -> None:
        if any(spot.slot == target for spot in spots):
            for spot in spots:
                self._put(self._take(spot), target)
            return
        pieces = []
        for spot in spots:
            pieces.append(self._take(spot))
            if self.choosing is not None and spot.position is None and self._is_blind(spot.slot):
                self._suspect(spot.slot, len(self.part.masks) - 1)
        for piece in pieces:
            self._put(piece, target)

    def _suspect(self, slot: int, stretch: int) -> None:
        """Assume that a piece which leaves a zone is the one that was just chosen from it unseen."""
        assert self.choosing is not None
        step = self.part.steps[self.choosing]
        assert isinstance(step, Choose)
        for at, source in enumerate(step.sources):
            if source == slot and step.pieces[at] is None:
                self.part.steps[self.choosing] = step._replace(
                    pieces=(*step.pieces[:at], stretch, *step.pieces[at + 1 :])
                )
                return

    def _point(self, spots: tuple[Spot, ...], masks: list[int]) -> None:
        loose, flow, begun = [], self.part.flow, len(self.part.flow)
        for spot, mask in zip(spots, masks, strict=True):
            if spot.position is not None:
                zone = self.zones[spot.slot]
                piece = zone[spot.position] = self._seen(zone[spot.position], spot)
            elif self._is_blind(spot.slot) and (spot.kind is not None or mask != -1):
                loose.append((piece := self._take(spot), spot.slot))
            else:
                continue
            if piece >= 0:
                self.part.masks[piece] &= mask
        flow[begun:] = [Leave(*move[:3], True) for move in flow[begun:] if isinstance(move, Leave)]
        for piece, slot in loose:
            self._put(piece, slot)

    def _swap(self, first: Spot, second: Spot) -> None:
        if first.slot == second.slot:
            if first.position is None or first == second:
                return
            first, second = sorted((first, second), key=lambda spot: -(spot.position or 0))
        one, other = self._take(first), self._take(second)
        self._put(one, second.slot, second.position)
        self._put(other, first.slot, first.position)

    def _mix(self, pieces: list[int], slot: int) -> list[int]:
        inputs = tuple(map(self._as_stretch, pieces))
        outputs = [self._stretch(self.sight.any_kind[slot]) for _ in inputs]
        self.part.flow.append(Shuffle(self.at, inputs, tuple(outputs)))
        return outputs

    def _drew(self, spot: Spot) -> None:
        assert spot.position is not None
        zone = self.zones[spot.slot]
        stretch = self._as_stretch(zone[spot.position])
        self.part.steps.append(Draw(self.at, stretch))
        self.part.touches.append(Touch(self.at, stretch, spot.slot))
        zone[spot.position] = self._seen(stretch, spot)

    def _uncovered(self, cell: int, value: Any) -> None:
        variable, steps = self.model.cells[cell].family, self.part.steps
        if isinstance(variable, Variable) and variable.die and cell in self.dice:
            steps[self.dice[cell]] = Roll(steps[self.dice[cell]].at, text_of(variable.type, value))

    def _acted(self, entry: entries.Acted) -> None:
        steps, form = self.part.steps, self.model.forms[entry.form]
        index = self.sealed.pop(entry.seat, len(steps))
        at = steps[index].at if index < len(steps) else self.at
        step: Step
        if None in entry.codes:
            sources = tuple(
                spot.slot if spot and code is None else None
                for spot, code in zip(entry.spots, entry.codes, strict=True)
            )
            step = Choose(at, entry.seat, entry.form, entry.codes, sources, (None,) * len(sources))
            self.choosing = index
        else:
            step, self.choosing = Known(at, form.action(entry.codes)), None
        steps[index : index + 1] = [step]

    def _cleared(self, entry: entries.Cleared) -> None:
        self.choosing = None
        self.sealed.clear()
        self.dice = {cell: step for cell, step in self.dice.items() if cell not in self.sight.passing_cells}
        if self.sight.rounds_stand_alone:
            for spot in entry.taken:
                if spot.position is not None:
                    del self.zones[spot.slot][spot.position]
            self.part.stop = self.at
            self.finished.append(self.part)
            self.part = Part()
            for spot in entry.placed:
                self._put(self._seen(-1, spot), spot.slot)
            return
        any_kind = self.sight.any_kind
        for sort in dict.fromkeys(any_kind[spot.slot] for spot in entry.taken):
            taken = [self._take(spot) for spot in entry.taken if any_kind[spot.slot] == sort]
            placed = [spot for spot in entry.placed if any_kind[spot.slot] == sort]
            if all(spot.kind is not None for spot in placed) and len(placed) == len(
                self.sight.zones[placed[0].slot].holds.pieces
            ):
                pieces = [-1] * len(placed)
            else:
                pieces = self._mix(taken, placed[0].slot)
            for piece, spot in zip(pieces, placed, strict=True):
                self._put(self._seen(piece, spot), spot.slot)
