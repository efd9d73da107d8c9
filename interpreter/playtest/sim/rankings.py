"""Which card is too strong? The values of each choice, ranked by the results of those who took them.

Takers are compared with the takers of the choice's other values, and not with a fair share: in many games whoever is
ahead takes more of everything.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from interpreter.engine import Rules
from interpreter.knowledge.wording import Wording
from interpreter.playtest.sim import spread, statistics
from interpreter.playtest.sim.figures import Kind, by_score
from interpreter.playtest.sim.picks import Choice, PickSums, unit
from interpreter.playtest.sim.statistics import Estimate

_ENOUGH_GAMES = 20  # in which a value was taken, for it to be tested
CAVEAT = (
    "Takers' results show what goes with winning, and not what causes it: a value may be on offer mostly to those who "
    "are ahead, the bots may misuse it, and one that every player takes cannot stand out. To be sure, change it in a "
    "house rule, and use --compare."
)


@dataclass(frozen=True, eq=False)
class Entry:
    value: str
    label: str
    offers: int
    takes: int
    result: Estimate | None
    is_usual: bool  # whether it was taken in enough games to be judged
    p_value: float | None  # of its being like the others; None if it is not tested


@dataclass(frozen=True, eq=False)
class Ranking:
    action: str
    choice: str
    title: str
    kind: Kind  # a rate of wins, or a mean score
    sign: int  # -1 if a lower result is the better
    typical: float | None  # the median result of the values that were taken often enough
    entries: list[Entry]  # the best first, and then those that were seldom taken

    @property
    def takes(self) -> int:
        return sum(each.takes for each in self.entries)

    def is_above(self, entry: Entry) -> bool:
        return entry.result is not None and self.sign * (entry.result.value - (self.typical or 0)) > 0


def rankings(game: Rules, by_training: Sequence[PickSums]) -> list[Ranking]:
    """One for each choice that had more than one value on offer."""
    sums, picks, words = PickSums(), game.compiled.beliefs.picks.all, Wording(game.model)
    for each in by_training:
        sums.add(each)
    offered: dict[Choice, list[int]] = {}
    for pick in sorted(sums.offers):
        offered.setdefault((picks[pick].action, picks[pick].choice), []).append(pick)
    kind: Kind = "mean" if by_score(game) else "rate"
    sign = -1 if by_score(game) and game.model.lowest_wins else 1

    def ranking(choice: Choice, numbers: list[int]) -> Ranking:
        results = {pick: _result(kind, sums, by_training, pick) for pick in numbers if pick in sums.takes}
        usual = {pick: each.value for pick, each in results.items() if sums.takes[pick].n >= _ENOUGH_GAMES}
        ordered = sorted(usual.values(), key=lambda result: -sign * result)
        typical = ordered[len(ordered) // 2] if ordered else None
        # Of two values, each is the other's mirror, so they are one test.
        tested = [max(usual, key=lambda pick: sign * usual[pick])] if len(usual) == 2 else [*usual] * (len(usual) > 1)
        middle = typical if len(usual) > 2 else None
        scores = zip(*(_z_scores(game, each, choice, numbers, tested, middle) for each in by_training), strict=True)
        ps = {pick: statistics.p_of_all([*chain(*each)]) for pick, each in zip(tested, scores, strict=True)}

        def entry(pick: int) -> Entry:
            value, takes = picks[pick].value, sums.takes[pick].w // unit(game) if pick in results else 0
            return Entry(
                value, words.label(value), sums.offers[pick], takes, results.get(pick), pick in usual, ps.get(pick)
            )

        def rank(pick: int) -> tuple[bool, bool, float]:
            return pick not in usual, pick not in results, -sign * results[pick].value if pick in results else 0

        title = f"{words.label(choice[0])}: {words.label(choice[1])}"
        return Ranking(*choice, title, kind, sign, typical, [entry(pick) for pick in sorted(numbers, key=rank)])

    return [ranking(choice, numbers) for choice, numbers in offered.items() if len(numbers) > 1]


def _result(kind: Kind, sums: PickSums, by_training: Sequence[PickSums], pick: int) -> Estimate:
    found = (statistics.rate if kind == "rate" else statistics.mean)(sums.takes[pick])
    if len(by_training) == 1:
        return found
    groups = [each.takes[pick] for each in by_training if pick in each.takes]
    return spread.widened(found, groups, kind == "rate")


def _z_scores(
    game: Rules, sums: PickSums, choice: Choice, picks: list[int], tested: list[int], typical: float | None
) -> Iterator[list[float]]:
    """For each tested pick in one training, the parts of an intersection-union test (Berger, 1982).

    Its takers must differ from those of the whole choice; and do so beyond what their seats explain; and differ from
    those of the median value too, or one strong card would make all the others look weak.
    """
    whole, win = sums.choices.get(choice), unit(game)
    usual = sums.by_seats_alone(picks) if whole else 0
    for pick in tested:
        if not whole or pick not in sums.takes:
            yield [0.0]
            continue
        own, variance = sums.takes[pick], sums.squares[choice] / whole.w - win * (whole.x / whole.w) ** 2
        by_seats = (sums.by_seats_alone([pick]) - usual) / win
        scores = [statistics.z_of_part(whole, own, sums.products[pick], variance, each) for each in (0, by_seats)]
        yield scores if typical is None else [*scores, statistics.z_of_mean(own, typical, variance)]
