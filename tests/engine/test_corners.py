"""Rules that meet in unusual ways: copies of a kind, zones as arguments, lists that are always empty."""

from random import Random

import pytest

from interpreter import IllegalAction, SpecError
from interpreter.playtest.examples import run_examples
from tests.small_games import CARDS, PASSING, game, legal, play, play_out, spec

ONE_TURN = "phases:\n  only: {turns: clockwise, turns_each: 1, actions: [act]}\n"
THREE_CARDS = "setup:\n  - move: first(deck, 3)\n    to: hand[P1]\n"  # 1 sun, 1 sun, 1 moon
SHELVES = CARDS.replace("  variables:", "    shelf: {holds: Card, per: Player, piles: true}\n  variables:")


def in_every_mode(rules, expression):
    """The value at the end of a game that leaves nothing to chance or choice."""
    seeded, traced, random = rules.start(1), rules.start(chance="manual"), rules.start(1)
    play_out(random, Random(1))
    for state in (seeded, traced):
        while not state.over:
            state.apply(state.legal_actions()[0])
    assert seeded.evaluate(expression) == traced.evaluate(expression) == random.evaluate(expression)
    return seeded.evaluate(expression)


@pytest.mark.parametrize(
    "second",
    [
        "b: hand[me] - [a]",
        "b: card for card in hand[me] if card != a",
        "b: hand[me]\n    when: a != b",
    ],
)
def test_a_second_copy_of_a_kind_can_be_chosen_with_the_first(second):
    action = "actions:\n  act:\n    do:\n      - move: [a, b]\n        to: row\n"
    action += f"    choose:\n      a: hand[me]\n      {second}\n"
    rules = game(CARDS, THREE_CARDS, ONE_TURN, action, players=1)
    state = rules.start(1)
    assert legal(state) == ["act 1 sun 1 sun", "act 1 sun 1 moon", "act 1 moon 1 sun"]
    with pytest.raises(IllegalAction):
        state.apply("act 1 moon 1 moon")
    rows = set()
    for seed in range(30):
        play_out(twin := state.copy(), Random(seed))
        rows.add(tuple(twin.evaluate("row")))
    assert rows == {("1 sun", "1 sun"), ("1 sun", "1 moon"), ("1 moon", "1 sun")}
    play(state, "act 1 sun 1 sun")
    assert state.evaluate("row") == ["1 sun", "1 sun"]


def test_a_zone_stays_a_zone_through_a_term_however_it_is_picked():
    rest = """
    terms:
      upper(zone): top_pile(zone)
      shelf_of(player): shelf[player]
    procedures:
      fill(zone):
        - move: top(deck, 2)
          to: zone
        - set: n += len(zone)
    setup:
      - set: who = P1
      - call: fill(shelf_of(next(next(next(next(who))))))
      - set: kept = len(upper(shelf[next(who)])) + len(top_pile(shelf_of(next(next(next(next(who)))))))
    """
    assert in_every_mode(game(SHELVES, rest, PASSING), "[n, kept]") == [2, 4]


def test_a_zone_picked_by_a_condition_stays_that_zone_in_a_procedure():
    rest = """
    procedures:
      fill(zone):
        - set: who = P1
        - move: top(deck)
          to: zone
        - set: n += len(zone)
    actions:
      act:
        do:
          - call: fill(hand[who] if who != none else row)
    """
    assert in_every_mode(game(CARDS, ONE_TURN, rest), "[len(row), len(hand[P1]), n]") == [1, 2, 4]


def test_the_lists_that_most_gives_are_snapshots():
    rest = """
    setup:
      - move: top(deck, 2)
        to: hand[P1]
      - let: longest = most(len(cards) for cards in (hand[player] for player in Player))
      - move: hand[P1]
        to: row
      - set: n = len(first(longest))
    """
    assert in_every_mode(game(CARDS, rest, PASSING), "n") == 2


