"""What a playout's result is worth to each seat.

A win counts, and so does the lead, which still tells moves apart when all of them win or all of them lose.
"""

from typing import Final

from interpreter.language import ledger
from interpreter.runtime.fuel import refuel
from interpreter.runtime.registers import CELLS, NONE, OVER, allocate, header
from interpreter.runtime.search import hooks
from interpreter.runtime.search.records import ONE, POINT, Payoff, rules, scale, search, tree
from interpreter.runtime.subset import Words, memory, native, ones, start
from interpreter.runtime.tracker.records import tables

PER_POINT: Final = 1 << 20  # the unit of `scale.per_point`
_MOST: Final = 1 << 28  # points, so that sums and products stay within a word
_ENDING: Final = CELLS + ledger.ENDING
_WINNERS: Final = CELLS + ledger.WINNERS


@native
def payoff_of(payoffs: Words, seat: int) -> Payoff:
    return Payoff.at(start(payoffs) + seat * Payoff.SIZE)


@native
def worth(lead: int, share: int) -> int:
    return lead * scale.per_point // PER_POINT + share * scale.per_win


@native
def judge(is_banked: bool) -> None:
    """Fill in `tree.payoffs`. An unfinished game is judged by its scores: those of finished rounds if `is_banked`."""
    refuel()
    is_over, everyone = header.pause == OVER, (1 << tables.players) - 1
    is_lost = memory[_ENDING] != NONE and rules.losses[memory[_ENDING]] == 1
    points, total = allocate(tables.players), 0
    if not is_banked:
        hooks.take_standings()
    for seat in range(tables.players):
        mine = rules.sign * (rules.scores if is_banked else rules.standings)[seat] * rules.has_scores
        # A loss scores 0, which would be the best of results where the lowest score wins.
        points[seat] = min(0, mine) if is_lost else mine
    winners = winners_by(points) if is_over and not is_lost else 0
    for seat in range(tables.players):
        points[seat] = POINT * max(-_MOST, min(points[seat], _MOST))
        total += points[seat]
    for seat in range(tables.players):
        payoff, has_won = payoff_of(tree.payoffs, seat), winners >> seat & 1
        if rules.cooperative or tables.players == 1:
            payoff.lead, payoff.share = total // tables.players, has_won * ONE if is_over else ONE // 2
        else:
            side = side_of(seat)
            payoff.lead = points[seat] - (best_of(points, everyone ^ side) if side != everyone else 0)
            payoff.share = (
                has_won * ONE * ones(winners & side) // ones(winners)
                if winners
                else (not is_lost) * ONE // tables.players
            )
    own = payoff_of(tree.payoffs, search.me)
    if search.foes:
        # Three quarters of its share is for the foes' losing, and one quarter for its own win.
        beaten = ONE - ONE * ones(winners & search.foes) // ones(winners) if winners else ONE // 2
        own.lead, own.share = points[search.me] - best_of(points, search.foes), (3 * beaten + own.share) // 4


@native
def side_of(seat: int) -> int:
    """The set of a seat and its teammates."""
    side = 1 << seat
    if rules.has_teams:
        team = hooks.team(seat)
        for other in range(tables.players if team else 0):
            side |= (hooks.team(other) == team) << other
    return side


@native
def best_of(merits: Words, seats: int) -> int:
    best = NONE
    for seat in range(tables.players):
        if seats >> seat & 1:
            best = max(best, merits[seat])
    return best


@native
def leaders(merits: Words, seats: int) -> int:
    best = best_of(merits, seats)
    for seat in range(tables.players):
        seats &= ~((merits[seat] != best) << seat)
    return seats


@native
def winners_by(points: Words) -> int:
    """The set that `engine.results.winners` gives."""
    seats = (1 << tables.players) - 1
    if memory[_WINNERS] != NONE:
        return memory[_WINNERS]
    if rules.cooperative or not rules.has_scores:
        return seats * rules.cooperative
    seats = leaders(points, seats)
    for number in range(rules.tie_breaks if ones(seats) > 1 else 0):
        merits = allocate(tables.players)
        for seat in range(tables.players):
            merits[seat] = hooks.tie_break(number, seat) if seats >> seat & 1 else NONE
        seats = leaders(merits, seats)
    return seats


@native
def rescale(lead: int) -> None:
    """Update `scale`. The standard deviation is estimated as 5/4 of the mean absolute one: squares could overflow."""
    scale.count += 1
    scale.total += lead
    scale.deviations += abs(lead - scale.total // scale.count)
    scale.per_point = max(1, ONE * PER_POINT // max(POINT // 2, scale.deviations // scale.count * 5 // 4))
