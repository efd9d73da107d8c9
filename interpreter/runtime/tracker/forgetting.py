"""Forgetting, for a person who is not to be reminded of what lies in some zones."""

from interpreter.runtime.registers import allocate
from interpreter.runtime.subset import Array, Words, as_array, native, word
from interpreter.runtime.tracker.masks import assign, clear, unite
from interpreter.runtime.tracker.pools import merge
from interpreter.runtime.tracker.records import IDENTIFIED, Knowledge, Token, tables


@native
def forget(me: Knowledge, slot: int) -> None:
    """Let each piece of a zone be any of its type that is not placed elsewhere.

    What all were told of it before it came there stays: as a rule, that is the sort of piece which may be laid there.
    """
    any_kind = tables.slots[slot].any_kind
    if not len(me.zones[slot]):
        return
    pool_all(me, slot, any_kind)
    me.uniform[slot] = False
    for token in me.zones[slot]:
        token.seers = 0
        assign(token.mask, token.heard if token.told else any_kind)
        for seat in range(tables.players * token.told):
            unite(token.mask, token.heard[seat * tables.width :])


@native
def pool_all(me: Knowledge, forgotten: int, any_kind: Words) -> None:
    """Pool a zone with every unidentified token of its type, so that counting cannot bring back what was there."""
    tokens: Array[Token] = as_array(word(allocate(len(me.tokens))))
    count = 0
    for slot in range(len(tables.slots)):
        for token in me.zones[slot]:
            if slot == forgotten or tables.slots[slot].any_kind is any_kind and token.pool is not IDENTIFIED:
                tokens[count] = token
                count += 1
                if token.pool is not IDENTIFIED:
                    assign(token.pool.support, any_kind)  # or merging would narrow the token's mask to it
    merge(me, tokens[:count])
    pool = tokens[0].pool
    clear(pool.support)
    for copy in range(len(me.pool_of)):
        kind = tables.kind_of[copy]
        pool.support[kind >> 6] |= (me.pool_of[copy] is pool) << kind
