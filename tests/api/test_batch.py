import copy
import signal
import subprocess
import sys
from functools import cache
from random import Random

import numpy as np
import pytest

from interpreter import IllegalAction, SpecError, load
from interpreter.adapters.observations import Observer
from interpreter.adapters.returns import returns
from tests.adapters.specs import SECRETIVE, SHIPPED, loaded, name_of, write_spec

FIELDS = ("observations", "masks", "actors", "seeds", "rewards", "terminated")


def follow(game, steps, size=2, choose=Random.choice):
    """Play a batch beside single states, and give the returns of the games that ended."""
    batch, observer, rng, ended = game.batch(size), Observer(game._rules), Random(1), []
    step = batch.reset(seed=1)
    states = [game.start(seed) for seed in step.seeds.tolist()]
    for _ in range(steps):
        moves = []
        for at, state in enumerate(states):
            legal = state.legal_actions()
            assert (step.actors[at], step.seeds[at]) == (state.actor, state.seed)
            assert set(step.masks[at].nonzero()[0]) == {action.id for action in legal}
            assert np.array_equal(step.observations[at], observer.observe(state._machine, state.actor))
            moves.append(choose(rng, legal))
        step = batch.step([move.id for move in moves])
        for at, state in enumerate(states):
            state.apply(moves[at])
            assert (step.terminated[at], step.rewards[at].tolist()) == (state.over, returns(state._machine))
            if state.over:
                ended.append(tuple(step.rewards[at].tolist()))
                states[at] = game.start(int(step.seeds[at]))
    return ended


def arrays(step):
    return [getattr(step, name).tolist() for name in FIELDS]


def first_moves(step):
    return step.masks.argmax(axis=1)


@cache
def hanabi():
    return load("hanabi", players=2).batch(50)


@pytest.mark.parametrize("spec", SHIPPED + SECRETIVE, ids=name_of)
def test_a_game_in_a_batch_is_the_game_of_its_seed_and_moves(spec):
    follow(loaded(spec), steps=80)


def test_a_long_game_goes_on_alike_when_its_seats_no_longer_share_a_tracker():
    def without_playing(rng, legal):
        return rng.choice([action for action in legal if action.name != "play"])

    assert follow(load("hanabi", players=2), steps=100, choose=without_playing)


def test_a_piece_that_only_its_owner_saw_is_remembered_out_of_sight(tmp_path):
    text = """
components:
  pieces:
    Chip: {attributes: {value: 1..70}, starts_in: bag}
  zones:
    bag: {holds: Chip, seen_by: nobody}
    hand: {holds: Chip, per: Player, seen_by: owner, capacity: 9}
    pit: {holds: Chip, seen_by: nobody, capacity: 18}
setup: [{shuffle: bag}]
actions:
  pick:
    do:
      - {move: top(bag), to: "hand[me]"}
      - {if: n == 1, then: [{move: "top(hand[me])", to: pit}]}
"""
    assert follow(load(write_spec(tmp_path, text), options={"picks": 4}), steps=20)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("scoring: {wins: lowest, parts: {own: '3 * picked[me]'}}", {(0, 0), (-3, 0), (0, -3), (-3, -3)}),
        ("scoring: {parts: {gift: 2}}\nend: {bust: {when: 'picked[P2] == 1', lost: true}}", {(2, 2), (0, 0)}),
        ("cooperative: true\nend: {bust: {when: 'picked[P2] == 1', lost: true}}", {(1, 1), (-1, -1)}),
        ("end: {won: {when: 'picked[me] == 1', winners: me}}", {(1, -1), (-1, 1), (0, 0)}),
        ("end: {both: {when: 'picked[P2] == 1', winners: Player}}", {(0, 0)}),
    ],
)
def test_the_rewards_are_the_returns(tmp_path, text, expected):
    assert set(follow(load(write_spec(tmp_path, text)), steps=20)) == expected


def test_every_row_has_the_observation_and_the_mask_of_pettingzoo():
    pytest.importorskip("pettingzoo")
    from interpreter.adapters import pettingzoo

    env, first = pettingzoo.env("hanabi", players=2), hanabi().reset(seed=1)
    moves = first.masks.shape[1] - 1 - first.masks[:, ::-1].argmax(axis=1)
    step = hanabi().step(moves)
    assert hanabi().layout == env.layout
    for at, seed in enumerate(first.seeds):
        env.reset(seed)
        env.step(moves[at])
        seen = env.last()[0]
        assert np.array_equal(seen["observation"], step.observations[at])
        assert np.array_equal(seen["action_mask"], step.masks[at])


def test_all_follows_from_the_seed_and_no_game_comes_twice():
    def seeds(seed):
        steps = [hanabi().reset(seed)]
        for _ in range(30):
            steps.append(hanabi().step(first_moves(steps[-1])))
        later = [seed for step in steps for seed in step.seeds[step.terminated]]
        return [*steps[0].seeds, *later, *hanabi().reset().seeds]

    found = seeds(1)
    assert found == seeds(np.int64(1))
    assert len(set(found)) == len(found) > 150 and set(found).isdisjoint(seeds(2))
    assert hanabi().reset(range(50)).seeds.tolist() == list(range(50))


