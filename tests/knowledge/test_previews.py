"""An action's preview, which is worked out from what the chooser knows."""

import pytest

from interpreter import SpecError
from interpreter.playtest.check import check
from tests.small_games import CARDS, game

RULES = """
setup:
  - shuffle: deck
  - move: top(deck)
    to: row
phases:
  only: {turns: clockwise, turns_each: 1, actions: [take, pass]}
actions:
  pass: {}
  take:
    choose: {amount: 1..2}
    preview: "%s"
"""


def previews(words):
    state = game(CARDS, RULES % words).start(chance="manual")
    while state.actor is None:
        state.apply_chance(state.chance_outcomes()[0])
    return [move["preview"] for move in state.moves(0)]


@pytest.mark.parametrize(
    ("words", "one", "two"),
    [
        ("{amount} {coin|coins} for {me}", "1 coin for P1", "2 coins for P1"),
        ("{top(row)} and {top(deck, amount)}", "1 sun and a card", "1 sun and 2 cards"),
        ("{chance(top(deck).value == amount)}", "1/5", "4/15"),
        ("{top(deck).value}", None, None),
    ],
)
def test_each_move_has_its_own_words_and_none_gives_a_secret_away(words, one, two):
    assert previews(words) == [one, two, None]


def test_a_mistake_in_a_preview_is_found_at_its_place():
    with pytest.raises(SpecError) as refusal:
        previews("worth {amuont}")
    assert refusal.value.diagnostics[0].span.text == "amuont"


def test_a_check_finds_a_preview_that_reads_a_secret(tmp_path):
    (tmp_path / "game.yaml").write_text('extends: kuhn_poker\nactions: {bet: {preview: "{top(hand[next(me)]).rank}"}}')
    (found,) = check(tmp_path / "game.yaml", playouts=1).diagnostics
    assert (found.code, found.span.line) == ("unknowable", 2)
