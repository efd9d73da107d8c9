"""List edits and `inherited`, the notes that blame a house rule, and the merged text."""

from pathlib import Path
from textwrap import dedent
from unittest.mock import ANY

import pytest

from interpreter import load
from interpreter.agents import decide, make_agent
from interpreter.api import rules_of
from interpreter.diagnostics import SpecError
from interpreter.engine import Configuration, Rules
from interpreter.playtest.check.stages import check
from interpreter.playtest.sim.play import play_seated
from interpreter.spec import parse_spec, plain, read_spec, shipped_folder
from interpreter.spec.merge import without
from interpreter.spec.writer import as_yaml

HOUSE_RULES = shipped_folder("games") / "house_rules"
COPIED = Path(__file__).parents[1] / "compatibility" / "house_rules"


def hanabi(text):
    return parse_spec(f"extends: hanabi\n{text}\n", "mine.yaml")


def colours(spec, *variants):
    return plain(spec.document(variants))["components"]["enums"]["Colour"]


def faults(make):
    with pytest.raises(SpecError) as caught:
        make()
    return caught.value.diagnostics


def test_values_actions_steps_and_lines_are_edited():
    spec = hanabi("""
components: {enums: {Colour: {prepend: [pink], append: [black, red], remove: [white]}}}
setup: {prepend: [say: Welcome]}
phases: {building: {actions: {remove: [hint_value]}, after: {append: [say: Done]}}}
strategies: {careful: {remove: [do: play], prepend: [do: discard]}}
actions: {discard: {when: {append: [storms > 0]}}}
procedures: {deal_hands: {remove: [for: player  in Player]}}""")
    document = plain(spec.document())
    assert colours(spec) == ["pink", "red", "yellow", "green", "blue", "black"]
    assert document["setup"] == [{"say": "Welcome"}, {"call": "deal_hands", "about": ANY}]
    assert document["phases"]["building"]["actions"] == ["play", "discard", "hint_colour"]
    assert document["phases"]["building"]["after"] == [{"say": "Done"}]
    assert [line["do"] for line in document["strategies"]["careful"]][:2] == ["discard", "hint_value"]
    assert document["actions"]["discard"]["when"][1:] == ["storms > 0"]
    assert document["procedures"]["deal_hands"] == [{"shuffle": "deck"}]


def test_something_that_is_called_remove_is_no_edit():
    spec = parse_spec("extends: pig\nprocedures: {remove: [say: Gone]}\nterms: {append: [1]}")
    assert plain(spec.document())["procedures"] == {"remove": [{"say": "Gone"}]}


def test_variants_that_build_on_one_key_are_played_together():
    spec = hanabi("""
variants:
  pink: {components: {enums: {Colour: {append: [pink]}}}, terms: {hand_size: inherited - 1}}
  few: {components: {enums: {Colour: {remove: [red]}}}, terms: {hand_size: inherited * 2}}
  own: {components: {enums: {Colour: [red]}}}
  sixth_colour: {components: {enums: {Colour: {append: [grey]}}}}""")
    assert colours(spec, "few", "pink", "rainbow") == ["yellow", "green", "blue", "white", "multi", "grey", "pink"]
    assert Rules(spec, 2, ["few", "pink"]).start(1).evaluate("hand_size") == 8
    assert [each.code for each in faults(lambda: spec.document(["pink", "own"]))] == ["variants-disagree"]


def test_inherited_goes_through_a_house_rule_its_variant_and_the_variant_of_its_game():
    spec = hanabi("""
terms: {"has_colour(it, named)": inherited and it.value > 1}
variants: {rainbow: {terms: {"has_colour(a, b)": "inherited(a, red) and a.value < 5"}}}""")
    touched = Rules(spec, 2, ["rainbow"]).start(1).evaluate("distinct(c for c in Card if has_colour(c, blue))")
    assert set(touched) == {"red 2", "red 3", "red 4", "multi 1", "multi 2", "multi 3", "multi 4"}


def test_steps_conditions_and_types_build_on_inherited():
    spec = hanabi("""
components: {variables: {storms: {type: inherited or none, start: 0}}}
actions:
  play: {when: inherited and hints < 8}
  hint_value:
    do: [{if: value == 1, then: [call: inherited]}, call: inherited]""")
    state = Rules(spec, 2).start(1)
    assert not [move for move in state.legal_actions() if str(move).startswith("play")]
    state.apply("hint_value P2 1")
    assert state.evaluate("hints") == 6


def test_a_name_of_the_specs_own_comes_before_inherited():
    spec = parse_spec("extends: pig\nterms: {inherited: 3, sides: inherited}")
    assert Rules(spec).start(1).evaluate("sides") == 3


