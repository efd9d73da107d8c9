"""Who begins a round, and which way the turns go."""

from random import Random

import pytest

from interpreter import SpecError
from interpreter.playtest.examples import run_examples
from tests.small_games import CARDS, PASSING, game, play, spec

TWO_ROUNDS = "rounds: {count: 2}\n"


def test_a_starter_set_in_setup_begins_that_round_and_passes_it_on():
    setup = "setup: [{if: round == 1, then: [{call: seat(P3)}]}]\nprocedures: {seat(p): [set: starter = p]}\n"
    state = game(PASSING, TWO_ROUNDS, setup).start()
    assert state.view(None)["variables"] == {"starter": "P3"}
    assert play(state, *["pass"] * 3) == [2, 0, 1]
    assert (state.evaluate("starter"), state.view(None)["variables"]["starter"]) == ("P1", "P1")
    assert play(state, *["pass"] * 3) == [0, 1, 2]


def test_a_rolled_starter_is_any_player_with_equal_odds_and_everyone_is_told():
    state = game(CARDS, PASSING, "setup: [roll: starter]\n").start(chance="manual")
    assert state.chance_outcomes() == [("P1", 1), ("P2", 1), ("P3", 1)]
    state.apply_chance("P2")
    assert (state.actor, state.evaluate("starter")) == (1, "P2")
    assert "The roll for starter is P2" in [event["text"] for event in state.log(0)]
    assert state.resample(0, Random(1)).actor == state.game.replay(state.record()).actor == 1


def test_a_starter_set_in_play_begins_the_next_round_only():
    state = game("""
        rounds: {count: 3}
        phases:
          only: {turns: clockwise, turns_each: 1, actions: [pass, claim]}
        actions:
          pass: {}
          claim: {do: [set: starter = me]}
    """).start()
    assert play(state, "pass", "pass", "claim", *["pass"] * 6) == [0, 1, 2, 2, 0, 1, 0, 1, 2]


def test_an_example_gives_the_starter_whatever_setup_chose():
    example = "examples: {given: {given: {starter: P2}, expect: [actor == P2, starter == P2]}}\n"
    assert [each.problems for each in run_examples(spec(PASSING, "setup: [set: starter = P3]\n", example))] == [()]


def test_a_spec_that_never_changes_the_starter_has_no_such_variable():
    unused = "procedures: {lots: [roll: starter]}\n"
    assert game(PASSING, unused).start().view(None)["variables"] == {}


def test_only_a_player_can_be_the_starter():
    with pytest.raises(SpecError, match="Player"):
        game(PASSING, "setup: [set: starter = 7]\n")


@pytest.mark.parametrize("turns", ["anticlockwise", "counterclockwise"])
def test_turns_and_the_starter_can_go_anticlockwise(turns):
    state = game(PASSING.replace("clockwise", turns), TWO_ROUNDS).start()
    assert play(state, *["pass"] * 6) == [0, 2, 1, 2, 1, 0]


def test_a_snake_goes_there_and_back():
    phase = "phases: {only: {turns: snake, turns_each: 3, actions: [pass]}}\nactions: {pass: {}}"
    assert play(game(phase).start(seed=1), *["pass"] * 9) == [0, 1, 2, 2, 1, 0, 0, 1, 2]


def test_the_turns_reverse_at_once_and_a_skip_goes_the_new_way():
    rules = """
    components: {variables: {back: {type: Boolean}}}
    phases: {only: {turns: clockwise, reversed_if: back, actions: [pass, turn, leap]}}
    actions:
      pass: {}
      turn: {do: [set: back = not back]}
      leap: {do: [set: "next_player = next(me, 2)", set: back = true]}
    """
    state = game(rules, players=5).start(seed=1)
    assert play(state, "pass", "turn", "pass", "pass", "turn", "leap", "pass", "pass") == [0, 1, 0, 4, 3, 4, 2, 1]


@pytest.mark.parametrize(("more", "times"), [("", 4), (", repeat: 2", 2)])
def test_a_phase_is_repeated_until_a_condition_holds(more, times):
    rules = "components: {variables: {n: {type: 0..9}}}\nphases: {only: {after: [set: n += 1], repeat_until: n == 4%s}}"
    assert game(rules % more).start(seed=1).evaluate("n") == times


def test_players_who_are_asked_together_choose_unseen_from_the_same_state():
    rules = """
    components: {variables: {pot: {type: 0..9}}}
    phases:
      only:
        turns: clockwise
        turns_each: 1
        turn:
          - ask: others
            one_of:
              give: {when: pot % 2 == 0, do: [set: pot += 1]}
              keep: []
          - ask: me
            one_of: {go_on: []}
    """
    state = game(rules).start(seed=1)
    state.apply("give")
    assert (state.actor, state.evaluate("pot"), state.log(2)[-1]["text"]) == (2, 0, "P2 chooses in secret")
    state.apply("give")
    assert (state.actor, state.evaluate("pot")) == (0, 2)
