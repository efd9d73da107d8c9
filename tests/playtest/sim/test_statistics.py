from math import comb
from random import Random

import pytest
from pytest import approx

from interpreter import load
from interpreter.playtest.executors import local
from interpreter.playtest.sim import statistics
from interpreter.playtest.sim.figures import Key
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.plan import Plan, Version
from interpreter.playtest.sim.runner import simulate
from interpreter.playtest.sim.statistics import Products, Sums


def plain(values):
    return values, [1] * len(values)


def play(games, *seeds, game):
    versions = tuple(Version(f"seed {seed}", game._rules, ("random",) * game.players, seed) for seed in seeds)
    return Account.of(simulate(Plan(versions, games), local(1)))


@pytest.mark.parametrize(("freedom", "quantile"), [(1, 12.7062), (4, 2.7764), (30, 2.0423), (10**6, 1.96)])
def test_students_quantiles_are_those_of_the_tables(freedom, quantile):
    assert statistics.student_quantile(freedom) == approx(quantile, abs=1e-4)


def test_a_mean_has_students_interval():
    found = statistics.mean(Sums.of(plain([2, 4, 4, 4, 6])))
    assert (found.value, found.high - found.value) == approx((4, 2.7764 * (2 / 5) ** 0.5), abs=1e-4)


def test_one_game_gives_a_mean_no_interval():
    assert statistics.mean(Sums.of(plain([7]))) == statistics.Estimate(7, None, None)


@pytest.mark.parametrize(("wins", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)])
def test_a_rate_has_wilsons_interval(wins, games, low, high):
    found = statistics.rate(Sums.of(plain([1] * wins + [0] * (games - wins))))
    assert (found.low, found.high) == approx((low, high), abs=1e-4)


@pytest.mark.parametrize(("wins", "games", "fair"), [(0, 9, 0.25), (9, 9, 0.25), (31, 100, 0.25), (430, 900, 0.5)])
def test_a_share_of_wins_has_the_exact_binomial_p_value(wins, games, fair):
    chances = [comb(games, k) * fair**k * (1 - fair) ** (games - k) for k in range(games + 1)]
    assert statistics.p_of_share(wins, games, fair) == approx(2 * min(sum(chances[wins:]), sum(chances[: wins + 1])))


def test_holm_steps_down_and_stops_at_the_first_failure():
    assert statistics.holm([0.04, 0.012, 0.016, 0.03]) == [False, True, True, False]


def test_the_interval_of_a_share_of_decisions_allows_for_their_coming_in_games():
    rng, held = Random(1), 0
    for _ in range(400):
        lengths = [rng.randint(10, 50) for _ in range(80)]
        found = statistics.rate(Sums.of(([length * (rng.random() < 0.3) for length in lengths], lengths)))
        held += found.low <= 0.3 <= found.high
    assert 0.92 <= held / 400 <= 0.98


def test_the_interval_of_a_paired_difference_holds_the_truth_and_gains_from_the_pairing():
    rng, held = Random(2), 0
    for _ in range(400):
        luck = [rng.randrange(1000) for _ in range(40)]
        before, after = plain(luck), plain([each + rng.randint(0, 6) for each in luck])
        found, _ = statistics.difference(Sums.of(before), Sums.of(after), Products.of(before, after), False)
        held += found.low <= 3 <= found.high
        assert found.high - found.low < 2
    assert 0.92 <= held / 400 <= 0.98


def test_three_games_that_agree_prove_nothing():
    before, after = plain([0, 0, 0]), plain([5, 5, 5])
    assert statistics.difference(Sums.of(before), Sums.of(after), Products.of(before, after), False)[1] > 0.05


def test_random_tic_tac_toe_gives_its_known_rates():
    account = play(10_000, 0, game=load("tic_tac_toe"))
    truths = {Key("win_rate", who=0): 737 / 1260, Key("win_rate", who=1): 121 / 420, Key("draw_rate"): 8 / 63}
    for key, truth in truths.items():
        found = account.base.estimates[key]
        assert found.low < truth < found.high < found.low + 0.02
    assert account.findings.sentences[0].startswith("The first seat wins")


def test_a_fair_game_compared_with_itself_on_other_seeds_has_findings_no_more_often_than_chance_allows(dice):
    game, runs = load(dice), 150
    accounts = [play(60, 2 * run, 2 * run + 1, game=game) for run in range(runs)]
    assert sum(bool(each.findings.sentences) for each in accounts) <= 0.05 * runs
    # Without the correction, a great many of the same runs would have had one.
    assert sum(min(each.versions[1].p_values.values()) < 0.05 for each in accounts) > 0.2 * runs


def test_a_difference_whose_interval_includes_0_is_never_a_finding():
    before, after = ([300] * 200, [1000] * 200), ([299] * 200, [1000] * 200)
    change, p = statistics.difference(Sums.of(before), Sums.of(after), Products.of(before, after), is_rate=True)
    assert change.low < 0 < change.high and p == 1
