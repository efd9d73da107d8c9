"""The memory of one search, and the calls that work in it."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from math import sqrt
from typing import Final

from interpreter.compiler.beliefs.modules import Linked
from interpreter.compiler.layout import packed
from interpreter.engine.networks import Network
from interpreter.ir.arithmetic import signed
from interpreter.runtime.registers import STATE, registers
from interpreter.runtime.sandbox import ANSWER, FAULT, RESULT
from interpreter.runtime.search.entries import ENTRIES
from interpreter.runtime.search.records import POINT, SPARE, Edge, rules, search
from interpreter.runtime.subset import Record

SLICE: Final = 100_000_000  # the work of one call, since Python sees a Ctrl-C, and changes threads, only between calls
ROOM: Final = 3 << 20  # words; a tree that has filled them stops growing
_WIN_WITHOUT_SCORES: Final = 100  # points; any number will do that leaves room for fractions


class HeapGrewError(Exception):
    """The rules needed more memory, and now have it. The search must begin again."""


class Arena:
    """The sandbox's lock must be held for as long as this is used."""

    def __init__(self, linked: Linked, entries: int, moves: int) -> None:
        """It has room for a history of so many `entries`, and a root with so many `moves`."""
        self.unit, self.sandbox = unit, sandbox = linked
        world = unit.layout.end - STATE + len(unit.trackers) * unit.blocks.size + moves + SPARE
        self._size = ROOM + 8 * (entries + world + moves * Edge.SIZE)
        sandbox.pass_words([], heap=self._size + ROOM // 16)
        self.words, first = sandbox.words, sandbox.scratch_start
        self.set(registers, heap_start=first + self._size, drawing=False)
        self.set(search, work=0, free=first, end=first + self._size - 2 * world)
        self.set(search, keys=self.zeros(unit.model.players))

    def consult(self, network: Network) -> None:
        """Put in the network of a learned guide."""
        network.mount(self.sandbox, self.get(rules, "network"))
        self.set(search, win=int(POINT * (sqrt(network.mean_square) if self.unit.model.parts else _WIN_WITHOUT_SCORES)))

    def get(self, record: Record, field: str) -> int:
        return self.words[record.address_of(field)]

    def set(self, record: Record, **fields: int) -> None:
        for name, value in fields.items():
            self.words[record.address_of(name)] = signed(value)

    @property
    def work(self) -> int:
        """The operations that the search has taken so far."""
        return self.get(search, "work")

    def charge(self, work: int) -> None:
        """Count what was done outside."""
        self.set(search, work=self.work + work)

    @property
    def is_half_full(self) -> bool:
        return 2 * (self.get(search, "end") - self.get(search, "free")) < self._size

    def reserve(self, count: int) -> int:
        """An uninitialised list."""
        address = self.get(search, "free")
        self.set(search, free=address + count)
        return packed(address, count)

    def zeros(self, count: int) -> int:
        items = self.reserve(count)
        self.sandbox.mount(bytes(8 * count), items >> 32)
        return items

    def list_of(self, values: Sequence[int]) -> int:
        items = self.reserve(len(values))
        self.sandbox.mount(array("q", values).tobytes(), items >> 32)
        return items

    def call(self, entry: Callable[[], None], argument: int = 0, most: int = SLICE) -> int:
        """An entry point's result. One that can stop does so after the `most` work. Raises SpecError."""
        number, words = ENTRIES.index(entry), self.words
        words[ANSWER], words[search.address_of("limit")] = argument, self.work + min(most, SLICE)
        self.sandbox.entry(number)()
        if words[FAULT]:
            raise HeapGrewError if self.sandbox.recover(number) else self.unit.error(self.sandbox)
        return words[RESULT]
