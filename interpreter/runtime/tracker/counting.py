"""What follows by counting: if both other red 4s are in sight, this red card is no 4."""

from interpreter.runtime.registers import allocate, zeros
from interpreter.runtime.subset import Array, Words, as_array, native, start, word
from interpreter.runtime.tracker.masks import equal, has, intersect, meets, next_kind, only_kind
from interpreter.runtime.tracker.pools import copies
from interpreter.runtime.tracker.records import IDENTIFIED, UNKNOWN, Clue, Knowledge, Pool, Token, tables


@native
def deduce(me: Knowledge) -> Array[Clue]:
    """Give each unidentified token its clue, which lasts as long as the heap does."""
    clues: Array[Clue] = as_array(word(allocate(len(me.tokens))))
    count = 0
    for token in me.tokens:
        if token.pool is not IDENTIFIED:
            at = 0
            while at < count and not (clues[at].pool is token.pool and equal(clues[at].mask, token.mask)):
                at += 1
            if at == count:
                clues[at] = new_clue(token)
                count += 1
            token.clue = clues[at]
            token.clue.number += 1
    clues, again = clues[:count], count > 1
    while again:
        again = False
        for clue in clues:
            again |= eliminate(me, clues, clue)
    for clue in clues:
        clue.kind = only_kind(clue.kinds)
    return clues


@native
def new_clue(token: Token) -> Clue:
    clue = Clue.at(start(allocate(Clue.SIZE)))
    clue.mask, clue.pool, clue.number, clue.kinds = token.mask, token.pool, 0, allocate(len(token.mask))
    intersect(clue.kinds, token.mask, token.pool.support, 0)
    return clue


@native
def eliminate(me: Knowledge, clues: Array[Clue], clue: Clue) -> bool:
    """If some tokens must take up every piece of the clue's kinds (a Hall set), no other token is of those kinds."""
    spare, narrowed = 0, False
    if equal(clue.kinds, clue.pool.support):
        return False
    for other in clues:
        if other.pool is clue.pool and not meets(other.kinds, clue.kinds, -1):
            spare -= other.number
    kind = next_kind(clue.kinds, 0)
    while kind != UNKNOWN and spare <= 0:
        spare += copies(me, clue.pool, kind)
        kind = next_kind(clue.kinds, kind + 1)
    for other in clues if spare == 0 else clues[:0]:
        if other.pool is clue.pool and meets(other.kinds, clue.kinds, 0) and meets(other.kinds, clue.kinds, -1):
            intersect(other.kinds, other.kinds, clue.kinds, -1)
            narrowed = True
    return narrowed


@native
def kind_of(token: Token) -> int:
    """After `deduce`: the token's kind, or UNKNOWN."""
    return next_kind(token.mask, 0) if token.pool is IDENTIFIED else token.clue.kind


@native
def unplaced(me: Knowledge, clues: Array[Clue], pool: Pool, kind: int) -> int:
    """How many copies of a kind in a pool are not accounted for: the weight of that kind for an unknown token."""
    count = copies(me, pool, kind)
    for clue in clues:
        if (clue.kind == kind) & (clue.pool is pool):
            count -= clue.number
    return count


@native
def contents(me: Knowledge, clues: Array[Clue], slot: int) -> Words:
    """By kind, how many pieces are sure to be in a zone."""
    sure = zeros(len(tables.first_of_kind) - 1)
    for clue in clues:
        clue.here = 0
    for token in me.zones[slot]:
        if token.pool is IDENTIFIED:
            sure[next_kind(token.mask, 0)] += 1
        else:
            token.clue.here += 1
    for clue in clues:
        if clue.here:
            count_pool(me, clues, clue.pool, sure)
    return sure


@native
def count_pool(me: Knowledge, clues: Array[Clue], pool: Pool, sure: Words) -> None:
    """A zone has the pieces that its tokens name, and those that the pool's tokens elsewhere cannot account for."""
    kind = next_kind(pool.support, 0)
    while kind != UNKNOWN:
        named, left = 0, copies(me, pool, kind)
        for clue in clues:
            if clue.pool is pool and has(clue.kinds, kind):
                left -= clue.number - clue.here
                named += clue.here * (clue.kind == kind)
        sure[kind] += max(named, left)
        kind = next_kind(pool.support, kind + 1)
    for clue in clues:
        clue.here *= clue.pool is not pool
