"""How much room a paused game needs for its frames and its lists."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.compiler.layout import Layout
from interpreter.compiler.passes.lines import Lines
from interpreter.diagnostics import limits
from interpreter.language.program import (
    Ask,
    Assign,
    For,
    If,
    Invoke,
    Program,
    Step,
    walk,
)
from interpreter.language.tree import Const
from interpreter.language.types import Many


def kept_types(step: Step) -> list[object]:
    """The types of the values that a step keeps for later steps."""
    match step:
        case Assign():
            return [step.value.type]
        case For():
            return [step.local.type if isinstance(step.items, Const) else step.items.type]
        case Ask():
            return [choice.local.type for offer in step.offers for choice in offer.choices]
    return []


_MOST_STACKED = 2**22  # words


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


def layout_for(program: Program, lines: Lines) -> Layout:
    """Without recursion no step runs twice at once, so the stack needs no more than all of them keep."""
    steps = list(walk([*program.steps, *(trial.body for trial in program.trials)]))
    recursive = [step.procedure for step in steps if isinstance(step, Invoke) and step.is_recursive]

    def room(size: Callable[[Step], int]) -> int:
        known: dict[Step, int] = {}
        again = max((len(each.params) + 2 + _deepest(each.body, size, known) for each in recursive), default=0)
        return sum(map(size, steps)) + limits.RECURSION * again

    derived = lines.first_counts() + [0] * len(program.model.histories)  # the hashes of `lowering.repetitions`
    return Layout(program.model, room(_frame), min(_MOST_STACKED, room(_lists)), derived)
