"""Lowering an expression for the sake of a feature, against the actor's picture."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from interpreter.compiler.beliefs.lowering import BeliefLowering
from interpreter.diagnostics import Span
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Label, Load, Value
from interpreter.language.tree import Expr
from interpreter.runtime.beliefs import picture
from interpreter.runtime.learning import facets
from interpreter.runtime.learning.records import learner

BUDGET: Final = learner.address_of("budget")
_POOL_WORK = 5  # for each piece of the game, of counting a pool by kind


class Sensing(BeliefLowering):
    """It gives up, in place of a fault, on what the actor cannot know, and on work beyond `learner.budget`."""

    _give_up: Label

    @contextmanager
    def attempt(self) -> Iterator[Label]:
        """A block that is left on giving up."""
        outer, self.cost = (self.rescue, getattr(self, "_give_up", Label()), self.cost), 0
        with self.block() as label:
            self._give_up, self.rescue = label, lambda fault, blamed: label
            with self.aside() as body:
                yield label
            self.spend(self.cost // 4)  # what lies outside loops, of which a run takes few branches
            self.body += body
        self.rescue, self._give_up, self.cost = outer

    def spend(self, work: Value, span: Span | None = None) -> None:
        if work != 0:
            left = self.variable(a.sub(Load(BUDGET), work), "left")
            self.leave(self._give_up, a.lt(left, 0))
            self.store(BUDGET, left)

    @contextmanager
    def metering(self, expr: Expr) -> Iterator[None]:
        """Every loop is paid for by its real length."""
        self.cost += 1
        yield

    def _by_kind(self, pieces: Expr) -> Value:
        items = self.variable(self.value(pieces), "pieces")
        with self.when(self.run(facets.any_unknown, items)):
            self.spend(_POOL_WORK * len(self.model.kind_of))
            self.set(items, self.make(picture.by_kind, items))
        return items
