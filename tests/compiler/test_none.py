"""`none` in each place where it can stand: a value where the manual gives one, and else a fault at that place."""

import pytest

from interpreter import SpecError
from tests.small_games import PASSING, game, legal

# Every variable but `n` and `coins` is none, and `row` is empty.
BOARD = """
components:
  enums:
    Suit: [sun, moon]
  grids:
    Cell: {columns: 2, rows: 2}
  tables:
    Dish:
      columns: {price: 1, effect: []}
      rows: {bread: {}, soup: {price: 2, effect: [{set: n = 1}]}}
  graphs:
    roads: {nodes: Suit, edges: {sun: [moon]}}
    track: {nodes: 1..3, edges: {1: [2]}}
  pieces:
    Card:
      attributes: {value: 1..2, suit: Suit}
      starts_in: deck
  zones:
    deck: {holds: Card}
    row: {holds: Card}
    hand: {holds: Card, per: Player}
    bin: {holds: Card, per: 1..3}
  variables:
    n: {type: 0..5}
    coins: {type: 0..3, per: Player}
    x: {type: 1..3 or none}
    y: {type: 1..3 or none}
    trumps: {type: Suit or none}
    who: {type: Player or none}
    cell: {type: Cell or none}
    dish: {type: Dish or none}
setup:
  - flip: row
"""
VALUES = {
    "[x == y, x != 1, x == 0, x == -1, top(row) == none]": [True, True, False, False, True],
    "[x in [1], x in [y], x in 0..3, 0 in [x], top(row) in deck]": [False, True, False, False, False],
    "[[x] == [y], [x] == [0], [x] == []]": [True, False, False],
    "[x] + [1]": [None, 1],
    "[x, 1] - [y]": [1],
    "distinct([x, 0, y])": [None, 0],
    "top([x, 1], 2)": [1, None],
    "[len([x]), first([x, 1]), only([x]), [x][1], [1][2], [1][0]]": [1, None, None, None, None, None],
    "[min(1..n), max(1..n), distance(track, 1, 3)]": [None, None, None],
    "[Cell[0, 1], Cell[1, 3]]": [None, None],
    "most(1 for each in [x])": [None],
    "count(each == x for each in [1, y])": 1,
    "any(card.value == top(row).value for card in row)": False,
    "n > 0 and x > 0": False,
    "x if n == 0 else x + 1": None,
}
# Each expression is at fault as a whole.
NEEDS_A_VALUE = """
    x + 0; x - x; 0 * x; 0 // x; x // 0; x % 1; x / 2; -x; abs(x); x < y; x <= x; x > 9; x < 0.5; x..3; 1..x
    trumps..moon; sum([x]); max(x, 1); min(x, y); max(1, [x]); sorted([x, y]); most(x for each in [1, 2]); [1][x]
    row[x]; first(row, x); top([1], x); next(who); next(trumps); next(me, x); top(row).value
    face(top(row)); cell.column; dish.price; Cell[x, 1]; Cell[1, x]; distance(track, 1, 3) + 1
"""
# Here a value of a certain type is wanted, and the fault is at the none itself.
NEEDS_A_TYPE = {
    "coins[who]": "who",
    "score[who]": "who",
    "len(hand[who])": "who",
    "bin[x]": "x",
    "clockwise(who)": "who",
    "neighbours(Cell, cell)": "cell",
    "successors(roads, trumps)": "trumps",
    "predecessors(track, x)": "x",
    "distance(roads, sun, trumps)": "trumps",
}


@pytest.fixture(scope="module")
def state():
    return game(BOARD, PASSING).start(seed=1)


def fault_of(function, *arguments):
    with pytest.raises(SpecError) as raised:
        function(*arguments)
    (fault,) = raised.value.diagnostics
    return fault.code, fault.span.text


@pytest.mark.parametrize(("text", "expected"), VALUES.items())
def test_none_can_be_compared_and_kept_in_a_list(state, text, expected):
    assert state.evaluate(text) == expected


@pytest.mark.parametrize(
    "text", [each for line in NEEDS_A_VALUE.strip().splitlines() for each in line.strip().split("; ")]
)
def test_any_other_use_of_none_is_a_fault_at_that_place(state, text):
    assert fault_of(state.evaluate, f"[{text}]") == ("none-value", text)


@pytest.mark.parametrize(("text", "place"), NEEDS_A_TYPE.items())
def test_none_is_out_of_range_for_an_index_or_a_node(state, text, place):
    assert fault_of(state.evaluate, text) == ("out-of-range", place)


def doing(step):
    turn = "phases:\n  only: {turns: clockwise, turns_each: 1, actions: [go]}\n"
    return game(BOARD, turn, f"actions:\n  go:\n    do:\n      - {step}\n", players=1)


@pytest.mark.parametrize(
    ("step", "code", "place"),
    [
        ("{move: top(deck), to: 'hand[who]'}", "out-of-range", "who"),
        ("{move: 'top(deck, x)', to: row}", "out-of-range", "x"),
        ("{swap: top(row), with: top(deck)}", "out-of-range", "top(row)"),
        ("shuffle: hand[who]", "out-of-range", "who"),
        ("set: n = x", "out-of-range", "x"),
        ("set: next_player = who", "out-of-range", "who"),
        ("set: coins[who] = 1", "out-of-range", "who"),
        ("set: x += 1", "none-value", "x += 1"),
        ("let: more = x + 1", "none-value", "x + 1"),
        ("{roll: n, from: [x]}", "none-value", "{roll: n, from: [x]}"),
        ("{ask: who, one_of: {nod: []}}", "out-of-range", "who"),
        ("call: dish.effect", "out-of-range", "dish"),
    ],
)
def test_a_step_that_needs_a_value_faults_in_every_mode(step, code, place):
    played = doing(step)
    for run in (played.start(1).apply, played.start(chance="manual").apply, lambda _: played.playouts(1)):
        assert fault_of(run, "go") == (code, place)


@pytest.mark.parametrize(
    ("step", "expression", "expected"),
    [
        ("{move: top(row), to: deck}", "len(deck)", 4),
        ("{move: '[top(row), top(deck)]', to: row}", "row", ["2 moon"]),
        ("flip: '[top(row), top(deck)]'", "count(face(card) == down for card in deck)", 1),
        ("{roll: y, from: [x, 2, x]}", "y", 2),
        ("{for: 'each in [x, y]', do: [{set: n += 1}]}", "n", 2),
        ("{for: 'each in [2, x]', do: [{set: y = each}]}", "y", None),
    ],
)
def test_other_steps_pass_over_none_or_keep_it(step, expression, expected):
    (state := doing(step).start(1)).apply("go")
    assert state.evaluate(expression) == expected


def test_none_is_never_offered_as_a_choice():
    (state := doing("{ask: me, one_of: {pick: {choose: {number: [x, 1]}}}}").start(1)).apply("go")
    assert legal(state) == ["pick 1"]
