"""The words for a game's things: the spec's own from `display`, or else its names made readable."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any
from weakref import WeakKeyDictionary

from interpreter.diagnostics import listing
from interpreter.language.model import Kind, Model, Place
from interpreter.language.types import Many, Named, Number, Piece, PieceType, Truth, Type, text_of

HOLE = re.compile(r"\{\s*([^{}]*?)\s*\}")  # in a piece's name
_COUNTS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))


class Wording:
    def __init__(self, model: Model) -> None:
        self._labels = {str(name): str(words) for name, words in (model.display.get("labels") or {}).items()}
        self._places, self._cells, self._player = model.slots, model.cells, model.player.enum
        styles = model.display.get("pieces") or {}
        self._kinds = [self._name(kind, styles.get(kind.type.name) or {}) for kind in model.kinds]
        # "Draws 12" could be a count, so such pieces are counted in words: "draws a 12". So is "draws a jack".
        self._counted = {
            kind.type.name
            for kind in model.kinds
            if self._kinds[kind.index].isdigit() or (len(kind.values) == 1 and self._kinds[kind.index].isalpha())
        }

    def label(self, name: object) -> str:
        """The words for any name or value of the spec."""
        return self._labels.get(str(name)) or str(name).replace("_", " ")

    def kind(self, kind: int) -> str:
        return self._kinds[kind]

    def noun(self, type: PieceType, count: int = 1) -> str:
        """What such pieces are called: `card` or `cards`."""
        noun = self._labels.get(type.name) or re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", type.name).lower()
        return noun if count == 1 else _plural(noun)

    def pieces(self, type: PieceType, kinds: Sequence[int | None]) -> str:
        """Some pieces, with None for one that is not known: `red 1 and 2 cards`."""
        names = []
        for kind, run in groupby(kind for kind in kinds if kind is not None):
            copies = len(list(run))
            name = self.kind(kind)
            if type.name in self._counted:
                names.append(_one(name) if copies == 1 else f"{_COUNTS.get(copies, copies)} {_plural(name)}")
            else:
                names += [name] * copies if copies < 3 else [f"{name} ({copies} of them)"]
        if unknown := kinds.count(None):
            noun = self.noun(type, unknown)
            names.append(f"{unknown} {noun}" if unknown > 1 else _one(noun))
        return listing(names)

    def value(self, type: Type, value: Any) -> str:
        """The words for a value that is not a piece."""
        match type:
            case Many(item, is_bundle=True):
                return listing([f"{times} {self.value(item, good)}" for good, times in Counter(value).items()])
            case Many(item):
                return listing([self.value(item, each) for each in value])
            case Truth():
                return "yes" if value else "no"
            case Named(enum) if value is None and enum is self._player:
                return "nobody"
            case Number():
                return text_of(type, value)
        return self.label(text_of(type, value))

    def anything(self, type: Type, value: Any, kind_of: Callable[[Any], int | None]) -> str:
        """The words for any value. `kind_of` says what a piece is, if that is known."""
        match type:
            case Piece(of):
                return self.pieces(of, [] if value is None else [kind_of(value)])
            case Many(Piece(of)):
                return self.pieces(of, [kind_of(piece) for piece in value if piece is not None])
            case Many(Many() as item):
                return "; ".join(self.anything(item, each, kind_of) for each in value) or "nothing"
        return self.value(type, value)

    def zone(self, slot: int, speaking_of: int | None = None) -> str:
        """A zone within a sentence: `the deck`, `P1's hand`, or `their hand` if the sentence is about P1."""
        return self._place(self._places[slot], speaking_of, "the ")

    def variable(self, cell: int) -> str:
        """A variable as a heading: `pot` or `P1's coins (north)`."""
        return self._place(self._cells[cell], None, "")

    def title(self, place: Place) -> str:
        """A zone or variable as a heading."""
        return capitalised(self._place(place, None, ""))

    def _place(self, place: Place, speaking_of: int | None, article: str) -> str:
        name, keys = self.label(place.family.name), list(zip(place.family.per, place.key, strict=True))
        if place.owner is not None:
            owner = next(key for key in keys if isinstance(key[0], Named) and key[0].enum is self._player)
            keys.remove(owner)
            name = f"their {name}" if place.owner == speaking_of else f"{self.value(*owner)}'s {name}"
        elif len(keys) == 1:
            type, words = keys[0][0], self.value(*keys[0])
            is_adjective = isinstance(type, Named) and not type.enum.grid and not words[:1].isdigit()
            return f"{article}{words} {name}" if is_adjective and article else f"{name} {words}"
        else:
            name = article + name
        return f"{name} ({', '.join(self.value(*key) for key in keys)})" if keys else name

    def _name(self, kind: Kind, style: dict[str, Any]) -> str:
        names = {str(text): str(words) for text, words in (style.get("names") or {}).items()}
        if kind.text in names:
            return names[kind.text]
        words = {
            attribute: "" if kind.values[attribute] is None else self.value(type, kind.values[attribute])
            for attribute, type in kind.type.attributes.items()
        }
        if "name" in style:
            name = HOLE.sub(lambda hole: self._filled(kind, hole), str(style["name"]))
        else:
            for attribute, type in kind.type.attributes.items():
                if isinstance(type, Truth):
                    words[attribute] = self.label(attribute) if kind.values[attribute] else ""
            name = self._labels.get(kind.text) or " ".join(words.values())
        return " ".join(name.split()) or self.noun(kind.type)

    def printed(self, kind: Kind, text: str) -> str:
        """What is printed on a piece, with the columns filled in. Its attributes are left to whatever draws it."""
        return HOLE.sub(lambda hole: self._filled(kind, hole) if "." in hole[1] else hole[0], text)

    def _filled(self, kind: Kind, hole: re.Match[str]) -> str:
        """The words for `{trip}`, an attribute, or for `{trip.points}`, a column of that attribute's table."""
        attribute, *columns = hole[1].split(".")
        if attribute not in kind.values:
            return hole[0]
        type, value = kind.type.attributes[attribute], kind.values[attribute]
        for column in columns:
            if not isinstance(type, Named) or column not in type.enum.columns:
                return hole[0]
            type, values = type.enum.columns[column]
            value = None if value is None else values[value]
        return "" if value is None else self.value(type, value)


def _one(name: str) -> str:
    return f"{'an' if re.match(r'[aeioAEIO8]|1[18]$', name) else 'a'} {name}"


def _plural(noun: str) -> str:
    if noun == "die":
        return "dice"
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search(r"(s|x|ch|sh)$", noun) else "s")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


_WORDINGS: WeakKeyDictionary[Model, Wording] = WeakKeyDictionary()


def wording_of(model: Model) -> Wording:
    if model not in _WORDINGS:
        _WORDINGS[model] = Wording(model)
    return _WORDINGS[model]
