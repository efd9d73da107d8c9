"""Hashes, and the search's own random numbers. Both use the finaliser of SplitMix64."""

from interpreter.runtime.search.records import search
from interpreter.runtime.subset import Words, native


@native
def combine(key: int, value: int) -> int:
    x = key + (value + 1) * 0x9E3779B97F4A7C15
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9
    x = (x ^ x >> 27) * 0x94D049BB133111EB
    return x ^ x >> 31


@native
def combine_all(key: int, values: Words) -> int:
    for value in values:
        key = (key ^ key >> 29 ^ value) * 0xBF58476D1CE4E5B9 + 1
    return combine(key, len(values))


@native
def pick(limit: int) -> int:
    """A number from 0 to `limit` - 1. It leaves the game's generator alone, so that the same cards are drawn."""
    search.luck += 1
    return (combine(0, search.luck) >> 32) * limit >> 32
