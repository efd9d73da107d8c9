"""Local search, for what the rules reveal only by their effects: a move that was allowed, a branch that was taken.

The masks know nothing of it, so proposals keep failing. At each failure the search first probes the hidden zones, and
adds what it learns to the masks. Where that teaches nothing it changes something unseen at random, and keeps the change
if the replay comes at least as far. Either way it replays only from the first step that differs.
"""

from bisect import bisect_left
from collections.abc import Iterator
from random import Random
from typing import Final

from interpreter.knowledge.entries import Moved, Shown, is_single
from interpreter.knowledge.resampling.constraints import Constraints
from interpreter.knowledge.resampling.network import FlowNetwork
from interpreter.knowledge.resampling.probing import Demand, leaving, probe
from interpreter.knowledge.resampling.proposals import Proposer
from interpreter.knowledge.resampling.replay import Failure, Proposal, Run, Target, options_at
from interpreter.knowledge.resampling.script import Choose, Draw, Known, Roll, Step

RESTARTS: Final = 25
PATIENCE: Final = 500  # changes in a row that come no further than before, after which the search gives up
PROBE_EVERY: Final = 25  # changes, while stuck at one failure
EXPOSED_TRIES: Final = 12  # changes to the pieces that a failure exposed, before any probe
MOST_CONFLICTS: Final = 8
MOST_ZONES: Final = 6  # to probe for one failure


class Repair:
    def __init__(self, target: Target, network: FlowNetwork, start: Run, kinds: list[int], rng: Random) -> None:
        self.target, self.network, self.rng = target, network, rng
        self.model, self.steps = start.witness.model, target.part.steps
        self.proposal, self.constraints = Proposal(kinds, {}), Constraints(network, rng)
        self.run = start.copy()
        self.trail: list[Run] = []
        self.failure = target.play(self.run, self.proposal, rng, 0, self.trail)
        self.furthest = self._conflicts = 0
        self._demands: dict[tuple[int, int], Demand] = {}  # by the entry that failed, and slot
        part = target.part
        self._pieces = [(at, stretch) for at, stretch, _ in part.touches if not is_single(part.masks[stretch])]
        self._picks = [(step.at, index) for index, step in enumerate(self.steps) if _is_free(step)]

    def search(self, *, probing: bool = True) -> Run | None:
        """A run that matches the log, or None. Among a few pieces, probes cost more than they save."""
        best, stalled, stuck = (0, 0), 0, 0
        while (failure := self.failure) and stalled < PATIENCE and self._conflicts < MOST_CONFLICTS and self.trail:
            exposed = self._exposed(failure)
            if exposed and (stuck < EXPOSED_TRIES or stuck % 2):
                self._have_fewer(failure, exposed)
            elif not probing or (stuck - EXPOSED_TRIES * bool(exposed)) % PROBE_EVERY or not self._learn(failure):
                self._change_one(failure)
            stuck = stuck + 1 if self.failure and self.failure.matched == failure.matched else 0
            best, stalled = (failure[:2], 0) if failure[:2] > best else (best, stalled + 1)
            self.furthest = best[0]
        return None if self.failure else self.run

    def _exposed(self, failure: Failure) -> list[tuple[int, list[int]]]:
        """If the replay showed pieces where the seat saw nothing of the sort: each unseen one of their kinds.

        Each comes with all that lies in its zone.
        """
        if failure.likeness != 1 or not isinstance(failure.stray, Moved | Shown):
            return []
        shown, kinds, masks = {spot.kind for spot in failure.stray.spots}, self.proposal.kinds, self.network.masks
        zones = self.network.lying(self.steps[failure.step].at + 1).values()
        return [(edge, zone) for zone in zones for edge in zone if kinds[edge] in shown and not is_single(masks[edge])]

    def _have_fewer(self, failure: Failure, exposed: list[tuple[int, list[int]]]) -> None:
        """Change one exposed piece, and let none of the pieces beside them take its kind."""
        kinds, (edge, _) = self.proposal.kinds, self.rng.choice(exposed)
        masks = self.constraints.masks.copy()
        for each in [edge, *(each for _, zone in exposed for each in zone if kinds[each] != kinds[edge])]:
            masks[each] &= ~(1 << kinds[edge])
        if changed := self.constraints.applied_to(kinds, failure.matched, masks):
            self._try(failure, Proposal(changed, self.proposal.picks.copy()))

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
            edges = self._unspared(zones[slot], leaving(self.target, failure.step, slot))
            constraints = self.constraints.after(demand, edges)
            kinds = constraints.applied_to(self.proposal.kinds, failure.matched)
            if kinds is None:
                # This constraint or an earlier one is a wrong guess, and there is no telling which.
                self._conflicts += 1
                self._demands.clear()
                if self.rng.random() < 0.5:
                    constraints = Constraints(self.network, self.rng).after(demand, edges)
                    kinds = constraints.applied_to(self.proposal.kinds, failure.matched)
            if kinds is not None:
                self.constraints = constraints
                self._try(failure, Proposal(kinds, self.proposal.picks.copy()), whatever_comes=True)
                return True
        return False

    def _is_actors(self, slot: int, run: Run) -> bool:
        return run.machine.actor is not None and self.model.slots[slot].owner == run.machine.actor

    def _unspared(self, edges: list[int], spared: list[int]) -> list[int]:
        rest = []
        for edge in edges:
            if self.proposal.kinds[edge] in spared:
                spared.remove(self.proposal.kinds[edge])
            else:
                rest.append(edge)
        return rest

    def _change_one(self, failure: Failure) -> None:
        """Change one piece, roll or choice."""
        end = self.steps[failure.step + 1].at if failure.step + 1 < len(self.steps) else len(self.target.entries)
        stretch, index = self._recent(self._pieces, end), self._recent(self._picks, end)
        if index is not None and (stretch is None or self.rng.random() < 0.5):
            step = self.steps[index]
            assert isinstance(step, Roll | Choose)
            if options := options_at(self.trail[index].machine, step):
                picks = self.proposal.picks | {index: self.rng.choice(options)}
                self._try(failure, Proposal(self.proposal.kinds, picks))
        elif stretch is not None:
            constraints = self.constraints if self.rng.random() < 0.8 else Constraints(self.network, self.rng)
            masks = constraints.masks.copy()
            masks[stretch] &= ~(1 << self.proposal.kinds[stretch])
            if kinds := constraints.applied_to(self.proposal.kinds, failure.matched, masks):
                self._try(failure, Proposal(kinds, self.proposal.picks.copy()))

    def _recent(self, suspects: list[tuple[int, int]], end: int) -> int | None:
        """One of the suspects from before an entry: the more recent, the more likely."""
        count = bisect_left(suspects, (end,))
        if not count:
            return None
        back = self.rng.randrange(count) if self.rng.random() < 0.3 else int((count + 1) ** self.rng.random()) - 1
        return suspects[count - 1 - min(back, count - 1)][1]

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


def repairs(target: Target, proposer: Proposer, start: Run, rng: Random) -> Iterator[Repair]:
    """Searches to try in turn, each from a fresh proposal."""
    network = FlowNetwork(target.part, rng)
    for _ in range(RESTARTS):
        kinds = network.fill(proposer.propose(rng))
        if network.mend(kinds, network.masks, 500):
            yield Repair(target, network, start, kinds, rng)


def _is_free(step: Step) -> bool:
    """Whether a step is unseen, and is not settled by the kinds of the pieces."""
    return step.is_free if isinstance(step, Choose) else isinstance(step, Roll)
