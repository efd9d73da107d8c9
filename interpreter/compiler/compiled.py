"""A program's machine code. It is lowered once, and each mode is compiled when it is first needed."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from interpreter.compiler import entries
from interpreter.compiler.formulas import Formulas, constant_function
from interpreter.compiler.layout import Layout
from interpreter.compiler.lowering import inspection
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.lowering.steps import kept_types, lower_game
from interpreter.compiler.passes.lines import Lines
from interpreter.compiler.passes.tabulation import Tabulation
from interpreter.compiler.unit import Unit
from interpreter.diagnostics import Diagnostic, SpecError, limits
from interpreter.ir.locking import compiled_once
from interpreter.ir.nodes import Function
from interpreter.language.program import Assign, Formula, If, Invoke, Program, Step, walk
from interpreter.language.types import Many
from interpreter.runtime.registers import STATE, Header, header, registers
from interpreter.runtime.sandbox import Sandbox, disabled_passes

if TYPE_CHECKING:
    from interpreter.compiler.beliefs.modules import Beliefs
    from interpreter.compiler.learning.modules import Learning

_MOST_STACKED = 2**22  # words
_DRAWING = registers.address_of("drawing")
_QUIET = {header.address_of(name): 0 for name in ("manual", "tracing", "holding")}


def _footprint(type: object) -> int:
    return type.most * (1 + _footprint(type.item)) if isinstance(type, Many) else 0


def _frame(step: Step) -> int:
    return 8 + 2 * len(kept_types(step)) + len(getattr(step, "args", ()))


def _lists(step: Step) -> int:
    return sum(map(_footprint, kept_types(step)))


def _deepest(steps: list[Step], size: Callable[[Step], int], known: dict[Step, int]) -> int:
    """The most that some steps keep at one time, up to a recursive call. A block gives back what it has kept."""
    for step in steps:
        if step not in known:
            inner = () if isinstance(step, Invoke) and step.is_recursive else step.blocks
            known[step] = size(step) + max((_deepest(block, size, known) for block in inner), default=0)
    lasting = [known[step] for step in steps if isinstance(step, Assign | If | Invoke)]
    return sum(lasting) + max((known[step] for step in steps if not isinstance(step, Assign | If | Invoke)), default=0)


def _layout_of(program: Program, lines: Lines) -> Layout:
    """Without recursion no step runs twice at once, so the stack needs no more than all of them keep."""
    steps = list(walk([*program.steps, *(trial.body for trial in program.trials)]))
    recursive = [step.procedure for step in steps if isinstance(step, Invoke) and step.is_recursive]

    def room(size: Callable[[Step], int]) -> int:
        known: dict[Step, int] = {}
        again = max((len(each.params) + 2 + _deepest(each.body, size, known) for each in recursive), default=0)
        return sum(map(size, steps)) + limits.RECURSION * again

    derived = lines.first_counts() + [0] * len(program.model.histories)  # the hashes of `lowering.positions`
    return Layout(program.model, room(_frame), min(_MOST_STACKED, room(_lists)), derived)


class Compiled:
    def __init__(self, program: Program) -> None:
        self.lines = Lines([] if "lines" in disabled_passes else program.steps, program.model.cell_count)
        self.program, self.layout = program, _layout_of(program, self.lines)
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
    def rollouts(self) -> Sandbox:
        """It takes the answer to the decision at which a state waits, and draws all later ones."""
        sandbox = self.unit.link([entries.step(self.unit, self.game)], _QUIET, hot=True)
        sandbox.words[_DRAWING] = 1  # not a constant: folding would remove the pauses, and no state could be resumed
        return sandbox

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
