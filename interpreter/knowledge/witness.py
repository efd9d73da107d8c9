"""Redaction: the engine's events, which hold the whole truth, become the entries that a seat witnesses.

The native tracker redacts the same events for itself, in `runtime/tracker/learning.py`. The two must agree.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final

from interpreter.compiler import events
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot
from interpreter.language.model import Model
from interpreter.language.sight import ALL, Seat, sight_of
from interpreter.language.types import Many, Piece, Type

_new: Final = tuple.__new__  # makes a named tuple in half the time that its own class takes


class Witness:
    """Follows the true table event by event, in order to say what the seat saw of each."""

    __slots__ = ("bit", "faces", "history", "model", "places", "seat", "shown", "sight", "uncovered", "zones")

    def __init__(self, model: Model, seat: Seat) -> None:
        self.model, self.seat, self.sight = model, seat, sight_of(model)
        self.bit = self.sight.bit(seat)
        self.places = list(model.starts_in)
        self.faces = [self.sight.usual_face[slot] for slot in self.places]
        self.zones: dict[int, list[int]] = {slot: [] for slot, ordered in self.sight.ordered.items() if ordered}
        self.history: Sequence[int] = ()
        # A piece shown from an unordered zone stays in sight until the next decision. By piece: who sees it.
        self.shown: dict[int, int] = {}
        self.uncovered: frozenset[int] = frozenset()  # the cells of the variables that are on show to anyone
        for piece, slot in enumerate(self.places):
            if slot in self.zones:
                self.zones[slot].append(piece)

    def copy(self) -> Witness:
        twin = object.__new__(Witness)
        twin.model, twin.seat, twin.sight, twin.bit = self.model, self.seat, self.sight, self.bit
        twin.places, twin.faces, twin.shown = self.places.copy(), self.faces.copy(), self.shown.copy()
        twin.zones = {slot: zone.copy() for slot, zone in self.zones.items()}
        twin.uncovered = self.uncovered
        return twin

    def watch(self, happenings: Iterable[Any], history: Sequence[int]) -> list[Entry]:
        """The entries that the seat gets from the next events of the game with this history."""
        self.history = history
        seen = []
        for event in happenings:
            entry = _REDACTORS[event.__class__](self, event)
            if entry is not None:
                seen.append(entry)
        return seen

    def _spot(self, piece: int, also: int = 0) -> Spot:
        slot = self.places[piece]
        seers = self.sight.slots[slot][self.faces[piece]] | also | self.shown.get(piece, 0)
        zone = self.zones.get(slot)
        kind = self.model.kind_of[piece] if seers & self.bit else None
        return _new(Spot, (slot, None if zone is None else zone.index(piece), kind, seers))

    def _words(self, words: events.Phrase | None) -> entries.Words | None:
        for part in words or ():
            if not isinstance(part, str) and isinstance(part[0], (Many, Piece)):
                break
        else:
            return words
        return words and tuple([part if isinstance(part, str) else (part[0], self._hole(*part)) for part in words])

    def _hole(self, type: Type, value: Any) -> Any:
        if isinstance(type, Many):
            return tuple([self._hole(type.item, each) for each in value])
        return self._spot(value) if isinstance(type, Piece) and value is not None else value

    def _public(self, event: Entry) -> Entry:
        return event

    def _unseen(self, event: events.Reached) -> None:
        return None

    def _sealed(self, event: events.Sealed) -> Entry:
        self.shown.clear()
        if self.seat in (event.seat, ALL):
            return entries.Sealed(event.seat, event.action)
        return entries.Sealed(event.seat, None, event.for_good)

    def _misses(self, event: events.Shown | events.Uncovered | events.Told) -> bool:
        return event.secret and not self.sight.audience(event.seats) & self.bit

    def _acted(self, event: events.Acted) -> Entry | None:
        self.shown.clear()
        if event.secret and self.seat not in (event.seat, ALL):
            return None
        index = self.model.form_index(event.action)
        form = self.model.forms[index]
        own = self.seat in (event.seat, ALL)
        words = self._words(event.words)
        if form.secret and not own:
            # The spec's sentence may name the choices, so it is heard only if it names nothing but the player.
            if words and any(not isinstance(part, str) and part != (self.model.player, event.seat) for part in words):
                words = None
            hidden = (None,) * len(form.fields)
            return entries.Acted(event.seat, index, hidden, hidden, words, event.quiet)
        codes: list[int | None] = []
        spots: list[Spot | None] = []
        rest = event.action - form.base
        for field, value in zip(reversed(form.fields), reversed(event.values), strict=True):
            rest, code = divmod(rest, field.size)
            spot = self._spot(value) if isinstance(field.type, Piece) else None
            unseen = field.naming == "kind" and spot is not None and spot.kind is None and not own
            codes.append(None if unseen else code)
            spots.append(spot)
        return _new(entries.Acted, (event.seat, index, tuple(codes[::-1]), tuple(spots[::-1]), words, event.quiet))

    def _shuffled(self, event: events.Shuffled) -> Entry:
        self.shown.clear()
        if zone := self.zones.get(event.slot):
            zone.sort()
            face = self.sight.usual_face[event.slot]
            for piece in zone:
                self.faces[piece] = face
        return event

    def _drew(self, event: events.Drew) -> Entry:
        slot, position, piece, _ = event
        zone = self.zones[slot]
        zone.remove(piece)
        zone.insert(position, piece)
        seers = self.sight.slots[slot][self.faces[piece]]
        kind = self.model.kind_of[piece] if seers & self.bit else None
        return _new(entries.Drew, (_new(Spot, (slot, position, kind, seers)),))

    def _moved(self, event: events.Moved) -> Entry:
        pieces, target, face, me, quiet, under = event
        slots, zones = self.sight.slots, self.zones
        after, onto = slots[target][face], zones.get(target)
        spots = []
        for piece, source, position in pieces:
            seers = slots[source][self.faces[piece]] | after | self.shown.get(piece, 0)
            kind = self.model.kind_of[piece] if seers & self.bit else None
            if source in zones:
                del zones[source][position]
                spots.append(_new(Spot, (source, position, kind, seers)))
            else:
                spots.append(_new(Spot, (source, None, kind, seers)))
            if onto is not None:
                onto.append(piece)
            self.places[piece], self.faces[piece] = target, face
        return _new(entries.Moved, (tuple(spots), target, face, me, quiet, under))

    def _sank(self, event: events.Sank) -> Entry:
        zone = self.zones[event.slot]
        zone[:] = zone[-event.pieces :] + zone[: -event.pieces]
        return event

    def _reset(self, event: events.Reset) -> Entry:
        self.shown.clear()
        sight = self.sight
        self.uncovered -= sight.passing_cells
        taken = [self._spot(piece) for piece in event.pieces]
        taken.sort(key=lambda spot: (spot.slot, -(spot.position or 0), spot.kind or 0))
        going = set(event.pieces)
        for zone in self.zones.values():
            zone[:] = [piece for piece in zone if piece not in going]
        placed = []
        for piece in sorted(going):
            slot = self.places[piece] = self.model.starts_in[piece]
            self.faces[piece] = sight.usual_face[slot]
            if slot in self.zones:
                self.zones[slot].append(piece)
            # If no piece of the type stays behind unseen, everyone can deduce what is put back.
            evident = sight.zones[slot].holds.name not in sight.lasting_secrets
            placed.append(self._spot(piece, sight.everyone if evident else 0))
        return entries.Cleared(tuple(taken), tuple(sorted(placed, key=lambda spot: spot.slot)))

    def _swapped(self, event: events.Swapped) -> Entry:
        first, second, me, quiet = event
        places, faces, slots = self.places, self.faces, self.sight.slots
        one = self._spot(first, slots[places[second]][faces[first]])
        other = self._spot(second, slots[places[first]][faces[second]])
        for spot, piece in (one, second), (other, first):
            places[piece] = spot.slot
            if spot.position is not None:
                self.zones[spot.slot][spot.position] = piece
        return entries.Swapped(one, other, me, quiet)

    def _flipped(self, event: events.Flipped) -> Entry:
        piece, face, me, quiet = event
        spot = self._spot(piece, self.sight.slots[self.places[piece]][face])
        self.faces[piece] = face
        return entries.Flipped(spot, face, me, quiet)

    def _shown(self, event: events.Shown) -> Entry | None:
        if self._misses(event):
            return None
        audience = self.sight.audience(event.seats)
        spots = []
        for piece in dict.fromkeys(event.pieces):
            spots.append(spot := self._spot(piece, audience))
            if audience & self.bit and spot.position is None:
                self.shown[piece] = audience
        return _new(entries.Shown, (tuple(spots), event.seats, event.me, event.quiet))

    def _uncovered(self, event: events.Uncovered) -> Entry | None:
        if self._misses(event):
            return None
        cells, values, seats, me, quiet, _ = event
        self.uncovered |= set(cells)
        return entries.Uncovered(cells, values if self.sight.audience(seats) & self.bit else None, seats, me, quiet)

    def _told(self, event: events.Told) -> Entry | None:
        if self._misses(event):
            return None
        pieces, kinds, seats, claim, words, me, quiet, _ = event
        spots, answers = self._answers(pieces, kinds)
        if not self.sight.audience(seats) & self.bit:
            spots = tuple(sorted(spots, key=lambda spot: (spot.slot, spot.position or 0, spot.kind or 0)))
            return entries.Told(spots, None, 0, seats, claim, None, me, quiet)
        return _new(entries.Told, (spots, answers, kinds, seats, claim, words and self._words(words), me, quiet))

    def _answers(self, pieces: tuple[int, ...], kinds: int) -> tuple[tuple[Spot, ...], tuple[bool, ...]]:
        """The order in which the rules list pieces may depend on their kinds, so it must not show."""
        kind_of, places, faces = self.model.kind_of, self.places, self.faces
        if len(pieces) == 1:
            return (self._spot(pieces[0]),), (kinds >> kind_of[pieces[0]] & 1 == 1,)
        each = dict.fromkeys(pieces)
        answers = [kinds >> kind_of[piece] & 1 == 1 for piece in each]
        if not answers:
            return (), ()
        first = self._spot(pieces[0])
        if (
            first.position is None
            and first.kind is None
            and self.shown.keys().isdisjoint(each)
            and len({(places[piece], faces[piece]) for piece in each}) == 1
        ):
            return (first,) * len(each), tuple(sorted(answers, reverse=True))  # they all look alike
        spots = list(map(self._spot, each))
        order = sorted([(spot[0], spot[1] or 0, not answers[at], at) for at, spot in enumerate(spots)])
        return tuple([spots[key[3]] for key in order]), tuple([not key[2] for key in order])

    def _changed(self, event: events.Changed) -> Entry | None:
        seen = self.sight.cells.get(event.cell, 0) & self.bit
        if event.cell not in self.uncovered:
            return event if seen else None
        self.uncovered -= {event.cell}
        return event if seen else entries.Covered(event.cell, event.me, event.quiet)

    def _marked(self, event: events.Marked) -> Entry:
        return entries.Marked(self._spot(event.piece), *event[1:])

    def _rolled(self, event: events.Rolled) -> Entry:
        self.uncovered -= {event.cell}
        if self.sight.cells[event.cell] & self.bit:
            return entries.Rolled(event.cell, ~self.history[event.entry], event.value, event.me, event.quiet)
        return entries.Rolled(event.cell, None, None, event.me, event.quiet)

    def _said(self, event: events.Said) -> Entry | None:
        heard = self.sight.audience(event.seats) & self.bit
        return _new(entries.Said, (self._words(event.words) or (),)) if heard else None


_REDACTORS: dict[type, Callable[[Witness, Any], Entry | None]] = {
    events.RoundBegan: Witness._public,
    events.PhaseBegan: Witness._public,
    events.TurnBegan: Witness._public,
    events.TurnSkipped: Witness._public,
    events.Scored: Witness._public,
    events.Ended: Witness._public,
    events.Reached: Witness._unseen,
    events.Reset: Witness._reset,
    events.Sealed: Witness._sealed,
    events.Acted: Witness._acted,
    events.Shuffled: Witness._shuffled,
    events.Drew: Witness._drew,
    events.Moved: Witness._moved,
    events.Sank: Witness._sank,
    events.Swapped: Witness._swapped,
    events.Flipped: Witness._flipped,
    events.Shown: Witness._shown,
    events.Uncovered: Witness._uncovered,
    events.Told: Witness._told,
    events.Changed: Witness._changed,
    events.Marked: Witness._marked,
    events.Rolled: Witness._rolled,
    events.Said: Witness._said,
}
