"""YAML as people type and save it gives the value that they meant, or one message at the place."""

import json
import unicodedata

import pytest
import yaml

from interpreter.diagnostics import SpecError
from interpreter.spec import parse_spec, plain, read_spec

GAME = """\
format: 1
name: Lübeck ♠
players: {min: 2, max: 2}
phases:
  playing: {turns: clockwise, actions: [draw]}
actions:
  draw:
    about: Draw.
"""


def mistakes(text):
    with pytest.raises(SpecError) as caught:
        parse_spec(text)
    return caught.value.diagnostics


def term(written):
    return parse_spec(f"{GAME}terms:\n  it: {written}\n").document().get("terms").get("it")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("[yes, no, on, off, y, n]", ["yes", "no", "on", "off", "y", "n"]),
        ("2:1", "2:1"),
        ("010", 10),
        ("-09", -9),
        ("0x10", "0x10"),
        ("1_000", "1_000"),
        ("1e3", "1e3"),
        (".inf", ".inf"),
        ("0.60", "0.60"),
        ("2024-13-45", "2024-13-45"),
        ("=", "="),
        ("none", "none"),
        ("True", True),
        ("'true'", "true"),
        ("a\t+ b\t# tabs between words", "a + b"),
        ("[(a), (b)]", ["(a)", "(b)"]),
    ],
)
def test_a_scalar_means_what_it_says(written, value):
    assert plain(term(written)) == value


def test_keys_are_words_even_where_yaml_would_make_them_booleans_or_numbers():
    text = GAME + "terms: {on: 1, yes: 2, no: 3}\nscoring:\n  ratings: {1: poor, 02: fair}\n"
    document = plain(parse_spec(text).document())
    assert document["terms"] == {"on": 1, "yes": 2, "no": 3}
    assert document["scoring"]["ratings"] == {"1": "poor", "2": "fair"}


