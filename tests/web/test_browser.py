"""The page, in the Chromium that is on the PATH. Every move is made by a click or a key."""

import re

import pytest
from playwright.sync_api import expect

from interpreter import load
from interpreter.spec import shipped_games
from tests.web.pages import DESKTOP, PHONE, SECOND_CLICK, click_on, lit, moves_of, press, thing
from tests.web.serving import SPECS, sit


@pytest.mark.parametrize(
    ("game", "players", "options", "size"),
    [
        ("hanabi", 3, {}, PHONE),
        ("abluxxen", 4, {}, PHONE),
        ("hansa", 4, {}, DESKTOP),
        ("biberclan", 2, {"rounds": 1}, PHONE),
        ("dice", 2, {}, PHONE),
        ("rings", 2, {}, PHONE),
        ("begging", 3, {}, PHONE),
    ],
)
def test_a_game_is_played_to_its_end_by_clicking(server, visit, game, players, options, size):
    bot = server.get("/api/form", params={"game": f"{game}.yaml"}).json()["usual_agent"]
    me = sit(server, f"{game}.yaml", [None, *[bot.replace("search", "random")] * (players - 1)], options=options)[0]
    page = visit(me, size)
    assert click_on(page, 1_000)
    shown = sorted(int(total) for total in page.locator("dialog td.total").all_inner_texts())
    scores = sorted(score["total"] for score in me.look()["view"]["scores"])
    assert shown == (scores[:1] if game == "hanabi" else scores)
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


# The three that are played to their end above, and those that are drawn like another or have a test of their own.
ELSEWHERE = {"hanabi", "abluxxen", "biberclan", "hearts", "kuhn_poker", "leduc_poker", "pig", "tic_tac_toe", "yacht"}
ELSEWHERE |= {"reversi", "liars_dice", "go_fish", "connect_four"}


@pytest.mark.parametrize("game", [*sorted(shipped_games().keys() - ELSEWHERE), "bare_hansa", "bare_biberclan"])
def test_every_other_game_takes_clicks_at_a_phones_width(server, visit, game):
    players = server.get("/api/form", params={"game": f"{game}.yaml"}).json()["players"]["default"]
    me = sit(server, f"{game}.yaml", [None, *["random"] * (players - 1)])[0]
    page = visit(me, PHONE)
    click_on(page, 30 if game == "avalon" else 4)  # whose first move takes several ticks and a button
    assert me.wait(lambda table: table["decisions"]) and moves_of(me)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_form_starts_a_game_and_markup_in_a_name_stays_text(visit):
    page = visit()
    press(page, "Hanabi")
    page.get_by_label("How many").select_option("2")
    page.get_by_label("Name of seat 1").fill("<img src=x>")
    page.get_by_label("Who plays seat 2").select_option("Person")
    page.locator("[name=max_hints]").fill("5")
    page.locator("[name=sixth_colour]").check()
    press(page, "Start")
    expect(page.locator("dialog.links input")).to_have_count(3)
    expect(page.locator(".mine h2")).to_have_text("<img src=x>")
    expect(thing(page, "hints")).to_have_attribute("aria-label", "Hints: 5")
    expect(thing(page, "firework[multi]")).to_be_visible()


def test_a_click_on_a_partners_card_tells_them_live_and_a_spectator_sees_no_hand(server, visit):
    table = sit(server, "hanabi.yaml")
    giver, receiver, spectator = visit(table[0]), visit(table[1]), visit(table.spectator)
    colour = table[0].look()["view"]["zones"]["hand[P2]"][2]["kind"].split()[0]
    thing(giver, "hand[P2] 3").click()
    giver.locator(".choice", has_text="colour").click()
    expect(receiver.locator(".prompt.asking")).to_be_visible()
    assert moves_of(table[0]) == [f"hint_colour P2 {colour}"]
    assert f"colour {colour};" in thing(receiver, "hand[P2] 3").get_attribute("aria-label")
    expect(receiver.locator('.piece.changed[data-thing="hand[P2] 3"]')).to_be_visible()
    expect(spectator.locator(".log")).to_contain_text(colour)
    assert spectator.locator(".panel .piece:not(.back), .legal").count() == 0


def test_a_card_that_several_actions_use_is_not_played_by_one_click(server, visit):
    me = sit(server, "hanabi.yaml")[0]
    page = visit(me)
    thing(page, "hand[P1] 2").click()
    expect(page.locator(".choice")).to_have_text(["Play card 2"])
    assert moves_of(me) == []


