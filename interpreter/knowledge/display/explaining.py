"""Why a question is put, why a move is not allowed, and how a tie was broken. Nothing here tells a seat a secret."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Any

from interpreter.compiler import events
from interpreter.engine import Machine, refusals, results
from interpreter.engine.json_text import Json
from interpreter.knowledge import entries
from interpreter.knowledge.journal import journal_of
from interpreter.knowledge.wording import capitalised, wording_of

_MOST_TRIED = 200  # ways to complete a move of which only some choices are known
_REARRANGING = (entries.Moved, entries.Drew, entries.Cleared, entries.Swapped, events.Shuffled, events.Sank)


def question(state: Machine, seat: int) -> Json:
    """The `actions` on offer, legal or not; the turn's last sentence, which says `why`; and the pieces `at_stake`.

    Those are the ones that the spec's own words last named, if no piece has moved since.
    """
    why, at_stake, is_still = "", list[entries.Spot](), True
    for entry, text in reversed(journal_of(state).lines(seat)):
        if isinstance(entry, events.TurnBegan | events.PhaseBegan):
            break
        why = why or text
        is_still &= not isinstance(entry, _REARRANGING)
        if is_still and not at_stake and isinstance(entry, entries.Said):
            at_stake = list(_spots(entry.words))
    slots = state.game.model.slots
    return {
        "actions": list(dict.fromkeys(offer.form.name for offer in state.question.offers)),
        "why": why,
        "at_stake": [
            {"zone": slots[spot.slot].name, "position": spot.position + 1}
            for spot in at_stake
            if spot.position is not None
        ],
    }


def _spots(value: Any) -> Iterator[entries.Spot]:
    if isinstance(value, entries.Spot):
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _spots(each)


def objection(state: Machine, action: str, chosen: Mapping[str, str]) -> str | None:
    """The condition that forbids an action with some of its choices made, if all its conditions read only open things.

    If any reads something hidden, naming the one that fails could reveal that the hidden one holds.
    """
    model = state.game.model
    for offer in (each for each in state.question.offers if each.form.name == action):
        form = offer.form
        guards = [guard for choice in offer.choices for guard in (choice.domain, *choice.guards)]
        if not all(map(refusals.is_open, (*guards, *offer.conditions))) or len(form.ids) > 100 * _MOST_TRIED:
            continue
        codes = [
            [code for code in range(field.size) if chosen.get(field.name) in (None, model.code_text(field, code))]
            for field in form.fields
        ]
        ids = [form.action(each) for each in islice(product(*codes), _MOST_TRIED)]
        if ids and not set(ids) & set(state.offer):
            furthest = max(ids, key=lambda id: (len((found := state.inspect(id))[0]), found[1] or 0))
            return refusals.broken_rule(state, offer, furthest)
    return None


def tie_break(state: Machine) -> str | None:
    """How a finished game's winners were told from those with the same score."""
    decided = results.deciding_tie_breaks(state)
    label, model = wording_of(state.game.model).label, state.game.model
    sentences = []
    for name, merits in decided:
        about = model.abouts.get(f"scoring.tie_breaks.{name}", "").removesuffix(".")
        values = ", ".join(f"P{seat + 1} {merit}" for seat, merit in merits.items())
        sentences.append(f"{capitalised(label(name))}{f' ({about})' if about else ''}: {values}.")
    return " ".join(["The best scores are equal, so the tie-break decides.", *sentences]) if sentences else None
