"""A program's machine code. It is lowered once, and each mode is compiled when it is first needed."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from interpreter.compiler import entries
from interpreter.compiler.formulas import Formulas, constant_function
from interpreter.compiler.lowering import inspection
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.lowering.steps import lower_game
from interpreter.compiler.passes.lines import Lines
from interpreter.compiler.passes.tabulation import Tabulation
from interpreter.compiler.stack import layout_for
from interpreter.compiler.unit import Unit
from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.ir.locking import compiled_once
from interpreter.ir.nodes import Function
from interpreter.language.program import Formula, Program
from interpreter.runtime.linking import disabled_passes
from interpreter.runtime.registers import STATE, Header, header, registers
from interpreter.runtime.sandbox import Sandbox

if TYPE_CHECKING:
    from interpreter.compiler.beliefs.modules import Beliefs
    from interpreter.compiler.learning.modules import Learning

_DRAWING = registers.address_of("drawing")
_QUIET = {header.address_of(name): 0 for name in ("manual", "tracing", "holding")}


class Compiled:
    def __init__(self, program: Program) -> None:
        self.lines = Lines([] if "lines" in disabled_passes else program.steps, program.model.cell_count)
        self.program, self.layout = program, layout_for(program, self.lines)
        self.unit = Unit(model := program.model, self.layout)
        self.unit.lines = self.lines
        tabulation = Tabulation(lambda formula: constant_function(model, formula)())
        self.unit.passes[:0] = [self.lines] if "tabulation" in disabled_passes else [self.lines, tabulation]
        self._inspectors: dict[int, Sandbox] = {}

    @compiled_once
    def first_state(self) -> bytes:
        words = array("q", [0] * Header.SIZE) + self.layout.first_table()
        words[header.address_of("top") - STATE] = self.layout.stack
        return words.tobytes()

    @compiled_once
    def game(self) -> Function:
        """The IR. Raises SpecError if the steps nest too deeply for the compiler."""
        try:
            return lower_game(self.unit, self.program.steps)
        except RecursionError:
            message = "steps, choices and expressions together nest deeper than the limit of what can be compiled"
            hint = "ask in several steps, or keep a part of the result with `let`"
            raise SpecError(Diagnostic("limit", message, self.program.model.span, hint)) from None

    @compiled_once
    def stepping(self) -> Sandbox:
        """It pauses at each decision. The state says whether it also pauses at chance, and whether it writes events."""
        return self.unit.link([entries.step(self.unit, self.game)], {_DRAWING: 0})

    @compiled_once
    def playouts(self) -> Sandbox:
        """It plays whole random games."""
        entry = entries.playouts(self.unit, self.game, self.unit.pool.list_of(array("q", self.first_state)))
        return self.unit.link([entry], {**_QUIET, _DRAWING: 1}, hot=True)

    @compiled_once
    def beliefs(self) -> Beliefs:
        from interpreter.compiler.beliefs.modules import Beliefs

        return Beliefs(self.program, self.unit, self.game)

    @compiled_once
    def learning(self) -> Learning:
        from interpreter.compiler.learning.modules import Learning  # most commands never need it

        return Learning(self.program, self.beliefs, self.game, self.first_state)

    def inspector(self, pause: int) -> Sandbox:
        """Its entry points are `inspection.choices` and `inspection.verdict`."""
        if pause not in self._inspectors:
            unit, wait, functions = Unit(self.program.model, self.layout), self.unit.asks[pause - 1], []
            for lower in (inspection.choices, inspection.verdict):
                w = Lowering(unit, wait.ask.span)
                w.metered = False  # it does a small part of what listing the moves has done
                functions.append(entries.entry(lower.__name__, w, lambda: lower(w, wait)))  # noqa: B023
            self._inspectors[pause] = unit.link(functions)
        return self._inspectors[pause]

    def formulas(self, formulas: Sequence[Formula]) -> list[Callable[..., Any]]:
        """Functions of a state's bytes and of each formula's arguments, which raise SpecError if they fault."""
        return Formulas(self.program.model, self.layout, formulas).functions()
