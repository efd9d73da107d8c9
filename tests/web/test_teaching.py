"""The page explains the game, keeps people's secrets from each other, and survives what goes wrong."""

import io
import re
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.web.pages import lit, moves_of, press, thing
from tests.web.serving import sit

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
FLAWS = f"() => {{ {Path(__file__).with_name('flaws.js').read_text()}; return flaws(); }}"


def play_until(link, condition, seed=1):
    """Random moves, up to a decision of the seat's at which the condition holds."""
    rng = Random(seed)
    while not condition(table := link.wait(lambda each: each["moves"] or each["view"]["over"])):
        link.play(rng.choice(table["moves"])["move"])
    return table


def offers(action):
    return lambda table: any(move["action"] == action for move in table["moves"])


def start_with_two_people(page, game, one_screen):
    press(page, game)
    page.locator("dialog select").first.wait_for()
    for seat, name in enumerate(("Ada", "Ben"), 1):
        page.get_by_label(f"Who plays seat {seat}").select_option(label="Person")
        page.get_by_label(f"Name of seat {seat}").fill(name)
    page.get_by_label("One screen").set_checked(one_screen)
    press(page, "Start")


def test_rules_shows_the_rulebook_with_its_scoring(server, visit):
    page = visit(sit(server, "hansa.yaml")[0])
    press(page, "Rules")
    expect(page.locator("dialog.rules")).to_contain_text("or 4 if nobody else has one there")


def test_a_question_says_why_it_is_put_and_lights_what_is_at_stake(server, visit):
    me = sit(server, "abluxxen.yaml", [None, "random"])[0]
    table = play_until(me, offers("take"))
    page = visit(me)
    expect(page.locator(".why")).to_contain_text(re.compile("Player 1 snatches .* from Bot 2"))
    expect(page.locator(".prompt")).to_contain_text("Their owner draws as many")
    cards = table["view"]["zones"]["display[P2]"]
    top = [f"display[P2] {at}" for at, each in enumerate(cards, 1) if each["pile"] == cards[-1]["pile"]]
    assert sorted(page.locator(".at-stake").evaluate_all("(all) => all.map((each) => each.dataset.thing)")) == sorted(
        top
    )


def test_a_protected_card_is_marked_and_a_click_on_it_gives_the_rule(server, visit):
    me = sit(server, "biberclan.yaml", [None, "random"])[0]
    table = play_until(me, lambda each: offers("place")(each) and "castle[P2, left]" in each["extras"]["marks"])
    page = visit(me)
    expect(page.locator(".flag")).to_have_count(len(table["extras"]["marks"]))
    thing(page, "castle[P2, left] 1").click()
    expect(page.locator(".answer")).to_contain_text("A protected card cannot be replaced, stolen")
    assert me.post("why", action="steal", chosen={"player": "P2", "space": "left"}).json() == {"reason": None}


def test_a_click_on_a_marker_in_the_next_city_does_not_sail_and_an_open_reason_is_given(server, visit):
    me = sit(server, "hansa.yaml", [None, "random"])[0]
    table = play_until(me, offers("sail"))
    port = next(move["choices"][0]["value"] for move in table["moves"] if move["action"] == "sail")
    page = visit(me)
    page.locator(f'[data-place="market[{port}]"] .piece:not(.empty)').first.click()
    expect(page.locator(".answer")).to_contain_text("As your one action in this city, buy")
    far = next(city for city in ("riga", "lubeck") if f"City {city} null" not in lit(page))
    thing(page, f"City {far} null").locator(".node-name").click()
    expect(page.locator(".answer")).to_contain_text(f"port is chosen from `successors(sea, ship)`, not {far}")
    assert me.look()["decisions"] == table["decisions"]


def test_the_end_of_a_round_stays_on_the_table_with_its_reveal(server, visit):
    me = sit(server, "biberclan.yaml", [None, "random"])[0]
    page = visit(me)
    lit(page)
    table = play_until(me, lambda each: each["view"]["round"] == 2)
    expect(page.locator(".prompt")).to_contain_text("Round 1 is over")
    expect(page.locator(".round-scores li")).to_have_count(2)
    assert page.locator('[data-place^="castle"] .piece:not(.empty)').count() >= 5
    expect(page.locator('[data-place^="castle"] .back')).to_have_count(0)
    press(page, "Next round")
    expect(page.locator(".moment")).to_contain_text("Round 2")
    assert me.look()["decisions"] == table["decisions"] and me.get("/rounds", number=2).status_code == 404


