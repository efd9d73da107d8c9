"""Encoding an observation: a vector of float32, two to a word, which follows a game's `plan`.

Of the state itself only what lies open to the onlooker is read. All else comes from its block of the tracker.
An index counts floats: from the start of the vector in the plan, and from the start of memory everywhere else.
"""

from typing import Final

from interpreter.language.ledger import UP
from interpreter.runtime.registers import BELIEFS, CELLS, NONE, begin_call, registers
from interpreter.runtime.subset import (
    Array,
    Record,
    Words,
    array,
    as_float,
    copy,
    memory,
    native,
    start,
    trailing_zeros,
    word,
)
from interpreter.runtime.tracker.masks import assign, clear, equal, meets, only_kind, size
from interpreter.runtime.tracker.records import UNKNOWN, Knowledge, Token, tables

ABSENT: Final = -1  # in place of the index of a block that the layout lacks
ONE: Final = 0x3F800000  # the bits of 1.0
_GOLDEN: Final = 0x9E3779B97F4A7C15


class CellPlan(Record):
    cell: int
    is_open: bool  # to every onlooker
    one_hot: bool
    value_at: int
    none_at: int
    seen_at: int


class Rows(Record):
    """Of a piece type. A direct-mapped cache holds masks, each with its row for an even index and for an odd one."""

    columns: Array[Words]  # for each value of each attribute, the mask of the kinds that have it
    first_kind: int
    of_kind: Array[Words]  # for each kind, the columns of its own values
    length: int  # of a row, in words. The last may lie beyond it, and so beyond the vector
    cache: int
    entries: int


class PieceVariablePlan(Record):
    """Of a variable of pieces, in one zone."""

    first: int  # the cell that piece 0 would have
    none: int  # what stands for none
    value_at: int


class ZonePlan(Record):
    slot: int
    size_at: int
    counts_at: int  # where the count of kind 0 would go, whatever its type
    pieces_at: int
    public_at: int
    up_at: int
    pile_at: int
    rows: Rows
    marks: Array[PieceVariablePlan]


class Plan(Record):
    blank: Words  # zeros, as many as a vector has words
    ones: Words  # and as many pairs of 1.0
    seat_at: int
    sealed_at: int
    cells: Array[CellPlan]
    zones: Array[ZonePlan]
    public_zones: Array[ZonePlan]


plan: Final = Plan(BELIEFS)  # a module that encodes observations evaluates no beliefs


@native
def observe() -> None:
    """An entry point. `registers.result` says whose block to read, and `registers.answer` where to write."""
    begin_call()
    me = Knowledge.at(registers.result)
    encode(me, trailing_zeros(me.bit), registers.answer)
    registers.fault = 0


@native
def observe_public() -> None:
    begin_call()
    encode_public(Knowledge.at(registers.result), registers.answer)
    registers.fault = 0


@native
def encode(me: Knowledge, onlooker: int, address: int) -> None:
    """Write all of a vector but its `public` blocks."""
    copy(address, start(plan.blank), len(plan.blank))
    origin, bit = 2 * address, 1 << onlooker
    if onlooker < tables.players:
        put(origin + plan.seat_at + onlooker, ONE)
    for seat in range(0 if plan.sealed_at == ABSENT else tables.players):
        put(origin + plan.sealed_at + seat, ONE * (me.waiting >> seat & 1))
    for each in plan.cells:
        if each.is_open or (tables.cell_seers[each.cell] | me.shown_to[each.cell]) & bit:
            encode_cell(each, memory[CELLS + each.cell], origin)
    for zone in plan.zones:
        pieces = registers.zones[zone.slot]
        if len(pieces):
            encode_shape(zone, pieces, origin)
            if tables.slots[zone.slot].seers_down & bit:
                encode_seen(zone, pieces, origin)
            else:
                encode_remembered(zone, me, origin)


@native
def encode_public(spectator: Knowledge, address: int) -> None:
    for zone in plan.public_zones:
        put_rows(zone.rows, spectator.zones[zone.slot], 2 * address + zone.public_at)


@native
def encode_cell(each: CellPlan, value: int, origin: int) -> None:
    if each.seen_at != ABSENT:
        put(origin + each.seen_at, ONE)
    if value == NONE:
        if each.none_at != ABSENT:
            put(origin + each.none_at, ONE)
    elif each.one_hot:
        put(origin + each.value_at + value, ONE)
    else:
        put(origin + each.value_at, word(float(value)))