def test_dice_are_picked_by_clicking_them_and_a_box_by_clicking_the_sheet(server, visit):
    me = sit(server, "dice.yaml")[0]
    page = visit(me)
    for die in (1, 2, 3, 2):
        thing(page, f"slot die[{die}]").click()
    page.locator(".choice.primary").click()
    thing(page, "slot points[P1, any_dice]").and_(page.locator(".legal")).click()
    me.wait(lambda table: table["decisions"] == 2)
    assert moves_of(me) == ["reroll 1 3", "fill any_dice"]


def test_a_rivals_dice_are_covered_until_they_are_shown_and_only_those_in_use_are_drawn(server, visit):
    table = sit(server, "liars_dice.yaml")
    table[0].play("bid 10 6")
    table[1].play("challenge")
    page = visit(table[1])
    expect(page.locator(".panel .die svg")).to_have_count(10)
    table[0].play("give_up_a_die")
    expect(page.locator(".panel .die.covered")).to_have_count(4)
    expect(page.locator(".mine .die svg")).to_have_count(5)


def test_a_box_shows_what_it_would_score_and_the_rules_say_what_it_is(server, visit):
    me = sit(server, "yacht.yaml")[0]
    page = visit(me)
    total = sum(value for name, value in me.look()["view"]["variables"].items() if name.startswith("pips"))
    expect(thing(page, "slot sheet[P1, choice]").locator(".preview")).to_have_text(f"{total} points")
    thing(page, "slot sheet[P1, choice]").click()
    expect(page.locator(".preview")).to_have_count(0)
    press(page, "Rules")
    expect(page.locator("dialog.rules")).to_contain_text("Five alike score 50.")


def test_one_click_on_a_space_of_a_players_board_names_both(server, visit):
    table = sit(server, "biberclan.yaml")
    page = visit(table[0])
    thing(page, "Space middle 1").click()
    press(page, "down")
    table[0].wait(lambda table: table["decisions"])
    assert moves_of(table[0]) == ["place P2 middle down"]


def test_a_double_click_makes_one_move_though_the_table_answers_in_between(server, visit):
    me = sit(server, "pig.yaml", [None, "random"])[0]
    page = visit(me)
    press(page, "Stop")
    expect(page.locator(".prompt.asking")).not_to_have_attribute("data-revision", "0")
    sent = page.evaluate(SECOND_CLICK)
    assert (sent, moves_of(me)) == (False, ["stop"])


def test_one_screen_passes_on_by_itself_in_a_game_without_secrets(visit):
    page = visit()
    press(page, "Tic-tac-toe")
    page.get_by_label("Who plays seat 2").select_option("Person")
    page.get_by_label("Name of seat 2").fill("Blue")
    page.get_by_label("One screen").check()
    press(page, "Start")
    page.locator(".legal").first.click()
    expect(page.locator(".mine.acting h2")).to_have_text("Blue")


def test_keys_alone_make_a_move_take_it_back_and_play_the_hint(server, visit):
    me = sit(server, "tic_tac_toe.yaml")[0]
    page = visit(me)
    page.wait_for_selector(".prompt.asking")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".log")).to_contain_text("marks b1")
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator(".log")).not_to_contain_text("marks")
    page.get_by_role("button", name="Hint").press("Enter")
    hinted = page.locator(".hinted").get_attribute("aria-label")
    page.keyboard.press("Enter")
    expect(page.locator(".log")).to_contain_text(f"marks {hinted}")


def test_a_finished_game_is_stepped_through_and_its_record_downloaded(server, visit):
    table = sit(server, "kuhn_poker.yaml")
    table[0].play("bet")
    table[1].play("fold")
    page = visit(table[0])
    expect(page.locator("dialog h2")).to_have_text("Player 1 wins")
    with page.expect_download() as download:
        page.locator("dialog").get_by_text("Download the record").click()
    assert load("kuhn_poker").replay(download.value.path().read_text()).winners == [0]
    press(page, "Step through")
    expect(page.locator(".log")).not_to_contain_text("bets")
    press(page, "Next move")
    expect(page.locator(".log")).to_contain_text("bets")
    expect(page.locator('.back[data-thing="hand[P2] 1"]')).to_be_visible()
    page.get_by_label("Show everything").check()
    expect(page.locator('.back[data-thing="hand[P2] 1"]')).to_have_count(0)


def test_saving_the_spec_shows_the_diagnostic_and_then_offers_the_new_rules(server, folder, visit):
    page = visit(sit(server, "begging.yaml", [None, "random"])[0])
    spec, text = folder / "begging.yaml", (SPECS / "begging.yaml").read_text()
    spec.write_text(text.replace("len(hand[me])", "len(hnad[me])"))
    expect(page.locator(".diagnostic")).to_contain_text("did you mean 'hand'")
    spec.write_text(text.replace("name: Begging", "name: <b>Asking</b>"))
    press(page, "Go on by the new rules")
    expect(page.locator("h1")).to_have_text("<b>Asking</b>")


