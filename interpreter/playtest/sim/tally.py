"""The work of one task: play a batch of games, and keep only sums, whose size does not grow with their number."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import compress
from zlib import crc32

from interpreter.diagnostics import limits
from interpreter.playtest.sim import rows
from interpreter.playtest.sim.figures import Key, figures
from interpreter.playtest.sim.picks import PickSums, sum_picks
from interpreter.playtest.sim.plan import MOST_TRAININGS, Plan, Version
from interpreter.playtest.sim.play import Fault, Outcome, course, play
from interpreter.playtest.sim.statistics import Column, Products, Sums, add_to


@dataclass
class Faults:
    """Games with one kind of fault at one place, and the first of them."""

    fault: Fault
    first: int
    measure: str | None  # if it was only this measure that could not be evaluated
    games: int = 0


@dataclass
class Tally:
    """The sums of one version."""

    finished: int = 0
    sums: dict[Key, Sums] = field(default_factory=dict)
    products: dict[Key, Products] = field(default_factory=dict)  # with the first version
    by_training: dict[tuple[Key, int], Sums] = field(default_factory=dict)  # if there are several
    picks: dict[int, PickSums] = field(default_factory=dict)  # by training
    unchanged: int = 0  # games that went as in the first version, move for move
    scores: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    faults: dict[tuple[str, str, str | None], Faults] = field(default_factory=dict)
    covered: set[int] = field(default_factory=set)
    offered: set[str] = field(default_factory=set)
    histories: set[int] = field(default_factory=set)  # hashes, kept only until there are more than seatings

    def add(self, later: Tally) -> None:
        self.finished += later.finished
        self.unchanged += later.unchanged
        add_to(self.sums, later.sums)
        add_to(self.products, later.products)
        add_to(self.by_training, later.by_training)
        for training, picks in later.picks.items():
            self.picks.setdefault(training, PickSums()).add(picks)
        self.scores.update(later.scores)
        self.lengths.update(later.lengths)
        self.covered |= later.covered
        self.offered |= later.offered
        self.histories |= later.histories if len(self.histories) <= limits.PLAYERS * MOST_TRAININGS else set()
        for each in later.faults.values():
            self.note(each.fault, each.first, each.measure, each.games)

    def groups(self, key: Key) -> list[Sums]:
        """A figure's sums in each training that played."""
        return [self.by_training.get((key, training), Sums()) for training in sorted(self.picks)]

    def note(self, fault: Fault, number: int, measure: str | None = None, games: int = 1) -> None:
        self.faults.setdefault((fault.code, fault.place, measure), Faults(fault, number, measure)).games += games


@dataclass(frozen=True)
class Batch:
    tallies: list[Tally]  # by version
    rows: str
    seconds: float


def play_batch(plan: Plan, numbers: range, covered: list[frozenset[int]]) -> Batch:
    """Play these games of every version. `covered` holds, by version, the branches that need no more looking for."""
    began = time.perf_counter()
    tallies = [Tally(covered=set(each)) for each in covered]
    played = [_play(version, numbers, tally) for version, tally in zip(plan.versions, tallies, strict=True)]
    base = _columns(plan.versions[0], played[0])
    courses = [course(plan.versions[0], each) for each in played[0]] if len(played) > 1 else []
    _sum(plan.versions[0], played[0], base, tallies[0])
    for version, outcomes, tally in zip(plan.versions[1:], played[1:], tallies[1:], strict=True):
        _sum(version, outcomes, columns := _columns(version, outcomes), tally)
        tally.products = {key: Products.of(base[key], column) for key, column in columns.items() if key in base}
        tally.unchanged = sum(course(version, each) == was for each, was in zip(outcomes, courses, strict=True))
    return Batch(tallies, rows.lines(plan, played) if plan.rows else "", time.perf_counter() - began)


def _play(version: Version, numbers: range, tally: Tally) -> list[Outcome]:
    outcomes = []
    for number in numbers:
        outcomes.append(outcome := play(version, number, tally.offered, tally.covered))
        if outcome.fault:
            tally.note(outcome.fault, number)
            continue
        tally.finished += 1
        if len(tally.histories) <= version.seatings:
            tally.histories.add(crc32(repr(outcome.history).encode()))
        tally.scores.update(map(_rounded, outcome.scores))
        tally.lengths[_rounded(outcome.decisions)] += 1
        for name, fault in outcome.failed_measures.items():
            tally.note(fault, number, name)
    return outcomes


def _sum(version: Version, outcomes: list[Outcome], columns: dict[Key, Column], tally: Tally) -> None:
    tally.sums = {key: Sums.of(column) for key, column in columns.items()}
    trainings = [version.training_of(each.number) for each in outcomes]
    for training in set(trainings):
        own = [each == training for each in trainings]
        tally.picks[training] = sum_picks(version.game, [*compress(outcomes, own)])
        for key, (amounts, weights) in columns.items() if version.trainings > 1 else ():
            tally.by_training[key, training] = Sums.of(([*compress(amounts, own)], [*compress(weights, own)]))


def _rounded(number: int) -> int:
    """To four figures, which bounds the size of a histogram."""
    return number if abs(number) < 10_000 else round(number, 4 - len(str(abs(number))))


def _columns(version: Version, outcomes: list[Outcome]) -> dict[Key, Column]:
    columns: dict[Key, Column] = {}
    for key, figure in figures(version).items():
        read = figure.read
        amounts, weights = zip(*[(0, 0) if each.fault else read(each) for each in outcomes], strict=True)
        columns[key] = amounts, weights
    return columns
