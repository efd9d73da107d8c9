import copy
import pickle
import subprocess
import sys
from functools import cache
from random import Random

import pytest

from benchmarks.known_values import solve
from interpreter import IllegalAction
from tests.adapters.specs import SHIPPED, moments, write_spec
from tests.knowledge.checks import twin_of

pyspiel = pytest.importorskip("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import (  # noqa: E402
    cfr,
    expected_game_score,
    exploitability,
    generate_playthrough,
    get_all_states,
    ismcts,
    mcts,
)

from interpreter.adapters import openspiel  # noqa: E402

shipped = cache(openspiel.load)  # a small game is walked to its ends when it is loaded
SHORTER = {"hearts": {"limit": 27}}  # two hands or so, in place of a dozen
LONG = {"options": {"picks": 50}}  # too many plays to walk through


def advance(state, rng, decisions=0):
    """Play at random to a later decision."""
    while not state.is_terminal() and (state.is_chance_node() or decisions):
        decisions -= not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def replayed(game, history):
    state = game.new_initial_state()
    for entry in history:
        state.apply_action(entry if entry >= 0 else ~entry)
    return state


def channels(state, seat):
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.legal_actions(seat),
    )


def declared(game):
    kind = game.get_type()
    return kind.utility.name, kind.information.name.split("_")[0], kind.chance_mode.name.split("_")[-1]


# These long games show the adapter nothing that the others do not.
@pytest.mark.parametrize(
    "spec", sorted(set(SHIPPED) - {"chess", "dominion", "gin_rummy", "go", "island", "rails", "spades"})
)
def test_random_sim_test_passes(spec):
    game = openspiel.load(spec, options=SHORTER[spec]) if spec in SHORTER else shipped(spec)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("spec", "kind"),
    [
        ("tic_tac_toe", ("ZERO_SUM", "PERFECT", "DETERMINISTIC")),
        ("connect_four", ("ZERO_SUM", "PERFECT", "DETERMINISTIC")),
        ("pig", ("ZERO_SUM", "PERFECT", "STOCHASTIC")),
        ("kuhn_poker", ("ZERO_SUM", "IMPERFECT", "STOCHASTIC")),
        ("leduc_poker", ("ZERO_SUM", "IMPERFECT", "STOCHASTIC")),
        ("goofspiel", ("GENERAL_SUM", "IMPERFECT", "STOCHASTIC")),
        ("hanabi", ("IDENTICAL", "IMPERFECT", "STOCHASTIC")),
    ],
)
def test_a_shipped_game_is_declared_as_what_it_is(spec, kind):
    assert declared(shipped(spec)) == kind


@pytest.mark.parametrize("spec", ["tic_tac_toe", "kuhn_poker", "leduc_poker"])
def test_a_small_game_has_the_bounds_of_openspiels_own(spec):
    def bounds(game):
        return game.min_utility(), game.max_utility(), game.utility_sum(), game.max_game_length()

    assert bounds(shipped(spec)) == bounds(pyspiel.load_game(spec))


@pytest.mark.parametrize(
    ("text", "settings", "utility"),
    [
        ("scoring: {parts: {lead: 'picked[me] - picked[next(me)]'}}", {}, "ZERO_SUM"),
        ("scoring: {parts: {lead: '5 + picked[me] - picked[next(me)]'}}", {}, "CONSTANT_SUM"),
        # Random play never finds the one end at which these scores do not cancel out.
        ("scoring: {parts: {lead: '1 if picked[me] == 50 else picked[me] - picked[next(me)]'}}", LONG, "GENERAL_SUM"),
        ("cooperative: true\nscoring: {parts: {own: 'picked[me]'}}", LONG, "GENERAL_SUM"),
        ("cooperative: true\nscoring: {parts: {first: 'picked[P1]'}}", LONG, "IDENTICAL"),
        ("cooperative: true\nend: {bust: {when: 'picked[me] == 30', lost: true}}", LONG, "IDENTICAL"),
        ("cooperative: true\nend: {star: {when: 'picked[me] == 30', winners: me}}", LONG, "GENERAL_SUM"),
        ("end: {won: {when: 'picked[me] == 30', winners: me}}", LONG, "ZERO_SUM"),
        ("end: {won: {when: 'picked[me] == 30', winners: me}}", {**LONG, "players": 3}, "GENERAL_SUM"),
        ("end: {bust: {when: 'picked[me] == 30', lost: true}}", LONG, "GENERAL_SUM"),
        ("rounds: {count: 3}\nscoring: {wins: lowest, parts: {own: 'picked[me]'}}", LONG, "GENERAL_SUM"),
    ],
)
def test_only_what_is_proved_of_the_returns_is_declared(tmp_path, text, settings, utility):
    game = openspiel.load(write_spec(tmp_path, text), **settings)
    assert declared(game)[0] == utility
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize(
    "text",
    [
        "actions: {pick: {secret: true}}",
        "phases: {picking: {turns: together}}",
        "components: {variables: {picked: {seen_by: owner}}}",
    ],
)
def test_any_secret_makes_the_information_imperfect(tmp_path, text):
    assert declared(openspiel.load(write_spec(tmp_path, text)))[1] == "IMPERFECT"


