"""Names in `display` that mean nothing."""

import json
import re
from pathlib import Path

import pytest

import interpreter.web
from interpreter import SpecError
from interpreter.engine import Rules
from interpreter.knowledge.display.colours import COLOURS
from interpreter.playtest.display import display_warnings
from interpreter.spec import parse_spec, shipped_folder


def warnings(game, display):
    return display_warnings(Rules(parse_spec(f"extends: {game}\ndisplay:\n  {display}\n")))


@pytest.mark.parametrize(
    ("game", "display", "name", "meant"),
    [
        ("pig", "labels: {bankd: safe}", "bankd", "banked"),
        ("hearts", "colours: {spdes: black}", "spdes", "spades"),
        ("pig", "places: {dye: {as: die}}", "dye", "die"),
        ("pig", "places: {die: {count: bankd}}", "bankd", "banked"),
        ("pig", "clicks: {rol: die}", "rol", "roll"),
        ("pig", "clicks: {roll: dye}", "dye", "die"),
        ("hearts", "pieces: {Crad: {shape: tile}}", "Crad", "Card"),
        ("hearts", "pieces: {Card: {colour: siut}}", "siut", "suit"),
        ("hearts", 'pieces: {Card: {text: "a {rnak}"}}', "rnak", "rank"),
        ("tic_tac_toe", "boards: {Cel: {style: holes}}", "Cel", "Cell"),
        ("hansa", "boards: {City: {positions: {rigga: [1, 1]}}}", "rigga", "riga"),
    ],
)
def test_a_name_that_means_nothing_is_reported_at_its_place(game, display, name, meant):
    (found,) = warnings(game, display)
    assert (found.span.line, found.span.text) == (3, name)
    assert f"did you mean '{meant}'" in found.hint


def test_a_name_that_needs_a_variant_or_more_players_is_sound():
    assert warnings("hanabi", "colours: {multi: pink, P5: teal, 3: red, red 5: black}") == []


def test_a_colour_that_cannot_be_drawn_is_an_error():
    with pytest.raises(SpecError, match="should be a colour"):
        warnings("pig", "colours: {banked: mauve}")


def test_the_schema_offers_the_drawings_and_colours_that_the_page_has():
    schema = json.loads((shipped_folder("schema") / "display.schema.json").read_text())["properties"]
    draw = Path(interpreter.web.__file__).parent / "static" / "draw"
    icons = re.findall(r'^    (\w+):\s+"[Mm]', (draw / "icons.js").read_text(), re.MULTILINE)
    colours = re.findall(r'^    (\w+): "#', (draw / "colours.js").read_text(), re.MULTILINE)
    assert icons == schema["symbols"]["additionalProperties"]["examples"]
    assert set(colours) == set(re.findall(r"[(|](\w+)(?=\|)", schema["colours"]["additionalProperties"]["pattern"]))
    assert set(colours) == set(COLOURS)