def test_a_tie_break_and_a_lost_game_are_explained(server, folder, visit):
    me = sit(server, "level.yaml")
    me[0].play("take 1")
    me[1].play("take 2")
    expect(visit(me[0]).locator("dialog.result")).to_contain_text(
        "Coins (The coins that you took): Player 1 1, Player 2 2"
    )
    me = sit(server, "hanabi.yaml", [None, "random"], options={"max_storms": 1})[0]
    play_until(me, lambda table: table["view"]["over"])
    expect(visit(me).locator("dialog.result")).to_contain_text("A lost game scores 0")


def test_pictures_are_fetched_all_at_once_and_a_hidden_card_has_only_its_back(server, folder, visit):
    for name in ("king", "back"):
        Image.new("RGB", (4, 4)).save(content := io.BytesIO(), "PNG")
        (folder / f"{name}.png").write_bytes(content.getvalue())
    faces = "{jack: king.png, queen: king.png, king: king.png}"
    (folder / "pictured.yaml").write_text(
        f"extends: kuhn_poker\ndisplay:\n  pieces:\n    Card: {{faces: {faces}, back: back.png}}\n"
    )
    while server.get("/api/form", params={"game": "pictured.yaml"}).status_code != 200:
        server.get("/api/games", params={"edition": server.lobby.library.edition}, timeout=30)
    me = sit(server, "pictured.yaml")[0]
    page = visit(me)
    lit(page)
    face, back = (page.locator(f'[data-place="hand[{seat}]"] .pictured') for seat in ("P1", "P2"))
    images = [each.evaluate("(piece) => getComputedStyle(piece).backgroundImage") for each in (face, back)]
    assert all("blob:" in image for image in images) and images[0] != images[1]
    answer = me.get("/pictures/0")
    assert (answer.headers["content-type"], answer.headers["x-content-type-options"]) == ("image/png", "nosniff")
    assert me.get("/pictures/king.png").status_code == 404


def test_one_screen_is_covered_between_people_on_reopening_and_in_a_rematch(visit):
    page = visit()
    start_with_two_people(page, "Kuhn poker", one_screen=True)

    def sits_down(name):
        expect(page.locator(".cover")).to_contain_text(f"Pass the screen to {name}")
        expect(page.locator(".piece, .log:visible")).to_have_count(0)
        press(page, f"I am {name}")
        expect(page.locator(".mine h2")).to_have_text(name)

    sits_down("Ada")
    press(page, "Check")
    sits_down("Ben")
    page.reload()
    sits_down("Ben")
    press(page, "Check")
    page.locator("dialog.result").get_by_role("button", name="Play again").click()
    sits_down("Ada")
    page.evaluate("localStorage.clear()")


def test_the_hosts_row_keeps_the_hosts_seat_and_follows_the_game(visit):
    page = visit()
    start_with_two_people(page, "Kuhn poker", one_screen=False)
    own = page.locator("dialog.links details input").input_value()
    friend = page.locator("dialog.links input").first
    assert friend.get_attribute("aria-label") == "Link for Ben" and own == page.url
    other = visit()
    other.goto(friend.input_value())
    expect(other.locator(".mine h2")).to_have_text("Ben")
    other.goto("/")
    expect(other.locator(".tables a").first).to_have_attribute("href", own)
    expect(other.locator(".tables li").first).to_contain_text("Your turn")
    page.keyboard.press("Escape")
    press(page, "Check")
    expect(other.locator(".tables li").first).to_contain_text("Ben to play")
    page.evaluate("localStorage.clear()")


def test_a_hint_works_after_the_table_was_sent_again(server, folder, visit):
    me = sit(server, "hanabi.yaml")[0]
    page = visit(me)
    lit(page)
    with page.expect_response(re.compile(r"revision=0.*edition=")):
        (folder / "another.yaml").write_text("extends: pig\n")
    press(page, "Hint")
    page.locator(".hint").click()
    assert me.wait(lambda table: table["decisions"] == 1)


def test_one_failed_request_is_tried_again(server, visit):
    me, page = sit(server, "pig.yaml")[0], visit()
    page.route("**/game", lambda route: route.fulfill(body="cut off"), times=1)
    page.goto(f"/table/{me.id}/{me.key}")
    expect(page.locator(".prompt.asking")).to_be_visible()


def test_the_link_to_a_removed_table_goes(server, visit):
    table = sit(server, "level.yaml")
    page = visit(table[1])
    following = table[0].post("again").json()["id"]
    expect(page.locator(".notices")).to_contain_text("A new game has begun")
    assert server.delete(f"/api/tables/{following}/{table.host.key}").status_code == 200
    expect(page.locator(".notices")).to_be_empty()