def test_python_cfr_reaches_the_value_of_kuhn_poker():
    game = openspiel.load("kuhn_poker")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert len(policy.state_lookup) == 12
    assert value == pytest.approx(-1 / 18, abs=1e-4)
    assert exploitability.exploitability(game, policy) < 2e-3


def test_cfr_reaches_the_value_of_leduc_poker():
    value, gap = solve("leduc_poker", 400, "no_suits")
    assert value == pytest.approx(-0.0856064, abs=2e-4)
    assert gap < 2e-3


def test_is_mcts_plays_a_game_of_hanabi():
    game, numbers, rng = openspiel.load("hanabi", players=2), np.random.RandomState(1), Random(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, numbers), 2, 6, random_state=numbers)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))
    state = advance(game.new_initial_state(), rng)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
        advance(state, rng)
    assert state.returns() == state.game_state.scores


@pytest.mark.parametrize("spec", SHIPPED)
def test_a_resample_is_a_whole_state_that_the_player_cannot_tell_apart(spec):
    game, rng = shipped(spec), Random(1)
    state = advance(game.new_initial_state(), rng, decisions=3)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    histories = set()
    for seat in range(game.num_players()):
        for _ in range(3):
            other = state.resample_from_infostate(seat, sampler)
            assert channels(other, seat) == channels(state, seat)
            assert str(replayed(game, other.game_state._machine.history)) == str(other)
            histories.add(tuple(other.history()))
    assert len(histories) > game.num_players() or spec not in ("hanabi", "hearts", "leduc_poker")


def test_a_resample_at_a_chance_node_is_still_at_it():
    state = shipped("leduc_poker").new_initial_state()
    for move in ("jack spades", "king hearts", "check", "check"):
        state.apply_action(state.string_to_action(move))
    other = state.resample_from_infostate(0, Random(1).random)
    assert other.is_chance_node()
    assert other.information_state_string(0) == state.information_state_string(0)


@pytest.mark.parametrize("spec", SHIPPED)
def test_twins_have_the_same_strings_and_tensors(spec):
    game, rng = shipped(spec), Random(1)
    for state in moments(spec, seed=4, every=15, most=30):
        seat = rng.randrange(game.num_players())
        if other := twin_of(state, seat, rng):
            assert channels(replayed(game, other._machine.history), seat) == channels(
                replayed(game, state._machine.history), seat
            )


def test_a_public_observation_has_no_private_card_and_its_parts_are_named():
    game = openspiel.load("kuhn_poker")
    state = advance(game.new_initial_state(), Random(1))
    nothing_private = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    own, public = observation.make_observation(game), observation.make_observation(game, nothing_private)
    for observer in (own, public):
        observer.set_from(state, 0)
    assert list(own.dict) == list(game.layout)
    assert own.dict["zones.hand.counts"].sum(axis=1).tolist() == [1, 0]
    assert not public.dict["zones.hand.counts"].any()


def test_openspiels_learning_environment_runs():
    env = rl_environment.Environment(shipped("leduc_poker"))
    env.seed(1)
    step = env.reset()
    while not step.last():
        step = env.step([step.observations["legal_actions"][step.current_player()][-1]])
    assert sum(step.rewards) == 0


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pyspiel.State.clone, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_state_goes_on_alike_and_apart(duplicate):
    state = advance(shipped("hanabi").new_initial_state(), Random(1), decisions=2)
    before = channels(state, 0)
    other = advance(duplicate(state), Random(2), decisions=2)
    after = channels(other, 0)
    assert channels(state, 0) == before != after
    assert channels(advance(state, Random(2), decisions=2), 0) == after


def test_a_game_and_a_state_load_in_another_process_whatever_the_files_name(tmp_path):
    text = "variants: {twice: {scoring: {parts: {own: '2 * picked[me]'}}}}"
    spec = write_spec(tmp_path, text, "mine (2), ä=1.yaml")
    game = openspiel.load(spec, players=3, variants=["twice"], options={"picks": 2})
    state = replayed(game, [1, 0, 1, 1, 0, 0])
    code = "import pickle, sys; game, state = pickle.load(sys.stdin.buffer); print(game.num_players(), state.returns())"
    result = subprocess.run([sys.executable, "-c", code], input=pickle.dumps((game, state)), capture_output=True)
    assert result.stdout.decode().strip() == "3 [4.0, 0.0, 2.0]", result.stderr


