import pytest

from interpreter import SpecError, load
from interpreter.playtest.executors import local
from interpreter.playtest.sim.expect import Expectation
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.plan import Plan, Version
from interpreter.playtest.sim.runner import simulate


@pytest.fixture
def plan(dice):
    return Plan((Version("base", load(dice)._rules, ("eager", "idle", "idle")),), 20)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("win_rate[P1] == 1 and win_rate[idle] == 0", True),
        ("0.45 < win_rate[P1] < 0.55", False),
        ("games == 20 and faults == 0 and players == 3", True),
        ("uncovered == 0", False),
        ("not draw_rate > 0 or 1 / 0 > 0", True),
        ("1 / draw_rate > 0", False),
        ("max(win_rate[seat] for seat in Player) - min(win_rate[seat] for seat in [P2, P3]) == 1", True),
        ("count(mean_uses[action] > 0 for action in Action) == 2", True),
        ("all(ending_rate[ending] > 0 for ending in Ending)", False),
        ("sum(mean_score[agent] for agent in Agent) == mean_part[pips, P1]", True),
        ("low(mean_score[P1]) < 2 * measure[half, eager] < high(mean_score[P1])", True),
        ("abs(-mean_decisions) == 3 and measure[six] <= 1", True),
        ("win_rate[P1] < 55%", False),
        ("win_rate[P1] == 100 % and 55% == 0.55 and (0.7%) == 0.007", True),
        ("50%-5% < win_rate[P1] - 50% < max([55%, 5%]) * mean_decisions", True),
        ("games % 3 == 2 and 20%3 == 2 and 20 % (3) == 2", True),
        ("100 * win_rate[P1] > 55 and sum(win_rate[seat] for seat in Player) < 1.5 and players < 9", True),
    ],
)
def test_an_expectation_is_judged_on_the_figures(text, holds, plan):
    [verdict] = Account.of(simulate(plan, local(1)), [Expectation(text, plan)]).verdicts
    assert verdict.holds == holds


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("games > 1 or win_rat[P1] > 0", 14, "did you mean 'win_rate'"),
        ("win_rate[P4] > 0", 10, "P1, P2, P3, eager, idle"),
        ("win_rate > 0", 1, "win_rate[P1]"),
        ("six > 0", 1, "write `measure[six]`"),
        ("measure[six, P1] > 0", 14, "leave this out"),
        ("mean_decisions", 1, "a condition is needed"),
        ("mean_decisions = 3", 16, "write `==`"),
        ("win_rate(P1) > 0", 1, "write `win_rate[...]`"),
        ("low(1 + games) > 0", 5, "takes one figure"),
        ("change(mean_score) > 0", 1, "add --compare"),
        ("(win_rate[seat] for seat in Player) > 0", 2, "this is a list"),
        ("games.real > 0", 1, "no attributes"),
        ("__import__(os) > 0", 1, "no function"),
        ("games in [1]", 1, "cannot have this"),
        ("", 1, "missing"),
        ("win_rate[P1] < 55", 16, "write `55%` or `0.55`"),
        ("1% < 40 < low(win_rate[P1])", 6, "write `40%` or `0.4`"),
        ("max(win_rate[seat] for seat in Player) > 30", 42, "runs from 0 to 1"),
        ("abs(win_rate[P1] - win_rate[P2]) < 5", 36, "write `5%`"),
        ("win_rate[P1] < win_rate[P2] + 5", 16, "a rate is a share of 1"),
        ("measure[six] < 100 / players", 16, "a rate is a share of 1"),
    ],
)
def test_a_mistake_is_reported_at_its_column(text, column, words, plan):
    with pytest.raises(SpecError) as caught:
        Expectation(text, plan)
    assert caught.value.diagnostics[0].span.column == column
    assert words in str(caught.value)


def test_a_failed_expectation_exits_with_1_and_gives_the_figure(dice, sim):
    arguments = "dice.yaml", "--games", 10, "--expect", "games == 10"
    assert sim(*arguments).status == 0
    result = sim(*arguments, "--expect", "mean_decisions > 5")
    assert result.status == 1 and "FAILS: mean_decisions > 5: mean_decisions is 3" in result.out
    result = sim(*arguments, "--expect", "mean_decisions > 5", "--json")
    assert [each["holds"] for each in result.json["expectations"]] == [True, False]
    assert result.status == 1 and "mean_decisions is 3" in result.err


def test_a_mistaken_expectation_is_a_wrong_call_and_no_game_is_played(dice, sim):
    result = sim("dice.yaml", "--games", 10**9, "--expect", "lenght < 5")
    assert (result.status, result.out) == (2, "")
    assert "--expect:1:1" in result.err


def test_an_expectation_must_hold_in_every_version_and_a_change_in_every_compared_one(dice, sim):
    expected = "--expect", "mean_part[gift, P1] < 2", "--expect", "low(change(mean_score[P1])) >= 1"
    verdicts = sim("dice.yaml", "--games", 9, "--sweep", "head_start=0..2", *expected, "--json").json["expectations"]
    assert [(each["version"][-1], each["holds"]) for each in verdicts] == [
        *[("0", True), ("1", True), ("2", False)],
        *[("1", True), ("2", True)],
    ]
