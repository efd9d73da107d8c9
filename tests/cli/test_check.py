import json
import shlex
from pathlib import Path

import pytest
import yaml

from interpreter.cli import rules

WRONG = "extends: tic_tac_toe\nterms:\n  spare: 1\n  odd: 100% wrnog\n"
UNTIDY = "extends: tic_tac_toe\nterms:\n  spare: 1\n"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("my games").mkdir()
    Path("my games/wrong, 1.yaml").write_text(WRONG)
    Path("untidy.yaml").write_text(UNTIDY)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            rules(["check", *arguments])
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_sound_spec_passes_and_says_what_was_tried(check):
    status, out, _ = check("tic_tac_toe", "--strict", "--playouts", "3")
    assert status == 0
    assert out.startswith("tic_tac_toe: ok (1 configuration, ")
    assert out.endswith("3 games)\n")


def test_a_warning_fails_only_under_strict(check):
    assert check("untidy.yaml")[0] == 0
    assert check("untidy.yaml", "--strict")[0] == 1


def test_json_is_one_list_for_all_the_files(check):
    status, out, _ = check("my games", "untidy.yaml", "tic_tac_toe", "--format", "json")
    assert status == 1
    assert [[each[key] for key in ("file", "line", "column", "severity", "code")] for each in json.loads(out)] == [
        ["my games/wrong, 1.yaml", 4, 13, "error", "unknown-name"],
        ["untidy.yaml", 3, 3, "warning", "unused-term"],
    ]
    assert json.loads(check("tic_tac_toe", "--format", "json")[1]) == []


def test_an_annotation_is_one_line_with_its_properties_escaped(check):
    (line,) = check(str(Path("my games").resolve()), "--format", "github")[1].splitlines()
    assert line.startswith(
        "::error file=my games/wrong%2C 1.yaml,line=4,endLine=4,col=13,endColumn=18,title=unknown-name::"
    )


def test_sarif_names_the_rule_and_the_place(check):
    log = json.loads(check("my games", "--format", "sarif")[1])
    (run,) = log["runs"]
    (result,) = run["results"]
    assert log["version"] == "2.1.0"
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "unknown-name"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20games/wrong%2C%201.yaml"},
        "region": {"startLine": 4, "startColumn": 13, "endLine": 4, "endColumn": 18},
    }


@pytest.mark.parametrize("arguments", [["nothing.yaml"], ["empty"], ["--players", "9"], ["--variant", "none"]])
def test_a_wrong_call_exits_with_2_and_leaves_the_json_whole(check, arguments):
    Path("empty").mkdir()
    status, out, _ = check("untidy.yaml", *arguments, "--format", "json")
    assert status == 2
    assert isinstance(json.loads(out), list)


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_control_characters_never_reach_the_terminal_raw(check, format):
    Path("\x1b[2J.yaml").write_text("extends: tic_tac_toe\nname: \x1b]0;title\x07\x9b")
    status, out, err = check("\x1b[2J.yaml", "--format", format)
    assert status == 1
    assert all(line.isprintable() for line in (out + err).split("\n"))


def test_the_pre_commit_hook_checks_the_files_that_it_is_given(check):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    command, name, *arguments = shlex.split(hook["entry"])
    assert (command, name) == ("rules", "check")
    assert check(*arguments, "my games/wrong, 1.yaml")[0] == 1