def test_what_is_inherited_counts_for_the_hash(tmp_path):
    hashes = set()
    for sides in (4, 8):
        (tmp_path / "base.yaml").write_text(f"extends: pig\nterms: {{sides: {sides}}}")
        hashes.add(parse_spec("extends: base.yaml\nterms: {sides: inherited + 1}", str(tmp_path / "a.yaml")).hash)
    assert len(hashes) == 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("components: {enums: {Colour: {remove: [whit]}}}", "did you mean 'white'"),
        ("variants: {v: {setup: {remove: [shuffle: deck]}}}", "It has: call: deal_hands"),
        ("setup: {apend: [say: Hello]}", "did you mean 'append'"),
        ("setup: {append: [sya: Hello]}", "did you mean 'say'"),
        ("setup: {append: [], prepnd: []}", "did you mean 'prepend'"),
        ("terms: {hand_size: {append: [1]}}", "inherited + [x]"),
        ("name: {append: [x]}", "write it in full"),
        ("terms: {new: inherited + 1, hand_size: new}", "what this key held before"),
        ("actions: {wait: {goes_with: plya}}", "did you mean 'play'"),
    ],
)
def test_a_wrong_edit_is_explained_at_its_own_line(text, said):
    [found] = faults(lambda: Rules(hanabi(text)))
    assert (found.span.file, said in str(found)) == ("mine.yaml", True), str(found)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("setup: [say: Welcome]", "mine.yaml:2:1 replaces all the steps of 'setup', so `call: deal_hands` no longer"),
        (
            "terms:\n  hand_size: 4\n  fits(card): true",
            "mine.yaml:4:3 changes 'terms.fits', and inherits this invariant",
        ),
        ("terms: {others: 3}", "mine.yaml:2:9 declares 'others', which hides the 'others' that this line means"),
        ("procedures: {draw: null}", "mine.yaml:2:14 removes 'draw', which this line still uses"),
    ],
)
def test_a_fault_in_inherited_text_names_the_line_of_the_house_rule(tmp_path, monkeypatch, text, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text(f"extends: hanabi\n{text}\n")
    found = check("mine.yaml", Configuration(players=2), playouts=1).diagnostics
    assert any(said in str(each) and each.span.file != "mine.yaml" for each in found), found


@pytest.mark.parametrize("agent", ["random", "learned", "search:50"])
def test_a_fault_that_bots_meet_in_machine_code_names_the_line_of_the_house_rule(tmp_path, agent):
    base = """
        format: 1
        name: Coins
        players: {min: 1, max: 1}
        components: {variables: {coins: {type: 0..9}}}
        terms: {wage: 1}
        phases: {earning: {turns: clockwise, turns_each: 3, actions: [work, beg]}}
        actions: {work: {do: [set: coins += wage]}, beg: {do: [set: coins += wage]}}
        scoring: {parts: {money: coins}}
    """
    (tmp_path / "base.yaml").write_text(dedent(base))
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\nterms: {wage: 4}\n")
    game = load(tmp_path / "mine.yaml")

    def play():
        if agent == "random":
            raise play_seated(rules_of(game), [agent], 1).fault
        decide(make_agent(agent, game), game.start(1), 1)

    [found] = faults(play)
    assert found.code == "out-of-range" and "mine.yaml:2:9 changes 'terms.wage'" in found.notes[0]


def test_a_colour_that_an_inherited_variant_overwrites_is_pointed_out(tmp_path):
    (tmp_path / "base.yaml").write_text("extends: hanabi\nvariants: {few: {components: {enums: {Colour: [red]}}}}")
    text = "extends: base.yaml\ncomponents: {enums: {Colour: {append: [black]}}}\n"
    [warning] = Rules(parse_spec(text, str(tmp_path / "a.yaml")), 2, ["few"]).program.warnings
    assert (warning.code, warning.span.line) == ("overwritten-change", 2)
    using = parse_spec(text + "terms: {hand_size: 3 if black in Colour else 2}", str(tmp_path / "a.yaml"))
    [found] = faults(lambda: Rules(using, 2, ["few"]))
    assert "a.yaml:2:22 declares this, but the variant 'few' writes" in found.notes[-1]


@pytest.mark.parametrize(("name", "wanted"), [("new_colour", 7), ("three_colours", 4)])
def test_rainbow_adds_its_colour_to_those_of_a_house_rule(shared, name, wanted):
    assert load(shared / "faults" / f"{name}.yaml", variants=["rainbow"]).start(1).evaluate("len(Colour)") == wanted


def moves(game, agent, seed=1, most=80):
    state, bot, made = game.start(seed), make_agent(agent, game), []
    while not state.over and len(made) < most:
        made.append(str(move := decide(bot, state, seed)))
        state.apply(move)
    return made, state.scores


@pytest.mark.parametrize(
    ("name", "copied", "agent"),
    [
        ("brown", "brown_taught", "careful"),
        ("clue_starved", "clue_starved", "careful"),
        ("black_powder", "black_powder", "random"),
        ("six_spaces", "six_spaces", "random"),
        ("winds", "winds", "random"),
    ],
)
def test_a_shipped_house_rule_plays_as_the_one_that_copied_its_base(name, copied, agent):
    old = load(COPIED / f"{copied}.yaml", 2)
    assert moves(load(HOUSE_RULES / f"{name}.yaml", 2), agent) == moves(old, agent)


@pytest.mark.parametrize(
    ("path", "variants"),
    [
        (HOUSE_RULES / "black_powder.yaml", ["rainbow", "short_sixth"]),
        (HOUSE_RULES / "clue_starved.yaml", []),
        (HOUSE_RULES / "winds.yaml", []),
        ("abluxxen", ["duel"]),
    ],
)
def test_the_merged_text_is_a_spec_that_plays_the_same(path, variants, tmp_path):
    spec = read_spec(path)
    (tmp_path / "alone.yaml").write_text(as_yaml(without(spec.document(variants), "variants", "examples")), "utf-8")
    assert moves(load(tmp_path / "alone.yaml", 2), "random") == moves(load(path, 2, variants), "random")
