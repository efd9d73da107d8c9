from pathlib import Path

import pytest

from interpreter.playtest.check import Configuration, check
from interpreter.playtest.check.folders import specs_in
from interpreter.spec import shipped_folder

BASE = (Path(__file__).parent / "bad" / "base.yaml").read_text()


@pytest.fixture
def run(tmp_path):
    def checked(text, **settings):
        (tmp_path / "base.yaml").write_text(BASE)
        (tmp_path / "game.yaml").write_text(text)
        return check(tmp_path / "game.yaml", **settings).diagnostics

    return checked


def edited(*changes):
    text = BASE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def codes(found):
    return [each.code for each in found]


def test_mistakes_of_yaml_structure_grammar_names_and_types_come_in_one_run(run):
    text = edited(
        ("name: Draw", "name: Draw: a game"),
        ("- shuffle: deck", "- shufle: dekc"),
        ("len(deck) == 0", "len(deck) = 0"),
        ("draws += 1", "draws += red"),
        ("card.value for", "card.worth for"),
    )
    assert codes(run(text)) == [
        "needs-quotes",
        "unknown-key",
        "unknown-name",
        "syntax",
        "wrong-type",
        "unknown-attribute",
    ]


@pytest.mark.parametrize(
    "change",
    [
        ("hand: {holds: Card, per", "hand: {per"),
        ("per: Player,", "for_each: Player,"),
        ("  zones:", "  places:"),
        ("  zones:", "  zoens:"),
        ("components:", "bits:"),
        ("[red, blue]", "red blue"),
        ("{type: 0..6}", "{type: 0..max(6, 1)}"),
        ("attributes:", "traits:"),
        ("    turns: clockwise", "    turns: round"),
        ("    actions: [draw]", "    actions: draw"),
        ("actions:\n  draw:", "moves:\n  draw:"),
        ("      - set: draws += 1", "      - let: more = 1\n        to: x\n      - set: draws += more"),
        ("      - set: draws += 1", "      - let: ! more = 1\n      - set: draws += more"),
        ("      - set: draws += 1", "      - set: draws += more\n    options: {more: 1..1}"),
        ("format: 1\n", ""),
    ],
    ids=lambda change: change[1][:40],
)
def test_one_mistake_gives_one_error(run, change):
    assert len(run(edited(change))) == 1


def test_a_mistake_is_found_in_the_one_variant_and_player_count_that_has_it(run):
    text = "extends: base.yaml\nvariants:\n  open:\n    players: {min: 1, max: 3, default: 3}\n"
    (found,) = run(text + "    scoring: {parts: {second: 'len(hand[P2])'}}")
    assert found.notes == ("with --players 1 --variant open",)


def test_a_mistake_is_placed_in_the_file_of_the_chain_that_has_it(run):
    (found,) = run("extends: base.yaml\ncomponents: {variables: {draws: null}}")
    assert (Path(found.span.file).name, found.span.text) == ("base.yaml", "draws")


def test_what_only_a_variant_uses_is_not_unused(run):
    text = BASE + "terms:\n  bonus: 3\nvariants:\n  rich: {scoring: {parts: {extra: bonus}}}\n"
    assert run(text) == []
    assert run(text, asked=Configuration(players=2, variants=("rich",))) == []
    assert codes(run(text.replace("extra: bonus", "extra: 3"))) == ["unused-term"]


def test_a_house_rule_is_not_blamed_for_what_it_leaves_unused(run):
    assert run("extends: base.yaml\nphases: {playing: {actions: [wait], turns_each: 1}}\nactions: {wait: {}}") == []


@pytest.mark.parametrize(
    ("term", "left"),
    [
        ("  spare: 3  # check: ignore[unused-term]", []),
        ("  spare: 3  # check: ignore", []),
        ("  # check: ignore[cut-off-node, unused-term] for the expansion\n  spare: 3", []),
        ("  spare: 3  # check: ignore[unused-zone]", ["unused-term"]),
        ("  spare: 3  # check: ignore\n  other: 4", ["unused-term"]),
        ("  spare: nothing  # check: ignore", ["unknown-name"]),
    ],
)
def test_a_comment_silences_one_warning_and_never_an_error(run, term, left):
    assert codes(run(f"{BASE}terms:\n{term}\n")) == left


