"""The features of one game, in named blocks. A saved player keeps its weights by these names."""

from __future__ import annotations

from interpreter.diagnostics import Span
from interpreter.language.model import Model
from interpreter.language.types import Named, Number, Truth, Type, or_none, values_of
from interpreter.runtime.learning.features import INTEGER_SIZE, NATURAL_SIZE, NUMBER, PLAYER

MOST_FEATURES = 2**15  # any more share the weights of earlier ones, which is feature hashing
_MOST_VALUES = 400  # of a named value


class Catalogue:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.blocks: dict[str, range] = {}
        self.size = self._next = 0
        self.block("outputs", 1)

    def block(self, name: str, size: int) -> int:
        """The first feature of a block. To ask again for a name and a size gives the same block."""
        if (name := f"{name} [{size}]") not in self.blocks:
            start = self._next if self._next + size <= MOST_FEATURES else 1
            self.blocks[name], self._next = range(start, start + size), start + size
            self.size = max(self.size, self._next)
        return self.blocks[name].start

    def coding(self, type: Type) -> int:
        if or_none(type, False) == self.model.player:
            return PLAYER
        return NUMBER if isinstance(type, Number) else max(1, min(_MOST_VALUES, len(values_of(type))))

    def width(self, type: Type) -> int:
        """The size of the block for a value of this type."""
        if isinstance(type, Number):
            return NATURAL_SIZE if type.low >= 0 else INTEGER_SIZE
        return 1 + (self.model.players if self.coding(type) == PLAYER else self.coding(type))

    def value(self, name: str, type: Type) -> tuple[int, int]:
        """The block and the coding for a value of this type."""
        return self.block(name, self.width(type)), self.coding(type)


def is_scalar(type: Type) -> bool:
    return isinstance(type, Number | Named | Truth)


def text_at(span: Span) -> str:
    """An expression as it is written, whatever its layout."""
    return " ".join(span.text.split())[:80]
