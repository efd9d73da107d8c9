"""Saved and cached players."""

import json
import os

import pytest

from interpreter import SpecError
from interpreter.agents.learned import cache, files, schedule
from interpreter.agents.names import make_agent
from interpreter.agents.strategy import Strategy
from interpreter.engine import Rules
from interpreter.spec import parse_spec, read_spec

PIG = Rules(read_spec("pig"))


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    monkeypatch.setenv("RULES_RUN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(schedule, "DEFAULT_WORK", 20_000_000)
    learn, seeds = schedule.learn, []
    monkeypatch.setattr(schedule, "learn", lambda game, seed, *rest: seeds.append(seed) or learn(game, seed, *rest))
    return seeds


@pytest.fixture
def saved(tmp_path):
    files.save(path := tmp_path / "pig.json", PIG, schedule.learn(PIG, 3, 20_000_000))
    return path


def afresh(name="learned", game=PIG):
    cache._LOADED.clear()
    return make_agent(name, game).player


def test_a_player_is_trained_once_for_each_seed_and_settings(trainings):
    assert afresh() == afresh("learned:0") != afresh("learned:7") == afresh("learned:7")
    afresh(game=Rules(read_spec("pig"), 3))
    assert trainings == [0, 7, 0]


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[::-1]])
def test_a_damaged_cache_is_made_again(trainings, damage):
    first, path = afresh(), cache.cache_path(PIG, 0)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert (afresh(), path.read_bytes(), trainings) == (first, whole, [0, 0])


def test_a_cache_that_cannot_be_written_costs_one_training_in_a_process(trainings, monkeypatch):
    monkeypatch.setenv("RULES_RUN_CACHE", os.devnull)
    assert afresh() == make_agent("learned", PIG).player
    assert trainings == [0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_player_is_read_back_as_it_was(saved, encoding):
    saved.write_text(saved.read_text().replace("\n", "\r\n"), encoding=encoding)
    assert make_agent(f"learned:{saved}", PIG).player == schedule.learn(PIG, 3, 20_000_000)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Rules(read_spec("pig"), 3), "trained for a game with players 2, not 3"),
        (Rules(read_spec("yacht"), 2), 'game "Pig", not "Yacht"'),
        (Rules(parse_spec("extends: pig\nabout: Changed.")), "another version of the rules of Pig"),
    ],
)
def test_a_player_is_refused_for_other_rules(saved, game, message):
    with pytest.raises(SpecError, match=rf"(?s){message}.*pig.json:\d+:\d+"):
        make_agent(f"learned:{saved}", game)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "a later release"),
        ({"what": "record"}, "not a saved player"),
        ({"mean_square": -1}, "'mean_square' of this saved player is damaged"),
        ({"seed": []}, "'seed' of this saved player is damaged"),
        ({"weights": {"nonsense": ""}}, "a feature that the game lacks"),
        ({"weights": {"outputs [1]": "AAAA"}}, "these weights are damaged"),
        ({"weights": {"outputs [1]": 7}}, "these weights are damaged"),
    ],
)
def test_a_damaged_file_is_refused_with_its_place(saved, change, message):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | change, indent=1))
    with pytest.raises(SpecError, match=rf"(?s){message}.*pig.json:\d+:\d+"):
        make_agent(f"learned:{saved}", PIG)


def test_a_missing_file_is_named():
    with pytest.raises(ValueError, match="there is no saved player 'nowhere.json'"):
        make_agent("learned:nowhere.json", PIG)


def test_a_specs_own_strategy_keeps_the_name():
    game = Rules(parse_spec("extends: pig\nstrategies: {learned: [{do: roll}]}"))
    assert isinstance(make_agent("learned", game), Strategy)
