"""A seat's view, log and moves as JSON-ready data. docs/views.md describes their shapes."""

from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

from interpreter.compiler.events import typed
from interpreter.engine import Machine
from interpreter.engine.beliefs import guess_parts
from interpreter.engine.json_text import Json
from interpreter.engine.table import Table
from interpreter.knowledge.display.legend import type_name
from interpreter.knowledge.entries import is_single, kinds_in
from interpreter.knowledge.journal import checked_seat, journal_of
from interpreter.knowledge.logs import action_text, details, face_text, plain
from interpreter.knowledge.narration import Narrator
from interpreter.knowledge.previews import previews
from interpreter.knowledge.tracker import Tracker
from interpreter.language.model import Model
from interpreter.language.program import Offer
from interpreter.language.sight import ALL, Seat, sight_of
from interpreter.language.types import Many, Piece


class _Names:
    """The texts that every view of a game repeats."""

    def __init__(self, model: Model) -> None:
        self.slots = {slot: place.name for slot, place in model.slots.items()}
        self.cells = {cell: place.name for cell, place in model.cells.items()}
        self.types = {cell: variable.type for variable in model.variables.values() for cell in variable.addresses}
        self.kinds = model.kinds
        self._guesses: dict[int, tuple[str | None, dict[str, list[Any]]]] = {}

    def guess(self, mask: int) -> Json:
        if mask not in self._guesses:
            if len(self._guesses) > 20_000:
                self._guesses.clear()
            kinds = [self.kinds[kind] for kind in kinds_in(mask)]
            may_be = {}
            for name, type in kinds[0].type.attributes.items():
                values = sorted({kind.values[name] for kind in kinds}, key=lambda value: (value is None, value))
                may_be[name] = [plain(type, value) for value in values]
            self._guesses[mask] = kinds[0].text if is_single(mask) else None, may_be
        text, may_be = self._guesses[mask]
        return {"kind": text, "may_be": {name: values.copy() for name, values in may_be.items()}}


_NAMES: WeakKeyDictionary[Model, _Names] = WeakKeyDictionary()


def _names_of(model: Model) -> _Names:
    if model not in _NAMES:
        _NAMES[model] = _Names(model)
    return _NAMES[model]


def log(state: Machine, seat: Seat, since: int = 0) -> list[Json]:
    lines, model = journal_of(state).lines(checked_seat(state, seat)), state.game.model
    return [{"n": n, **details(model, lines[n][0]), "text": lines[n][1]} for n in range(len(lines))[since:]]


def view(state: Machine, seat: Seat) -> Json:
    seat, model, data = checked_seat(state, seat), state.game.model, state.table()
    sight, names = sight_of(model), _names_of(model)
    tracker, bit, cells = journal_of(state).tracker(seat), sight.bit(seat), data.cells
    zones = {name: _zone(tracker, data, slot) for slot, name in names.slots.items()}
    result = (
        {"winners": list(state.winners), "ending": state.ending, "lost": state.lost, "rating": state.rating}
        | ({"teams": state.winning_teams} if model.teams else {})
        if state.over
        else None
    )
    return {
        "seat": None if seat is ALL else seat,
        "actor": state.actor,
        "over": state.over,
        "round": state.round,
        "phase": state.phase,
        "zones": zones,
        "variables": {
            name: plain(names.types[cell], cells[cell])
            for cell, name in names.cells.items()
            if sight.cells[cell] & bit or tracker.seers(cell) & bit
        },
        "scores": _scores(state, tracker),
        "result": result,
        "memory": _remembered(tracker, data),
    }


def _in_sight(tracker: Tracker, data: Table, slot: int) -> list[bool]:
    """For each piece of a zone, whether the seat sees it now."""
    seers = tracker.sight.slots[slot]
    if tracker.sight.usual_face[slot] is None or not tracker.sight.ordered[slot]:
        return [bool(seers[None] & tracker.bit)] * len(data.zones[slot])
    return [bool(seers[data.faces[piece]] & tracker.bit) for piece in data.zones[slot]]


def _zone(tracker: Tracker, data: Table, slot: int) -> list[Json]:
    if not data.zones[slot]:
        return []
    kinds, zone = tracker.model.kinds, tracker.sight.zones[slot]
    masks = tracker.masks(slot)
    if not zone.ordered:
        masks.sort()
    pieces: list[Json] = [
        {"kind": kinds[mask.bit_length() - 1].text if seen and is_single(mask) else None}
        for mask, seen in zip(masks, _in_sight(tracker, data, slot), strict=True)
    ]
    if zone.holds.has_faces and zone.ordered:
        for piece, real in zip(pieces, data.zones[slot], strict=True):
            piece["face"] = face_text(data.faces[real])
    for variable in tracker.model.variables_of(zone.holds) if zone.can_be_open else ():
        for piece, real in zip(pieces, data.zones[slot], strict=True):
            if (value := data.cells[variable.cell_of(real)]) != variable.start:
                piece.setdefault("variables", {})[variable.name] = plain(variable.type, typed(variable.type, value))
    if zone.piles:
        for piece, pile in zip(pieces, data.pile_numbers(slot), strict=True):
            piece["pile"] = pile
    return pieces


