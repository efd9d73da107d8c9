"""What the writers of steps share: the mode, the numbered pauses, and the locals that a pause must keep."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Literal

from interpreter.compiler.expressions import frozen, value
from interpreter.compiler.runtime import Table
from interpreter.compiler.writer import Writer, tuple_of
from interpreter.language import layout
from interpreter.language.program import (
    Ask,
    Assign,
    Deal,
    Hold,
    Program,
    Roll,
    Sentence,
    Shuffle,
    Step,
    Voice,
    taken_from_top,
    walk,
)
from interpreter.language.tree import Expr, Local
from interpreter.language.types import WORDS

Mode = Literal["seeded", "traced", "random"]
Extent = tuple[int, int]
ENTRY = f"len(Z[{layout.HISTORY}]) - 1"


def number_pauses(program: Program) -> dict[Step, int]:
    """Every step at which some mode can pause, numbered in written order, so that a block's pauses form a run."""
    return {step: number for number, step in enumerate(filter(_can_pause, walk(program.steps)), 1)}


def _can_pause(step: Step) -> bool:
    match step:
        case Ask():
            return step.stage != "open"
        case Deal():
            return step.source.zone.lazy
        case Assign():
            top = taken_from_top(step.value)
            return top is not None and top[0].zone.lazy
        case Shuffle():
            return not step.zone.zone.lazy
    return isinstance(step, Roll | Hold)


class Context(Writer):
    """The function keeps its loops and branches. `at` is 0 while it runs; to resume, it is the number of a pause,
    and guards steer past every step until that pause is reached, which restores the locals.
    """

    def __init__(self, program: Program, table: Table, pauses: dict[Step, int], mode: Mode) -> None:
        super().__init__(program.model, program.model.span, strict=mode == "seeded")
        self.mode = mode
        self.traced = mode == "traced"
        self.components = table
        self.pauses = {step: number for step, number in pauses.items() if self.traced or isinstance(step, Ask)}
        self.frame: list[tuple[Local | None, str]] = []
        self.frames: dict[Step, list[Local | None]] = {}  # what each ask keeps, in order
        self.counts_repeats = False
        self._extents: dict[Step, Extent | None] = {}
        self.namespace.update(
            {name: getattr(table, name) for name in ("draw", "take", "odds", "shuffle", "swap", "reset")}
        )

    def extent(self, steps: list[Step]) -> Extent | None:
        """The first and last pause among some steps, if this mode has any there."""
        found: list[Extent] = []
        for step in steps:
            if step not in self._extents:
                own = [(self.pauses[step],) * 2] if step in self.pauses else []
                inner = [*own, *filter(None, map(self.extent, step.blocks))]
                self._extents[step] = (inner[0][0], inner[-1][1]) if inner else None
            found += filter(None, [self._extents[step]])
        return (found[0][0], found[-1][1]) if found else None

    def declare(self, local: Local | None, name: str | None = None) -> str:
        """A variable that lives on across pauses, until the present block ends."""
        name = name or self.fresh()
        self.frame.append((local, name))
        if local:
            self.names[local] = name
        return name

    @contextmanager
    def scope(self) -> Iterator[None]:
        size = len(self.frame)
        with self.temporaries():
            yield
        del self.frame[size:]

    def running(self, resumable: object = True) -> AbstractContextManager[None]:
        """Code that is passed over on the way to a pause."""
        return self.under("if not at") if resumable else nullcontext()

    def _kept(self, step: Step) -> list[str]:
        # Chance does not renew the budget of repeats, or a loop of rolls would never be stopped.
        return [name for _, name in self.frame] + ([] if isinstance(step, Ask) else ["fuel"])

    def pause(self, step: Step, *, actor: str = "None", odds: str | None = None, offer: str = "[]") -> None:
        self.line(f"V[{layout.AT}] = {self.pauses[step]}; V[{layout.FRAME}] = {tuple_of(self._kept(step))}")
        self.line(f"V[{layout.ACTOR}] = {actor}" + (f"; V[{layout.ODDS}] = {odds}" if odds else ""))
        self.line(f"return {offer}")

    def resume(self, step: Step) -> None:
        kept = self._kept(step)
        self.line("at = 0" + (f"; {tuple_of(kept)} = V[{layout.FRAME}]" if kept else ""))

    def emit(self, event: str, *args: str, voice: Voice | None = None) -> None:
        if self.traced:
            spoken = [value(self, voice.me) if voice.me else "None", str(voice.quiet)] if voice else []
            self.line(f"emit({event}({', '.join([*args, *spoken])}))")

    def words(self, sentence: Sentence | None) -> str:
        if sentence is None:
            return "None"
        return tuple_of([self.known(part) if isinstance(part, str) else self._hole(part) for part in sentence])

    def _hole(self, hole: Expr) -> str:
        return value(self, hole) if hole.type == WORDS else f"({self.known(hole.type)}, {frozen(self, hole)})"
