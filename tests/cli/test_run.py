import json
import os
import shlex
import signal
from pathlib import Path

import pytest

from interpreter import load
from interpreter.engine import Machine
from interpreter.knowledge import ALL

FAULTY = "extends: pig\ncomponents:\n  variables:\n    at_risk: {type: 0..7}\n"


def again(cli, ran, typed=""):
    """Run the command that an error or a parting message gives."""
    line = next(line for line in (ran.err + ran.out).splitlines() if ": rules-run " in line)
    return cli("run", *shlex.split(line.partition(": rules-run ")[2]), typed=typed)


def moves(path):
    return Path(path).read_text().splitlines()[1:]


def test_a_game_is_narrated_whole_and_ends_with_the_parts_the_rating_and_the_seed(cli):
    ran = cli("run", "hanabi", "--seed", 1, "--record", "game.jsonl")
    state = load("hanabi").replay(Path("game.jsonl").read_text())
    story = "\n".join(event["text"] for event in state.log(ALL) if event["text"])
    assert ran.status == 0 and state.over
    assert story in ran.out
    assert f"fireworks {state._machine.parts[0]['fireworks']}" in ran.out
    assert ran.out.endswith(f"Rating: {state._machine.rating}\nSeed: 1\n")


def test_a_fresh_seed_is_shown_and_gives_the_same_game_again(cli):
    first = cli("run", "pig")
    assert cli("run", "pig", "--seed", first.out.split()[-1]).out == first.out


def test_a_terminal_gets_colour_and_a_spec_cannot_send_it_control_codes(cli, monkeypatch):
    Path("loud.yaml").write_text('extends: tic_tac_toe\ndisplay:\n  labels: {b2: "\\e]0;title\\a"}\n')
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31mred" in cli("run", "hanabi", "--seed", 1).out
    ran = cli("run", "loud.yaml")
    assert "\x1b]" not in ran.out + ran.err


def test_a_seat_is_told_only_what_it_witnesses(cli):
    whole, seen = (cli("run", "hanabi", "--seed", 1, *more).out for more in ((), ("--as", "p1")))
    drawn = {line for line in seen.splitlines() if line.startswith("P1 draws")}
    assert drawn == {"P1 draws a card"}
    assert "P1 draws a card" not in whole


def test_json_is_one_line_with_the_fixed_keys(cli):
    ran = cli("run", "hanabi", "--seed", 5, "--players", 2, "--set", "max_storms=1", "--agents", "random", "--json")
    [line] = ran.json
    fixed = {key: line[key] for key in ("game", "players", "seed", "over", "scores", "winners")}
    assert fixed == {"game": "Hanabi", "players": 2, "seed": 5, "over": True, "scores": [0, 0], "winners": []}
    assert line["variables"]["storms"] == 1 and line["decisions"] > 0


def test_json_for_one_seat_leaves_out_a_secret_variable(cli):
    Path("shy.yaml").write_text("extends: pig\ncomponents:\n  variables:\n    luck: {type: 0..1, seen_by: nobody}\n")
    assert "luck" in cli("run", "shy.yaml", "--json").json[0]["variables"]
    assert "luck" not in cli("run", "shy.yaml", "--json", "--as", "P1").json[0]["variables"]


def test_the_agents_give_the_number_of_players(cli):
    assert cli("run", "pig", "--agents", "random,random,random", "--json").json[0]["players"] == 3


def test_a_record_is_never_overwritten(cli):
    Path("game.jsonl").write_text("my notes")
    ran = cli("run", "pig", "--record", "game.jsonl")
    assert ran.status == 2 and "--resume game.jsonl" in ran.err
    assert Path("game.jsonl").read_text() == "my notes"


@pytest.mark.parametrize("kept", [0.15, 0.4, 0.41, 0.8, 0.999])
def test_a_record_cut_off_anywhere_resumes_to_the_same_bytes(cli, kept):
    cli("run", "pig", "--seed", 2, "--agents", "random,hold_at_20", "--record", "whole.jsonl")
    whole = Path("whole.jsonl").read_bytes()
    part = whole[: max(whole.index(b"\n"), int(len(whole) * kept))]
    Path("part.jsonl").write_bytes(part)
    ran = cli("run", "--resume", "part.jsonl")
    assert ran.status == 0
    assert ("torn-line" in ran.err) == (not part.endswith((b"}", b"\n")))
    assert Path("part.jsonl").read_bytes() == whole


def test_the_end_of_input_loses_no_move_and_the_same_people_go_on(cli):
    first = cli("run", "tic_tac_toe", "--agents", "human", "--record", "my game.jsonl", typed="a1\nb1\n")
    assert first.status == 0
    assert moves("my game.jsonl") == ['{"action": "mark a1"}', '{"action": "mark b1"}']
    assert "P1 wins" in again(cli, first, typed="a2\nb2\na3\n").out
    assert len(moves("my game.jsonl")) == 5


