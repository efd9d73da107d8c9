"""Steps that only some players witness, and the warning where one is needed."""

from pathlib import Path
from random import Random

import pytest

from interpreter import SpecError, load
from tests.knowledge.checks import channels, check_knowledge, check_resample, check_twin

PATH = Path(__file__).parents[1] / "knowledge" / "games" / "night.yaml"
NIGHT = PATH.read_text()
SHARED = Path(__file__).parents[3] / "shared"


@pytest.fixture(scope="module")
def night():
    return load(PATH)


def played(game, text):
    state = game.start(chance="manual")
    for step in text.split(", "):
        state.apply(step) if state.actor is not None else state.apply_chance(step)
    return state


def test_the_others_cannot_tell_who_woke(night):
    one = played(night, "seer, wolf, baker, miller, 0, peek P2, wait, wait, wait, wait, bite P3, wait, wait")
    other = played(night, "wolf, baker, seer, miller, 1, wait, wait, peek P4, wait, bite P3, wait, wait, wait")
    for seat in (3, None):
        assert channels(one, seat) == channels(other, seat)
    assert one.evaluate("bitten[P3]")
    assert one.view(0)["memory"]["pieces"]["identity[P2]"][0]["kind"] == "wolf"
    assert one.view(2)["memory"]["pieces"]["identity[P4]"][0]["kind"] == "miller"
    assert ("omen" in one.view(2)["variables"], "omen" in one.view(1)["variables"]) == (True, False)


def test_one_who_is_stuck_waits_like_the_rest(night):
    state = played(night, "seer, baker, miller, wolf, 0, peek P2" + ", wait" * 7)
    assert state.log(0)[-3]["text"] == "the wolf goes hungry"


def test_knowledge_twins_and_resamples_hold_at_every_move(night):
    rng, twins = Random(1), 0
    for seed in range(3):
        state = night.start(seed=seed)
        while not state.over:
            seat = rng.randrange(4)
            check_knowledge(state, seat)
            check_resample(state, seat, rng)
            twins += check_twin(state, seat, rng)
            state.apply(rng.choice(state.legal_actions()))
    assert twins > 10


def leaks(game):
    return [each.span.line for each in game._rules.program.warnings if each.code == "branch-leak"]


def test_each_step_that_would_give_a_role_away_is_warned_of(night, tmp_path):
    (tmp_path / "open.yaml").write_text(NIGHT.replace("secretly: true", "quietly: true"))
    assert (leaks(night), leaks(load(tmp_path / "open.yaml"))) == ([], [23, 24, 25, 28, 29])


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared specs")
def test_a_role_that_is_shown_first_is_no_leak():
    assert len(leaks(load(SHARED / "faults" / "branch_leak.yaml"))) == 2
    assert len(leaks(load(SHARED / "specs" / "avalon_as_wished.yaml"))) == 3


def test_a_pick_cannot_be_secret(tmp_path):
    picking = '{pick: cards, from: "identity[player]", to: pack, by: player}'
    (tmp_path / "game.yaml").write_text(NIGHT.replace("{show: omen, to: player}", picking))
    with pytest.raises(SpecError, match="cannot be secret"):
        load(tmp_path / "game.yaml")