def test_later_steps_leave_the_arrays_alone():
    step = hanabi().reset(seed=1)
    before = arrays(step)
    hanabi().step(first_moves(step))
    assert arrays(step) == before
    assert [getattr(step, name).dtype.name for name in FIELDS] == [
        "float32",
        "bool",
        "int64",
        "int64",
        "float32",
        "bool",
    ]


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0] * 7 + [5] * 43, IllegalAction, "action 5 in game 7 of the batch: 'discard 1' is not .*hints < max_hints"),
        (
            [0] * 49 + [-1],
            IllegalAction,
            "action -1 in game 49 of the batch: actions are the whole numbers from 0 to 29",
        ),
        ([30] * 50, IllegalAction, "action 30 in game 0"),
        ([0] * 49, ValueError, r"shape \(50,\), one for each game, not \(49,\)"),
        (0, ValueError, r"not \(\)"),
        ([[0]] * 50, ValueError, r"not \(50, 1\)"),
        ([0.0] * 50, TypeError, "must be integers.* not float64"),
        ([True] * 50, TypeError, "not bool"),
    ],
)
def test_bad_actions_are_refused_and_no_game_moves(actions, error, message):
    moves = first_moves(hanabi().reset(seed=1))
    expected = arrays(hanabi().step(moves))
    hanabi().reset(seed=1)
    with pytest.raises(error, match=message):
        hanabi().step(actions)
    assert arrays(hanabi().step(moves)) == expected


def test_misuse_is_explained():
    for size in (0, -1, 2.0, True, "3"):
        with pytest.raises(ValueError, match="whole number from 1 up"):
            loaded("pig").batch(size)
    with pytest.raises(ValueError, match=r"limit of 1,024 MB for a batch\. At most [\d,]+ fit"):
        loaded("hanabi").batch(10**9)
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        loaded("pig").batch(1).step([0])
    with pytest.raises(ValueError, match="from 0 to 2"):
        hanabi().reset([-1] * 50)
    with pytest.raises(TypeError, match="a seed is a whole number"):
        hanabi().reset(1.5)
    with pytest.raises(TypeError, match="cannot be pickled or copied"):
        copy.copy(hanabi())


def test_masks_too_large_to_hold_are_refused_with_the_cure(tmp_path):
    game = load(write_spec(tmp_path, "actions: {pick: {choose: {a: 1..700, b: 1..700}}}"))
    with pytest.raises(ValueError, match=r"980,000 actions: let an action .* one at a time\. At most 1,0\d\d fit"):
        game.batch(2000)


def test_a_fault_has_its_place_and_its_game_and_a_reset_mends_the_batch(tmp_path):
    game = load(write_spec(tmp_path, "actions: {pick: {do: [{set: 'picked[me] = 1 // (1 - n)'}]}}"))
    batch = game.batch(3)
    seeds = batch.reset(seed=1).seeds.tolist()
    with pytest.raises(SpecError, match=f"in game 2 of the batch, whose seed is {seeds[2]}, after 1 decision") as met:
        batch.step([0, 0, 1])
    with pytest.raises(SpecError) as alone:
        game.start(seeds[2]).apply("pick 1")
    assert [(each.code, each.span) for each in met.value.diagnostics] == [
        ("division-by-zero", alone.value.diagnostics[0].span)
    ]
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        batch.step([0, 0, 0])
    batch.reset()
    assert batch.step([0, 0, 0]).actors.tolist() == [1, 1, 1]


def test_games_without_a_decision_are_skipped_unless_all_are(tmp_path):
    text = """
components: {variables: {die: {type: 0..3}}}
setup: [{roll: die, from: 0..3}]
phases: {picking: {when: die == 3}}
"""
    game = load(write_spec(tmp_path, text))
    assert len(follow(game, steps=10)) == 10
    with pytest.raises(ValueError, match="in a row ended before any decision"):
        load(tmp_path / "base.yaml", options={"picks": 0}).batch(2).reset()


def test_a_step_that_needs_more_memory_is_made_once(tmp_path):
    text = """
components:
  pieces:
    Chip: {attributes: {value: 1..2}, box: {set: {copies: 200}}, starts_in: here}
  zones:
    here: {holds: Chip, ordered: false}
    there: {holds: Chip, seen_by: nobody, ordered: false}
actions:
  pick: {do: [{if: n == 1, then: [{move: here, to: there}, {move: there, to: here}]}, {set: "picked[me] += 1"}]}
"""
    assert follow(load(write_spec(tmp_path, text), options={"picks": 3}), steps=8)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="there is no timer of CPU time")
def test_an_interrupt_is_seen_before_a_costly_step_is_done(tmp_path):
    costly = "count(a * b % 7 == n + picked[me] for a in 1..4000 for b in 1..4000) % 2"
    batch = load(write_spec(tmp_path, f"actions: {{pick: {{do: [{{set: 'picked[me] = {costly}'}}]}}}}")).batch(1000)
    batch.reset(seed=1)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            batch.step([0] * 1000)
    finally:
        signal.signal(signal.SIGVTALRM, before)
    assert 0 < (batch._machines.actors == 1).sum() < 100
    with pytest.raises(RuntimeError, match="cut short"):
        batch.step([0] * 1000)


def test_numpy_is_imported_only_for_a_batch():
    code = """
import sys
import interpreter.cli.app, interpreter.cli.check, interpreter.cli.run
game = interpreter.load("pig")
game.start(1).view(0)
print("numpy" in sys.modules)
game.batch(1)
print("numpy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True"], done.stderr


def test_a_fault_in_a_batch_is_traced_to_the_house_rule_as_it_is_in_one_game(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: pig\ncomponents: {variables: {at_risk: {type: 0..1}}}\n")
    game = load(tmp_path / "mine.yaml")
    batch, state = game.batch(20), game.start(seed=1)
    batch.reset(seed=1)
    with pytest.raises(SpecError) as alone:
        while True:
            state.apply("roll")
    with pytest.raises(SpecError) as together:
        batch.step([0] * 20)
    assert "mine.yaml" in (note := alone.value.diagnostics[0].notes[-1]) and note in together.value.diagnostics[0].notes
