"""Moving pieces. Each zone is a stack in an area that all zones share, and an unordered one is kept sorted."""

from interpreter.runtime.events import sight
from interpreter.runtime.lists import copy_items, sort
from interpreter.runtime.registers import MISPLACED, allocate, fail, header, registers
from interpreter.runtime.subset import Array, Record, Words, array, as_array, native, start, word


class Traits(Record):
    """Of a family of zones."""

    ordered: bool
    lasts: bool
    capacity: int
    usual_face: int


@native
def repack(zones: Array[Words], full: int) -> None:
    """Share out the free room again, half of it to the stack that is full (after Knuth, TAOCP 2.2.2)."""
    mark, count = registers.heap, len(zones) - 1
    address, used = start(zones[0]), 0
    spare = allocate(start(zones[count]) - address)
    for slot in range(count):
        zones[slot] = copy_items(start(spare) + used, zones[slot])
        used += len(zones[slot])
    share = (len(spare) - used) // 2 // count
    for slot in range(count):
        zones[slot] = copy_items(address, zones[slot])
        address += len(zones[slot]) + share + (len(spare) - used - share * count if slot == full else 0)
    registers.heap = mark


@native
def lengthen(zones: Array[Words], slot: int) -> Words:
    """A stack with one more item, which the caller sets."""
    if start(zones[slot]) + len(zones[slot]) == start(zones[slot + 1]):
        repack(zones, slot)
    zones[slot] = as_array(word(zones[slot]) + 1)
    return zones[slot]


@native
def shorten(zones: Array[Words], slot: int) -> None:
    zones[slot] = as_array(word(zones[slot]) - 1)


@native
def take_out(piece: int) -> None:
    """Take a piece out of its zone, as a part of a move, to whose event a sighting is added."""
    if header.tracing:
        sight(piece)
    slot = registers.places[piece]
    zone = registers.zones[slot]
    at = len(zone) - 1
    carried = zone[at]
    while carried != piece and at > 0:
        at -= 1
        carried, zone[at] = zone[at], carried
    if (carried != piece) | (at < 0):
        fail(MISPLACED, 0, 0)
    shorten(registers.zones, slot)
    registers.undecided[slot] -= at < registers.undecided[slot]


@native
def take_top(slot: int) -> int:
    """The same for the top piece of a zone, which has been decided."""
    zone = registers.zones[slot]
    if header.tracing:
        sight(zone[len(zone) - 1])
    shorten(registers.zones, slot)
    return zone[len(zone) - 1]


@native
def put(piece: int, slot: int, ordered: bool) -> None:
    if registers.roomy:
        zone: Words = as_array(word(registers.zones[slot]) + 1)
        registers.zones[slot] = zone
    else:
        zone = lengthen(registers.zones, slot)
    at = len(zone) - 1
    if not ordered:
        while at > 0 and zone[at - 1] > piece:
            zone[at] = zone[at - 1]
            at -= 1
    zone[at] = piece
    registers.places[piece] = slot


@native
def sink(zone: Words, count: int) -> None:
    """Move the top items to the bottom, in their order."""
    for _ in range(count):
        carried = zone[len(zone) - 1]
        for at in range(len(zone)):
            carried, zone[at] = zone[at], carried


@native
def next_pile(slot: int) -> int:
    zone = registers.zones[slot]
    return registers.piles[zone[len(zone) - 1]] + 1 if len(zone) else 0


@native
def top_pile(zone: Words, piles: Words) -> Words:
    at = max(0, len(zone) - 1)
    while at > 0 and piles[zone[at - 1]] == piles[zone[len(zone) - 1]]:
        at -= 1
    return zone[at:]


@native
def square_up(piece: int, face: int) -> None:
    if len(registers.faces):
        registers.faces[piece] = face
    if len(registers.piles):
        registers.piles[piece] = 0


@native
def shuffle(slot: int, face: int) -> None:
    """Make a zone one undecided pile. Its pieces are sorted, so that a seed gives the same draws from any order."""
    zone = registers.zones[slot]
    registers.undecided[slot] = len(zone)
    if not registers.drawing:
        sort(zone)
    if len(registers.faces) | len(registers.piles):
        for piece in zone:
            square_up(piece, face)


@native
def position_of(piece: int) -> int:
    zone = registers.zones[registers.places[piece]]
    for at in range(len(zone)):
        if zone[at] == piece:
            return at
    fail(MISPLACED, 0, 0)
    return 0


@native
def swap(first: int, second: int, traits: Array[Traits]) -> None:
    here, there = registers.places[first], registers.places[second]
    at, to = position_of(first), position_of(second)
    registers.zones[here][at], registers.zones[there][to] = second, first
    registers.places[first], registers.places[second] = there, here
    if len(registers.piles):
        registers.piles[first], registers.piles[second] = registers.piles[second], registers.piles[first]
    tidy(here, traits[here])
    tidy(there, traits[there])


@native
def undecided_slot(piece: int) -> int:
    """The slot of a piece that lies among undecided ones, or else 0."""
    slot = registers.places[piece]
    return slot if position_of(piece) < registers.undecided[slot] else 0


@native
def tidy(slot: int, traits: Traits) -> None:
    """Sort the pieces that have no order: all of an unordered zone, and the undecided ones of any other."""
    zone = registers.zones[slot]
    sort(zone[: registers.undecided[slot]] if traits.ordered else zone)


@native
def gather(traits: Array[Traits], starts_in: Words, zone_full: int) -> None:
    """Between rounds: every piece goes back to where it starts, unless its zone lasts."""
    if header.tracing:
        for piece in range(len(starts_in)):
            if not traits[registers.places[piece]].lasts:
                sight(piece)
    for slot in range(len(traits)):
        if not traits[slot].lasts:
            registers.zones[slot] = array(start(registers.zones[slot]), 0)
            registers.undecided[slot] = 0
    for piece in range(len(starts_in)):
        if not traits[registers.places[piece]].lasts:
            slot = starts_in[piece]
            if len(registers.zones[slot]) == traits[slot].capacity:
                fail(zone_full, slot, 0)
            put(piece, slot, traits[slot].ordered)
            square_up(piece, traits[slot].usual_face)
