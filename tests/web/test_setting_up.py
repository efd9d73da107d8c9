"""The first player by lot, the memory aid, and bots that are both tough and cheating."""

import shutil

from tests.web.serving import Link, ask_for_table, client_for, sit


def seat_names(link):
    game = link.get("/game").json()
    return game["seat"], [player["name"] for player in game["players"]]


def test_the_lot_is_drawn_for_each_game_and_a_link_stays_with_its_person(client):
    links = sit(client, "kuhn_poker", first_by_lot=True)
    keys = {seat_names(link)[1][seat]: link.key for seat, link in enumerate(links.seats)}
    id, firsts = links[0].id, set()
    for _ in range(8):
        people = {name: Link(client, id, key) for name, key in keys.items()}
        for name, link in people.items():
            seat, names = seat_names(link)
            assert names[seat] == name
        firsts.add(names[0])
        for name in names:
            people[name].play("check")
        id = link.post("again").json()["id"]
    assert firsts == {"Player 1", "Player 2"}


def test_the_seats_and_the_aid_are_saved_with_the_table(client, tmp_path):
    links = sit(client, "biberclan", [None] * 4, first_by_lot=True, memory_aid=True)
    links[0].play("place P1 left down")
    shutil.copy(client.lobby.folder / f"{links[0].id}.jsonl", tmp_path)
    with client_for(None, tmp_path) as other:
        again = Link(other, links[0].id, links[0].key)
        assert again.get("/game").json() == links[0].get("/game").json()
        assert again.look()["view"] == links[0].look()["view"]


def test_a_face_down_card_is_sent_only_with_the_aid(client):
    for aid in (False, True):
        links = sit(client, "biberclan", memory_aid=aid)
        links[0].play("place P1 left down")
        view = links[0].look()["view"]
        assert ("castle[P1, left]" in view["memory"]["pieces"], view["scores"][0]["total"] is not None) == (aid, aid)
    assert ask_for_table(client, "biberclan", [None] * 2, memory_aid="yes").status_code == 400


def test_the_form_offers_the_aid_and_tough_bots_only_where_they_mean_something(client):
    hansa, hanabi = (client.get("/api/form", params={"game": game}).json() for game in ("hansa", "hanabi"))
    assert (hansa["has_memory_aid"], hanabi["has_memory_aid"]) == (True, False)
    assert not any("tough" in agent["name"] for agent in hanabi["agents"])
    links = sit(client, "kuhn_poker", ["search:tough:cheat", None])
    assert links[1].wait(lambda table: table["moves"])["decisions"] == 1
