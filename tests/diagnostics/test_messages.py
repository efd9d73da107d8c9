import pickle

import pytest

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, suggest


def at(text, part, name="game.yaml"):
    return Span(Source(name, text), text.index(part), text.index(part) + len(part))


def test_a_message_gives_the_place_the_cause_and_the_cure():
    span = at("terms:\n  fits(card): card.color == red\n", "color")
    error = SpecError(Diagnostic("unknown-attribute", "a Card has no 'color'", span, "did you mean 'colour'?"))
    assert str(error).splitlines() == [
        "error[unknown-attribute]: a Card has no 'color'",
        " --> game.yaml:2:20",
        "  |",
        "2 |   fits(card): card.color == red",
        "  |                    ^^^^^",
        "  = did you mean 'colour'?",
    ]
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_no_control_character_is_printed_raw():
    nasty = "\x1b[2J\x07\r\x9b\u202e\ud800"
    text = str(Diagnostic("code", nasty, at(f"a: {nasty} b", "b", nasty), nasty, notes=(nasty,)))
    assert all(line.isprintable() for line in text.split("\n"))


def test_the_marks_stay_under_the_place_after_wide_characters_and_in_a_long_line():
    assert str(Diagnostic("c", "m", at("花火: x", "x"))).splitlines()[-1] == "  |       ^"
    *_, quoted, marks = str(Diagnostic("c", "m", at("a" * 5000 + "x" + "a" * 5000, "x"))).splitlines()
    assert quoted.index("x") == marks.index("^")
    assert len(quoted) < 200


@pytest.mark.parametrize(
    ("word", "meant"), [("color", "colour"), ("mvoe", "move"), ("fi", "if"), ("MOVE", "move"), ("zebra", None)]
)
def test_a_suggestion_is_close_or_absent(word, meant):
    assert suggest(word, ["colour", "move", "if", "value"]) == meant