def test_ctrl_c_in_the_middle_of_a_move_waits_until_it_is_recorded(cli, monkeypatch, request):
    # A process that was started in the background ignores Ctrl-C.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))

    def apply(state, action, usual=Machine.apply):
        usual(state, action)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Machine, "apply", apply)
    ran = cli("run", "tic_tac_toe", "--agents", "human", "--record", "game.jsonl", typed="a1\nb1\n")
    assert ran.status == 130 and "--resume game.jsonl" in ran.err
    assert moves("game.jsonl") == ['{"action": "mark a1"}']


def test_a_record_saved_by_an_editor_is_resumed_and_stays_readable(cli):
    cli("run", "tic_tac_toe", "--agents", "human", "--record", "game.jsonl", typed="a1\n")
    Path("game.jsonl").write_bytes(Path("game.jsonl").read_text().replace("\n", "\r\n").strip().encode("utf-16"))
    cli("run", "--resume", "game.jsonl", typed="b1\nc1\n")
    assert cli("replay", "game.jsonl", "--json").json[0]["decisions"] == 3
    assert os.listdir() == ["game.jsonl"]


def test_resuming_into_a_new_record_leaves_the_old_one(cli):
    cli("run", "tic_tac_toe", "--agents", "human", "--record", "old.jsonl", typed="a1\n")
    cli("run", "--resume", "old.jsonl", "--record", "new.jsonl", "--agents", "random")
    assert moves("old.jsonl") == moves("new.jsonl")[:1]
    assert len(moves("new.jsonl")) >= 5


@pytest.mark.parametrize("other", ["tic_tac_toe", "pig --players 3", "pig --set target=7"])
def test_a_record_is_not_resumed_as_another_game(cli, other):
    cli("run", "pig", "--agents", "human", "--record", "game.jsonl")
    before = Path("game.jsonl").read_bytes()
    assert cli("run", *other.split(), "--resume", "game.jsonl").status == 2
    assert Path("game.jsonl").read_bytes() == before


def test_resuming_says_that_the_spec_has_changed(cli):
    Path("mine.yaml").write_text("extends: pig\n")
    cli("run", "mine.yaml", "--agents", "human", "--record", "game.jsonl", typed="roll\n")
    assert "spec has changed" not in cli("run", "--resume", "game.jsonl").err
    Path("mine.yaml").write_text("extends: pig\nactions:\n  stop: {when: at_risk > 0}\n")
    assert "spec has changed" in cli("run", "--resume", "game.jsonl").err


def test_a_record_alone_never_runs_python(cli):
    Path("planted.py").write_text("open('ran', 'w')\n")
    header = {"format": 1, "game": "Pig", "spec": "pig", "players": 2, "agents": ["planted:Bot", "random"]}
    Path("game.jsonl").write_text(json.dumps(header))
    ran = cli("run", "--resume", "game.jsonl")
    assert ran.status == 2 and "--agents planted:Bot,random" in ran.err
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("module", "body", "message"),
    [("raising", "1 / 0", "ZeroDivisionError"), ("unruly", "return 'fly'", "illegal move")],
)
def test_a_users_bot_that_fails_is_named_with_the_command_that_shows_it_again(cli, module, body, message):
    Path(f"{module}.py").write_text(f"class Bot:\n    def choose(self, seat, rng):\n        {body}\n")
    ran = cli("run", "pig", "--set", "target=50", "--agents", f"random,{module}:Bot")
    assert ran.status == 1 and message in ran.err and f"{module}:Bot, as P2" in ran.err
    assert again(cli, ran) == ran


def test_a_fault_of_the_spec_gives_the_command_that_shows_it_again(cli):
    Path("faulty.yaml").write_text(FAULTY)
    ran = cli("run", "faulty.yaml")
    assert ran.status == 1 and "out-of-range" in ran.err
    assert again(cli, ran) == ran


def test_a_fault_in_a_persons_game_is_kept_in_a_record(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path("faulty.yaml").write_text(FAULTY)
    ran = cli("run", "faulty.yaml", "--agents", "human", "--seed", 1, typed="roll\n" * 50)
    assert ran.status == 1 and "--resume" in ran.err
    assert ran.err.startswith(again(cli, ran).err) and "out-of-range" in again(cli, ran).err


def test_a_fault_in_a_sentence_is_the_specs_too(cli):
    Path("faulty.yaml").write_text('extends: pig\nactions:\n  stop: {say: "{1 // banked[me]}"}\n')
    ran = cli("run", "faulty.yaml", "--seed", 1)
    assert ran.status == 1 and "division-by-zero" in ran.err
