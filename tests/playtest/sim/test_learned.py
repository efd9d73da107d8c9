"""Simulations with players that learn, and contests of skill."""

import csv
import re
import shlex
from dataclasses import replace

import pytest

from interpreter.agents.learned import schedule
from interpreter.playtest.sim import play as playing
from interpreter.playtest.sim import skill
from interpreter.playtest.sim.plan import Version


@pytest.fixture
def trained(dice, tmp_path, monkeypatch):
    """The game and the seed of each training, all of which are short."""
    monkeypatch.setenv("RULES_RUN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(schedule, "DEFAULT_WORK", 40_000_000)
    learn, done = schedule.learn, []

    def noted(game, seed, *more):
        done.append((game.options["head_start"], seed))
        return learn(game, seed, *more)

    monkeypatch.setattr(schedule, "learn", noted)
    return done


def test_each_version_has_its_own_trainings_which_take_turns_and_are_kept(trained, sim, command, monkeypatch):
    monkeypatch.delattr(playing, "decide")
    arguments = "dice.yaml", "--agents", "learned", "--compare", "head_start=4", "--games", 200, "--seed", 1
    result = sim(*arguments, "--json", "--csv", "games.csv")
    assert sorted(trained) == [(start, seed) for start in (0, 4) for seed in range(100, 104)]
    assert (result.status, result.json["trainings"]) == (0, 4)
    assert result.json["findings"][0].startswith("With head_start=4, P1's win rate rises")
    assert not any(each["command"] for each in result.json["warnings"])
    with open("games.csv", newline="") as file:
        games = [game for game in csv.DictReader(file) if game["version"] == "as it stands"]
    assert [game["P1.agent"] for game in games[:5]] == [f"learned:{100 + at % 4}" for at in range(5)]
    again = command("run", "dice.yaml", "--agents", games[2]["P1.agent"], "--seed", games[2]["seed"], "--json").json
    assert again["scores"] == [int(games[2][f"P{seat}.score"]) for seat in (1, 2, 3)]
    assert sim(*arguments, "--json", "--workers", 2).out == result.out and len(trained) == 8


def test_the_intervals_include_the_spread_between_trainings(dice, sim, monkeypatch):
    """Here one training in two has learnt to throw, and the others to pass."""
    monkeypatch.setattr(Version, "trained", lambda self, name, training: ("eager", "idle")[training % 2])
    arguments = "dice.yaml", "--agents", "learned", "--games", 400, "--compare", "head_start=1", "--json"
    summary = sim(*arguments).json
    low, high = summary["figures"]["mean_score"]["interval"]
    assert low < 0.5 and high > 3
    change = summary["comparisons"][0]["changes"]["mean_score"]
    assert change["interval"][0] < 0 < change["value"] and not change["finding"]


def test_one_training_a_side_and_a_doubt_about_one_are_warned_of(trained, sim, monkeypatch):
    learn = schedule.learn
    monkeypatch.setattr(schedule, "learn", lambda *given: replace(learn(*given), doubt="it is no better than chance"))
    arguments = "dice.yaml", "--agents", "learned", "--trainings", 1, "--compare", "unread=1", "--games", 9, "--json"
    one, doubt, other = sim(*arguments).json["warnings"]
    assert "one training" in one["message"] and shlex.split(one["command"])[-2:] == ["--agents", "learned"]
    assert doubt["message"] == "There is a doubt about the training: it is no better than chance."
    assert other["message"].startswith("With unread=1, there is a doubt")


def test_trainings_without_players_that_learn_are_refused(dice, sim):
    result = sim("dice.yaml", "--trainings", 3)
    assert result.status == 2 and "add --agents learned" in result.err


def test_skill_sets_each_kind_of_player_against_weaker_ones(trained, sim, monkeypatch):
    monkeypatch.setattr(skill, "_SEARCHES", 1)
    monkeypatch.setattr(skill, "_FEWEST_GAMES", 2)
    contests = sim("dice.yaml", "--players", 2, "--games", 100, "--skill", "--json").json["skill"]
    assert [(each["agent"], each["against"], each["games"]) for each in contests] == [
        ("eager", "random", 400),
        ("learned", "random", 400),
        ("learned", "eager", 400),
        ("search", "random", 2),
        ("search", "learned", 2),
    ]
    # Always throwing wins the half of the games in which the other passes, and half of the rest.
    assert contests[0]["win_rate"]["value"] == pytest.approx(0.75, abs=0.06) and len(trained) == 1


def test_without_rivals_skill_shows_in_the_score_and_a_plain_report_trains_nobody(trained, sim):
    pytest.importorskip("matplotlib")
    sim("dice.yaml", "--players", 1, "--games", 50, "--report", "report.html")
    with open("report.html", encoding="utf-8") as file:
        section = file.read().partition("How much skill matters")[2]
    scores = dict(re.findall(r'"row">(random|eager)</th><td class="value">([\d.]+)', section))
    assert 1 < float(scores["random"]) < 2.5 < 3 < float(scores["eager"]) < 4
    assert "--skill</code>" in section and trained == []
