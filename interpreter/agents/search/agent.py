"""One decision of `search`: how long to think, and which move to make in the end."""

from __future__ import annotations

from dataclasses import replace
from math import fsum, sqrt
from random import Random
from time import thread_time
from typing import Final

from interpreter.agents.chance import pick
from interpreter.agents.search.payoffs import Payoff, Payoffs
from interpreter.agents.search.playouts import Playouts
from interpreter.agents.search.situations import Situations
from interpreter.agents.search.tree import Edge, Node, Tree
from interpreter.agents.search.worlds import NoWorld, Worlds
from interpreter.agents.seat import Seat, true_state
from interpreter.agents.strategy import Strategy
from interpreter.diagnostics import SpecError
from interpreter.engine import Action, Machine, Rules

WORK: Final = 300_000  # for a move, unless the playouts are given
SECONDS: Final = 1.0  # of CPU time: it stops a move only if the spec's steps are heavy or the machine is slow
FEWEST: Final = 3  # playouts of a move, before it may be preferred to the strategy's
DOUBT: Final = 1.0  # standard errors by which it must then be ahead, and more while the playouts are few
PATIENCE: Final = 8  # visits for which a strategy decides in a situation, before the tree tries other moves there


class Search:
    def __init__(
        self,
        game: Rules,
        playouts: int | None = None,
        *,
        cheat: bool = False,
        foes: tuple[int, ...] = (),
        guide: str | None = None,
    ) -> None:
        """`guide` is the strategy that plays the playouts, or `random`; by default, whichever tends to do better."""
        self._game = game
        self.playouts, self.cheat, self.foes = playouts, cheat, foes
        name = guide or _default_guide(game)
        self.guide = None if name == "random" else Strategy(game, name)
        self._situations = Situations(game.model)

    def choose(self, seat: Seat, rng: Random) -> Action:
        actions = seat.legal_actions()
        if len(actions) == 1:
            return actions[0]
        truth = true_state(seat) if self.cheat else None
        advice = self.guide and (self.guide.imagine(truth, all_seeing=True) if truth else self.guide.advice(seat))
        root = Node(seat.number, [action.id for action in actions], rng)
        root.edges.sort(key=lambda edge: not advice or edge.action != advice.id)
        try:
            return self._game.action(self._think(seat, truth, root, root.edges[0] if advice else None, rng).action)
        except NoWorld:
            first = next(iter(self._game.program.strategies), None)
            return advice or (Strategy(self._game, first).choose(seat, rng) if first else pick(actions, rng))
        except SpecError as error:
            note = "search met this in a game that it imagined"
            raise SpecError(*(replace(each, notes=(*each.notes, note)) for each in error.diagnostics)) from None

    def _think(self, seat: Seat, truth: Machine | None, root: Node, advised: Edge | None, rng: Random) -> Edge:
        game, guide, all_open = self._game, self.guide, self._situations.all_open
        # A seed fixes the order of a shuffled zone, which a cheat may see, but also the dice, which it may not.
        keep_chance = bool(truth and truth.seed is not None and len(game.model.outcomes) == len(game.model.kinds))
        playouts = Playouts(game, guide, seat.number if truth else None, keep_chance=keep_chance)
        worlds = Worlds(seat, truth, playouts, rng, tracked=bool(guide and guide.has_beliefs))
        payoffs = Payoffs(game.model, seat.number, self.foes)
        tree = Tree(self._situations, playouts, payoffs, patience=1 if all_open or not guide else PATIENCE)
        results: dict[Edge, list[Payoff]] = {edge: [] for edge in root.edges}

        def play_once() -> None:
            edge = tree.select(root)
            if advised and advised.visits <= edge.visits and not advised.exact:
                edge = advised  # it is what the others are compared with, world by world
            results[edge].append(tree.visit(root, edge, *worlds.world(edge.visits, keep_chance=keep_chance)))

        play_once()
        affordable = self.playouts or WORK // (playouts.work - worlds.spent)
        if advised and not all_open and affordable < len(root.edges) + 2 * (FEWEST - 1):
            return advised  # so few playouts could not overrule it
        deadline = thread_time() + SECONDS  # only now, since the first playout may have had to compile something
        while not root.exact and (
            root.visits < self.playouts if self.playouts else playouts.work < WORK and thread_time() < deadline
        ):
            play_once()
        return _best(root, advised, results, payoffs)


def _default_guide(game: Rules) -> str:
    """The spec's first strategy, unless beliefs make it so slow that many random playouts are worth more.

    Random partners teach nothing, so in a cooperative game it is used however slow it is.
    """
    name = next(iter(game.program.strategies), "random")
    return name if name == "random" or game.model.cooperative or not Strategy(game, name).has_beliefs else "random"


def _best(root: Node, advised: Edge | None, results: dict[Edge, list[Payoff]], payoffs: Payoffs) -> Edge:
    def estimate(edge: Edge) -> float:
        return payoffs.worth(edge.exact[root.seat] if edge.exact else edge.mean)

    tried = [edge for edge in root.edges if edge.visits]
    most = max((edge.visits for edge in tried if not edge.exact), default=0)
    trusted = [edge for edge in tried if edge.exact or (2 * edge.visits > most and not root.exact)]
    best = max(trusted, key=lambda edge: (estimate(edge), payoffs.worth(edge.mean)))
    if advised is None or best.exact or advised.exact:
        return best
    pairs = zip(results[best], results[advised], strict=False)
    return best if _is_clear([payoffs.worth(one) - payoffs.worth(other) for one, other in pairs]) else advised


def _is_clear(gains: list[float]) -> bool:
    """Whether the mean gain is more than luck would give."""
    count = len(gains)
    if count < FEWEST:
        return False
    mean = fsum(gains) / count
    error = sqrt(fsum((gain - mean) * (gain - mean) for gain in gains) / (count - 1) / count)
    return mean > (DOUBT + 8 / count) * error
