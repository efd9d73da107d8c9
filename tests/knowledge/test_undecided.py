"""What a seat knows of a shuffled deck whose order chance has yet to decide."""

from tests.small_games import game

SWAPPING = """
components:
  pieces:
    Card: {attributes: {value: 1..6}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    table: {holds: Card}
setup:
  - {move: top(deck), to: table}
  - shuffle: deck
phases:
  only: {turns: clockwise, turns_each: 1, actions: [trade]}
actions:
  trade:
    do: [{swap: top(table), with: first(Card)}]
"""


def test_a_piece_that_is_swapped_into_a_shuffled_deck_may_be_anywhere_in_it():
    (state := game(SWAPPING).start(seed=1)).apply("trade")
    assert [piece["may_be"]["value"] for piece in state.view(0)["memory"]["pieces"]["deck"]] == [[2, 3, 4, 5, 6]] * 5
