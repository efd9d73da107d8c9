"""The fallback for what the rules give away by their effects alone: a move that was allowed, a branch that was taken.

The masks know nothing of it, so proposals keep failing. At each failure the search first probes the hidden zones, and
adds what it learns to the masks. Where that teaches nothing it changes something unseen at random, and keeps the change
if the replay comes at least as far. Either way it replays only from the first step that differs.
"""

from bisect import bisect_left
from random import Random
from typing import Final

from interpreter.knowledge.entries import is_single
from interpreter.knowledge.resampling.network import Network
from interpreter.knowledge.resampling.probing import Demand, leaving, probe
from interpreter.knowledge.resampling.replay import Failure, Proposal, Run, Target, options_at
from interpreter.knowledge.resampling.script import Choose, Draw, Known, Roll

PATIENCE: Final = 500  # changes in a row that come no further than before, after which the search gives up
PROBE_EVERY: Final = 25  # changes, while stuck at one failure
MOST_ZONES: Final = 6  # to probe for one failure


class Repair:
    def __init__(self, target: Target, network: Network, start: Run, kinds: list[int], rng: Random) -> None:
        self.target, self.network, self.rng = target, network, rng
        self.model, self.steps = start.witness.model, target.part.steps
        self.proposal, self.masks = Proposal(kinds, {}), network.masks
        self.run = start.copy()
        self.trail: list[Run] = []
        self.failure = target.play(self.run, self.proposal, rng, 0, self.trail)
        self.furthest = 0
        self._demands: dict[tuple[int, int], Demand] = {}  # by the entry that failed, and slot
        part = target.part
        suspects = [(at, stretch) for at, stretch, _ in part.touches if not is_single(part.masks[stretch])]
        suspects += [(step.at, ~index) for index, step in enumerate(self.steps) if isinstance(step, Roll | Choose)]
        self._suspects = sorted(suspects)  # by when it stirred: a stretch, or the complement of a step

    def search(self) -> Run | None:
        """A run that matches the log, or None."""
        best, stalled, stuck = (0, 0), 0, 0
        while (failure := self.failure) and stalled < PATIENCE and self.trail:
            if stuck % PROBE_EVERY or not self._learn(failure):
                self._change_one(failure)
            stuck = stuck + 1 if self.failure and self.failure.matched == failure.matched else 0
            best, stalled = (failure[:2], 0) if failure[:2] > best else (best, stalled + 1)
            self.furthest = best[0]
        return None if self.failure else self.run

    def _learn(self, failure: Failure) -> bool:
        """Narrow the masks by what a probe finds, and go on from a proposal that fits them, even if it fails sooner."""
        zones, before = self.network.lying(self.steps[failure.step].at), self.trail[failure.step]
        slots = [slot for slot, edges in zones.items() if not all(is_single(self.network.masks[e]) for e in edges)]
        self.rng.shuffle(slots)
        slots.sort(key=lambda slot: ((failure.matched, slot) not in self._demands, not self._is_actors(slot, before)))
        for slot in slots[:MOST_ZONES]:
            demand = self._demands.get((failure.matched, slot))
            demand = demand or probe(self.target, before, self.proposal, failure, slot, self.rng)
            if demand is None:
                continue
            self._demands[failure.matched, slot] = demand
            # What was learnt before may have been a wrong guess, so in the end it is dropped.
            for known in (self.masks, self.masks, self.masks, self.network.masks):
                masks = self._meeting(demand, known, zones[slot], leaving(self.target, failure.step, slot))
                if proposal := self._within(masks, failure):
                    self.masks = masks
                    self._try(failure, proposal, whatever_comes=True)
                    return True
            del self._demands[failure.matched, slot]
        return False

    def _is_actors(self, slot: int, run: Run) -> bool:
        return run.machine.actor is not None and self.model.slots[slot].owner == run.machine.actor

    def _meeting(self, demand: Demand, known: list[int], edges: list[int], spared: list[int]) -> list[int]:
        masks, kinds, free = known.copy(), self.proposal.kinds, []
        for edge in edges:
            if kinds[edge] in spared:
                spared.remove(kinds[edge])
            else:
                free.append(edge)
        able = [edge for edge in free if masks[edge] & demand.kinds]
        for edge in free if demand.of_all else self.rng.sample(able, min(1, len(able))):
            masks[edge] &= demand.kinds
        return masks

    def _change_one(self, failure: Failure) -> None:
        """Change one piece, roll or choice: the more recent, the more likely."""
        end = self.steps[failure.step + 1].at if failure.step + 1 < len(self.steps) else len(self.target.entries)
        count = bisect_left(self._suspects, (end,))
        if not count:
            return
        back = self.rng.randrange(count) if self.rng.random() < 0.3 else int((count + 1) ** self.rng.random()) - 1
        suspect = self._suspects[count - 1 - min(back, count - 1)][1]
        if suspect >= 0:
            masks = (self.masks if self.rng.random() < 0.8 else self.network.masks).copy()
            masks[suspect] &= ~(1 << self.proposal.kinds[suspect])
            if proposal := self._within(masks, failure):
                self._try(failure, proposal)
            return
        step = self.steps[~suspect]
        assert isinstance(step, Roll | Choose)
        if ~suspect < len(self.trail) and (options := options_at(self.trail[~suspect].machine, step)):
            picks = self.proposal.picks | {~suspect: self.rng.choice(options)}
            self._try(failure, Proposal(self.proposal.kinds, picks))

    def _within(self, masks: list[int], failure: Failure) -> Proposal | None:
        kinds = self.proposal.kinds.copy()
        if not self.network.mend(kinds, masks, 25, failure.matched):
            return None
        return Proposal(kinds, self.proposal.picks.copy())

    def _try(self, failure: Failure, proposal: Proposal, whatever_comes: bool = False) -> None:
        start = self._first_difference(proposal, failure.step)
        if start is None:
            return
        run, trail = self.trail[start].copy(), self.trail[:start]
        outcome = self.target.play(run, proposal, self.rng, start, trail)
        if whatever_comes or outcome is None or outcome[:2] >= failure[:2]:
            self.proposal, self.run, self.trail, self.failure = proposal, run, trail, outcome

    def _first_difference(self, proposal: Proposal, last: int) -> int | None:
        old, new, first = self.proposal.kinds, proposal.kinds, None
        for index in range(last, -1, -1):
            step = self.steps[index]
            if isinstance(step, Known):
                continue
            stretches = (step.stretch,) if isinstance(step, Draw) else step.pieces if isinstance(step, Choose) else ()
            if any(each is not None and old[each] != new[each] for each in stretches):
                proposal.picks.pop(index, None)
                first = index
            elif proposal.picks.get(index) != self.proposal.picks.get(index):
                first = index
        return first
