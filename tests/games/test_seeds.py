"""Every numbered rule in seeds/ has an example in its game's spec, and every example there cites real rules."""

import re
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
GAMES = sorted({"hanabi", "abluxxen", "hansa", "biberclan"} | {seed.stem for seed in ROOT.glob("seeds/*.md")})


def numbered_rules(game):
    return re.findall(r"^- ([A-Z]+\d+): ", (ROOT / "seeds" / f"{game}.md").read_text("utf-8"), re.MULTILINE)


def citations(game):
    """The rules that each example cites, by its title."""
    examples = yaml.safe_load((ROOT / "games" / f"{game}.yaml").read_text("utf-8"))["examples"]
    cited = {title: example.get("rule", []) for title, example in examples.items()}
    return {title: [rules] if isinstance(rules, str) else rules for title, rules in cited.items()}


@pytest.mark.parametrize("game", GAMES)
def test_rules_are_numbered_from_one_without_gaps(game):
    rules = numbered_rules(game)
    letters = rules[0].removesuffix("1")
    assert rules == [f"{letters}{number + 1}" for number in range(len(rules))]


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_cited_by_an_example(game):
    cited = {rule for rules in citations(game).values() for rule in rules}
    assert [rule for rule in numbered_rules(game) if rule not in cited] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_example_cites_rules_that_exist(game):
    known = set(numbered_rules(game))
    assert {title: rules for title, rules in citations(game).items() if not rules or set(rules) - known} == {}
