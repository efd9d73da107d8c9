"""Finding the legal move, or the outcome of chance, that a text names."""

from __future__ import annotations

from interpreter.diagnostics import printable, suggest
from interpreter.engine.actions import IllegalAction
from interpreter.engine.position import Position
from interpreter.engine.refusals import broken_rule, few
from interpreter.engine.spelling import tidied
from interpreter.language.model import Form

_LONGEST_MOVE = 500


def find(machine: Position, move: object) -> int:
    """The id of the legal move that an action or a text stands for. Raises IllegalAction."""
    text, actions = str(move).strip(), machine.game.actions
    shown = printable(text if len(text) <= 60 else f"{text[:57]}...").replace("\n", " ")
    if not machine.offer:
        reason = "the game is over" if machine.over else "chance has to be decided first"
        raise IllegalAction(f"'{shown}' cannot be played: {reason}")
    for id in machine.offer:
        if str(actions[id]) == text:
            return id
    typed = tidied(text) if len(text) <= _LONGEST_MOVE else ""
    meant = actions.readings(typed)
    if legal := {str(actions[id]): id for id in reversed(machine.offer) if id in meant}:
        if len(legal) > 1:
            raise IllegalAction(printable(f"'{shown}' could be: {few([*reversed(legal)])}"))
        return legal.popitem()[1]
    offers = machine.question.offers
    readings = [(offer, id) for offer in offers for id in meant if id in offer.form.ids]
    named = [offer for offer in offers if actions.after_name(offer.form.name, typed)]
    named.sort(key=lambda each: -len(each.form.name))
    if readings or named:
        offer, known = readings[0] if readings else (named[0], None)
        form = offer.form
        is_ruled_out = not any(id in form.ids for id in machine.offer)
        if known is None and not is_ruled_out:
            raise IllegalAction(printable(f"'{shown}' is not allowed: {_misspelt(machine, form, typed)}"))
        reason = f"no `{form.name}` is possible now" if known is None else broken_rule(machine, offer, known)
        rule = f". The rule: {' '.join(form.about.split()).removesuffix('.')}. Here" if form.about else ":"
        raise IllegalAction(printable(f"'{shown}' is not allowed{rule} {reason}"))
    names = list(dict.fromkeys(actions[id].name for id in machine.offer))
    exists = any(actions.after_name(form.name, typed) for form in machine.game.model.forms)
    nearest = None if exists else suggest(text.split(" ")[0], names)
    hint = f"Did you mean '{nearest}'? " if nearest else ""
    raise IllegalAction(f"'{shown}' is not {'on offer now' if exists else 'a move'}. {hint}You can: {', '.join(names)}")


def find_outcome(machine: Position, text: str) -> int:
    """The code of the possible chance outcome that a text stands for. Raises IllegalAction."""
    game, odds = machine.game, machine.odds or ()
    meant = game.chance_codes.get(text) or game.actions.outcomes.match(tidied(text[:_LONGEST_MOVE])).positions
    possible = {game.model.outcomes[code]: code for code in reversed(meant) if code in odds}
    if len(possible) == 1:
        return possible.popitem()[1]
    if possible:
        raise IllegalAction(printable(f"'{text[:60]}' could be: {few([*reversed(possible)])}"))
    texts = [game.model.outcomes[code] for code in dict.fromkeys(odds)]
    reason = f"it can be {few(texts)}" if texts else "chance is not to be decided now"
    raise IllegalAction(printable(f"'{text[:60]}' is not a possible outcome: {reason}"))


def _misspelt(machine: Position, form: Form, typed: str) -> str:
    game, rests = machine.game, machine.game.actions.after_name(form.name, typed)
    for at, field in enumerate(form.fields if len(form.fields) > 1 and any(rests) else ()):
        if not (later := [left for rest in rests for _, _, left in game.actions.leading(field, rest)]):
            codes = dict.fromkeys(form.codes(id)[at] for id in machine.offer if id in form.ids)
            rest, name = min(rests, key=len), field.name.upper()
            fault = f"'{rest.split()[0]}' is no {name}" if rest else f"{name} is missing"
            values = few([game.model.code_text(field, code) for code in codes])
            return f"it is written `{form.usage}`, and {fault}. That can be: {values}"
        rests = later
    legal = [str(machine.game.actions[id]) for id in machine.offer if id in form.ids]
    return f"it is written `{form.usage}`, and can be: {few(legal)}"
