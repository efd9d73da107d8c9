"""Saved players of format 1, which every release must open and play as well as they did. Their files never change."""

from pathlib import Path

import pytest

from interpreter.agents.names import make_agent
from interpreter.engine import Rules
from interpreter.playtest.curve import contest
from interpreter.spec import read_spec

FOLDER = Path(__file__).parent


@pytest.mark.parametrize(("name", "rival", "least"), [("hanabi", None, 16.5), ("hansa", "merchant", 0.6)])
def test_a_kept_player_is_as_strong_as_when_it_was_saved(name, rival, least):
    game = Rules(read_spec(FOLDER / "1" / f"{name}.yaml"), 2)
    network = make_agent(f"learned:{FOLDER / 'players' / '1' / name}.json", game).network
    assert contest(game, network, rival or network, 300, 10**6).value > least
