import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpreter import IllegalAction, SpecError, load
from interpreter.engine.chance import below
from interpreter.spec import shipped_games

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
PIG = load("pig")
HEADER = '{"format": 1, "game": "Pig", "players": 2}\n'
RECORD = HEADER + '{"action": "roll"}\n{"chance": "6"}\n{"action": "stop"}\n'


def documented_draw():
    namespace = {}
    exec(re.search(r"```python\n(def draw.*?)```", PAGE, re.DOTALL)[1], namespace)
    return namespace["draw"]


def test_a_record_is_a_header_and_a_line_for_each_move():
    state = PIG.start(seed=1)
    state.apply("roll")
    header, *moves = map(json.loads, state.record().splitlines())
    settings = {"players": 2, "variants": [], "options": PIG.options, "seed": 1}
    assert header == {"format": 1, "game": "Pig", "spec": "pig", "hash": PIG._rules.spec.hash, **settings}
    assert moves == [{"action": "roll"}, {"chance": "4"}]


def test_a_shipped_game_is_named_even_if_it_was_loaded_by_its_path():
    assert '"spec": "pig"' in load(shipped_games()["pig"]).start().record()


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.strip(),
        "\ufeff" + RECORD.replace("\n", "\r\n"),
        RECORD.replace("\n", "\r"),
        "\n" + RECORD.replace("\n", "  \n\t\n"),
        RECORD.encode("utf-8-sig"),
        RECORD.encode("utf-16"),
        RECORD.encode("utf-16-be"),
        RECORD.replace("roll", " ROLL"),
        RECORD.replace("2", "2.0"),
        "\n".join(json.dumps(json.loads(line), indent=2) for line in RECORD.splitlines()),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(saved):
    assert PIG.replay(saved).evaluate("banked[P1]") == 6


@pytest.mark.parametrize("tail", [b"{", b'{"action": "ro', '{"action": "ü'.encode()[:-1], b'{"act\0\0\0', b"\0\0"])
def test_a_torn_last_line_is_left_out_with_a_warning(tail):
    with pytest.warns(UserWarning, match="cut off"):
        assert PIG.replay(RECORD.encode() + tail).decisions == 2


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("", "1:1", "empty"),
        ("game.jsonl", "1:1", "not a record"),
        ('{"action": "roll"}', "1:1", "no 'format'"),
        ('{"format": 2, "other": 1}', "1:12", "newer"),
        ('{"format": true}', "1:12", "must be 1"),
        ('{"format": 1, "game": "Pig"}', "1:1", "lacks 'players'"),
        (HEADER.replace("2", '"2"'), "1:41", "whole number"),
        (HEADER.replace("}", ', "sead": 1}'), "1:44", "did you mean 'seed'?"),
        (HEADER.replace("}", ', "seed": -1}'), "1:52", "from 0"),
        (HEADER.replace("}", ', "seed": 1.2e18}'), "1:52", "whole number"),
        (HEADER.replace("}", ', "players": 3}'), "1:1", "twice"),
        (HEADER + '{"action": "roll"\n{"chance": "6"}', "2:18", "not JSON"),
        (HEADER + '{"action": "ro\n{"chance": "6"}', "2:15", "not JSON"),
        (HEADER + "{“action”: “roll”}", "2:2", "straight double quotes"),
        (HEADER + '{"actoin": "roll"}', "2:2", "did you mean 'action'?"),
        (HEADER + '{"action": "roll"}\n{"chance": 6}', "3:12", "text in quotes"),
        (HEADER + '{"action": "roll", "chance": "6"}', "2:1", "one action or one chance"),
        (HEADER + "[" * 100_000, "2:1", "nested too deeply"),
        (RECORD + RECORD, "5:1", "second record"),
        (HEADER + '\n{"action": "fly"}', "3:12", "move 1: P1: 'fly' is not a move"),
        (HEADER + '{"action": "roll"}\n{"chance": "7"}', "3:12", "not a possible outcome"),
        (HEADER + '{"action": "roll"}\n{"action": "roll"}', "3:12", "chance has to be decided first"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_refused_at_its_line_and_column(text, place, message):
    with pytest.raises(ValueError) as refusal:
        PIG.replay(text)
    assert f"<record>:{place}" in str(refusal.value) or not text
    assert message in str(refusal.value)


def test_an_illegal_move_is_an_illegal_action():
    with pytest.raises(IllegalAction):
        PIG.replay(HEADER + '{"action": "fly"}')


@given(st.integers(0, len(RECORD)), st.integers(0, 12), st.text('{}[]":,\\\n\0 1ae-é', max_size=4))
@pytest.mark.filterwarnings("ignore")
def test_a_spoilt_record_raises_nothing_but_a_refusal_that_can_be_printed(at, dropped, added):
    try:
        assert PIG.replay(RECORD[:at] + added + RECORD[at + dropped :]).decisions <= 2
    except SpecError as error:
        assert "<record>" in str(error)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"spec": "pig"}, "is of Hanabi, but the game that is loaded is Pig"),
        ({"spec": "hanabi", "players": 2}, "is for 3 players"),
        ({"spec": "hanabi", "variants": ["rainbow"]}, "has no variant, but .* has the variant rainbow"),
        ({"spec": "hanabi", "options": {"max_hints": 5}}, "has max_hints=8, but .* has max_hints=5"),
    ],
)
def test_a_record_of_other_settings_is_refused(other, message):
    with pytest.raises(ValueError, match=message):
        load(**other).replay(load("hanabi").start(seed=1).record())


