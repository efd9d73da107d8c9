"""An image of constant words, such as tables and records, which the host lays out for native code."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from interpreter.runtime.subset import Record


class Image:
    """Words that will lie from an address on."""

    def __init__(self, base: int) -> None:
        self.base, self.words = base, array("q")

    @property
    def end(self) -> int:
        return self.base + len(self.words)

    def array(self, items: Iterable[int]) -> int:
        start = self.end
        self.words.extend(items)
        return start << 32 | self.end - start

    def zeros(self, count: int) -> int:
        return self.array(array("q", bytes(8 * count)))

    def record(self, type: type[Record], **fields: int) -> int:
        return self.array([fields.get(name, 0) for name in type.FIELDS]) >> 32
