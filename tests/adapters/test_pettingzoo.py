import copy
import pickle
import subprocess
import sys
from random import Random

import pytest

from interpreter import IllegalAction
from tests.adapters.specs import SHIPPED, loaded, write_spec
from tests.knowledge.twins import twin

pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import data_equivalence  # noqa: E402
from pettingzoo.test import api_test, render_test, seed_test  # noqa: E402

from interpreter.adapters import pettingzoo  # noqa: E402

# PettingZoo lists its own masked environments by name, and gives these notes about any other.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably", "ignore:Observation is not a NumPy", "ignore:Action mask numpy"
)


def play(env, moves):
    """Make these moves, then give each agent's reward."""
    env.reset(seed=1)
    for move in moves:
        env.step(move)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        assert terminated
        env.step(None)
    return [rewards[agent] for agent in env.possible_agents]


@pytest.mark.parametrize("spec", SHIPPED)
def test_pettingzoos_own_tests_pass(spec):
    env = pettingzoo.Environment(loaded(spec)._rules)
    api_test(env, num_cycles=250)
    seed_test(lambda: type(env)(env._game), num_cycles=50)
    render_test(lambda render_mode: type(env)(env._game, render_mode))


@pytest.mark.parametrize("spec", SHIPPED)
def test_the_mask_has_the_actors_legal_moves_and_nobody_elses(spec):
    env, rng = pettingzoo.Environment(loaded(spec)._rules), Random(1)
    env.reset(seed=5)
    state = env._game.start(seed=5)
    while not state.over and state.decisions < 40:
        assert env.agent_selection == f"player_{state.actor}"
        legal = sorted(action.id for action in state.legal_actions())
        for agent in env.agents:
            mask = env.observe(agent)["action_mask"]
            assert mask.nonzero()[0].tolist() == (legal if agent == env.agent_selection else [])
        state.apply(action := rng.choice(state.legal_actions()))
        env.step(action.id)


def test_an_agent_and_its_rendering_cannot_tell_twins_apart():
    env, other = (pettingzoo.env("hanabi", render_mode="ansi") for _ in range(2))
    for each in (env, other):
        each.reset(seed=3)
    env.step(env.game_state.legal_actions()[-1])
    other._state = twin(env.game_state._machine, 1, Random(1))
    other.agent_selection = env.agent_selection
    assert other.game_state._machine.history != env.game_state._machine.history
    assert data_equivalence(env.last(), other.last())
    assert env.render() == other.render()


def test_a_game_with_only_winners_pays_one_and_minus_one():
    moves = [f"mark {cell}" for cell in ("a1", "b1", "a2", "b2", "c3", "b3")]
    assert play(pettingzoo.env("tic_tac_toe"), moves) == [-1, 1]


def test_scores_are_paid_at_the_end_and_negated_if_the_lowest_wins(tmp_path):
    spec = write_spec(tmp_path, "scoring: {wins: lowest, parts: {picks: '3 * picked[me]'}}")
    assert play(pettingzoo.env(spec), [1, 0]) == [-3, 0]


def test_a_game_without_a_decision_is_over_at_the_reset(tmp_path):
    spec = write_spec(tmp_path, "scoring: {parts: {gift: 2}}")
    assert play(pettingzoo.env(spec, options={"picks": 0}), []) == [2, 2]


def test_resets_without_a_seed_follow_from_the_last_seed_and_differ():
    def deals(seed):
        env = pettingzoo.env("hanabi")
        env.reset(seed=seed)
        return [env.reset() or tuple(env.game_state._machine.history) for _ in range(3)]

    assert deals(1) == deals(1) != deals(2)
    assert len(set(deals(1))) == 3


@pytest.mark.parametrize("action", [5, -1, 40, 1.0, None, "dance"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    env = pettingzoo.env("hanabi")
    env.reset(seed=1)
    before = env.last()
    with pytest.raises(IllegalAction):
        env.step(action)
    assert data_equivalence(env.last(), before)


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="'ansi' or 'human'"):
        pettingzoo.env("pig", render_mode="rgb_array")
    with pytest.raises(RuntimeError, match=r"reset\(\) first"):
        pettingzoo.env("pig").step(0)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_goes_on_alike_and_apart(duplicate):
    env = pettingzoo.env("hanabi")
    env.reset(seed=1)
    env.step("play 1")
    before = env.last()
    other = duplicate(env)
    other.step("play 2")
    after = other.last()
    assert data_equivalence(env.last(), before)
    env.step("play 2")
    assert data_equivalence(env.last(), after)


def test_human_mode_prints_each_move(capsys):
    env = pettingzoo.env("tic_tac_toe", render_mode="human")
    env.reset()
    env.step("mark b2")
    assert "P1 marks b2\n\nmarked_by: b2 = P1\n" in capsys.readouterr().out


@pytest.mark.parametrize(("extra", "package"), [("pettingzoo", "gymnasium"), ("openspiel", "pyspiel")])
def test_a_missing_extra_says_what_to_install(extra, package):
    code = f"import sys, interpreter; sys.modules['{package}'] = None; interpreter.adapters.{extra}"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f'pip install ".[{extra}]"' in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("truncated", [["player_0"], ["player_0", "player_1"]])
def test_an_episode_that_a_wrapper_truncates_ends_for_all(truncated):
    env = pettingzoo.env("pig")
    env.reset(seed=1)
    env.truncations |= dict.fromkeys(truncated, True)
    left = []
    for agent in env.agent_iter():
        assert env.last()[1:4] == (0, False, True)
        env.step(None)
        left.append(agent)
    assert (left, env.agents) == (["player_0", "player_1"], [])


def test_the_global_state_shows_every_hand():
    env = pettingzoo.env("kuhn_poker")
    env.reset(seed=1)
    hands = env.layout["zones.hand.counts"]
    assert env.state_space.contains(env.state()) and hands.of(env.state()).sum() == 2
    assert (hands.of(env.state()) == sum(hands.of(env.observe(each)["observation"]) for each in env.agents)).all()
