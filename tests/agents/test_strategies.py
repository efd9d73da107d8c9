from random import Random
from statistics import mean

import pytest

from interpreter import SpecError, load
from interpreter.agents import decide, make_agent
from interpreter.agents.names import default_agent
from interpreter.language.settings import player_range
from interpreter.spec import read_spec
from tests import small_games
from tests.knowledge.checks import twin_of

FOUR = ["hanabi", "abluxxen", "hansa", "biberclan"]
NAMING = """
setup:
  - shuffle: deck
  - roll: secret
phases:
  only: {turns: clockwise, turns_each: 1, actions: [name, pass]}
actions:
  name:
    choose: {number: 1..4}
  pass: {}
strategies:
  mine:
"""
COMPONENTS = small_games.CARDS + "    secret: {type: 1..4, seen_by: nobody}\n"


def first_move(*lines, seed=1):
    game = small_games.game(COMPONENTS, NAMING + "".join(f"    - {line}\n" for line in lines))
    return str(decide(make_agent("mine", game), game.start(seed=1), seed))


def finish(game, names, seed):
    agents, state = [make_agent(name, game) for name in names], game.start(seed=seed)
    while not state.over:
        state.apply(decide(agents[state.actor % len(agents)], state, seed))
    return state


def test_the_first_line_that_applies_decides():
    assert first_move("{do: name, if: number > 4}", "do: pass", "do: name") == "pass"


def test_the_best_move_of_a_line_is_taken_and_the_first_of_equals():
    assert first_move("{do: name, if: number < 4, best: number}") == "name 3"
    assert first_move("{do: name, best: -(number % 2)}") == "name 2"


def test_a_strategy_plays_at_random_when_no_line_applies():
    assert len({first_move("{do: name, if: number > 4}", seed=seed) for seed in range(8)}) > 2


def test_a_strategy_may_ask_how_likely_a_hidden_piece_is():
    assert first_move("{do: name, if: chance(top(deck).value <= number) == 0.75}") == "name 3"


@pytest.mark.parametrize(
    ("condition", "code", "message"),
    [
        ("top(deck).value == number", "unknowable", "P1 cannot know what this piece in deck is"),
        ("secret == number", "unknowable", "P1 cannot see the variable secret"),
        ("top(row).value == number", "none-value", "none"),
        ("number // len(row) == 1", "division-by-zero", "zero"),
    ],
)
def test_reading_what_the_seat_cannot_know_and_other_faults_are_errors_at_the_line(condition, code, message):
    with pytest.raises(SpecError, match=message) as raised:
        first_move(f"do: name\n      if: {condition}")
    assert raised.value.diagnostics[0].code == code
    assert f"|       if: {condition}" in str(raised.value)


@pytest.mark.parametrize("name", FOUR)
def test_a_shipped_strategy_finishes_every_variant_at_the_smallest_and_the_largest_table(name):
    spec = read_spec(name)
    for variants in [[], *([variant] for variant in spec.variants)]:
        allowed = player_range(spec.document(variants))
        for players in {allowed.low, allowed.high}:
            game = load(name, players, variants)
            assert default_agent(game._rules) != "random"
            assert finish(game, [default_agent(game._rules)], seed=players).decisions < 600


@pytest.mark.parametrize("name", FOUR)
def test_a_strategy_makes_the_same_move_in_twins(name):
    game, compared = load(name, players=3), 0
    agent, state = make_agent(default_agent(game._rules), game), game.start(seed=4)
    while state.decisions < 40:
        action = decide(agent, state, 4)
        if state.decisions % 4 == 0 and (other := twin_of(state, state.actor, Random(state.decisions))):
            assert decide(agent, other, 4) == action
            compared += 1
        state.apply(action)
    assert compared or name == "hansa"  # whose supply is decided only as it comes into sight


@pytest.mark.parametrize(("players", "least"), [(2, 17), (3, 17), (4, 15.5), (5, 15.5)])
def test_careful_scores_well(players, least):
    game = load("hanabi", players)
    assert mean(finish(game, ["careful"], seed).scores[0] for seed in range(12)) >= least


@pytest.mark.parametrize("name", FOUR[1:])
def test_a_shipped_strategy_beats_random(name):
    game = load(name, players=2)
    assert sum(finish(game, ["random", default_agent(game._rules)], seed).winners == [1] for seed in range(10)) >= 9
