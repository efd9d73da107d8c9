"""A seat can add up cards that it knows as a whole, though it does not know which lies where."""

from random import Random

import pytest

from tests.knowledge.checks import check_twin
from tests.small_games import game

RULES = """
components:
  pieces:
    Card: {attributes: {value: 1..9}, starts_in: box}
  zones:
    box: {holds: Card}
    deck: {holds: Card, per: Player, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
setup:
  - for: player in Player
    do:
      - move: top(box, 4)
        to: deck[player]
      - shuffle: deck[player]
      - move: top(deck[player], 2)
        to: hand[player]
terms:
  owned(player): deck[player] + hand[player]
  high(some): card for card in some if card.value > 3
phases:
  only: {turns: clockwise, turns_each: 1, actions: [pass]}
actions:
  pass:
    preview: "{%s}"
"""


def preview(expression):
    return game(RULES % expression, players=2).start(seed=1).moves(0)[0]["preview"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("sum(card.value for card in owned(P1))", "30"),
        ("sum(card.value for card in owned(P2))", "14"),
        ("sum(card.value for card in owned(P1) + owned(P2) + box)", "45"),
        ("max(card.value for card in owned(P2))", "5"),
        ("len(high(owned(P2)))", "2"),
        ("expected(count(card.value > 2 for card in owned(P2)))", "3"),
        ("certain(all(card.value < 6 for card in owned(P2)))", "yes"),
    ],
)
def test_a_total_over_all_of_them_is_exact(expression, value):
    assert preview(expression) == value


@pytest.mark.parametrize(
    "expression",
    [
        "sum(card.value for card in hand[P2])",
        "sum(card.value for card in hand[P2] + hand[P2])",
        "sum(card.value for card in owned(P2) if card in hand[P2])",
        "first(card.value for card in owned(P2))",
    ],
)
def test_what_depends_on_which_is_which_stays_unknown(expression):
    assert preview(expression) is None


def test_a_score_that_adds_them_up_is_known_to_all_and_gives_nothing_away():
    scoring = "scoring:\n  parts:\n    owned: sum(card.value for card in owned(me))\n"
    state = game(RULES % "1", scoring, players=2).start(seed=1)
    assert [score["total"] for score in state.view(None)["scores"]] == state.scores == [30, 14]
    assert check_twin(state, 0, Random(1))
