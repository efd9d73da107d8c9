from functools import cache

import pytest

from interpreter import IllegalAction, load
from interpreter.cli.play.reading import read_move

game = cache(load)


def position(name):
    """In Hanabi, P2 holds red 1, blue 2 and blue 3."""
    if name != "hanabi":
        return game(name).start(seed=1)
    state = game(name, players=2).start(chance="manual")
    for kind in ["green 1"] * 3 + ["green 2"] * 2 + ["red 1", "red 1", "blue 2", "blue 2", "blue 3"]:
        state.apply_chance(kind)
    return state


@pytest.mark.parametrize(
    ("name", "typed", "move"),
    [
        ("hanabi", "Play2", "play 2"),
        ("hanabi", "p 2", "play 2"),
        ("hanabi", "play card 2", "play 2"),
        ("hanabi", "hint p2 b", "hint_colour P2 blue"),
        ("hanabi", "hint a value, P2, 3", "hint_value P2 3"),
        ("hanabi", "p2 red", "hint_colour P2 red"),
        ("tic_tac_toe", "B2", "mark b2"),
        ("hansa", "found Tønsberg", "found tonsberg"),
        ("hansa", "lüb", "found lubeck"),
        ("pig", "r", "roll"),
    ],
)
def test_a_move_may_be_typed_loosely(name, typed, move):
    assert str(read_move(position(name)._machine, typed)) == move


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("hanabi", "d 1", "hints < max_hints"),
        ("hanabi", "hint p2 green", "'hint_colour P2 green' is not allowed"),
        ("hanabi", "hint p2 pink", "hint_colour P2 red"),
        ("hanabi", "P2", "not a move"),
        ("hanabi", "play", "play CARD"),
        ("hanabi", "play 12", "play CARD"),
        ("hansa", "found r", "could be: found reval, found riga"),
        ("pig", "...", "not a move"),
        ("pig", "r " * 5000, "not a move"),
    ],
)
def test_what_fits_no_move_or_several_is_refused_with_the_reason(name, typed, reason):
    with pytest.raises(IllegalAction) as refusal:
        read_move(position(name)._machine, typed)
    assert reason in str(refusal.value)
