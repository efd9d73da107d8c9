"""Dominion gives the known figure, and every one of its cards can be played."""

from statistics import mean

import pytest

from interpreter import load
from interpreter.agents import decide, make_agent

ALONE = """\
extends: dominion
players: {min: 1, max: 1}
phases:
  playing: {until: provinces_left == 4}
strategies:
  money:
    - {do: buy, if: "design in [silver, gold, province]", best: design.cost}
    - do: go_shopping
    - do: end_turn
"""


def test_money_alone_buys_four_provinces_in_about_seventeen_turns(tmp_path):
    (tmp_path / "alone.yaml").write_text(ALONE)
    game = load(tmp_path / "alone.yaml")
    agent, turns = make_agent("money", game), []
    for seed in range(100):
        state = game.start(seed=seed)
        while not state.over:
            state.apply(decide(agent, state, seed))
        turns.append(state.evaluate("turns[P1]"))
    assert mean(turns) == pytest.approx(17, abs=0.6)


def test_the_six_sets_have_ten_cards_each_and_all_26_between_them():
    sets = load("dominion").start(seed=1).evaluate("kingdoms")
    assert ([len(set(each)) for each in sets], len({card for each in sets for card in each})) == ([10] * 6, 26)


def test_a_card_is_printed_with_its_cost():
    assert load("dominion").legend()["kinds"]["Card"]["smithy"]["text"] == "{design} $4"
