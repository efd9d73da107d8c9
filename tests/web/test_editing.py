"""The designer's loop: save the spec, and the page has the new rules or the diagnostic."""

import pytest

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
