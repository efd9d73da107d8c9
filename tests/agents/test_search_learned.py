from functools import cache
from random import Random

import pytest

from interpreter import load
from interpreter.agents import decide, make_agent
from interpreter.agents.learned import Learned, schedule
from interpreter.agents.search import agent as search
from interpreter.engine.search import arena
from tests import small_games
from tests.knowledge.checks import twin_of

# P1 scores by naming a secret. The name is kept nowhere, so P2 can only reason back from the move.
NAMING = """
cooperative: true
components:
  pieces:
    Card: {attributes: {value: 1..4}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner}
  variables:
    die: {type: 1..4, per: Player, seen_by: owner}
    points: {type: 0..2, start: 0, seen_by: nobody}
setup: [shuffle: deck, %s]
phases:
  only: {turns: clockwise, turns_each: 1, actions: [name]}
actions:
  name:
    choose: {number: 1..4}
    do:
      - set: points += 1 if number == %s else 0
scoring:
  parts: {points: points}
"""


@pytest.fixture(autouse=True)
def short_training(tmp_path, monkeypatch):
    monkeypatch.setenv("RULES_RUN_CACHE", str(tmp_path))
    monkeypatch.setattr(schedule, "DEFAULT_WORK", 50_000_000)


loaded = cache(load)


@pytest.mark.parametrize(
    ("step", "secret"), [("{move: top(deck), to: 'hand[P1]'}", "top(hand[P1]).value"), ("roll: 'die[P1]'", "die[P1]")]
)
def test_deals_are_weighted_by_what_the_others_chose(step, secret, monkeypatch):
    monkeypatch.setattr(schedule, "DEFAULT_WORK", 800_000_000)
    game = small_games.game(NAMING % (step, secret), players=2)

    def right(name):
        agent, count = make_agent(name, game), 0
        for seed in range(12):
            state = game.start(seed=seed)
            state.apply(named := f"name {state.evaluate(secret)}")
            count += str(decide(agent, state, seed)) == named
        return count

    assert right("search:learned:400") >= 11
    assert right("search:400") <= 7


def test_it_finds_the_very_same_in_twins_however_the_calls_are_sliced(monkeypatch):
    game, found, best_move = loaded("leduc_poker"), [], search.best_move
    monkeypatch.setattr(search, "best_move", lambda tree, doubt: found.append(tree.moves()) or best_move(tree, doubt))
    agent = make_agent("search:learned:60", game)
    for seed in range(6):
        state = game.start(seed=seed)
        for _ in range(1 + seed % 3):
            state.apply("check")
        other = twin_of(state, state.actor, Random(seed))
        with monkeypatch.context() as patch:
            patch.setattr(arena, "SLICE", 2000)
            decide(agent, other, 1)
        decide(agent, state, 1)
    assert found[::2] == found[1::2]


def test_it_sees_a_win_that_its_network_may_not():
    state = loaded("tic_tac_toe").start(seed=1)
    agent = make_agent("search:learned:2000", state.game)
    for at in (4, 1):  # the centre, and then an edge, which loses
        state.apply(state.legal_actions()[at])
    rival = make_agent("search:3000", state.game)
    while not state.over:
        state.apply(decide(rival if state.actor else agent, state, 1))
    assert state.winners == [0]


def test_a_strategy_of_that_name_is_the_guide_instead():
    game = small_games.game(small_games.PASSING, "strategies:\n  learned: [do: pass]\n")
    assert make_agent("search:learned", game).guide.name == "learned"
    assert isinstance(make_agent("search:tough:learned:9", loaded("tic_tac_toe")).guide, Learned)
