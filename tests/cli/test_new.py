import re
from pathlib import Path

import pytest

from interpreter import load
from interpreter.spec import shipped_games


@pytest.mark.parametrize("more", [(), ("--extends", "pig")])
def test_a_new_spec_is_commented_and_checks_tests_and_runs(cli, more):
    assert cli("new", "my_game", *more).status == 0
    assert Path("my_game.yaml").read_text().count("#") > 8
    assert cli("check", "my_game.yaml", "--strict", "--playouts", 3).status == 0
    assert cli("test", "my_game.yaml").out == "my_game.yaml: 1 example passed\n"
    assert cli("run", "my_game.yaml", "--json").json[0]["game"] == "My game"


@pytest.mark.parametrize("game", shipped_games())
def test_any_game_can_be_extended_and_the_suggested_lines_work(cli, game):
    cli("new", "mine", "--extends", game)
    text, count = re.subn(r"(?m)^# (actions:|  \w+:|    when:)", r"\1", Path("mine.yaml").read_text())
    Path("mine.yaml").write_text(text)
    assert count == 3
    assert cli("test", "mine.yaml").status == 0


def test_a_house_rule_finds_its_game_from_another_folder(cli):
    Path("ideas").mkdir()
    cli("new", "base", "--players", 3, "--set", "hand_size=4")
    cli("new", "ideas/quick.yaml", "--extends", "base.yaml", "--set", "hand_size=3")
    assert "extends: ../base.yaml" in Path("ideas/quick.yaml").read_text()
    assert (load("base.yaml").options, load("ideas/quick.yaml").options) == ({"hand_size": 4}, {"hand_size": 3})
    assert load("ideas/quick.yaml").players == 3


@pytest.mark.parametrize("name", ["1830", "null", "Mensch ärgere dich nicht", "It's #1, [really]", "$name"])
def test_any_name_survives(cli, name):
    cli("new", name)
    assert load(f"{name}.yaml").name.lower() == name.lower()


def test_a_file_is_never_overwritten_and_a_failure_writes_none(cli):
    Path("mine.yaml").write_text("my work")
    assert cli("new", "mine").status == cli("new", "mine.yaml", "--extends", "pig").status == 2
    assert cli("new", "other", "--extends", "nothing").status == cli("new", "").status == 2
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("mine.yaml", "my work")]
