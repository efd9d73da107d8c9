"""Pools: sets of tokens of which the onlooker knows how many there are of each kind, but not which is which."""

from interpreter.runtime.subset import Array, Words, native
from interpreter.runtime.tracker.masks import assign, clear, equal, intersect, next_kind, unite
from interpreter.runtime.tracker.records import IDENTIFIED, UNKNOWN, Knowledge, Pool, Spot, Token, tables


@native
def copies(me: Knowledge, pool: Pool, kind: int) -> int:
    count = 0
    for each in me.pool_of[tables.first_of_kind[kind] : tables.first_of_kind[kind + 1]]:
        count += each is pool
    return count


@native
def transfer(me: Knowledge, kind: int, source: Pool, target: Pool) -> None:
    """Count one copy of a kind in another pool."""
    for copy in range(tables.first_of_kind[kind], tables.first_of_kind[kind + 1]):
        if me.pool_of[copy] is source:
            me.pool_of[copy] = target
            return


@native
def support(token: Token) -> Words:
    """What the token's pool allows it to be."""
    return token.mask if token.pool is IDENTIFIED else token.pool.support


@native
def alike(token: Token, other: Token) -> bool:
    return token.pool is other.pool and equal(token.mask, other.mask)


@native
def identify(me: Knowledge, token: Token, spot: Spot) -> None:
    """Learn what the spot shows of a token."""
    kind, pool = spot.kind, token.pool
    token.seers |= spot.seers
    token.touched = me.acts
    if kind != UNKNOWN and pool is not IDENTIFIED:
        transfer(me, kind, pool, IDENTIFIED)
        pool.size -= 1
        if not copies(me, pool, kind):
            pool.support[kind >> 6] ^= 1 << kind
        clear(token.mask)
        token.mask[kind >> 6] = 1 << kind
        token.pool = IDENTIFIED


@native
def merge(me: Knowledge, tokens: Array[Token]) -> None:
    """Put these tokens in one pool, together with all that share a pool with any of them."""
    apart, free = False, 0
    for token in tokens:
        apart |= (token.pool is IDENTIFIED) | (token.pool is not tokens[0].pool)
    if not apart:
        return
    while me.pools[free].size:
        free += 1
    new = me.pools[free]
    clear(new.support)
    for token in tokens:
        if token.pool is IDENTIFIED:
            transfer(me, next_kind(token.mask, 0), IDENTIFIED, new)
            unite(new.support, token.mask)
            token.pool = new
            new.size += 1
        elif token.pool is not new:
            absorb(me, token.pool, new)


@native
def absorb(me: Knowledge, old: Pool, new: Pool) -> None:
    for at in range(len(me.tokens)):
        token = me.tokens[at]
        if token.pool is old:
            intersect(token.mask, token.mask, old.support, 0)
            token.pool = new
        if me.pool_of[at] is old:
            me.pool_of[at] = new
    unite(new.support, old.support)
    new.size += old.size
    old.size = 0


@native
def mix(me: Knowledge, tokens: Array[Token]) -> None:
    """Forget which of these tokens is which."""
    distinct = False
    for token in tokens:
        distinct |= not alike(token, tokens[0])
    if distinct:
        merge(me, tokens)
    for token in tokens:
        unite(tokens[0].mask, token.mask)
    for token in tokens:
        assign(token.mask, tokens[0].mask)
        token.seers, token.told, token.touched = 0, False, -1
