"""Find unseen choices that fit a deal, by conflict-directed backjumping (Prosser, 1993).

When a replay fails, a rival's unseen choice is often to blame, and not the deal. So go back only as far as that choice
and make another. Starting again would need every vote of a game to come right at once.

The culprit is the first of these that applies:
- a piece that the rules did not let its player choose;
- the choice that last set a variable, if that was shown with another value than the seat saw (`choice_inference`);
- the latest unseen choice of each rival.
"""

from bisect import bisect_right
from math import prod
from operator import attrgetter
from random import Random
from typing import Final

from interpreter.knowledge.entries import Entry
from interpreter.knowledge.resampling.choice_inference import ShownChoices
from interpreter.knowledge.resampling.proposals import Proposer
from interpreter.knowledge.resampling.replay import Failure, Proposal, Run, Target
from interpreter.knowledge.resampling.script import Choose

JUMPS: Final = 500  # for one entry of the log, after which the deal is given up
FUTILE: Final = 8  # jumps that change nothing of a failure, after which the deal is blamed
RECENT: Final = 16  # steps before a failure, within which a choice is suspected without evidence
FORGET_EVERY: Final = 32  # deals, in case a choice that fitted one is what keeps the others from fitting


class Backjumper:
    """The search for one resample. Choices that were inferred for one deal are kept for the next."""

    def __init__(self, target: Target, start: Run, rng: Random) -> None:
        self.target, self.start, self.rng = target, start, rng
        self.steps, self.model = target.part.steps, start.witness.model
        self.jumps = self._deals = 0
        self._furthest = 0  # the last step at which a replay is likely to fail
        self._picks: dict[int, int] = {}  # of the last deal
        self._shown = ShownChoices(target, start)
        self._suspected: set[int] = set()  # the steps whose choices were made afresh

    def play(self, kinds: list[int], proposer: Proposer) -> tuple[Proposal, Run, Failure | None]:
        """Replay a deal with the best choices that can be found for it."""
        self._deals += 1
        kept = (self._shown.steps | self._suspected) & self._picks.keys() if self._deals % FORGET_EVERY else ()
        self._picks = {index: self._picks[index] for index in kept}
        proposal = Proposal(kinds, self._picks, allowed=dict.fromkeys(proposer.chosen, -1))
        # A new deal is likely to fail where others did, and an illegal move is cheaper to notice than a wrong entry.
        run, index, trusted = self.start.copy(), 0, self._furthest
        checkpoints: dict[int, Run] = {}
        strays: dict[int, list[Entry | None]] = {}  # by entry: what each failure there had in its place
        while failure := self.target.play(run, proposal, self.rng, index, checkpoints=checkpoints, trusted=trusted):
            self._furthest = max(self._furthest, failure.step)
            (tried := strays.setdefault(failure.matched, [])).append(failure.stray)
            if not checkpoints or len(tried) > JUMPS:
                break
            if proposal.barred:
                culprits = self._choose_other_pieces(proposal, proposer)
            elif culprits := self._shown.correct(proposal, run, failure):
                trusted = 0
                if self._shown.predict(proposal, failure.matched):
                    trusted = self._furthest = len(self.steps) - 1
            else:
                culprits, trusted = self._choose_afresh(proposal, failure, tried), 0
            if not culprits:
                break
            index = max(at for at in checkpoints if at <= min(culprits))
            run, checkpoints = checkpoints[index].copy(), {at: each for at, each in checkpoints.items() if at <= index}
            self.jumps += 1
        return proposal, run, failure

    def _choose_other_pieces(self, proposal: Proposal, proposer: Proposer) -> list[int]:
        """Draw again the components in which a piece was barred, with only the kinds that the rules allowed."""
        barred, culprits = proposal.barred.copy(), []
        for component in proposer.components:
            if not barred.isdisjoint(component.stretches):
                barred.difference_update(component.stretches)
                narrowed = component.narrowed(proposal.allowed)
                if narrowed is None or not proposer.redraw(narrowed, proposal.kinds, self.rng):
                    return []
                culprits += [proposer.chosen[stretch] for stretch in component.stretches if stretch in proposer.chosen]
        if barred:
            return []  # a piece that is in no component can be of no other kind
        for index in culprits:
            proposal.picks.pop(index, None)
        proposal.barred.clear()
        return culprits

    def _choose_afresh(self, proposal: Proposal, failure: Failure, strays: list[Entry | None]) -> list[int]:
        if len(strays) >= FUTILE and strays.count(strays[0]) == len(strays):
            return []
        stop = min(bisect_right(self.steps, failure.matched, key=attrgetter("at")), failure.step + 1)
        latest: dict[int, int] = {}  # by seat: the step
        for index in range(max(stop - RECENT, 0), stop):
            step = self.steps[index]
            if isinstance(step, Choose) and step.is_free and index in proposal.picks and index not in self._shown.steps:
                latest[step.seat] = index
        if len(strays) > 4 * prod(map(self._most_options, latest.values())):
            return []
        for index in latest.values():
            del proposal.picks[index]
            self._suspected.add(index)
        return list(latest.values())

    def _most_options(self, index: int) -> int:
        step = self.steps[index]
        return len(self.model.forms[step.form].ids) if isinstance(step, Choose) and step.form is not None else JUMPS
