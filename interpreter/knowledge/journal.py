"""The cache behind logs, views and resampling, derived from a state's history and then kept up to date.

A journal follows its state with a traced machine. Copies of a state share its journal, and the first to move on takes
a copy of its own, one part at a time as each is needed.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import RLock
from typing import Any, Protocol, Self, TypeVar

from interpreter.diagnostics import SpecError
from interpreter.engine import Machine
from interpreter.knowledge.counting import Count
from interpreter.knowledge.entries import Entry
from interpreter.knowledge.logs import is_logged
from interpreter.knowledge.memory import Memory
from interpreter.knowledge.narration import Narrator
from interpreter.knowledge.witness import Witness
from interpreter.language.sight import ALL, Seat

_LOCK = RLock()  # copies that share a journal may be used from different threads


class Follower(Protocol):
    """Something that is built up from a seat's entries."""

    def copy(self) -> Self: ...
    def learn(self, entry: Entry) -> None: ...


F = TypeVar("F", bound=Follower)


@dataclass(slots=True)
class _Testimony:
    witness: Witness
    entries: list[Entry]

    def copy(self) -> _Testimony:
        return _Testimony(self.witness.copy(), self.entries.copy())


@dataclass(slots=True)
class _Story:
    narrator: Narrator
    lines: list[tuple[Entry, str]]

    def copy(self) -> _Story:
        return _Story(Narrator(self.narrator.memory.copy()), self.lines.copy())

    def learn(self, entry: Entry) -> None:
        if is_logged(entry):
            self.lines.append((entry, self.narrator.sentence(entry)))
        self.narrator.memory.learn(entry)


@dataclass(slots=True)
class _Part:
    value: Any
    read: int  # how many events or entries it has taken in
    owner: object  # the mark of the one journal that may change it


class Journal:
    def __init__(self, machine: Machine, history: list[int], events: list[Any]) -> None:
        self.machine, self.history, self.events = machine, history, events
        self.model = machine.game.model
        self.shared = False
        self.fault: SpecError | None = None
        self._mark = object()
        self._parts: dict[tuple[Seat, str], _Part] = {}
        self._counts: dict[Seat, Count] = {}

    def entries(self, seat: Seat) -> list[Entry]:
        with _LOCK:
            part = self._part(seat, "entries", len(self.events), lambda: _Testimony(Witness(self.model, seat), []))
            testimony: _Testimony = part.value
            if part.read < len(self.events):
                testimony.entries += testimony.witness.watch(self.events[part.read :], self.history)
                part.read = len(self.events)
            return testimony.entries

    def follow(self, seat: Seat, name: str, begin: Callable[[], F]) -> F:
        """The seat's follower of this name, once it has learnt every entry so far."""
        with _LOCK:
            entries = self.entries(seat)
            part = self._part(seat, name, len(entries), begin)
            follower: F = part.value
            for entry in entries[part.read :]:
                follower.learn(entry)
            part.read = len(entries)
            return follower

    def memory(self, seat: Seat) -> Memory:
        return self.follow(seat, "memory", lambda: Memory(self.model, seat))

    def count(self, seat: Seat) -> Count:
        if seat not in self._counts:
            self._counts[seat] = Count(self.memory(seat))
        return self._counts[seat]

    def lines(self, seat: Seat) -> Sequence[tuple[Entry, str]]:
        """The logged entries, each with its sentence."""
        return self.follow(seat, "story", lambda: _Story(Narrator(Memory(self.model, seat)), [])).lines

    def _part(self, seat: Seat, name: str, available: int, begin: Callable[[], Any]) -> _Part:
        part = self._parts.get((seat, name))
        if part is None:
            part = self._parts[seat, name] = _Part(begin(), 0, self._mark)
        elif part.owner is not self._mark and part.read < available:
            part = self._parts[seat, name] = _Part(part.value.copy(), part.read, self._mark)
        return part

    def _branch(self) -> Journal:
        branch = Journal(self.machine.copy(), self.history.copy(), self.events.copy())
        branch._parts, branch.fault = self._parts.copy(), self.fault
        return branch

    def _advance(self, steps: list[int]) -> None:
        self.history += steps
        self._counts = {}
        try:
            for step in () if self.fault else steps:
                self.machine.step(step)
        except SpecError as fault:
            self.fault = fault
        self.events += self.machine.drain()


def journal_of(state: Machine) -> Journal:
    """The state's journal, up to date. Raises SpecError for a fault in something that only a log works out."""
    journal: Journal | None = state.memo
    history = state.history
    if journal is None or journal.history != history:
        with _LOCK:
            if journal is None or journal.history != history[: len(journal.history)]:
                journal = Journal(state.game.traced(), [], [])
            elif journal.shared:
                journal = journal._branch()
            journal._advance(history[len(journal.history) :])
        state.memo = journal
    # The log of a state that a fault has killed ends where the fault struck.
    if journal.fault and (state.offer or state.odds or state.over):
        raise journal.fault
    return journal


def checked_seat(state: Machine, seat: Any) -> Seat:
    """The seat as a plain number, or an error that says which seats there are."""
    players = state.game.players
    if seat is None or seat is ALL:
        return None if seat is None else ALL
    with suppress(TypeError):
        if not isinstance(seat, bool) and 0 <= (number := operator.index(seat)) < players:
            return number
    raise ValueError(f"no seat {seat!r}: the seats are the numbers 0 to {players - 1}, and None is a spectator")
