"""A compilation unit: what the functions that are linked together share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from interpreter.compiler.events import Site
from interpreter.compiler.faults import Fault, too_much_memory
from interpreter.compiler.layout import Layout
from interpreter.compiler.passes.fusion import fuse
from interpreter.compiler.passes.hoisting import hoist
from interpreter.compiler.passes.lines import Lines
from interpreter.compiler.values import Pool
from interpreter.diagnostics import SpecError
from interpreter.ir.nodes import Function
from interpreter.language.model import Model
from interpreter.language.program import Ask, Trial
from interpreter.language.tree import Expr, Local
from interpreter.runtime.linking import compile_module, disabled_passes
from interpreter.runtime.registers import CELLS, OUT_OF_MEMORY, registers
from interpreter.runtime.sandbox import FAULT, Sandbox

_FAULT_VALUES = registers.address_of("first_value")


@dataclass(frozen=True)
class Wait:
    """A place at which a game waits for a decision."""

    ask: Ask
    constants: dict[Local, int]  # the locals there whose values are known
    offsets: dict[Local, int]  # and for the others, where they were saved, from `header.frame`


class Unit:
    def __init__(self, model: Model, layout: Layout | None, base: int | None = None) -> None:
        """Without a layout, its functions read no state. Its constants lie from `base` on, or after the state."""
        self.model, self._layout = model, layout
        self.pool = Pool(base or (layout.end if layout else CELLS))
        self.faults: list[Fault] = []
        self.sites: list[Site] = []
        self.asks: list[Wait] = []  # `header.pause` counts them from 1
        self.texts: list[str] = []  # the words between which a sentence chooses
        self.trials: dict[Trial, Function] = {}
        self.lines = Lines([], 0)
        self.passes: list[Callable[[Expr], Expr]] = [
            rewrite for name, rewrite in (("fusion", fuse), ("hoisting", hoist)) if name not in disabled_passes
        ]
        self._tables: dict[object, int] = {}

    @property
    def layout(self) -> Layout:
        assert self._layout
        return self._layout

    def add_fault(self, fault: Fault) -> int:
        """Gives the number by which compiled code names it."""
        self.faults.append(fault)
        return len(self.faults)

    def table(self, key: object, make: Callable[[], list[int]]) -> int:
        """A constant list, which is made once."""
        if key not in self._tables:
            self._tables[key] = self.pool.list_of(make())
        return self._tables[key]

    @cached_property
    def kind_of(self) -> int:
        return self.pool.list_of(self.model.kind_of)

    def registers(self) -> dict[int, int]:
        """The registers that describe the game, by address."""
        if not self._layout:
            return {}
        return self._layout.registers | {
            registers.address_of("kind_of"): self.kind_of,
            registers.address_of("first_of_kind"): self.pool.list_of(kind.pieces.start for kind in self.model.kinds),
            registers.address_of("stack_end"): self._layout.end - self._layout.frames,
        }

    def link(self, entries: list[Function], mode: Mapping[int, int] = {}, *, hot: bool = False) -> Sandbox:
        """Compile some entry points. `mode` gives more words that never change, by address."""
        known = {**self.registers(), **mode}
        return Sandbox(compile_module(entries, known, hot=hot), known, self.pool.base, self.pool.words)

    def error(self, sandbox: Sandbox) -> SpecError:
        """The fault at which the sandbox's last call stopped."""
        number = sandbox.words[FAULT]
        if number == OUT_OF_MEMORY:
            return SpecError(too_much_memory(self.model.span).diagnostic)
        if number < 0:
            raise LookupError("a piece is not in the zone in which it is said to be")
        return SpecError(self.faults[number - 1].met(*sandbox.words[_FAULT_VALUES : _FAULT_VALUES + 2]))
