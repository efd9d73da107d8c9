"""The statistics of several trainings, on made-up scores whose truth is known."""

from random import Random

import pytest
from pytest import approx

from interpreter.playtest.sim import spread, statistics
from interpreter.playtest.sim.statistics import Estimate, Products, Sums

TRAININGS, GAMES = 4, 25


def side(rng, luck, skill, between):
    """The scores of one version, and their sums by training. Both versions share each game's luck."""
    levels = [rng.gauss(skill, between) for _ in range(TRAININGS)]
    scores = [round(each + levels[at % TRAININGS] + rng.gauss(0, 100)) for at, each in enumerate(luck)]
    return (scores, [1] * len(scores)), [Sums.of((scores[at::TRAININGS], [1] * GAMES)) for at in range(TRAININGS)]


def compare(rng, effect, betweens):
    luck = [rng.gauss(0, 100) for _ in range(TRAININGS * GAMES)]
    (before, first), (after, second) = side(rng, luck, 0, betweens[0]), side(rng, luck, effect, betweens[1])
    naive = statistics.difference(Sums.of(before), Sums.of(after), Products.of(before, after), False)
    return naive, spread.difference(*naive, first, second, False)


@pytest.mark.parametrize("betweens", [(0, 0), (100, 100), (10, 200)])
def test_a_game_compared_with_itself_differs_no_more_often_than_chance_allows(betweens):
    rng, runs = Random(1), 400
    found = [compare(rng, 0, betweens) for _ in range(runs)]
    most = 0.05 * runs + 2 * (0.05 * 0.95 * runs) ** 0.5
    assert sum(p <= 0.05 for _, (_, p) in found) <= most
    assert sum(not change.low <= 0 <= change.high for _, (change, _) in found) <= most
    assert all(change.low > 0 or change.high < 0 for _, (change, p) in found if p < 0.05)
    # Taking the games for independent, as if there were one training, would have been wrong about half of the time.
    assert (sum(p <= 0.05 for (_, p), _ in found) > 0.4 * runs) == any(betweens)


def test_a_change_that_is_large_beside_the_spread_is_found():
    rng = Random(2)
    assert sum(compare(rng, 400, (100, 100))[1][1] <= 0.05 for _ in range(50)) >= 45


def test_one_versions_interval_holds_the_mean_of_all_trainings():
    rng, held = Random(3), 0
    for _ in range(400):
        column, groups = side(rng, [0] * (TRAININGS * GAMES), 50, 100)
        found = spread.widened(statistics.mean(Sums.of(column)), groups, False)
        held += found.low <= 50 <= found.high
    assert 0.92 <= held / 400 <= 0.98


def test_the_difference_is_that_of_welch():
    # For these, SciPy's ttest_ind(equal_var=False) gives the p-value and the interval below.
    first, second = ([Sums(1, x, 1, x * x, x, 1) for x in xs] for xs in ([20, 22, 19, 23], [14, 19, 10, 17]))
    found, p = spread.difference(Estimate(-6, -6, -6), 0, first, second, False)
    assert (p, found.low, found.high) == approx((0.0467, -11.8635, -0.1365), abs=1e-4)


def test_one_training_gives_no_interval_and_no_finding():
    one = [Sums.of(([1, 2, 3], [1, 1, 1]))]
    assert spread.difference(Estimate(9, 8, 10), 0, one, one, False) == (Estimate(9, None, None), 1)
