"""A seat's knowledge without what a person has to remember unaided: the zones that `display` marks `recalled: false`.

A piece that lies out of sight in such a zone is forgotten when the next action begins. It joins one pool with every
other unknown piece of its type, so that counting does not bring it back. Views, scores, previews and strategies all
read a state's journal, so they follow from a journal that has this tracker in place of the perfect one.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from interpreter.engine import Machine
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot
from interpreter.knowledge.journal import Journal, journal_of
from interpreter.knowledge.logs import is_logged
from interpreter.knowledge.narration import Narrator
from interpreter.knowledge.tracker import Tracker, event_words
from interpreter.language.model import Model, piece_type
from interpreter.language.sight import Seat, sight_of
from interpreter.runtime.events import Tag
from interpreter.runtime.tracker.blocks import Blocks


def unrecalled(model: Model) -> list[int]:
    """The slots of the zones that people are not reminded of."""
    styles, sight = model.display.get("places") or {}, sight_of(model)
    zones = [zone for name, zone in model.zones.items() if (styles.get(name) or {}).get("recalled") is False]
    return [slot for zone in zones for slot in zone.addresses if sight.hides[slot]]


class Recollection:
    """Follows a seat's entries with a tracker that forgets. Each logged entry gets a full and a `faded` sentence."""

    def __init__(self, blocks: Blocks, seat: Seat) -> None:
        model, sight, bit = blocks.model, blocks.sight, blocks.sight.bit(seat)
        self.slots = [
            slot for slot in unrecalled(model) if not all(seers & bit for seers in sight.slots[slot].values())
        ]
        self.tracker = Tracker(blocks, seat, blocks.forgetful(seat, self.slots))
        sorts = {sight.any_kind[slot] for slot in unrecalled(model)}
        self.fading = frozenset(slot for slot, sort in sight.any_kind.items() if sort in sorts)
        """The slots that hold a type of piece which can be forgotten."""
        self.pointed_at: set[int] = set()  # the slots in which the latest action showed a piece, or told of one
        self.lines: list[tuple[Entry, str]] = []
        self.faded: list[str] = []  # each line's sentence, with no such piece named
        self.last_secret = -1  # the latest line at which the seat learnt what it would have to remember

    def copy(self) -> Recollection:
        twin = object.__new__(Recollection)
        twin.__dict__.update(self.__dict__)
        twin.tracker, twin.pointed_at = self.tracker.copy(), self.pointed_at.copy()
        twin.lines, twin.faded = self.lines.copy(), self.faded.copy()
        return twin

    def learn(self, entry: Entry, event: Sequence[int]) -> None:
        tracker = self.tracker
        if isinstance(entry, entries.Acted | entries.Sealed):
            tracker.forget(self.slots)
            self.pointed_at = set()
        if is_logged(entry):
            if self._is_secret(entry):
                self.last_secret = len(self.lines)
            self.lines.append((entry, Narrator(tracker).sentence(entry)))
            self.faded.append(Narrator(_Unnaming(tracker, self.fading)).sentence(self._unnamed(entry)))
        if isinstance(entry, entries.Shown | entries.Told):
            self.pointed_at.update(spot.slot for spot in entry.spots)
        tracker.learn(event)

    def _is_secret(self, entry: Entry) -> bool:
        """Whether the seat knows, at this entry, of a piece that then lies out of its sight in one of the slots."""
        tracker = self.tracker

        def hides(slot: int, face: int | None) -> bool:
            return slot in self.slots and not tracker.sight.slots[slot][face] & tracker.bit

        match entry:
            case entries.Moved(spots, target, face):
                return hides(target, face) and any(tracker.kind_at(spot) is not None for spot in spots)
            case entries.Flipped(spot, face):
                return hides(spot.slot, face) and spot.kind is not None
            case entries.Swapped(first, second):
                is_seen = first.kind is not None or second.kind is not None
                return is_seen and (first.slot in self.slots or second.slot in self.slots)
            case entries.Shown(spots):
                return any(spot.slot in self.slots and spot.kind is not None for spot in spots)
            case entries.Told(spots, answers):
                return answers is not None and any(spot.slot in self.slots for spot in spots)
        return False

    def _unnamed(self, entry: Entry) -> Entry:
        match entry:
            case entries.Acted(_, form, codes):
                sorts = {self.tracker.sight.zones[slot].holds.name for slot in self.fading}
                pairs = zip(self.tracker.model.forms[form].fields, codes, strict=True)
                kept = [None if f.naming == "kind" and piece_type(f.type).name in sorts else code for f, code in pairs]
                entry = entry._replace(codes=tuple(kept))
            case entries.Sealed(seat, _):
                entry = entries.Sealed(seat, None)
            case entries.Told(spots) if any(spot.slot in self.fading for spot in spots):
                entry = entry._replace(answers=None)
        stripped: Entry = self._stripped(entry)
        return stripped

    def _stripped(self, value: Any) -> Any:
        if isinstance(value, Spot):
            return value._replace(kind=None) if value.slot in self.fading else value
        if isinstance(value, tuple):
            return tuple.__new__(type(value), map(self._stripped, value))
        return value


class _Unnaming(Tracker):
    """A tracker that knows the kind of no piece in some slots."""

    def __init__(self, tracker: Tracker, slots: frozenset[int]) -> None:
        super().__init__(tracker.blocks, tracker.seat, tracker.block)
        self._fading = slots

    def kind_at(self, spot: Spot) -> int | None:
        return None if spot.slot in self._fading else super().kind_at(spot)


def recollection(state: Machine, seat: Seat) -> Recollection:
    journal = journal_of(state)

    def learn(recalled: Recollection, entry: Entry, event: int) -> None:
        recalled.learn(entry, journal.words(event, event + 1))

    return journal.follow(seat, "recollection", lambda: Recollection(journal.blocks, seat), learn)


def forgetful(state: Machine, seat: Seat) -> Machine:
    """A copy of a state, whose journal has for this seat only what a person is reminded of."""
    recalled, table = recollection(state, seat), state.table()
    tracker = recalled.tracker.copy()
    tracker.forget([slot for slot in recalled.slots if slot not in recalled.pointed_at])
    # It has also forgotten the pieces that are face up, and now sees them again.
    in_sight: list[int] = []
    for slot in recalled.slots:
        for position, piece in enumerate(table.zones[slot]):
            if table.faces and tracker.sight.slots[slot][table.faces[piece]] & tracker.bit:
                in_sight += piece, slot, position, table.faces[piece]
    tracker.learn(event_words(Tag.SHOWN, 0, 0, in_sight))
    twin = state.copy()
    twin.memo = _OneTracker(journal_of(state), tracker, recalled.lines.copy())
    return twin


class _OneTracker(Journal):
    """A journal at one moment, which answers with one given tracker and story."""

    def __init__(self, full: Journal, tracker: Tracker, lines: list[tuple[Entry, str]]) -> None:
        super().__init__(full.machine, full.history, full.trace)
        self.shared, self._one, self._lines = True, tracker, lines

    def tracker(self, seat: Seat) -> Tracker:
        return self._one

    def lines(self, seat: Seat) -> Sequence[tuple[Entry, str]]:
        return self._lines
