"""Propose a kind for each stretch of a script, one component at a time.

Each piece that leaves an unordered zone is linked to one that entered it, so that stretches join into *threads* that
run from a shuffle of known pieces. A thread's mask is what all of its stretches allow, and each such shuffle is then
dealt into its threads. A link is drawn by how likely the thread is to fit, given what is left of its shuffle. At a
dead end the linking backtracks: to the start in a short component, and by a growing distance in a long one.
"""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from interpreter.knowledge.entries import is_single, kinds_in
from interpreter.knowledge.resampling.components import Component, Move, split
from interpreter.knowledge.resampling.dealing import deal
from interpreter.knowledge.resampling.script import FOREVER, Choose, Enter, Part, Shuffle
from interpreter.language.model import Model

SMALL: Final = 40  # stretches, up to which plain rejection sampling is tried where linking would be biased
REJECTION_TRIES: Final = 400
CHECKPOINT_EVERY: Final = 8  # moves
BACKTRACK: Final = 24  # moves, at the least
DOUBLE_AFTER: Final = 6  # dead ends in a row that come no further
PASSES: Final = 40  # over a component, after which linking gives up


class _Pieces(dict[int, int]):
    """By a mask of kinds: the mask of their pieces. A multiset of kinds is held as some pieces of each."""

    def __init__(self, model: Model) -> None:
        self.kinds = model.kinds

    def __missing__(self, mask: int) -> int:
        runs = [self.kinds[kind].pieces for kind in kinds_in(mask)]
        self[mask] = sum((1 << len(run)) - 1 << run[0] for run in runs if run)
        return self[mask]


class Proposer:
    """Draws proposals for one part, whose components it finds only once."""

    def __init__(self, part: Part, model: Model) -> None:
        self.known, self.components = split(part)
        self._pieces, self._is_small = _Pieces(model), len(part.masks) <= SMALL
        self.chosen: dict[int, int] = {}
        """The stretches that were chosen unseen before any shuffle of their component, each with its step."""
        shuffled = {stretch: each.first_shuffle for each in self.components for stretch in each.stretches}
        for index, step in enumerate(part.steps):
            for stretch in step.pieces if isinstance(step, Choose) else ():
                if stretch is not None and step.at < shuffled.get(stretch, FOREVER):
                    self.chosen[stretch] = index

    def propose(self, rng: Random) -> list[int] | None:
        """A kind for each stretch, or None if no way was found."""
        kinds = self.known.copy()
        return kinds if all(self.redraw(component, kinds, rng) for component in self.components) else None

    def redraw(self, component: Component, kinds: list[int], rng: Random) -> bool:
        """Draw one component's kinds afresh, in place."""
        threads = _Threads(component, self._pieces, rng)
        drawn = threads.sample()
        if threads.is_biased and self._is_small and component.hides_chance:
            drawn = next(filter(None, (_by_rejection(component, rng) for _ in range(REJECTION_TRIES))), drawn)
        if drawn is None:
            return False
        for stretch, kind in zip(component.stretches, drawn, strict=True):
            kinds[stretch] = kind
        return True


class _Checkpoint(NamedTuple):
    masks: list[int]
    stocks: list[int]
    zones: dict[int, list[int]]


