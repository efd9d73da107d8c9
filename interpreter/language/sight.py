"""Who sees what: the tables that the spec's `seen_by` words come to."""

from enum import Enum
from typing import Final
from weakref import WeakKeyDictionary

from interpreter.language.ledger import DOWN, UP
from interpreter.language.model import Model, Place, Zone


class _All(Enum):
    ALL = "all"


ALL: Final = _All.ALL
"""In place of a seat: an onlooker who sees everything. It is not an int, so no wrong seat number can mean it."""

Seat = int | _All | None


class Sight:
    """A set of onlookers is an integer: a bit for each seat, then one for a spectator and one for `ALL`."""

    def __init__(self, model: Model) -> None:
        self.players = model.players
        self.everyone = (4 << model.players) - 1
        self.nobody = 2 << model.players  # not 0: every set has the bit of `ALL`
        self.zones: dict[int, Zone] = {
            slot: place.family for slot, place in model.slots.items() if isinstance(place.family, Zone)
        }
        self.ordered = {slot: zone.ordered for slot, zone in self.zones.items()}
        self.any_kind = {slot: sum(1 << kind for kind in zone.holds.kinds) for slot, zone in self.zones.items()}
        self.cells = {cell: self._seers(place) for cell, place in model.cells.items()}
        self.usual_face: dict[int, int | None] = {}
        self.slots: dict[int, dict[int | None, int]] = {}
        """By slot and face: who sees a piece that lies there."""
        for slot, zone in self.zones.items():
            seers = self._seers(model.slots[slot])
            is_open = seers == self.everyone
            self.usual_face[slot] = (UP if is_open else DOWN) if zone.holds.has_faces else None
            self.slots[slot] = {None: seers, UP: seers, DOWN: seers}
            if zone.holds.has_faces and zone.ordered:
                self.slots[slot] |= {UP: self.everyone, DOWN: self.nobody if is_open else seers}
        self.hides = {slot: set(seers.values()) != {self.everyone} for slot, seers in self.slots.items()}
        self.blind_owners = {
            slot: place.owner
            for slot, place in model.slots.items()
            if place.owner is not None and place.family.seen_by == "others" and self.ordered[slot]
        }
        self.hidden_cells = [cell for cell, seers in self.cells.items() if seers != self.everyone]
        self.passing_cells = frozenset(cell for cell, place in model.cells.items() if not place.family.lasts)
        self.lasting_secrets = {zone.holds.name for slot, zone in self.zones.items() if zone.lasts and self.hides[slot]}
        """The piece types of which some may stay hidden from one round to the next."""
        self.rounds_stand_alone = not self.lasting_secrets and not any(
            model.cells[cell].family.lasts for cell in self.hidden_cells
        )

    def bit(self, seat: Seat) -> int:
        if seat is None:
            return 1 << self.players
        return self.nobody if seat is ALL else 1 << seat

    def audience(self, seats: tuple[int, ...] | None) -> int:
        return self.everyone if seats is None else sum({1 << seat for seat in seats}) | self.nobody

    def _seers(self, place: Place) -> int:
        return sum(self.bit(seat) for seat in (*range(self.players), None) if place.is_seen_by(seat)) | self.nobody


_SIGHTS: WeakKeyDictionary[Model, Sight] = WeakKeyDictionary()


def sight_of(model: Model) -> Sight:
    if model not in _SIGHTS:
        _SIGHTS[model] = Sight(model)
    return _SIGHTS[model]
