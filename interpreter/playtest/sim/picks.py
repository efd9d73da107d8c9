"""The sums for each pick, which is one value of one choice: its offers, its takes, and how its takers fared."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from math import lcm

from interpreter.engine import Rules
from interpreter.playtest.sim.figures import by_score, has_rivals
from interpreter.playtest.sim.play import Outcome
from interpreter.playtest.sim.statistics import Products, Sums, add_to

Choice = tuple[str, str]  # the names of an action and of one of its choices


@dataclass
class PickSums:
    """Each take adds its taker's result to a game's amount, and `unit(game)` to its weight."""

    offers: Counter[int] = field(default_factory=Counter)  # by the number of a pick
    takes: dict[int, Sums] = field(default_factory=dict)
    products: dict[int, Products] = field(default_factory=dict)  # with the takes of the whole choice
    choices: dict[Choice, Sums] = field(default_factory=dict)
    squares: Counter[Choice] = field(default_factory=Counter)  # of the result, summed over the takes
    seat_takes: Counter[tuple[int, int]] = field(default_factory=Counter)  # by seat and pick
    seat_results: Counter[int] = field(default_factory=Counter)  # summed over the games
    games: int = 0

    def add(self, more: PickSums) -> None:
        add_to(self.takes, more.takes)
        add_to(self.products, more.products)
        add_to(self.choices, more.choices)
        self.offers.update(more.offers)
        self.squares.update(more.squares)
        self.seat_takes.update(more.seat_takes)
        self.seat_results.update(more.seat_results)
        self.games += more.games

    def by_seats_alone(self, picks: Sequence[int]) -> float:
        """The mean result that the takers of these picks would have had, if only their seats mattered."""
        takes = {seat: sum(self.seat_takes[seat, pick] for pick in picks) for seat in self.seat_results}
        return sum(takes[seat] * total for seat, total in self.seat_results.items()) / self.games / sum(takes.values())


def unit(game: Rules) -> int:
    """What stands for one win, so that the shares of it are whole."""
    return lcm(*range(1, game.players + 1)) if has_rivals(game) else 1


def _results(game: Rules, played: Outcome, win: int) -> list[int]:
    if by_score(game):
        return played.scores
    return [played.win(seat, win) for seat in range(game.players)]


def sum_picks(game: Rules, outcomes: Sequence[Outcome]) -> PickSums:
    choice_of = [(pick.action, pick.choice) for pick in game.compiled.beliefs.picks.all]
    finished, weight = [each for each in outcomes if not each.fault], unit(game)
    rows: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
    totals: defaultdict[Choice, list[list[int]]] = defaultdict(list)
    found = PickSums(games=len(finished))
    for played in finished if choice_of else ():
        results = _results(game, played, weight)
        found.seat_results.update(dict(enumerate(results)))
        own: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0])
        whole: defaultdict[Choice, list[int]] = defaultdict(lambda: [0, 0, 0])
        for at in compress(count(), played.takes):
            seat, pick = divmod(at, len(choice_of))
            takes, mine, total = played.takes[at], own[pick], whole[choice_of[pick]]
            amount = takes * results[seat]
            mine[0] += amount
            mine[1] += takes * weight
            total[0] += amount
            total[1] += takes * weight
            total[2] += amount * results[seat]
        for pick, mine in own.items():
            rows[pick].append((*mine, *whole[choice_of[pick]]))
        for choice, total in whole.items():
            totals[choice].append(total)
    offers = map(sum, zip(*(each.offers for each in finished), strict=True))
    found.offers.update({pick: times for pick, times in enumerate(offers) if times})
    by_seat = map(sum, zip(*(each.takes for each in finished), strict=True))
    found.seat_takes.update({divmod(at, len(choice_of)): times for at, times in enumerate(by_seat) if times})
    for pick, games in rows.items():
        xs, ws, all_xs, all_ws, _ = zip(*games, strict=True)
        found.takes[pick], found.products[pick] = Sums.of((xs, ws)), Products.of((all_xs, all_ws), (xs, ws))
    for choice, sums in totals.items():
        xs, ws, squares = zip(*sums, strict=True)
        found.choices[choice], found.squares[choice] = Sums.of((xs, ws)), sum(squares)
    return found
