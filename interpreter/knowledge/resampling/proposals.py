"""Propose a kind for each stretch of a script, in one pass.

Each piece that leaves an unordered zone is linked to one that entered it, so that stretches join into threads that
run from a shuffle of known pieces. A thread's mask is what all of its stretches allow, and each such shuffle is then
dealt into its threads.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

from interpreter.knowledge.entries import is_single
from interpreter.knowledge.resampling.dealing import deal
from interpreter.knowledge.resampling.script import Enter, Mix, Part

SMALL: Final = 40  # stretches
BLIND_TRIES: Final = 400


def propose(part: Part, rng: Random) -> list[int] | None:
    """A kind for each stretch, or None if this attempt came to a dead end."""
    threads = _Threads(part, rng)
    linked = threads.link()
    if not threads.is_fair and len(part.masks) <= SMALL:
        for _ in range(BLIND_TRIES):
            if (kinds := _blindly(part, rng)) is not None:
                return kinds
    return threads.deal() if linked else None


class _Threads:
    def __init__(self, part: Part, rng: Random) -> None:
        self.part, self.rng = part, rng
        self.root = list(range(len(part.masks)))  # by stretch: the first of its thread
        self.masks = part.masks.copy()  # by root
        self.deals: list[tuple[list[int], tuple[int, ...]]] = []
        self.origin: dict[int, int] = {}  # by root: its deal
        self.is_fair = True  # whether every link was among threads that are alike, so that none favours a deal

    def link(self) -> bool:
        root, masks = self.root, self.masks
        zones: dict[int, list[int]] = {}
        for move in self.part.flow:
            if isinstance(move, Enter):
                zones.setdefault(move.slot, []).extend([root[stretch] for stretch in move.stretches])
            elif not isinstance(move, Mix):
                if not self._leave(zones[move.slot], move.stretches, by_choice=True, returns=move.returns):
                    return False
            elif all(is_single(masks[root[stretch]]) for stretch in move.inputs):
                kinds = [masks[root[stretch]].bit_length() - 1 for stretch in move.inputs]
                support = sum(1 << kind for kind in set(kinds))
                for stretch in move.outputs:
                    masks[stretch] &= support
                    self.origin[stretch] = len(self.deals)
                self.deals.append((kinds, move.outputs))
            elif not self._leave([root[stretch] for stretch in move.inputs], move.outputs, by_choice=False):
                return False
        return True

    def _leave(self, zone: list[int], leaving: tuple[int, ...], by_choice: bool, returns: bool = False) -> bool:
        root, masks, wanted = self.root, self.masks, self.part.masks
        needs = [wanted[stretch] for stretch in leaving]
        queue: Sequence[int] = leaving
        if needs and needs.count(needs[0]) < len(needs):
            queue = sorted(leaving, key=lambda stretch: wanted[stretch].bit_count())
            needs.sort(key=int.bit_count)
        for done, stretch in enumerate(queue):
            mask = wanted[stretch]
            if len(zone) == len(queue) - done == needs[done:].count(mask):
                if not returns:
                    self.rng.shuffle(zone)
                for other, thread in zip(queue[done:], zone, strict=True):
                    root[other] = thread
                    masks[thread] &= mask
                    if not masks[thread]:
                        return False
                zone.clear()
                return True
            fitting = []
            if by_choice and (is_single(mask) or len(zone) == len(queue) - done):
                # A player who shows a piece such as they were known to hold shows nothing of their other pieces.
                fitting = [thread for thread in zone if masks[thread] | mask == mask]
            if fitting and is_single(mask):
                thread = fitting[0]  # they are all of one known kind
            elif fitting := fitting or [thread for thread in zone if masks[thread] & mask]:
                thread = self._pick(fitting, mask)
            else:
                return False
            root[stretch] = thread
            masks[thread] &= mask
            zone.remove(thread)
        return True

    def _pick(self, fitting: list[int], mask: int) -> int:
        masks = self.masks
        if len(fitting) == 1:
            return fitting[0]
        if len({(masks[thread], None if is_single(masks[thread]) else self.origin[thread]) for thread in fitting}) == 1:
            return self.rng.choice(fitting)
        self.is_fair = False
        weights = [(masks[thread] & mask).bit_count() / masks[thread].bit_count() for thread in fitting]
        return self.rng.choices(fitting, weights)[0]

    def deal(self) -> list[int] | None:
        kinds = [mask.bit_length() - 1 for mask in self.masks]
        for stock, outputs in self.deals:
            dealt = deal(stock, [self.masks[stretch] for stretch in outputs], self.rng)
            if dealt is None:
                return None
            for stretch, kind in zip(outputs, dealt, strict=True):
                kinds[stretch] = kind
        return [kinds[thread] for thread in self.root]


def _blindly(part: Part, rng: Random) -> list[int] | None:
    """Shuffle and choose without regard to the masks, and give up at the first misfit: slow, but exactly fair."""
    masks = part.masks
    kinds = [mask.bit_length() - 1 for mask in masks]
    zones: dict[int, list[int]] = {}
    for move in part.flow:
        if isinstance(move, Enter):
            zones.setdefault(move.slot, []).extend(move.stretches)
            continue
        zone, leaving = (
            (list(move.inputs), move.outputs) if isinstance(move, Mix) else (zones[move.slot], move.stretches)
        )
        for stretch in leaving:
            known = [] if isinstance(move, Mix) else [each for each in zone if masks[each] == masks[stretch]]
            source = known[0] if known and is_single(masks[stretch]) else rng.choice(zone)
            zone.remove(source)
            kinds[stretch] = kinds[source]
            if not masks[stretch] >> kinds[stretch] & 1:
                return None
    return kinds
