"""The tree: for each situation met, how each move has done for the seat that decides there."""

from __future__ import annotations

from collections.abc import Hashable
from math import sqrt
from random import Random
from typing import Final

from interpreter.agents.search.payoffs import WIN, Payoff, Payoffs
from interpreter.agents.search.playouts import Playouts, Work
from interpreter.agents.search.situations import Situations
from interpreter.engine import Machine

EXPLORATION: Final = 1.2
DEEPEST: Final = 200


class Edge:
    __slots__ = ("action", "exact", "lead", "share", "visits")

    def __init__(self, action: int) -> None:
        self.action = action
        self.visits, self.lead, self.share = 0, 0.0, 0.0
        self.exact: list[Payoff] | None = None  # the result under best play, once it is proved

    @property
    def mean(self) -> Payoff:
        return Payoff(self.lead / self.visits, self.share / self.visits)


class Node:
    __slots__ = ("edges", "exact", "seat", "visits")

    def __init__(self, seat: int, offer: list[int], rng: Random) -> None:
        self.seat, self.visits = seat, 0
        self.edges = [Edge(action) for action in sorted(offer, key=lambda _: rng.random())]
        self.exact: list[Payoff] | None = None


class Tree:
    def __init__(self, situations: Situations, playouts: Playouts, payoffs: Payoffs, patience: int) -> None:
        """A situation gets a node once it has been met `patience` times; until then the playout decides there."""
        self._situations, self._playouts, self._payoffs, self._patience = situations, playouts, payoffs, patience
        self._nodes: dict[Hashable, Node] = {}
        self._met: dict[Hashable, int] = {}

    def select(self, node: Node) -> Edge:
        """The move with the highest upper confidence bound. One whose result is proved has nothing left to explore."""
        # The bit length stands for a logarithm, whose last digit may differ from one machine to another.
        reach, per_point = EXPLORATION * sqrt(node.visits.bit_length()), self._payoffs.per_point
        best, most = node.edges[0], None
        for edge in node.edges:
            if not (visits := edge.visits):
                return edge
            if edge.exact:
                bound = self._payoffs.worth(edge.exact[node.seat])
            else:
                bound = (edge.lead * per_point + edge.share * WIN) / visits + reach / sqrt(visits)
            if most is None or bound > most:
                best, most = edge, bound
        return best

    def visit(self, root: Node, first: Edge, state: Machine, rng: Random) -> Payoff:
        """Play a state out, beginning with one move of the root, and learn from it. Gives the root seat's payoff."""
        playouts, round = self._playouts, state.round
        path: list[tuple[Node, Edge, bool]] = []
        playouts.work += Work.PLAYOUT
        node, edge = root, first
        while not (exact := edge.exact):
            draws = state.draws
            playouts.work += Work.NODE + Work.step(state)
            state.apply(state.game.action(edge.action))
            path.append((node, edge, self._situations.all_open and state.draws == draws))
            below = None if playouts.is_past(state, round) or len(path) > DEEPEST else self._node(state, rng)
            if below is None or (exact := below.exact):
                break
            node, edge = below, self.select(below)
        else:
            path.append((node, edge, True))
        proved = bool(exact) or state.over
        if exact is None:
            playouts.finish(state, round, rng)
        payoffs = exact or self._payoffs.of(state, banked=playouts.is_past(state, round))
        for node, edge, certain in reversed(path):
            node.visits += 1
            edge.visits += 1
            edge.lead += payoffs[node.seat].lead
            edge.share += payoffs[node.seat].share
            if proved := proved and certain:
                edge.exact = exact = exact or payoffs
                node.exact = exact = self._solution(node)
                proved = exact is not None
        return payoffs[root.seat]

    def _node(self, state: Machine, rng: Random) -> Node | None:
        seat = state.actor
        assert seat is not None
        key = self._situations.key(state, seat)
        node = self._nodes.get(key)
        if node is None:
            met = self._met[key] = self._met.get(key, 0) + 1
            if met > self._patience:
                node = self._nodes[key] = Node(seat, state.offer, rng)
        return node

    def _solution(self, node: Node) -> list[Payoff] | None:
        known = [edge.exact for edge in node.edges if edge.exact]
        best = max(known, key=lambda payoffs: self._payoffs.worth(payoffs[node.seat]))
        return best if len(known) == len(node.edges) or self._payoffs.is_unbeatable(best[node.seat]) else None
