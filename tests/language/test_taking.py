"""The bottom of a zone, pieces taken at random, and zones that show their top."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from interpreter import SpecError
from tests.knowledge.checks import check_knowledge, check_resample, check_twin
from tests.small_games import game, play

TEXT = (Path(__file__).parents[1] / "knowledge" / "games" / "pilfering.yaml").read_text()
TABLE = TEXT[TEXT.index("components:") :].replace("ordered: false", "ordered: %s")


def values(state, zone):
    return state.evaluate(f"card.value for card in {zone}")


def kinds(state, seat, zone):
    return [piece["kind"] for piece in state.view(seat)["zones"][zone]]


def test_a_piece_goes_to_the_bottom_and_is_remembered_there():
    state = game(TABLE % "true", players=2).start(seed=1)
    card, deck = values(state, "hand[P1]")[0], values(state, "deck")
    state.apply("bury 1")
    assert values(state, "deck") == [card, *deck[:-1]]
    recalled = [[piece["kind"] for piece in state.view(seat)["memory"]["pieces"]["deck"]] for seat in (0, 1)]
    assert recalled == [[str(card), None, None], [None] * 3]
    assert "P1 moves a card from their hand to the bottom of the deck" in [line["text"] for line in state.log(1)]


def test_only_the_top_is_seen_and_taking_it_uncovers_the_next():
    state = game(TABLE % "true", players=2).start(seed=1)
    play(state, "dump")
    lower, upper = map(str, values(state, "heap"))
    assert kinds(state, None, "heap") == [None, upper]
    play(state, "take")
    assert kinds(state, None, "heap") == [lower]


@pytest.mark.parametrize("ordered", ["true", "false"])
def test_each_piece_is_as_likely_to_be_taken(ordered):
    rules, ranks = game(TABLE % ordered, players=2), Counter()
    for seed in range(300):
        state = rules.start(seed=seed)
        before = sorted(values(state, "hand[P2]"))
        state.apply("steal")
        (taken,) = set(before) - set(values(state, "hand[P2]"))
        assert taken in values(state, "hand[P1]")
        ranks[before.index(taken)] += 1
    assert min(ranks[rank] for rank in range(3)) > 75
    assert state.evaluate("arrivals") == 7


@pytest.mark.parametrize("ordered", ["true", "false"])
def test_knowledge_twins_and_resamples_hold_at_every_move(ordered):
    rules, rng = game(TABLE % ordered, players=2), Random(1)
    for seed in range(4):
        state = rules.start(seed=seed)
        while not state.over:
            state.apply(rng.choice(state.legal_actions()))
            check_knowledge(state, seat := rng.randrange(2))
            check_resample(state, seat, rng)
            check_twin(state, seat, rng)


def test_an_unordered_zone_has_no_bottom():
    with pytest.raises(SpecError, match="no order"):
        game(TABLE.replace("to: deck, at", 'to: "hand[me]", at') % "false")
