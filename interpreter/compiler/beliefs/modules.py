"""A game's machine code that reads the tracker. Each module is compiled when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from interpreter.compiler.beliefs import matches
from interpreter.compiler.beliefs.picks import Picks
from interpreter.compiler.beliefs.strategies import Chooser
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.unit import Unit
from interpreter.compiler.values import decode
from interpreter.ir.nodes import Function
from interpreter.language.model import Form
from interpreter.language.program import Formula, Program, Tell, walk
from interpreter.language.tree import Expr, ListOf
from interpreter.language.types import WORDS
from interpreter.runtime.sandbox import Sandbox
from interpreter.runtime.tracker.blocks import Blocks


class Linked(NamedTuple):
    unit: BeliefUnit
    sandbox: Sandbox


class Guesses:
    """Formulas, each of a move of some form or else of a seat. Their entry points are numbered as they are."""

    def __init__(self, unit: BeliefUnit, formulas: Sequence[tuple[Formula, Form | None]]) -> None:
        chooser, self.unit, self._exprs = Chooser(unit), unit, [formula.expr for formula, _ in formulas]
        self.sandbox = unit.link([chooser.guess(*each) for each in formulas])

    def value(self, number: int, word: int) -> Any:
        """A formula's result. The items of a list that is written out each have their own type."""
        if isinstance(expr := self._exprs[number], ListOf):
            return tuple(map(self._decoded, expr.items, self.sandbox.items(word)))
        return self._decoded(expr, word)

    def _decoded(self, expr: Expr, word: int) -> Any:
        return self.unit.texts[word] if expr.type is WORDS else decode(expr.type, word, self.sandbox.words)


class Beliefs:
    def __init__(self, program: Program, unit: Unit, game: Function) -> None:
        """`game` has been lowered in the `unit`."""
        self._program, self._unit, self._game = program, unit, game
        tells = any(isinstance(step, Tell) for step in walk(program.steps))
        self.blocks = Blocks(program.model, unit.pool.base + len(unit.pool.words), tells=tells)
        self._advisers: dict[str, Linked] = {}
        self._matches: dict[tuple[str, ...], Linked] = {}

    def new_unit(self, onlookers: int = 1) -> BeliefUnit:
        return BeliefUnit(self._unit, self.blocks, onlookers)

    @cached_property
    def parts(self) -> Guesses:
        return Guesses(self.new_unit(), [(formula, None) for formula in self._program.parts.values()])

    @cached_property
    def previews(self) -> Guesses:
        return Guesses(self.new_unit(), [(preview.holes, form) for form, preview in self._program.previews.items()])

    @cached_property
    def picks(self) -> Picks:
        return Picks(self._program.model)

    def adviser(self, strategy: str) -> Linked:
        if strategy not in self._advisers:
            unit = self.new_unit()
            self._advisers[strategy] = Linked(
                unit, unit.link([Chooser(unit).advise(self._program.strategies[strategy])])
            )
        return self._advisers[strategy]

    def match(self, strategies: tuple[str, ...]) -> Linked:
        """It plays whole games, in which each seat follows one of these strategies, or plays at random."""
        if strategies not in self._matches:
            unit = self.new_unit(self._program.model.players if strategies else 0)
            lines = [self._program.strategies[name] for name in strategies]
            self._matches[strategies] = Linked(
                unit, matches.link(unit, self._program, self._game, lines, self.picks, None)
            )
        return self._matches[strategies]
