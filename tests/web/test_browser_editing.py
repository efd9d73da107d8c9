"""The designer's loop as the page shows it: saving the spec, restarting the server, and taking the record away."""

import re

import pytest
from playwright.sync_api import expect

from interpreter.cli import rules
from tests.web.pages import lit, press
from tests.web.serving import client_for, sit


@pytest.fixture
def mine(server, folder, request):
    """Saves a house rule of this test's own, and waits until the server has read it."""
    path = folder / f"{request.node.name[5:25]}.yaml"

    def save(text):
        edition = server.lobby.library.edition
        path.with_suffix(".draft").write_text(text)
        path.with_suffix(".draft").replace(path)
        server.get("/api/games", params={"edition": edition})
        return path.name

    return save


def test_a_mistake_in_the_variant_being_played_is_not_offered_as_new_rules(server, visit, mine):
    text = "extends: pig\nvariants:\n  short:\n    end: {early: {when: decisions > 3}}\n"
    page = visit(sit(server, mine(text), [None, "random"], variants=["short"])[0])
    mine(text.replace("decisions", "decisoins"))
    expect(page.locator(".notice.bad")).to_contain_text("did you mean 'decisions'")
    expect(page.locator(".notices button")).to_have_count(0)


def test_misspelling_extends_leaves_the_game_on_the_first_page_with_its_mistake(visit, mine):
    name, page = mine("extends: pig\nname: Piglet\n"), visit()
    expect(page.get_by_role("button", name="Piglet", exact=True)).to_be_visible()
    mine("extnds: pig\nname: Piglet\n")
    expect(page.locator("li", has_text=name)).to_contain_text("did you mean 'extends'")
    mine("extends: pig\nname: Piglet\n")
    expect(page.get_by_role("button", name="Piglet", exact=True)).to_be_visible()


def test_settings_out_of_range_give_way_and_the_page_says_how(server, visit, mine):
    page = visit(sit(server, mine("extends: pig\n"), [None, "random", "random"], options={"target": 50})[0])
    expect(page.locator(".panel h2")).to_have_count(3)
    mine("extends: pig\nplayers: {min: 2, max: 2}\noptions: {target: {default: 20, max: 30}}\n")
    expect(page.locator(".notice")).to_contain_text("There is no seat for Bot 3. The option 'target' cannot be 50")
    press(page, "New game by the new rules")
    expect(page.locator(".panel h2")).to_have_count(2)


def test_going_on_says_beforehand_that_it_changes_the_deal_and_drops_moves(server, visit, mine):
    me = sit(server, mine("extends: hanabi\n"), [None, "random"])[0]
    me.play("play 5")
    me.wait(lambda table: table["moves"])
    page = visit(me)
    mine("extends: hanabi\nterms: {hand_size: 4}\n")
    expect(page.locator(".notice")).to_contain_text("Going on changes the deal, and drops the last 2 moves of 2.")
    press(page, "Go on by the new rules")
    expect(page.locator('[data-place="hand[P1]"] .piece')).to_have_count(4)


def test_the_downloaded_record_replays_after_its_spec_has_changed(server, visit, mine, capsys):
    table = sit(server, mine("extends: kuhn_poker\nname: My poker\n"))
    table[0].play("bet")
    table[1].play("fold")
    page = visit(table[0])
    with page.expect_download() as download:
        page.locator("dialog").get_by_text("Download the record").click()
    mine("extends: pig\n")
    with pytest.raises(SystemExit) as stop:
        rules(["replay", str(download.value.path())])
    out, err = capsys.readouterr()
    assert (stop.value.code, err) == (0, "") and "My poker" in out


def test_two_seats_that_are_given_one_name_are_told_apart(visit):
    page = visit()
    press(page, "Kuhn poker")
    for seat in (1, 2):
        page.get_by_label(f"Who plays seat {seat}").select_option(label="Person")
        page.get_by_label(f"Name of seat {seat}").fill("Ann")
    page.get_by_label("One screen").uncheck()
    press(page, "Start")
    expect(page.locator(".panel h2")).to_have_count(2)
    assert sorted(page.locator(".panel h2").all_inner_texts()) == ["Ann", "Ann 2"]
    page.evaluate("localStorage.clear()")


def plays_the_hint(page, me):
    press(page, "Hint")
    page.locator(".hint").click()
    assert me.wait(lambda table: table["decisions"] == 1)


def test_a_hint_works_after_the_server_has_restarted(browser, tmp_path):
    with browser.new_page() as page:
        with client_for("hanabi", tmp_path) as client:
            me, port = sit(client, "hanabi")[0], client.base_url.port
            page.goto(f"{client.base_url}/table/{me.id}/{me.key}")
            lit(page)
        expect(page.locator(".notices")).to_contain_text("Trying again")
        with client_for("hanabi", tmp_path, port=port) as me.client:
            expect(page.locator(".notices")).to_be_empty()
            plays_the_hint(page, me)


def test_a_hint_works_after_a_poll_has_run_out(server, visit, monkeypatch):
    monkeypatch.setattr("interpreter.web.app._LONGEST_WAIT", 0.2)
    me = sit(server, "hanabi.yaml")[0]
    page = visit(me)
    with page.expect_response(re.compile(r"revision=0.*edition=")):
        lit(page)
    plays_the_hint(page, me)
