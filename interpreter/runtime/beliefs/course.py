"""Sampling the scores at even steps through a game whose length is not known beforehand.

When the room is full, every other sample is dropped, and the step is doubled.
"""

from typing import Final

from interpreter.diagnostics import limits
from interpreter.runtime.beliefs.matches import match
from interpreter.runtime.play import DECISIONS
from interpreter.runtime.registers import NONE, header
from interpreter.runtime.subset import copy, memory, native, start

SAMPLES: Final = 40


@native
def begin_sample() -> bool:
    """Whether one is due. It has fuel of its own."""
    if not match.stride or memory[DECISIONS] & match.stride - 1:
        return False
    match.fuel, header.fuel = header.fuel, limits.WORK
    return True


@native
def end_sample() -> None:
    seats, first = len(match.scores), start(match.course)
    if memory[DECISIONS] == SAMPLES * match.stride:
        for kept in range(SAMPLES // 2):
            copy(first + kept * seats, first + 2 * kept * seats, seats)
        match.stride *= 2
    copy(first + memory[DECISIONS] // match.stride * seats, start(match.scores), seats)
    match.work += limits.WORK - header.fuel
    header.fuel, match.fuel = match.fuel, NONE
