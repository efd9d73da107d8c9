"""The reference is complete, and each of its examples does what it says."""

import json
import re
import textwrap
from random import Random

import pytest

from interpreter import load
from interpreter.agents import decide, make_agent
from interpreter.agents.names import default_agent
from interpreter.language.expressions.builtins import BUILTINS
from interpreter.language.expressions.names import BUILT_IN, OUTSIDE
from interpreter.language.steps.verbs import NAMING_VERBS, VERBS
from interpreter.playtest.examples import run_examples
from interpreter.playtest.positions import shown
from tests.docs.pages import PAGES, ROOT, blocks, marked, rows

EXPRESSIONS = ROOT / "docs" / "expressions.md"
FRAGMENTS = [
    block
    for page in PAGES
    if marked(page, "fragments")
    for block in blocks(page)
    if block.language == "yaml" and not block.file
]
VALUES = [row[2:] for row in rows(EXPRESSIONS) if len(row) == 4 and row[2].startswith("`")]


@pytest.mark.parametrize("block", FRAGMENTS, ids=str)
def test_a_fragment_is_a_working_change_to_the_sample_game(block, tmp_path):
    name, base = marked(block.page, "fragments")
    (tmp_path / name).write_text(base, encoding="utf-8")
    change = block.text
    if change.startswith("- "):
        change = "actions:\n  play:\n    do:\n" + textwrap.indent(change, "      ")
    (tmp_path / "changed.yaml").write_text(f"extends: {name}\nname: Changed\n{change}", encoding="utf-8")
    spec = load(tmp_path / "changed.yaml")._rules.spec
    game = load(tmp_path / "changed.yaml", variants=list(spec.variants))
    agent = make_agent(default_agent(game._rules), game)
    for seed in range(5):
        state = game.start(seed=seed)
        while not state.over:
            state._machine.check_invariants()
            state.apply(decide(agent, state, seed) if seed else Random(seed).choice(state.legal_actions()))
        assert state.log(0)
    assert [outcome.problems for outcome in run_examples(spec) if outcome.problems] == []


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    name, text = marked(EXPRESSIONS, "values")
    path = tmp_path_factory.mktemp("values") / name
    path.write_text(text, encoding="utf-8")
    return load(path).start(seed=1)


@pytest.mark.parametrize(("example", "gives"), VALUES)
def test_an_expression_gives_the_value_beside_it(start, example, gives):
    assert shown(start.evaluate(example.strip("`"))) == gives.strip("`")


def test_the_built_ins_and_names_are_listed_as_the_language_defines_them():
    listed = {row[0].strip("`"): row[1] for row in rows(EXPRESSIONS)}
    defined = {builtin.usage: builtin.summary for builtin in BUILTINS.values()} | BUILT_IN | OUTSIDE
    assert {usage: listed.get(usage) for usage in defined} == defined
    assert {usage for usage in listed if re.fullmatch(r"\w+(\(.*\))?", usage)} - {"operator", "name"} == set(defined)


def headings(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return {word for heading in re.findall(r"^###? (.*)", text, re.MULTILINE) for word in heading.split(", ")}


def test_every_verb_has_its_heading():
    assert {*VERBS, *NAMING_VERBS} <= headings("steps.md")


def test_every_section_has_its_heading():
    sections = json.loads((ROOT / "schema" / "spec.schema.json").read_text(encoding="utf-8"))["properties"]
    assert set(sections) - {"extends", "replaces"} <= headings("language.md")
