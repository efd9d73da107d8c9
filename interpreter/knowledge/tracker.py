"""One onlooker's block of the native tracker (`runtime.tracker`), as Python feeds it and reads it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache, reduce
from operator import or_
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

from interpreter.knowledge.entries import Spot, is_single
from interpreter.language.sight import Seat
from interpreter.runtime.events import Event, Sighting, Tag
from interpreter.runtime.image import Image
from interpreter.runtime.linking import compile_module
from interpreter.runtime.sandbox import FAULT, RESULT, Sandbox
from interpreter.runtime.tracker.blocks import Blocks
from interpreter.runtime.tracker.entries import forget_zones, learn_events, survey
from interpreter.runtime.tracker.records import UNKNOWN, Clue, Knowledge, Pool, Token
from interpreter.runtime.translation import routine
from interpreter.wasm.host import Module

_MASK, _POOL, _SEERS, _TOUCHED, _TOLD, _HEARD, _CLUE = (
    Token.FIELDS[name] for name in ("mask", "pool", "seers", "touched", "told", "heard", "clue")
)
_WORD: Final = 2**64 - 1


class Deductions(NamedTuple):
    """What follows by counting, by slot, for each zone that has pieces and can hide them."""

    masks: dict[int, list[int]]  # the kinds that each piece may still be
    contents: dict[int, list[int]]  # the kinds that are sure to be there, in order, once for each such piece


class Tracker:
    """A mask is an integer here, with a bit for each kind."""

    __slots__ = ("_address", "_live", "_origin", "_words", "bit", "block", "blocks", "model", "seat", "sight")

    def __init__(self, blocks: Blocks, seat: Seat, block: bytes | None = None) -> None:
        self.blocks, self.seat, self.model, self.sight = blocks, seat, blocks.model, blocks.sight
        self.bit, self._address = self.sight.bit(seat), blocks.base
        self._keep(block or blocks.initial(seat))

    def _keep(self, block: bytes) -> None:
        self.block, self._words, self._origin = block, memoryview(block).cast("q"), self._address
        self._live: Sandbox | None = None

    def copy(self) -> Tracker:
        return Tracker(self.blocks, self.seat, self.block)

    def mounted(self) -> AbstractContextManager[Sandbox]:
        """Leave the block in the sandbox meanwhile, which saves copying it for each call of `learn`."""
        return self._mounted(learn_events)

    @contextmanager
    def _mounted(self, entry: Callable[[], None]) -> Iterator[Sandbox]:
        sandbox, start, block = _sandbox(self.blocks, entry), 8 * self._address, self.block
        with sandbox.lock:
            sandbox.mount(block, self._address)
            self._live, self._words, self._origin = sandbox, sandbox.words, 0
            try:
                yield sandbox
                block = bytes(sandbox.bytes[start : start + len(block)])
            finally:
                self._keep(block)

    def learn(self, events: Sequence[int]) -> None:
        """Take in the next events, as compiled code writes them."""
        if self._live:
            self._call(self._live, events)
        else:
            with self._mounted(learn_events) as sandbox:
                self._call(sandbox, events)

    def forget(self, slots: Sequence[int]) -> None:
        with self._mounted(forget_zones) as sandbox:
            self._call(sandbox, slots)

    def _call(self, sandbox: Sandbox, argument: Sequence[int]) -> None:
        # The block is changed in place, so the call cannot be made again with more memory.
        sandbox.pass_words(argument, heap=4 * len(argument) + self.blocks.working_room)
        self._words = sandbox.words
        sandbox.words[RESULT] = self._address
        sandbox.main()
        if sandbox.words[FAULT]:
            sandbox.recover(0)
            raise MemoryError

    def deduce(self) -> Deductions:
        sandbox, found = _sandbox(self.blocks, survey), Deductions({}, {})

        def prepare() -> None:
            sandbox.mount(self.block, self._address)
            sandbox.words[RESULT] = self._address

        with sandbox.lock:
            if sandbox.call(0, prepare):
                raise MemoryError
            words = sandbox.words
            narrowed = cache(lambda clue: _mask(words, words[clue + Clue.FIELDS["kinds"]]))
            for slot, sure in enumerate(sandbox.items(words[RESULT])):
                if sure:
                    found.contents[slot] = [kind for kind, n in enumerate(sandbox.items(sure)) for _ in range(n)]
                    found.masks[slot] = [
                        narrowed(words[token + _CLUE]) if words[token + _POOL] else _mask(words, words[token + _MASK])
                        for token in (self._origin + each for each in self._tokens(slot))
                    ]
        return found

    def _field(self, name: str) -> int:
        return self._words[self._address - self._origin + Knowledge.FIELDS[name]]

    def _item(self, name: str, index: int) -> int:
        return self._words[(self._field(name) >> 32) - self._origin + index]

    def _items(self, items: int) -> list[int]:
        start = (items >> 32) - self._origin
        return self._words[start : start + (items & 0xFFFFFFFF)].tolist()

    def _tokens(self, slot: int) -> list[int]:
        """Where the tokens of a zone lie in `_words`."""
        origin = self._origin
        return [token - origin for token in self._items(self._item("zones", slot))]

    def size(self, slot: int) -> int:
        return self._item("zones", slot) & 0xFFFFFFFF

    def masks(self, slot: int) -> list[int]:
        """What each piece of a zone may be, before any counting."""
        words, origin = self._words, self._origin
        return [_mask(words, words[token + _MASK], origin) for token in self._tokens(slot)]

    def owners_masks(self) -> dict[int, list[int]]:
        """By slot, where the onlooker sees and the owner does not: what the owner has learnt of each piece."""
        sight, words, width = self.sight, self._words, self.blocks.width

        def learnt(token: int, slot: int, owner: int) -> int:
            if words[token + _SEERS] >> owner & 1:
                return _mask(words, words[token + _MASK], self._origin)
            if not words[token + _TOLD]:
                return sight.any_kind[slot]
            return _mask(words, (words[token + _HEARD] >> 32) + owner * width << 32 | width, self._origin)

        seen = {slot: owner for slot, owner in sight.blind_owners.items() if sight.slots[slot][None] & self.bit}
        return {slot: [learnt(token, slot, owner) for token in self._tokens(slot)] for slot, owner in seen.items()}

    def kind_at(self, spot: Spot) -> int | None:
        """The kind of a piece, if the onlooker sees it or remembers it."""
        if spot.kind is not None:
            return spot.kind
        zone = self._item("zones", spot.slot)
        if spot.position is not None:
            zone = (zone >> 32) + spot.position << 32 | (spot.position < zone & 0xFFFFFFFF)
        mask = reduce(or_, map(self._possible, self._items(zone)), 0)
        return mask.bit_length() - 1 if mask and is_single(mask) else None

    def _possible(self, token: int) -> int:
        words, origin = self._words, self._origin
        mask, pool = _mask(words, words[token - origin + _MASK], origin), words[token - origin + _POOL]
        return mask & _mask(words, words[pool - origin + Pool.FIELDS["support"]], origin) if pool else mask

    def touched(self, slot: int) -> list[bool]:
        """For each piece of a zone, whether the latest action moved it, turned it or pointed at it."""
        acts = self._field("acts")
        return [self._words[token + _TOUCHED] == acts for token in self._tokens(slot)]

    @property
    def changed_slots(self) -> list[int]:
        return self._latest("slot_touched")

    @property
    def changed_cells(self) -> list[int]:
        return self._latest("cell_touched")

    def _latest(self, name: str) -> list[int]:
        acts = self._field("acts")
        return [at for at, touched in enumerate(self._items(self._field(name))) if touched == acts]

    def seers(self, cell: int) -> int:
        """The onlookers who see a variable now."""
        return self.sight.cells[cell] | self._item("shown_to", cell)

    @property
    def sealed(self) -> dict[int, int | None]:
        """By seat, in the order of choosing: the action that is not yet carried out, or None if it is secret."""
        waiting = self._field("waiting")
        seats = [seat for seat in range(waiting.bit_length()) if waiting >> seat & 1]
        seats.sort(key=lambda seat: self._item("sealed_at", seat))
        return {seat: _known(self._item("sealed", seat)) for seat in seats}

    @property
    def phase(self) -> int | None:
        return _known(self._field("phase"))

    def was_skipped(self, seat: int) -> bool:
        """Whether a seat missed its latest turn."""
        return bool(self._field("skipped") >> seat & 1)


def event_words(tag: Tag, subject: int, detail: int, sightings: Sequence[int]) -> list[int]:
    """An event without a payload, as compiled code would write it."""
    size, count = Event.SIZE + len(sightings), len(sightings) // Sighting.SIZE
    head = {"size": size, "tag": tag, "subject": subject, "detail": detail, "sightings": count}
    return [*(head.get(name, 0) for name in Event.FIELDS), *sightings]


def _known(value: int) -> int | None:
    return None if value == UNKNOWN else value


def _mask(words: memoryview, mask: int, origin: int = 0) -> int:
    start, width = (mask >> 32) - origin, mask & 0xFFFFFFFF
    return words[start] & _WORD if width == 1 else int.from_bytes(words[start : start + width], "little")


@cache
def _module(entry: Callable[[], None]) -> Module:
    return compile_module([routine(entry)], {})


_SANDBOXES: WeakKeyDictionary[Blocks, dict[object, Sandbox]] = WeakKeyDictionary()


def _sandbox(blocks: Blocks, entry: Callable[[], None]) -> Sandbox:
    made = _SANDBOXES.setdefault(blocks, {})
    if entry not in made:
        image = Image(blocks.base + blocks.size)
        made[entry] = Sandbox(_module(entry), blocks.tables(image), image.base, image.words)
    return made[entry]
