"""What can be reached without an underscore is what the manual documents, no more and no less."""

import copy
import pickle
import re

import pytest

import interpreter
import interpreter.agents
from interpreter import Action, Game, State, load
from interpreter.agents import Seat
from interpreter.api.batch import Batch, Step
from tests.docs.pages import ROOT


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def documented(page, start, stop):
    """The names in the first column of the tables between two marks."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8").split(start, 1)[1].split(stop, 1)[0]
    cells = re.findall(r"^\| (`.*?) \|", text, re.MULTILINE)
    return {name for cell in cells for name in re.findall(r"`(\w+)", cell)}


@pytest.mark.parametrize(
    ("thing", "page", "start", "stop"),
    [
        (Game, "python.md", "## Game", "## State"),
        (State, "python.md", "## State", "## Action"),
        (Action, "python.md", "## Action", "## Deciding"),
        (Batch, "research.md", "| a batch offers", "| a step holds"),
        (Step, "research.md", "| a step holds", "**"),
        (Seat, "bots.md", "| `seat` offers", "A seat holds"),
    ],
)
def test_a_class_offers_just_what_the_manual_lists(thing, page, start, stop):
    assert public(thing) == documented(page, start, stop)


def test_the_packages_export_just_what_the_manual_names():
    for package, page in ((interpreter, "python.md"), (interpreter.agents, "bots.md")):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        assert [name for name in package.__all__ if not re.search(f"`{name}[`(]", text)] == []


def test_a_game_and_a_state_take_no_other_attribute():
    game = load("pig")
    for thing, name in ((game, "players"), (game, "extra"), (game.start(1), "over"), (game.start(1), "extra")):
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)


def test_changing_what_a_game_gives_out_does_not_change_the_game():
    game = load("pig")
    game.options["target"] = 1
    assert game.options["target"] == 100


@pytest.mark.parametrize("duplicate", [State.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_a_state_of_the_same_game_that_goes_its_own_way(duplicate):
    game = load("tic_tac_toe")
    state = game.start(seed=1)
    other = duplicate(state)
    other.apply("mark b2")
    assert (type(other), other.decisions, state.decisions) == (State, 1, 0)
    assert other.game is state.game is game


def test_games_states_and_actions_pickle_and_print():
    game = load("hanabi", players=2, variants=["rainbow"])
    state = game.start(seed=1)
    game, state, action = pickle.loads(pickle.dumps((game, state, state.legal_actions()[0])))
    state.apply(action)
    assert state.game is game
    assert list(map(repr, (game, state, action))) == [
        "<Game Hanabi + rainbow for 2>",
        "<State of Hanabi: 1 decision, P2 to act>",
        "<Action play 1>",
    ]
