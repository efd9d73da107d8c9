import os
import subprocess
import sys

import pytest
import typer

from interpreter.cli import rules_run
from interpreter.cli.app import COMMANDS
from interpreter.cli.failures import guarded


def started(*arguments, before=(), **environment):
    command = [sys.executable, *before, "-m", "interpreter", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | environment)


def test_help_lists_every_command(cli):
    ran = cli()
    assert ran.status == 0
    assert all(f"\n  {name} " in ran.out for name in COMMANDS)


def test_rules_run_plays_and_passes_other_commands_on(capsys):
    for arguments, shown in ((["pig", "--json"], '"over": true'), (["show", "pig"], "target=100")):
        with pytest.raises(SystemExit) as stop:
            rules_run(arguments)
        assert stop.value.code == 0
        assert shown in capsys.readouterr().out


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("run", "which game?"),
        ("run games/hanabi.yaml", "rules-run hanabi"),
        ("run pig --players 9", "2 to 6 players"),
        ("run pig --variant x", "no variant 'x'"),
        ("run pig --set target", "OPTION=VALUE"),
        ("run pig --set target=lots", "whole number"),
        ("run pig --set traget=5", "'target'"),
        ("run pig --seed -1", "from 0"),
        ("run pig --as P3", "P1 to P2"),
        ("run pig --agents humn", "Did you mean 'human'?"),
        ("run pig --players 3 --agents random,random", "2 agents for 3 players"),
        ("run pig --agents human,random --as P2", "their own seat"),
        ("run pig --record nowhere/game.jsonl", "cannot be written"),
        ("run pig --resume nothing.jsonl", "no file 'nothing.jsonl'"),
        ("rnu", "No such command"),
    ],
)
def test_a_wrong_call_says_what_is_wrong_and_gives_status_2(cli, call, message):
    ran = cli(*call.split())
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_mistake_in_a_spec_gives_its_place_and_status_1(cli, tmp_path):
    (tmp_path / "bad.yaml").write_text("extends: pig\nactions:\n  roll:\n    when: at_rsik < 3\n")
    ran = cli("run", "bad.yaml", "--json")
    assert (ran.status, ran.out) == (1, "")
    assert "bad.yaml:4:11" in ran.err


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (ModuleNotFoundError(name="starlette.routing"), 2, 'pip install ".[web]"'),
        (PermissionError(13, "Permission denied", "x.html"), 2, "'x.html': Permission denied"),
        (KeyError("slot"), 70, "a fault of rules-run itself: KeyError"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_nothing_that_a_command_raises_becomes_a_traceback(error, status, message, capsys):
    def command():
        raise error

    with pytest.raises(typer.Exit) as stop:
        guarded(command)()
    assert stop.value.exit_code == status
    assert message in capsys.readouterr().err


def test_a_closed_pipe_ends_it_quietly():
    with started("run", "pig") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_pipe_gets_plain_utf_8_in_any_locale_and_other_commands_are_not_imported(tmp_path):
    spec = tmp_path / "game.yaml"
    spec.write_text("extends: pig\nname: Glücksschwein ♠\n", encoding="utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "FORCE_COLOR": ""}
    out, imports = started("run", spec, before=["-X", "importtime"], **locale).communicate()
    assert out.decode().startswith("Glücksschwein ♠ for 2")
    assert b"\x1b" not in out
    assert b"interpreter.agents" in imports
    assert not any(name in imports for name in (b"interpreter.playtest", b"interpreter.web", b"networkx", b"numpy"))
