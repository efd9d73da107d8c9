"""Recursion, results, local variables, and columns with parameters."""

from random import Random

import pytest

from interpreter import SpecError, load
from tests.small_games import CARDS, PASSING, game, legal, play, play_out

PROCEDURES = """
procedures:
  factorial(k):
    - if: k <= 1
      then: [return: 1]
    - let: smaller = factorial(k - 1)
    - return: k * smaller
  evens(k):
    - if: k == 0
      then: [return: [0]]
    - let: earlier = odds(k - 1)
    - return: earlier + [k]
  odds(k):
    - let: earlier = evens(k - 1)
    - return: earlier
  first_above(limit):
    - for: card in row if card.value > limit
      do: [return: card]
  forever(k):
    - call: forever(k + 1)
  dig(k):
    - ask: me
      one_of:
        deeper:
          - let: found = dig_on(k)
          - set: kept += k
        stop: []
        leave: [end: turn]
  dig_on(k):
    - call: dig(k + 1)
    - return: k
"""


def after(*steps):
    return game(CARDS, PASSING, PROCEDURES, "setup:\n" + "".join(f"  - {step}\n" for step in steps)).start(seed=1)


def test_a_procedure_calls_itself_and_returns_a_number_or_a_list():
    assert after("let: x = factorial(6)", "set: kept = x").evaluate("kept") == 720
    assert after("let: xs = evens(6)", "set: kept = 100 * len(xs) + sum(xs)").evaluate("kept") == 412


def test_a_procedure_that_runs_off_its_end_returns_none():
    steps = "{move: 'first(deck, 6)', to: row}", "let: a = first_above(1)", "let: b = first_above(2)"
    assert after(*steps, "set: n = a.value if b == none else 0").evaluate("n") == 2


def test_recursion_stops_at_the_limit_with_the_place_of_the_call():
    with pytest.raises(SpecError, match="more deeply than the limit of 50") as caught:
        after("call: forever(1)")
    assert caught.value.diagnostics[0].span.text == "forever(k + 1)"


DIGGING = "phases: {only: {turns: clockwise, turns_each: 1, turn: [call: dig(1)]}}"


def test_each_call_keeps_its_own_values_while_the_game_waits_and_end_leaves_them_all():
    state = game(CARDS, PROCEDURES, DIGGING).start(seed=1)
    assert play(state, *["deeper"] * 40, "stop") == [0] * 41
    assert state.evaluate("kept") == sum(range(41))
    play(state, "deeper", "deeper", "leave")
    assert (state.actor, state.evaluate("kept")) == (2, sum(range(41)))
    play(state, "deeper", "deeper")
    play_out(state, Random(1))
    assert state.over


def test_a_let_with_a_type_can_be_set_and_outlasts_a_decision():
    turn = """
    phases:
      only:
        turns: clockwise
        turns_each: 1
        turn:
          - {let: total = 1, type: 0..3}
          - let: before = total
          - ask: me
            repeat_until: stop
            one_of:
              add: [set: total += 1]
          - set: n = 10 * total + before
    """
    state = game(CARDS, turn).start(seed=1)
    play(state, "add", "add", "stop")
    assert state.evaluate("n") == 31
    with pytest.raises(SpecError, match="'total' must be from 0 to 3, not 4"):
        play(state, "add", "add", "add")


def test_a_column_takes_values_and_its_steps_give_a_result():
    table = """
    components:
      tables:
        Ware:
          columns:
            worth(amount): amount
            sell(amount, buyer): []
          rows:
            salt: {}
            silk: {worth: amount * amount, sell: [set: "coins[buyer] += amount", return: 7]}
      variables:
        coins: {type: 0..9, per: Player}
        n: {type: 0..99 or none}
    phases: {only: {turns: clockwise, turns_each: 1, actions: [sell]}}
    actions:
      sell:
        choose: {ware: Ware}
        do:
          - let: paid = ware.sell(2, next(me))
          - set: n = paid
    """
    state = game(table).start(seed=1)
    assert state.evaluate("ware.worth(3) for ware in Ware") == [3, 9]
    state.apply("sell silk")
    assert state.evaluate("[n, coins[P2]]") == [7, 2]
    state.apply("sell salt")
    assert state.evaluate("n") is None


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("return: 1", "no call to return from"),
        ("let: x = forever(1)", "has no result"),
        ("set: n = factorial(3)", "let: result = factorial"),
        ("{let: x = 1}\n  - set: x = 2", "give it a `type`"),
    ],
)
def test_a_wrong_use_of_a_result_is_explained(step, said):
    with pytest.raises(SpecError, match=said):
        after(step)


def test_a_card_plays_a_card_in_a_spec_that_was_written_before_it_could(shared):
    dominion = load(shared / "specs" / "dominion_as_wished.yaml", players=2)
    assert legal(state := dominion.start(seed=1)) == ["end_actions"]
    rng = Random(1)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))


def test_a_procedure_that_is_never_called_may_loop_on_its_parameter():
    rules = """
        procedures:
          idle(going): [{while: going, do: [{set: n = 1}]}]
    """
    assert legal(game(CARDS, PASSING, rules).start()) == ["pass"]
