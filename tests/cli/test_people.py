import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

from interpreter.spec import shipped_games

HANABI = ("run", "hanabi", "--agents", "human,careful", "--seed", 3)
OPEN_GAME = ("run", "tic_tac_toe", "--agents", "human")


def moves(path):
    return [line.split('"')[3] for line in Path(path).read_text().splitlines()[1:] if "action" in line]


@pytest.mark.parametrize("game", shipped_games())
def test_a_person_can_sit_down_to_any_shipped_game(cli, game):
    ran = cli("run", game, "--agents", "human", "--seed", 1, typed="help\nmoves\ntable\nlog\nundo\nquit\n")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.count("Your moves") + ran.out.count("Your only move") == 2 and "you have not moved yet" in ran.out


def test_a_wrong_move_says_why_and_asks_again(cli):
    ran = cli(*HANABI, "--record", "game.jsonl", typed="discard 1\nhlep\n\n  PLAY   2 \n")
    assert "hints < max_hints" in ran.out and "Did you mean 'help'?" in ran.out
    assert moves("game.jsonl")[0] == "play 2"


def test_a_person_is_shown_neither_their_own_cards_nor_the_seed(cli):
    out = cli(*HANABI, typed="table\nlog\n").out
    dealt = cli("run", "hanabi", "--players", 2, "--seed", 3).out.splitlines()[2]
    assert dealt.startswith("P1 is dealt") and dealt not in out
    assert "[1] ?  [2] ?  [3] ?  [4] ?  [5] ?" in out and "Seed" not in out


def test_a_hint_names_a_good_move_and_does_not_make_it(cli):
    ran = cli(*OPEN_GAME, "--record", "game.jsonl", typed="a1\nb1\na2\nb2\nhint\n")
    assert "would play: mark a3" in ran.out
    assert len(moves("game.jsonl")) == 4


def test_undo_takes_back_the_bots_reply_too_and_keeps_the_record_right(cli):
    game = ("run", "tic_tac_toe", "--agents", "human,random", "--seed", 1)
    cli(*game, "--record", "plain.jsonl", typed="b2\n")
    ran = cli(*game, "--record", "undone.jsonl", typed="a1\nundo\nundo\nb2\n")
    assert ran.out.count("Taken back") == 1 and "P1 marks b2" in ran.out
    assert Path("undone.jsonl").read_bytes() == Path("plain.jsonl").read_bytes()


def test_undo_is_refused_once_a_card_has_been_drawn(cli):
    ran = cli(*HANABI, "--record", "game.jsonl", typed="play 1\nundo\n")
    assert "chance or a secret has come out" in ran.out
    assert moves("game.jsonl")[0] == "play 1"


def test_in_an_open_game_the_last_person_to_move_can_take_it_back(cli):
    ran = cli(*OPEN_GAME, "--record", "game.jsonl", typed="a1\nb1\nundo\nc1\n")
    assert moves("game.jsonl") == ["mark a1", "mark c1"]
    assert ran.out.count("P1 marks a1") == 1 and "keyboard" not in ran.out


def test_a_move_with_a_commands_name_is_the_move_and_a_slash_gives_the_command(cli):
    Path("game.yaml").write_text(
        "extends: pig\nactions:\n  help: {}\nphases:\n  playing: {turn: null, actions: [help]}\n"
    )
    ran = cli("run", "game.yaml", "--agents", "human", "--record", "game.jsonl", typed="help\n/help\n")
    assert moves("game.jsonl") == ["help"]
    assert ran.out.count("Commands") == 1


def test_save_begins_a_record_in_mid_game_and_overwrites_nothing(cli):
    Path("notes").write_text("mine")
    cli(*OPEN_GAME, typed="a1\nsave notes\nsave game.jsonl\nb1\n")
    assert Path("notes").read_text() == "mine"
    assert moves("game.jsonl") == ["mark a1", "mark b1"]


def test_with_json_a_person_is_spoken_to_on_standard_error(cli):
    ran = cli(*OPEN_GAME, "--json", typed="a1\n")
    assert (ran.json[0]["over"], ran.json[0]["decisions"]) == (False, 1)
    assert "P2> " in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_people_who_share_a_screen_do_not_see_each_others_secrets():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "interpreter", "run", "goofspiel", "--agents", "human"]

    def answer(line, until):
        os.write(ours, line.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([ours], [], [], 120)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode()

    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            answer("", until="P1> ")
            assert "bid 11" in answer("bid 11\n", until="pass the keyboard to P2")
            _, wipe, after = answer("\n", until="only you can see").partition("\x1b[2J")
            assert wipe and "\x1b[3J" in after
            after += answer("\n", until="P2> ") + answer("\x1b[A\nlog\nquit\n", until="Stopped")
            assert "chooses in secret" in after and "bid 11" not in after
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_enter_makes_a_move_only_if_there_is_no_other(cli):
    out = cli("run", "liars_dice", "--agents", "human,random", "--seed", 1, typed="\nbid 10 6\n\n").out
    assert out.count("Your only move: press Enter") == out.count("P1 gives up a die") == 1
    assert out.count("P1 bids") == 1
