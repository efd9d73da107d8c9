"""`rules learn`, and learned players at the terminal."""

import shlex
from pathlib import Path

import pytest

from interpreter.agents.learned import schedule


@pytest.fixture(autouse=True)
def little_work(monkeypatch, tmp_path):
    monkeypatch.setenv("RULES_RUN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(schedule, "DEFAULT_WORK", 100_000_000)


def test_it_shows_a_curve_and_saves_a_player_whom_its_command_plays(cli):
    ran = cli("learn", "tic_tac_toe", "--workers", 1)
    assert (ran.status, ran.err) == (0, "")
    assert "wins against random" in ran.out and ran.out.count("#" * 12) > 2
    command = shlex.split(ran.out.partition("To play with it: rules-run")[2])
    assert "P2 learned:tic_tac_toe.player.json" in cli("run", *command, typed="quit\n").out


def test_the_same_seed_saves_the_same_file_on_any_number_of_workers(cli):
    for workers in (1, 3):
        ran = cli("learn", "pig", "--effort", 2, "--seed", 5, "--workers", workers, "--out", workers, "--json")
        assert list(ran.json[0]["curve"][-1]["results"]) == ["random", "hold_at_20"]
    assert Path("1").read_bytes() == Path("3").read_bytes()


def test_it_replaces_only_a_player_and_only_when_told_to(cli):
    Path("notes.txt").write_text("mine")
    assert "'notes.txt' is there already" in cli("learn", "pig", "--out", "notes.txt").err
    assert "Saved as pig.player.json" in cli("learn", "pig", "--workers", 1).out
    assert "to replace it, add --out pig.player.json" in cli("learn", "pig").err
    assert "Saved as" in cli("learn", "pig", "--workers", 1, "--out", "pig.player.json").out
    assert Path("notes.txt").read_text() == "mine"


def test_a_failure_to_learn_is_said_when_training_and_when_playing(cli):
    Path("luck.yaml").write_text("extends: tic_tac_toe\nend: null\nphases: {playing: {turns_each: 2}}")
    ran = cli("learn", "luck.yaml", "--workers", 1)
    assert ran.status == 1
    for each in (ran, *(cli("run", "luck.yaml", "--agents", agent) for agent in ("learned", "search:5:learned"))):
        assert "may not have learnt the game: it does not play clearly better than at random" in each.err
    (saved,) = (f"learned:{path}" for path in Path().glob("*.player.json"))
    warnings = cli("sim", "luck.yaml", "--agents", saved, "--games", 4, "--workers", 1, "--json").out
    assert f"There is a doubt about {saved}: it does not play clearly better" in warnings


def test_ctrl_c_saves_what_has_been_learnt(cli, monkeypatch):
    advance = schedule.Training.advance

    def interrupted(training):
        if training.share > 0.3:
            raise KeyboardInterrupt
        advance(training)

    monkeypatch.setattr(schedule.Training, "advance", interrupted)
    assert cli("learn", "pig", "--workers", 1).status == 130
    assert cli("run", "pig", "--agents", "learned:pig.player.json").status == 0


def test_a_hint_comes_from_the_bot_that_is_named_or_from_a_learned_one_at_the_table(cli):
    ran = cli("run", "pig", "--agents", "human,random", typed="hint\nhint learned\nhint nobody\nquit\n")
    assert "'hold_at_20' would play" in ran.out and "'learned' would play" in ran.out
    assert "The bots that give hints are: hold_at_20, random, learned" in ran.out
    assert "'learned' would play" in cli("run", "pig", "--agents", "human,learned", typed="hint\nquit\n").out


def test_a_record_may_name_a_saved_player_but_no_python_code(cli):
    assert cli("learn", "pig", "--effort", 0.01, "--workers", 1).status in (0, 1)
    cli("run", "pig", "--agents", "human,learned:pig.player.json", "--record", "game.jsonl", typed="stop\nquit\n")
    assert "P2 learned:pig.player.json" in cli("run", "--resume", "game.jsonl", typed="quit\n").out
    Path("game.jsonl").write_text(Path("game.jsonl").read_text().replace("pig.player.json", "Bot"))
    assert "never runs Python code" in cli("run", "--resume", "game.jsonl").err
