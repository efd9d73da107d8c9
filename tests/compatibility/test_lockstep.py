"""The lockstep script finds a difference where there is one, and only there."""

import re
import shutil
from dataclasses import replace

import pytest

from tests.compatibility.comparison import compare
from tests.compatibility.fixtures import jobs
from tests.compatibility.generator import generate
from tests.compatibility.lockstep import main
from tests.compatibility.releases import RELEASE_1, ROOT, NoSuchCommit, Side, unpack
from tests.compatibility.staging import FIRST_EDITIONS, files_of, stage
from tests.compatibility.test_release_1 import KNOWING_MORE
from tests.compatibility.transcript import ASPECTS

QUICK = [name for name in ASPECTS if name != "observations"]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("lockstep")


@pytest.fixture(scope="module")
def release(cache):
    try:
        tree = unpack(RELEASE_1, cache)
    except NoSuchCommit as error:
        pytest.skip(str(error))
    with Side(tree, cache) as side:
        yield side


@pytest.fixture(scope="module")
def today():
    with Side(ROOT) as side:
        yield side


@pytest.fixture
def against_altered(release, cache, tmp_path):
    """Compares release 1 with a copy of itself in which one file has been altered."""

    def run(file, old, new, game="kuhn_poker"):
        path = shutil.copytree(release.tree, tmp_path / "altered") / "interpreter" / file
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")
        job = stage(files_of(FIRST_EDITIONS[game]), cache / "specs", aspects=QUICK, decisions=5)[0]
        with Side(tmp_path / "altered") as altered:
            return compare(job, release, altered)

    return run


def test_legal_actions_in_another_order_are_reported_with_both_orders(against_altered):
    outcome = against_altered("engine/machine.py", "action, self.offer)]", "action, self.offer[::-1])]")
    assert outcome.verdict == "different"
    assert outcome.report.splitlines() == [
        "[actions] random, seed 1: the legal actions, at the start",
        "in actions",
        'before: ["check", "bet"]',
        'today : ["bet", "check"]',
    ]


@pytest.mark.parametrize("name", KNOWING_MORE)
def test_an_observation_may_know_more_than_in_release_1_but_never_less(name, release, today, cache):
    for settings in KNOWING_MORE[name]:
        job = replace(jobs(name, "first", cache / "specs")[settings], aspects=["observations"])
        assert compare(job, release, today).verdict == "same"
    assert "zones.hand.counts" in compare(job, today, release).report


def test_a_process_that_dies_is_a_difference(against_altered):
    outcome = against_altered("api/game.py", "self._machine.apply(action)", "os._exit(7)")
    assert (outcome.verdict, "status 7" in outcome.report) == ("different", True)


def test_a_strategy_may_move_otherwise_where_release_1_sampled(against_altered):
    outcome = against_altered("knowledge/mind.py", "Fraction(total, SAMPLES)", "Fraction(0)", "liars_dice")
    assert outcome.verdict == "same"


def test_the_script_plays_a_folder_and_then_needs_release_1_no_more(release, cache, tmp_path, capsys, monkeypatch):
    (tmp_path / "good.yaml").write_text("extends: kuhn_poker\nname: Good\n", encoding="utf-8")
    (tmp_path / "bad.yaml").write_text("extends: kuhn_poker\nsetup: [{shuffle: nothing}]\n", encoding="utf-8")
    arguments = [str(tmp_path), "--cache", str(cache), "--skip", "observations"]
    assert main(arguments) == 0
    first = capsys.readouterr().out
    assert "1 refused, 1 same" in first
    ask, asked = Side.ask, set()
    monkeypatch.setattr(Side, "ask", lambda side, request: asked.add(side.tree) or ask(side, request))
    assert (main(arguments), capsys.readouterr().out, release.tree in asked) == (0, first, False)


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_spec_plays_as_in_release_1(release, today, cache, seed):
    job = stage({f"generated_{seed}.yaml": generate(seed).encode()}, cache / "specs")[0]
    outcome = compare(job, release, today)
    assert outcome.verdict == "same", outcome.report


def test_the_generated_specs_use_every_verb_and_built_in_of_the_manual_of_release_1():
    verbs = "move swap shuffle flip show tell set let roll if for while ask call end say"
    built_ins = """len count any all sum min max abs first top only most least distinct sorted clockwise next subsets
        face top_pile lines neighbours successors predecessors distance certain chance expected knows would_know"""
    text = "".join(map(generate, range(40)))
    assert set(verbs.split()) - set(re.findall(r"- (\w+):", text)) == set()
    assert set(built_ins.split()) - set(re.findall(r"(\w+)\(", text)) == set()
