"""Telling positions apart by 64-bit hashes, and counting how often one has occurred."""

from typing import Final

from interpreter.runtime.registers import registers
from interpreter.runtime.subset import Words, native

_GOLDEN: Final = 0x9E3779B97F4A7C15


@native
def hash_change(old: int, new: int, key: int) -> int:
    """Multilinear hashing. `none` has only the top bit set, which a product would lose, so it is spread first."""
    return (new - old + ((new >> 63) - (old >> 63)) * _GOLDEN) * key


@native
def hash_cells(first: int, cells: Words, keys: Words) -> int:
    """It is 0 while every cell holds `first`."""
    total = 0
    for at in range(len(cells)):
        total += hash_change(first, cells[at], keys[at])
    return total


@native
def hash_zone(pieces: Words, key: int) -> int:
    """Pieces of one kind are alike."""
    total = key
    for piece in pieces:
        total = (total ^ total >> 29 ^ registers.kind_of[piece]) * _GOLDEN + key
    return total


@native
def occurrences(ring: Words, decisions: int, position: int) -> int:
    """`ring` has the position of each decision, going round. The entry of the one to come does not count yet."""
    count = 1
    for earlier in ring[: min(decisions + 1, len(ring))]:
        count += earlier == position
    return count - (ring[decisions % len(ring)] == position)
