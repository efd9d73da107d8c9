"""Which rules a game came to, and which no game did."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from interpreter.compiler.events import Reached
from interpreter.diagnostics import Span, SpecError
from interpreter.engine import Rules
from interpreter.language.model import Branch
from interpreter.spec.lookup import section


@dataclass(frozen=True)
class Gap:
    """A rule that never occurred."""

    kind: str
    name: str
    span: Span
    sentence: str


@dataclass(frozen=True)
class Coverage:
    rules: int
    gaps: list[Gap]

    @property
    def reached(self) -> int:
        return self.rules - len(self.gaps)


def reached(game: Rules, history: Sequence[int]) -> set[int]:
    """The branches that a game came to, found by playing it again with a trace."""
    found: set[int] = set()
    # Only some games are traced, so a fault here must not count, or the results would depend on which.
    with suppress(SpecError):
        state = game.traced()
        events = state.events
        assert events is not None
        try:
            for entry in history:
                if len(events) > 1000:
                    found.update(event.branch for event in events if type(event) is Reached)
                    events.clear()
                state.step(entry)
        finally:
            found.update(event.branch for event in events if type(event) is Reached)
    return found


def coverage(game: Rules, covered: Collection[int], offered: Collection[str]) -> Coverage:
    """`covered` holds the branches that were reached, and `offered` the actions that were ever legal."""
    branches = [*game.model.branches, *_left_out(game)]
    gaps = [
        Gap(branch.kind, branch.name, branch.span, _sentence(branch, offered))
        for index, branch in enumerate(branches)
        if index not in covered
    ]
    return Coverage(len(branches), sorted(gaps, key=lambda gap: (gap.span.file, gap.span.start)))


def _left_out(game: Rules) -> list[Branch]:
    """Actions and endings that nothing leads to, and that are therefore not among the model's branches."""
    known = {(branch.kind, branch.name) for branch in game.model.branches}
    actions = section(game.document, "actions")
    declared = [Branch("action", name, key.span) for name, key in (actions.keys if actions else {}).items()]
    declared += [Branch("ending", ending.name, ending.span) for ending in game.model.endings]
    return [branch for branch in declared if (branch.kind, branch.name) not in known]


def _sentence(branch: Branch, offered: Collection[str]) -> str:
    name = " ".join(branch.name.split())
    match branch.kind:
        case "action":
            return f"the action '{name}' was " + ("legal, but never chosen" if name in offered else "never legal")
        case "ending":
            return f"the ending '{name}' was never reached"
        case "phase":
            return f"the phase '{name}' was never played"
        case "stuck":
            return "nobody was ever stuck here, so `if_stuck` never ran"
        case "loop":
            return f"the loop `{name}` never ran"
        case "else":
            return f"`{name}` was never false"
    return f"`{name}` was never true" if branch.span.text == "then" else f"the steps of `{name}` never ran"
