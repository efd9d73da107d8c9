"""A script as a flow network, in which a proposal can be mended or changed a little at a time.

Its edges are the stretches, and more of them for the pieces that stay in an unordered zone while others leave. A node
is a shuffle or such a leaving, and the same kinds go out of it as come in. Exchanging two kinds along a cycle keeps
that true.
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from random import Random
from typing import Final

from interpreter.knowledge.entries import kinds_in
from interpreter.knowledge.resampling.script import FOREVER, Draw, Enter, Part, Shuffle

_END: Final = 0  # the node at which every piece ends up
_GIVEN: Final = -1  # where an edge comes from if its kind is given


class FlowNetwork:
    def __init__(self, part: Part, rng: Random) -> None:
        self.rng, self.masks = rng, part.masks.copy()
        self.tails, self.heads = [_GIVEN] * len(self.masks), [_END] * len(self.masks)
        self.nodes: list[tuple[list[int], list[int]]] = [([], [])]  # the edges in, and out
        self.times = [FOREVER]  # by node: the index of its entry
        self.stays: list[tuple[int, int, int, int]] = []  # edge, slot, and the entries between which it lies there
        self.drawn = {step.stretch: step.at for step in part.steps if isinstance(step, Draw)}
        self._blame: dict[int, int] = {}  # by edge: how often it was mended, lest a misfit go to and fro for ever
        zones: dict[int, dict[int, int]] = {}  # by slot and edge: since when
        for move in part.flow:
            if isinstance(move, Shuffle):
                self._join(move.at, list(move.inputs), list(move.outputs))
            elif isinstance(move, Enter):
                zones.setdefault(move.slot, {}).update(dict.fromkeys(move.stretches, move.at))
            else:
                present = zones[move.slot]
                self.stays += [(edge, move.slot, since, move.at) for edge, since in present.items()]
                staying = [self._edge(present) for _ in range(len(present) - len(move.stretches))]
                self._join(move.at, list(present), [*move.stretches, *staying])
                zones[move.slot] = dict.fromkeys(staying, move.at)
        self.stays += [(edge, slot, since, FOREVER) for slot, zone in zones.items() for edge, since in zone.items()]
        until: dict[int, int] = {}
        for at, edge, slot in reversed(part.touches):
            if slot is not None:
                self.stays.append((edge, slot, at, until.get(edge, self.times[self.heads[edge]])))
            until[edge] = at
        self.nodes[_END][0].extend(edge for edge, head in enumerate(self.heads) if head == _END)

    def _edge(self, sources: Iterable[int]) -> int:
        mask = 0
        for source in sources:
            mask |= self.masks[source]
        self.masks.append(mask)
        self.tails.append(_GIVEN)
        self.heads.append(_END)
        return len(self.masks) - 1

    def _join(self, at: int, inputs: list[int], outputs: list[int]) -> None:
        for edge in inputs:
            self.heads[edge] = len(self.nodes)
        for edge in outputs:
            self.tails[edge] = len(self.nodes)
        self.nodes.append((inputs, outputs))
        self.times.append(at)

    def fill(self, proposal: list[int] | None) -> list[int]:
        """A kind for every edge that follows the proposal where it can, and breaks a mask only where it must."""
        masks = self.masks
        kinds = [mask.bit_length() - 1 for mask in masks]
        for inputs, outputs in self.nodes[1:]:
            stock = [kinds[edge] for edge in inputs]
            self.rng.shuffle(stock)
            rest = []
            for edge in outputs:
                if proposal and edge < len(proposal) and proposal[edge] in stock:
                    kinds[edge] = proposal[edge]
                    stock.remove(kinds[edge])
                else:
                    rest.append(edge)
            for edge in sorted(rest, key=lambda edge: masks[edge].bit_count()):
                kinds[edge] = next((kind for kind in stock if masks[edge] >> kind & 1), stock[0])
                stock.remove(kinds[edge])
        return kinds

    def mend(self, kinds: list[int], masks: list[int], patience: int, settled: int = 0) -> bool:
        """Change `kinds` in place until each fits its mask, sparing where possible the draws before entry `settled`."""
        misfits = {edge for edge, kind in enumerate(kinds) if not masks[edge] >> kind & 1}
        self._blame = {}
        for _ in range(patience + 4 * len(misfits)):
            if not misfits:
                break
            edge = self.rng.choice(sorted(misfits))
            if not masks[edge] or self.tails[edge] == _GIVEN:
                return False
            self._blame[edge] = self._blame.get(edge, 0) + 1
            options = kinds_in(masks[edge])
            options = tuple(self.rng.sample(options, min(len(options), 8)))
            # Two kinds that never meet cannot be exchanged, so the wanted one may first go to an earlier edge.
            is_direct = self._blame[edge] % 4 != 0
            while not (is_direct and self._exchange(edge, options, kinds, masks, settled, misfits)):
                earlier = [each for each in self.nodes[self.tails[edge]][0] if self.tails[each] != _GIVEN]
                if not earlier and is_direct:
                    break
                edge, is_direct = self.rng.choice(earlier or [edge]), True
        return not misfits

    def _exchange(
        self, edge: int, options: tuple[int, ...], kinds: list[int], masks: list[int], settled: int, misfits: set[int]
    ) -> bool:
        """Give an edge one of these kinds, by the cheapest cycle, if there is any."""
        old, best = kinds[edge], None
        for new in options:
            found = self._cycle(edge, new, kinds, masks, settled) if new != old else None
            if found and (best is None or found[0] < best[0]):
                best = (*found, new)
                if found[0] < 1:
                    break
        if best is None:
            return False
        _, cycle, new = best
        for each in cycle:
            kinds[each] = new if kinds[each] == old else old
            (misfits.discard if masks[each] >> kinds[each] & 1 else misfits.add)(each)
        return True

    def _cycle(
        self, edge: int, new: int, kinds: list[int], masks: list[int], settled: int
    ) -> tuple[float, list[int]] | None:
        """The cheapest cycle for exchanging the edge's kind with `new`, by Dijkstra. A new misfit costs about 1.

        The cycle runs forward along edges of the old kind, and backward along edges of the new.
        """
        old, goal, random = kinds[edge], self.tails[edge], self.rng.random
        came: dict[int, tuple[int, int]] = {}
        queue = [(0.0, self.heads[edge], goal, edge)]
        while queue:
            cost, node, last, via = heappop(queue)
            if node in came:
                continue
            came[node] = last, via
            if node == goal:
                cycle = [via]
                while via != edge:
                    last, via = came[last]
                    cycle.append(via)
                return cost, cycle
            inputs, outputs = self.nodes[node]
            ways = [(each, self.heads[each], new) for each in outputs if kinds[each] == old]
            ways += [(each, self.tails[each], old) for each in inputs if kinds[each] == new]
            for each, onward, kind in ways:
                if onward != _GIVEN and onward not in came:
                    price = random() * 0.001 + 0.05 * (self.drawn.get(each, FOREVER) < settled)
                    if not masks[each] >> kind & 1:
                        price += 1 + random() + self._blame.get(each, 0)
                    heappush(queue, (cost + price, onward, node, each))
        return None

    def lying(self, at: int) -> dict[int, list[int]]:
        """By slot, the edges that lie there just before an entry."""
        zones: dict[int, list[int]] = {}
        for edge, slot, since, until in self.stays:
            if since < at <= until:
                zones.setdefault(slot, []).append(edge)
        return zones
