"""Growing the tree, and reading how each of the root's moves has done."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from interpreter.engine.search.arena import SLICE, Arena
from interpreter.runtime.beliefs.advice import NO_MOVE
from interpreter.runtime.search import entries
from interpreter.runtime.search.iterations import DEEPEST
from interpreter.runtime.search.payoffs import PER_POINT
from interpreter.runtime.search.records import ONE, WORLDS, Edge, Node, Payoff, Result, Step, rules, scale, search, tree

WIN: Final = 2  # what winning is worth, in standard deviations of the lead; a network counts it in the lead
_PER_POINT, _PER_WIN = map(scale.address_of, ("per_point", "per_win"))
_RESULTS: Final = 1 << 14  # the playouts whose results are kept one by one
_BUCKETS: Final = 1 << 15


@dataclass(frozen=True, slots=True)
class Move:
    """A move of the root. Values are in standard deviations of the lead; a paired `mean` is relative to the advice."""

    id: int
    visits: int
    mean: float
    exact: float | None  # under best play, if that is proved
    address: int


class Tree:
    def __init__(self, arena: Arena, deals: Sequence[int], advised: int | None, seed: int) -> None:
        self._arena, is_learned = arena, arena.get(rules, "network") != 0
        self.is_advised = is_learned or advised is not None
        arena.set(scale, count=0, total=0, deviations=0, per_point=0, per_win=0 if is_learned else WIN)
        arena.set(
            tree,
            advised=self.is_advised,
            is_paired=self.is_advised and not arena.get(rules, "is_open"),
            baselines=arena.reserve(WORLDS * Payoff.SIZE),
            seed=seed,
            deals=arena.list_of(deals),
            buckets=arena.zeros(_BUCKETS),
            path=arena.reserve(DEEPEST * Step.SIZE),
            payoffs=arena.reserve(arena.unit.model.players * Payoff.SIZE),
            results=arena.reserve(_RESULTS * Result.SIZE),
        )
        arena.call(entries.plant, NO_MOVE if advised is None else advised)
        self._root = Node(arena.get(tree, "root"))

    def grow(self, playouts: int, work: int | None = None) -> None:
        """Until there have been so many playouts, or so much work in all, or the result is proved."""
        arena = self._arena
        arena.set(tree, playouts=playouts)
        while (left := SLICE if work is None else work - arena.work) > 0 and arena.call(entries.think, most=left):
            pass

    @property
    def is_solved(self) -> bool:
        return self._arena.get(self._root, "exact") & 0xFFFFFFFF > 0

    def moves(self) -> list[Move]:
        """Those that were tried. An advised one is the first."""
        arena, found = self._arena, []
        edges, me = arena.get(self._root, "edges"), arena.get(search, "me")
        for address in range(edges >> 32, (edges >> 32) + (edges & 0xFFFFFFFF), Edge.SIZE):
            edge = dict(zip(Edge.FIELDS, arena.words[address : address + Edge.SIZE], strict=True))
            if visits := edge["visits"]:
                proved = arena.sandbox.items(edge["exact"])[me * Payoff.SIZE : (me + 1) * Payoff.SIZE]
                mean = self._worth(edge["leads"], edge["shares"]) / visits
                found.append(Move(edge["action"], visits, mean, self._worth(*proved) if proved else None, address))
        return found

    def results(self, move: Move) -> list[float]:
        """What the move's first playouts gave. All moves were tried in the same series of worlds."""
        arena = self._arena
        words = arena.sandbox.items(
            arena.get(tree, "results") & ~0xFFFFFFFF | min(_RESULTS, arena.get(self._root, "visits")) * Result.SIZE
        )
        edges, leads, shares = (words[at :: Result.SIZE] for at in range(Result.SIZE))
        return [self._worth(leads[at], shares[at]) for at, edge in enumerate(edges) if edge == move.address]

    def _worth(self, lead: int, share: int) -> float:
        words = self._arena.words
        return (lead * words[_PER_POINT] / PER_POINT + share * words[_PER_WIN]) / ONE
