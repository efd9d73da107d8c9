"""Play a proposed history, and compare what the seat would witness with what it did."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, Final, NamedTuple
from weakref import WeakKeyDictionary

from interpreter.compiler.events import Event, decode
from interpreter.diagnostics import SpecError
from interpreter.engine import IllegalAction, Machine, Rules
from interpreter.knowledge.entries import Entry, is_single
from interpreter.knowledge.resampling.script import FOREVER, Choose, Draw, Known, Part, Roll
from interpreter.knowledge.witness import Witness
from interpreter.language.model import Form, piece_type
from interpreter.language.sight import Seat

STRIDE: Final = 8  # steps between two comparisons, when it does not matter just where a proposal fails
MOST_DECODED: Final = 20_000  # events that are memoized for one game

_Past = tuple[list[Event], "_Past"] | None  # a linked list, so that copies share it
_DECODED: WeakKeyDictionary[Rules, dict[tuple[int, ...], Event]] = WeakKeyDictionary()


@dataclass(slots=True)
class Run:
    """A traced game that has given the seat its first `matched` entries."""

    machine: Machine
    witness: Witness
    matched: int
    past: _Past = None

    def copy(self) -> Run:
        return Run(self.machine.copy(), self.witness.copy(), self.matched, self.past)

    def watch(self) -> list[Entry]:
        """What the seat has witnessed since the last call."""
        machine, happened, start = self.machine, [], 0
        words, machine.trace = tuple(machine.trace or ()), []
        # Replays of one game write mostly the same events, and decoding them would take half of the time.
        decoded = _DECODED.setdefault(machine.game, {})
        if len(decoded) > MOST_DECODED:
            decoded.clear()
        while start < len(words):
            raw = words[start : (start := start + words[start])]  # an event begins with its size
            if (event := decoded.get(raw)) is None:
                event = decoded[raw] = decode(list(raw), machine.game.compiled.unit.sites)[0]
            happened.append(event)
        self.past = happened, self.past
        return self.witness.watch(happened, machine.history)

    def events(self) -> list[Event]:
        """All that it has watched."""
        batches, past = [], self.past
        while past:
            happened, past = past
            batches.append(happened)
        return list(chain.from_iterable(reversed(batches)))


@dataclass(slots=True)
class Proposal:
    kinds: list[int]  # by stretch
    picks: dict[int, int]  # by step: what was rolled or chosen unseen; filled in at random as the replay goes
    refuted: dict[int, set[int]] = field(default_factory=dict)  # by step: picks that are not to be made
    allowed: dict[int, int] = field(default_factory=dict)  # for some stretches: the kinds that could be chosen
    barred: set[int] = field(default_factory=set)  # those of them that could not be chosen as proposed


class Failure(NamedTuple):
    """Where a replay diverged from the log. Failures are ordered by their first two fields, the furthest last."""

    matched: int
    likeness: int  # of the first entry that differs
    step: int
    stray: Entry | None = None  # what the replay had in place of that entry


def situation(machine: Machine, seat: Seat) -> tuple[Any, ...]:
    """What a seat knows of the present beyond its entries."""
    own = list(machine.offer) if machine.actor is not None and machine.actor == seat else None
    return machine.actor, own, (list(machine.winners), list(machine.scores)) if machine.over else None


@dataclass(frozen=True)
class Target:
    """What a replay of one part of a script has to come to."""

    part: Part
    entries: list[Entry]
    situation: tuple[Any, ...]

    @cached_property
    def _landmarks(self) -> tuple[set[int], set[int]]:
        """The steps that begin a series of unseen choices, and the steps after which a replay is compared."""
        unseen = {index for index, step in enumerate(self.part.steps) if isinstance(step, Choose)}
        count = len(self.part.steps)
        firsts = {index for index in unseen if index - 1 not in unseen}
        lasts = {index for index in unseen if index + 1 not in unseen}
        return firsts, {*range(STRIDE - 1, count, STRIDE), count - 1} - unseen | lasts

    def play(
        self,
        run: Run,
        proposal: Proposal,
        rng: Random,
        start: int = 0,
        trail: list[Run] | None = None,
        checkpoints: dict[int, Run] | None = None,
        trusted: int = 0,
    ) -> Failure | None:
        """Advance the run from a step to the part's end.

        `trail` is given a copy of the run before each step, and `checkpoints` one before each series of unseen choices.
        Comparing is put off until the step `trusted`.
        """
        machine, last = run.machine, len(self.part.steps) - 1
        firsts, compared = self._landmarks
        for index in range(start, last + 1):
            if trail is not None:
                trail.append(run.copy())
            if index in firsts and checkpoints is not None and index not in checkpoints:
                checkpoints[index] = run.copy()
            code = self._code(machine, index, proposal, rng)
            if code is None or not advances(machine, code):
                earlier = self._compare(run, index - 1) if checkpoints and not proposal.barred else None
                return earlier or Failure(run.matched, 0, index)
            if checkpoints and proposal.barred and index in compared:
                return Failure(run.matched, 0, index)
            is_due = trail is not None or (index >= trusted and index in compared)
            if is_due and (missed := self._compare(run, index)):
                return missed
        if self.part.stop != FOREVER:
            arrived = run.matched > self.part.stop
        else:
            arrived = run.matched == len(self.entries) and situation(machine, run.witness.seat) == self.situation
        return None if arrived else Failure(run.matched, 0, last)

    def gets_past(self, run: Run, proposal: Proposal, failure: Failure, rng: Random) -> bool:
        """Whether the failing step matches more of the log, once a probe has put stand-ins on the table."""
        machine = run.machine
        try:
            code = self._code(machine, failure.step, Proposal(proposal.kinds, proposal.picks.copy()), rng)
            if code is not None and code >= 0 and machine.actor is not None:
                # The stand-ins may have led to another question, of which this move is no answer.
                values, failed = machine.inspect(code) or ((), 0)
                allowed = (
                    failed is None and None not in values and len(values) == len(machine.game.actions.form(code).fields)
                )
                machine.offer = [code] if allowed else []
            if code is None or not advances(machine, code):
                return False
            missed = self._compare(run, failure.step)
        except (SpecError, ValueError, LookupError):  # a stand-in was looked for where it really belongs
            return False
        return (missed.matched if missed else run.matched) > failure.matched or (not missed and failure.likeness > 0)

    def _code(self, machine: Machine, index: int, proposal: Proposal, rng: Random) -> int | None:
        """The next entry of the proposed history."""
        step = self.part.steps[index]
        if isinstance(step, Known):
            return step.step
        if not isinstance(step, Draw):
            return self._pick(machine, index, step, proposal, rng)
        kind, odds = proposal.kinds[step.stretch], machine.odds
        # The rules may have moved some unseen piece otherwise than was proposed.
        return ~rng.choice(odds) if odds and kind not in odds else ~kind

    def _compare(self, run: Run, index: int) -> Failure | None:
        seen = run.watch()
        expected = self.entries[run.matched : run.matched + len(seen)]
        # Entries are tuples, so two of different classes may be equal.
        if seen == expected and list(map(type, seen)) == list(map(type, expected)):
            run.matched += len(seen)
            return None
        for at, (one, other) in enumerate(zip(seen, expected, strict=False)):
            if type(one) is not type(other):
                return Failure(run.matched + at, 1, index, one)
            if one != other:
                return Failure(run.matched + at, 2 + _likeness(one, other), index, one)
        return Failure(len(self.entries), 0, index)

    def _pick(self, machine: Machine, index: int, step: Roll | Choose, proposal: Proposal, rng: Random) -> int | None:
        options = options_at(machine, step)
        if refuted := proposal.refuted.get(index):
            options = [option for option in options if option not in refuted]
        if proposal.picks.get(index) in options:
            return proposal.picks[index]
        if isinstance(step, Choose) and step.form is not None and any(each is not None for each in step.pieces):
            form = machine.game.model.forms[step.form]
            codes = list(step.codes)
            for at, stretch in enumerate(step.pieces):
                if stretch is not None:
                    codes[at] = proposal.kinds[stretch] - piece_type(form.fields[at].type).kinds.start
            if None not in codes:
                action = form.action(codes)
                if action in options or all(each is None or is_single(self.part.masks[each]) for each in step.pieces):
                    return action
            _note_barred(proposal, step, form, options)
            options = [action for action in options if _fits(form.codes(action), codes)] or options
        if not options:
            return None
        proposal.picks[index] = rng.choice(options)
        return proposal.picks[index]


def _note_barred(proposal: Proposal, step: Choose, form: Form, options: list[int]) -> None:
    for at, stretch in enumerate(step.pieces):
        if stretch is not None and stretch in proposal.allowed:
            first = piece_type(form.fields[at].type).kinds.start
            allowed = sum({1 << first + form.codes(option)[at] for option in options})
            if not allowed >> proposal.kinds[stretch] & 1:
                proposal.allowed[stretch] = allowed
                proposal.barred.add(stretch)


def options_at(machine: Machine, step: Roll | Choose) -> list[int]:
    """The entries of the history that an unseen roll or choice may have been."""
    if isinstance(step, Roll):
        return [~code for code in machine.odds or () if step.outcome in (None, machine.game.model.outcomes[code])]
    if machine.actor is None:
        return []
    if step.form is None:
        return list(machine.offer)
    form = machine.game.model.forms[step.form]
    ids = form.ids
    options = [action for action in machine.offer if action in ids]
    if any(code is not None for code in step.codes):
        return [action for action in options if _fits(form.codes(action), step.codes)]
    return options


def _fits(codes: tuple[int, ...], wanted: Any) -> bool:
    return all(want is None or code == want for code, want in zip(codes, wanted, strict=True))


def advances(machine: Machine, code: int) -> bool:
    """Apply one entry of a history, if the rules allow it."""
    try:
        machine.step(code)
    except (IllegalAction, SpecError):
        return False
    return True


def _likeness(one: Any, other: Any) -> int:
    """In how many places two nested tuples hold the same value."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return sum(map(_likeness, one, other))
    return int(one == other)
