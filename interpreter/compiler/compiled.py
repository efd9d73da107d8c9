"""A program's functions, each compiled when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from interpreter.compiler import asks, builtins, steps
from interpreter.compiler.context import Context, Mode, number_pauses
from interpreter.compiler.expressions import frozen
from interpreter.compiler.runtime import Table
from interpreter.compiler.unit import explain_fault, too_intricate
from interpreter.compiler.writer import Writer
from interpreter.diagnostics import SpecError
from interpreter.language.model import Model
from interpreter.language.program import Ask, Formula, Program, Step
from interpreter.language.tree import Local

Function = Callable[..., Any]

__all__ = ["Compiled", "builtins", "constant_function"]  # importing `builtins` is what enters them


def _formula(model: Model, formula: Formula, *, live: bool, guessing: bool = False) -> Function:
    w = Writer(model, formula.expr.span, guessing=guessing)
    w.names = {param: w.fresh() for param in formula.params}
    with w.main([*(("K", "mind") if guessing else ()), *w.names.values()], live=live):
        w.line(f"return {frozen(w, formula.expr)}")
    return w.function()


def constant_function(model: Model, formula: Formula) -> Function:
    """A function of a formula's parameters alone, which raises SpecError if it faults."""
    function = _formula(model, formula, live=False)

    def explained(*args: Any) -> Any:
        try:
            return function(*args)
        except (TypeError, ZeroDivisionError) as error:
            raise explain_fault(error) or error from None

    return explained


class Compiled:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.table = Table(program.model)
        self.initial = self.table.initial
        self._pauses = number_pauses(program)
        self.asks = {number: step for step, number in self._pauses.items() if isinstance(step, Ask)}
        self._frames: dict[Step, list[Local | None]] = {}
        self._inspectors: dict[int, Function] = {}
        self._within_limits = False

    @cached_property
    def seeded(self) -> Function:
        return self._game("seeded")

    @cached_property
    def traced(self) -> Function:
        return self._game("traced")

    @cached_property
    def random(self) -> Function:
        return self._game("random")

    def check_nesting(self) -> None:
        """Raises SpecError if the steps nest too deeply, which only compiling shows."""
        if not self._within_limits:
            _ = self.seeded

    def _game(self, mode: Mode) -> Function:
        w = Context(self.program, self.table, self._pauses, mode)
        try:
            steps.write_game(w, self.program.steps)
        except RecursionError:
            raise SpecError(too_intricate(w.span)) from None
        self._frames.update(w.frames)
        self._within_limits |= w.within_limits  # no mode nests less deeply than `seeded`
        return w.function()

    def inspector(self, pause: int) -> Function:
        """See `asks.inspector`."""
        if pause not in self._inspectors:
            ask = self.asks[pause]
            self._inspectors[pause] = asks.inspector(self.program.model, ask, self._frames[ask])
        return self._inspectors[pause]

    def formula(self, formula: Formula, *, guessing: bool = False) -> Function:
        """A function of the data and the formula's parameters; if guessing, with `K` and `mind` between them."""
        return _formula(self.program.model, formula, live=True, guessing=guessing)
