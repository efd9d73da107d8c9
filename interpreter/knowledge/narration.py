"""A sentence for each entry: the spec's own where it gives one, and a plain one otherwise."""

from collections import Counter
from itertools import groupby
from typing import Any

from interpreter.compiler import events
from interpreter.diagnostics import listing
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot
from interpreter.knowledge.tracker import Tracker
from interpreter.knowledge.wording import capitalised, wording_of
from interpreter.language.ledger import UP
from interpreter.language.model import Field, Form, Variable, piece_type
from interpreter.language.types import Many, Number, Truth, values_of


class Narrator:
    """Words an entry for a seat whose tracker stands just before that entry."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker, self.model, self.sight = tracker, tracker.model, tracker.sight
        self.words = wording_of(tracker.model)

    def sentence(self, entry: Entry) -> str:
        """The sentence, or an empty one if there is nothing to say."""
        match entry:
            case entries.Said(words) | entries.Acted(words=tuple() as words):
                return self._spoken(words)
            case entries.Told() if entry.words is not None or not entry.quiet:
                return self._told(entry)
            case events.Changed(cell) | entries.Covered(cell) | entries.Rolled(cell) if self._is_undrawn(cell):
                return ""
        return "" if getattr(entry, "quiet", False) else capitalised(self._plain(entry))

    def _is_undrawn(self, cell: int) -> bool:
        style = (self.model.display.get("places") or {}).get(self.model.cells[cell].family.name) or {}
        return style.get("as") == "hidden"

    def _plain(self, entry: Entry) -> str:
        words, model = self.words, self.model
        match entry:
            case entries.Acted(seat, form, codes):
                return f"{self._player(seat)}: {self.action(model.forms[form], codes)}"
            case entries.Moved():
                return self._moved(entry)
            case events.Changed(cell, old, new) if old != new:
                was = "" if old is None or isinstance(old, bool) else f" (was {self._value(cell, old)})"
                return f"{words.variable(cell)}: {self._value(cell, new)}{was}"
            case entries.Marked(spot, index, old, new) if old != new:
                own = model.piece_variables[index]
                was = "" if old is None or isinstance(old, bool) else f" (was {words.value(own.type, old)})"
                return f"{words.label(own.name)} of {self._located((spot,), None)}: {words.value(own.type, new)}{was}"
            case events.RoundBegan(number) if number > 1:
                return f"round {number} begins"
            case events.PhaseBegan(phase) if len(model.phases) > 1 and phase != self.tracker.phase:
                return f"the {words.label(model.phases[phase])} phase begins"
            case events.TurnSkipped(seat) if not self.tracker.was_skipped(seat):  # once, for one who is out
                return f"{self._player(seat)}'s turn is skipped"
            case entries.Sealed(seat, None):
                return f"{self._player(seat)} chooses in secret"
            case entries.Sealed(seat, int(action)):
                chosen = model.forms[model.form_index(action)]
                return f"{self._player(seat)} chooses in secret: {self.action(chosen, chosen.codes(action))}"
            case events.Shuffled(slot, me):
                zone = words.zone(slot, me)
                if me is None:
                    return f"{zone} {'are' if zone.endswith('s') else 'is'} shuffled"
                return f"{self._player(me)} shuffles {zone}"
            case entries.Swapped(first, second, me):
                one, other = self._located((first,), me), self._located((second,), me)
                if me is None:
                    return f"{one} changes places with {other}"
                return f"{self._player(me)} swaps {one} with {other}"
            case entries.Flipped(spot, face, me):
                piece = self._located((spot,), me)
                if me is None:
                    return f"{piece} is turned {_face(face)}"
                return f"{self._player(me)} turns {piece} {_face(face)}"
            case entries.Shown(spots, seats, me) if spots:
                if seats is None:
                    return f"everyone sees {self._located(spots, None)}"
                seer = seats[0] if len(seats) == 1 else None
                return f"{self._players(seats)} {'see' if len(seats) > 1 else 'sees'} {self._located(spots, seer)}"
            case entries.Uncovered(cells, values, seats):
                shown = [words.variable(cell) for cell in cells]
                for at, value in enumerate(values or ()):
                    shown[at] += f": {self._value(cells[at], value)}"
                return f"{self._players(seats)} {'see' if seats and len(seats) > 1 else 'sees'} {listing(shown)}"
            case entries.Covered(cell):
                return f"{words.variable(cell)} is set in secret"
            case entries.Rolled(cell, code, value, me):
                result = "in secret" if code is None else self._value(cell, value)
                owner = model.cells[cell].owner
                if (roller := me if owner is None else owner) is not None:
                    return f"{self._player(roller)} rolls {result}"
                return f"the roll for {words.variable(cell)} is {'secret' if code is None else result}"
            case events.Scored(seat, points) if model.has_rounds and points:
                parts = [f"{words.label(name)} {n}" for name, n in zip(model.parts, points, strict=True) if n]
                detail = f" ({', '.join(parts)})" if parts and len(points) > 1 else ""
                return f"{self._player(seat)} scores {sum(points)}{detail}"
            case events.Ended(None):
                return "the game is over"
            case events.Ended(int(index)):
                ending = model.endings[index]
                about = " ".join(ending.about.split()).removesuffix(".")
                return f"the game is over. {about}." if about else f"the game is over: {words.label(ending.name)}"
        return ""

    def action(self, form: Form, codes: tuple[int | None, ...]) -> str:
        """A move in words, with None for a choice that is not known: `play card 2`."""
        if codes and all(code is None for code in codes):
            return self.words.label(form.name) + " (in secret)" * form.secret
        return self.with_choices(form, [*map(self.choice, form.fields, codes)])

    def with_choices(self, form: Form, labels: list[str]) -> str:
        """A move, given the words for each of its choices."""
        name, choices = self.words.label(form.name), []
        for field, label in zip(form.fields, labels, strict=True):
            bare = not isinstance(field.type, (Number, Truth)) or len(labels) == 1 and isinstance(field.type, Number)
            choices.append(label if bare else f"{self.words.label(field.name)} {label}")
        return f"{name} {choices[0]}" if len(choices) == 1 else f"{name} ({', '.join(choices)})" if choices else name

    def choice(self, field: Field, code: int | None) -> str:
        match field.naming, field.type:
            case _ if code is None:
                return self.words.pieces(piece_type(field.type), [None])
            case "position", type:
                return f"{self.words.noun(piece_type(type))} {code + 1}"
            case "kind", type:
                return self.words.kind(piece_type(type).kinds[code])
            case "subset", Many(Number()):
                return listing(field.members(code))
            case "bundle", _:
                goods = Counter(field.members(code))
                return listing([f"{times} {self.words.label(good)}" for good, times in goods.items()])
            case "subset", _:
                return listing([*map(self.words.label, field.members(code))])
        return self.words.value(field.type, values_of(field.type)[code])

    def _moved(self, entry: entries.Moved) -> str:
        spots, target, face, me, _, under = entry
        if not spots:
            return ""
        kinds = self._kinds_moved(spots)
        holds, clauses = self.sight.zones[target].holds, list[str]()
        for slot, run in groupby(zip(spots, kinds, strict=True), key=lambda pair: pair[0].slot):
            named = [kind for _, kind in run]
            if len(named) > _MOST_NAMED and all(spot.kind is None for spot in spots) or len(named) > 2 * _MOST_NAMED:
                named = [None] * len(named)
            if not self.sight.ordered[target] or len(named) > _MOST_NAMED // 2:
                named.sort(key=lambda kind: kind or 0)
            verb = "" if me is not None or clauses else " go" if len(named) > 1 else " goes"
            clauses.append(f"{self.words.pieces(holds, named)}{verb} from {self.words.zone(slot, me)}")
        turned = "" if face is None or face == self.sight.usual_face[target] else f", {_face(face)}"
        owners = {self.model.slots[spot.slot].owner for spot in spots}
        is_taken = me is not None and self.model.slots[target].owner == me and me not in owners
        way = "to the bottom of" if under else "into" if is_taken else "to"
        route = f"{listing(clauses)} {way} {self.words.zone(target, me)}{turned}"
        return route if me is None else f"{self._player(me)} {'takes' if is_taken else 'moves'} {route}"

    def _kinds_moved(self, spots: tuple[Spot, ...]) -> list[int | None]:
        if len(spots) == 1 or all(spot.kind is not None for spot in spots):
            return [self.tracker.kind_at(spot) for spot in spots]
        # Each position holds only once the pieces before it have gone.
        left = {spot.slot: list(range(self.tracker.size(spot.slot))) for spot in spots}
        kinds = []
        for spot in spots:
            if spot.position is not None and spot.position < len(left[spot.slot]):
                kinds.append(self.tracker.kind_at(spot._replace(position=left[spot.slot].pop(spot.position))))
            else:
                kinds.append(spot.kind)
        return kinds

    def _told(self, entry: entries.Told) -> str:
        spots, answers, _, seats, claim, words, me, _ = entry
        if not spots:
            return ""
        slots = list(dict.fromkeys(spot.slot for spot in spots))
        owner = self.model.slots[slots[0]].owner if len(slots) == 1 else None
        if me is not None and not all(spot.seers >> me & 1 for spot in spots):
            # Nobody can tell of pieces that they do not see: their owner does, if anyone.
            me = owner if owner is not None and all(spot.seers >> owner & 1 for spot in spots) else None
        to_owner = owner is not None and owner != me and me is not None and (seats is None or seats == (owner,))
        hearers = (owner,) if owner is not None and to_owner else seats
        if me is None:
            opening = f"{capitalised(self._players(hearers))} {'learn' if hearers and len(hearers) > 1 else 'learns'}"
        else:
            opening = f"{self._player(me)} tells {self._players(hearers)}"
        if answers is None:
            return f"{opening} something about {listing([self.words.zone(slot, me) for slot in slots])}"
        clauses = []
        for slot in slots:
            holds = self.sight.zones[slot].holds
            chosen = [spot.position for spot, yes in zip(spots, answers, strict=True) if yes and spot.slot == slot]
            noun = self.words.noun(holds, len(chosen) or 1)
            positions = [str(position + 1) for position in chosen if position is not None]
            subject = f"{noun} {listing(positions)}" if positions else f"{len(chosen) or 'no'} {noun}"
            where = "" if to_owner else f" in {self.words.zone(slot, me)}"
            if words is None:
                clauses.append(f"{subject}{where} {'match' if len(chosen) > 1 else 'matches'} `{claim}`")
            else:
                clauses.append(f"{subject}{where} {'are' if len(chosen) > 1 else 'is'} {self._filled(words)}")
        return f"{opening}: {'; '.join(clauses)}"

    def _located(self, spots: tuple[Spot, ...], me: int | None) -> str:
        clauses = []
        for slot, run in groupby(spots, key=lambda spot: spot.slot):
            kinds = [self.tracker.kind_at(spot) for spot in run]
            clauses.append(f"{self.words.pieces(self.sight.zones[slot].holds, kinds)} in {self.words.zone(slot, me)}")
        return listing(clauses)

    def _spoken(self, words: entries.Words) -> str:
        text = self._filled(words)
        return text if words and isinstance(words[0], str) and words[0] else capitalised(text)

    def _filled(self, words: entries.Words) -> str:
        kind_at = self.tracker.kind_at
        return "".join(part if isinstance(part, str) else self.words.anything(*part, kind_at) for part in words)

    def _value(self, cell: int, value: Any) -> str:
        variable = self.model.cells[cell].family
        assert isinstance(variable, Variable)
        return self.words.value(variable.type, value)

    def _player(self, seat: int) -> str:
        return self.words.value(self.model.player, seat)

    def _players(self, seats: tuple[int, ...] | None) -> str:
        if seats is None:
            return "everyone"
        return listing([self._player(seat) for seat in seats]) if seats else "nobody"


_MOST_NAMED = 8  # a longer run of pieces is counted, not listed


def _face(face: int) -> str:
    return "face up" if face == UP else "face down"
