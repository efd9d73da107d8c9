"""The designer's loop: save the spec, and the page has the new rules or the diagnostic."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from interpreter.cli import rules
from tests.web.serving import SPECS, Link, client_for, sit


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "specs").mkdir()
    (tmp_path / "specs" / "base.yaml").write_text((SPECS / "rings.yaml").read_text())
    (tmp_path / "specs" / "mine.yaml").write_text("extends: base.yaml\nname: Mine\n")
    return tmp_path / "specs"


@pytest.fixture
def client(folder):
    with client_for(folder, folder.parent / "tables") as client:
        yield client


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    draft = path.with_suffix(".draft")
    draft.write_text(text.replace(old, new))
    draft.replace(path)


def rules_become(link, state):
    return link.wait(lambda table: table["rules"]["state"] == state)["rules"]


def test_a_mistake_in_an_extended_file_shows_its_diagnostic_until_it_is_mended(client, folder):
    me = sit(client, "mine.yaml")[0]
    edit(folder / "base.yaml", "stone[point] == none", "stnoe[point] == none")
    (message,) = rules_become(me, "broken")["messages"]
    assert "base.yaml:" in message and "did you mean 'stone'" in message
    me.play("put n")
    edit(folder / "base.yaml", "stnoe", "stone")
    assert rules_become(me, "same")["messages"] == []


def test_someone_who_plays_alone_can_go_on_by_the_new_rules_with_the_moves_that_are_still_legal(client, folder):
    me = sit(client, "mine.yaml", [None, "random"])[0]
    me.play("put n")
    second = me.wait(lambda table: table["moves"])["moves"][-1]
    me.play(second["move"])
    assert me.post("again", keep_moves=True).status_code == 403
    edit(
        folder / "base.yaml",
        "stone[point] == none",
        f"stone[point] == none and point != {second['choices'][0]['value']}",
    )
    assert rules_become(me, "changed")["can_keep_moves"]
    table = Link(client, me.post("again", keep_moves=True).json()["id"], me.key).look()
    assert (table["decisions"], table["view"]["variables"]["stone[n]"], table["rules"]["state"]) == (2, "P1", "same")


def test_people_who_play_together_cannot_play_one_deal_twice(client, folder):
    me = sit(client, "mine.yaml")[0]
    edit(folder / "mine.yaml", "Mine", "Ours")
    rules_become(me, "changed")
    assert me.post("again", keep_moves=True).status_code == 403
    assert Link(client, me.post("again").json()["id"], me.key).get("/game").json()["scenery"]["name"] == "Ours"


def test_a_new_file_in_the_folder_is_listed_with_its_warnings(client, folder):
    edition = client.get("/api/games").json()["edition"]
    (folder / "new.draft").write_text("extends: pig\ndisplay:\n  symbols: {bankd: coin}\n")
    (folder / "new.draft").replace(folder / "new.yaml")
    games = {game["id"]: game for game in client.get("/api/games", params={"edition": edition}).json()["games"]}
    assert "did you mean 'banked'" in games["new.yaml"]["messages"][0]


@pytest.mark.parametrize(
    "step",
    ["if: 1 // count([stone[n] == none]) > 0\n        then: [say: fine]", "say: '{1 // count([stone[n] == none])}'"],
)
def test_a_fault_in_play_stops_the_table_with_its_diagnostic_and_keeps_the_record(folder, tmp_path, step):
    edit(folder / "base.yaml", "- set: stone[point] = me", f"- set: stone[point] = me\n      - {step}")
    with client_for(folder, tmp_path / "tables") as client:
        table = sit(client, "base.yaml")
        table[0].play("put n")
        stopped = table[1].look()
        assert "division-by-zero" in stopped["fault"] and stopped["moves"] == []
        assert "put n" in table[1].get("/record").text
    with client_for(folder, tmp_path / "tables") as client:
        assert Link(client, table[1].id, table[1].key).look()["fault"] == stopped["fault"]


def test_a_fault_in_play_can_be_mended_and_the_game_go_on(client, folder):
    fault = "- set: stone[point] = me\n      - say: '{1 // count([stone[n] == none])}'"
    edit(folder / "base.yaml", "- set: stone[point] = me", fault)
    while "//" not in client.lobby.library.entries["base.yaml"].spec.sources[0].text:
        client.get("/api/games", params={"edition": client.lobby.library.edition})
    me = sit(client, "base.yaml", [None, "random"])[0]
    me.play("put n")
    edit(folder / "base.yaml", "1 // count", "count")
    assert me.look()["fault"] and rules_become(me, "changed")["going_on"] == "Going on keeps every move."
    table = Link(client, me.post("again", keep_moves=True).json()["id"], me.key).look()
    assert (table["fault"], table["view"]["variables"]["stone[n]"]) == (None, "P1")


def test_people_who_ask_for_a_new_game_at_once_get_the_same_table(client):
    table = sit(client, "mine.yaml")
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda link: link.post("again", revision=0).json()["id"], table.seats * 3)
    assert len(set(answers)) == 1


def test_a_mistake_in_the_variant_being_played_is_a_mistake(client, folder):
    edit(folder / "mine.yaml", "name: Mine", "name: Mine\nvariants:\n  short:\n    end: {early: {when: decisions > 3}}")
    while "short" not in client.get("/api/form", params={"game": "mine.yaml"}).text:
        client.get("/api/games", params={"edition": client.lobby.library.edition})
    me = sit(client, "mine.yaml", variants=["short"])[0]
    edit(folder / "mine.yaml", "decisions > 3", "decisoins > 3")
    assert "did you mean 'decisions'" in rules_become(me, "broken")["messages"][0]


def test_a_misspelt_extends_leaves_the_game_in_the_list_with_its_mistake(client, folder):
    me = sit(client, "mine.yaml")[0]
    edit(folder / "mine.yaml", "extends", "extnds")
    assert "did you mean 'extends'" in "".join(rules_become(me, "broken")["messages"])


def test_settings_that_an_edit_puts_out_of_range_give_way_with_a_word(client, folder):
    edit(folder / "mine.yaml", "extends: base.yaml", "extends: pig")
    while "target" not in client.get("/api/form", params={"game": "mine.yaml"}).text:
        client.get("/api/games", params={"edition": client.lobby.library.edition})
    me = sit(client, "mine.yaml", [None, "random", "random"], options={"target": 50})[0]
    edit(folder / "mine.yaml", "name: Mine", "players: {min: 2, max: 2}\noptions: {target: {default: 20, max: 30}}")
    assert rules_become(me, "changed")["notes"] == [
        "There is no seat for Bot 3.",
        "The option 'target' cannot be 50, so it has its default.",
    ]
    game = Link(client, me.post("again").json()["id"], me.key).get("/game").json()
    assert (len(game["players"]), game["scenery"]["options"]["target"]) == (2, 20)


def test_going_on_says_what_becomes_of_the_deal_and_the_moves(client, folder):
    edit(folder / "mine.yaml", "extends: base.yaml", "extends: hanabi")
    while "max_hints" not in client.get("/api/form", params={"game": "mine.yaml"}).text:
        client.get("/api/games", params={"edition": client.lobby.library.edition})
    me = sit(client, "mine.yaml", [None, "random"])[0]
    me.play("play 5")
    moves = me.wait(lambda table: table["moves"])["decisions"]
    edit(folder / "mine.yaml", "name: Mine", "name: Yours")
    assert rules_become(me, "changed")["going_on"] == "Going on keeps the deal, and keeps every move."
    edit(folder / "mine.yaml", "name: Yours", "terms: {hand_size: 4}")
    told = me.wait(lambda table: "changes" in table["rules"]["going_on"])["rules"]["going_on"]
    assert told == f"Going on changes the deal, and drops the last {moves} moves of {moves}."


def test_a_downloaded_record_carries_its_rules(client, folder, tmp_path, capsys):
    me = sit(client, "mine.yaml", ["random", "random"]).spectator
    me.wait(lambda table: table["view"]["over"])
    (tmp_path / "game.jsonl").write_text(record := me.get("/record").text)
    assert str(folder) not in record
    (folder / "base.yaml").unlink()
    with pytest.raises(SystemExit) as stop:
        rules(["replay", str(tmp_path / "game.jsonl")])
    out, err = capsys.readouterr()
    assert (stop.value.code, err) == (0, "") and "Mine" in out


def test_no_two_seats_have_one_name(client):
    seats = [{"name": "Ann", "agent": None}, {"name": "ann", "agent": None}]
    players = client.post("/api/tables", json={"game": "mine.yaml", "seats": seats}).json()["players"]
    assert [player["name"] for player in players] == ["Ann", "ann 2"]
