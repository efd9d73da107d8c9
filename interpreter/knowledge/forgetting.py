"""A seat's knowledge without what a person has to remember unaided: the zones that `display` marks `recalled: false`.

A piece that lies out of sight in such a zone is forgotten when the next action begins. It joins one pool with every
other unknown piece of its type, so that counting does not bring it back. Views, scores, previews and strategies all
read a state's journal, so they follow from a journal that has this memory in place of the perfect one.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

from interpreter.engine import Machine
from interpreter.knowledge import entries, views
from interpreter.knowledge.entries import Entry, Spot
from interpreter.knowledge.journal import Journal, journal_of
from interpreter.knowledge.logs import is_logged
from interpreter.knowledge.memory import KNOWN, Memory, Token
from interpreter.knowledge.narration import Narrator
from interpreter.language.model import Model, piece_type
from interpreter.language.sight import Seat, sight_of


def unrecalled(model: Model) -> list[int]:
    """The slots of the zones that people are not reminded of."""
    styles, sight = model.display.get("places") or {}, sight_of(model)
    zones = [zone for name, zone in model.zones.items() if (styles.get(name) or {}).get("recalled") is False]
    return [slot for zone in zones for slot in zone.addresses if sight.hides[slot]]


class Recollection:
    """Follows a seat's entries as its `Memory` does, but forgets; and words each logged entry twice."""

    def __init__(self, model: Model, seat: Seat) -> None:
        self.memory = memory = Memory(model, seat)
        sight = memory.sight
        self.slots = [
            slot for slot in unrecalled(model) if not all(seers & memory.bit for seers in sight.slots[slot].values())
        ]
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
        twin.memory, twin.pointed_at = self.memory.copy(), self.pointed_at.copy()
        twin.lines, twin.faded = self.lines.copy(), self.faded.copy()
        return twin

    def learn(self, entry: Entry) -> None:
        memory = self.memory
        if isinstance(entry, entries.Acted | entries.Sealed):
            _forget(memory, self.slots)
            self.pointed_at = set()
        if is_logged(entry):
            if self._is_secret(entry):
                self.last_secret = len(self.lines)
            self.lines.append((entry, Narrator(memory).sentence(entry)))
            self.faded.append(Narrator(_Unnaming(memory, self.fading)).sentence(self._unnamed(entry)))
        if isinstance(entry, entries.Shown | entries.Told):
            self.pointed_at.update(spot.slot for spot in entry.spots)
        before = {slot: memory.zones[slot].copy() for slot in self.slots} if isinstance(entry, entries.Told) else {}
        memory.learn(entry)
        for slot, tokens in before.items():  # what is told of a piece that already lies there will be forgotten too
            memory.zones[slot] = [
                now._replace(heard=old.heard) for now, old in zip(memory.zones[slot], tokens, strict=True)
            ]

    def _is_secret(self, entry: Entry) -> bool:
        """Whether the seat knows, at this entry, of a piece that then lies out of its sight in one of the slots."""
        memory = self.memory

        def hides(slot: int, face: int | None) -> bool:
            return slot in self.slots and not memory.sight.slots[slot][face] & memory.bit

        match entry:
            case entries.Moved(spots, target, face):
                return hides(target, face) and any(memory.kind_at(spot) is not None for spot in spots)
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
                sorts = {self.memory.sight.zones[slot].holds.name for slot in self.fading}
                pairs = zip(self.memory.model.forms[form].fields, codes, strict=True)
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


class _Unnaming(Memory):
    """A stand-in for a memory, which knows the kind of no piece in some slots."""

    def __init__(self, memory: Memory, slots: frozenset[int]) -> None:
        self._memory, self._slots = memory, slots

    def __getattr__(self, name: str) -> Any:
        return getattr(self._memory, name)

    def kind_at(self, spot: Spot) -> int | None:
        return None if spot.slot in self._slots else self._memory.kind_at(spot)


def _forget(memory: Memory, slots: Sequence[int]) -> None:
    """Let each piece in these slots be any of its type that the seat has not placed elsewhere.

    What all were told of it before it came there stays: as a rule, that is the sort of piece which may be laid there.
    """
    any_kind, zones = memory.sight.any_kind, memory.zones
    for sort in {any_kind[slot] for slot in slots if zones[slot]}:
        alike = [slot for slot in any_kind if any_kind[slot] == sort]
        counts, pool = [0] * len(memory.model.kinds), max(memory.supports) + 1
        for old in {token.pool for slot in alike for token in zones[slot]} - {KNOWN}:
            counts = [a + b for a, b in zip(counts, memory.pools.pop(old), strict=True)]
            del memory.supports[old]
        for slot in alike:
            for at, token in enumerate(zones[slot]):
                if slot in slots:
                    counts[token.mask.bit_length() - 1] += token.pool == KNOWN
                    zones[slot][at] = Token(reduce(or_, token.heard or (sort,)), pool, 0, token.heard, token.touched)
                elif token.pool != KNOWN:
                    zones[slot][at] = token._replace(pool=pool)
        memory.pools[pool] = counts
        memory.supports[pool] = sum(1 << kind for kind, count in enumerate(counts) if count)


def recollection(state: Machine, seat: Seat) -> Recollection:
    return journal_of(state).follow(seat, "recollection", lambda: Recollection(state.game.model, seat))


def forgetful(state: Machine, seat: Seat) -> Machine:
    """A copy of a state, whose journal has for this seat only what a person is reminded of."""
    recalled, zones = recollection(state, seat), views.view(state, seat)["zones"]
    memory, model = recalled.memory.copy(), state.game.model
    _forget(memory, [slot for slot in recalled.slots if slot not in recalled.pointed_at])
    # The memory does not know which pieces are face up, so it has forgotten those too, and now sees them again.
    full = journal_of(state).memory(seat)
    for slot in recalled.slots:
        in_sight = [at for at, piece in enumerate(zones[model.slots[slot].name]) if piece["kind"] is not None]
        tokens = full.zones[slot]
        spots = tuple(Spot(slot, at, tokens[at].mask.bit_length() - 1, tokens[at].seers) for at in in_sight)
        memory.learn(entries.Shown(spots, None, None, True))
    twin = state.copy()
    twin.memo = _OneMemory(journal_of(state), memory, recalled.lines.copy())
    return twin


class _OneMemory(Journal):
    """A journal at one moment, which answers with one given memory and story."""

    def __init__(self, full: Journal, memory: Memory, lines: list[tuple[Entry, str]]) -> None:
        super().__init__(full.machine, full.history, full.events)
        self.shared, self._memory, self._lines = True, memory, lines

    def memory(self, seat: Seat) -> Memory:
        return self._memory

    def lines(self, seat: Seat) -> Sequence[tuple[Entry, str]]:
        return self._lines
