"""`runtime.chance.below` in Python, for draws that the host makes: counter-based SplitMix64."""

MASK = 2**64 - 1


def below(seed: int, count: int, limit: int) -> int:
    """A seed's draw number `count`, from 1, as a number from 0 to `limit` - 1."""
    x = (seed + count * 0x9E3779B97F4A7C15) & MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return (x ^ x >> 31) * limit >> 64
