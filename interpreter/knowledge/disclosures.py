"""What the rules disclose to a seat, by the spec's own words alone, for the search for leaks and for tests.

It shares nothing with logs, memory or resampling, so that a fault in those cannot hide here.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from interpreter.compiler import events
from interpreter.engine import Machine
from interpreter.language.ledger import UP
from interpreter.language.model import Model
from interpreter.language.types import Many, Piece, Type


class Disclosures:
    """One replay: all that the rules put before the seat, and all that they kept from it."""

    def __init__(self, state: Machine, seat: int | None, history: list[int]) -> None:
        self.game, self.seat, self.history = state.game, seat, history
        self.model: Model = state.game.model
        self.places = list(self.model.starts_in)
        self.faces: dict[int, int | None] = {}  # where not the usual one of the zone
        self.shuffles: dict[int, int] = {}  # by piece that has not been seen since: its last shuffle
        self.on_show: set[int] = set()  # shown from an unordered zone since the last decision
        self.uncovered: set[int] = set()  # the variables that were shown to anyone since they last changed
        self.rolls: dict[int, int] = {}  # by variable: the entry of the unseen roll that it holds
        self.draws: dict[int, int] = {}  # by piece: its entry in the history
        self.decisions: list[events.Acted | events.Sealed] = []
        self.secrets: dict[int, Sequence[int]] = {}  # by entry: what else an unseen roll or choice might have been
        self.disclosed: list[Any] = []
        machine, offers = state.game.traced(), []
        for step in history:
            offers.append([] if machine.actor is None else list(machine.offer))
            self.disclosed.append(machine.actor)
            machine.step(step)
        self.offers = offers
        for event in machine.events:
            if not self._is_missed(event):
                self.disclosed.append((type(event), self._disclose(event)))
        self.disclosed.append((machine.actor, machine.over and (list(machine.scores), list(machine.winners))))

    def redealt(self, kinds: Mapping[int, int]) -> list[int]:
        """The history in which these pieces, where they were drawn, came out as other kinds."""
        history, kinds = self.history.copy(), {piece: kind for piece, kind in kinds.items() if piece in self.draws}
        for piece, kind in kinds.items():
            history[self.draws[piece]] = ~kind
        for decision in self.decisions:  # a move that names a piece by its kind has to follow the piece
            form = self.game.actions.form(decision.action)
            for field, stride, value in zip(form.fields, form.strides, decision.values, strict=True):
                if field.naming == "kind" and value in kinds and decision.entry > self.draws[value]:
                    history[decision.entry] += (kinds[value] - self.model.kind_of[value]) * stride
        return history

    def _is_missed(self, event: events.Event) -> bool:
        """Whether the seat gets no sign of an event. The branches taken count as disclosed, unless steps are secret."""
        match event:
            case events.Shown(secret=True) | events.Uncovered(secret=True) | events.Told(secret=True):
                return not self._hears(event.seats)
            case events.Acted(secret=True):
                return event.seat != self.seat
        return self.model.has_secret_steps and isinstance(event, events.Reached)

    def _sees(self, piece: int) -> bool:
        place, face = self.model.slots[self.places[piece]], self.faces.get(piece)
        if face is None:
            return place.is_seen_by(self.seat)
        return face == UP or (place.family.seen_by != "everyone" and place.is_seen_by(self.seat))

    def _look(self, piece: int, shown: bool = False) -> tuple[int, int | None]:
        if not shown and piece not in self.on_show and not self._sees(piece):
            return self.places[piece], None
        self.shuffles.pop(piece, None)
        return self.places[piece], self.model.kind_of[piece]

    def _hears(self, seats: tuple[int, ...] | None) -> bool:
        return seats is None or self.seat in seats

    def _aloud(self, words: events.Phrase | None) -> list[Any]:
        def spoken(type: Type, value: Any) -> Any:
            if isinstance(type, Many):
                return [spoken(type.item, each) for each in value]
            return self._look(value) if isinstance(type, Piece) and value is not None else value

        return [part if isinstance(part, str) else spoken(*part) for part in words or ()]

    def _disclose(self, event: Any) -> Any:
        if isinstance(event, events.Acted | events.Sealed | events.Shuffled | events.Reset):
            self.on_show.clear()
        was_on_show = False
        if isinstance(event, events.Changed | events.Rolled):
            was_on_show = event.cell in self.uncovered
            self.uncovered.discard(event.cell)
            self.rolls.pop(event.cell, None)
        match event:
            case events.Uncovered(cells, _, seats):
                self.uncovered.update(cells)
                if not self._hears(seats):
                    return cells, seats
                for cell in cells:
                    self.secrets.pop(self.rolls.get(cell, -1), None)
            case events.Shuffled(slot):
                for piece in (piece for piece, place in enumerate(self.places) if place == slot):
                    self.shuffles[piece] = len(self.disclosed)
                    self.draws.pop(piece, None)
                    self.faces.pop(piece, None)
            case events.Reset(pieces):
                for piece in pieces:
                    self.places[piece] = self.model.starts_in[piece]
                    self.shuffles.pop(piece, None)
                    self.faces.pop(piece, None)
                self.secrets.clear()
                self.uncovered = {cell for cell in self.uncovered if self.model.cells[cell].family.lasts}
                return None
            case events.Drew(_, position, piece, entry):
                self.draws[piece] = entry
                return position, self._look(piece)
            case events.Moved(pieces, target, face):
                seen: list[Any] = []
                for piece, source, position in pieces:
                    seen.append((self._is_ordered(source) and position, self._look(piece)))
                    self.places[piece], self.faces[piece] = target, face if self._is_ordered(target) else None
                    seen.append((face, self._look(piece)))
                return seen
            case events.Swapped(first, second):
                before = self._look(first), self._look(second)
                self.places[first], self.places[second] = self.places[second], self.places[first]
                return before, self._look(first), self._look(second)
            case events.Flipped(piece, face):
                was = self._look(piece)
                self.faces[piece] = face
                return was, self._look(piece)
            case events.Shown(pieces, seats):
                if self._hears(seats):
                    self.on_show.update(piece for piece in pieces if not self._is_ordered(self.places[piece]))
                return seats, [self._look(piece, self._hears(seats)) for piece in pieces]
            case events.Told(pieces, kinds, seats, _, words):
                if not self._hears(seats):
                    return seats, len(pieces)
                answers = [(self.places[piece], kinds >> self.model.kind_of[piece] & 1) for piece in pieces]
                in_order = all(self._is_ordered(slot) for slot, _ in answers)
                return kinds, self._aloud(words), answers if in_order else sorted(answers)
            case events.Changed(cell) if cell not in self.model.cells or not self.model.cells[cell].is_seen_by(
                self.seat
            ):
                return cell if was_on_show else None
            case events.Rolled(cell, _, odds, entry) if not self.model.cells[cell].is_seen_by(self.seat):
                self.secrets[entry], self.rolls[cell] = [~code for code in odds], entry
                return cell
            case events.Marked(piece):
                return self._look(piece), event[1:]
            case events.Said(words, seats):
                return self._hears(seats) and self._aloud(words)
            case events.Sealed() | events.Acted():
                return self._decision(event)
        return event

    def _decision(self, event: events.Sealed | events.Acted) -> Any:
        if all(event.entry != earlier.entry for earlier in self.decisions[-self.model.players :]):
            self.decisions.append(event)
        if event.seat == self.seat:
            return event.action, isinstance(event, events.Acted) and self._aloud(event.words)
        self.secrets[event.entry] = self.offers[event.entry]
        if isinstance(event, events.Sealed):
            return event.seat
        form = self.game.actions.form(event.action)
        self.secrets[event.entry] = [action for action in self.offers[event.entry] if action in form.ids]
        if form.secret:
            return event.seat, form.name
        choices = zip(form.fields, form.codes(event.action), event.values, strict=True)
        codes = [None if field.naming == "kind" and not self._sees(value) else code for field, code, value in choices]
        if None not in codes:
            del self.secrets[event.entry]
        return event.seat, form.name, codes, self._aloud(event.words)

    def _is_ordered(self, slot: int) -> bool:
        return self.model.zones[self.model.slots[slot].family.name].ordered