@native
def encode_shape(zone: ZonePlan, pieces: Words, origin: int) -> None:
    """What all can see of any zone: its size, and the pieces' variables, faces and piles."""
    for mark in zone.marks:
        for at in range(len(pieces)):
            value = memory[CELLS + mark.first + pieces[at]]
            put(origin + mark.value_at + at, word(float(mark.none if value == NONE else value)))
    put(origin + zone.size_at, word(float(len(pieces))))
    for at in range(0 if zone.up_at == ABSENT else len(pieces)):
        put(origin + zone.up_at + at, ONE * (registers.faces[pieces[at]] == UP))
    pile = 0
    for at in range(0 if zone.pile_at == ABSENT else len(pieces)):
        pile += at == 0 or registers.piles[pieces[at]] != registers.piles[pieces[at - 1]]
        put(origin + zone.pile_at + at, word(float(pile)))


@native
def encode_seen(zone: ZonePlan, pieces: Words, origin: int) -> None:
    for piece in pieces:
        increment(origin + zone.counts_at + tables.kind_of[piece])
    if zone.pieces_at == ABSENT:
        return
    at, of_kind, first, width = origin + zone.pieces_at, zone.rows.of_kind, zone.rows.first_kind, len(zone.rows.columns)
    for piece in pieces:
        for column in of_kind[tables.kind_of[piece] - first]:
            put(at + column, ONE)
        at += width


@native
def encode_remembered(zone: ZonePlan, me: Knowledge, origin: int) -> None:
    tokens, at = me.zones[zone.slot], origin + zone.pieces_at
    first = tokens[0].mask
    if me.uniform[zone.slot] and size(first) > 1 and equal(first, tables.slots[zone.slot].any_kind):
        put_ones(at, at + len(tokens) * len(zone.rows.columns))
        return
    for token in tokens:
        kind = only_kind(token.mask)
        if kind != UNKNOWN:
            increment(origin + zone.counts_at + kind)
    if zone.pieces_at != ABSENT:
        put_rows(zone.rows, tokens, at)


@native
def put_rows(rows: Rows, tokens: Array[Token], at: int) -> None:
    """Write the values that each piece may have."""
    length, width = rows.length, len(rows.columns)
    for token in tokens:
        source, target, last = cached_row(rows, token.mask) + (at & 1) * length, at >> 1, length - 1
        memory[target] |= memory[source]  # only the first word and the last are shared with other numbers
        memory[target + last] |= memory[source + last]
        for offset in range(1, last):
            memory[target + offset] = memory[source + offset]
        at += width


@native
def cached_row(rows: Rows, mask: Words) -> int:
    """The address of a mask's row. Its place in the cache is found by Fibonacci hashing (Knuth, TAOCP 6.4)."""
    key = mask[0] * _GOLDEN
    if tables.width > 1:
        for bits in mask[1:]:
            key = (key ^ key >> 32 ^ bits) * _GOLDEN
    address = rows.cache + ((key >> 32) * rows.entries >> 32) * (tables.width + 2 * rows.length)
    if not equal(array(address, tables.width), mask):
        fill_row(rows, mask, address)
    return address + tables.width


@native
def fill_row(rows: Rows, mask: Words, address: int) -> None:
    clear(array(address, tables.width + 2 * rows.length))
    assign(array(address, tables.width), mask)
    at = 2 * (address + tables.width)
    for column in rows.columns:
        if meets(mask, column, 0):
            put(at, ONE)
            put(at + 2 * rows.length + 1, ONE)
        at += 1


@native
def put(at: int, bits: int) -> None:
    """Write a float in place of a 0."""
    memory[at >> 1] |= bits << (at << 5)


@native
def increment(at: int) -> None:
    bits = memory[at >> 1] >> (at << 5) & 0xFFFFFFFF
    memory[at >> 1] += word(as_float(bits) + 1.0) - bits << (at << 5)


@native
def put_ones(first: int, stop: int) -> None:
    if first < stop:
        put(first, ONE)
        put(stop - 1, ONE)
        copy(first + 1 >> 1, start(plan.ones), (stop >> 1) - (first + 1 >> 1))
