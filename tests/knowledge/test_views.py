import json
import re
from pathlib import Path
from random import Random

import pytest

from interpreter import SpecError, load
from interpreter.knowledge import ALL
from tests import small_games

DEAL = "red 1, blue 2, blue 1, blue 3"  # two cards to P1, then two to P2


def may_be(state, seat, zone):
    return [piece["may_be"] for piece in state.view(seat)["memory"]["pieces"][zone]]


def texts(state, seat):
    return [event["text"] for event in state.log(seat) if event["text"]]


def test_a_seat_sees_what_the_spec_lets_it_see(game, play):
    state = play(game("clues"), DEAL)
    hands = {
        seat: [state.view(seat)["zones"][f"hand[{p}]"][0]["kind"] for p in ("P1", "P2")] for seat in (0, 1, None, ALL)
    }
    assert hands == {0: [None, "blue 1"], 1: ["red 1", None], None: [None, None], ALL: ["red 1", "blue 1"]}
    assert state.view(0)["variables"] == {"token[P1]": 1}
    assert state.view(None)["variables"] == {}


def test_a_telling_narrows_the_pieces_that_it_touches_and_those_that_it_does_not(game, play):
    state = play(game("clues"), f"{DEAL}, wait, name_colour red")
    # Blue 3 is in the other hand, and there is only one.
    assert may_be(state, 0, "hand[P1]") == [
        {"colour": ["red"], "value": [1, 2, 3]},
        {"colour": ["blue"], "value": [1, 2]},
    ]
    assert state.view(1)["memory"]["theirs"]["hand[P1]"][1]["may_be"] == {"colour": ["blue"], "value": [1, 2, 3]}
    assert state.view(0)["memory"]["changed"] == {"hand[P1]": [1]}
    assert texts(state, 0)[-1] == "P2 tells P1: card 1 is red"


def test_pieces_that_must_take_up_some_kinds_rule_those_out_elsewhere(game, play):
    state = play(game("clues"), "red 2, blue 2, blue 1, blue 3, wait, name_value 2")
    assert may_be(state, 0, "deck")[0] == {"colour": ["red", "blue"], "value": [1, 3]}
    assert state.view(0)["memory"]["holds"] == {
        "deck": ["red 1", "red 1", "red 3", "blue 1"],
        "hand[P1]": ["red 2", "blue 2"],
    }


def test_a_piece_cannot_be_followed_through_a_shuffle(game, play):
    state = play(game("clues"), f"{DEAL}, wait, put_back 2, red 3")
    assert len({json.dumps(piece) for piece in may_be(state, 0, "deck")}) == 1
    assert state.view(0)["memory"]["holds"] == {"deck": ["blue 3"]}
    assert may_be(state, 0, "hand[P1]")[0] == {"colour": ["red", "blue"], "value": [1, 2]}


def first_time(rules, action):
    """The states just before and just after a random game first takes an action."""
    for seed in range(200):
        state, rng = rules.start(seed=seed), Random(seed)
        while not state.over:
            before, move = state.copy(), rng.choice(state.legal_actions())
            state.apply(move)
            if move.name == action:
                return before, state
    raise AssertionError(f"no game came to {action}")


def test_a_rival_is_known_to_hold_the_cards_that_they_picked_up(game):
    before, after = first_time(game("abluxxen", 3), "take")
    taken = [event for event in after.log(None, len(before.log(None))) if event["event"] == "move"][0]
    holds = after.view(None)["memory"]["holds"]
    assert holds[taken["to"]] == [piece["kind"] for piece in taken["pieces"]]
    assert all(piece["kind"] is None for piece in after.view(None)["zones"][taken["to"]])


def test_a_card_that_was_peeked_at_is_followed_through_a_swap(game, play):
    deal = "1, 1, 1, 6, 2, 2, 2, 5"  # three cards in hand and one on the shelf, each
    state = play(game("smuggling", 2), f"{deal}, draw, 3, land 2 down, peek 1, draw, 4, trade 1 1")
    view = state.view(0)
    assert view["zones"]["shelf[P1]"] == [{"kind": None, "face": "down"}]
    assert view["memory"]["pieces"]["shelf[P1]"][0]["kind"] == "2"
    assert state.view(None)["memory"]["pieces"]["shelf[P1]"][0]["kind"] is None


def test_secret_choices_and_private_tellings_reach_only_their_seats(game, play):
    state = play(game("smuggling", 3), "1, 1, 4, 6, 2, 2, 2, 5, 3, 3, 3, 5, whisper, bribe 2")
    assert texts(state, 1)[-3:] == ["P1 tells P2: 1 card in their hand is high", "P2 offers 2", "P2's bribe: 2 (was 0)"]
    assert texts(state, 2)[-2:] == ["P1 tells P2 something about their hand", "P2: bribe (in secret)"]
    assert [event["move"] for event in state.log(2) if event["event"] == "act"] == ["whisper", "bribe ?"]


def test_a_sealed_choice_is_known_only_to_its_chooser(game):
    state = game("goofspiel").start(seed=1)
    state.apply("bid 3")
    assert state.view(0)["memory"]["sealed"] == [{"player": 0, "move": "bid 3"}]
    assert state.view(1)["memory"]["sealed"] == [{"player": 0, "move": None}]


