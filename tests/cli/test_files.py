"""What the commands do to files when another program, or a full disk, gets in the way."""

import os
import shlex
import sys
import tempfile
from pathlib import Path

import pytest

from interpreter.cli.play.people import People
from interpreter.spec import shipped_games
from tests.full_disk import rules_with_room_for

TESTS = Path(__file__).parents[1]


@pytest.fixture
def meanwhile(monkeypatch, tmp_path):
    """Do something just before a person's turn, once so many moves have been made."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def arrange(decisions, deed, usual=People.take_turn):
        def take_turn(people):
            if people.session.state.decisions == decisions:
                deed()
            usual(people)

        monkeypatch.setattr(People, "take_turn", take_turn)

    return arrange


def marks(path):
    return [line[-4:-2] for line in Path(path).read_text().splitlines()[1:]]


def advised(text):
    return shlex.split(text.rpartition(": rules-run ")[2])


def add_c3():
    with open("g.jsonl", "a") as file:
        file.write('{"action": "mark c3"}\n')


@pytest.mark.parametrize(("before", "theirs"), [(1, ["b2", "c3"]), (2, ["b2", "a1", "c3"])])
def test_the_second_writer_of_a_record_is_stopped_and_keeps_its_game_elsewhere(cli, meanwhile, before, theirs):
    cli("run", "tic_tac_toe", "--agents", "human", "--record", "g.jsonl", typed="b2\n")
    meanwhile(before, add_c3)
    ran = cli("run", "--resume", "g.jsonl", typed="a1\na2\nb1\n")
    assert ran.status == 2 and "'g.jsonl' has been changed by another program" in ran.err
    assert "every move saved" not in ran.out
    assert marks("g.jsonl") == theirs
    assert marks(advised(ran.err)[-1]) == ["b2", "a1", "a2"][: before + 1]


def test_someone_who_only_looked_at_a_game_that_went_on_loses_nothing(cli, meanwhile):
    cli("run", "tic_tac_toe", "--agents", "human", "--record", "g.jsonl", typed="b2\n")
    meanwhile(1, add_c3)
    assert cli("run", "--resume", "g.jsonl").status == 0
    assert marks("g.jsonl") == ["b2", "c3"]


@pytest.mark.parametrize(("then", "kept"), [("a2", ["a1", "a2"]), ("quit", ["a1"]), ("undo", [])])
def test_a_record_that_is_moved_is_noticed_and_the_game_is_kept(cli, meanwhile, then, kept):
    meanwhile(1, lambda: os.rename("g.jsonl", "kept.jsonl"))
    ran = cli("run", "tic_tac_toe", "--agents", "human", "--record", "g.jsonl", typed=f"a1\n{then}\n")
    assert ran.status == 2 and "'g.jsonl' has been moved or deleted" in ran.err
    assert not Path("g.jsonl").exists() and marks("kept.jsonl") == ["a1"]
    assert marks(advised(ran.err)[-1]) == kept


def test_a_record_on_a_full_disk_is_whole_and_goes_on_as_advised(cli):
    game = "run", "pig", "--seed", 1, "--agents", "random", "--record"
    ran = rules_with_room_for(700, *game, "g.jsonl")
    assert ran.returncode == 2 and "the record 'g.jsonl' cannot be written" in ran.stderr
    resumed = cli("run", *advised(ran.stderr))
    assert (resumed.status, resumed.err) == (0, "")
    cli(*game, "whole.jsonl")
    assert Path("g.jsonl").read_text() == Path("whole.jsonl").read_text()


@pytest.mark.parametrize("command", [["run", "pig", "--record", "mine.jsonl"], ["new", "mine"]])
def test_a_new_file_that_does_not_fit_is_not_in_the_way_of_the_next_attempt(cli, command):
    ran = rules_with_room_for(50, *command)
    assert ran.returncode == 2 and "'mine." in ran.stderr
    assert cli(*command).status == 0


def test_results_that_do_not_fit_spare_the_older_files_and_the_summary(cli):
    pytest.importorskip("matplotlib.font_manager")  # which writes its cache now, while there is room
    run = "sim", "kuhn_poker", "--games", 200, "--workers", 1
    for name in ("rows.csv", "page.html"):
        Path(name).write_text("older")
    ran = rules_with_room_for(3000, *run, "--csv", "rows.csv", "--report", "page.html")
    assert (ran.returncode, ran.stdout) == (2, cli(*run).out)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"rows.csv": "older", "page.html": "older"}
    for name in ("rows.csv", "page.html"):
        assert f"'{name}' cannot be written, and the older file is kept" in ran.stderr
    assert "Make room" in ran.stderr


def test_new_results_that_do_not_fit_are_not_left_cut_off(cli):
    ran = rules_with_room_for(300, "sim", "kuhn_poker", "--games", 50, "--workers", 1, "--csv", "rows.csv")
    assert (ran.returncode, os.listdir()) == (2, []) and "50 games" in ran.stdout


def test_output_that_does_not_fit_is_said_to(cli):
    with open("out.txt", "w") as file:
        ran = rules_with_room_for(10, "show", "pig", "--json", stdout=file)
    assert (ran.returncode, ran.stderr) == (2, "error: the output cannot be written: File too large\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdout")
@pytest.mark.parametrize(
    ("command", "line"),
    [("sim kuhn_poker --games 3 --workers 1 --csv", "version,seed,"), ("run kuhn_poker --json --record", '{"chance"')],
)
def test_a_pipe_can_be_written_to(cli, command, line):
    ran = rules_with_room_for(0, *command.split(), "/dev/stdout")
    assert ran.returncode == 0 and line in ran.stdout


@pytest.mark.parametrize("flag", ["--csv", "--report"])
@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("game.jsonl", b'{"format": 1, "game": "Pig", "players": 2}\n{"action": "roll"}\n', "the record of a game"),
        ("game.csv", '\n{\n "format": 1,\n "game": "Pig"}'.encode("utf-16"), "the record of a game"),
        ("table", (TESTS / "web/saved/format_1.jsonl").read_bytes(), "the record of a game"),
        ("export.json", b'{"players": ["A", "B"], "deck": [], "actions": []}', "the record of a game"),
        ("rules.json", b'{"extends": "pig"}', "a spec"),
        ("hanabi.bak", shipped_games()["hanabi"].read_bytes(), "a spec"),
        ("bot.py", b"class Bot: ...", "Python code"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_results_are_never_written_over_a_record_or_a_spec_of_any_name(cli, flag, name, content, kind):
    Path(name).write_bytes(content)
    ran = cli("sim", "pig", flag, name)
    assert (ran.status, ran.out, Path(name).read_bytes()) == (2, "", content)
    assert f"'{name}' is {kind}" in ran.err


def test_results_replace_earlier_results(cli):
    for games in (5, 3):
        assert cli("sim", "kuhn_poker", "--games", games, "--workers", 1, "--csv", "rows.csv").status == 0
    assert len(Path("rows.csv").read_text().splitlines()) == 4 and os.listdir() == ["rows.csv"]


def test_wildcards_that_the_shell_left_are_expanded(cli):
    for name in "ab":
        Path(f"{name}.yaml").write_text("extends: kuhn_poker\n")
        cli("run", f"{name}.yaml", "--record", f"{name}.jsonl")
    assert "2 replayed" in cli("replay", "*.jsonl").out
    assert "b.yaml: no examples" in cli("test", "?.yaml").out
    assert cli("check", "*.yaml", "--playouts", 0).out.count(": ok") == 2


def test_a_house_rule_for_a_game_on_another_drive_names_it_by_its_whole_path(cli, monkeypatch):
    def relpath(path, start):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    Path("base.yaml").write_text("extends: kuhn_poker\n")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", relpath)
        assert cli("new", "ours", "--extends", "base.yaml").status == 0
    assert Path("base.yaml").resolve().as_posix() in Path("ours.yaml").read_text()
    assert cli("test", "ours.yaml").status == 0
