"""Matching typed text with names and values.

Text may leave things out: case, accents, spaces, punctuation and symbols. But it means only the values that it spells
most closely, whether or not they are legal, and never one that lacks a symbol which was typed.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r"(?<!\w)-\d+|\d+|[^\W\d_]+|\S")
_SEPARATORS = frozenset("-_,.;:'\"()[]/")
# Accents on Latin, Greek and Cyrillic letters, and the selectors of an emoji's style. Other marks change the letter.
_DECORATION = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """Text as runs of letters and whole numbers, whatever its case, accents, spaces and punctuation."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
    return tuple(re.findall(r"(?<!\w)-\d+|\d+|[^\W\d_]+", plain))


def tidied(text: str) -> str:
    """Text with single spaces, one spelling of each accent, and a plain minus before a number."""
    return re.sub(r"[−–](?=\d)", "-", unicodedata.normalize("NFC", " ".join(text.split())))


def cuts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut text in two after a word, a number or a symbol."""
    for token in _TOKEN.finditer(text):
        if not re.match(r"\w-\d", text[token.end() - 1 :]):  # the dash of `a1-2` must not become a minus
            yield text[: token.end()].strip(), text[token.end() :].strip()


def _squeezed(text: str) -> str:
    """The words run together, but for a space between two numbers."""
    joined = ""
    for word in words(text):
        joined += f" {word}" if joined[-1:].isdigit() and word[-1].isdigit() else word
    return joined


def _decomposed(text: str) -> str:
    return _DECORATION.sub("", unicodedata.normalize("NFKD", text))


class Symbols:
    """Tells the characters that mean something in a game from mere punctuation: `+` does if a value is called `+2`."""

    def __init__(self, values: Iterable[str]) -> None:
        self._used = set(re.findall(r"[^\w\s]", _decomposed(" ".join(values)))) - _SEPARATORS

    def of(self, text: str) -> list[str]:
        found = re.findall(r"[^\w\s]", _decomposed(text))
        return [each for each in found if each in self._used or unicodedata.category(each) in ("So", "Mn", "Mc")]

    def fit(self, typed: str, spelling: str) -> bool:
        """Whether the spelling has every symbol that was typed, in that order."""
        remaining = iter(self.of(spelling))
        return all(symbol in remaining for symbol in self.of(typed))

    def is_blank(self, text: str) -> bool:
        return not words(text) and not self.of(text)


# From the closest match to the loosest. Beyond these, accents differ; and beyond that, symbols are left out.
_OVERLOOKING: tuple[Callable[[str], str], ...] = (
    lambda text: re.sub(r"[\s,]", "", text),
    lambda text: re.sub(r"[\W_]", "", text),
    lambda text: re.sub(r"[\s,]", "", text.casefold()),
    lambda text: re.sub(r"[\W_]", "", text.casefold()),
)


class Match(NamedTuple):
    positions: list[int]
    distance: int  # 0 for an exact spelling, and more the more is overlooked


class Spellings:
    """Some texts, indexed by how they can be typed."""

    def __init__(self, texts: Iterable[str], symbols: Symbols) -> None:
        self._texts, self._symbols = [tidied(text) for text in texts], symbols
        self._alike: dict[str, list[int]] = {}
        for position, text in enumerate(self._texts):
            self._alike.setdefault(_squeezed(text), []).append(position)
        self._longest = max(map(len, self._alike), default=0)

    def match(self, typed: str) -> Match:
        """The texts that are closest to some tidied text; none if it cannot mean any."""
        found = {at: self._distance(typed, self._texts[at]) for at in self._alike.get(_squeezed(typed), ())}
        least = min((distance for distance in found.values() if distance is not None), default=0)
        return Match([at for at, distance in found.items() if distance == least], least)

    def leading(self, typed: str) -> Iterator[tuple[int, int, str]]:
        """Each text with which the typing can begin: its position, its distance, and what is then left."""
        for head, rest in cuts(typed):
            if len(_squeezed(head)) > self._longest:
                return
            positions, distance = self.match(head)
            yield from ((position, distance, rest) for position in positions)

    def _distance(self, typed: str, text: str) -> int | None:
        if typed == text:
            return 0
        if not self._symbols.fit(typed, text) or self._symbols.is_blank(typed):
            return None
        if self._symbols.of(typed) != self._symbols.of(text):
            return len(_OVERLOOKING) + 2
        alike = (at for at, plain in enumerate(_OVERLOOKING, 1) if plain(typed) == plain(text))
        return next(alike, len(_OVERLOOKING) + 1)
