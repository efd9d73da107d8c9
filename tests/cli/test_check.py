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


def test_the_pre_commit_hook_passes_over_what_a_folder_would(check):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    arguments = shlex.split(hook["entry"])[2:]
    Path("print_run.yaml").write_text("printer: Acme\ncopies: 50\n")
    assert check(*arguments, "print_run.yaml") == (0, "", "")
    assert check(*arguments, "print_run.yaml", "untidy.yaml", "--strict")[0] == 1
    assert check("print_run.yaml")[0] == 1


def test_sarif_doubles_braces(check):
    Path("braces.yaml").write_text('extends: pig\nactions:\n  stop: {say: "{me banks"}\n')
    (result,) = json.loads(check("braces.yaml", "--format", "sarif")[1])["runs"][0]["results"]
    assert result["message"]["text"] == "this '{{' has no partner"


def test_a_fault_in_an_installed_game_is_annotated_in_each_house_rule_that_brings_it_about(check):
    Path("one.yaml").write_text("extends: tic_tac_toe\nname: Endless\nend: null\n")
    Path("two.yaml").write_text("name: Two changes\nextends: tic_tac_toe\nend: null\nplayers: {default: 2}\n")
    first, second = check("one.yaml", "two.yaml", "--format", "github")[1].splitlines()
    assert first.startswith("::error file=one.yaml,line=3,") and "found at tic_tac_toe.yaml:" in first
    assert second.startswith("::error file=two.yaml,line=3,")
    (result,) = json.loads(check("one.yaml", "--format", "sarif")[1])["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("one.yaml", 3)


@pytest.mark.parametrize(("folder", "annotated"), [("lib", "lib/base.yaml"), ("venv/site-packages", "ours.yaml")])
def test_a_fault_in_an_extended_file_stays_there_only_if_it_belongs_to_the_repository(check, folder, annotated):
    Path(folder).mkdir(parents=True)
    Path(folder, "base.yaml").write_text(WRONG)
    Path("ours.yaml").write_text(f"extends: {folder}/base.yaml\n")
    assert check("ours.yaml", "--format", "github")[1].startswith(f"::error file={annotated},")
