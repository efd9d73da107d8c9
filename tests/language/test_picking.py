"""Choices of several pieces, and the built-ins for selections and for the order of lists."""

from itertools import combinations
from random import Random

import pytest

from interpreter import SpecError
from tests.knowledge.checks import check_knowledge, check_resample, check_twin
from tests.small_games import CARDS, PASSING, game, legal, play

PACK = """
components:
  pieces:
    Card: {attributes: {value: 1..20}, starts_in: hand}
  zones:
    hand: {holds: Card, ordered: %s}
    heap: {holds: Card, piles: true}
  variables:
    n: {type: 0..}
"""


def picking(keys, ordered="false", source="hand"):
    turn = f"[{{pick: cards, from: '{source}', to: heap, {keys}}}, set: n = len(cards)]"
    phase = f"phases: {{only: {{turns: clockwise, turns_each: 2, turn: {turn}}}}}"
    return game(PACK % ordered, phase, players=1).start(seed=1)


def test_a_count_says_when_one_may_stop_and_when_one_has_to():
    state = picking("count: 1..2, as: lay")
    assert legal(state) == [f"lay {n}" for n in range(1, 21)]
    state.apply("lay 7")
    assert "done" in legal(state) and "lay 7" not in legal(state)
    play(state, "lay 3", "lay 4")
    assert state.evaluate("[n, len(top_pile(heap)), len(heap)]") == [2, 1, 3]


def test_if_there_are_too_few_all_are_enough():
    state = picking("count: 3", source="card for card in hand if card.value < 3")
    play(state, "pick 2", "pick 1")
    assert legal(state) == ["done"]


@pytest.mark.parametrize("seed", range(2))
def test_just_those_pieces_are_offered_with_which_the_condition_can_still_be_met(seed):
    state, rng, picked = picking("when: sum(card.value for card in cards) == 12"), Random(seed), set()
    wanted = [set(some) for size in range(5) for some in combinations(range(1, 13), size) if sum(some) == 12]
    while "done" not in legal(state):
        assert legal(state) == [f"pick {n}" for n in sorted(set().union(*(s for s in wanted if s > picked)) - picked)]
        state.apply(move := rng.choice(legal(state)))
        picked.add(int(move.split()[1]))
    assert (sum(picked), legal(state)) == (12, ["done"])


def test_pieces_of_an_ordered_zone_are_picked_by_position():
    state = picking("count: 2, when: sum(card.value for card in cards) == 5", ordered="true")
    assert legal(state) == ["pick 1", "pick 2", "pick 3", "pick 4"]
    state.apply("pick 2")
    assert legal(state) == ["pick 2"]


def test_a_pick_that_cannot_be_made_is_stuck():
    with pytest.raises(SpecError, match="no legal move"):
        picking("count: 1, when: len(cards) == 2")
    assert picking("count: 1, when: len(cards) == 2, if_stuck: skip").over


def test_picking_from_a_hidden_hand_gives_nothing_away():
    phase = """
    setup: [shuffle: deck, {for: p in Player, do: [{move: "top(deck, 4)", to: "hand[p]"}]}]
    phases:
      only:
        turns: clockwise
        turns_each: 1
        turn:
          - {pick: gift, from: "hand[me]", to: "hand[next(me)]", when: "len(distinct(c.suit for c in gift)) == 1"}
    """
    state, rng = game(CARDS, phase).start(seed=2), Random(1)
    twins = 0
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
        check_knowledge(state, 2), check_resample(state, 2, rng)
        twins += check_twin(state, 2, rng)
    assert twins


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("len(subsets(deck, 3))", 560),
        (
            "subsets(first(deck, 3), 2..5)",
            [["1 sun"] * 2, ["1 sun", "1 moon"], ["1 sun", "1 moon"], ["1 sun"] * 2 + ["1 moon"]],
        ),
        ("max(sum(card.value for card in some) for some in subsets(deck, 5))", 19),
        ("ranked(-card.value for card in first(deck, 6))", ["2 sun"] * 2 + ["1 sun"] * 2 + ["1 moon"] * 2),
        ("ranked([k % 2, -k] for k in n..4)", [4, 2, 0, 3, 1]),
        ("[[n, 2] < [n, 3], [n] < [n, 0], [n + 1] > [n, 9], [n, 1] <= [n, 1], [n, 2] < [n, 1]]", [True] * 4 + [False]),
        ("max([k % 3, k] for k in n..7)", [2, 5]),
        ("max([k] for k in n..-1)", []),
        ("most([k // 2, n] for k in 0..5)", [4, 5]),
        ("sorted([k % 2, k] for k in n..3)", [[0, 0], [0, 2], [1, 1], [1, 3]]),
        ("reversed(n..2)", [2, 1, 0]),
        ("owner(first(deck))", None),
    ],
)
def test_selections_and_the_order_of_lists(start, text, value):
    assert start.evaluate(text) == value


@pytest.fixture(scope="module")
def start():
    return game(CARDS, PASSING).start(seed=1)