BIG = edited(("value: 1..3", "value: 1..26"), ("0..6}", "0..52}"), ("[draw]", "[draw, knock]"))


@pytest.mark.parametrize(
    "knock",
    [
        "when: top(deck).value > 20",
        "when: draws > 20 and top(deck).colour == red",
        "when: any(card.value == 7 for card in hand[next(me)])",
        "choose:\n      value: card.value for card in hand[next(me)]",
        "do:\n      - if: len(deck) > 0 and top(deck).value > 9\n        then: [{ask: me, one_of: {high: []}}]\n"
        "        else: [{ask: me, one_of: {low: []}}]",
    ],
)
def test_a_leak_is_found_in_a_full_sized_deck(run, knock):
    assert codes(run(BIG.replace("actions:\n  draw:", f"actions:\n  knock:\n    {knock}\n  draw:"), playouts=5)) == [
        "leak"
    ]


def test_a_secret_variable_can_leak(run):
    text = "extends: base.yaml\ncomponents: {variables: {die: {type: 1..6, seen_by: nobody}}}\nsetup: [{roll: die}]\n"
    (found,) = run(text + "phases: {playing: {actions: [draw, knock]}}\nactions: {knock: {when: die > 3}}", playouts=5)
    assert (found.code, found.span.text) == ("leak", "die > 3")


def test_what_a_player_sees_or_was_shown_is_no_leak(run):
    knock = "when: any(card.value > 20 for card in hand[me])\n    do:\n      - show: hand[next(me)]\n"
    knock += "      - ask: me\n        one_of:\n          pass: []\n          claim:\n"
    knock += "            when: any(card.value > 20 for card in hand[next(me)])"
    assert run(BIG.replace("actions:\n  draw:", f"actions:\n  knock:\n    {knock}\n  draw:"), playouts=5) == []


@pytest.mark.parametrize(
    "rule",
    ["setup: [{say: 'Worth {top(hand[P1]).value}'}]", "measures: {ratio: 1 // len(deck)}"],
)
def test_a_fault_in_the_narration_or_a_measure_is_found(run, rule):
    assert run(f"extends: base.yaml\n{rule}") == []
    assert codes(run(f"extends: base.yaml\n{rule}", playouts=1)) in (["none-value"], ["division-by-zero"])


def test_a_folder_means_the_specs_in_it_and_no_other_yaml(tmp_path):
    files = {
        "a.yaml": BASE,
        "b.yml": BASE.replace("format", "fromat"),
        "c.json": '{"extends": "hanabi"}',
        "more/d.yaml": "extends: hanabi",
        "compose.yaml": "services:\n  web:\n    extends: base",
        "list.yaml": "- id: hook",
        "export.json": '{"players": ["a"], "deck": [], "actions": [], "options": {}}',
        "tsconfig.json": '{"extends": "./base.json", "compilerOptions": {}}',
        ".github/e.yaml": BASE,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert [Path(path).name for path in specs_in(str(tmp_path))] == ["a.yaml", "b.yml", "c.json", "d.yaml"]


@pytest.mark.parametrize("path", sorted(shipped_folder("games").glob("*.yaml")), ids=lambda path: path.stem)
def test_every_shipped_spec_is_clean(path):
    assert list(map(str, check(path).diagnostics)) == []


FAULTY = """extends: base.yaml
players: {min: 1, max: 4}
terms: {spare: 3}
display: {labels: {dekc: pile}}
variants:
  tight: {components: {variables: {draws: {type: 0..2}}}}
  second: {scoring: {parts: {second: 'len(hand[P2])'}}}
examples:
  wrong: {players: 3, expect: [draws == 1]}
  impossible: {players: 9, expect: [draws == 0]}
"""


def test_workers_do_not_change_the_report(run):
    alone = run(FAULTY, playouts=2)
    assert codes(alone) == ["unknown-display-name", "unknown-name", "example-failed", "bad-example", "out-of-range"]
    assert run(FAULTY, playouts=2, workers=3) == alone


def test_workers_also_check_a_spec_that_is_partly_unreadable(run):
    text = FAULTY.replace("display:", "dispaly:")
    assert "unknown-key" in codes(run(text, workers=2))
    assert run(text, workers=2) == run(text)
