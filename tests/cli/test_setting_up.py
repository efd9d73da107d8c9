"""The first player by lot, and the memory aid."""

import json
from pathlib import Path

import pytest

from interpreter.cli.play import keyboard, screen
from interpreter.engine.lots import draw_lot

CLAN = ("run", "biberclan", "--agents", "human,builder", "--seed", 4)
TWO_MOVES = "place p1 left down\nplace p1 middle down\n"


def test_the_lot_is_fair():
    drawn = [draw_lot(seed, 3) for seed in range(3000)]
    assert all(900 < drawn.count(player) < 1100 for player in range(3))


def test_the_lot_moves_the_agents_round_and_the_record_has_them_as_they_sat(cli):
    agents, seatings = ["human", "random", "careful"], set()
    for seed in range(8):
        game = ("run", "hanabi", "--agents", ",".join(agents), "--seed", seed, "--first-by-lot")
        ran = cli(*game, "--record", f"{seed}.jsonl")
        seated = json.loads(Path(f"{seed}.jsonl").read_text().splitlines()[0])["agents"]
        first = agents.index(seated[0])
        assert seated == agents[first:] + agents[:first]
        assert f"first seat to player {first + 1}" in ran.out and "First player" in ran.out
        assert f"as P{seated.index('human') + 1} sees it" in cli("run", "--resume", f"{seed}.jsonl").out
        seatings.add(first)
    assert seatings == {0, 1, 2}
    assert cli("run", "--resume", "0.jsonl", "--first-by-lot").status == 2


def test_a_face_down_card_is_not_recalled_without_the_aid(cli):
    for flags, recalled in (((), False), (("--memory-aid",), True)):
        ran = cli(*CLAN, *flags, typed=f"{TWO_MOVES}turn_over p2 left\nlog\n")
        table, log = ran.out.rpartition("The table")[2].split("> log")
        assert ("? (3)" in table, "puts a 3 face down" in log) == (recalled, recalled)
        assert cli(*CLAN, *flags, "--json", typed=TWO_MOVES).json[0]["scores"][0] == (7 if recalled else None)


@pytest.mark.parametrize(("flags", "move", "clears"), [((), "down", 1), ((), "up", 0), (("--memory-aid",), "down", 0)])
def test_a_terminal_is_cleared_when_it_shows_what_must_be_remembered(cli, monkeypatch, flags, move, clears):
    plain = keyboard.Keyboard.__init__
    monkeypatch.setattr(
        keyboard.Keyboard, "__init__", lambda self, on: plain(self, on) or setattr(self, "is_live", True)
    )
    monkeypatch.setattr(screen.Screen, "clear", lambda self: self.say("CLEARED"))
    assert cli(*CLAN, *flags, typed=f"place p1 left {move}\n").out.count("CLEARED") == clears


def test_the_terminal_shows_stacks_readouts_and_empty_slots(cli):
    founding = "".join(f"found {city}\n" for city in ("riga", "riga", "reval", "reval", "kalmar", "kalmar"))
    first = cli("run", "hansa", "--agents", "human,human", "--seed", 1, typed=founding).out
    assert "(stacks of 8, 8, 8, 7, 7)" in first and "empty slot" not in first
    assert "Markers before the last round 31" in " ".join(first.split())
    bought = cli("run", "hansa", "--agents", "human,human", "--seed", 1, typed=f"{founding}buy yellow 3\n").out
    assert "(1 empty slot)" in bought
