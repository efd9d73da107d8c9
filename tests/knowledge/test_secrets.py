"""Secret variables: showing them, covering them again, and guessing them."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from interpreter import SpecError
from interpreter.knowledge import undo_point
from tests.knowledge.checks import check_resample, check_twin
from tests.knowledge.test_beliefs import merits


@pytest.fixture
def after(game, play):
    return lambda moves: play(game("cups"), moves)


def seen(state, name):
    """What each seat, and then a spectator, sees of a variable."""
    return [state.view(seat)["variables"].get(name) for seat in (0, 1, 2, None)]


def test_a_shown_variable_is_seen_by_those_to_whom_it_is_shown(after):
    assert seen(after("turn 3, wait, wait"), "dial[P1]") == [3, None, None, None]
    assert seen(after("turn 3, wait, wait, confide P3, wait"), "dial[P1]") == [3, None, 3, None]
    assert seen(after("shake, 3, lift"), "die[P1]") == [3, 3, 3, 3]


def test_the_log_gives_the_values_only_to_them(after):
    state = after("turn 3, wait, wait, confide P3")
    told, untold = ([event for event in state.log(seat) if event["event"] == "show"][0] for seat in (2, 1))
    assert told["variables"] == [{"variable": "dial[P1]", "value": 3}, {"variable": "die[P1]", "value": 1}]
    assert told["text"] == "P3 sees P1's dial: 3 and P1's die: 1"
    assert untold["variables"] == [{"variable": "dial[P1]"}, {"variable": "die[P1]"}]
    assert untold["text"] == "P3 sees P1's dial and P1's die"


def test_setting_or_rolling_it_covers_it_again(after):
    state = after("confide P3, wait, wait, turn 2")
    assert (seen(state, "dial[P1]"), seen(state, "die[P1]")) == ([2, None, None, None], [1, None, 1, None])
    (covered,) = (event for event in state.log(2) if event["event"] == "set")
    assert (covered["text"], "value" in covered) == ("P1's dial is set in secret", False)
    assert seen(after("lift, wait, wait, shake, 2"), "die[P1]") == [2, None, None, None]


def test_a_new_round_covers_only_what_it_resets(after):
    state = after("turn 3, wait, wait, confide P2" + ", wait" * 5)
    assert state.view(0)["round"] == 2
    assert (seen(state, "dial[P1]"), seen(state, "die[P1]")) == ([3, 3, None, None], [1, None, None, None])


def test_dice_that_are_shown_lie_open_until_the_next_move(game, play):
    state = play(game("liars_dice", 2, starting_dice=1), "4, 6, bid 1 4, challenge")
    assert (state.view(0)["variables"]["pips[P2, 1]"], state.view(1)["variables"]["pips[P1, 1]"]) == (6, 4)


def test_a_die_has_the_odds_of_its_sides_once_it_is_rolled(after):
    assert merits(after("wait"), "twos") == {"wait": 0}
    assert merits(after("shake, 3"), "twos") == {"wait": Fraction(1, 2)}
    assert merits(after("shake, 2, lift"), "twos") == {"wait": 1}


def test_a_variable_that_is_set_may_be_anything_until_it_is_shown(after):
    assert merits(after("turn 3"), "dialled") == {"wait": Fraction(3, 2)}
    with pytest.raises(SpecError, match=r"P2 cannot see the variable dial\[P1\]: ask with"):
        merits(after("turn 3"), "reading")
    assert merits(after("turn 3, wait, wait, confide P2"), "reading") == {"wait": 3}


def test_another_player_knows_my_secret_only_if_it_is_on_show_to_them(after):
    assert merits(after("turn 3, wait, wait"), "shared") == {"wait": 1}
    assert merits(after("turn 3, wait, wait, confide P2, wait, wait"), "shared") == {"wait": 2}


def test_a_variable_without_a_small_range_cannot_be_guessed(after):
    with pytest.raises(SpecError, match="too many values to guess"):
        merits(after(""), "rich")


def test_a_reveal_is_not_undone(after):
    assert undo_point(after("lift")._machine, 0) is None


def test_a_resample_keeps_a_shown_roll_and_rolls_the_others_again(after):
    state, rng = after("shake, 3, shake, 1, wait, confide P3"), Random(1)
    dice = Counter(tuple(state.resample(2, rng).evaluate("[die[P1], die[P2]]")) for _ in range(400))
    assert set(dice) == {(3, 1), (3, 2), (3, 3)}
    assert 160 < dice[3, 2] < 240


@pytest.mark.parametrize("seed", range(12))
def test_showing_leaks_nothing_else_and_can_always_be_resampled(game, seed):
    state, rng, twins = game("cups").start(seed=seed), Random(seed), 0
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
        seat = rng.choice([0, 1, 2, None])
        twins += check_twin(state, seat, rng)
        check_resample(state, seat, rng)
    assert twins
