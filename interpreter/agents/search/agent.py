"""One decision of `search`: who guides it, and how long it thinks."""

from __future__ import annotations

from dataclasses import replace
from math import inf, isqrt
from random import Random
from typing import Final

from interpreter.agents.chance import pick
from interpreter.agents.search.verdict import best_move
from interpreter.agents.search.worlds import NoWorldError, deal
from interpreter.agents.seat import Seat, true_state
from interpreter.agents.strategy import Strategy
from interpreter.compiler.search.constants import is_open
from interpreter.compiler.search.linking import searcher
from interpreter.diagnostics import SpecError
from interpreter.engine import Action, Rules
from interpreter.engine.search.arena import Arena, HeapGrewError
from interpreter.engine.search.deals import Deals
from interpreter.engine.search.playouts import Tree
from interpreter.runtime.search.records import NOBODY, search

WORK: Final = 400_000_000  # operations for a move, about 50 ms, unless the playouts are given
MOST_PLAYOUTS: Final = 10_000_000
MOST_DEALS: Final = 256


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
        """`guide` is the strategy that plays the playouts, or `random`; by default, whichever tends to do better."""
        self._game = game
        self.playouts, self.cheat, self.foes, self.work = playouts, cheat, foes, work
        name = guide or _default_guide(game)
        self.guide = None if name == "random" else Strategy(game, name)

    def choose(self, seat: Seat, rng: Random) -> Action:
        actions, guide = seat.legal_actions(), self.guide
        if len(actions) == 1:
            return actions[0]
        advice = guide and (guide.all_seeing_advice(true_state(seat)) if self.cheat else guide.advice(seat))
        try:
            return self._game.action(self._search(seat, advice.id if advice else None, rng.getrandbits(64)))
        except NoWorldError:
            first = next(iter(self._game.program.strategies), None)
            return advice or (Strategy(self._game, first).choose(seat, rng) if first else pick(actions, rng))
        except SpecError as error:
            note = "search met this in a game that it imagined"
            raise SpecError(*(replace(each, notes=(*each.notes, note)) for each in error.diagnostics)) from None

    def _search(self, seat: Seat, advised: int | None, seed: int) -> int:
        guide, state = self.guide, true_state(seat)
        linked = searcher(self._game.compiled, guide.name if guide else None, tracked=bool(guide and guide.has_beliefs))
        with linked.sandbox.lock:
            while True:
                try:
                    tree = self.think(seat, Arena(linked, len(state.history), len(state.offer)), advised, Random(seed))
                except HeapGrewError:
                    continue
                return best_move(tree, advised=advised is not None)

    def think(self, seat: Seat, arena: Arena, advised: int | None, rng: Random) -> Tree:
        model, me = self._game.model, seat.number
        foes = (
            0 if model.cooperative else sum(1 << foe for foe in range(model.players) if foe in self.foes and foe != me)
        )
        # A seed fixes the order of a shuffled zone, which a cheat may see, but also the dice, which it may not.
        keeps_chance = self.cheat and true_state(seat).seed is not None and len(model.outcomes) == len(model.kinds)
        arena.set(search, me=me, foes=foes, cheat=me if self.cheat else NOBODY, keeps_chance=keeps_chance)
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
        if self.playouts:
            most = min(self.playouts, MOST_DEALS)
            return deal(seat, arena, rng, most=most, resamples=isqrt(self.playouts), work=inf)
        return deal(seat, arena, rng, most=MOST_DEALS, resamples=MOST_DEALS, work=self.work / 3)


def _default_guide(game: Rules) -> str:
    """The spec's first strategy, unless beliefs make it so slow that many random playouts are worth more.

    Random partners teach nothing, so in a cooperative game it is used however slow it is.
    """
    name = next(iter(game.program.strategies), "random")
    return name if name == "random" or game.model.cooperative or not Strategy(game, name).has_beliefs else "random"