class _Threads:
    def __init__(self, component: Component, pieces: _Pieces, rng: Random) -> None:
        self.flow, self.wanted, self.pieces, self.rng = component.flow, component.masks, pieces, rng
        self.root = list(range(len(self.wanted)))  # by stretch: the first of its thread
        self.masks = self.wanted.copy()  # by root
        self.zones: dict[int, list[int]] = {}  # by slot: the roots that lie there
        self.deals: list[tuple[list[int], tuple[int, ...]]] = []  # the kinds that were shuffled, and their threads
        self.stocks: list[int] = []  # by deal: the pieces that no thread is yet known to be
        self.origin: dict[int, int] = {}  # by root: its deal
        self.is_biased = False  # whether some link favoured some deals

    def sample(self) -> list[int] | None:
        flow, checkpoints = self.flow, list[_Checkpoint]()
        at = furthest = dead_ends = 0
        for _ in range(PASSES * (len(flow) + BACKTRACK)):
            if at == len(checkpoints) * CHECKPOINT_EVERY:
                zones = {slot: zone.copy() for slot, zone in self.zones.items()}
                checkpoints.append(_Checkpoint(self.masks.copy(), self.stocks.copy(), zones))
            if at == len(flow):
                if kinds := self._deal():
                    return kinds
                at = 0  # any link may be to blame
            elif self._link(flow[at]):
                at += 1
                continue
            else:
                furthest, dead_ends = (at, 0) if at > furthest else (furthest, dead_ends + 1)
                at = max(0, at - (BACKTRACK << dead_ends // DOUBLE_AFTER))
            del checkpoints[at // CHECKPOINT_EVERY + 1 :]
            self.masks, self.stocks, self.zones = checkpoints.pop()
            del self.deals[len(self.stocks) :]
            at = len(checkpoints) * CHECKPOINT_EVERY
        return None

    def _link(self, move: Move) -> bool:
        root, masks = self.root, self.masks
        if isinstance(move, Enter):
            self.zones.setdefault(move.slot, []).extend([root[stretch] for stretch in move.stretches])
            return True
        if not isinstance(move, Shuffle):
            return self._leave(self.zones[move.slot], move.stretches, by_choice=True, returns=move.returns)
        inputs = [root[stretch] for stretch in move.inputs]
        if all(is_single(masks[thread]) for thread in inputs):
            return self._begin_deal([masks[thread] for thread in inputs], move.outputs)
        return self._leave(inputs, move.outputs, by_choice=False)

    def _begin_deal(self, inputs: list[int], outputs: tuple[int, ...]) -> bool:
        stock, support, pieces, masks = 0, 0, self.pieces, self.masks
        for mask in inputs:
            spare = pieces[mask] & ~stock
            stock, support = stock | spare & -spare, support | mask
        for stretch in outputs:
            self.root[stretch], self.origin[stretch] = stretch, len(self.deals)
            mask = masks[stretch] = masks[stretch] & support
            if not (fitting := stock & pieces[mask]):
                return False
            if is_single(mask):
                stock ^= fitting & -fitting
        self.deals.append(([mask.bit_length() - 1 for mask in inputs], outputs))
        self.stocks.append(stock)
        return True

    def _narrow(self, thread: int, mask: int) -> bool:
        """Narrow a thread's mask, and say whether its deal has such a piece left."""
        old = self.masks[thread]
        mask = self.masks[thread] = old & mask
        if mask == old or not mask:
            return mask != 0
        fitting = self.stocks[self.origin[thread]] & self.pieces[mask]
        if is_single(mask):
            self.stocks[self.origin[thread]] ^= fitting & -fitting
        return fitting != 0

    def _leave(self, zone: list[int], leaving: tuple[int, ...], by_choice: bool, returns: bool = False) -> bool:
        root, masks, wanted = self.root, self.masks, self.wanted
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
                for other, each in zip(queue[done:], zone, strict=True):
                    root[other] = each
                    if masks[each] & ~mask and not self._narrow(each, mask):
                        return False
                zone.clear()
                return True
            fitting = []
            if by_choice and (is_single(mask) or len(zone) == len(queue) - done):
                # Prefer a piece that is already known to fit: then nothing follows about the player's other pieces.
                fitting = [each for each in zone if masks[each] | mask == mask]
            if fitting and is_single(mask):
                thread: int | None = fitting[0]  # they are all of one known kind
            else:
                thread = self._pick(fitting or [each for each in zone if masks[each] & mask], mask, by_choice)
            if thread is None or not self._narrow(thread, mask):
                return False
            root[stretch] = thread
            zone.remove(thread)
        return True

    def _pick(self, fitting: list[int], mask: int, by_choice: bool) -> int | None:
        if len(fitting) < 2:
            return fitting[0] if fitting else None
        masks, pieces, sorts, weights = self.masks, self.pieces, set[tuple[int, int | None]](), []
        for thread in fitting:
            if is_single(own := masks[thread]):
                sorts.add((own, None))
                weights.append(1.0)
            else:
                sorts.add((own, origin := self.origin[thread]))
                left = self.stocks[origin] & pieces[own]
                weights.append(left and (left & pieces[mask]).bit_count() / left.bit_count())
                # A hand with two copies of the kind can be linked in two ways, and so comes up twice as often.
                self.is_biased |= is_single(mask) and not is_single(left & pieces[mask])
        self.is_biased |= len(sorts) > 1
        if by_choice and is_single(mask) and 1 in weights:
            return fitting[weights.index(1)]  # it is known to be of that kind, as its deal has no other left
        return self.rng.choices(fitting, weights)[0] if any(weights) else None

    def _deal(self) -> list[int] | None:
        kinds = [mask.bit_length() - 1 for mask in self.masks]
        for (shuffled, outputs), stock in zip(self.deals, self.stocks, strict=True):
            if stock:
                dealt = deal(shuffled, [self.masks[stretch] for stretch in outputs], self.rng)
                if dealt is None:
                    return None
                for stretch, kind in zip(outputs, dealt, strict=True):
                    kinds[stretch] = kind
        return [kinds[thread] for thread in self.root]


def _by_rejection(component: Component, rng: Random) -> list[int] | None:
    """Shuffle and choose without regard to the masks, and give up at the first misfit: slow, but unbiased."""
    masks = component.masks
    kinds = [mask.bit_length() - 1 for mask in masks]
    zones: dict[int, list[int]] = {}
    for move in component.flow:
        if isinstance(move, Enter):
            zones.setdefault(move.slot, []).extend(move.stretches)
            continue
        zone, leaving = (
            (list(move.inputs), move.outputs) if isinstance(move, Shuffle) else (zones[move.slot], move.stretches)
        )
        for stretch in leaving:
            source = rng.choice(zone)
            if not isinstance(move, Shuffle) and is_single(masks[stretch]):  # chosen by its kind, so any copy will do
                source = next((each for each in zone if masks[stretch] >> kinds[each] & 1), source)
            zone.remove(source)
            kinds[stretch] = kinds[source]
            if not masks[stretch] >> kinds[stretch] & 1:
                return None
    return kinds
