"""Today's interpreter, and today's editions of the games, do what release 1 did."""

import json
from dataclasses import replace

import pytest

from tests.compatibility.fixtures import FILE, SPECS, jobs, summary
from tests.compatibility.transcript import transcribe

KEPT = json.loads(FILE.read_text(encoding="utf-8"))

# By a game's name, the options that give back its first edition, where a default has changed since.
SET_BACK = {"hansa": {"selling_costs_booth": True}}
GAME_OF = {"winds": "hansa", "hansa_north_sea": "hansa", "hansa_with_contracts": "hansa"}

# The settings in which observations know more of others' hands than they did. test_lockstep.py compares those in full.
KNOWING_MORE = {"go_fish": ["default", "--players 5", "--set hand_size=6"], "hearts": ["default"]}


def changes(edition, name, scratch, options):
    """By setting, the aspects that are not as they were."""
    found = {}
    for settings, job in jobs(name, edition, scratch).items():
        kept = KEPT[f"{edition} {name} {settings}"]
        now = summary(transcribe(replace(job, options=options | job.options, forced=kept["sampled"])))
        if differing := [aspect for aspect in kept["digests"] | now if now.get(aspect) != kept["digests"].get(aspect)]:
            found[settings] = differing
    return found


@pytest.mark.parametrize("name", SPECS)
def test_a_spec_of_release_1_plays_as_it_did(name, tmp_path):
    advice = f"to see where, run: python -m tests.compatibility.lockstep --decisions 400 {SPECS[name]}"
    expected = {settings: ["observations"] for settings in KNOWING_MORE.get(name, ())}
    assert changes("first", name, tmp_path, {}) == expected, advice


@pytest.mark.parametrize("name", SPECS)
def test_a_game_as_shipped_today_plays_as_it_did_and_so_does_a_house_rule_on_it(name, tmp_path):
    assert changes("shipped", name, tmp_path, SET_BACK.get(GAME_OF.get(name, name), {})) == {}
