"""Which rules a game came to, and which no game did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from interpreter.diagnostics import Span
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
    plural: str  # the sentence for several like it, with {} for their names
    cell: str = ""  # the cell of a table in whose steps it stands, as `row.column`
    is_implied: bool = False  # whether those steps never ran, which says this too


@dataclass(frozen=True)
class Coverage:
    rules: int
    gaps: list[Gap]

    @property
    def reached(self) -> int:
        return self.rules - len(self.gaps)

    @property
    def listed(self) -> list[Gap]:
        """The gaps for people to read: a card that was never played has one, whatever it would have done."""
        return [gap for gap in self.gaps if not gap.is_implied]


def coverage(game: Rules, covered: Collection[int], offered: Collection[str]) -> Coverage:
    """`covered` holds the branches that were reached, and `offered` the actions that were ever legal."""
    branches = [*game.model.branches, *_left_out(game)]
    cells = {index: each for index, each in enumerate(branches) if _is_cell(each)}
    namesakes = Counter(each.name for each in branches if each.kind == "action")
    gaps = []
    for index, branch in enumerate(branches):
        if index not in covered:
            around = [at for at, cell in cells.items() if cell.span != branch.span and _holds(cell.span, branch.span)]
            # Rows may share their steps through a YAML alias, and then one that ran is enough.
            ran = [at for at in around if at in covered]
            cell = cells[(ran or around)[0]].name if around else ""
            sentences = _sentences(branch, offered, cell, namesakes[branch.name] > 1)
            gaps.append(Gap(branch.kind, branch.name, branch.span, *sentences, cell, bool(around) and not ran))
    return Coverage(len(branches), sorted(gaps, key=lambda gap: (gap.span.file, gap.span.start)))


def _is_cell(branch: Branch) -> bool:
    """Whether it is the steps in a table's cell, such as a card's effect. Any other `then` points at its key."""
    return branch.kind == "then" and branch.span.text.strip("\"'") != "then"


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and outer.source == inner.source


def _left_out(game: Rules) -> list[Branch]:
    """Actions and endings that nothing leads to, and that are therefore not among the model's branches."""
    known = {(branch.kind, branch.name) for branch in game.model.branches}
    actions = section(game.document, "actions")
    declared = [Branch("action", name, key.span) for name, key in (actions.keys if actions else {}).items()]
    declared += [Branch("ending", ending.name, ending.span) for ending in game.model.endings]
    return [branch for branch in declared if (branch.kind, branch.name) not in known]


def _sentences(branch: Branch, offered: Collection[str], cell: str, has_namesake: bool) -> tuple[str, str]:
    """For this branch alone, and for several that are like it."""
    name = " ".join(branch.name.split())
    match branch.kind:
        case "action":
            which = f" of `{cell}`" if cell else f" at line {branch.span.line}" if has_namesake else ""
            # What was offered is known by name alone, so it may have been the namesake.
            passed_over = "never taken" if has_namesake else "legal, but never chosen"
            fate = passed_over if name in offered else "never legal"
            return f"the action '{name}'{which} was {fate}", f"the actions {{}} were {fate}"
        case "ending":
            return f"the ending '{name}' was never reached", "the endings {} were never reached"
        case "phase":
            return f"the phase '{name}' was never played", "the phases {} were never played"
        case "stuck":
            return "nobody was ever stuck here, so `if_stuck` never ran", ""
        case "loop":
            return f"the loop `{name}` never ran", ""
        case "else":
            return f"`{name}` was never false", ""
    if _is_cell(branch):
        return f"the steps of `{name}` never ran", "the steps of {} never ran"
    return f"`{name}` was never true", ""
