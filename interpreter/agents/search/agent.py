"""One decision of `search`: who guides it, and how long it thinks."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from math import inf, isqrt
from random import Random
from typing import Final

from interpreter.agents.learned import Learned
from interpreter.agents.random_agent import RandomAgent
from interpreter.agents.search.verdict import best_move
from interpreter.agents.search.worlds import NoWorldError, deal
from interpreter.agents.seat import Seat, true_state
from interpreter.agents.strategy import Strategy
from interpreter.compiler.search.constants import Guide, is_open
from interpreter.compiler.search.linking import searcher
from interpreter.diagnostics import SpecError
from interpreter.engine import Action, Rules
from interpreter.engine.networks import Network
from interpreter.engine.search.arena import Arena, HeapGrewError
from interpreter.engine.search.deals import Deals
from interpreter.engine.search.playouts import Tree
from interpreter.runtime.search.records import NOBODY, search

WORK: Final = 300_000_000  # operations for a move, about 50 ms, unless the playouts are given
MOST_PLAYOUTS: Final = 10_000_000
MOST_DEALS: Final = 256
DEALING: Final = 1 / 3  # of the work, at the most


class Search:
    def __init__(
        self,
        game: Rules,
        playouts: int | None = None,
        *,
        cheat: bool = False,
        foes: tuple[int, ...] = (),
        guide: str | None = None,
        work: int = WORK,
    ) -> None:
        """`guide` is the playout policy: a strategy, `learned` or `random`. The default is never `learned`."""
        self._game = game
        self.playouts, self.cheat, self.foes, self.work = playouts, cheat, foes, work
        name = guide or _default_guide(game)
        self.guide: Strategy | Learned | None = None
        self._compiled_guide = Guide()
        if name in game.program.strategies and name != "random":
            self.guide = Strategy(game, name)
            self._compiled_guide = Guide(name, self.guide.has_beliefs)
        elif name == "learned":
            self.guide = Learned(game, 0)
            self._compiled_guide = Guide(_quick_strategy(game), is_learned=True)

    def choose(self, seat: Seat, rng: Random) -> Action:
        actions, guide, advice = seat.legal_actions(), self.guide, None
        if len(actions) == 1:
            return actions[0]
        if isinstance(guide, Strategy):
            advice = guide.all_seeing_advice(true_state(seat)) if self.cheat else guide.advice(seat)
        network = guide.network if isinstance(guide, Learned) else None
        try:
            return self._game.action(self._search(seat, network, advice.id if advice else None, rng.getrandbits(64)))
        except NoWorldError:
            first = next(iter(self._game.program.strategies), None)
            return (guide or (Strategy(self._game, first) if first else RandomAgent())).choose(seat, rng)
        except SpecError as error:
            note, found = "search met this in a game that it imagined", self._game.blamed(error).diagnostics
            raise SpecError(*(replace(each, notes=(*each.notes, note)) for each in found)) from None

    def _search(self, seat: Seat, network: Network | None, advised: int | None, seed: int) -> int:
        state, linked = true_state(seat), searcher(self._game.compiled, self._compiled_guide)
        # Learned partners have conventions, which a surprising move upsets (see SPARTA: Lerer and others, 2020).
        doubt = 2 if network and self._game.model.cooperative else 1
        with linked.sandbox.lock:
            while True:
                arena = Arena(linked, len(state.history), len(state.offer))
                if network:
                    arena.consult(network)
                with suppress(HeapGrewError):
                    return best_move(self._think(seat, arena, advised, Random(seed)), doubt)

    def _think(self, seat: Seat, arena: Arena, advised: int | None, rng: Random) -> Tree:
        model, me = self._game.model, seat.number
        foes = sum(1 << foe for foe in range(model.players) if foe in self.foes and foe != me) * (not model.cooperative)
        # A seed fixes the order of a shuffled zone, which a cheat may see, but also the dice, which it may not.
        keeps_chance = self.cheat and true_state(seat).seed is not None and len(model.outcomes) == len(model.kinds)
        sees_all = self.cheat and isinstance(self.guide, Strategy)  # a network has only ever known what a seat does
        arena.set(search, me=me, foes=foes, cheat=me if sees_all else NOBODY, keeps_chance=keeps_chance)
        arena.set(search, luck=rng.getrandbits(64))
        tree = Tree(arena, self._deals(seat, arena, rng), advised, rng.getrandbits(64))
        if self.playouts:
            tree.grow(self.playouts)
        else:
            tree.grow(MOST_PLAYOUTS, max(self.work, arena.work + self.work // 2))
        return tree

    def _deals(self, seat: Seat, arena: Arena, rng: Random) -> list[int]:
        if self.cheat or is_open(self._game.model):
            deals = Deals(arena)
            deals.add(true_state(seat))
            return deals.saved
        weighed = isinstance(self.guide, Learned)
        if self.playouts:
            most, resamples, work = min(self.playouts, MOST_DEALS), isqrt(self.playouts), inf
        else:
            most, resamples, work = MOST_DEALS * (4 if weighed else 1), MOST_DEALS, self.work * DEALING
        return deal(seat, arena, rng, most=most, resamples=resamples, work=work, weighed=weighed)


def _default_guide(game: Rules) -> str:
    """The spec's first strategy, unless beliefs make it so slow that many random playouts are worth more.

    Random partners teach nothing, so in a cooperative game it is used however slow it is.
    """
    first = next(iter(game.program.strategies), None)
    return (first if game.model.cooperative else _quick_strategy(game)) or "random"


def _quick_strategy(game: Rules) -> str | None:
    first = next(iter(game.program.strategies), None)
    return first if first and not Strategy(game, first).has_beliefs else None
