"""Masks: sets of kinds as bitsets, 64 kinds to a word. `flip` is 0, or -1 to take the complement of `other`.

Most games have masks of one word. `tables.width` is folded, so the branches for that case leave them no loops.
"""

from interpreter.runtime.subset import Words, native, ones, trailing_zeros
from interpreter.runtime.tracker.records import UNKNOWN, tables


@native
def has(mask: Words, kind: int) -> int:
    return mask[kind >> 6] >> kind & 1


@native
def size(mask: Words) -> int:
    if tables.width == 1:
        return ones(mask[0])
    count = 0
    for bits in mask:
        count += ones(bits)
    return count


@native
def next_kind(mask: Words, least: int) -> int:
    """The first kind from `least` on, or UNKNOWN."""
    while least >> 6 < len(mask):
        bits = mask[least >> 6] >> least
        if bits:
            return least + trailing_zeros(bits)
        least = (least | 63) + 1
    return UNKNOWN


@native
def only_kind(mask: Words) -> int:
    """The kind of a mask that has just one, or else UNKNOWN."""
    if tables.width == 1:
        return trailing_zeros(mask[0]) if ones(mask[0]) == 1 else UNKNOWN
    return next_kind(mask, 0) if size(mask) == 1 else UNKNOWN


@native
def equal(mask: Words, other: Words) -> bool:
    if tables.width == 1:
        return mask[0] == other[0]
    differences = 0
    for at in range(len(mask)):
        differences |= mask[at] ^ other[at]
    return differences == 0


@native
def meets(mask: Words, other: Words, flip: int) -> bool:
    if tables.width == 1:
        return mask[0] & (other[0] ^ flip) != 0
    common = 0
    for at in range(len(mask)):
        common |= mask[at] & (other[at] ^ flip)
    return common != 0


@native
def intersect(target: Words, mask: Words, other: Words, flip: int) -> None:
    if tables.width == 1:
        target[0] = mask[0] & (other[0] ^ flip)
        return
    for at in range(len(target)):
        target[at] = mask[at] & (other[at] ^ flip)


@native
def unite(target: Words, other: Words) -> None:
    if tables.width == 1:
        target[0] |= other[0]
        return
    for at in range(len(target)):
        target[at] |= other[at]


@native
def assign(target: Words, mask: Words) -> None:
    intersect(target, mask, mask, 0)


@native
def clear(words: Words) -> None:
    for at in range(len(words)):
        words[at] = 0
