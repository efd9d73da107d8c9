"""Masks of more than one word, and beliefs with more cases than are enumerated."""

from random import Random

import pytest

from interpreter import SpecError
from tests.knowledge.checks import check_knowledge
from tests.knowledge.test_beliefs import merits
from tests.small_games import game

RULES = """
components:
  pieces:
    Card: {attributes: {value: 1..%d}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: others}
    bag: {holds: Card, seen_by: nobody, ordered: false}
setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, 3)
        to: hand[player]
phases:
  only: {turns: clockwise, turns_each: 6, actions: [hint, swap]}
actions:
  hint:
    choose: {bound: [30, 62, 64, 100]}
    do:
      - tell: card.value > bound
        about: card in hand[next(me)]
  swap:
    do:
      - move: first(hand[me])
        to: bag
      - move: top(deck)
        to: hand[me]
strategies:
  judging:
    - do: swap
      best: "%s"
"""


def start(kinds, merit="0"):
    return game(RULES % (kinds, merit), players=2).start(seed=3)


def values(state, zone):
    return state.evaluate(f"card.value for card in {zone}")


@pytest.mark.parametrize("kinds", [64, 65, 200])
def test_knowledge_is_true_throughout_a_game(kinds):
    state, rng = start(kinds), Random(kinds)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
        check_knowledge(state, state.decisions % 2)


@pytest.mark.parametrize("kinds", [64, 3000])
def test_a_hint_splits_the_kinds_that_are_out_of_sight(kinds):
    state = start(kinds)
    state.apply("hint 62")
    unseen = sorted(set(range(1, kinds + 1)) - set(values(state, "hand[P1]")))
    guesses = [guess["may_be"]["value"] for guess in state.view(1)["memory"]["pieces"]["hand[P2]"]]
    assert guesses == [[v for v in unseen if (v > 62) == (own > 62)] for own in values(state, "hand[P2]")]


def test_a_mean_is_exact_up_to_the_limit_of_cases():
    state = start(65, "expected(first(hand[me]).value + top(hand[me]).value)")
    assert merits(state, "judging")["swap"] * 62 == 2 * (65 * 66 // 2 - sum(values(state, "hand[P2]")))


def test_beyond_it_a_mean_is_estimated_and_a_card_keeps_its_kind_within_a_sample():
    total = "expected(sum(card.value for card in hand[me]))"
    estimate = merits(start(200, total), "judging")["swap"]
    assert 280 < estimate < 323 and 200 % estimate.denominator == 0
    twice = "chance(sum(card.value for card in hand[me]) == sum(card.value for card in hand[me]))"
    assert merits(start(200, twice), "judging") == {"swap": 1}


@pytest.mark.parametrize(("kinds", "certain"), [(65, True), (70, False)])
def test_beyond_it_nothing_is_certain(kinds, certain):
    state = start(kinds, "certain(first(hand[me]).value + top(hand[me]).value > 0)")
    assert merits(state, "judging") == {"swap": certain}


def test_beliefs_within_beliefs_stop_at_the_limit_of_work():
    pair = "first(hand[me]).value + top(hand[me]).value"
    with pytest.raises(SpecError) as caught:
        merits(start(60, f"certain({pair} > 0 and certain({pair} > 0 and certain({pair} > 0)))"), "judging")
    assert caught.value.diagnostics[0].code == "limit"
