"""What the specs' examples cannot say of the four games: who sees what, how it is narrated, and the ratings."""

import random
from pathlib import Path

import networkx
import pytest

from interpreter import load
from interpreter.playtest.examples import run_examples
from interpreter.spec import plain, read_spec

GAMES = Path(__file__).resolve().parents[2] / "games"
FOUR = ["hanabi", "abluxxen", "hansa", "biberclan"]
HOUSE_RULES = sorted(GAMES.glob("house_rules/*.yaml"))


def scripted(spec, script, **settings):
    """A game after these moves and chance outcomes, which are separated by commas."""
    state = load(spec, **settings).start(chance="manual")
    for text in script.split(", "):
        (state.apply_chance if state.chance_outcomes() else state.apply)(text)
    return state


def seen(state, seat, zone):
    return [piece["kind"] for piece in state.view(seat)["zones"][zone]]


def story(state, seat):
    return [event["text"] for event in state.log(seat) if event["text"]]


@pytest.mark.parametrize("path", [GAMES / f"{game}.yaml" for game in FOUR] + HOUSE_RULES, ids=lambda path: path.stem)
def test_the_examples_pass(path):
    outcomes = list(run_examples(read_spec(path)))
    assert outcomes
    assert [(outcome.name, problem.message) for outcome in outcomes for problem in outcome.problems] == []


def test_each_game_has_a_house_rule():
    assert {source.stem.split("_")[0] for source in HOUSE_RULES} >= set(FOUR)


@pytest.mark.parametrize("path", HOUSE_RULES, ids=lambda path: path.stem)
def test_a_house_rule_plays_to_the_end_and_keeps_its_invariants(path):
    state, rng = load(path).start(seed=1), random.Random(1)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
        state._machine.check_invariants()
    assert story(state, None)[-1].startswith("The game is over")


HANABI_DEAL = "white 1, white 2, white 3, white 4, white 5, red 1, blue 2, green 3, red 4, multi 5"


def test_a_hanabi_hand_is_seen_by_everyone_but_its_owner():
    state = scripted("hanabi", HANABI_DEAL, players=2, variants=["sixth_colour"])
    assert seen(state, 0, "hand[P1]") == [None] * 5
    assert sorted(seen(state, 1, "hand[P1]")) == [f"white {value}" for value in range(1, 6)]


@pytest.mark.parametrize(("variant", "touched"), [("sixth_colour", "1 and 4"), ("rainbow", "1, 4 and 5")])
def test_a_hanabi_hint_points_out_every_card_that_it_touches(variant, touched):
    state = scripted("hanabi", f"{HANABI_DEAL}, hint_colour P2 red", players=2, variants=[variant])
    assert story(state, 1)[-1] == f"P1 tells P2: cards {touched} are red"


@pytest.mark.parametrize(
    ("variants", "bands"), [([], [0, 6, 11, 16, 21, 25]), (["sixth_colour"], [0, 6, 11, 16, 21, 25, 30])]
)
def test_hanabi_has_a_rating_for_each_published_band(variants, bands):
    ratings = plain(load("hanabi", variants=variants)._rules.document)["scoring"]["ratings"]
    assert [int(lowest) for lowest in ratings] == bands
    assert len(set(ratings.values())) == len(bands)


def test_an_abluxxen_hand_is_seen_by_its_owner_alone():
    state = load("abluxxen", players=2).start(seed=1)
    assert None not in seen(state, 0, "hand[P1]")
    assert seen(state, 1, "hand[P1]") == [None] * 13


def test_the_sea_routes_of_hansa_are_a_directed_graph():
    sea = load("hansa").graphs["sea"]
    assert isinstance(sea, networkx.DiGraph)
    assert (sea.number_of_nodes(), sea.number_of_edges()) == (9, 12)
    assert networkx.shortest_path(sea, "riga", "copenhagen") == ["riga", "danzig", "kalmar", "copenhagen"]


def test_only_the_number_of_sold_hansa_markers_shows():
    state, rng = load("hansa", players=2).start(seed=1), random.Random(1)
    while not state.evaluate("len(sold[P1])"):
        trades = [action for action in state.legal_actions() if action.name in ("buy", "sell")]
        state.apply(rng.choice(trades or state.legal_actions()))
    for seat in (0, 1):
        assert seen(state, seat, "sold[P1]") == [None] * state.evaluate("len(sold[P1])")


def test_a_face_down_biberclan_card_is_hidden_even_from_its_owner():
    state = scripted("biberclan", "number 7, place P1 left down, number 8, place P1 right up, number 1", players=2)
    for seat in (0, 1):
        assert seen(state, seat, "castle[P1, left]") == [None]
        assert seen(state, seat, "castle[P1, right]") == ["number 8"]


@pytest.mark.parametrize("look", ["number 1, steal P1 left down", "peek, peek P1 left, number 1"])
def test_a_biberclan_thief_or_peeker_learns_the_card_and_a_bystander_does_not(look):
    state = scripted("biberclan", f"number 7, place P1 left down, {look}", players=3, variants=["biberbande"])
    assert any("7" in sentence for sentence in story(state, 1))
    assert not any("7" in sentence for sentence in story(state, 2))
