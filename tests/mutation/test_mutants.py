"""Damaged input gives a working game or a located message, never a traceback.

MUTANTS sets how many of each sort are tried, and FIRST_MUTANT the seed to start from.
"""

import contextlib
import io
import json
import os
from functools import cache
from pathlib import Path
from random import Random

import pytest
import yaml

from interpreter import load
from interpreter.cli import rules
from interpreter.playtest.check import Configuration, check
from interpreter.playtest.check.configurations import tasks
from interpreter.spec import salvage_spec, shipped_folder
from tests.mutation.mutants import mutate_json_lines, mutate_spec

FIRST = int(os.environ.get("FIRST_MUTANT", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("MUTANTS", "30")))
SPECS = sorted(shipped_folder("games").rglob("*.yaml"))


@cache
def original(path):
    text = path.read_text(encoding="utf-8")
    return text, yaml.safe_load(text)


@cache
def record(name):
    state, rng = load(name).start(seed=1), Random(1)
    while not state.over and state.decisions < 30:
        state.apply(rng.choice(state.legal_actions()))
    return state.record()


def export():
    """A short game as hanab.live writes it: a clue of each sort, a play and a discard."""
    deck = [{"suitIndex": suit, "rank": rank} for suit in range(5) for rank in (1, 1, 1, 2, 2, 3, 3, 4, 4, 5)]
    moves = [(3, 1, 3), (2, 0, 0), (0, 0, 0), (1, 5, 0)]
    actions = [dict(zip(("type", "target", "value"), move, strict=True)) for move in moves]
    game = {"players": ["A", "B"], "deck": deck, "actions": actions, "options": {"variant": "No Variant"}}
    return json.dumps(game) + "\n"


def replayed(path):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), pytest.raises(SystemExit) as stop:
        rules(["replay", str(path), "--json"])
    return stop.value.code, json.loads(out.getvalue())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_spec_plays_or_is_refused_at_a_place(seed, tmp_path):
    rng = Random(seed)
    path = tmp_path / "mutant.yaml"
    path.write_text(mutate_spec(*original(rng.choice(SPECS)), rng), encoding="utf-8")
    # One configuration of each mutant: more mutants find more than more player counts do.
    spec, _ = salvage_spec(path)
    asked = rng.choice(tasks(spec, Configuration(), [], range(0))).settings if spec else None
    report = check(path, asked, playouts=1, seed=seed)
    found = report.diagnostics
    assert report.games or any(each.severity == "error" for each in found)
    for each in found:
        assert Path(each.span.file).is_file()
        assert 0 <= each.span.start <= each.span.end <= len(each.span.source.text)
        assert each.message in str(each) or len(each.message) > 500 or "\n" in each.message


@pytest.mark.parametrize("sort", ["record", "export"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_record_replays_or_is_refused_at_a_place(sort, seed, tmp_path):
    rng = Random(seed)
    text = export() if sort == "export" else record(rng.choice(["hanabi", "pig", "goofspiel", "hansa"]))
    path = tmp_path / "mutant.json"
    path.write_text(mutate_json_lines(text, rng), encoding="utf-8")
    status, result = replayed(path)
    assert (status, "scores" in result) == (0, True) or (status, "place" in result) == (1, True), result


def test_the_undamaged_files_replay(tmp_path):
    for text, decisions in ((export(), 4), (record("pig"), 30)):
        (tmp_path / "game.json").write_text(text, encoding="utf-8")
        assert replayed(tmp_path / "game.json")[1]["decisions"] == decisions