@pytest.mark.parametrize(
    ("typed", "code", "at", "advice"),
    [
        ("  draw: {}", "duplicate-key", "draw", "lines 7 and 9"),
        ("    do:\n      - set: a = 1\n        set: b = 2", "duplicate-key", "set: b", "lines 10 and 11"),
        ("terms:\n  fits(a): 1\n  fits(a, b): 2", "duplicate-key", "fits(a, b)", "lines 10 and 11"),
        ("    when: ! done", "yaml-tag", "!", "not done"),
        ("    when: !done", "yaml-tag", "!", "not done"),
        ("    when: !(a and b)", "yaml-tag", "!", "not (a and b)"),
        ("    when: !!python/object/apply:os.getcwd []", "yaml-tag", "!!", "tags"),
        ("    when: [max(a, b), 1]", "needs-quotes", "max(", "block style"),
        ("  other: {when: max(a, b) > 1}", "needs-quotes", "max(", "block style"),
        ("  other: {about: Draw, then play}", "needs-quotes", "then play", "block style"),
        ("    choose: {card: hand[me]}", "needs-quotes", "[me]", "block style"),
        ("    when: a ? b : c", "needs-quotes", ": c", "b if a else c"),
        ("    when: [1, 2] == x", "needs-quotes", "[1", "quotes"),
        ("    when: >= 3", "needs-quotes", ">=", "quotes"),
        ("    say: {me} draws", "needs-quotes", "{me", "quotes"),
        ("    say: {me}", "needs-quotes", "me}", "quotes"),
        ("    say: Note: this", "needs-quotes", ": this", "quotes"),
        ("rounds: {count:2}", "missing-space", "count:2", "count: 2"),
        ("rounds:\n  count:2", "missing-space", "count:2", "count: 2"),
        ("rounds:\n  count:2\n  until: x", "missing-space", "count:2", "count: 2"),
        ("    when:x", "missing-space", "when:x", "when: x"),
        ("setup:\n  - shuffle: a\n  -shuffle: b", "missing-space", "-shuffle", "dash"),
        ("\twhen: x", "bad-character", "\t", "spaces"),
        ("    when: “x”", "bad-character", "“", 'type "'),
        ("    say: “Note: this”", "bad-character", "“", 'type "'),
        ("    when:\xa0x", "bad-character", "\xa0", "ordinary space"),
        ("   \xa0when: x", "bad-character", "\xa0", "ordinary space"),
        ("    when: a\xa0> 1", "bad-character", "\xa0", "ordinary space"),
        ("    when: a\u200b > 1", "bad-character", "\u200b", "delete"),
        ("    when: a ≥ 1", "bad-character", "≥", ">="),
        ("    when: a – 1", "bad-character", "–", "type -"),
        ("    say: \x1b[31m", "bad-character", "\x1b", "U+001B"),
        ('    say: "a \\e[31m"', "bad-character", "\\e", "U+001B"),
        ('    say: "\\ud800"', "bad-character", "\\ud", "U+D800"),
        ("    do:\n      - mvoe: a\n        to: b", "unknown-key", "mvoe", "did you mean 'move'?"),
        ("    do:\n      - move: a\n        too: b", "unknown-key", "too", "did you mean 'to'?"),
        ("    do:\n      - for: a in b\n        then: []", "unknown-key", "then", "did you mean 'do'?"),
        ("    until: x", "unknown-key", "until", "belongs in"),
        ("    do:\n      - set: a = 1\n        shuffle: b", "two-verbs", "shuffle", "another step"),
        ("    do:\n      - move: a", "missing-key", "move", "'to'"),
        ("    secret: yes", "wrong-value", "yes", "write true"),
        ("    when:", "empty-value", "when", "null removes"),
        ("    when: #ff0000", "empty-value", "when", "starts a comment"),
        ('    say: "open', "yaml-syntax", '"open', "never closed"),
        ("    choose: {a: 1\n    when: x", "yaml-syntax", "{a", "never closed"),
        ("  other\n    do: []", "yaml-syntax", "other", "no colon"),
        ("<<<<<<< ours\nabout: a", "yaml-syntax", "<<<<<<<", "conflict"),
        ("```", "yaml-syntax", "```", "Markdown"),
        ("   when: x", "bad-indentation", "when", "same column"),
        ("    when: &a [*a]", "bad-alias", "*a", "inside itself"),
        ("    <<: {when: x}", "bad-alias", "<<", "merge key"),
        ("---\nname: Another", "not-a-spec", "---", "second"),
        ("    when: " + "9" * 5000, "limit", "9" * 5000, "limit"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_slip_gives_one_message_at_its_place(typed, code, at, advice):
    text = f"{GAME}{typed}\n"
    (found,) = mistakes(text)
    assert (found.code, found.span.start) == (code, text.rindex(at))
    assert advice in str(found)
    assert "\x1b" not in str(found)


def test_the_slips_of_one_file_are_found_in_one_run():
    typed = "    choose: {card: hand[me]}\n    when: a ? b : c\n    say:\xa0hello\n    secert: true\n  draw: {}\n"
    assert [(found.code, found.span.line) for found in mistakes(GAME + typed)] == [
        ("needs-quotes", 9),
        ("needs-quotes", 10),
        ("bad-character", 11),
        ("unknown-key", 12),
        ("duplicate-key", 13),
    ]


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("when: score > 3 #cards > 0", True),
        ("when: score > #cards", True),
        ("when: score > 3 #hand[me] == 2", True),
        ("say: You are #1", True),
        ("when: score > 3 # cards > 0", False),
        ("when: score > 3 #the usual limit", False),
    ],
)
def test_a_comment_is_warned_of_only_if_it_reads_as_the_rest_of_the_value(line, warned):
    assert [found.code for found in parse_spec(f"{GAME}    {line}\n").warnings] == ["accidental-comment"] * warned


def test_text_for_people_may_hold_any_printable_character():
    words = "L’été\xa0– “so” to speak…"
    assert plain(parse_spec(f"{GAME}    say: {words}\n").document())["actions"]["draw"]["say"] == words


SAVED = {
    "byte-order mark": GAME.encode("utf-8-sig"),
    "CRLF": GAME.replace("\n", "\r\n").encode(),
    "CR": GAME.replace("\n", "\r").encode(),
    "UTF-16": GAME.encode("utf-16"),
    "UTF-16 without a mark": GAME.encode("utf-16-be"),
    "UTF-32": GAME.encode("utf-32"),
    "decomposed accents": unicodedata.normalize("NFD", GAME).encode(),
    "document markers": f"%YAML 1.2\n---\n{GAME}...\n---\n".encode(),
    "comments": f"# one\n{GAME}\t# two".encode(),
    "JSON": json.dumps(yaml.safe_load(GAME), separators=(",", ":")).encode(),
    "JSON with tabs": json.dumps(yaml.safe_load(GAME), indent="\t").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_means_the_same_however_it_was_saved(form, tmp_path):
    path = tmp_path / "my game.yml"
    path.write_bytes(SAVED[form])
    spec, clean = read_spec(path), parse_spec(GAME)
    assert (plain(spec.document()), spec.hash) == (plain(clean.document()), clean.hash)


def test_a_file_in_a_legacy_encoding_is_refused_at_its_first_accent(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_bytes(GAME.encode("cp1252", "ignore"))
    with pytest.raises(SpecError) as caught:
        read_spec(path)
    (found,) = caught.value.diagnostics
    assert (found.code, found.span.line, found.span.column) == ("bad-encoding", 2, 8)


@pytest.mark.parametrize(
    "written",
    [
        "one + HERE",
        "one\n    +   two\n\n    + HERE",
        "'it''s + HERE'",
        '"a\\tb \\u00e9 \\" \\\n    + HERE"',
        ">-  # HERE is a comment\n    one +\n      two\n    + HERE",
        "|\n    one\n    + HERE",
        "&anchor one + HERE",
    ],
)
def test_a_place_inside_a_scalar_is_exact_however_it_is_quoted_or_folded(written):
    scalar = term(written)
    start = scalar.text.index("HERE")
    span = scalar.span_of(start, start + 4)
    assert (span.text, span.start) == ("HERE", span.source.text.rindex("HERE"))