def test_a_score_shows_only_as_far_as_the_seat_can_work_it_out(game, play):
    state = play(game("clues"), DEAL)
    assert state.view(0)["scores"] == [
        {"total": None, "parts": {"laid": 0, "held": None}},
        {"total": 4, "parts": {"laid": 0, "held": 4}},
    ]
    while not state.over:
        state.apply("wait")
    assert [score["total"] for score in state.view(0)["scores"]] == [3, 4]
    assert state.view(0)["result"] == {"winners": [1], "ending": None, "lost": False, "rating": None}


def test_plain_sentences_come_for_free(game, play):
    assert texts(play(game("clues"), f"{DEAL}, lay 2, name_value 3"), 0) == [
        "The deck is shuffled",
        "2 cards go from the deck to P1's hand",
        "Blue 1 and blue 3 go from the deck to P2's hand",
        "P1: lay card 2",
        "P1 moves blue 2 from their hand to the table",
        "P2: name value 3",
        "P2 tells P1: no card matches `card.value == value`",
    ]


def test_each_choice_of_a_move_points_at_its_thing(game, play):
    state = play(game("clues"), DEAL)
    move = next(move for move in state.moves(0) if move["move"] == "lay 2")
    piece = {"zone": "hand[P1]", "position": 2, "kind": None}
    assert move["choices"] == [{"name": "card", "type": "Card", "value": "2", "label": "card 2", "piece": piece}]
    assert state.moves(1) == state.moves(None) == []


def test_copies_that_go_different_ways_keep_their_own_logs(game):
    rules, rng = game("hanabi", 2), Random(1)
    states = [rules.start(seed=1)]
    for _ in range(120):
        state = rng.choice(states)
        if rng.random() < 0.4:
            states.append(state := state.copy())
        if not state.over and rng.random() < 0.8:
            state.apply(rng.choice(state.legal_actions()))
        rng.choice([state.log, state.view, lambda seat, state=state: state.resample(seat, rng)])(rng.randrange(2))
    for state in states:
        afresh = rules.replay(state.record())
        assert (state.log(0), state.view(1)) == (afresh.log(0), afresh.view(1))
        assert state.resample(0, Random(1))._machine.history == afresh.resample(0, Random(1))._machine.history


def test_changing_a_view_or_a_log_changes_no_later_one(game):
    def ruin(value):
        for each in list(value.values() if isinstance(value, dict) else value):
            if isinstance(each, dict | list):
                ruin(each)
        value.clear()

    state = game("hanabi").start(seed=1)
    for ask in (lambda: state.view(0), lambda: state.log(0), lambda: state.moves(0), state.game.legend):
        before = json.dumps(ask())
        ruin(ask())
        assert json.dumps(ask()) == before


@pytest.mark.parametrize("seat", [2, -1, "P1", 0.0, True])
def test_a_seat_that_does_not_exist_is_refused(game, seat):
    state = game("clues").start(seed=1)
    for ask in (state.view, state.log, state.moves, lambda seat: state.resample(seat, Random(1))):
        with pytest.raises(ValueError, match="the seats are the numbers 0 to 1"):
            ask(seat)


def test_a_fault_in_what_is_said_stops_the_game_though_nobody_reads_the_log(tmp_path):
    text = (Path(__file__).parent / "games" / "clues.yaml").read_text()
    (tmp_path / "bad.yaml").write_text(text.replace("{about: Do nothing.}", '{say: "{6 // len(table)}"}'))
    state = load(tmp_path / "bad.yaml").start(seed=1)
    for _ in range(2):
        with pytest.raises(SpecError, match="division-by-zero"):
            state.apply("wait")


def test_the_manual_names_every_key_of_a_view_and_of_the_legend(game):
    manual = set(re.findall(r"\w+", (Path(__file__).parents[2] / "docs" / "views.md").read_text()))
    state, rng = game("smuggling").start(seed=1), Random(1)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
    view, legend = state.view(0), state.game.legend()
    keys = {
        *view,
        *view["memory"],
        *view["result"],
        *legend,
        *legend["zones"]["deck"],
        *legend["variables"]["paid[P1]"],
    }
    assert keys | {word for event in state.log(0) for word in (*event, event["event"])} <= manual


def test_a_card_that_is_shown_and_then_handed_over_is_seen_all_the_way(game, play):
    state = play(game("fishing", 3, "spoken", dealt=1), "7 1, 7 2, 5 1, request P2 7")
    assert "P1 takes 7 2 from P2's hand into their hand" in texts(state, 2)
    assert state.view(2)["memory"]["holds"]["hand[P1]"] == ["7 2"]


def test_pieces_with_one_word_for_a_name_are_counted_in_the_narration():
    pieces = "{Coin: {attributes: {sort: Sort}, box: {all: {copies: 3}}, starts_in: bank}}"
    zones = "{bank: {holds: Coin}, till: {holds: Coin}}"
    components = f"components: {{enums: {{Sort: [penny, crown]}}, pieces: {pieces}, zones: {zones}}}\n"
    state = small_games.game(
        components, small_games.PASSING, "setup:\n  - move: first(bank, 4)\n    to: till\n"
    ).start()
    assert "Three pennies and a crown go from the bank to the till" in [event["text"] for event in state.log(0)]
