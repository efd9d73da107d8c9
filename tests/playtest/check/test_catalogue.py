"""Each code has a bad file, and docs/diagnostics.md shows what the tool really says of it."""

import ast
import re
import shlex
from pathlib import Path

import pytest

import interpreter
from interpreter.cli import rules, rules_run
from tests.playtest.check import catalogue

TAKE_A_CODE = {"Diagnostic": 0, "fail": 0, "report": 0, "unknown": 0, "fail_if": 1, "fault": 1, "said": 3, "refusal": 3}


def codes_in_the_source():
    for path in Path(interpreter.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call):
                at = TAKE_A_CODE.get(getattr(call.func, "attr", getattr(call.func, "id", None)), len(call.args))
                for code in [*call.args[at : at + 1], *(each.value for each in call.keywords if each.arg == "code")]:
                    if isinstance(code, ast.Constant) and re.fullmatch(r"[a-z]+(-[a-z]+)*", str(code.value)):
                        yield code.value


@pytest.mark.parametrize("path", catalogue.FILES, ids=lambda path: path.stem)
def test_a_bad_file_gives_its_one_finding_at_the_marked_line(path):
    found = re.findall(r"^(\w+)\[([\w-]+)\].*\n *--> game\.\w+:(\d+)", catalogue.output(path), re.MULTILINE)
    severity, code, line = catalogue.parts(path)[2]
    assert found == [(severity, path.stem, str(line))]
    assert (code, catalogue.output(path).count("-->")) == (path.stem, 1)


def test_the_page_is_what_the_tool_says():
    assert catalogue.PAGE.read_text(encoding="utf-8") == catalogue.page(), "run tests/playtest/check/catalogue.py"


def test_the_page_has_every_code():
    codes = set(codes_in_the_source())
    assert {"leak", "zone-full", "unknown-key", "unknowable"} <= codes
    assert codes - set(re.findall(r"^### (.*)", catalogue.PAGE.read_text(encoding="utf-8"), re.MULTILINE)) == set()


@pytest.mark.parametrize(
    "path", [path for path in catalogue.BAD.glob("*_play/*") if path.stem != "endless-game"], ids=lambda path: path.stem
)
def test_a_finding_of_play_comes_with_a_command_that_shows_it_again(path, tmp_path, monkeypatch, capsys):
    message, place, *_, last = catalogue.output(path).splitlines()
    catalogue.lay_out(path, tmp_path)
    monkeypatch.chdir(tmp_path)
    command, *arguments = shlex.split(last.partition("to reproduce: ")[2])
    with pytest.raises(SystemExit) as stop:
        {"rules": rules, "rules-run": rules_run}[command](arguments)
    output = "".join(capsys.readouterr())
    assert stop.value.code == 1
    assert f"{message}\n{place}\n" in output
