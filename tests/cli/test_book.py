"""`rules book`, the words that it is made of, and the pictures and marks of `display`."""

import io
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from interpreter import load
from interpreter.diagnostics import limits
from interpreter.spec import read_spec, shipped_games


def write(text, name="mine.yaml"):
    Path(name).write_text(text)
    return name


@pytest.mark.parametrize("game", ["hanabi", "abluxxen", "hansa", "biberclan"])
def test_the_four_games_are_told_in_words_alone(cli, game):
    for variants in ((), *(("--variant", name) for name in read_spec(game).variants)):
        ran = cli("book", game, *variants, *["--players", 2] * ("duel" in variants))
        assert (ran.status, ran.err) == (0, "") and "`" not in ran.out and "{" not in ran.out
        chapters = [line[3:] for line in ran.out.splitlines() if line.startswith("## ")]
        assert {"Aim", "Components", "Set-up", "The course of play", "Actions", "The end", "Scoring"} <= set(chapters)


@pytest.mark.parametrize("game", shipped_games())
def test_every_game_has_a_page_with_each_of_its_pieces(cli, game):
    assert cli("book", game, "--html", "book.html", "--cards").status == 0
    pieces = sum(len(sort.pieces) for sort in load(game)._rules.model.piece_types.values())
    assert Path("book.html").read_text().count("<div class=piece>") == pieces


def test_the_words_follow_the_options_and_the_players(cli):
    out = cli("book", "hanabi", "--players", 5, "--set", "max_hints=6").out
    assert "deal 4 to each player" in out and "It starts with 6" in out and "**Max hints: 6.**" in out
    assert (
        "They must hold one" in out
        and "They need not hold one" in cli("book", "hanabi", "--set", "empty_hints=true").out
    )


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("{move: deck, at_random: 2, to: discards}", "Move 2 at random from the deck to the discards."),
        ("{move: top(deck), to: discards, at: bottom}", "of the deck to the bottom of the discards."),
        ("{move: top(deck), to: discards, face: down}", "to the discards, face down."),
        ("{roll: storms, from: [0, 1]}", "Roll the storms from 0 and 1."),
    ],
)
def test_a_worded_step_leaves_out_none_of_its_keys(cli, step, words):
    assert words in cli("book", write(f"extends: hanabi\nsetup:\n  append: [{step}]\n")).out


def test_inherited_is_written_out_only_as_a_whole_word(cli):
    rule = "extends: hansa\nterms: {inherited_ok: true}\nactions:\n  sail: {when: inherited and inherited_ok}\n"
    assert "`(talers[me] >= fare) and inherited_ok`" in cli("book", write(rule)).out


def test_a_rows_words_keep_their_brackets(cli):
    rule = "extends: hansa\ncomponents: {tables: {City: {rows: {riga: {about: (Optional) A far port.}}}}}\n"
    assert "(Optional) A far port. (slots: 1)" in cli("book", write(rule)).out


def test_a_game_of_rounds_says_what_is_put_back_and_when_it_ends(cli):
    out = cli("book", "biberclan").out
    assert "put everything back, and set up again" in out and "and the game after the last round" in out
    assert "round" not in cli("book", "abluxxen").out.partition("## The end")[2].partition("## Scoring")[0]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_the_page_is_written_into_a_pipe_and_does_not_replace_it(cli):
    os.mkfifo(pipe := Path("pipe"))
    with ThreadPoolExecutor() as pool:
        page = pool.submit(pipe.read_text)
        assert cli("book", "pig", "--html", pipe).status == 0
    assert "Pig" in page.result() and pipe.is_fifo()


def test_steps_without_words_are_put_into_words(cli):
    out = cli("book", "hearts").out
    assert "Shuffle the deck." in out and "Move the top card of the deck to that player's hand." in out


def test_a_house_rules_changes_are_gathered_and_marked(cli):
    rule = "extends: hansa\nterms: {income: 5}\nactions:\n  sail: {when: true}\n"
    rule += "scoring:\n  parts: {unsold: null, rich: 1}\n"
    changes, _, rest = cli("book", write(rule)).out.partition("## Aim")
    assert "Take 5 talers" in changes and "**Income.** *(changed)* 5, in place of 3." in changes
    assert "These words are the old ones" in changes and "Only if `true`." in changes
    assert "**Unsold.** *(removed)*" in changes and "**Rich.** *(new)*" in rest
    assert "**Sail.** *(changed)*" in rest and "**Buy.** As your" in rest


