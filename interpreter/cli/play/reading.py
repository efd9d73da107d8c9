"""Making a move of what a person types.

The engine already overlooks case, accents, spaces and punctuation. Here a word may also be cut short, a label may
stand for a name, and an action's name may be left out, so long as just one legal move fits.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from interpreter.engine import Action, IllegalAction, Machine, Rules, lookup, refusals
from interpreter.engine.spelling import Spellings, cuts, tidied, words
from interpreter.knowledge import views, wording_of
from interpreter.language.model import Field, Form, piece_type
from interpreter.language.types import Named

_MOST_WORDS = 30
_LONGEST = 500  # characters


def read_move(state: Machine, text: str) -> Action:
    """The legal move that the text means. Raises IllegalAction, which says why there is none."""
    game, typed = state.game, tidied(text)
    try:
        return game.action(lookup.find(state, text))
    except IllegalAction:
        if len(typed) > _LONGEST or len(words(typed)) > _MOST_WORDS or game.actions.symbols.is_blank(typed):
            raise
        # A move that is spelt out in full and refused must not be taken for the start of another.
        if not game.actions.readings(typed) and (meant := _loosely(state, typed)):
            return meant
        raise


def _loosely(state: Machine, text: str) -> Action | None:
    game, parts, moves = state.game, text.split(), views.moves(state, state.actor)
    splits = [(" ".join(parts[:at]), " ".join(parts[at:])) for at in range(len(parts) + 1)]
    rests = {form.name: [rest for head, rest in splits if _names(game, form, head)] for form in game.model.forms}
    choices = _Choices(game)
    meant = [move for move in moves if any(choices.fit(move, rest) for rest in rests[move["action"]])]
    if len(meant) == 1:
        return game.action(meant[0]["id"])
    if meant:
        raise IllegalAction(f"'{text}' could be: {refusals.few([move['move'] for move in meant])}") from None
    # If the short form is plain enough, the rule that forbids the move is more help than a list of moves.
    offered = {move["action"] for move in moves}
    whole = {
        str(game.action(id))
        for name in rests
        if name in offered or len(rests[name]) > 1
        for rest in rests[name]
        for id in game.actions.readings(f"{name} {rest}")
        if game.action(id).name == name
    }
    if len(whole) == 1:
        return game.action(lookup.find(state, whole.pop()))
    begun = [move["move"] for move in moves if len(rests[move["action"]]) > 1]
    if begun and not any(game.actions.after_name(name, text) for name in rests):
        raise IllegalAction(f"'{text}' is none of your moves. Those that begin so are: {refusals.few(begun)}") from None
    return None


def _names(game: Rules, form: Form, head: str) -> bool:
    """Whether some words are short for an action's name or label: each begins one of its words, in order."""

    def shortens(name: str) -> bool:
        remaining = iter(words(name))
        in_order = all(any(word.startswith(typed) for word in remaining) for typed in words(head))
        return in_order and game.actions.symbols.fit(head, name)

    return shortens(form.name) or shortens(wording_of(game.model).label(form.name))


class _Choices:
    """Reads the choices of moves. Text that spells a value or its label in full is short for no other value."""

    def __init__(self, game: Rules) -> None:
        self._game, self._symbols = game, game.actions.symbols
        self._spelt = cache(self._spelt_in_full)
        self._labels = cache(lambda field: Spellings(self._labels_of(field), self._symbols))

    def fit(self, move: dict[str, Any], typed: str) -> bool:
        form, rests = self._game.actions.form(move["id"]), {typed}
        for field, code, choice in zip(form.fields, form.codes(move["id"]), move["choices"], strict=True):
            rests = {left for rest in rests for head, left in cuts(rest) if self._means(head, field, code, choice)}
        return any(map(self._symbols.is_blank, rests))

    def _means(self, typed: str, field: Field, code: int, choice: dict[str, Any]) -> bool:
        if spelt := self._spelt(field, typed):
            return code in spelt
        return any(self._shortens(typed, choice[key]) for key in ("value", "label"))

    def _spelt_in_full(self, field: Field, typed: str) -> list[int]:
        if self._symbols.is_blank(typed):
            return []
        return self._game.actions.codes(field, typed) or self._labels(field).match(typed).positions

    def _labels_of(self, field: Field) -> Iterator[str]:
        if field.naming == "kind":
            yield from map(wording_of(self._game.model).kind, piece_type(field.type).kinds)
        elif isinstance(field.type, Named):
            yield from map(wording_of(self._game.model).label, field.type.enum.values)

    def _shortens(self, typed: str, spelling: str) -> bool:
        short, full = words(typed), words(spelling)
        return 0 < len(short) == len(full) and all(map(_begins, full, short)) and self._symbols.fit(typed, spelling)


def _begins(word: str, typed: str) -> bool:
    return word == typed or (typed.isalpha() and word.startswith(typed))
