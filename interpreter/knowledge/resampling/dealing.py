"""Deal known pieces into places that each admit only some kinds: uniformly, unless it falls back to a matching."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb, prod
from random import Random
from typing import Final

TRIES: Final = 12
MOST_STATES: Final = 400  # for counting deals
MOST_GROUPS: Final = 6

Classes = tuple[tuple[int, tuple[int, ...]], ...]  # each: a number of pieces, and the groups that admit them
Sizes = tuple[int, ...]


def deal(kinds: Sequence[int], masks: Sequence[int], rng: Random) -> list[int] | None:
    """A kind for each mask, or None if no deal fits."""
    stock = Counter(kinds)
    dealt = [0] * len(masks)
    open_places = []
    for place, mask in enumerate(masks):
        if mask & (mask - 1):
            open_places.append(place)
        else:
            kind = dealt[place] = mask.bit_length() - 1
            if not stock[kind]:
                return None
            stock[kind] -= 1
    pieces = sorted(stock.elements())
    support = sum(1 << kind for kind in set(pieces))
    groups: dict[int, list[int]] = {}
    for place in open_places:
        groups.setdefault(masks[place] & support, []).append(place)
    order = sorted(groups, key=int.bit_count)
    sizes = tuple(len(groups[mask]) for mask in order)
    hands = _by_trial(pieces, order, sizes, rng) or _by_counting(pieces, order, sizes, rng)
    if hands is None:
        return None
    for mask, hand in zip(order, hands, strict=True):
        for place, kind in zip(groups[mask], hand, strict=True):
            dealt[place] = kind
    return dealt


def _by_trial(pieces: list[int], masks: list[int], sizes: Sizes, rng: Random) -> list[list[int]] | None:
    """Rejection sampling: each group draws independently, and all start again if two draw the same piece.

    A group need not compete with one whose mask lies within its own: that one takes the same number of its pieces in
    every deal, so leaving those out favours none.
    """
    admitted = [[at for at, kind in enumerate(pieces) if mask >> kind & 1] for mask in masks]
    for _ in range(TRIES):
        takers: dict[int, int] = {}  # by piece: the mask of the group that took it
        hands = []
        for mask, size, choice in zip(masks, sizes, admitted, strict=True):
            free = [at for at in choice if at not in takers or takers[at] & ~mask] if takers else choice
            if len(free) < size:
                return None
            hand = rng.sample(free, size)
            if not takers.keys().isdisjoint(hand):
                break
            takers.update(dict.fromkeys(hand, mask))
            hands.append([pieces[at] for at in hand])
        else:
            return hands
    return None


def _by_counting(pieces: list[int], masks: list[int], sizes: Sizes, rng: Random) -> list[list[int]] | None:
    """Share out each class of pieces that the same groups admit, in proportion to the deals that can follow."""
    if len(sizes) > MOST_GROUPS or prod(size + 1 for size in sorted(sizes)[:-1]) > MOST_STATES:
        return _by_matching(pieces, masks, sizes, rng)
    members: dict[tuple[int, ...], list[int]] = {}
    for kind in pieces:
        members.setdefault(tuple(at for at, mask in enumerate(masks) if mask >> kind & 1), []).append(kind)
    classes = tuple((len(members[takers]), takers) for takers in sorted(members, key=len))
    hands: list[list[int]] = [[] for _ in masks]
    for at, (_, takers) in enumerate(classes):
        shares, totals = _ways(classes[at:], sizes)
        if not totals:
            return None
        ticket = rng.randrange(totals[-1])
        rest = next(share for share, total in zip(shares, totals, strict=True) if ticket < total)
        stock = members[takers]
        rng.shuffle(stock)
        for group in takers:
            hands[group] += [stock.pop() for _ in range(sizes[group] - rest[group])]
        sizes = rest
    for hand in hands:
        rng.shuffle(hand)
    return hands


def _by_matching(pieces: list[int], masks: list[int], sizes: Sizes, rng: Random) -> list[list[int]] | None:
    """Bipartite matching by augmenting paths, if there are too many deals to count. It fits, but is not uniform."""
    stock = rng.sample(pieces, len(pieces))
    holders: list[int | None] = [None] * len(stock)

    def serve(group: int, asked: set[int]) -> bool:
        asked.add(group)
        fitting = [at for at, kind in enumerate(stock) if masks[group] >> kind & 1]
        for at in sorted(fitting, key=lambda at: holders[at] is not None):
            holder = holders[at]
            if holder is None or (holder not in asked and serve(holder, asked)):
                holders[at] = group
                return True
        return False

    if not all(serve(group, set()) for group, size in enumerate(sizes) for _ in range(size)):
        return None
    return [[kind for kind, holder in zip(stock, holders, strict=True) if holder == at] for at in range(len(masks))]


@lru_cache(maxsize=20_000)
def _ways(classes: Classes, sizes: Sizes) -> tuple[list[Sizes], list[int]]:
    """The room that each way of sharing out the first class leaves, and the running total of deals."""
    (count, takers), later = classes[0], classes[1:]
    shares, weights = [], []
    for rest, ways in _shares(count, takers, sizes):
        if later:
            totals = _ways(later, rest)[1]
            ways *= totals[-1] if totals else 0
        if ways:
            shares.append(rest)
            weights.append(ways)
    return shares, list(accumulate(weights))


def _shares(count: int, takers: tuple[int, ...], sizes: Sizes) -> Iterator[tuple[Sizes, int]]:
    if not takers:
        if not count:
            yield sizes, 1
        return
    group, others = takers[0], takers[1:]
    room = sum(sizes[other] for other in others)
    for share in range(max(0, count - room), min(count, sizes[group]) + 1):
        smaller = (*sizes[:group], sizes[group] - share, *sizes[group + 1 :])
        for rest, ways in _shares(count - share, others, smaller):
            yield rest, ways * comb(count, share)
