"""When a game of rounds is scored, who begins each round, and in which order endings are tested."""

from interpreter import load
from tests.small_games import game, play

ROUNDS = """
components:
  pieces:
    Card: {attributes: {value: 1..2}, starts_in: field}
  zones:
    field: {holds: Card, lasts: game}
    grave: {holds: Card, lasts: game}
  variables:
    farms: {type: 0.., per: Player, lasts: game}
rounds: {count: 3}
phases:
  only: {turns: clockwise, turns_each: 1, actions: [act]}
"""
FARMING = 'actions: {act: {do: [set: "farms[me] += 1", set: starter = starter]}}\n'


def test_a_game_that_is_scored_once_counts_only_its_last_position():
    state = game(ROUNDS, FARMING, 'scoring: {once: true, parts: {farms: "farms[me]"}}', players=2).start(seed=0)
    assert play(state, *["act"] * 4) == [0, 1, 0, 1] and state.scores == [2, 2]
    play(state, "act", "act")
    assert state.over and state.scores == [3, 3]
    assert sum(event["event"] == "score" for event in state.log(0)) == 2


def test_a_piece_that_is_already_there_does_not_enter_a_zone():
    events = 'events:\n  dies(card): {enters: grave, do: [set: "farms[P1] += 1"]}\n'
    burying = "actions: {act: {do: [{move: field + grave, to: grave}]}}\n"
    play(state := game(ROUNDS, events, burying).start(seed=0), "act", "act")
    assert state.evaluate("farms[P1]") == 2


def test_a_new_ending_can_go_before_an_inherited_one(tmp_path):
    rule = (
        "extends: hanabi\noptions: {max_storms: {default: 1}}\nend:\n  rain: {when: storms == 1, goes_before: storm}\n"
    )
    (tmp_path / "rain.yaml").write_text(rule)
    state = load(tmp_path / "rain.yaml").start(seed=1)
    while not state.over:
        state.apply("play 1")
    assert state.evaluate("ending") == "rain"
