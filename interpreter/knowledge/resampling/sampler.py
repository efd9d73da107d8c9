"""Sample one part of a script: by rejection, which keeps the frequencies right, and failing that by repair."""

from functools import cached_property
from random import Random
from typing import Final

from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.knowledge.entries import Acted
from interpreter.knowledge.resampling.backjumping import Backjumper
from interpreter.knowledge.resampling.proposals import Proposer
from interpreter.knowledge.resampling.repair import repairs
from interpreter.knowledge.resampling.replay import Run, Target
from interpreter.knowledge.resampling.roll_inference import infer_rolls
from interpreter.knowledge.resampling.script import FOREVER, Roll
from interpreter.knowledge.resampling.setup_inference import infer_masks, setup_length

FAIR_STEPS: Final = 12_000  # spent on independent proposals before any is repaired
FAIR_TRIES: Final = (4, 200)  # at least, and at most
GUESSES: Final = 8  # proposals whose unseen rolls are changed to what was heard
MOST_JUMPS: Final = 4_000  # back to an unseen choice, over all the proposals
MOST_BARRED: Final = 4_000  # more proposals, that fail because some piece could not have been chosen


class Sampler:
    """Samples one part. Its caches depend only on the seat's entries, so samples are independent."""

    def __init__(self, target: Target, start: Run, inferred: dict[int, dict[int, int]] | None) -> None:
        """`inferred` is the script's cache of what its set-up gave away, or None if the part is a later round."""
        self.target, self.start, self._inferred = target, start, inferred
        self._proposer = Proposer(target.part, start.witness.model)
        self._setup_length = 0 if inferred is None else setup_length(target.entries)
        self._has_rolls = any(isinstance(step, Roll) for step in target.part.steps)

    def sample(self, rng: Random) -> Run:
        """A run that matches the log. Raises SpecError if none is found."""
        return self._by_rejection(rng) or self._by_repair(rng)

    @cached_property
    def _informed_proposer(self) -> Proposer:
        """One that knows what the set-up gave away."""
        inferred, length, part = self._inferred, self._setup_length, self.target.part.copy()
        assert inferred is not None
        if length not in inferred:
            inferred[length] = infer_masks(self.target.entries[:length], self.start)
        for stretch, mask in inferred[length].items():
            part.masks[stretch] &= mask
        return Proposer(part, self.start.witness.model) if all(part.masks) else self._proposer

    def _by_rejection(self, rng: Random) -> Run | None:
        target, start, part, proposer = self.target, self.start, self.target.part, self._proposer
        tries = min(max(FAIR_STEPS // (len(part.steps) + 1), FAIR_TRIES[0]), FAIR_TRIES[1])
        fair = tries if part.stop == FOREVER else 0  # frequencies do not matter in a finished round
        guessing = GUESSES if self._has_rolls else 0
        backjumper = Backjumper(target, start, rng)
        attempt = barred = 0
        while attempt < max(tries, fair + guessing) and backjumper.jumps < MOST_JUMPS and barred < MOST_BARRED:
            if (kinds := proposer.propose(rng)) is None:
                break
            proposal, run, failure = backjumper.play(kinds, proposer)
            if failure is None:
                return run
            if proposal.barred:  # such a failure is cheap, and a repair is bad at it
                barred += 1
                continue
            if fair <= attempt < fair + guessing and (found := infer_rolls(target, start, proposal, run, failure, rng)):
                return found
            if failure.stray is not None and failure.matched <= self._setup_length > 0:
                proposer = self._informed_proposer
            attempt += 1
        return None

    def _by_repair(self, rng: Random) -> Run:
        furthest = self.start.matched
        for repair in repairs(self.target, self._proposer, self.start, rng):
            if found := repair.search():
                return found
            furthest = max(furthest, repair.furthest)
        raise self._error(furthest if furthest > self.start.matched else len(self.target.entries))

    def _error(self, furthest: int) -> SpecError:
        model = self.start.witness.model
        acts = [entry for entry in self.target.entries[: furthest + 1] if isinstance(entry, Acted)]
        form = model.forms[acts[-1].form] if acts else None
        after = f"move {len(acts)} ('{form.name}')" if form else "the set-up"
        message = f"no other deal was found that fits what this seat has seen: each one goes differently at {after}"
        hint = "if the rules give something away there about hidden pieces, state it with a `tell` or `show` step"
        return SpecError(Diagnostic("cannot-resample", message, form.span if form else model.span, hint))
