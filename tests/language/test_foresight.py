"""Conditions on the position after a move, on the moves that a player has, and on earlier positions."""

from collections import Counter
from random import Random

import pytest

from interpreter import IllegalAction, SpecError
from interpreter.diagnostics import limits
from tests.small_games import game, legal, play

CARDS = """
components:
  pieces:
    Card: {attributes: {value: 1..6}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    table: {holds: Card}
  variables:
    total: {type: 0..20}
    wish: {type: 0..3, per: Player, seen_by: owner}
phases:
  only: {turns: clockwise, turns_each: 20, actions: [act, wait]}
"""


def acting(steps, afterwards, choose="n: 1..3"):
    action = (
        f"actions:\n  wait: {{}}\n  act:\n    choose: {{{choose}}}\n    do: {steps}\n    afterwards: {afterwards}\n"
    )
    return game(CARDS, action, players=2)


def test_a_move_is_legal_only_if_the_condition_holds_after_it_and_trying_it_leaves_no_trace():
    state = acting("[set: total += n]", "total != 2 and total < 5").start(seed=0)
    assert legal(state) == ["act 1", "act 3", "wait"]
    assert state.evaluate("[total, decisions]") == [0, 0]
    with pytest.raises(IllegalAction, match="it needs `total != 2 and total < 5` after the move"):
        state.apply("act 2")
    play(state, "act 3")
    assert legal(state) == ["act 1", "wait"]
    assert [entry["value"] for entry in state.log(0) if entry["event"] == "set"] == [3]


def test_a_player_may_look_ahead_with_their_own_secrets():
    assert legal(acting('[set: "wish[me] = n"]', "wish[me] != 2").start(seed=0)) == ["act 1", "act 3", "wait"]


@pytest.mark.parametrize(
    ("steps", "afterwards", "words"),
    [
        ("[]", "wish[next(me)] == n", "read 'wish'"),
        ('[set: "total = wish[next(me)]"]', "total > 0", "read 'wish'"),
        ('[{if: "wish[next(me)] == 1", then: [set: total = 1]}]', "total > 0", "read 'wish'"),
        ("[{move: top(deck), to: table}]", "top(table).value > 2", "read 'deck'"),
        ("[]", "any(card.value == n for card in hand[next(me)])", "read 'hand'"),
        ("[roll: total]", "total > 2", "draw on chance"),
        ("[{ask: me, one_of: {go: []}}]", "total > 2", "wait for a decision"),
    ],
)
def test_looking_ahead_cannot_peek(steps, afterwards, words):
    with pytest.raises(SpecError, match=words) as caught:
        acting(steps, afterwards)
    assert "error[peeking]" in str(caught.value)


def test_can_tells_whether_an_action_has_a_legal_move():
    state = acting("[set: total += n]", "total < 5").start(seed=0)
    assert state.evaluate("can(P2, act)")
    play(state, "act 3", "act 1")
    assert state.evaluate("[can(P2, act), can(P2, act, wait)]") == [False, True]


@pytest.mark.parametrize(("names", "moves"), [("total", 2), ("total, next_player", 4)])
def test_repetitions_count_the_positions_that_are_alike_in_what_is_named(names, moves):
    ending = f"actions: {{wait: {{}}, act: {{}}}}\nend:\n  again:\n    when: repetitions({names}) == 3\n"
    state = game(CARDS, ending, players=2).start(seed=0)
    play(state, *["wait"] * (moves - 1))
    assert not state.over
    play(state, "wait")
    assert state.evaluate("ending") == "again"


def test_no_position_may_come_twice_and_a_copy_has_its_own_past():
    state = acting("[set: total = n]", "repetitions(total) == 1").start(seed=0)
    play(state, "act 1")
    play(other := state.copy(), "act 2")
    assert legal(other) == ["act 3", "wait"]
    assert legal(state) == ["act 2", "act 3", "wait"]


def test_positions_beyond_the_limit_are_forgotten():
    endless = CARDS.replace("turns_each: 20", "turns_each: 1000")
    ending = "actions: {wait: {}, act: {}}\nend:\n  never:\n    when: repetitions(total) == 0\n"
    play(state := game(endless, ending, players=2).start(seed=0), *["wait"] * (limits.POSITIONS + 100))
    assert state.evaluate("repetitions(total)") in (limits.POSITIONS, limits.POSITIONS + 1)


LAMPS = """
components:
  variables:
    lamp: {type: Player or none, per: 1..2}
    heat: {type: 1..2, start: 2, lasts: game}
rounds: {count: 3}
phases:
  only: {turns: clockwise, turns_each: 8, actions: [light, dim, stir]}
actions:
  light: {choose: {at: 1..2}, do: [set: "lamp[at] = me"], afterwards: "repetitions(lamp, heat) < 100"}
  dim: {choose: {at: 1..2}, do: [set: "lamp[at] = none"]}
  stir: {do: [roll: heat]}
"""


@pytest.mark.parametrize("seed", range(3))
def test_repetitions_agree_with_a_count_of_the_positions_of_the_round(seed):
    state, rng, seen = game(LAMPS, players=2).start(seed=seed), Random(seed), Counter()
    while not state.over:
        seen[position := repr(state.evaluate("[[round, heat]]") + state.evaluate("[lamp[1], lamp[2]]"))] += 1
        assert state.evaluate("repetitions(lamp, heat)") == seen[position]
        state.apply(rng.choice(state.legal_actions()))
    assert max(seen.values()) > 2
