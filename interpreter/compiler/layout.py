"""Where each part of a game's state lies in memory. Addresses count 64-bit words."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import accumulate

from interpreter.language import ledger
from interpreter.language.model import Model, Variable, Zone
from interpreter.runtime.registers import CELLS, NONE, registers

_SHARED_ROOM = 1024  # words; if the zones' capacities come to more, and to more than a few per piece, they share less


def packed(address: int, length: int) -> int:
    """A list as one word."""
    return address << 32 | length


def first_word(variable: Variable) -> int:
    """What each of a variable's cells holds before set-up."""
    return NONE if variable.start is None else int(variable.start)


class Layout:
    """The cells, the zones' lists, what is kept for each piece, the sealed choices, the zones' items, and a stack.

    Those up to the stack are the *table*. A state's bytes run from its header to the top of its stack.
    """

    def __init__(
        self,
        model: Model,
        frames: int = 0,
        lists: int = 0,
        derived: Sequence[int] = (),
    ) -> None:
        """The stack has so many words for `frames` and for `lists`.

        `derived` gives the first values of some more cells, in which a pass keeps what follows from the others.
        """
        self.derived = array("q", derived)
        self.model, self.frames, stack = model, frames, frames + lists
        self.pieces = pieces = len(model.kind_of)
        self.slots = slots = ledger.FIRST_ZONE + len(model.slots)
        self.zone_at: dict[int, Zone] = {slot: zone for zone in model.zones.values() for slot in zone.addresses}
        self.has_faces = any(sort.has_faces for sort in model.piece_types.values())
        self.has_piles = any(zone.piles for zone in model.zones.values())
        self.capacities = [len(model.kind_of), *(zone.capacity for zone in self.zone_at.values())]
        self.room = min(sum(self.capacities), max(_SHARED_ROOM, 4 * (len(model.kind_of) + slots)))
        self.roomy = self.room == sum(self.capacities)
        self.envelope = (1 + max((len(form.fields) for form in model.forms), default=0)) * model.simultaneous
        marks = [pieces * self.has_faces, pieces * self.has_piles]
        cells = model.cell_count + len(derived)
        sizes = [cells, slots + 1, slots, pieces, *marks, model.players * self.envelope, self.room, stack]
        starts = list(accumulate(sizes, initial=CELLS))
        self.cells, self.zones, self.undecided, self.places, self.faces, self.piles = starts[:6]
        self.envelopes, self.items, self.stack, self.end = starts[6:]

    @property
    def registers(self) -> dict[int, int]:
        """What the runtime must know of it, by the address of each register."""
        values = {
            "zones": packed(self.zones, self.slots + 1),
            "roomy": int(self.roomy),
            "undecided": packed(self.undecided, self.slots),
            "places": packed(self.places, self.pieces),
            "faces": packed(self.faces, self.pieces * self.has_faces),
            "piles": packed(self.piles, self.pieces * self.has_piles),
        }
        return {registers.address_of(name): value for name, value in values.items()}

    def zone_words(self, contents: list[list[int]]) -> tuple[array[int], array[int]]:
        """The words from `zones` on, and from `items` on, for zones with these contents."""
        share = (self.room - sum(map(len, contents))) // self.slots
        rooms = self.capacities if self.roomy else [len(zone) + share for zone in contents]
        lists, items, offset = array("q"), array("q", bytes(8 * self.room)), 0
        for zone, room in zip(contents, rooms, strict=True):
            lists.append(packed(self.items + offset, len(zone)))
            items[offset : offset + len(zone)] = array("q", zone)
            offset += room
        lists.append(packed(self.items + self.room, 0))
        return lists, items

    def first_cells(self) -> array[int]:
        """The cells before set-up."""
        cells = array("q", [NONE]) * self.model.cell_count
        for variable in self.model.all_variables:
            if variable.start is not None:
                cells[variable.base : variable.addresses.stop] = array("q", [variable.start]) * len(variable.addresses)
        return cells

    def first_table(self) -> array[int]:
        """The table before set-up."""
        starts_in = self.model.starts_in
        contents: list[list[int]] = [[] for _ in range(self.slots)]
        for piece, slot in enumerate(starts_in):
            contents[slot].append(piece)
        lists, items = self.zone_words(contents)
        faces = [self.zone_at[slot].usual_face for slot in starts_in] * self.has_faces
        between = [*[0] * self.slots, *starts_in, *faces, *[0] * (self.items - self.piles)]
        return self.first_cells() + self.derived + lists + array("q", between) + items
