"""The interpreter knows no game. Only the importer of hanab.live records may name one."""

import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[2] / "interpreter"
IMPORTER = PACKAGE / "adapters" / "hanab_live.py"
SOURCES = {".py", ".lark", ".json", ".yaml", ".js", ".html", ".css", ".md", ".txt", ".svg", ".j2"}

# Everyday words such as card, deck, hand and hint belong to no one game.
THEIR_WORDS = {
    "hanabi": "hanabi firework storm sixth_colour short_sixth grand_finale max_hints empty_hints hint_colour",
    "abluxxen": "abluxxen luxx snatch joker",
    "hansa": "hansa taler booth barrel replenish copenhagen danzig lubeck lübeck riga tonsberg",
    "biberclan": "biberclan biberbande beaver castle five_alike",
    "dominion": "dominion smithy throne moat province",
    "avalon": "avalon merlin assassin",
    "gin_rummy": "rummy deadwood knock",
    "foundry": "foundry",
}


def mentions(text, words):
    """The words that occur, in any case, alone or as a part of a name, singular or plural."""
    pattern = rf"(?<![a-z])({'|'.join(words.split())})(?:s|es|ed|ing)?(?![a-z])"
    return set(re.findall(pattern, re.sub(r"(?<=[a-z])(?=[A-Z])", "_", text).lower()))


def test_a_mention_is_found_in_any_spelling_but_not_inside_another_word():
    assert mentions("MAX_STORMS = countBooths(brigade)", "storm booth riga") == {"storm", "booth"}


@pytest.mark.parametrize("game", THEIR_WORDS)
def test_no_source_file_names_a_game_or_its_things(game):
    files = [path for path in PACKAGE.rglob("*") if path.suffix in SOURCES and path != IMPORTER]
    assert files
    found = {str(path.relative_to(PACKAGE)): mentions(path.read_text("utf-8"), THEIR_WORDS[game]) for path in files}
    assert {path: words for path, words in found.items() if words} == {}