def test_a_rainbow_hint_leaves_a_mark(server, visit):
    table = sit(server, "hanabi.yaml", variants=["rainbow"])
    table[0].play(next(move["move"] for move in table[0].look()["moves"] if move["action"] == "hint_colour"))
    expect(visit(table[0]).locator(".told .clue").first.locator("> span")).to_have_count(2)


def test_hearts_has_no_leader_during_the_pass(server, visit):
    me = sit(server, "hearts.yaml", [None, *["random"] * 3])[0]
    page = visit(me)
    lit(page)
    expect(thing(page, "leader")).to_have_count(0)
    play_until(me, offers("play"))
    expect(thing(page, "leader")).to_have_count(1)


def test_a_covered_set_shows_its_value_and_not_its_joker(server, visit):
    def covered_sets(table):
        cards = table["view"]["zones"]["display[P1]"]
        piles = [[each["kind"] for each in cards if each["pile"] == pile] for pile in range(1, len(cards))]
        return [(at, pile) for at, pile in enumerate(piles) if len(set(pile)) > 1 and at + 1 < cards[-1]["pile"]]

    tables = (sit(server, "abluxxen.yaml", [None, "random"])[0] for _ in range(20))
    ends = ((me, play_until(me, lambda each: covered_sets(each) or each["view"]["over"])) for me in tables)
    me, table = next((me, table) for me, table in ends if covered_sets(table))
    at, pile = covered_sets(table)[0]
    layer = visit(me).locator('[data-place="display[P1]"] .layer').nth(at)
    expect(layer.locator(".piece").last).to_have_attribute("aria-label", pile[0])


def test_the_arrows_follow_the_board_and_a_repeated_enter_makes_one_move(server, visit):
    me = sit(server, "tic_tac_toe.yaml", [None, "random"])[0]
    page = visit(me)
    lit(page)
    page.keyboard.press("ArrowRight")
    for key, cell in (("ArrowUp", "a2"), ("ArrowRight", "b2"), ("ArrowUp", "b3"), ("ArrowUp", "b3")):
        page.keyboard.press(key)
        expect(page.locator(":focus")).to_have_attribute("aria-label", cell)
    assert page.locator(":focus").evaluate("(each) => getComputedStyle(each).outlineWidth") == "4px"
    page.keyboard.down("Enter")
    expect(page.locator(".marker")).to_have_count(2)
    page.keyboard.down("Enter")  # which is held
    page.keyboard.up("Enter")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".legal:focus")).to_have_count(1)
    assert moves_of(me) == ["mark b3"]


@pytest.mark.parametrize(("game", "moves"), [("hanabi", 1), ("biberclan", 4), ("hansa", 3), ("hansa", 25)])
def test_a_full_table_is_legible_on_a_laptop_and_a_phone(server, visit, game, moves):
    players = {"hanabi": 5, "biberclan": 6, "hansa": 4}[game]
    me, counter = sit(server, f"{game}.yaml", [None, *["random"] * (players - 1)])[0], iter(range(moves, -1, -1))
    play_until(me, lambda table: not next(counter) or table["view"]["over"])
    for size in (LAPTOP, PHONE):
        page = visit(me, size)
        expect(page.locator(".mine")).to_be_in_viewport(ratio=0.95 if game != "hansa" else 0)
        assert page.evaluate(FLAWS) == []


def test_the_ship_hides_no_arrow_in_any_city(server, visit):
    page = visit(sit(server, "hansa.yaml")[0], LAPTOP)
    expect(page.locator(".routes .head")).to_have_count(12)
    ship = page.locator(".pawns > *").element_handle()
    for berth in page.locator(".town .pawns").all():
        berth.evaluate("(berth, ship) => berth.append(ship)", ship)
        assert page.evaluate(FLAWS) == []
    ship.evaluate("""(ship) => {
      const { left, top } = document.querySelector(".routes .head").getBoundingClientRect();
      const from = ship.getBoundingClientRect();
      ship.style.translate = `${left - from.left - 4}px ${top - from.top - 4}px`;
    }""")
    assert "a pawn hides an arrow" in page.evaluate(FLAWS)


def test_the_start_bar_covers_no_field_that_has_the_focus(visit):
    page = visit(size=LAPTOP)
    press(page, "Hanabi")
    page.locator("dialog select").first.wait_for()
    for field in page.locator("dialog form :is(input, select):visible").all():
        field.focus()
        box = field.bounding_box()
        assert box["y"] + box["height"] <= page.locator("dialog form footer").bounding_box()["y"] + 1
