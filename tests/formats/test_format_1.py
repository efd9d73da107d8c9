"""Specs and records of format 1, which every release must open unchanged. The files beside this one never change."""

import json
from pathlib import Path

import pytest

from interpreter import load
from interpreter.playtest.examples import run_examples
from interpreter.spec import shipped_games

FOLDER = Path(__file__).with_name("1")
LISTS = {path.parent: json.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.rglob("results.json"))}
RESULTS = {name: result for results in LISTS.values() for name, result in results.items()}


@pytest.fixture(scope="module", params=RESULTS)
def kept(request):
    folder = next(folder for folder, results in LISTS.items() if request.param in results)
    record = (folder / f"{request.param}.jsonl").read_text(encoding="utf-8")
    header, *moves = map(json.loads, record.splitlines())
    game = load(folder / f"{request.param}.yaml", header["players"], header["variants"], header["options"])
    return game, record, header, moves, RESULTS[request.param]


def result(state):
    return {"over": state.over, "decisions": state.decisions, "scores": state.scores, "winners": state.winners}


def test_a_kept_record_replays_to_its_result_and_its_spec_has_the_same_hash(kept):
    game, record, header, _, expected = kept
    assert result(game.replay(record)) == expected
    assert json.loads(game.start().record().splitlines()[0])["hash"] == header["hash"]


def test_its_seed_and_actions_give_the_same_chance(kept):
    game, _, header, moves, _ = kept
    state = game.start(seed=header["seed"])
    for move in moves:
        if "action" in move:
            state.apply(move["action"])
    assert [json.loads(line) for line in state.record().splitlines()[1:]] == moves


def test_a_kept_spec_passes_its_examples(kept):
    assert [outcome.name for outcome in run_examples(kept[0]._rules.spec) if outcome.problems] == []


def test_every_shipped_game_is_kept():
    """From the release that first ships it."""
    assert set(shipped_games()) == set(RESULTS)
