"""Values of the language as words of memory, and back.

A number, named value, piece or truth is itself, and `none` is `NONE`. A list is one word that holds the address and the
length of its items. A fraction is the address of its numerator and denominator.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from interpreter.compiler.layout import packed
from interpreter.language.types import RATIO, TRUTH, Many, Named, Number, Piece, Ratio, Type
from interpreter.runtime.numbers import WIDEST
from interpreter.runtime.registers import NONE


def is_boxed(type: Type) -> bool:
    """Whether a value points at other words."""
    return isinstance(type, (Many, Ratio))


def _is_plain(type: Type) -> bool:
    """Whether each value is the same as its word."""
    return isinstance(type, (Number, Named, Piece)) and not type.optional


class Pool:
    """Constant words, laid out from an address on. Equal lists are kept once."""

    def __init__(self, base: int) -> None:
        self.base, self.words = base, array("q")
        self._lists: dict[bytes, int] = {}
        self._tuples: dict[tuple[int, Type], tuple[object, int]] = {}  # by identity, which saves encoding them again

    def list_of(self, words: Iterable[int]) -> int:
        items = array("q", words)
        if (key := items.tobytes()) not in self._lists:
            self._lists[key] = packed(self.base + len(self.words), len(items))
            self.words += items
        return self._lists[key]

    def items(self, word: int) -> Sequence[int]:
        start = (word >> 32) - self.base
        return self.words[start : start + (word & 0xFFFFFFFF)]

    def encode(self, type: Type, value: Any) -> int:
        if value is None:
            return NONE
        if isinstance(type, Many):
            if _is_plain(type.item) and None not in value:  # a table by key has none for the keys that cannot be
                return self.list_of(value)
            if (key := (id(value), type.item)) not in self._tuples:
                self._tuples[key] = value, self.list_of([self.encode(type.item, item) for item in value])
            return self._tuples[key][1]
        return self.list_of(_fitted(Fraction(value))) >> 32 if isinstance(type, Ratio) else int(value)


def _fitted(exact: Fraction) -> tuple[int, int]:
    """A fraction's two parts, rounded if they are too long for a word."""
    largest = 2**WIDEST - 1
    near = max(-largest, min(largest, exact))
    return Fraction(near).limit_denominator(max(1, largest // (int(abs(near)) + 1))).as_integer_ratio()


def decode(type: Type, word: int, memory: memoryview) -> Any:
    """The Python value of a word. A list becomes a tuple."""
    if word == NONE:
        return None
    if isinstance(type, Many):
        start = word >> 32
        items = memory[start : start + (word & 0xFFFFFFFF)]
        return tuple(items if _is_plain(type.item) else [decode(type.item, item, memory) for item in items])
    if type == RATIO:
        return Fraction(memory[word], memory[word + 1])
    return bool(word) if type == TRUTH else word
