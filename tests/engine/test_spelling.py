"""An exact spelling wins, and never falls back on another value, wherever text is matched."""

import json

import pytest

from interpreter import IllegalAction, SpecError
from interpreter.cli.play.reading import read_move
from interpreter.playtest.examples import run_examples
from tests.small_games import game, spec

TWINS = [
    ("♥", "♠"),
    ("2", "+2"),
    ("b", "B"),
    ("かき", "かぎ"),
    ("कि", "का"),
    ("ete", "été"),
    ("A", "A+"),
    ("ab", "a_b"),
]
EITHER_WAY = pytest.mark.parametrize(("one", "other"), [*TWINS, *(pair[::-1] for pair in TWINS)])


def cards(*suits, more=""):
    return f"""
components:
  enums: {{Suit: {json.dumps(suits, ensure_ascii=False)}}}
  pieces:
    Card: {{attributes: {{suit: Suit, value: 1..2}}, starts_in: hand}}
  zones:
    hand: {{holds: Card, ordered: false}}
    table: {{holds: Card}}
  variables:
    trump: {{type: Suit or none}}
phases:
  only: {{turns: clockwise, actions: [play, name, cut, take, turn]}}
actions:
  play: {{choose: {{card: hand}}, do: [{{move: card, to: table}}]}}
  name: {{choose: {{suit: suit for suit in Suit if suit != trump}}, do: [set: trump = suit]}}
  cut: {{do: [{{roll: trump, from: suit for suit in Suit if suit != trump}}]}}
  take: {{choose: {{suits: subsets(Suit)}}, when: trump not in suits}}
  turn: {{do: [flip: table]}}
{more}"""


@EITHER_WAY
def test_a_card_that_is_gone_is_not_taken_for_its_twin(one, other):
    state = game(cards(one, other)).start()
    state.apply(f"PLAY  {one}, 1")
    assert state.evaluate("table") == [f"{one} 1"]
    for typed in (f"play {one} 1", f"Play {one} 1!", f"p {one} 1", f"{one} 1"):
        with pytest.raises(IllegalAction):
            read_move(state._machine, typed)
    assert str(read_move(state._machine, f"p {other} 1")) == f"play {other} 1"
    with pytest.raises(SpecError, match="illegal-move"):
        state.game.replay(state.record() + json.dumps({"action": f"play {one} 1"}) + "\n")


@EITHER_WAY
def test_a_value_a_subset_and_an_outcome_keep_their_own_spelling(one, other):
    state = game(cards(one, other)).start(chance="manual")
    state.apply(f"NAME {one}")
    for typed in (f"name {one}", f"take {one}"):
        with pytest.raises(IllegalAction, match="is not allowed"):
            state.apply(typed)
    assert str(read_move(state._machine, f"TAKE {other}")) == f"take {other}"
    state.apply("cut")
    with pytest.raises(IllegalAction, match="not a possible outcome"):
        state.apply_chance(one)
    state.apply_chance(f" {other} ")
    assert state.evaluate("trump") == other


@EITHER_WAY
def test_an_example_gives_and_expects_the_value_that_it_names(one, other):
    given = {"table": [f"{one} 2 down"], "trump": one}
    expected = [{"table": [f"{one} 2 down"], "trump": one}, {"table": [f"{other} 2"]}, {"trump": other}]
    examples = {f"e{at}": {"given": given, "expect": [each]} for at, each in enumerate(expected)}
    outcomes = run_examples(spec(cards(one, other, more=f"examples: {json.dumps(examples, ensure_ascii=False)}")))
    assert [[each.code for each in outcome.problems] for outcome in outcomes] == [[], *[["example-failed"]] * 2]


def test_what_is_left_out_is_filled_in_only_if_one_legal_move_fits():
    state = game(cards("♥", "♠")).start()
    with pytest.raises(IllegalAction, match="could be: play ♥ 1, play ♠ 1"):
        state.apply("play 1")
    state.apply("play ♠\ufe0f1")
    with pytest.raises(IllegalAction):
        state.apply("play ♣ 1")
    state.apply("play 1")
    assert state.evaluate("table") == ["♠ 1", "♥ 1"]
    (outcome,) = run_examples(spec(cards("♥", "♠", more="examples: {vague: {given: {table: [1]}}}")))
    assert outcome.problems[0].message == "'1' could be: ♥ 1, ♠ 1"


def test_a_whole_word_or_label_is_not_short_for_a_longer_one():
    state = game(cards("red", "redwood", "k", "f", more="display: {labels: {k: king, f: kingfisher}}")).start()
    for suit, typed in (("red", "n red"), ("k", "n king")):
        state.apply(f"name {suit}")
        with pytest.raises(IllegalAction):
            read_move(state._machine, typed)
    assert str(read_move(state._machine, "n kingf")) == "name f"


def test_actions_whose_names_differ_in_case_and_numbers_that_differ_in_sign_are_told_apart():
    state = game("""
        phases: {only: {turns: clockwise, actions: [go, Go, bid]}}
        actions: {go: {when: false}, Go: {}, bid: {choose: {n: -1..1}}}
    """).start()
    with pytest.raises(IllegalAction):
        state.apply("go")
    typed = ["bid −1", "BID -1", "bid +1", "bid-1"]
    assert [str(read_move(state._machine, each)) for each in typed] == ["bid -1", "bid -1", "bid 1", "bid 1"]
