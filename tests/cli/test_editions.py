"""A record of an earlier edition of a shipped game replays to its own result.

editions.json lists the hash of each edition of each game, with today's last.
"""

import json
import shutil
from pathlib import Path

import pytest

from interpreter import load
from interpreter.spec import read_spec, shipped_games
from interpreter.spec.editions import edition_with
from interpreter.spec.shipped import earlier_editions

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

HASHES = json.loads(Path(__file__).with_name("editions.json").read_text())
FIRST = Path(__file__).resolve().parents[1] / "formats" / "1"
RESULTS = json.loads((FIRST / "results.json").read_text())
CHANGED = [name for name, hashes in HASHES.items() if len(hashes) > 1]
KEEP = (
    "the rules have changed. If the last edition in editions.json was released, keep its spec as "
    "games/editions/NAME.NUMBER.txt and add the new hash; if not, put the new hash in its place"
)


def old_record(name, lines=None, **header):
    first, *moves = (FIRST / f"{name}.jsonl").read_text().splitlines(keepends=True)
    return json.dumps(json.loads(first) | {"spec": name} | header) + "\n" + "".join(moves[:lines])


def is_as_recorded(name, result):
    return {key: result[key] for key in RESULTS[name]} == RESULTS[name]


@pytest.mark.parametrize("name", shipped_games())
def test_every_released_edition_is_kept(name):
    spec = read_spec(name)
    assert HASHES[name][-1] == spec.hash, KEEP
    if name in RESULTS:
        assert HASHES[name][0] == json.loads(old_record(name, 0))["hash"]
    assert [edition_with(spec, each).hash for each in HASHES[name]] == HASHES[name], KEEP
    assert list(earlier_editions().values()).count(name) == len(HASHES[name]) - 1


@pytest.mark.parametrize("name", CHANGED)
def test_todays_game_replays_an_old_record_by_its_own_edition(name):
    state = load(name).replay(old_record(name))
    assert is_as_recorded(name, {key: getattr(state, key) for key in RESULTS[name]})
    assert load(name).replay(state.record()).scores == state.scores
    assert json.loads(state.record().splitlines()[0])["spec"] == name


def test_an_option_whose_default_has_changed_may_have_either_value_but_others_must_match():
    for costs in (True, False):
        record = old_record("hansa", 20, options={"selling_costs_booth": costs})
        assert load("hansa").replay(record).game.options == {"selling_costs_booth": costs}
    assert load("hansa").replay(old_record("hansa", 20, options={})).game.options == {"selling_costs_booth": True}
    with pytest.raises(ValueError, match="max_hints=8"):
        load("hanabi", options={"max_hints": 5}).replay(old_record("hanabi"))
    with pytest.raises(ValueError, match="earlier edition.*five_returns_hint"):
        load("hanabi", options={"five_returns_hint": False}).replay(old_record("hanabi"))


@pytest.mark.parametrize("spec", ["hansa", "gone/games/hansa.yaml", "hansa.yaml"])
def test_rules_replay_finds_the_edition_wherever_the_game_lay(cli, spec):
    shutil.copy(shipped_games()["hansa"], "hansa.yaml")
    Path("old.jsonl").write_text(old_record("hansa", spec=spec))
    ran = cli("replay", "old.jsonl", "--json")
    assert is_as_recorded("hansa", ran.json[0]) and not ran.json[0]["spec_changed"] and ran.err == ""


def test_one_command_replays_records_of_two_editions(cli):
    Path("a.jsonl").write_text(old_record("biberclan"))
    cli("run", "biberclan", "--seed", 1, "--record", "b.jsonl")
    assert [line["spec_changed"] for line in cli("replay", "a.jsonl", "b.jsonl", "--json").json] == [False, False]


@pytest.mark.parametrize("named", [(), ("hansa",)])
def test_an_old_game_is_resumed_by_its_edition_and_its_record_stays_one_of_that_edition(cli, named):
    Path("old.jsonl").write_text(old_record("hansa", 60))
    ran = cli("run", *named, "--resume", "old.jsonl", "--json")
    assert is_as_recorded("hansa", ran.json[0]) and "earlier edition" in ran.err
    assert Path("old.jsonl").read_text() == old_record("hansa")


def test_a_house_rule_is_laid_over_the_edition_that_it_extended(cli):
    rule = "\nterms: {income: 4}\n"
    shutil.copy(FIRST / "hansa.yaml", "then.yaml")
    Path("mine.yaml").write_text("extends: then.yaml" + rule)
    [played] = cli("run", "mine.yaml", "--seed", 2, "--record", "old.jsonl", "--json").json
    Path("mine.yaml").write_text("extends: hansa" + rule)
    ran = cli("replay", "old.jsonl", "--json")
    assert (ran.json[0]["scores"], ran.err) == (played["scores"], "")
    assert load("mine.yaml").replay(Path("old.jsonl").read_text()).scores == played["scores"]


def test_a_copy_that_its_owner_has_edited_judges_the_moves_itself(cli):
    Path("hanabi.yaml").write_text(shipped_games()["hanabi"].read_text().replace("0: a damp squib", "0: awful"))
    Path("old.jsonl").write_text(old_record("hanabi"))
    assert cli("replay", "old.jsonl", "--spec", "hanabi.yaml", "--json").json[0]["spec_changed"]


def test_an_option_that_only_todays_edition_has_can_be_laid_over_an_old_record(cli):
    Path("old.jsonl").write_text(old_record("hanabi"))
    [result] = cli("replay", "old.jsonl", "--set", "discard_needs_spent_hint=false", "--json").json
    assert result["spec_changed"] and result["options"]["discard_needs_spent_hint"] is False