def test_a_card_laid_face_down_fades_from_the_table_and_the_log(server, visit):
    links = sit(server, "biberclan.yaml")
    page, table = visit(links[0]), server.lobby.rooms[links[0].id].table
    lines = page.locator(".log li")
    for space in ("left", "middle"):
        for seat in (0, 1):
            while (move := f"place P{seat + 1} {space} down") not in map(str, table.state.legal_actions()):
                links[seat].play(str(table.state.legal_actions()[-1]))
            links[seat].play(move)
            if (seat, space) == (0, "left"):
                expect(lines.filter(has_text="Player 1's left space").first).to_contain_text(re.compile(r"puts an? \d"))
    expect(lines.filter(has_text="Player 1's left space").first).to_contain_text("puts a card face down")
    expect(page.locator(".piece.recalled")).to_have_count(0)


def test_stacks_empty_slots_and_readouts_are_drawn(server, visit):
    links = sit(server, "hansa.yaml")
    for at, city in enumerate(("riga", "riga", "reval", "reval", "kalmar", "kalmar")):
        links[at % 2].play(f"found {city}")
    links[0].play("sail danzig")
    links[0].play(next(move["move"] for move in links[0].look()["moves"] if move["action"] == "buy"))
    page = visit(links[0])
    expect(page.locator('[data-place="supply"] .count')).to_have_text(["8", "8", "8", "7", "7"])
    expect(page.locator(".block", has_text="before the last round").locator(".counter")).to_have_text("31")
    expect(page.locator('[data-place="market[danzig]"] .piece.empty')).to_have_count(1)
    expect(page.locator(".node .piece.empty")).to_have_count(1)


def test_people_at_one_screen_keep_their_links_as_the_lot_moves_them_round(server, visit):
    page = visit()
    page.locator("main").get_by_text("Tic-tac-toe", exact=True).last.click()
    page.get_by_label("Who plays seat 2").select_option(label="Person")
    for seat, name in enumerate(("Ada", "Bo"), 1):
        page.get_by_label(f"Name of seat {seat}").fill(name)
    page.get_by_label("First player by lot").check()
    page.get_by_label("One screen").check()
    press(page, "Start")
    firsts = []
    while len(firsts) < 2 or len(set(firsts)) < 2:
        first = page.locator(".panel:has(.first) h2").text_content()
        firsts.append(first)
        for at, cell in enumerate(("a1", "b1", "a2", "b2", "a3")):
            mover = ("Ada", "Bo")[(at + (first == "Bo")) % 2]
            expect(page.locator(".panel.mine.acting h2")).to_have_text(mover)
            page.locator(f'.cell.legal[aria-label="{cell}"]').click()
        with page.expect_navigation():
            page.locator("dialog.result").get_by_role("button", name="Play again").click()
    page.evaluate("localStorage.clear()")


def test_hexes_corners_and_sides_are_one_board_and_are_clicked_in_the_order_of_their_choices(server, visit):
    me = sit(server, "island.yaml")[0]
    page = visit(me)
    assert {name.split()[0] for name in lit(page)} == {"Corner"}
    expect(page.locator(".board")).to_have_count(1)
    thing(page, "Corner c1_s null").click()
    assert sorted(lit(page)) == ["Side c1_south_east null", "Side c1_south_west null"]
    thing(page, "Side c1_south_west null").click()
    expect(page.locator(".route.held")).to_have_count(1)
    assert moves_of(me) == ["found c1_s c1_south_west"]


def test_a_route_is_clicked_and_a_bundle_is_filled_good_by_good(server, visit):
    me = sit(server, "freight.yaml")[0]
    page = visit(me)
    thing(page, "Road low null").click()
    for good in ("wood", "ore", "wood"):
        page.locator(".prompt").get_by_role("button", name=good).first.click()
    press(page, "Done")
    expect(thing(page, "Road low null")).to_have_attribute("aria-label", "low, Player 1")
    assert moves_of(me) == ["build low wood+wood+ore"]


def test_only_the_places_that_a_choice_is_about_are_lit(server, visit):
    page = visit(sit(server, "freight.yaml")[0])
    press(page, "Load…")
    assert lit(page) == [f"slot cargo[{at}]" for at in range(1, 6)]
    press(page, "Back")
    press(page, "Order…")
    assert lit(page) == []