def test_a_record_of_a_changed_spec_warns():
    with pytest.warns(UserWarning, match="spec has changed"):
        PIG.replay(PIG.start().record().replace(PIG._rules.spec.hash, "0"))


def test_a_record_may_be_larger_than_a_spec():
    assert PIG.replay((RECORD + "\n" * 1_100_000).encode()).decisions == 2


def test_the_generator_gives_the_documented_vectors():
    vectors = re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", PAGE, re.MULTILINE)
    assert ("0", "1", str(0xE220A8397B1DCDAF)) in [vector[:3] for vector in vectors]  # SplitMix64's published first
    for seed, count, *drawn in (map(int, vector) for vector in vectors):
        for limit, expected in zip((2**64, 6, 52), drawn, strict=True):
            assert below(seed, count, limit) == documented_draw()(seed, count, limit) == expected


@pytest.mark.parametrize("name", shipped_games())
def test_a_seeds_chance_is_drawn_as_documented(name):
    game, draw, rng, count = load(name), documented_draw(), Random(1), 0
    seeded, manual = game.start(seed=7), game.start(chance="manual")
    while True:
        while outcomes := [text for text, weight in manual.chance_outcomes() for _ in range(weight)]:
            manual.apply_chance(outcomes[draw(7, count := count + 1, len(outcomes))])
        assert manual._machine.history == seeded._machine.history
        if seeded.over or seeded.decisions == 150:
            break
        manual.apply(action := rng.choice(seeded.legal_actions()))
        seeded.apply(action)


@pytest.mark.parametrize("faces", ["[6, 5, 4, 3, 2, 1]", "[3, 6, 1, 2, 5, 4]", "1..6"])
def test_a_rolls_candidates_are_sorted_however_they_are_listed(tmp_path, faces):
    (spec := tmp_path / "die.yaml").write_text(
        "format: 1\nname: Die\nplayers: {min: 1, max: 1}\ncomponents: {variables: {die: {type: 1..6}}}\n"
        f"setup: [{{roll: die, from: {faces}}}]\nactions: {{go: {{}}}}\n"
        "phases: {playing: {turns: clockwise, turns_each: 1, actions: [go]}}\n"
    )
    rolled = [load(spec).start(seed).record().splitlines()[1] for seed in (0, 1, 1234567)]
    assert rolled == ['{"chance": "6"}', '{"chance": "4"}', '{"chance": "3"}']  # candidates 5, 3 and 2 in the manual
