"""What holds of every game, whoever is watching."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

from interpreter.language import ledger


def test_a_game_ends_with_a_result_and_offers_a_move_until_then(played):
    *during, final = played.states
    assert all(state.legal_actions() and state.actor in range(played.game.players) for state in during)
    assert all(0 <= action.id < played.game.action_count for state in during for action in state.legal_actions())
    assert (final.over, final.actor, final.legal_actions()) == (True, None, [])
    assert len(final.scores) == played.game.players
    assert set(final.winners) <= set(range(played.game.players))


def test_every_piece_is_in_just_one_zone_and_the_invariants_hold(played):
    pieces = list(range(len(played.game._rules.model.kind_of)))
    for state in played.states:
        zones = state._machine.table().zones[ledger.FIRST_ZONE :]
        assert sorted(piece for zone in zones for piece in zone) == pieces
        state._machine.check_invariants()


def test_a_move_by_its_text_on_a_copy_gives_the_next_state_and_leaves_the_original(played):
    for state, action, following in zip(played.states, played.actions, played.states[1:200], strict=False):
        before, copy = (state._machine.block, state.record()), state.copy()
        copy.apply(str(action))
        assert (copy._machine.block, copy._machine.history) == (following._machine.block, following._machine.history)
        assert (state._machine.block, state.record()) == before


def test_pickling_at_any_decision_changes_nothing(played):
    state = played.states[0]
    for at, action in enumerate(played.actions):
        state = pickle.loads(pickle.dumps(state)) if at < 200 or at % 20 == 0 else state
        state.apply(str(action))
    assert state.record() == played.states[-1].record()
    assert state.scores == played.states[-1].scores


def test_a_replayed_record_goes_on_as_the_game_did(played):
    for at in {0, Random(1).randrange(len(played.actions)), len(played.actions)}:
        state = played.game.replay(played.states[at].record())
        assert state.legal_actions() == played.states[at].legal_actions()
        for action in played.actions[at:]:
            state.apply(action)
        assert state.record() == played.states[-1].record()
        assert (state.scores, state.winners) == (played.states[-1].scores, played.states[-1].winners)


FINGERPRINTS = """
import hashlib, json, random, sys
from interpreter import load
from interpreter.wasm.host import brief_runs

prints, quickly = {}, brief_runs()
quickly.__enter__()
for path in sys.argv[1:]:
    game, rng, digest = load(path), random.Random(1), hashlib.sha256()
    state = game.start(seed=1)
    while not state.over:
        if state.decisions in (0, 3, 30):
            seat = state.actor
            sent = [state.view(seat), state.moves(seat), state.resample(seat, rng).record()]
            digest.update(json.dumps(sent).encode())
        state.apply(rng.choice(state.legal_actions()))
    digest.update(json.dumps([game.legend(), state.record(), state.log(0), state.view(0)]).encode())
    prints[path] = digest.hexdigest()
print(json.dumps(prints))
"""


def test_a_seed_gives_the_same_bytes_under_any_hash_seed(specs):
    kinds = ("abluxxen", "avalon", "biberclan", "foundry", "go", "goofspiel", "hanabi", "hansa", "island", "liars_dice")
    specs = [path for path in specs if path.stem in kinds]

    def fingerprints(hash_seed):
        command = [sys.executable, "-c", FINGERPRINTS, *map(str, specs)]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        done = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    first = fingerprints("1")
    assert len(first) == len(kinds)
    assert fingerprints("2") == first
