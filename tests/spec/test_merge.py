import json
import pickle

import pytest

from interpreter.diagnostics import SpecError
from interpreter.spec import Spec, SpecNotFound, parse_spec, plain, read_spec

BASE = """\
format: 1
name: Base
players: {min: 2, max: 4}
terms:
  worth(card): 1
  limit: 3
phases:
  one: {turns: clockwise, actions: [wait], until: limit}
  two: {before: []}
actions:
  wait: {}
examples:
  nothing: {}
variants:
  long: {terms: {limit: 9}}
  also_long: {terms: {limit: 9}}
  short: {terms: {limit: 1}}
  longer: {includes: [long], terms: {limit: 20}}
  middling: {includes: [long, short], terms: {limit: 5}}
  endless: {phases: {one: {until: null}}}
  brief: {phases: {one: null}}
"""


@pytest.fixture
def house(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)

    def load(text):
        (tmp_path / "house.yaml").write_text(f"extends: base.yaml\n{text}\n")
        return read_spec(tmp_path / "house.yaml")

    return load


def refusal(load, *arguments):
    with pytest.raises(SpecError) as caught:
        load(*arguments)
    (found,) = caught.value.diagnostics
    return found


def test_maps_merge_lists_replace_and_null_removes(house):
    document = plain(house("players: {max: 3}\nphases:\n  one: {actions: [pass], until: null}").document())
    assert document["players"] == {"min": 2, "max": 3}
    assert document["phases"]["one"] == {"turns": "clockwise", "actions": ["pass"]}
    assert "examples" not in document


def test_a_term_is_merged_by_the_name_before_its_bracket(house):
    assert plain(house("terms:\n  worth(a, b): 2\n  limit: null").document())["terms"] == {"worth(a, b)": 2}


def test_each_value_keeps_the_file_that_it_was_written_in(house):
    players = house("players: {max: 3}").document().get("players")
    assert players.get("min").span.file.endswith("base.yaml")
    assert players.get("max").span.file.endswith("house.yaml")


def test_a_map_can_be_replaced_whole(house):
    assert plain(house("replaces: [terms]\nterms: {other: 1}").document())["terms"] == {"other": 1}
    assert "did you mean 'terms'" in refusal(house, "replaces: [trems]\nterms: {other: 1}").hint


def test_a_new_phase_says_where_it_goes(house):
    phases = "phases:\n  b: {goes_before: c}\n  a: {goes_before: one}\n  c: {goes_before: two}\n  d: {goes_before: two}"
    merged = plain(house(phases).document())["phases"]
    assert list(merged) == ["a", "one", "b", "c", "d", "two"]
    assert merged["c"] == {}


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("phases: {a: {goes_before: tow}}", "phase-order", "did you mean 'two'?"),
        ("phases: {a: {goes_before: b}, b: {goes_before: a}}", "phase-order", "circle"),
        ("phases: {tow: null}", "nothing-to-remove", "did you mean 'two'?"),
        ("variants: {new: {phases: {tow: null}}}", "nothing-to-remove", "did you mean 'two'?"),
        ("variants: {new: {includes: [lnog]}}", "bad-include", "did you mean 'long'?"),
        ("variants: {long: {includes: [longer]}}", "bad-include", "itself"),
        ("components: {zones: {deck: {per: Player}}}", "missing-key", "'holds'"),
        ("components: {enums: {Side: [left, '']}}", "wrong-value", "a word"),
        ("components: {tables: {Side: {rows: {' ': {}}}}}", "bad-name", "a word"),
        ("phases: {one: {turn: []}}", "wrong-value", "not both"),
    ],
)
def test_a_house_rule_that_does_not_fit_is_refused(house, text, code, says):
    found = refusal(house, text)
    assert found.code == code
    assert says in str(found)


@pytest.mark.parametrize(
    ("variants", "limit"), [(["long", "also_long"], 9), (["longer", "long"], 20), (["short", "middling"], 5)]
)
def test_variants_that_agree_combine_in_any_order(variants, limit):
    for order in (variants, variants[::-1]):
        assert parse_spec(BASE).document(order).get("terms").get("limit").value == limit


@pytest.mark.parametrize("variants", [["long", "short"], ["endless", "brief"]])
def test_variants_that_disagree_are_refused(variants):
    assert refusal(parse_spec(BASE).document, variants).code == "variants-disagree"


def test_a_variant_of_a_house_rule_can_remove_what_the_game_has(house):
    assert list(house("variants: {new: {phases: {two: null}}}").document(["new"]).get("phases").entries) == ["one"]


def test_the_hash_follows_the_rules_alone():
    original = parse_spec(BASE).hash
    assert parse_spec(BASE.replace("nothing: {}", "other: {}") + "display: {labels: {a: b}}").hash == original
    assert parse_spec(BASE.replace("limit: 3", "limit: 4")).hash != original


def test_a_bundle_and_a_pickle_need_no_file(house, tmp_path):
    spec = house("name: House")
    bundle, pickled = json.dumps(spec.bundle()), pickle.dumps(spec)
    for path in tmp_path.iterdir():
        path.unlink()
    for copy in (Spec.from_bundle(json.loads(bundle)), pickle.loads(pickled)):
        assert (copy.hash, copy.reference, copy.sources) == (spec.hash, spec.reference, spec.sources)


def test_a_spec_cannot_extend_itself(house, tmp_path):
    (tmp_path / "base.yaml").write_text("extends: house.yaml")
    assert "itself" in refusal(house, "").message


@pytest.mark.parametrize("name", ["notes.txt", "settings.yaml"])
def test_a_file_that_is_not_a_spec_is_never_quoted(tmp_path, name):
    (tmp_path / name).write_text("private: [words")
    found = refusal(parse_spec, f"extends: {name}", str(tmp_path / "house.yaml"))
    assert found.code == "bad-extends"
    assert "private" not in str(found)


@pytest.mark.parametrize("asked", ["games/hanabi.yaml", "hanbi", "Hanabi"])
def test_a_missing_spec_suggests_the_shipped_game(asked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SpecNotFound, match="did you mean 'hanabi'"):
        read_spec(asked)
