"""What follows from a memory by counting: if both other red 4s are in sight, this red card is no 4."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter

from interpreter.knowledge.entries import is_single, kinds_in
from interpreter.knowledge.memory import KNOWN, Memory

Clue = tuple[int, int]  # a token's mask and pool: tokens with the same clue are alike to the seat
_CLUE = itemgetter(0, 1)


class Count:
    """The conclusions from a memory at one moment."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        hides = memory.sight.hides
        tokens = chain.from_iterable(zone for slot, zone in memory.zones.items() if zone and hides[slot])
        self.clues: Counter[Clue] = Counter(map(_CLUE, tokens))
        self.masks: dict[Clue, int] = {clue: clue[0] & memory.supports[clue[1]] for clue in self.clues}
        """The kinds that a token with each clue may still be."""
        for pool, counts in memory.pools.items():
            self._eliminate([clue for clue in self.clues if clue[1] == pool], counts, memory.supports[pool])

    def _eliminate(self, clues: list[Clue], counts: Sequence[int], support: int) -> None:
        """Where some tokens must take up every piece of some kinds, no other token is of those kinds."""
        masks = self.masks
        again = len(clues) > 1
        while again:
            again = False
            for mask in {masks[clue] for clue in clues} - {support}:
                within = sum([self.clues[clue] for clue in clues if not masks[clue] & ~mask])
                if within >= mask.bit_count() and within == sum([counts[kind] for kind in kinds_in(mask)]):
                    for clue in clues:
                        if masks[clue] & mask and masks[clue] & ~mask:
                            masks[clue] &= ~mask
                            again = True

    def odds(self, clue: Clue) -> list[tuple[int, int]]:
        """The kinds that a token may be, each with the number of its copies that are not accounted for."""
        mask, pool = self.masks[clue], clue[1]
        if is_single(mask):
            return [(mask.bit_length() - 1, 1)]
        counts = self.memory.pools[pool].copy()
        for other, narrowed in self.masks.items():
            if other[1] == pool and is_single(narrowed):
                counts[narrowed.bit_length() - 1] -= self.clues[other]
        return [(kind, counts[kind]) for kind in kinds_in(mask)]

    def contents(self, slot: int) -> Mapping[int, int]:
        """By kind, how many pieces are sure to be in a zone."""
        here = Counter(map(_CLUE, self.memory.zones[slot]))
        sure: dict[int, int] = {}
        for pool in {pool for _, pool in here}:
            least = {} if pool == KNOWN else self._left_over(pool, here)
            named: dict[int, int] = {}
            for clue, number in here.items():
                if clue[1] == pool and is_single(mask := self.masks.get(clue, clue[0])):
                    kind = mask.bit_length() - 1
                    named[kind] = named.get(kind, 0) + number
                    least[kind] = max(least.get(kind, 0), named[kind])
            for kind, number in least.items():
                sure[kind] = sure.get(kind, 0) + number
        return sure

    def _left_over(self, pool: int, here: Mapping[Clue, int]) -> dict[int, int]:
        """By kind, the pieces of a pool that its tokens elsewhere cannot account for."""
        counts = self.memory.pools[pool]
        left = {kind: counts[kind] for kind in kinds_in(self.memory.supports[pool])}
        for clue, number in self.clues.items():
            if left and clue[1] == pool and (away := number - here.get(clue, 0)):
                mask = self.masks[clue]
                left = {kind: rest for kind, n in left.items() if (rest := n - away if mask >> kind & 1 else n) > 0}
        return left
