"""Find unseen rolls from what was later said aloud.

A replay that fails has said its own rolls where the seat heard other values. So look for unseen rolls in a row that
came to just what the replay said, and give them the values that were heard. That is a guess, which a replay tests.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from interpreter.compiler import events
from interpreter.knowledge.entries import Entry, Said
from interpreter.knowledge.resampling.replay import Failure, Proposal, Run, Target, advances
from interpreter.knowledge.resampling.script import Roll


def infer_rolls(
    target: Target, start: Run, proposal: Proposal, failed: Run, failure: Failure, rng: Random
) -> Run | None:
    """A run that matches the log and differs from a failed one in its unseen rolls, or None."""
    steps, first = target.part.steps, len(start.machine.history)
    unsettled = {index for index, step in enumerate(steps) if isinstance(step, Roll)}
    while unsettled:
        happened, seen = _again(start, failed.machine.history[first : first + failure.step + 1])
        rolled = {event.entry - first: event.value for event in happened if isinstance(event, events.Rolled)}
        rolls = {index: value for index, value in rolled.items() if index in unsettled and isinstance(value, int)}
        before = len(unsettled)
        for said, heard in _misquoted(seen, target.entries[start.matched : start.matched + len(seen)]):
            for index, value in zip(_source(rolls, said), heard, strict=False):
                proposal.picks[index] -= value - rolls.pop(index)  # a history counts outcomes downwards
                unsettled.remove(index)
        if len(unsettled) == before:
            break
        failed = start.copy()
        if (outcome := target.play(failed, proposal, rng)) is None:
            return failed
        failure = outcome
    return None


def _again(start: Run, history: list[int]) -> tuple[list[events.Event], list[Entry]]:
    """The events of these steps, and what the seat witnesses of them."""
    run = start.copy()
    for code in history:
        if not advances(run.machine, code):
            break
    happened = run.machine.drain()
    return happened, run.witness.watch(happened, run.machine.history)


def _misquoted(seen: list[Entry], expected: list[Entry]) -> Iterator[tuple[list[int], list[int]]]:
    """The values that the replay said and those that were heard, wherever one sentence has different ones."""
    for one, other in zip(seen, expected, strict=False):
        if isinstance(one, Said) and isinstance(other, Said) and len(one.words) == len(other.words):
            for ours, theirs in zip(one.words, other.words, strict=True):
                if ours != theirs and not isinstance(ours, str) and not isinstance(theirs, str):
                    said, heard = _values(ours[1]), _values(theirs[1])
                    if said and len(said) == len(heard):
                        yield said, heard


def _values(hole: Any) -> list[int]:
    values = list(hole) if type(hole) is tuple else [hole]
    return values if all(isinstance(value, int) for value in values) else []


def _source(rolls: dict[int, int], said: list[int]) -> list[int]:
    """The steps of the first rolls in a row that came to these values, in the order in which they were said."""
    steps, wanted = list(rolls), sorted(said)
    for at in range(len(steps) - len(said) + 1):
        row = steps[at : at + len(said)]
        if sorted(rolls[index] for index in row) == wanted:
            return [row.pop([rolls[index] for index in row].index(value)) for value in said]
    return []
