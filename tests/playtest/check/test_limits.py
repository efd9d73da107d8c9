"""Each limit ends in a message that names it, under a cap on memory and on CPU time."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from interpreter import load
from interpreter.diagnostics import limits
from interpreter.playtest.check import check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

BASE = Path(__file__).parent / "bad" / "base.yaml"
CAPPED = """
import json, resource, signal, sys
resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
from interpreter.playtest.check import check
for path in sys.argv[1:]:
    signal.setitimer(signal.ITIMER_PROF, 20)
    print(json.dumps([each.message for each in check(path, playouts=1).diagnostics]), flush=True)
"""


def when(expression):
    return f"actions:\n  draw:\n    when: {expression}"


def nested(step, depth):
    return "setup: " + "".join(f"[{{{step.format(n)}: " for n in range(depth)) + "[]" + "}]" * depth


def doubling(section, first, twice, depth=40):
    return f"{section}:\n  t0: {first}\n" + "".join(f"  t{n + 1}: {twice.format(f't{n}')}\n" for n in range(depth))


ALIASES = "terms:\n  a0: &a0 [1, 1]\n" + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
CASES = {
    "a long file": ("FILE_SIZE", "#" * 2_000_000),
    "a long text, many times": ("FILE_SIZE", f"about: &a {'x' * 50_000}\nterms: {{t: [{'*a, ' * 9000}]}}"),
    "aliases of aliases": ("NODES", ALIASES),
    "brackets": ("NESTING", when("[" * 2000)),
    "dashes": ("NESTING", "setup:\n  " + "- " * 2000),
    "depth by aliases": (
        "NESTING",
        "terms:\n  a0: &a0 []\n" + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200)),
    ),
    "a chain of files": ("EXTENDS", None),
    "variants": ("VARIANTS", "variants:\n" + "".join(f"  v{n}: {{}}\n" for n in range(101))),
    "copies": ("PIECES", "components: {pieces: {Card: {box: {all: {copies: 1000000000}}}}}"),
    "kinds": ("PIECES", "components: {pieces: {Card: {attributes: {a: 1..9000, b: 1..9000, c: 1..9000}}}}"),
    "a wide type": ("VALUES", "components: {pieces: {Card: {attributes: {value: 1..1000000000}}}}"),
    "a grid": ("VALUES", "components: {grids: {Cell: {columns: 9000, rows: 9000}}}"),
    "places": ("PLACES", "components: {variables: {x: {type: Boolean, per: [1..9000, 1..9000]}}}"),
    "players": ("PLAYERS", "players: {max: 1000000}"),
    "a number": ("NUMBER", when("draws < " + "9" * 1500)),
    "a constant product": ("NUMBER", when("draws < " + " * ".join(["999999999"] * 50))),
    "a growing name": (
        "NUMBER",
        "setup:\n  - let: x0 = draws + 9\n"
        + "".join(f"  - let: x{n + 1} = x{n} * x{n}\n" for n in range(60))
        + "  - set: draws = x60 % 2",
    ),
    "a range": ("RANGE", when("sum(n for n in 1..draws + 1000000000) > 0")),
    "choices": ("CHOICES", "actions: {draw: {choose: {a: 1..1000, b: 1..1000, c: 1..1000}}}"),
    "subsets": ("SUBSET", "actions: {draw: {choose: {a: subsets(1..40)}}}"),
    "a long sum": ("EXPRESSION_LENGTH", when(" + ".join(["draws"] * 1000) + " > 0")),
    "parentheses": ("EXPRESSION_DEPTH", when("not (" * 200 + "true" + ")" * 200)),
    "loops": ("WORK", nested("for: n{} in 1..9, do", 21).replace("[]", "[{set: draws = 0}]")),
    "steps": ("STEP_DEPTH", nested("if: draws < {} + 1, then", 45)),
    "terms of terms": ("PROGRAM_SIZE", doubling("terms", "draws", "{0} + {0}", 25) + when("t25 > 0")),
    "calls of calls": (
        "WORK",
        doubling("procedures", "[{shuffle: deck}]", "[{{call: {0}}}, {{call: {0}}}]", 30) + "setup: [{call: t30}]",
    ),
    "work": ("WORK", when("any(a + b + c < draws for a in 1..1000 for b in 1..1000 for c in 1..1000)")),
    "recursion": (
        "RECURSION",
        "procedures: {again: [{if: draws == 0, then: [{call: again}]}]}\nsetup: [{call: again}]",
    ),
    "a while": ("REPEATS", "setup: [{while: draws == 0, do: []}]"),
    "skipped turns": ("REPEATS", "phases: {playing: {skip_if: draws == 0}}"),
    "decisions": ("DECISIONS", "phases: {playing: {actions: [wait]}}\nactions: {wait: {}}"),
}


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    (folder / "0.yaml").write_text(BASE.read_text())
    for n in range(1, 20):
        (folder / f"{n}.yaml").write_text(f"extends: {n - 1}.yaml")
    for name, (_, text) in CASES.items():
        (folder / f"{name}.yaml").write_text(f"extends: 0.yaml\n{text}" if text else "extends: 19.yaml")
    command = [sys.executable, "-c", CAPPED, *(str(folder / f"{name}.yaml") for name in CASES)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, cwd=Path(__file__).parents[3])
    found = dict(zip(CASES, map(json.loads, done.stdout.splitlines()), strict=False))
    assert done.returncode == 0, f"stopped at '{list(CASES)[len(found)]}': {done.stderr[-2000:]}"
    return found


@pytest.mark.parametrize("case", CASES)
def test_a_spec_beyond_a_limit_is_refused_by_name(messages, case):
    limit = f"{getattr(limits, CASES[case][0]):,}"
    assert any(limit in message for message in messages[case]), messages[case]


def test_every_limit_is_tested_and_documented():
    page = (Path(__file__).parents[3] / "docs" / "limits.md").read_text(encoding="utf-8")
    declared = {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
    assert {name: value for value, name in re.findall(r"\| ([\d,]+) \| `(\w+)` \|", page)} == declared
    assert {name for name, _ in CASES.values()} == set(declared) - {
        "POSITIONS",
        "PICTURES",
        "PICTURE_SIZE",
    }  # no errors


@pytest.mark.parametrize(
    "expression",
    ["__import__(os)", "draws.__class__", "top(deck).__dict__", "len.__self__", "V[0]", "eval(draws)", "print(1)"],
)
def test_an_expression_cannot_name_a_python_object(tmp_path, expression):
    (tmp_path / "game.yaml").write_text(f"extends: {BASE}\n{when(expression)} == 1")
    found = {each.code for each in check(tmp_path / "game.yaml").diagnostics}
    assert found and found <= {"unknown-name", "unknown-attribute", "wrong-type", "wrong-arguments"}


def test_a_variable_with_an_open_range_cannot_grow_without_end(tmp_path):
    rules = "components: {variables: {x: {type: 0.., start: 2}}}\nsetup: [{while: x > 0, do: [{set: x = x * x}]}]"
    (tmp_path / "game.yaml").write_text(f"extends: {BASE}\n{rules}")
    (found,) = check(tmp_path / "game.yaml", playouts=1).diagnostics
    assert found.code == "out-of-range"


def test_names_and_text_that_look_like_python_stay_the_specs_own(tmp_path):
    words = "'\"); raise SystemExit #\\"
    rules = {
        "extends": str(BASE),
        "components": {"variables": {"__builtins__": {"type": "0..9"}}, "enums": {"Colour": ["exec", "lambda"]}},
        "actions": {"draw": {"say": words, "about": words, "when": "__builtins__ == 0"}},
    }
    (tmp_path / "game.json").write_text(json.dumps(rules))
    state = load(tmp_path / "game.json").start(seed=1)
    state.apply("draw")
    assert any(words in entry["text"] for entry in state.log(0))
