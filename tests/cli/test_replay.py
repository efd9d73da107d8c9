import json
import shutil
from pathlib import Path

FIXED = ("game", "players", "seed", "decisions", "over", "scores", "winners", "variables")


def test_a_replay_tells_the_same_story_and_result_as_the_game(cli):
    game = ("run", "hanabi", "--seed", 4, "--variant", "rainbow", "--set", "max_hints=5")
    played, replayed = cli(*game, "--as", "P2", "--record", "game.jsonl"), cli("replay", "game.jsonl", "--as", "P2")
    assert replayed.out.splitlines()[1:] == played.out.splitlines()[1:]
    [first], [second] = cli(*game, "--json").json, cli("replay", "game.jsonl", "--json").json
    assert [first[key] for key in FIXED] == [second[key] for key in FIXED]
    assert second["file"] == "game.jsonl"


def test_one_bad_file_does_not_stop_the_others(cli):
    cli("run", "pig", "--record", "good.jsonl")
    Path("bad.jsonl").write_text(Path("good.jsonl").read_text() + '{"action": "roll"}\n')
    Path("picture.jsonl").write_bytes(b"\x89PNG\r\n\xff")
    ran = cli("replay", "bad.jsonl", "picture.jsonl", "missing.jsonl", "good.jsonl", "--json")
    assert ran.status == 1
    assert ["error" in line for line in ran.json] == [True, True, True, False]
    assert "the game is over" in ran.json[0]["error"] and ran.json[0]["move"] == ran.json[3]["decisions"] + 1
    assert cli("replay", ".").out.endswith("1 replayed, 2 refused\n")


def test_a_record_finds_its_spec_from_anywhere_and_holds_no_other_path(cli, tmp_path, monkeypatch):
    Path("work/records").mkdir(parents=True)
    Path("work/mine.yaml").write_text("extends: pig\n")
    cli("run", tmp_path / "work/mine.yaml", "--record", "work/records/game.jsonl")
    text = Path("work/records/game.jsonl").read_text()
    assert json.loads(text.splitlines()[0])["spec"] == "../mine.yaml" and str(tmp_path) not in text
    shutil.move("work", "moved")
    assert cli("replay", "moved/records/game.jsonl").status == 0
    shutil.move("moved/mine.yaml", "other.yaml")
    lost = cli("replay", "moved/records/game.jsonl")
    assert lost.status == 1 and "--spec" in lost.err
    assert cli("replay", "moved/records/game.jsonl", "--spec", "other.yaml").err == ""


def test_a_record_cannot_have_another_file_quoted(cli):
    Path("private.yaml").write_text("password: [swordfish\n")
    Path("game.jsonl").write_text('{"format": 1, "game": "x", "spec": "private.yaml", "players": 2}')
    ran = cli("replay", "game.jsonl")
    assert ran.status == 1 and "swordfish" not in ran.err


def test_a_changed_spec_is_said_and_judges_the_moves(cli):
    Path("mine.yaml").write_text("extends: pig\n")
    cli("run", "mine.yaml", "--agents", "human", "--record", "game.jsonl", typed="stop\n")
    Path("mine.yaml").write_text("extends: pig\nactions:\n  stop: {when: at_risk < 50}\n")
    ran = cli("replay", "game.jsonl", "--json")
    assert ran.status == 0 and ran.json[0]["spec_changed"] and "spec has changed" in ran.err
    Path("mine.yaml").write_text("extends: pig\nactions:\n  stop: {when: at_risk > 0}\n")
    ran = cli("replay", "game.jsonl")
    assert ran.status == 1 and "move 1: P1: 'stop' is not allowed" in ran.err and "game.jsonl:2:12" in ran.err


def test_settings_are_laid_over_the_records_own(cli):
    cli("run", "pig", "--seed", 1, "--record", "game.jsonl")
    assert not cli("replay", "game.jsonl", "--set", "target=200", "--json").json[0]["over"]
    assert cli("replay", "game.jsonl", "--players", 3).status == 1
    assert cli("replay", "game.jsonl", "--set", "nothing=1").status == 2
