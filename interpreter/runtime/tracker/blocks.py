"""Laying out the tracker's data for one game. This is plain Python."""

from __future__ import annotations

from array import array
from collections.abc import Container
from functools import cached_property

from interpreter.ir.arithmetic import signed
from interpreter.language.ledger import DOWN, UP
from interpreter.language.model import Model
from interpreter.language.sight import ALL, Seat, sight_of
from interpreter.runtime.events import NO_FACE
from interpreter.runtime.image import Image
from interpreter.runtime.tracker.records import UNKNOWN, Knowledge, Pool, Slot, Token, tables
from interpreter.runtime.tracker.sharing import template


class Blocks:
    """A block holds addresses, so its bytes can be saved, and mounted in any module, but only where it was laid out.

    That is at `base`, which every module of a game keeps free. One that tracks several onlookers finds more room.
    """

    def __init__(self, model: Model, base: int, *, tells: bool) -> None:
        """`tells` is whether to keep what each seat has heard by `tell`, besides what the onlooker has."""
        self.model, self.sight, self.base = model, sight_of(model), base
        self.width = -(-len(model.kinds) // 64)  # of a mask
        self._heard = self.width * model.players * tells
        self.slots, self._cells = max(model.slots, default=-1) + 1, max(model.cells, default=-1) + 1
        self._initial: dict[tuple[Seat, int], bytes] = {}
        self.working_room = 16 * (len(model.kind_of) + self.slots)
        """The most heap that learning an event takes, besides four times its own size."""

    @cached_property
    def size(self) -> int:
        return len(self.initial(0)) // 8

    def number(self, seat: Seat) -> int:
        """The position of an onlooker's bit."""
        return self.model.players + (seat is ALL) if seat is None or seat is ALL else seat

    def initial(self, seat: Seat, address: int | None = None) -> bytes:
        """An onlooker's block before the game begins, for this address or else for `base`."""
        if (key := (seat, address or self.base)) not in self._initial:
            self._initial[key] = self._block(key[1], self.sight.bit(seat))
        return self._initial[key]

    def template(self, image: Image) -> dict[int, int]:
        """Add a first block that native code can lay out anywhere. Gives the fields of `template`, by address."""
        first, moved = array("q", self._block(0, 0)), array("q", self._block(1, 0))
        fields = {"block": image.array(first), "working_room": self.working_room}
        for name, gain in (("records", 1), ("arrays", 1 << 32)):
            fields[name] = image.array(at for at, old in enumerate(first) if moved[at] - old == gain)
        return {template.address_of(name): value for name, value in fields.items()}

    def forgetful(self, seat: Seat, unrecalled: Container[int]) -> bytes:
        """The same, for a person who will forget the pieces in some slots."""
        return self._block(self.base, self.sight.bit(seat), unrecalled)

    def _block(self, address: int, bit: int, unrecalled: Container[int] = ()) -> bytes:
        model, image, pieces = self.model, Image(address), len(self.model.kind_of)
        image.zeros(Knowledge.SIZE)
        tokens, zones = [], [list[int]() for _ in range(self.slots)]
        for kind, slot in zip(model.kind_of, model.starts_in, strict=True):
            mask, heard = image.zeros(self.width), self._heard and image.zeros(self._heard)
            image.words[(mask >> 32) - address + kind // 64] = signed(1 << kind % 64)
            tokens.append(image.record(Token, mask=mask, heard=heard, seers=self.sight.everyone, touched=-1))
            zones[slot].append(tokens[-1])
        stacks, room = [], 1 + 4 * pieces // max(1, len(model.slots))
        for slot, zone in enumerate(zones):
            stacks.append(image.array(zone))
            image.zeros(room * (slot in model.slots))
        fields = {
            "bit": bit,
            "phase": UNKNOWN,
            "zones": image.array([*stacks, image.zeros(0)]),
            "tokens": image.array(tokens),
            "pools": image.array([image.record(Pool, support=image.zeros(self.width)) for _ in range(pieces + 1)]),
            **{name: image.zeros(pieces) for name in ("pool_of", "shown")},
            **{name: image.zeros(model.players) for name in ("sealed", "sealed_at")},
            **{name: image.zeros(self._cells) for name in ("shown_to", "rolled")},
            "unrecalled": image.array(slot in unrecalled for slot in range(self.slots)),
            "uniform": image.zeros(self.slots),
            "slot_touched": image.array([-1] * self.slots),
            "cell_touched": image.array([-1] * self._cells),
        }
        for name, value in fields.items():
            image.words[Knowledge.FIELDS[name]] = value
        return image.words.tobytes()

    def tables(self, image: Image) -> dict[int, int]:
        """Add the game's tables to an image. Gives the fields of the record `tables`, by address."""
        model, sight = self.model, self.sight
        masks = {
            mask: image.array(signed(mask >> 64 * at) for at in range(self.width))
            for mask in set(sight.any_kind.values())
        }
        slots = [0] * self.slots
        for slot, zone in sight.zones.items():
            seers, face = sight.slots[slot], sight.usual_face[slot]
            slots[slot] = image.record(
                Slot,
                seers=seers[None],
                seers_up=seers[UP],
                seers_down=seers[DOWN],
                usual_face=NO_FACE if face is None else face,
                ordered=zone.ordered,
                hides=sight.hides[slot],
                any_kind=masks[sight.any_kind[slot]],
                evident=0 if zone.holds.name in sight.lasting_secrets else sight.everyone,
            )
        fields = {
            "players": model.players,
            "width": self.width,
            "nobody": sight.nobody,
            "slots": image.array(slots),
            "cell_seers": image.array(sight.cells.get(cell, 0) for cell in range(self._cells)),
            "cell_lasts": image.array(cell not in sight.passing_cells for cell in range(self._cells)),
            "kind_of": image.array(model.kind_of),
            "starts_in": image.array(model.starts_in),
            "first_of_kind": image.array([*(kind.pieces.start for kind in model.kinds), len(model.kind_of)]),
        }
        return {tables.address_of(name): value for name, value in fields.items()}
