"""The cache behind logs, views and resampling, derived from a state's history and then kept up to date.

A journal follows its state with a traced machine. Copies of a state share its journal, and the first to move on takes
a copy of its own, one part at a time as each is needed.
"""

from __future__ import annotations

import operator
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import RLock
from typing import Any, Protocol, Self, TypeVar

from interpreter.compiler.events import Event, decode
from interpreter.diagnostics import SpecError
from interpreter.engine import Machine
from interpreter.knowledge.entries import Entry
from interpreter.knowledge.logs import is_logged
from interpreter.knowledge.narration import Narrator
from interpreter.knowledge.tracker import Tracker
from interpreter.knowledge.witness import Witness
from interpreter.language.sight import ALL, Seat

_LOCK = RLock()  # copies that share a journal may be used from different threads


class Follower(Protocol):
    """Something that is built up from a seat's entries."""

    def copy(self) -> Self: ...


F = TypeVar("F", bound=Follower)


@dataclass(slots=True)
class _Events:
    decoded: list[Event]
    starts: list[int]  # where each begins in the trace, and where the last one ends

    def copy(self) -> _Events:
        return _Events(self.decoded.copy(), self.starts.copy())


@dataclass(slots=True)
class _Testimony:
    witness: Witness
    entries: list[Entry]
    sources: list[int]

    def copy(self) -> _Testimony:
        return _Testimony(self.witness.copy(), self.entries.copy(), self.sources.copy())


@dataclass(slots=True)
class _Story:
    narrator: Narrator
    learnt: int  # how many events its tracker has taken in
    lines: list[tuple[Entry, str]]

    def copy(self) -> _Story:
        return _Story(Narrator(self.narrator.tracker.copy()), self.learnt, self.lines.copy())


@dataclass(slots=True)
class _Part:
    value: Any
    read: int  # how many words, events or entries it has taken in
    owner: object  # copy-on-write: the `_mark` of the one journal that may change it in place


class Journal:
    def __init__(self, machine: Machine, history: list[int], trace: array[int]) -> None:
        self.machine, self.history, self.trace = machine, history, trace
        self.model, self.blocks = machine.game.model, machine.game.compiled.beliefs.blocks
        self.shared = False
        self.fault: SpecError | None = None
        self._mark = object()
        self._parts: dict[tuple[Seat, str], _Part] = {}

    @property
    def events(self) -> list[Event]:
        return self._events().decoded

    def words(self, first: int, stop: int) -> Sequence[int]:
        """Some of the `events`, as compiled code wrote them."""
        starts = self._events().starts
        return self.trace[starts[first] : starts[stop]]

    def _events(self) -> _Events:
        with _LOCK:
            trace = self.trace
            part = self._part(None, "events", len(trace), lambda: _Events([], [0]))
            events: _Events = part.value
            if part.read < len(trace):
                events.decoded += decode(trace[part.read :].tolist(), self.machine.game.compiled.unit.sites)
                while part.read < len(trace):
                    part.read += trace[part.read]  # an event begins with its size
                    events.starts.append(part.read)
            return events

    def entries(self, seat: Seat) -> list[Entry]:
        return self._testimony(seat).entries

    def sources(self, seat: Seat) -> list[int]:
        """For each of the seat's entries, the position of its event."""
        return self._testimony(seat).sources

    def _testimony(self, seat: Seat) -> _Testimony:
        with _LOCK:
            events = self.events
            part = self._part(seat, "entries", len(events), lambda: _Testimony(Witness(self.model, seat), [], []))
            testimony: _Testimony = part.value
            for at in range(part.read, len(events)):
                for entry in testimony.witness.watch((events[at],), self.history):
                    testimony.entries.append(entry)
                    testimony.sources.append(at)
            part.read = len(events)
            return testimony

    def follow(self, seat: Seat, name: str, begin: Callable[[], F], learn: Callable[[F, Entry, int], None]) -> F:
        """The seat's follower of this name, once it has learnt every entry so far, each with its event's position."""
        with _LOCK:
            entries, sources = self.entries(seat), self.sources(seat)
            part = self._part(seat, name, len(entries), begin)
            follower: F = part.value
            for at in range(part.read, len(entries)):
                learn(follower, entries[at], sources[at])
            part.read = len(entries)
            return follower

    def tracker(self, seat: Seat) -> Tracker:
        with _LOCK:
            part = self._part(seat, "tracker", len(self.trace), lambda: Tracker(self.blocks, seat))
            tracker: Tracker = part.value
            if part.read < len(self.trace):
                tracker.learn(self.trace[part.read :])
                part.read = len(self.trace)
            return tracker

    def lines(self, seat: Seat) -> Sequence[tuple[Entry, str]]:
        """The logged entries, each with its sentence."""
        with _LOCK:
            testimony, starts = self._testimony(seat), self._events().starts
            entries, sources = testimony.entries, testimony.sources
            part = self._part(seat, "story", len(entries), lambda: _Story(Narrator(Tracker(self.blocks, seat)), 0, []))
            story: _Story = part.value
            if logged := [at for at in range(part.read, len(entries)) if is_logged(entries[at])]:
                lines, learnt = [], story.learnt
                with (tracker := story.narrator.tracker).mounted():
                    for at in logged:
                        tracker.learn(self.trace[starts[learnt] : starts[learnt := sources[at]]])
                        lines.append((entries[at], story.narrator.sentence(entries[at])))
                story.lines += lines
                story.learnt = learnt
            part.read = len(entries)
            return story.lines

    def _part(self, seat: Seat, name: str, available: int, begin: Callable[[], Any]) -> _Part:
        part = self._parts.get((seat, name))
        if part is None:
            part = self._parts[seat, name] = _Part(begin(), 0, self._mark)
        elif part.owner is not self._mark and part.read < available:
            part = self._parts[seat, name] = _Part(part.value.copy(), part.read, self._mark)
        return part

    def _branch(self) -> Journal:
        branch = Journal(self.machine.copy(), self.history.copy(), self.trace[:])
        branch._parts, branch.fault = self._parts.copy(), self.fault
        return branch

    def _advance(self, steps: list[int]) -> None:
        self.history += steps
        try:
            for step in () if self.fault else steps:
                self.machine.step(step)
        except SpecError as fault:
            self.fault = fault
        self.trace.extend(self.machine.trace or ())
        self.machine.trace = []


def journal_of(state: Machine) -> Journal:
    """The state's journal, up to date. Raises SpecError for a fault in an expression that only a log evaluates."""
    journal: Journal | None = state.memo
    history = state.history
    if journal is None or journal.history != history:
        with _LOCK:
            if journal is None or journal.history != history[: len(journal.history)]:
                journal = Journal(state.game.traced(), [], array("q"))
            elif journal.shared:
                journal = journal._branch()
            journal._advance(history[len(journal.history) :])
        state.memo = journal
    # The log of a state that a fault has killed ends where the fault struck.
    if journal.fault and (state.offer or state.odds or state.over):
        raise journal.fault
    return journal


def tracker_of(state: Machine, seat: Seat) -> Tracker:
    """What a seat knows now. It must not be changed."""
    return journal_of(state).tracker(checked_seat(state, seat))


def checked_seat(state: Machine, seat: Any) -> Seat:
    """The seat as a plain number, or an error that says which seats there are."""
    players = state.game.players
    if seat is None or seat is ALL:
        return None if seat is None else ALL
    with suppress(TypeError):
        if not isinstance(seat, bool) and 0 <= (number := operator.index(seat)) < players:
            return number
    raise ValueError(f"no seat {seat!r}: the seats are the numbers 0 to {players - 1}, and None is a spectator")
