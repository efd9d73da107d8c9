"""Writing features. A feature is one word: where its weights lie in a network, and how strongly it is present.

Features come in blocks, which the compiler names. A value that is none has the first feature of its block.
"""

from typing import Final

from interpreter.runtime.beliefs.picture import picture, sees
from interpreter.runtime.learning.records import STRIDE, Gauge, learner
from interpreter.runtime.registers import CELLS, NONE
from interpreter.runtime.subset import Array, Words, leading_zeros, memory, native, root, start, word
from interpreter.runtime.tracker.records import tables

# A coding is NUMBER, PLAYER, or the width of a one-hot block, in which larger values wrap round.
NUMBER: Final = -1
PLAYER: Final = -2

_BUCKETS: Final = 16
NATURAL_SIZE: Final = 3 + _BUCKETS  # none, the magnitude, and each bucket from 0 on
INTEGER_SIZE: Final = NATURAL_SIZE + _BUCKETS

_RAY: Final = 3  # cells
_AROUND_WORK: Final = 80
AROUND_SIZE: Final = 8 * 4**_RAY + 2 * 4**4
BESIDE_SIZE: Final = 3 * 4


@native
def emit(feature: int, strength: float) -> None:
    memory[learner.cursor] = feature * STRIDE << 32 | word(strength)
    learner.cursor += learner.cursor < start(learner.room) + len(learner.room) - 1


@native
def flag(feature: int) -> None:
    emit(feature, 1.0)


@native
def magnitude(number: float) -> float:
    """It grows with a count, ever more slowly."""
    return number * 0.125 if number < 8.0 else min(root(number * 0.125), 4.0)


@native
def emit_number(block: int, number: int) -> None:
    """As a magnitude, and one-hot: each number below 10 by itself, and then two buckets for each doubling."""
    if number == NONE:
        flag(block)
        return
    size = abs(number)
    bucket = size
    if size >= 10:
        power = 63 - leading_zeros(size)
        bucket = min(_BUCKETS, 2 * power + (size >> power - 1 & 1) + 4)
    flag(block + 2 + bucket + _BUCKETS * (number < 0))
    if number:
        emit(block + 1, -magnitude(float(size)) if number < 0 else magnitude(float(size)))


@native
def from_actor(seat: int) -> int:
    seat -= picture.onlooker
    return seat + tables.players * (seat < 0)


@native
def emit_value(block: int, coding: int, value: int) -> None:
    if coding == NUMBER or value == NONE:
        emit_number(block, value)
    elif coding == PLAYER:
        flag(block + 1 + from_actor(value))
    else:
        flag(block + 1 + (value if value < coding else value % coding))


@native
def emit_variables(gauges: Array[Gauge]) -> None:
    for gauge in gauges:
        if not gauge.is_secret or sees(gauge.cell, picture.onlooker):
            value = memory[CELLS + gauge.cell]
            if value != gauge.usual:
                emit_value(gauge.block, gauge.coding, value)


@native
def likeness(base: int, neighbour: int, usual: int, own: int) -> int:
    """Two bits for a cell of a board: missing, untouched, like the one that is played, or other."""
    if neighbour < 0:
        return 0
    value = memory[CELLS + base + neighbour]
    return 1 if value == usual else 2 if value == own else 3


@native
def emit_around(block: int, base: int, rays: Words, usual: int, own: int) -> None:
    """The patterns of a grid (n-tuples) along the eight rays from a cell, and along the four lines through it.

    The rays come in opposite pairs, the orthogonal ones first.
    """
    before = 0
    learner.work += _AROUND_WORK
    for ray in range(8):
        pattern = 0
        for step in range(_RAY):
            pattern |= likeness(base, rays[_RAY * ray + step], usual, own) << 2 * step
        emit(block + (ray << 2 * _RAY) + pattern, 0.5)
        near = pattern & 15
        if ray & 1:
            flag(block + (8 << 2 * _RAY) + (ray >> 2 << 8 | min(near, before) << 4 | max(near, before)))
        before = near


@native
def emit_beside(block: int, base: int, neighbours: Words, usual: int, own: int) -> None:
    """How many of a node's neighbours in a graph are untouched, alike and other."""
    counts = 0
    for neighbour in neighbours:
        counts += 1 << 16 * likeness(base, neighbour, usual, own)
    for sort in range(3):
        flag(block + 4 * sort + min(3, counts >> 16 * (sort + 1) & 0xFFFF))
