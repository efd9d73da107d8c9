import io
import re
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpreter import load
from interpreter.cli.play.menu import abridged, grouped, show_menu
from interpreter.cli.play.screen import Screen
from interpreter.cli.play.table import show_table
from interpreter.spec import shipped_games
from tests import small_games

ODD_PLACES = """
extends: tic_tac_toe
components:
  pieces:
    Stone: {attributes: {size: 1..2, shiny: Boolean}, starts_in: "heap[b2]"}
  zones:
    heap: {holds: Stone, per: Cell}
  variables:
    shots: {type: 0..3, per: [Player, Cell], seen_by: owner}
    debts: {type: 0..3, per: [Player, Player, Boolean]}
setup:
  - set: shots[P1, a3] = 2
  - set: shots[P2, c1] = 3
  - set: debts[P2, P1, true] = 1
"""


def drawn(state, seat):
    screen = Screen(state.game._rules, text := io.StringIO())
    ids, summaries = abridged(state._machine) if state.actor == seat else ([], {})
    moves = screen.showing(state._machine, seat).moves(ids)
    screen.console.width = 80
    show_table(screen, screen.showing(state._machine, seat), moves)
    show_menu(screen, moves, summaries)
    return text.getvalue()


def squeezed(text):
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def test_a_grid_is_drawn_as_a_grid_with_its_first_row_at_the_bottom():
    state = load("connect_four").start(seed=1)
    for move in ("drop 1", "drop 1", "drop 7"):
        state.apply(move)
    assert "2 P2 . . . . . .\n1 P1 . . . . . P1\na b c d e f g\n1 2 3 4 5 6 7\n" in squeezed(drawn(state, 1))


def test_what_a_seat_has_been_told_stands_beside_its_cards():
    state = load("hanabi", players=2).start(chance="manual")
    for kind in ["green 1"] * 3 + ["green 2"] * 2 + ["red 1", "red 1", "red 2", "red 2", "red 3"]:
        state.apply_chance(kind)
    state.apply("hint_colour P2 red")
    assert "P2's hand [1] ? (red) [2] ? (red)" in squeezed(drawn(state, 1))
    assert "they know [1] red [2] red" in squeezed(drawn(state, 0))


def test_places_of_any_shape_are_drawn_and_secret_ones_are_not(tmp_path):
    (tmp_path / "odd.yaml").write_text(ODD_PLACES)
    table = squeezed(drawn(load(tmp_path / "odd.yaml").start(seed=1), 0))
    assert "Shots (P1) 3 2 . .\n" in table and "Shots (P2) 3 ? ? ?\n2 ? ? ?\n1 ? ? ?\n" in table
    assert "Debts no yes\nP2 P1 - 1\n" in table and "2 . 1, 1 shiny, 2, 2 shiny ." in table


@pytest.mark.parametrize("game", shipped_games())
def test_the_table_fits_a_narrow_terminal_all_through_a_game(game):
    state, rng = load(game).start(seed=1), Random(1)
    while not state.over and state.decisions < 120:
        if state.decisions % 6 == 0:
            assert 0 < max(map(len, drawn(state, state.actor).splitlines())) <= 80
        state.apply(rng.choice(state.legal_actions()))


@given(st.sets(st.tuples(*[st.sampled_from("abc")] * 3), min_size=1))
def test_the_menu_stands_for_each_legal_move_once_and_for_no_other(moves):
    assert sorted(move for line in grouped(sorted(moves)) for move in product(*line)) == sorted(moves)


def test_a_row_of_places_is_drawn_only_as_far_as_it_is_in_use(cli):
    out = cli("run", "liars_dice", "--agents", "human,random", "--seed", 1, typed="bid 10 6\ngive up\n").out
    assert "P2: ? ? ? ? ?\n" in out
    assert re.search(r"P2: \d \d \d \d \d\n", out), "the challenge lifts the cups"
    assert re.search(r"P1: \d \d \d \d\n", out)


