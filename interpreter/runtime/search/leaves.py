"""Evaluating the state at which a playout has left the tree, into `tree.payoffs`.

Without a network, that is one rollout. With one, its policy plays a few moves and its value is read. In a competitive
game that is mixed with quick rollouts, as in AlphaGo, since a search that trusts the value alone seeks out its errors.
"""

from typing import Final

from interpreter.runtime.play import ACTOR, DECISIONS
from interpreter.runtime.registers import OVER, header
from interpreter.runtime.search.hashing import combine
from interpreter.runtime.search.opinions import favourite, prospects
from interpreter.runtime.search.payoffs import judge, payoff_of, side_of
from interpreter.runtime.search.records import ONE, SPARE, has_room, reserve, rules, search, tree
from interpreter.runtime.search.rollouts import has_time, is_past, roll_out
from interpreter.runtime.search.worlds import restore, save, step
from interpreter.runtime.subset import memory, native, ones
from interpreter.runtime.tracker.records import tables

FORESIGHT: Final = 12  # decisions that are made before the value is read, in a game without rivals
TRUST: Final = 25  # hundredths: the weight of the value beside that of the rollouts
_MOST_ROLLOUTS: Final = 8


@native
def is_together() -> bool:
    return rules.cooperative | (tables.players == 1)


@native
def evaluate() -> None:
    if not rules.network:
        roll_out()
        judge(is_past())
        return
    began = search.work
    far = search.began + FORESIGHT * is_together()
    while has_time() and (memory[DECISIONS] < far or memory[ACTOR] != search.me):  # a value is the actor's
        step(favourite() if len(search.legal) > 1 else search.legal[0])
    judge(header.pause == OVER)
    add_prospects()
    if header.pause != OVER and not is_together() and (has_room(len(search.legal)) or len(search.legal) < SPARE):
        mix_in_rollouts(search.work - began)


@native
def add_prospects() -> None:
    gain = prospects() if header.pause != OVER and memory[ACTOR] == search.me else 0
    side = -1 if is_together() else side_of(search.me)
    for seat in range(tables.players):
        payoff_of(tree.payoffs, seat).lead += gain if side >> seat & 1 else -gain // (tables.players - ones(side))
    add_bonuses()


@native
def add_bonuses() -> None:
    """Count the win as a part of the lead, as a network's value does."""
    for seat in range(tables.players if header.pause == OVER else 0):
        payoff = payoff_of(tree.payoffs, seat)
        share = payoff.share * (not rules.has_scores) if is_together() else payoff.share - ONE // tables.players
        payoff.lead += search.win * share // ONE


@native
def mix_in_rollouts(work: int) -> None:
    """Blend the leaf's values with the mean of some rollouts: at least one, and more until they have taken `work`."""
    mark, stop, seed, count = search.free, search.work + work, header.seed, 0
    leaf, values, totals = save(), reserve(tables.players), reserve(tables.players)
    for seat in range(tables.players):
        values[seat], totals[seat] = payoff_of(tree.payoffs, seat).lead, 0
    while count == 0 or search.work < stop and count < _MOST_ROLLOUTS:
        restore(leaf)
        header.seed = seed if search.keeps_chance else combine(seed, count)
        roll_out()
        judge(is_past())
        add_bonuses()
        for seat in range(tables.players):
            totals[seat] += payoff_of(tree.payoffs, seat).lead
        count += 1
    trust = 0 if search.foes else TRUST  # the network's value knows nothing of `foes`
    for seat in range(tables.players):
        payoff_of(tree.payoffs, seat).lead = (trust * values[seat] + (100 - trust) * totals[seat] // count) // 100
    search.free = mark
