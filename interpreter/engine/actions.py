"""Actions: their ids, the text that a person types, and reading that text back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from interpreter.engine.spelling import Spellings, Symbols
from interpreter.language.model import Field, Form, Model, piece_type
from interpreter.language.tree import item_type
from interpreter.language.types import Many, text_of, values_of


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


class Actions(dict[int, Action]):
    """A game's actions by id, each made when it is first needed."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._count = model.action_count
        self._spellings: dict[Field | str, Spellings] = {}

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

    @cached_property
    def symbols(self) -> Symbols:
        return Symbols(value for enum in self.model.enums.values() for value in enum.values)

    @cached_property
    def outcomes(self) -> Spellings:
        return Spellings(self.model.outcomes, self.symbols)

    def readings(self, typed: str) -> list[int]:
        """The ids, legal or not, that some tidied text spells most closely."""
        return self._closest(
            (form.base + offset, first + distance, left)
            for form in self.model.forms
            for first, rest in self._named(form.name, typed)
            for offset, distance, left in self._choices(form, 0, rest)
        )

    def codes(self, field: Field, typed: str) -> list[int]:
        """The values of a field that some tidied text spells most closely."""
        return self._closest(self.leading(field, typed))

    def _closest(self, readings: Iterable[tuple[int, int, str]]) -> list[int]:
        whole = [(distance + bool(left), code) for code, distance, left in readings if self.symbols.is_blank(left)]
        least = min(whole, default=(0, 0))[0]
        return list(dict.fromkeys(code for distance, code in whole if distance == least))

    def after_name(self, name: str, typed: str) -> list[str]:
        """What can follow an action's name in some text; nothing if the text does not begin with it."""
        return [rest for _, rest in self._named(name, typed)]

    def _named(self, name: str, typed: str) -> list[tuple[int, str]]:
        if name not in self._spellings:
            self._spellings[name] = Spellings([name], self.symbols)
        return [(distance, rest) for _, distance, rest in self._spellings[name].leading(typed)]

    def _choices(self, form: Form, at: int, typed: str) -> Iterator[tuple[int, int, str]]:
        if at == len(form.fields):
            yield 0, 0, typed
            return
        for code, first, rest in self.leading(form.fields[at], typed):
            for offset, distance, left in self._choices(form, at + 1, rest):
                yield code * form.strides[at] + offset, first + distance, left

    def leading(self, field: Field, typed: str) -> Iterator[tuple[int, int, str]]:
        """Each value of a field with which the text can begin: its code, its distance, and what is then left."""
        if not isinstance(field.type, Many):
            return self._values(field).leading(typed)
        if nothing := self._named("none", typed):
            return ((0, distance, rest) for distance, rest in nothing)
        return self._subsets(self._values(field), typed) if field.naming == "subset" else self._bundles(field, typed)

    def _bundles(self, field: Field, typed: str) -> Iterator[tuple[int, int, str]]:
        """Goods are joined by `+`, in any order, and each may follow a count: `2 wood + ore`."""
        *parts, last = typed.split("+")
        goods: list[int] = []
        so_far = 0
        for at, part in enumerate([*parts, last]):
            counted = re.fullmatch(r" ?([1-9]\d?) (.+)", part)
            readings = [(1, each) for each in self._values(field).leading(part.strip())]
            if counted and not readings:
                readings = [(int(counted[1]), each) for each in self._values(field).leading(counted[2].strip())]
            for times, (good, distance, left) in readings:
                is_last = left or at == len(parts)
                if is_last and (code := field.bundle_code([*goods, *[good] * times])) is not None:
                    yield code, so_far + distance, "+".join([left, *[*parts, last][at + 1 :]])
            whole = [(distance, good, times) for times, (good, distance, left) in readings if not left]
            if not whole:
                return
            distance, good, times = min(whole)
            goods, so_far = [*goods, *[good] * times], so_far + distance

    def _values(self, field: Field) -> Spellings:
        if field not in self._spellings:
            item = item_type(field.type)
            if isinstance(field.type, Many):
                texts = [text_of(item, value) for value in values_of(item)]
            else:
                count = len(piece_type(item).kinds) if field.naming == "kind" else field.size
                texts = [self.model.code_text(field, code) for code in range(count)]
            self._spellings[field] = Spellings(texts, self.symbols)
        return self._spellings[field]

    def _subsets(self, values: Spellings, typed: str) -> Iterator[tuple[int, int, str]]:
        """Members may come in any order. Readings that reach one place with the same members are merged."""
        members = cache(lambda rest: list(values.leading(rest)))
        layer = {(0, typed): 0}
        while layer:
            following: dict[tuple[int, str], int] = {}
            for (bits, rest), so_far in layer.items():
                yield bits, so_far, rest
                for code, distance, left in members(rest):
                    if not bits >> code & 1:
                        key = bits | 1 << code, left
                        following[key] = min(so_far + distance, following.get(key, so_far + distance))
            layer = following
