"""A game that is played natively, in one call, is the game that is played move by move."""

import pytest

from interpreter import load
from interpreter.playtest.sim import play as playing
from interpreter.playtest.sim.plan import Version
from tests.small_games import game

COUNTING = """
components:
  variables:
    n: {type: 0..9000}
phases:
  only: {turns: clockwise, until: n >= %d, actions: [add]}
actions:
  add:
    choose: {amount: 0..2}
    do:
      - set: n = n + amount
strategies:
  fitful:
    - do: add
      if: n %% 2 == 0 and amount > 0
  dividing:
    - do: add
      best: amount / (4 - n)
"""


def outcomes(version, games):
    offered, covered = set(), set()
    return [playing.play(version, number, offered, covered) for number in range(games)], offered, covered


def both_ways(monkeypatch, rules, agents, games=2):
    version = Version("it", rules._rules, agents, seed=7, rotate=True)
    native = outcomes(version, games)
    monkeypatch.setattr(playing, "play_match", lambda *_: None)
    assert outcomes(version, games) == native
    return native[0]


@pytest.mark.parametrize(
    ("name", "agents"),
    [
        ("hanabi", ("careful",) * 3),
        ("biberclan", ("builder", "random", "builder")),
        ("goofspiel", ("random", "random")),
    ],
)
def test_the_outcomes_and_the_coverage_are_the_same(monkeypatch, name, agents):
    assert not any(each.fault for each in both_ways(monkeypatch, load(name, players=len(agents)), agents))


def test_a_long_game_in_which_often_no_line_applies_is_the_same(monkeypatch):
    (outcome,) = both_ways(monkeypatch, game(COUNTING % 3000, players=2), ("fitful", "random"), games=1)
    assert outcome.decisions > 2500


def test_a_fault_of_a_strategy_is_reported_with_the_moves_before_it(monkeypatch):
    (outcome,) = both_ways(monkeypatch, game(COUNTING % 9, players=2), ("dividing",) * 2, games=1)
    assert (outcome.fault.code, outcome.decisions) == ("division-by-zero", 2)


def test_strategies_and_random_players_are_not_asked_move_by_move(monkeypatch):
    monkeypatch.delattr(playing, "decide")
    version = Version("it", game(COUNTING % 20, players=2)._rules, ("fitful", "random"))
    assert outcomes(version, 1)[0][0].fault is None
