"""Tables on disk."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from interpreter.spec import shipped_games
from tests.web.serving import LIMITS, Link, client_for, sit

SERVE = [sys.executable, "-c", "from interpreter.cli import rules; rules()", "serve"]


@contextmanager
def killed_afterwards(spec, folder):
    command = [*SERVE, str(spec), "--port", "0", "--data", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60, limits=LIMITS) as client:
                yield client
        finally:
            process.kill()


def test_after_a_kill_a_table_goes_on_from_its_link_by_the_rules_with_which_it_began(tmp_path):
    spec = Path(shutil.copy(shipped_games()["hanabi"], tmp_path / "mine.yaml"))
    with killed_afterwards(spec, tmp_path / "tables") as client:
        me = sit(client, "mine", [None, "random"], pace="relaxed")[0]
        me.play("play 1")
    spec.write_text("extends: pig\n")
    with killed_afterwards(spec, tmp_path / "tables") as client:
        table = Link(client, me.id, me.key).wait(lambda table: table["moves"])
    assert [event["move"] for event in table["log"] if event["event"] == "act"][0] == "play 1"
    assert (table["decisions"], table["rules"]["state"], "hints" in table["view"]["variables"]) == (2, "changed", True)


def test_a_line_that_was_cut_short_is_dropped_and_play_goes_on(tmp_path):
    with client_for("tic_tac_toe", tmp_path) as client:
        table = sit(client, "tic_tac_toe")
        table[0].play("mark a1")
        table[0].post("undo")
        table[0].play("mark b2")
        before = table[1].look()
    file = tmp_path / f"{table[0].id}.jsonl"
    file.write_bytes(file.read_bytes() + b'{"move": "mark c')
    with client_for("tic_tac_toe", tmp_path) as client:
        second = Link(client, table[1].id, table[1].key)
        assert second.look() == before
        second.play("mark a3")
    lines = [json.loads(line) for line in file.read_text().splitlines()[1:]]
    assert lines == [{"move": "mark a1"}, {"undo": 0}, {"move": "mark b2"}, {"move": "mark a3"}]


def test_a_move_that_cannot_be_saved_is_not_made(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    with client_for("tic_tac_toe", tmp_path) as client:
        me = sit(client, "tic_tac_toe")[0]
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            answer = me.post("move", move="mark a1")
        assert (answer.status_code, me.look()["decisions"]) == (507, 0)
        me.play("mark b2")
    assert (tmp_path / f"{me.id}.jsonl").read_text().splitlines()[1:] == ['{"move": "mark b2"}']


def test_two_servers_on_one_folder_do_not_spoil_a_table(tmp_path):
    with client_for("tic_tac_toe", tmp_path) as one, client_for("tic_tac_toe", tmp_path) as other:
        me = sit(one, "tic_tac_toe")[0]
        Link(other, me.id, me.key).play("mark a1")
        assert me.post("move", move="mark b2").status_code == 409
        assert me.look()["view"]["variables"]["marked_by[a1]"] == "P1"


def test_a_table_that_was_saved_in_format_1_still_opens(tmp_path):
    shutil.copy(Path(__file__).parent / "saved" / "format_1.jsonl", tmp_path / "0123456789ab.jsonl")
    shutil.copy(tmp_path / "0123456789ab.jsonl", tmp_path / "ba9876543210.jsonl")  # the table that it leads to
    with client_for("pig", tmp_path) as client:
        table = Link(client, "0123456789ab", "first").look()
    assert (table["revision"], table["decisions"], table["next"]) == (5, 2, "ba9876543210")
    assert [event["move"] for event in table["log"] if event["event"] == "act"] == ["roll", "pass"]
    assert table["view"]["variables"] == {"die": 14}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [('"format": 1', '"format": 2', "later version"), ('"seed"', "seed", "damaged"), ('"roll"}', '"fly"}', "damaged")],
)
def test_a_file_that_cannot_be_followed_is_explained_and_left_alone(tmp_path, old, new, words):
    text = (Path(__file__).parent / "saved" / "format_1.jsonl").read_text().replace(old, new)
    (tmp_path / "0123456789ab.jsonl").write_text(text)
    with client_for("pig", tmp_path) as client:
        assert words in Link(client, "0123456789ab", "first").get().json()["error"]
    assert (tmp_path / "0123456789ab.jsonl").read_text() == text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_only_its_owner_can_read_a_saved_table(client):
    id = sit(client, "pig")[0].id
    assert (client.lobby.folder / f"{id}.jsonl").stat().st_mode & 0o777 == 0o600


SAVED = (Path(__file__).parent / "saved" / "format_1.jsonl").read_bytes()


@pytest.mark.parametrize(
    "resaved",
    [
        lambda data: data + b"\n",
        lambda data: data.replace(b"\n", b"\r\n \r\n"),
        lambda data: data.rstrip(),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data + b'{"move": "mark\n\n',
        lambda data: data + b'{"move": "}',
        lambda data: data + b"\xff\0\xfe\0\0",
    ],
)
def test_a_table_that_an_editor_or_a_crash_has_touched_opens_whole_and_goes_on(tmp_path, resaved):
    with client_for("tic_tac_toe", tmp_path) as client:
        first, second = sit(client, "tic_tac_toe")
        first.play("mark a1")
    file = tmp_path / f"{first.id}.jsonl"
    before = file.read_bytes()
    file.write_bytes(resaved(before))
    with client_for("tic_tac_toe", tmp_path) as client:
        Link(client, second.id, second.key).play("mark b2")
    assert file.read_bytes() == before + b'{"move": "mark b2"}\n'
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"undo": null}', "line 7, column 10: 'undo' must be a whole number"),
        ('{"undo": -1}', "line 7, column 10: 'undo' must be a whole number"),
        ('{"mvoe": "roll"}', "line 7, column 1: a line must have one of: move, undo, next"),
        ("[]", "line 7, column 1: each line must be a JSON object"),
    ],
)
def test_a_line_that_means_nothing_is_never_guessed_at(tmp_path, line, words):
    (tmp_path / "0123456789ab.jsonl").write_bytes(SAVED + line.encode() + b"\n")
    with client_for("pig", tmp_path) as client:
        assert words in Link(client, "0123456789ab", "first").get().json()["error"]


def test_a_damaged_table_says_where_and_its_host_can_remove_it(tmp_path):
    header, *lines = SAVED.splitlines(keepends=True)
    (file := tmp_path / "0123456789ab.jsonl").write_bytes(b"".join([header, b"  ?\n", *lines]))
    with client_for("pig", tmp_path) as client:
        assert "damaged at line 2, column 3" in Link(client, file.stem, "first").get().json()["error"]
        assert client.delete(f"/api/tables/{file.stem}/first").status_code == 404
        assert client.delete(f"/api/tables/{file.stem}/{json.loads(header)['keys']['host']}").status_code == 200
    assert not file.exists()


def test_a_table_whose_file_was_moved_takes_no_move_until_it_is_back(tmp_path):
    with client_for("tic_tac_toe", tmp_path) as client:
        me = sit(client, "tic_tac_toe")[0]
        file = tmp_path / f"{me.id}.jsonl"
        kept = file.rename(tmp_path / "kept")
        assert "has been moved" in me.post("move", move="mark a1").json()["error"]
        assert not file.exists()
        kept.rename(file)
        me.play("mark b2")
    assert file.read_text().splitlines()[1:] == ['{"move": "mark b2"}']


def test_a_file_that_was_swapped_for_another_of_the_same_size_is_read_again(tmp_path):
    with client_for("tic_tac_toe", tmp_path) as client:
        first, second = sit(client, "tic_tac_toe")
        first.play("mark a1")
        file, other = tmp_path / f"{first.id}.jsonl", tmp_path / "other"
        other.write_bytes(file.read_bytes().replace(b'"mark a1"}', b'"mark b2"}'))
        other.replace(file)
        assert second.post("move", move="mark b2").status_code == 409
        assert second.look()["view"]["variables"]["marked_by[b2]"] == "P1"
