"""What a learned player is shown of a decision."""

from pathlib import Path
from random import Random

import pytest

from interpreter.engine import Rules
from interpreter.engine.networks import Network, consult
from interpreter.knowledge import ALL, tracker_of
from interpreter.knowledge.tracker import Tracker
from interpreter.runtime.learning.records import STRIDE
from interpreter.spec import read_spec
from tests.knowledge.twins import twin

ROOT = Path(__file__).parents[3]
SPECS = [*sorted((ROOT / "games").glob("*.yaml")), *sorted((ROOT / "tests" / "knowledge" / "games").glob("*.yaml"))]


def features(state, tracker=None):
    blank = Network(bytes(8 * STRIDE * state.game.compiled.learning.catalogue.size), 1.0)
    return consult(state, blank, tracker or tracker_of(state, state.actor), 0).features


def named(state, move):
    """The names of the blocks of a move's features, each with the positions in it."""
    found = {}
    for word in features(state)[1 + [str(each) for each in state.legal_actions()].index(move)]:
        for name, block in state.game.compiled.learning.catalogue.blocks.items():
            if (word >> 32) // STRIDE in block:
                found.setdefault(name.rpartition(" [")[0], []).append((word >> 32) // STRIDE - block.start)
    return found


def after(name, moves, players=2):
    state = Rules(read_spec(name), players).start(seed=1)
    for move in moves:
        state.apply(move)
    return state


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_a_twin_gives_the_actor_the_same_features_and_the_state_is_left_as_it_was(path):
    game, rng = Rules(read_spec(path)), Random(1)
    for seed in range(2):
        state = game.start(seed)
        while not state.over and state.decisions < 45:
            if rng.random() < 3 / (2 + state.decisions / 2):
                first, other = features(state), twin(state, state.actor, rng)
                if other and other.offer == state.offer:
                    assert features(other) == first
                assert features(state) == first
            state.apply(rng.choice(state.legal_actions()))


def test_that_test_would_notice_a_player_who_sees_everything():
    state = after("hanabi", [])
    other = next(filter(None, (twin(state, 0, Random(seed)) for seed in range(9))))

    def peeking(each):
        return features(each, Tracker(each.game.compiled.beliefs.blocks, 0, tracker_of(each, ALL).block))

    assert features(state) == features(other)
    assert peeking(state) != peeking(other)


def test_a_rehearsal_shows_that_a_move_wins():
    state = after("tic_tac_toe", ["mark a1", "mark b1", "mark a2", "mark b2"])
    assert ["sets ending" in named(state, f"mark {cell}") for cell in ("a3", "b3", "c3")] == [True, False, False]


def test_a_rehearsal_stops_at_a_piece_that_the_actor_does_not_know():
    state = after("hanabi", [])
    assert "play CARD: unforeseeable" in named(state, "play 1")
    assert not any("sets storms" in name for name in named(state, "play 1"))


def test_a_rehearsal_shows_how_the_score_changes():
    state = after("abluxxen", [])
    move = max(state.legal_actions(), key=lambda action: int(str(action).split()[2]))
    cards = sum(map(int, str(move).split()[2:]))
    assert 2 + cards in named(state, str(move))["change in points for displayed"]
