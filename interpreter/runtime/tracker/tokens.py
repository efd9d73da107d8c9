"""Moving tokens between zones, and narrowing those of an unordered zone."""

from interpreter.runtime.registers import allocate, registers, zeros
from interpreter.runtime.subset import Array, Words, as_array, native, word
from interpreter.runtime.tracker.masks import assign, has, intersect, meets, size, unite
from interpreter.runtime.tracker.pools import alike, identify, merge, support
from interpreter.runtime.tracker.records import UNKNOWN, Knowledge, Spot, Token, tables
from interpreter.runtime.zones import lengthen, shorten


@native
def take(me: Knowledge, spot: Spot) -> Token:
    zone, mark = me.zones[spot.slot], registers.heap
    token = zone[spot.position] if spot.position != UNKNOWN else leaver(me, zone, spot.kind)
    at = len(zone) - 1
    carried = zone[at]
    while carried is not token and at > 0:
        at -= 1
        carried, zone[at] = zone[at], carried
    shorten(as_array(word(me.zones)), spot.slot)
    identify(me, token, spot)
    registers.heap = mark
    return token


@native
def leaver(me: Knowledge, zone: Array[Token], kind: int) -> Token:
    """The token that stands for a piece which leaves an unordered zone."""
    suspects: Array[Token] = as_array(word(allocate(len(zone))))
    count, distinct, named = 0, False, zeros(tables.width)
    for token in zone:
        if kind == UNKNOWN or has(token.mask, kind):
            if size(token.mask) == 1:
                if kind != UNKNOWN:
                    return token
                if meets(named, token.mask, 0):
                    continue  # of several that are known to be of one kind, all but one are sure to stay
                unite(named, token.mask)
            if kind == UNKNOWN or has(support(token), kind):
                suspects[count] = token
                count += 1
                distinct |= not alike(token, suspects[0])
    gone, suspects = suspects[0], suspects[:count]
    if distinct:
        # Any suspect may be the one that left. One token goes, and the others must now cover its piece as well.
        merge(me, suspects)
        either = zeros(len(gone.mask))
        for token in suspects:
            unite(either, token.mask)
            if size(token.mask) < size(gone.mask):
                gone = token
        for token in suspects:
            unite(token.mask, gone.mask)
        assign(gone.mask, either)
    return gone


@native
def put(me: Knowledge, token: Token, slot: int, position: int) -> None:
    """At a position, or else on top."""
    zone: Array[Token] = as_array(word(lengthen(as_array(word(me.zones)), slot)))
    at = len(zone) - 1
    while at > position >= 0:
        zone[at] = zone[at - 1]
        at -= 1
    zone[at] = token
    if not tables.slots[slot].ordered:
        token.seers, token.told = tables.slots[slot].seers, False
    me.slot_touched[slot], me.uniform[slot] = me.acts, False


@native
def look(me: Knowledge, spots: Array[Spot]) -> None:
    """See pieces where they lie. Those of unordered zones are all taken out first, so that none is seen twice."""
    held: Array[Token] = as_array(word(allocate(len(spots))))
    for at in range(len(spots)):
        spot = spots[at]
        me.slot_touched[spot.slot], me.uniform[spot.slot] = me.acts, False
        if spot.position == UNKNOWN and spot.kind != UNKNOWN:
            held[at] = take(me, spot)
    for at in range(len(spots) - 1, -1, -1):
        spot = spots[at]
        if spot.position != UNKNOWN:
            identify(me, me.zones[spot.slot][spot.position], spot)
        elif spot.kind != UNKNOWN:
            put(me, held[at], spot.slot, UNKNOWN)


@native
def hear(token: Token, any_kind: Words, kinds: Words, flip: int, audience: int) -> None:
    """Learn, with an audience, that a token is of these kinds."""
    intersect(token.mask, token.mask, kinds, flip)
    for seat in range(tables.players if len(token.heard) else 0):
        heard = token.heard[seat * len(kinds) : (seat + 1) * len(kinds)]
        if not token.told:
            assign(heard, any_kind)
        if audience >> seat & 1:
            intersect(heard, heard, kinds, flip)
    token.told = True


@native
def hear_count(zone: Array[Token], kinds: Words, matching: int) -> None:
    """Learn that exactly so many pieces of an unordered zone are of these kinds."""
    doubtful: Array[Token] = as_array(word(allocate(len(zone))))
    possible, count, distinct = allocate(len(kinds)), 0, False
    for token in zone:
        intersect(possible, token.mask, support(token), 0)
        if not meets(possible, kinds, -1):
            matching -= 1
        elif meets(possible, kinds, 0):
            doubtful[count] = token
            count += 1
            distinct |= not alike(token, doubtful[0])
    if (matching == 0) | (matching == count) | (not distinct):
        for rank in range(count):
            token = doubtful[rank]
            intersect(token.mask, token.mask, support(token), 0)
            intersect(token.mask, token.mask, kinds, -(rank >= matching))
