"""Learn what the set-up gave away about a few hidden pieces, such as roles, by its effects alone.

If a set-up wakes only some players, hardly any deal fits it, and every resample would need a repair. So find a deal
that fits, and try it with each pair of pieces exchanged. If the pieces fall into classes, within which any exchange
fits and between which none does, each piece is taken to be of its class. Other deals that fit must agree with that:
all of them if they can be listed, and otherwise a few that are found independently.

The generator has a fixed seed, so the answer follows from the set-up's entries and can be cached for the game.
"""

from itertools import combinations, permutations
from random import Random
from typing import Final

from interpreter.knowledge.entries import Acted, Entry, Sealed, is_single
from interpreter.knowledge.resampling.proposals import Proposer
from interpreter.knowledge.resampling.repair import repairs
from interpreter.knowledge.resampling.replay import Proposal, Run, Target
from interpreter.knowledge.resampling.script import Leave, Roll, Script, Shuffle

MOST_HIDDEN: Final = 16  # pieces
MOST_LISTED: Final = 5  # hidden pieces, of which every order is tried
TRIES: Final = 16  # of rejection sampling
EASY: Final = 4  # deals that fit in those tries, with which rejection sampling is left to do the work
LEAST_DEALS: Final = 3  # that must agree


def setup_length(entries: list[Entry]) -> int:
    """How many entries come before the first decision."""
    return next((at for at, entry in enumerate(entries) if isinstance(entry, Acted | Sealed)), len(entries))


def infer_masks(entries: list[Entry], start: Run) -> dict[int, int]:
    """By stretch, the kinds that fit these entries of a set-up. Empty if that is not plain, or not needed."""
    script, rng = Script(start.witness.model, start.witness.seat), Random(0)
    for entry in entries:
        script.learn(entry)
    script.part.stop = len(entries) - 1
    target, hidden = Target(script.part, entries, ()), _exchangeable(script)
    deals = _fitting_deals(target, hidden, start, rng) if 0 < len(hidden) <= MOST_HIDDEN else []
    if not deals:
        return {}
    first, masks = deals[0], {stretch: 1 << deals[0][stretch] for stretch in hidden}
    for one, other in combinations(hidden, 2):
        kinds = first.copy()
        kinds[one], kinds[other] = first[other], first[one]
        if kinds != first and _fits(target, kinds, start, rng):
            masks[one] |= 1 << kinds[one]
            masks[other] |= 1 << kinds[other]
    are_classes = not any(one & other for one, other in combinations(set(masks.values()), 2))
    all_agree = all(mask >> kinds[stretch] & 1 for kinds in deals for stretch, mask in masks.items())
    return masks if are_classes and all_agree else {}


def _exchangeable(script: Script) -> list[int]:
    """The unknown pieces, if all come from one shuffle and exchanging two changes nothing but their draws."""
    part = script.part
    if script.finished or any(isinstance(each, Leave | Roll) for each in (*part.flow, *part.steps)):
        return []
    decks = [
        [out for out in move.outputs if not is_single(part.masks[out])]
        for move in part.flow
        if isinstance(move, Shuffle)
    ]
    decks = [deck for deck in decks if deck]
    return decks[0] if len(decks) == 1 else []


def _fitting_deals(target: Target, hidden: list[int], start: Run, rng: Random) -> list[list[int]]:
    proposer = Proposer(target.part, start.witness.model)
    if len(hidden) <= MOST_LISTED and (some := proposer.propose(rng)):
        orders = sorted(set(permutations(some[stretch] for stretch in hidden)))
        changes = (dict(zip(hidden, order, strict=True)) for order in orders)
        listed = ([change.get(stretch, kind) for stretch, kind in enumerate(some)] for change in changes)
        return [kinds for kinds in listed if _fits(target, kinds, start, rng)]
    deals = [kinds for _ in range(TRIES) if (kinds := proposer.propose(rng)) and _fits(target, kinds, start, rng)]
    if len(deals) >= EASY:
        return []
    while len(deals) < LEAST_DEALS:
        found = next((each for each in repairs(target, proposer, start, rng) if each.search(probing=False)), None)
        if found is None:
            return []
        deals.append(found.proposal.kinds)
    return deals


def _fits(target: Target, kinds: list[int], start: Run, rng: Random) -> bool:
    if not all(mask >> kind & 1 for mask, kind in zip(target.part.masks, kinds, strict=False)):
        return False
    return target.play(start.copy(), Proposal(kinds, {}), rng) is None
