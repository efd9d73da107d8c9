"""Actions: their ids, the text that a person types, and reading that text back."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from interpreter.language.model import Field, Form, Model, piece_type
from interpreter.language.tree import item_type
from interpreter.language.types import text_of, values_of


class IllegalAction(ValueError):
    """A move or a chance outcome that the rules do not allow now. The state is as it was."""


class Action:
    """One move. `str(action)` is what a person types, and `id` is below the game's `action_count`."""

    __slots__ = ("_text", "id", "name")

    def __init__(self, id: int, name: str, text: str, /) -> None:
        self.id = id
        self.name = name
        self._text = text

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {self._text}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self.id == other.id and self._text == other._text

    def __hash__(self) -> int:
        return self.id

    def __reduce__(self) -> tuple[object, ...]:
        return Action, (self.id, self.name, self._text)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """Text as runs of letters and whole numbers, whatever its case, accents, spaces and punctuation."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
    return tuple(re.findall(r"(?<!\w)-\d+|\d+|[^\W\d_]+", plain))


def squeezed(parts: tuple[str, ...]) -> str:
    """Words run together, but for a space between two numbers."""
    text = ""
    for part in parts:
        text += f" {part}" if text[-1:].isdigit() and part[-1].isdigit() else part
    return text


class Actions(dict[int, Action]):
    """A game's actions by id, each made when it is first needed."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._count = model.action_count
        self._codes: dict[Field, dict[str, list[int]]] = {}

    def __missing__(self, id: int) -> Action:
        form = self.form(id)
        texts = (self.model.code_text(field, code) for field, code in zip(form.fields, form.codes(id), strict=True))
        action = self[id] = Action(id, form.name, " ".join((form.name, *texts)))
        return action

    def form(self, id: int) -> Form:
        """The action, before its choices are made, of which this is a move."""
        if not 0 <= id < self._count:
            raise IndexError(f"this game's action ids run from 0 to {self._count - 1}, not to {id}")
        return self.model.forms[self.model.form_index(id)]

    def readings(self, form: Form, typed: tuple[str, ...]) -> Iterator[int]:
        """The ids of this form that some words can mean."""
        for rest in after_name(form.name, typed):
            for codes in self._choices(form.fields, rest):
                yield form.base + sum(code * stride for code, stride in zip(codes, form.strides, strict=True))

    def _choices(self, fields: tuple[Field, ...], typed: tuple[str, ...]) -> Iterator[tuple[int, ...]]:
        if not fields:
            yield from [] if typed else [()]
            return
        for code, rest in self.leading(fields[0], typed):
            for codes in self._choices(fields[1:], rest):
                yield (code, *codes)

    def leading(self, field: Field, typed: tuple[str, ...]) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each value of a field with which the words can begin, and the words that are then left."""
        if field.naming == "subset":
            yield from [(0, typed[1:])] if typed[:1] == ("none",) else self._subsets(field, typed, 0)
        else:
            yield from self._single(field, typed)

    def _single(self, field: Field, typed: tuple[str, ...]) -> Iterator[tuple[int, tuple[str, ...]]]:
        if field not in self._codes:
            item = item_type(field.type)
            if field.naming == "subset":
                texts = [text_of(item, value) for value in values_of(item)]
            else:
                count = len(piece_type(item).kinds) if field.naming == "kind" else field.size
                texts = [self.model.code_text(field, code) for code in range(count)]
            self._codes[field] = {}
            for code, text in enumerate(texts):
                self._codes[field].setdefault(squeezed(words(text)), []).append(code)
        for end in range(1, len(typed) + 1):
            for code in self._codes[field].get(squeezed(typed[:end]), ()):
                yield code, typed[end:]

    def _subsets(self, field: Field, typed: tuple[str, ...], bits: int) -> Iterator[tuple[int, tuple[str, ...]]]:
        yield bits, typed
        for code, rest in self._single(field, typed):
            if not bits >> code & 1:
                yield from self._subsets(field, rest, bits | 1 << code)


def after_name(name: str, typed: tuple[str, ...]) -> list[tuple[str, ...]]:
    """What follows an action's name in some words: one reading, or none if they do not begin with it."""
    wanted = squeezed(words(name))
    return [typed[end:] for end in range(min(len(typed), len(name)) + 1) if squeezed(typed[:end]) == wanted]
