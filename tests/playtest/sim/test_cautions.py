"""The warnings that a finding may be the bots' doing."""

import shlex
from pathlib import Path

import pytest


def warnings(result):
    return [each["message"] for each in result.json["warnings"]]


@pytest.fixture
def busy(dice):
    """The strategy `eager` makes every legal move."""
    dice.write_text(dice.read_text().replace("    - do: throw\n", "    - {do: throw, if: me != P2}\n    - do: pass\n"))


def test_a_strategy_that_plays_its_own_rules_and_makes_every_move_gets_no_warning(busy, sim):
    assert warnings(sim("dice.yaml", "--games", 9, "--compare", "head_start=1", "--json")) == []
    assert "Before you believe" not in sim("dice.yaml", "--games", 9).out


def test_random_players_are_warned_of_with_the_command_to_run_instead(dice, sim):
    arguments = "dice.yaml", "--games", 9, "--agents", "random", "--set", "risky=false", "--sweep", "head_start=0..1"
    [warning] = sim(*arguments, "--json").json["warnings"]
    assert "moved at random" in warning["message"]
    words = shlex.split(warning["command"])
    assert words[:3] == ["rules", "sim", "dice.yaml"] and words[-4:] == [*arguments[-2:], "--agents", "learned"]
    out = sim(*arguments).out
    assert out.index("Findings") < out.index(warning["message"]) < out.index(warning["command"]) < out.index("change")


@pytest.mark.parametrize(
    ("rule", "is_warned"),
    [
        ("actions: {throw: {when: die > 0}}", True),
        ("end: {miracle: null}", True),
        ("actions: {throw: {when: die > 0}}\nstrategies: {eager: [{do: throw, if: me == P1}, {do: pass}]}", False),
        ("name: Other\nmeasures: {last: die}", False),
    ],
)
def test_a_strategy_that_a_house_rule_inherits_is_warned_of(busy, sim, rule, is_warned):
    Path("house.yaml").write_text(f"extends: dice.yaml\n{rule}\n")
    sentence = "he strategy eager plays rules that it was not written for: it comes unchanged from Dice."
    assert warnings(sim("house.yaml", "--games", 9, "--json")) == [f"T{sentence}"] * is_warned
    compared = sim("dice.yaml", "--compare", "house.yaml", "--games", 9, "--json")
    assert warnings(compared) == [f"With house, t{sentence}"] * is_warned


def test_so_is_one_in_a_variant_or_in_an_edited_copy(busy, dice, sim):
    Path("copy.yaml").write_text(dice.read_text().replace("pips: total[me]", "pips: 2 * total[me]"))
    dice.write_text(f"{dice.read_text()}  double:\n    scoring: {{parts: {{more: 'total[me]'}}}}\n")
    found = warnings(sim("dice.yaml", "--compare", "double", "--compare", "copy.yaml", "--games", 9, "--json"))
    assert [each.rpartition(" from ")[2] for each in found] == ["the game without double.", "Dice."]


def test_an_action_that_a_strategy_never_takes_is_named(dice, sim):
    [warning] = warnings(sim("dice.yaml", "--games", 9, "--json"))
    assert warning.startswith("The strategy eager never made some legal moves") and warning.endswith(": 'pass'.")


def test_moves_that_were_only_taken_away_are_not_called_new(tmp_path, sim):
    rule = "".join(f"  {name}: {{choose: {{side: '[down]'}}}}\n" for name in ("place", "replace", "steal", "keep"))
    (path := tmp_path / "down.yaml").write_text(f"extends: biberclan\nactions:\n{rule}")
    result = sim("biberclan", "--compare", path, "--games", 10, "--json")
    assert (
        "With down, every game went exactly as before: the bots never made the moves that it takes away."
        in (result.json["remarks"])
    )
    assert "'steal' with 'up' as the side" in warnings(result)[0]


def test_a_new_move_that_the_bots_pass_over_is_called_new(dice, sim):
    Path("house.yaml").write_text("extends: dice.yaml\nactions: {cheat: {when: die > 0}}\n")
    remarks = sim("dice.yaml", "--compare", "house.yaml", "--games", 5, "--json").json["remarks"]
    assert "With house, every game went exactly as before: the bots never took up what is new." in remarks


@pytest.mark.parametrize("order", [("dice.yaml", "own.yaml"), ("own.yaml", "dice.yaml")])
def test_a_version_that_lacks_a_bot_is_played_by_its_default(dice, sim, order):
    Path("own.yaml").write_text("extends: dice.yaml\nstrategies: {lazy: [{do: pass}]}\n")
    result = sim(order[0], "--compare", order[1], "--agents", "lazy", "--games", 9, "--json")
    agents = [each["seats"][0]["agent"] for each in (result.json, *result.json["comparisons"])]
    assert (result.status, dict(zip(order, agents, strict=True))) == (0, {"dice.yaml": "eager", "own.yaml": "lazy"})
    assert "only one version has that bot" in warnings(result)[-1]
    assert "no agent 'lazier'" in sim(order[0], "--compare", order[1], "--agents", "lazier").err
