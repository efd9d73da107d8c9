"""Ask the rules what a hidden zone must hold for a step to go as the seat saw it go.

A probe takes a copy of the game just before the step, fills the zone with stand-ins of one kind, and tries the step.
No real game could come to such a table, so the answer is only a guess, which a proper replay then tests.
"""

from random import Random
from typing import NamedTuple

from interpreter.knowledge import entries
from interpreter.knowledge.resampling.replay import Failure, Proposal, Run, Target


class Demand(NamedTuple):
    kinds: int  # a mask
    of_all: bool  # whether every piece must be of these kinds, or just one


def leaving(target: Target, step: int, slot: int) -> list[int]:
    """The kinds that are seen to leave a zone in a step. They were in it, whatever else was."""
    steps = target.part.steps
    happened = target.entries[steps[step].at : steps[step + 1].at if step + 1 < len(steps) else None]
    spots = [spot for entry in happened if isinstance(entry, entries.Moved) for spot in entry.spots]
    return [spot.kind for spot in spots if spot.slot == slot and spot.kind is not None]


def probe(target: Target, before: Run, proposal: Proposal, failure: Failure, slot: int, rng: Random) -> Demand | None:
    """What the zone seems to need for the replay to get past a failure, or None if it seems not to matter."""
    model, zone = before.witness.model, before.witness.sight.zones[slot]
    spared, present = leaving(target, failure.step, slot), before.machine.table().zones[slot]
    free = []
    for position, piece in enumerate(present):
        if model.kind_of[piece] in spared:
            spared.remove(model.kind_of[piece])
        else:
            free.append(position)

    def passes(kinds: list[int]) -> bool:
        run, table, pieces = before.copy(), before.machine.table(), present.copy()
        for position, kind in zip(free, kinds, strict=True):
            piece = pieces[position] = model.kinds[kind].pieces[0]
            table.places[piece] = run.witness.places[piece] = slot
        table.zones[slot] = pieces if zone.ordered else sorted(pieces)
        run.machine.arrange(table)
        if zone.ordered:
            run.witness.zones[slot] = pieces.copy()
        return target.gets_past(run, proposal, failure, rng)

    good = [kind for kind in zone.holds.kinds if free and passes([kind] * len(free))]
    bad = [kind for kind in zone.holds.kinds if kind not in good]
    if not good or not bad:
        return None
    mixed = [rng.choice(good)] + [rng.choice(bad)] * (len(free) - 1)
    return Demand(sum(1 << kind for kind in good), len(free) == 1 or not passes(mixed))
