"""The source of chance: SplitMix64, used by counter, so that its whole state is a seed and a count of draws."""

from typing import Any

from interpreter.language.layout import DRAWS, SEED

MASK = 2**64 - 1


def below(cells: list[Any], limit: int) -> int:
    """The next draw, as a number from 0 to `limit` - 1."""
    cells[DRAWS] = count = cells[DRAWS] + 1
    x = (cells[SEED] + count * 0x9E3779B97F4A7C15) & MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    drawn: int = (x ^ x >> 31) * limit >> 64
    return drawn
