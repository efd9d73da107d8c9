"""Trying a move out on the picture. Each write is logged, so that it can be undone; a zone is copied on writing."""

from typing import Final

from interpreter.runtime.beliefs.picture import NO_TOKEN, picture
from interpreter.runtime.learning.facets import describe
from interpreter.runtime.learning.features import NATURAL_SIZE, emit_number, flag
from interpreter.runtime.learning.records import Sort, learner
from interpreter.runtime.lists import copy_items
from interpreter.runtime.registers import NONE, allocate
from interpreter.runtime.subset import Words, memory, native, start, word
from interpreter.runtime.tracker.records import UNKNOWN, tables

MOVED_SIZE: Final = 2 * NATURAL_SIZE + 4
_FEW: Final = 32  # pieces


@native
def write(address: int, value: int) -> None:
    memory[learner.undo], memory[learner.undo + 1] = address, memory[address]
    learner.undo += 2
    memory[address] = value


@native
def undo_all() -> None:
    while learner.undo > start(learner.journal):
        learner.undo -= 2
        memory[memory[learner.undo]] = memory[learner.undo + 1]


@native
def next_pile(slot: int) -> int:
    zone = picture.zones[slot]
    return picture.piles[zone[len(zone) - 1]] + 1 if len(zone) else 0


@native
def move(piece: int, slot: int, capacity: int, face: int, pile: int, under: bool) -> bool:
    """False if the piece is not on the table, or finds no room."""
    if picture.tokens[piece] is NO_TOKEN or len(picture.zones[slot]) - (picture.places[piece] == slot) >= capacity:
        return False
    write(start(picture.zones) + picture.places[piece], word(without(picture.zones[picture.places[piece]], piece)))
    zone = allocate(len(picture.zones[slot]) + 1)
    at = len(copy_items(start(zone), picture.zones[slot]))
    while at > 0 and (under if tables.slots[slot].ordered else zone[at - 1] > piece):
        zone[at] = zone[at - 1]
        at -= 1
    zone[at] = piece
    write(start(picture.zones) + slot, word(zone))
    write(start(picture.places) + piece, slot)
    if len(picture.faces):
        write(start(picture.faces) + piece, face)
    if len(picture.piles):
        write(start(picture.piles) + piece, pile)
    return True


@native
def without(zone: Words, piece: int) -> Words:
    if zone[len(zone) - 1] == piece:
        return zone[: len(zone) - 1]
    rest, count = allocate(len(zone)), 0
    for other in zone:
        rest[count] = other
        count += other != piece
    return rest[:count]


@native
def flip(piece: int) -> None:
    write(start(picture.faces) + piece, 1 - picture.faces[piece])


@native
def listed(piece: int) -> Words:
    pieces = allocate(1)
    pieces[0] = piece
    return pieces[: piece != NONE]


@native
def is_anothers(owner: int) -> bool:
    return (owner >= 0) & (owner != picture.onlooker)


@native
def emit_moved(block: int, described: int, sort: Sort, pieces: Words, slot: int) -> None:
    """How many pieces move, how many lie where they go, and how many like the first stay behind.

    That piece follows, in so many `described` features. If another seat's zone takes part, a second block is used.
    """
    first, staying = pieces[0], 0
    if picture.tokens[first] is NO_TOKEN:
        return
    source, kind = picture.zones[picture.places[first]], picture.kinds[first]
    if is_anothers(learner.owners[slot]) or is_anothers(learner.owners[picture.places[first]]):
        block += MOVED_SIZE + described
    emit_number(block, len(pieces))
    emit_number(block + NATURAL_SIZE, len(picture.zones[slot]))
    if kind != UNKNOWN and len(source) <= _FEW:
        for piece in source:
            staying += picture.kinds[piece] == kind
        for piece in pieces:
            staying -= picture.kinds[piece] == kind
        flag(block + 2 * NATURAL_SIZE + max(0, min(3, staying)))
    if described and (kind != UNKNOWN or len(source) <= 2):
        describe(block + MOVED_SIZE, sort, first)
