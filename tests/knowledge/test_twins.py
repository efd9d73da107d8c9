from random import Random

import pytest

from interpreter.knowledge import ALL
from interpreter.language.sight import Sight
from tests.knowledge.checks import check_twin, twin_of


def test_a_twin_differs_only_in_what_the_seat_cannot_see(game):
    state = game("hanabi", 2).start(seed=1)
    other = twin_of(state, 0, Random(1))
    assert other.evaluate("hand[P1]") != state.evaluate("hand[P1]")
    assert other.evaluate("hand[P2]") == state.evaluate("hand[P2]")


def test_a_twin_may_differ_in_a_sealed_bid_or_a_secret_roll(game):
    bids = game("goofspiel").start(seed=1)
    bids.apply("bid 3")
    assert twin_of(bids, 1, Random(1))._machine.history[-1] != bids._machine.history[-1]
    dice = game("secret_dice", 2).start(seed=1)
    assert twin_of(dice, 0, Random(1)).evaluate("cup(P2)") != dice.evaluate("cup(P2)")


def test_a_game_that_hides_nothing_has_no_twins(game):
    state = game("tic_tac_toe").start(seed=1)
    state.apply(state.legal_actions()[0])
    assert twin_of(state, 0, Random(1)) is None


def test_the_twin_test_catches_a_seat_that_sees_too_much(game, monkeypatch):
    state = game("hanabi", 2).start(seed=1)
    assert check_twin(state.game.start(seed=1), 0, Random(1))
    bit = Sight.bit
    monkeypatch.setattr(Sight, "bit", lambda sight, seat: bit(sight, ALL))
    with pytest.raises(AssertionError):
        check_twin(state, 0, Random(1))
