"""The fallback for what the rules give away by their effects alone: a move that was allowed, a branch that was taken.

The masks know nothing of it, so proposals keep failing. A local search then changes something unseen near the point
of failure, replays from the first step that this alters, and keeps the change if the replay comes at least as far.
"""

from bisect import bisect_left
from collections.abc import Callable
from random import Random
from typing import Final

from interpreter.diagnostics import SpecError
from interpreter.engine import Machine
from interpreter.knowledge import entries
from interpreter.knowledge.entries import is_single
from interpreter.knowledge.resampling.network import Network
from interpreter.knowledge.resampling.replay import Failure, Proposal, Run, Target, options_at
from interpreter.knowledge.resampling.script import Choose, Draw, Known, Roll
from interpreter.language import layout

PATIENCE: Final = 600  # changes in a row that bring no progress, before the search gives up
FORGET: Final = 60  # and before it doubts the masks that it has learnt

Change = tuple[Proposal, list[int]]  # with the masks to keep if it helps


class Repair:
    def __init__(self, target: Target, network: Network, start: Run, kinds: list[int], rng: Random) -> None:
        self.target, self.network, self.rng = target, network, rng
        self.model, self.steps = start.machine.game.model, target.part.steps
        self.proposal, self.masks = Proposal(kinds, {}), network.masks
        self.run = start.copy()
        self.trail: list[Run] = []
        self.failure = target.play(self.run, self.proposal, rng, 0, self.trail)
        part = target.part
        suspects = [(at, stretch) for at, stretch, _ in part.touches if not is_single(part.masks[stretch])]
        suspects += [(step.at, ~index) for index, step in enumerate(self.steps) if isinstance(step, Roll | Choose)]
        self.suspects = sorted(suspects)
        """What is unseen, by when it last stirred: a stretch, or the complement of a step."""

    def search(self) -> Run | None:
        """A run that matches the log, or None, with `failure` saying how far the best one came."""
        stalled = 0
        while (failure := self.failure) and stalled < PATIENCE and self.trail:
            if stalled % FORGET == FORGET - 1:
                self.masks = self.network.masks
            change: Callable[[Failure], Change | None] = self._change_one
            if failure.refused is not None and stalled % 20 == 0:
                change = self._allow_refused
            elif stalled >= 8 and stalled % 3 == 0:
                change = self._restrict_zone
            if found := change(failure):
                self._try(failure, *found)
            stalled = 0 if not self.failure or self.failure[:2] > failure[:2] else stalled + 1
        return None if self.failure else self.run

    def _try(self, failure: Failure, proposal: Proposal, masks: list[int]) -> None:
        start = self._first_difference(proposal, failure.step)
        if start is None:
            return
        run, trail = self.trail[start].copy(), self.trail[:start]
        outcome = self.target.play(run, proposal, self.rng, start, trail)
        if outcome is None or outcome[:2] >= failure[:2]:
            self.proposal, self.run, self.trail, self.failure = proposal, run, trail, outcome
            if outcome is None or outcome[:2] > failure[:2]:
                self.masks = masks

    def _first_difference(self, proposal: Proposal, last: int) -> int | None:
        old, new = self.proposal.kinds, proposal.kinds
        for index, step in enumerate(self.steps[: last + 1]):
            if isinstance(step, Known):
                continue
            stretches = (step.stretch,) if isinstance(step, Draw) else step.pieces if isinstance(step, Choose) else ()
            if any(each is not None and old[each] != new[each] for each in stretches):
                proposal.picks.pop(index, None)
                return index
            if proposal.picks.get(index) != self.proposal.picks.get(index):
                return index
        return None

    def _within(self, masks: list[int], failure: Failure) -> Proposal | None:
        kinds = self.proposal.kinds.copy()
        if not self.network.mend(kinds, masks, 12, failure.matched):
            return None
        return Proposal(kinds, self.proposal.picks.copy())

    def _change_one(self, failure: Failure) -> Change | None:
        """Change one piece, roll or choice: the more recent, the more likely."""
        end = self.steps[failure.step + 1].at if failure.step + 1 < len(self.steps) else len(self.target.entries)
        count = bisect_left(self.suspects, (end,))
        if not count:
            return None
        back = self.rng.randrange(count) if self.rng.random() < 0.3 else int((count + 1) ** self.rng.random()) - 1
        suspect = self.suspects[count - 1 - min(back, count - 1)][1]
        if suspect >= 0:
            masks = self.masks.copy()
            masks[suspect] &= ~(1 << self.proposal.kinds[suspect])
            proposal = self._within(masks, failure)
            return proposal and (proposal, self.masks)
        step = self.steps[~suspect]
        assert isinstance(step, Roll | Choose)
        if ~suspect >= len(self.trail) or not (options := options_at(self.trail[~suspect].machine, step)):
            return None
        return Proposal(self.proposal.kinds, self.proposal.picks | {~suspect: self.rng.choice(options)}), self.masks

    def _restrict_zone(self, failure: Failure) -> Change | None:
        """Suppose that no unseen piece of some zone has certain values of an attribute."""
        slot = self._suspect_zone(failure)
        if slot is None:
            return None
        holds = self.run.witness.sight.zones[slot].holds
        if not holds.attributes:
            return None
        attribute = self.rng.choice(list(holds.attributes))
        values = {kind: self.model.kinds[kind].values[attribute] for kind in holds.kinds}
        pivot = values[self.rng.choice(holds.kinds)]
        test = self.rng.choice(_TESTS)
        return self._restricted(failure, slot, sum(1 << kind for kind, value in values.items() if test(value, pivot)))

    def _allow_refused(self, failure: Failure) -> Change | None:
        """Find the kinds with which a zone could be filled for the refused move to be allowed, and keep to those."""
        slot, machine = self._suspect_zone(failure), self.trail[failure.step].machine
        if slot is None or failure.refused is None or machine.actor is None:
            return None
        spared, kind_of = self._spared(failure, slot), self.model.kind_of
        kept = {piece for kind in spared for piece in [p for p in machine.data[slot] if kind_of[p] == kind][:1]}
        zone, allowed = self.run.witness.sight.zones[slot], 0
        for kind in zone.holds.kinds:
            stand_in = self.model.kinds[kind].pieces[0]
            pieces = [piece if piece in kept else stand_in for piece in machine.data[slot]]
            if _would_allow(machine, slot, pieces if zone.ordered else sorted(pieces), failure.refused):
                allowed |= 1 << kind
        return self._restricted(failure, slot, allowed) if allowed else None

    def _suspect_zone(self, failure: Failure) -> int | None:
        zones = self.network.lying(self.steps[failure.step].at)
        slots = [slot for slot, edges in zones.items() if not all(is_single(self.masks[edge]) for edge in edges)]
        actor = self.trail[failure.step].machine.actor
        own = [slot for slot in slots if actor is not None and self.model.slots[slot].owner == actor]
        return self.rng.choice(own if own and self.rng.random() < 0.9 else slots) if slots else None

    def _spared(self, failure: Failure, slot: int) -> list[int]:
        """The kinds that are seen to leave a zone in the failing step, and so were in it."""
        start, following = self.steps[failure.step].at, self.steps[failure.step + 1 : failure.step + 2]
        happened = self.target.entries[start : following[0].at if following else None]
        spots = [spot for entry in happened if isinstance(entry, entries.Moved) for spot in entry.spots]
        return [spot.kind for spot in spots if spot.slot == slot and spot.kind is not None]

    def _restricted(self, failure: Failure, slot: int, allowed: int) -> Change | None:
        masks, spared = self.masks.copy(), self._spared(failure, slot)
        for edge in self.network.lying(self.steps[failure.step].at)[slot]:
            if self.proposal.kinds[edge] in spared:
                spared.remove(self.proposal.kinds[edge])
            elif not is_single(masks[edge]):
                masks[edge] &= allowed
        proposal = self._within(masks, failure)
        return proposal and (proposal, masks)


_TESTS: Final[list[Callable[[int | None, int | None], bool]]] = [
    lambda value, pivot: value != pivot,
    lambda value, pivot: value != pivot,
    lambda value, pivot: value == pivot,
    lambda value, pivot: (value or 0) <= (pivot or 0),
    lambda value, pivot: (value or 0) >= (pivot or 0),
]


def _would_allow(machine: Machine, slot: int, pieces: list[int], action: int) -> bool:
    """Whether an action would be legal with these pieces in a zone, although no real game could put them there."""
    scratch = machine.copy()
    scratch.data[slot] = pieces
    for piece in pieces:
        scratch.data[layout.PLACES][piece] = slot
    try:
        values, failed = scratch.inspect(action)
    except SpecError:
        return False
    return failed is None and None not in values and len(values) == len(machine.game.action(action).codes)
