import csv
import json
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from interpreter.playtest.sim import rows

MARKUP = "</svg></title><script>x</script>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def odd(dice):
    """A house rule whose words mean something to a browser, a spreadsheet, a terminal and matplotlib."""
    rule = {
        "extends": "dice.yaml",
        "name": MARKUP,
        "designer": '"><img src=x>',
        "about": MARKUP,
        "scoring": {"ratings": {0: "=1+1"}},
        "display": {
            "labels": {"throw": "<b>$\\frac$ 札", "pass": ' id="x" [red]', "miracle": "_&amp;", "half": MARKUP}
        },
    }
    dice.with_name("odd.yaml").write_text(json.dumps(rule))
    return "odd.yaml"


def test_the_report_is_one_page_with_charts_in_which_a_specs_words_stay_words(odd, sim):
    pytest.importorskip("matplotlib")
    result = sim(odd, "--games", 60, "--compare", "head_start=4", "--report", "report.html")
    page = Page("report.html")
    assert result.status == 0 and "[red]" in result.out
    assert page.tags.count("svg") >= 8 and "path" in page.tags
    assert not {"script", "img", "link", "image", "iframe"} & set(page.tags)
    assert page.text.count(MARKUP) >= 4 and "With head_start=4, P1's win rate rises" in page.text
    assert page.text.count("<b>$\\frac$ 札") >= 3 and page.text.count(' id="x" [red]') >= 3
    ids = [value for name, value in page.attributes if name == "id"]
    links = {value for name, value in page.attributes if name.endswith(("href", "src"))}
    assert len(ids) == len(set(ids)) and links <= {f"#{each}" for each in ids}


def test_a_sweep_of_one_game_with_faults_still_has_a_report(dice, sim):
    pytest.importorskip("matplotlib")
    dice.write_text(dice.read_text().replace("risky and die == 6", "risky and die > 0"))
    assert sim("dice.yaml", "--games", 1, "--sweep", "risky=false..true", "--report", "report.html").status == 1
    assert "rules-run dice.yaml --players 3 --set risky=true --agents eager --seed 0" in Page("report.html").text


def test_a_sweep_is_charted(dice, sim):
    pytest.importorskip("matplotlib")
    sim("dice.yaml", "--games", 5, "--sweep", "head_start=0..2", "--report", "report.html")
    labels = [value for name, value in Page("report.html").attributes if name == "aria-label"]
    assert labels[:3] == ["Wins by seat", "score", "decisions a game"]


def test_a_specs_words_are_no_formula_in_the_csv(odd, sim):
    sim(odd, "--games", 1, "--csv", "games.csv")
    with open("games.csv", encoding="utf-8", newline="") as file:
        assert [row["rating"] for row in csv.DictReader(file)] == ["'=1+1"]


@pytest.mark.parametrize(
    ("value", "cell"), [(-3, -3), ("-3+A1", "'-3+A1"), ("\t@SUM(1)", "'@SUM(1)"), ("a;=1", "a;'=1"), ("a\nb", "a b")]
)
def test_a_number_stays_a_number_and_text_stays_text(value, cell):
    assert rows._cell(value) == cell


@pytest.mark.parametrize(
    ("package", "arguments", "extra"),
    [("matplotlib", ("--report", "report.html"), "report"), ("distributed", ("--cluster", "127.0.0.1:1"), "cluster")],
)
def test_a_missing_extra_says_what_to_install_before_any_game(package, arguments, extra, dice, sim, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    for module in ("report", "report_players", "charts"):
        monkeypatch.delitem(sys.modules, f"interpreter.playtest.sim.output.{module}", raising=False)
    result = sim("dice.yaml", "--games", 10**9, *arguments)
    assert result.status == 2 and f"[{extra}]" in result.err


def test_a_comparison_shows_both_versions_in_its_title_and_headlines_and_warns_beside_its_findings(dice, sim):
    pytest.importorskip("matplotlib")
    dice.with_name("gift.yaml").write_text("extends: dice.yaml\nname: Gifts\nscoring: {parts: {gift: 100}}\n")
    sim("dice.yaml", "--games", 30, "--compare", "gift.yaml", "--report", "report.html")
    page = Page("report.html")
    head, _, rest = page.text.partition("Findings")
    assert head.count("Dice against Gifts") == 2
    assert re.search(r"mean score3\.\d+as it stands103\.\dgift\+100 \*\+100 to \+100", head)
    assert rest.index("not written for") < rest.index("--agents learned") < rest.index("What changes")
    assert ("aria-label", "The course of a game") in page.attributes