def test_a_process_that_still_holds_the_adapter_exits_cleanly():
    code = "import sys, typing, interpreter; sys.kept = typing.kept = interpreter.adapters.openspiel"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_game_string_loads_a_spec_and_notices_changed_rules(tmp_path):
    game = pyspiel.load_game("rules_run(spec=goofspiel,players=3,options=size:4)")
    assert (game.num_players(), game.num_distinct_actions()) == (3, 4)
    with pytest.raises(ValueError, match="have changed since"):
        pyspiel.load_game("rules_run(spec=goofspiel,digest=x0)")


@pytest.mark.parametrize("action", [2, 4, -2])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    state = advance(openspiel.load("kuhn_poker").new_initial_state(), Random(1))
    before = state.history(), str(state)
    with pytest.raises(IllegalAction):
        state.apply_action(action)
    assert (state.history(), str(state)) == before


TWO_QUESTIONS = """
format: 1
name: Two questions
players: {min: 2, max: 2}
phases:
  only:
    turns: clockwise
    turn:
      - {for: n in 1..2, do: [{ask: me, one_of: {go_on: [], give_up: [end: lose]}}]}
      - {ask: me, one_of: {take_it: [end: win], leave_it: [end: lose]}}
end:
  win: {winners: me}
  lose: {winners: next(me)}
"""


def test_states_that_go_on_differently_have_different_texts(tmp_path):
    (tmp_path / "two.yaml").write_text(TWO_QUESTIONS)
    states = get_all_states.get_all_states(
        openspiel.load(tmp_path / "two.yaml"), include_terminals=False, to_string=str
    )
    questions = sorted(text.splitlines()[-2].partition(" among ")[2] for text in states)
    assert questions == ["go_on, give_up", "go_on, give_up", "take_it, leave_it"]


@pytest.mark.parametrize(
    ("spec", "one", "other"),
    [
        ("tic_tac_toe", ["mark a1", "mark b2", "mark c3"], ["mark c3", "mark b2", "mark a1"]),
        ("pig", ["roll", "4"], ["roll", "2", "roll", "2"]),
    ],
)
def test_two_ways_to_one_position_have_one_text(spec, one, other):
    game = shipped(spec)
    states = [game.new_initial_state(), game.new_initial_state()]
    for state, moves in zip(states, (one, other), strict=True):
        for move in [*moves, *["roll", "3"] * (spec == "pig")]:
            state.apply_action(state.string_to_action(move))
    assert str(states[0]) == str(states[1])


def test_a_playthrough_has_the_private_observations():
    lines = generate_playthrough.playthrough("rules_run(spec=kuhn_poker)", None, seed=1).splitlines()
    assert any(line.startswith("PrivateObservationString(0)") and "hand[P1]" in line for line in lines)


@pytest.mark.parametrize("recall", [False, True])
def test_a_private_observation_has_the_own_card_and_nothing_public(recall):
    game = openspiel.load("kuhn_poker")
    state = game.new_initial_state()
    for outcome in ("king", "jack"):
        state.apply_action(state.string_to_action(outcome))
    private = observation.make_observation(game, pyspiel.IIGObservationType(public_info=False, perfect_recall=recall))
    text = private.string_from(state, 0)
    assert "king" in text and "actor" not in text and "turn" not in text
    if not recall:
        private.set_from(state, 0)
        assert private.dict["zones.hand.counts"].tolist() == [[0, 0, 1], [0, 0, 0]] and not private.dict["actor"].any()


def test_asking_for_an_information_state_tensor_says_what_to_use():
    game = shipped("tic_tac_toe")
    for ask in (game.new_initial_state().information_state_tensor, game.information_state_tensor_size):
        with pytest.raises(pyspiel.SpielError, match="use observation_tensor"):
            ask()


def test_shimmy_resets_the_game_that_it_was_given_and_never_another(monkeypatch):
    shimmy = pytest.importorskip("shimmy")
    monkeypatch.setattr(openspiel, "_LOADED", {})
    env = shimmy.OpenSpielCompatibilityV0(env=openspiel.load("pig", players=3))
    env.reset(seed=1)
    assert env.game_state.num_players() == 3
    configured = shimmy.OpenSpielCompatibilityV0(game_name="rules_run", config={"spec": "tic_tac_toe"})
    configured.reset(seed=1)
    assert len(configured.game_state.legal_actions()) == 9
    with pytest.raises(ValueError, match="config="):
        env.reset(seed=1)