def test_words_for_a_term_or_a_component_change_no_rule_and_a_house_rule_builds_on_the_expression(cli):
    worded = "extends: hansa\nterms:\n  fare: {about: 'A voyage costs {fare}.'}\n"
    worded += "components:\n  zones:\n    spent: {about: Gone.}\n"
    assert read_spec(write(worded)).hash == read_spec(write("extends: hansa\n", "same.yaml")).hash
    out = cli("book", write("extends: mine.yaml\nterms: {fare: inherited + 1}\n", "dearer.yaml")).out
    assert "A voyage costs 2." in out and "Pay 2 talers to sail" in out and "Gone." in out


def test_markup_in_a_spec_stays_text(cli):
    cli("book", write("extends: pig\nname: <script>x</script>\nabout: '<img src=x> *loud*'\n"), "--html", "book.html")
    assert "<script>" not in (page := Path("book.html").read_text()) and "<img" not in page
    assert r"\<img src=x\> \*loud\*" in cli("book", "mine.yaml").out


def test_the_page_overwrites_no_spec_and_cards_need_it(cli):
    assert "the name of a spec" in cli("book", "pig", "--html", "pig.yaml").err
    assert "needs --html" in cli("book", "pig", "--cards").err


def test_the_terminal_shows_the_same_rulebook(cli):
    out = cli("run", "hansa", "--agents", "human", "--seed", 1, typed="rules\nquit\n").out
    assert "or 4 if nobody else has one there" in out


def png():
    Image.new("RGB", (2, 2)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("../outside.png", "outside the spec's folder"),
        ("link.png", "outside the spec's folder"),
        ("/etc/hostname", "outside the spec's folder"),
        ("drawing.png", "is no PNG"),
        ("large.png", "larger than the limit"),
        ("missing.png", "there is no file"),
        (".", "there is no file"),
    ],
)
def test_a_picture_reaches_no_other_file_and_runs_no_script(cli, link, words):
    (folder := Path("game")).mkdir()
    Path("outside.png").write_bytes(png())
    (folder / "link.png").symlink_to("../outside.png")
    (folder / "drawing.png").write_text("<svg><script>alert(1)</script></svg>")
    (folder / "large.png").write_bytes(png().ljust(limits.PICTURE_SIZE + 1))
    spec = write(
        f"extends: kuhn_poker\ndisplay:\n  pieces:\n    Card:\n      faces: {{king: '{link}'}}\n", "game/g.yaml"
    )
    ran = cli("check", spec, "--playouts", 0)
    assert "warning[bad-picture]" in ran.out + ran.err and words in ran.out + ran.err
    assert cli("book", spec, "--html", "book.html", "--cards").status == 0
    assert "base64" not in Path("book.html").read_text()


def test_pictures_are_limited_in_number_and_are_printed_on_the_cards(cli, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES", 1)
    for name in ("king", "queen"):
        Path(f"{name}.png").write_bytes(png())
    spec = write(
        "extends: kuhn_poker\ndisplay:\n  pieces:\n    Card:\n      faces: {king: king.png, queen: queen.png}\n"
    )
    ran = cli("check", spec, "--playouts", 0)
    assert "more pictures than the limit" in ran.out + ran.err
    cli("book", spec, "--html", "book.html", "--cards")
    assert Path("book.html").read_text().count("data:image/png;base64") == 1


@pytest.mark.parametrize(
    ("game", "mark"),
    [
        ("hanabi", "card for card in hand[me] if fits(card)"),
        ("hanabi", "card for card in Card if owner(card) == me"),
        ("abluxxen", "hand[next(me)]"),
        ("biberclan", "card for card in cards(me) if card.value > 5"),
        ("biberclan", "card for card in cards(me) if card in cards(next(me))"),
        ("biberclan", "cards(me) if alike(me) > 2 else []"),
    ],
)
def test_a_mark_cannot_give_a_hidden_piece_away(cli, game, mark):
    ran = cli("check", write(f"extends: {game}\ndisplay:\n  marks:\n    good: {mark}\n"), "--playouts", 0)
    assert "warning[bad-display-figure]" in ran.out + ran.err


def test_a_mark_may_read_ones_own_hand(cli):
    spec = write("extends: abluxxen\ndisplay:\n  marks:\n    high: card for card in hand[me] if card.value > 9\n")
    out = cli("run", spec, "--agents", "human,random", "--seed", 1, typed="quit\n").out
    assert re.search(r"1\d\*", out) and "* high" in out
