"""Starting a game, and what each link may do at it."""

import json

import pytest

from interpreter import load
from interpreter.spec import shipped_games
from interpreter.web import lobby
from tests.web.serving import Link, ask_for_table, client_for, sit


def finished(client):
    table = sit(client, "tic_tac_toe")
    for turn, cell in enumerate(["a1", "a2", "b1", "b2", "c1"]):
        table[turn % 2].play(f"mark {cell}")
    return table


def test_the_first_page_lists_every_shipped_game_without_a_warning(client):
    games = client.get("/api/games").json()["games"]
    assert {game["id"]: game["messages"] for game in games} == {name: [] for name in shipped_games()}


def test_the_form_follows_the_variants_that_are_ticked(client):
    plain = client.get("/api/form", params={"game": "abluxxen"}).json()
    duel = client.get("/api/form", params={"game": "abluxxen", "variant": "duel"}).json()
    assert (plain["players"]["max"], duel["players"]["max"]) == (5, 2)
    assert [option["name"] for option in plain["options"]] == ["rounds"]


def test_a_table_has_the_players_variants_and_options_of_the_form(client):
    table = sit(client, "hanabi", [None, None, None, None], variants=["sixth_colour"], options={"max_hints": 6})
    view = table[0].look()["view"]
    assert view["variables"]["hints"] == 6
    assert {"firework[multi]", "hand[P4]"} <= set(view["zones"])


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"game": "../games/pig.yaml"}, "does not offer"),
        ({"game": ["pig"]}, "does not offer"),
        ({"seats": [{}] * 7}, "2 to 6 players"),
        ({"seats": "two"}, "is a list"),
        ({"seats": [{"agent": "random:Random"}, {}]}, "one of these bots"),
        ({"seats": [{"agent": "search:9999999"}, {}]}, "one of these bots"),
        ({"seats": [{"agent": ["random"]}, {}]}, "one of these bots"),
        ({"seats": [{"name": "x" * 25}, {}]}, "at most 24"),
        ({"seats": [{"name": "a\u202eb"}, {}]}, "control characters"),
        ({"variants": ["fast"]}, "no variant 'fast'"),
        ({"variants": [{}]}, "list of names"),
        ({"options": {"target": 0}}, "from 1 to 200"),
        ({"options": {"target": [1]}}, "whole number"),
        ({"pace": []}, "pace is one of"),
    ],
)
def test_a_wrong_form_is_refused_with_the_reason(client, form, words):
    answer = client.post("/api/tables", json={"game": "pig", "seats": [{}, {}], **form})
    assert 400 <= answer.status_code < 500
    assert words in answer.json()["error"]


def test_nobody_moves_for_another_seat(client):
    table = sit(client, "tic_tac_toe")
    stranger = Link(client, table[0].id, sit(client, "tic_tac_toe")[0].key)
    statuses = [link.post("move", move="mark a1", revision=0).status_code for link in (table[1], table.spectator)]
    statuses += [link.post("move", move="mark a1", revision=0).status_code for link in (stranger, table.host)]
    assert statuses == [403, 403, 404, 404]
    assert table[0].look()["revision"] == 0


def test_a_doubled_click_makes_one_move_even_if_the_same_seat_is_to_move_again(client):
    table = sit(client, "hansa")
    for turn, city in enumerate(["riga", "riga", "reval", "reval", "kalmar", "kalmar"]):
        table[turn % 2].play(f"found {city}")
    table[0].play("sail danzig")
    statuses = [table[0].post("move", move=move, revision=7).status_code for move in ("sail reval", "sail riga")]
    assert statuses == [200, 409]
    assert table[0].look()["view"]["variables"]["ship"] == "reval"


@pytest.mark.parametrize("move", ["mark z9", "", None, ["mark a1"]])
def test_an_illegal_move_changes_nothing(client, move):
    table = sit(client, "tic_tac_toe")
    assert table[0].post("move", move=move).status_code == 400
    assert table[0].look()["revision"] == 0


def test_undo_takes_back_the_bots_reply_too_and_makes_an_older_click_stale(client):
    me = sit(client, "tic_tac_toe", [None, "random"])[0]
    start = me.look()
    me.play("mark b2")
    before = me.wait(lambda table: table["moves"])
    assert me.post("undo").status_code == 200
    after = me.get(revision=before["revision"], since=len(before["log"])).json()
    assert (after["view"], after["since"], after["log"]) == (start["view"], 0, start["log"])
    assert me.post("move", move="mark a1", revision=0).status_code == 409


def test_undo_never_takes_back_another_persons_move(client):
    table = sit(client, "tic_tac_toe")
    table[0].play("mark a1")
    assert [table[seat].look()["can_undo"] for seat in (0, 1)] == [True, False]
    table[1].play("mark b1")
    assert [table[seat].post("undo").status_code for seat in (0, 1)] == [403, 200]


def test_undo_is_refused_after_a_draw(client):
    me = sit(client, "hanabi")[0]
    me.play("play 1")
    assert me.post("undo").status_code == 403


def test_a_hint_is_a_legal_move_for_the_seat_that_decides_and_is_not_played(client):
    table = sit(client, "hanabi")
    assert table[0].post("hint").json()["move"] in [move["move"] for move in table[0].look()["moves"]]
    assert table[1].post("hint").status_code == 403
    assert table[0].look()["revision"] == 0


def test_the_record_and_the_steps_wait_until_the_game_is_over(client):
    table = sit(client, "kuhn_poker")
    for link in (table[0], table.spectator):
        assert [link.get("/record").status_code, link.get("/steps", open=1).status_code] == [403, 403]


def test_the_record_replays_to_the_same_end_without_the_seed(client):
    table = sit(client, "hanabi", ["random", "random"])
    end = table.spectator.wait(lambda table: table["view"]["over"])
    record = table.spectator.get("/record").text
    assert json.loads(record.splitlines()[0]).get("seed") is None
    assert load("hanabi", players=2).replay(record).view(None) == end["view"]


def test_a_finished_game_can_be_stepped_through(client):
    me = finished(client)[0]
    marks = [me.get("/steps", decisions=n).json()["view"]["variables"] for n in range(6)]
    assert [sum(mark is not None for mark in step.values()) for step in marks] == [0, 1, 2, 3, 4, 5]
    assert me.get("/steps", decisions=6).status_code == 404


def test_playing_again_leads_everyone_to_one_new_table_with_their_own_keys(client):
    table = finished(client)
    assert table.spectator.post("again").status_code == 403
    id = table[1].post("again").json()["id"]
    assert table[0].look()["next"] == table[0].post("again").json()["id"] == id
    assert Link(client, id, table[0].key).look()["view"]["actor"] == 0


def test_only_the_host_removes_a_table(client):
    table = sit(client, "pig")
    assert [client.delete(link.address).status_code for link in (table[0], table.host)] == [404, 200]
    assert table[0].get().status_code == 404


def test_the_number_of_tables_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_SAVED", 3)
    monkeypatch.setattr(lobby, "MOST_LIVE", 2)
    with client_for("tic_tac_toe", tmp_path) as client:
        first, *_ = [sit(client, "tic_tac_toe") for _ in range(3)]
        assert len(client.lobby.rooms) == 2
        assert ask_for_table(client, "tic_tac_toe", [None, None]).status_code == 429
        first[0].play("mark a1")
        client.delete(first.host.address)
        assert ask_for_table(client, "tic_tac_toe", [None, None]).status_code == 201
