"""Find unseen choices from the variables that they set, once those are shown, as with a secret vote.

The seat does not witness which choice set a hidden variable, but the events of a proposed history say so. What is
inferred from them is a guess, which a replay tests.
"""

from collections.abc import Iterator
from typing import Any

from interpreter.compiler import events
from interpreter.knowledge.entries import Uncovered
from interpreter.knowledge.resampling.replay import Failure, Proposal, Run, Target
from interpreter.knowledge.resampling.script import Choose


class ShownChoices:
    def __init__(self, target: Target, start: Run) -> None:
        self.target, self.model, self._first = target, start.witness.model, len(start.machine.history)
        self.steps: set[int] = set()
        """The steps whose choices have come to light."""
        # By seat and form: the cell to which its one choice was copied, and the action that would write 0 there.
        self._copies: dict[tuple[int, int | None], tuple[int, int]] = {}
        self._copies_used = 0

    def correct(self, proposal: Proposal, run: Run, failure: Failure) -> list[int]:
        """If a run showed wrong values, rule out the choices that set them, and give their steps."""
        wrong = []
        for cell, acted, written, wanted in self._writes(run, failure):
            index = acted.entry - self._first
            if index >= 0 and isinstance(step := self.target.part.steps[index], Choose) and step.is_free:
                self.steps.add(index)
                if acted.values == (written,) and isinstance(written, int):
                    self._copies[step.seat, step.form] = cell, acted.action - written
                if written != wanted:
                    wrong.append((index, acted, written, wanted))
                    proposal.picks.pop(index, None)
                    proposal.refuted.setdefault(index, set()).add(acted.action)
        for index, acted, written, wanted in wrong:
            # The variable is probably a copy of the choice, so correct the choice by the error in the variable.
            if len(proposal.refuted[index]) > 1 and written in acted.values and type(written) is type(wanted) is int:
                stride = self.model.forms[self.model.form_index(acted.action)].strides[acted.values.index(written)]
                proposal.picks[index] = proposal.picks.get(index, acted.action) + (wanted - written) * stride
        return [index for index, *_ in wrong]

    def predict(self, proposal: Proposal, after: int) -> bool:
        """If an action copied its choice to a variable, infer that seat's later choices of it from the values shown.

        Does nothing, and gives False, if no new copy has come to light.
        """
        if len(self._copies) == self._copies_used:
            return False
        self._copies_used, part = len(self._copies), self.target.part
        choices = {step.at: (index, step) for index, step in enumerate(part.steps) if isinstance(step, Choose)}
        unshown: dict[int, tuple[int, int]] = {}  # by cell: the step, and the action that would write 0
        for at, entry in enumerate(self.target.entries[after : part.stop], after):
            if at in choices:
                index, step = choices[at]
                if copy := self._copies.get((step.seat, step.form)):
                    unshown[copy[0]] = index, copy[1]
            elif isinstance(entry, Uncovered):
                for cell, value in zip(entry.cells, entry.values or (), strict=False):
                    if cell in unshown and isinstance(value, int):
                        index, zero = unshown.pop(cell)
                        proposal.picks[index] = zero + value
                        self.steps.add(index)
        return True

    def _writes(self, run: Run, failure: Failure) -> Iterator[tuple[int, events.Acted, Any, Any]]:
        """For each cell of a show that failed: the action that set it, the value shown, and the value seen."""
        shown, entries = failure.stray, self.target.entries
        if not isinstance(shown, Uncovered) or not isinstance(seen := entries[failure.matched], Uncovered):
            return
        if shown.cells != seen.cells or shown.values is None or seen.values is None:
            return
        values = dict(zip(shown.cells, zip(shown.values, seen.values, strict=True), strict=True))
        happened, earlier = run.events(), sum(isinstance(entry, Uncovered) for entry in entries[: failure.matched])
        shows = [(at, event) for at, event in enumerate(happened) if isinstance(event, events.Uncovered)]
        audiences = {entry.seats for entry in entries if isinstance(entry, Uncovered) and entry.values is not None}
        stop = [at for at, event in shows if not event.secret or event.seats in audiences][earlier]
        for cell, acted in _last_actions(happened[:stop], set(values)):
            yield cell, acted, *values[cell]


def _last_actions(happened: list[events.Event], sought: set[int]) -> Iterator[tuple[int, events.Acted]]:
    """For each of these cells that was last set and not rolled, the last action before that."""
    found = []
    for event in reversed(happened):
        if isinstance(event, events.Changed | events.Rolled) and event.cell in sought:
            sought.remove(event.cell)
            if isinstance(event, events.Changed):
                found.append(event.cell)
        elif isinstance(event, events.Acted):
            yield from ((cell, event) for cell in found)
            found.clear()
            if not sought:
                return