BOARD = """
components:
  enums:
    Suit: [sun, moon]
  tables:
    Dish:
      columns: {goes_with: []}
      rows: {bread: {}, soup: {}}
  graphs:
    track:
      nodes: 1..4
      edges: {1: [2], 2: [3]}
  variables:
    n: {type: -50..50}
    at: {type: 1..4, start: 1}
    dish: {type: Dish}
    flag: {type: Boolean, start: true}
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + count(suit == sun for suit in dish.goes_with)", 1),
        ("1 if first(dish.goes_with) == none else 2", 1),
        ("1 if dish.goes_with[1] == none else 2", 1),
        ("1 if max(dish.goes_with) == none else 2", 1),
        ("1 + len(most(suit for suit in dish.goes_with))", 1),
        ("1 + len(least(each for each in []))", 1),
    ],
)
def test_a_column_that_no_row_fills_is_an_empty_list(expression, expected):
    assert in_every_mode(game(BOARD, f"setup:\n  - set: n = {expression}\n", PASSING), "n") == expected


def test_rolling_from_a_list_that_is_always_empty_is_a_fault():
    with pytest.raises(SpecError, match="nothing to roll from"):
        game(BOARD, "setup:\n  - roll: at\n    from: dish.goes_with\n", PASSING).start(1)


def test_the_first_of_no_conditions_is_false():
    rules = game(BOARD, "setup:\n  - set: flag = first(each > 0 for each in 1..n)\n", PASSING)
    assert rules.start(1).evaluate("flag") is False


def test_least_can_rank_by_a_distance_that_might_be_none():
    rest = "setup:\n  - let: here = at\n  - set: n = first(least(distance(track, here, goal) for goal in [3, 2]))\n"
    assert in_every_mode(game(BOARD, rest, PASSING), "n") == 2


def test_a_node_off_the_graph_is_a_fault_only_if_play_comes_to_it():
    rest = """
    setup:
      - for: node in 1..4
        do:
          - if: node <= at
            then:
              - set: n += len(neighbours(track, node + 1))
    """
    rules = game(BOARD, rest, PASSING)
    assert in_every_mode(rules, "n") == 2
    with pytest.raises(SpecError, match="from 1 to 4, not 9"):
        rules.start(1).evaluate("neighbours(track, 9)")


def test_a_move_is_refused_though_a_condition_that_did_not_matter_would_fault():
    rest = """
    phases:
      only: {turns: clockwise, turns_each: 1, actions: [act, pass]}
    actions:
      pass: {}
      act:
        choose: {node: 1..4}
        when: len(neighbours(track, node + 1)) > 0 and n > 0
    """
    with pytest.raises(IllegalAction):
        game(BOARD, rest).start(1).apply("act 4")


def test_those_who_are_stuck_in_a_phase_played_together_act_after_all_have_chosen():
    rest = """
    phases:
      only:
        turns: together
        turns_each: 1
        actions: [act]
        if_stuck:
          - set: n = n * 2 + 1
    actions:
      act:
        when: me != P2 and n == 0
        do:
          - set: n += 3
    """
    assert in_every_mode(game(CARDS, rest), "[n, decisions]") == [10, 2]


def test_ending_a_turn_played_together_does_not_cut_off_the_others():
    rest = """
    phases:
      only: {turns: together, actions: [act]}
    actions:
      act:
        do:
          - set: n += 1
          - end: turn
    end:
      done: {when: n > 0}
    """
    assert in_every_mode(game(CARDS, rest), "n") == 3


@pytest.mark.parametrize("needed", [1, 4])
def test_an_ending_does_not_cut_short_the_steps_before_scoring(needed):
    rest = f"""
    actions:
      act:
        do:
          - set: n += 1
    end:
      done: {{when: n >= {needed}, winners: me}}
    scoring:
      before:
        - for: player in Player
          do:
            - ask: player
              actions: [act]
    """
    expected = [4 if needed == 1 else 6]
    rules = game(CARDS, ONE_TURN, rest)
    assert in_every_mode(rules, "[n]") == expected
    assert in_every_mode(rules, "winners") == ["P1"]


def problems(given, expect, *sections):
    example = f"examples:\n  one:\n    given: {given}\n    expect: {expect}\n"
    (outcome,) = run_examples(spec(CARDS, *(sections or [PASSING]), example))
    return [problem.code for problem in outcome.problems]


def test_given_piles_stay_apart_whatever_else_is_given():
    assert problems("{heap: [[1 sun, 2 sun], 3 sun, [4 sun]], row: []}", "[len(top_pile(heap)) == 1]") == []


def test_several_places_are_given_and_expected_as_a_map():
    given = "{coins: {P1: 2, P3: 5}, hand: {P2: [1 sun, 4 moon]}}"
    assert problems(given, '["coins[P1] + coins[P3] == 7", {hand: {P1: [], P2: [4 moon, 1 sun]}}]') == []
    assert problems(given, "[{coins: {P1: 2, P2: 1, P3: 4}}]") == ["example-failed"] * 2


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ("{n: {P1: 2}}", "bad-example"),
        ("{coins: {P1: {P2: 2}}}", "bad-example"),
        ('{coins: {P1: 2}, "coins[P1]": 3}', "bad-example"),
        ("{coins: [1, 2, 3]}", "bad-example"),
        ('{"coins[P1]": {1: 2}}', "bad-example"),
        ("{coins: {P4: 2}}", "unknown-name"),
        ("{coins: {P1: 10}}", "out-of-range"),
        ("{turn: {P1: 1}}", "wrong-type"),
        ("{row: [{1: sun}]}", "bad-example"),
    ],
)
def test_a_map_that_names_no_place_is_refused(given, code):
    assert problems(given, "[n == 0]") == [code]


def test_a_given_turn_goes_before_the_first_player_of_that_phase_only():
    phases = """
    phases:
      one: {turns: clockwise, first: P3, until: true, actions: [pass]}
      two: {turns: clockwise, first: P1, until: true, actions: [pass]}
    actions:
      pass: {}
    examples:
      given:
        given: {turn: P2}
        play: [{expect: [actor == P2]}, pass]
        expect: [actor == P1]
      not given: {expect: [actor == P3]}
    """
    assert [outcome.problems for outcome in run_examples(spec(CARDS, phases))] == [(), ()]


def test_a_given_value_that_faults_is_located():
    assert problems("{n: 1 // 0}", "[n == 0]") == ["division-by-zero"]


def test_a_refused_question_about_faces_leaves_the_game_as_it_was():
    examples = """
    examples:
      one: {expect: [face(top(deck))]}
      two: {given: {row: [1 sun]}, expect: [{row: [2 sun]}]}
    """
    assert [len(outcome.problems) for outcome in run_examples(spec(CARDS, PASSING, examples))] == [1, 1]