def test_a_move_is_listed_with_its_preview_and_a_row_with_its_about(cli):
    state = load("yacht").start(chance="manual")
    for pips in "22555":
        state.apply_chance(pips)
    menu = " ".join(drawn(state, 0).split())
    assert "ones (0 points), twos (4 points)" in menu and "full_house (19 points)" in menu
    assert "Five alike score 50." in cli("run", "yacht", "--agents", "human,random", typed="help\n").out
    assert "Five alike score 50." in cli("show", "yacht").out


@pytest.mark.parametrize(("sort_by", "attribute"), [("null", "rank"), ("[suit]", "suit")])
def test_a_hand_is_sorted_by_its_first_attribute_unless_the_display_says_otherwise(tmp_path, sort_by, attribute):
    (tmp_path / "sorted.yaml").write_text(f"extends: hearts\ndisplay: {{pieces: {{Card: {{sort_by: {sort_by}}}}}}}")
    game = load(tmp_path / "sorted.yaml")
    hand = re.findall(r"(\w+)\sof (\w+)", " ".join(drawn(game.start(seed=1), 0).split()))[:13]
    order = game.legend()["types"][attribute.title()]["values"]
    places = [order.index(card[attribute == "suit"]) for card in hand]
    assert len(places) == 13 and places == sorted(places)


def test_a_supply_with_a_place_for_each_kind_is_a_row_of_counts(tmp_path):
    pieces = '{Ware: {attributes: {good: Good}, box: {all: {copies: 4}}, starts_in: "supply[good]"}}'
    components = f"enums: {{Good: [salt, fur]}}, pieces: {pieces}, zones: {{supply: {{holds: Ware, per: Good}}}}"
    (tmp_path / "wares.yaml").write_text(f"extends: pig\ncomponents: {{{components}}}")
    assert "Supply salt: 4 fur: 4\n" in squeezed(drawn(load(tmp_path / "wares.yaml").start(seed=1), 0))


def test_empty_places_can_be_left_out(cli):
    table = cli("run", "dominion", "--agents", "human", "--seed", 1, typed="quit\n").out
    assert "smithy: 10" in table and "witch" not in table


def selecting(domain, when="true"):
    action = f"actions:\n  go:\n    choose:\n      some: {domain}\n    when: {when}\n"
    return small_games.game("phases:\n  only: {turns: clockwise, turns_each: 1, actions: [go]}\n", action).start(seed=1)


def test_every_selection_of_some_values_is_offered_in_one_line_and_only_one_is_described():
    state = selecting("subsets(1..16, 1..15)")
    assert "go SOME any 1 to 15 of: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16" in squeezed(drawn(state, 0))
    assert len(abridged(state._machine)[0]) == 1


def test_selections_that_a_rule_thins_out_are_listed():
    assert "go SOME 1 / 2 / 3 / 1 2 / 1 3" in squeezed(drawn(selecting("subsets(1..3, 1..2)", "sum(some) < 5"), 0))


def test_hexes_are_staggered_and_long_words_are_abbreviated_with_a_key():
    (state := load("hex").start(seed=1)).apply("place b1")
    lines = drawn(state, 1).splitlines()
    assert [line.split()[:3] for line in lines[10:13]] == [["2", ".", "."], ["1", ".", "B"], ["a", "b", "c"]]
    assert lines[10].index(".") == lines[11].index(".") + 2
    assert "B = Black" in lines[13]


def test_corners_and_sides_are_drawn_round_their_cells():
    (state := load("island").start(seed=1)).apply("found c1_s c1_south_east")
    lines = drawn(state, 1).splitlines()
    at = next(at for at, line in enumerate(lines) if "V:P1" in line)
    assert lines[at - 1].split()[:2] == ["\\", "P1"] and lines[at - 4].split()[:2] == ["o", "c1"]