def _remembered(tracker: Tracker, data: Table) -> Json:
    model, sight, names = tracker.model, tracker.sight, _names_of(tracker.model)
    pieces, holds, deduced = {}, {}, None
    for slot, hides in sight.hides.items():
        if not hides or all(in_sight := _in_sight(tracker, data, slot)):
            continue
        deduced = deduced or tracker.deduce()
        if sight.ordered[slot]:
            masks = deduced.masks[slot]
            guesses = {mask: names.guess(mask) for mask in set(masks)}
            pairs = zip(masks, in_sight, strict=True)
            pieces[names.slots[slot]] = [None if seen else guesses[mask] for mask, seen in pairs]
        if not any(in_sight) and (sure := deduced.contents[slot]):
            holds[names.slots[slot]] = [model.kinds[kind].text for kind in sure]
    changed = {names.slots[slot]: _touched(tracker, slot) for slot in tracker.changed_slots}
    changed |= {names.cells[cell]: [] for cell in tracker.changed_cells}
    return {
        "pieces": pieces,
        "holds": holds,
        "theirs": {names.slots[slot]: list(map(names.guess, masks)) for slot, masks in tracker.owners_masks().items()},
        "sealed": [{"player": seat, "move": action_text(model, action)} for seat, action in tracker.sealed.items()],
        "changed": changed,
    }


def _touched(tracker: Tracker, slot: int) -> list[int]:
    """The positions, from 1, of the pieces that the latest action touched, as far as the seat can point at them."""
    sight, touched = tracker.sight, tracker.touched(slot)
    if not sight.ordered[slot]:
        if not sight.slots[slot][None] & tracker.bit:
            return []
        touched = [each for _, each in sorted(zip(tracker.masks(slot), touched, strict=True), key=itemgetter(0))]
    return [position for position, each in enumerate(touched, 1) if each]


def _scores(state: Machine, tracker: Tracker) -> list[Json]:
    if state.over:
        return [{"total": total, "parts": dict(parts)} for total, parts in zip(state.scores, state.parts, strict=True)]
    scores: list[Json] = []
    for parts in guess_parts(state, tracker):
        known = [points for points in parts.values() if points is not None]
        scores.append({"total": sum(known) if len(known) == len(parts) else None, "parts": parts})
    return scores


def moves(state: Machine, seat: Seat, ids: list[int] | None = None) -> list[Json]:
    """All the legal moves, or those with these ids."""
    seat, model, data = checked_seat(state, seat), state.game.model, state.table()
    if state.actor is None or seat not in (state.actor, ALL):
        return []
    tracker = journal_of(state).tracker(seat)
    narrator, found = Narrator(tracker), []
    previewed = {action.id: words for action, words in previews(state, ids) if isinstance(words, str)}
    needs = {offer.form: _earlier_needs(offer) for offer in state.question.offers}
    pieces: dict[tuple[object, ...], Json] = {}  # searching a domain for every move would take quadratic time

    def described(piece: int) -> Json:
        slot = data.places[piece]
        position = data.zones[slot].index(piece)
        kind = model.kinds[model.kind_of[piece]].text if _in_sight(tracker, data, slot)[position] else None
        return {"zone": model.slots[slot].name, "position": position + 1, "kind": kind}

    for action in map(state.game.action, state.offer if ids is None else ids):
        choices, form = [], state.game.actions.form(action.id)
        codes = form.codes(action.id)
        for at, (field, code) in enumerate(zip(form.fields, codes, strict=True)):
            choice: Json = {
                "name": field.name,
                "type": type_name(field.type),
                "value": model.code_text(field, code),
                "label": narrator.choice(field, code),
            }
            if isinstance(field.type, Piece):
                if (key := (form, at, *(codes[each] for each in needs[form][at]))) not in pieces:
                    pieces[key] = described(state.choices(action)[at])
                choice["piece"] = pieces[key].copy()
            elif isinstance(field.type, Many):
                choice["goods" if field.naming == "bundle" else "values"] = list(field.members(code))
            choices.append(choice)
        text = narrator.with_choices(form, [choice["label"] for choice in choices])
        move: Json = {"id": action.id, "move": str(action), "action": action.name, "text": text}
        move["preview"], move["choices"] = previewed.get(action.id), choices
        found.append(move)
    return found


def _earlier_needs(offer: Offer) -> list[set[int]]:
    """For each choice: its own position, and those of the choices on which its domain depends."""
    needs: list[set[int]] = []
    for at, choice in enumerate(offer.choices):
        read = (needs[each] for each in range(at) if offer.choices[each].local in choice.domain.free)
        needs.append({at}.union(*read))
    return needs
