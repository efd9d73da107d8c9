"""Counting, in one game, how often each value of a choice is on offer, and which seats take it."""

from interpreter.runtime.play import ACTOR, DECISIONS
from interpreter.runtime.subset import Record, Words, memory, native, trailing_zeros


class Counts(Record):
    offers: Words  # by pick: the decisions at which some legal move had it
    latest: Words  # by pick: the last of those, counted from 1
    takes: Words  # for each seat in turn, by pick


@native
def count(counts: Counts, pick: int, is_taken: bool) -> None:
    if is_taken:
        counts.takes[memory[ACTOR] * len(counts.offers) + pick] += 1
    else:
        counts.offers[pick] += counts.latest[pick] != memory[DECISIONS] + 1
        counts.latest[pick] = memory[DECISIONS] + 1


@native
def count_members(counts: Counts, picks: Words, subset: int, is_taken: bool) -> None:
    while subset:
        count(counts, picks[trailing_zeros(subset)], is_taken)
        subset &= subset - 1


@native
def count_goods(counts: Counts, picks: Words, bundle: Words, is_taken: bool) -> None:
    for at in range(len(bundle)):
        if at == 0 or bundle[at] != bundle[at - 1]:
            count(counts, picks[bundle[at]], is_taken)
