"""Masks: sets of kinds as bitsets, 64 kinds to a word. A `flip` of -1 stands for the complement of the last mask."""

from interpreter.runtime.subset import Words, native, ones, trailing_zeros
from interpreter.runtime.tracker.records import UNKNOWN


@native
def has(mask: Words, kind: int) -> int:
    return mask[kind >> 6] >> kind & 1


@native
def size(mask: Words) -> int:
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
def equal(mask: Words, other: Words) -> bool:
    differences = 0
    for at in range(len(mask)):
        differences |= mask[at] ^ other[at]
    return differences == 0


@native
def meets(mask: Words, other: Words, flip: int) -> bool:
    common = 0
    for at in range(len(mask)):
        common |= mask[at] & (other[at] ^ flip)
    return common != 0


@native
def intersect(target: Words, mask: Words, other: Words, flip: int) -> None:
    for at in range(len(target)):
        target[at] = mask[at] & (other[at] ^ flip)


@native
def unite(target: Words, other: Words) -> None:
    for at in range(len(target)):
        target[at] |= other[at]


@native
def assign(target: Words, mask: Words) -> None:
    intersect(target, mask, mask, 0)


@native
def clear(words: Words) -> None:
    for at in range(len(words)):
        words[at] = 0
