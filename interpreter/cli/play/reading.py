"""Making a move of what a person types.

The engine already overlooks case, accents, spaces and punctuation. Here a word may also be cut short, a label may
stand for a name, and an action's name may be left out, so long as just one legal move fits.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from interpreter.engine import Action, IllegalAction, Machine, refusals
from interpreter.engine.actions import after_name, words
from interpreter.knowledge import views, wording
from interpreter.language.model import Form

Words = tuple[str, ...]

_MOST_WORDS = 30


def read_move(state: Machine, text: str) -> Action:
    """The legal move that the text means. Raises IllegalAction, which says why there is none."""
    game, typed = state.game, words(text)
    try:
        return game.action(refusals.find(state, text))
    except IllegalAction:
        # A move that is spelt out in full and refused must not be taken for the start of another.
        if not 0 < len(typed) <= _MOST_WORDS or any(_spelt_out(state, form, typed) for form in game.model.forms):
            raise
        if meant := _loosely(state, text):
            return meant
        raise


def _loosely(state: Machine, text: str) -> Action | None:
    game, parts, moves = state.game, text.split(), views.moves(state, state.actor)
    splits = [(words(" ".join(parts[:at])), words(" ".join(parts[at:]))) for at in range(len(parts) + 1)]
    rests = {form.name: [rest for head, rest in splits if _names(state, form, head)] for form in game.model.forms}
    meant = [move for move in moves if any(_fits(move, rest) for rest in rests[move["action"]])]
    if len(meant) == 1:
        return game.action(meant[0]["id"])
    if meant:
        raise IllegalAction(f"'{text}' could be: {refusals.few([move['move'] for move in meant])}") from None
    # If the short form is plain enough, the rule that forbids the move is more help than a list of moves.
    offered = {move["action"] for move in moves}
    whole = {
        str(game.action(id))
        for form in game.model.forms
        if form.name in offered or len(rests[form.name]) > 1
        for rest in rests[form.name]
        for id in _spelt_out(state, form, words(form.name) + rest)
    }
    if len(whole) == 1:
        return game.action(refusals.find(state, whole.pop()))
    begun = [move["move"] for move in moves if len(rests[move["action"]]) > 1]
    if begun and not any(after_name(form.name, words(text)) for form in game.model.forms):
        raise IllegalAction(f"'{text}' is none of your moves. Those that begin so are: {refusals.few(begun)}") from None
    return None


def _spelt_out(state: Machine, form: Form, typed: Words) -> list[int]:
    return list(state.game.actions.readings(form, typed))


def _names(state: Machine, form: Form, head: Words) -> bool:
    """Whether some words are short for an action's name or label: each begins one of its words, in order."""

    def shortens(name: str) -> bool:
        remaining = iter(words(name))
        return all(any(word.startswith(typed) for word in remaining) for typed in head)

    return shortens(form.name) or shortens(wording(state.game).label(form.name))


def _fits(move: dict[str, Any], typed: Words) -> bool:
    rests = {typed}
    for choice in move["choices"]:
        rests = {after for rest in rests for after in _after(choice, rest)}
    return () in rests


def _after(choice: dict[str, Any], typed: Words) -> Iterator[Words]:
    for spelling in (words(choice["value"]), words(choice["label"])):
        if len(typed) >= len(spelling) and all(map(_begins, spelling, typed)):
            yield typed[len(spelling) :]


def _begins(word: str, typed: str) -> bool:
    return word == typed or (typed.isalpha() and word.startswith(typed))
