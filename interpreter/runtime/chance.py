"""Chance: counter-based SplitMix64 (Steele, Lea and Flood, 2014), and the draws and rolls that come from it."""

from interpreter.runtime.lists import sorted_copy
from interpreter.runtime.registers import allocate, header, note_outcome, registers
from interpreter.runtime.subset import Words, native


@native
def below(limit: int) -> int:
    """The next draw, as a number from 0 to `limit` - 1. The limit is under 2^32."""
    header.draws += 1
    x = header.seed + header.draws * 0x9E3779B97F4A7C15
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9
    x = (x ^ x >> 27) * 0x94D049BB133111EB
    if registers.drawing:
        return (x >> 32) * limit >> 32  # a playout is recorded nowhere, so the upper half will do
    x ^= x >> 31
    return (x >> 32) * limit + ((x & 0xFFFFFFFF) * limit >> 32) >> 32


@native
def is_unsettled(slot: int, count: int) -> bool:
    """Whether chance has yet to decide some of the top `count` pieces of a zone."""
    undecided = registers.undecided[slot]
    return (undecided > 0) & (len(registers.zones[slot]) - undecided < count)


@native
def draw_odds(slot: int) -> Words:
    zone, kinds = registers.zones[slot], allocate(registers.undecided[slot])
    for at in range(len(kinds)):
        kinds[at] = registers.kind_of[zone[at]]
    return kinds


@native
def draw(slot: int) -> int:
    """Decide the topmost of a zone's undecided pieces. Of the kind that is drawn, it is the first copy."""
    zone, top = registers.zones[slot], registers.undecided[slot] - 1
    registers.undecided[slot] = top
    if registers.drawing:  # a step of Fisher and Yates's shuffle, which leaves the rest unsorted
        at = below(top + 1)
        zone[at], zone[top] = zone[top], zone[at]
        return zone[top]
    if header.manual:
        header.draws += 1
        kind = registers.answer
    else:
        kind = registers.kind_of[zone[below(top + 1)]]
        note_outcome(kind)
    first, piece, at = registers.first_of_kind[kind], zone[top], top - 1
    while at >= 0 and zone[at] >= first:
        piece, zone[at] = zone[at], piece
        at -= 1
    zone[top] = piece
    return piece


@native
def roll_odds(values: Words, offset: int) -> Words:
    codes = sorted_copy(values)
    for at in range(len(codes)):
        codes[at] += offset
    return codes


@native
def roll(codes: Words) -> int:
    code = codes[below(len(codes))]
    if not registers.drawing:
        note_outcome(code)
    return code
