"""`rows_from` gives the same game however the sheet was saved, or says where it cannot be read."""

import pickle
from pathlib import Path

import pytest

from interpreter import SpecError, load
from interpreter.spec import Spec, read_spec
from interpreter.spec.nodes import plain
from interpreter.web.library import Library

GAME = """\
format: 1
name: Mills
players: {min: 1, max: 1}
components:
  enums:
    Tag: [farm, ore]
  tables:
    Design:
      rows_from: cards.csv
      columns: {build_cost: 0, tags: [], unique: false, qty: 1}
  pieces:
    Card:
      attributes: {design: Design}
      box:
        all: {copies: design.qty}
      starts_in: deck
  zones:
    deck: {holds: Card}
phases:
  only:
    turns: clockwise
    actions: [rest]
actions:
  rest: {}
scoring:
  parts: {cost: sum(card.design.build_cost for card in deck)}
"""
SHEET = """\
Name,Build Cost,Tags,Unique,Qty,Notes
King's Mill,2,farm|ore,yes,3,good
Café Noir,-1,Ore,,,"so, so"
"""
ROWS = {
    "kings_mill": {"build_cost": 2, "tags": ["farm", "ore"], "unique": True, "qty": 3},
    "café_noir": {"build_cost": -1, "tags": ["ore"]},
}
SHARED = Path(__file__).parents[3] / "shared" / "sheets"


@pytest.fixture
def write(tmp_path):
    def files(sheet=SHEET, game=GAME):
        (tmp_path / "cards.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        (tmp_path / "game.yaml").write_text(game)
        return tmp_path / "game.yaml"

    return files


def rows(spec, *variants):
    return plain(spec.document(variants))["components"]["tables"]["Design"]["rows"]


def test_a_sheet_gives_rows_labels_and_quantities(write):
    spec = read_spec(write())
    assert rows(spec) == ROWS
    assert plain(spec.document())["display"]["labels"] == {"kings_mill": "King's Mill", "café_noir": "Café Noir"}
    assert load(write()).start().evaluate("score[P1]") == 3 * 2 - 1


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.replace(",", ";").replace("farm|ore", "farm, ore"),
        SHEET.replace(",", "\t").encode("utf-16"),
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.replace("'", "\u2019").encode("cp1252"),
        "Cards of the mills,,\nQty\n,,,\n" + SHEET.replace("good\n", "good\n\n,,,,,\n"),
        "sep=,\n" + SHEET.replace("Build Cost", " BUILD_COST ").replace(",2,", ', "2.0" ,').replace("yes", "TRUE"),
        SHEET.replace("good", '"two\nlines"').rstrip(),
        "```csv\n" + SHEET.replace("2", "\uff12") + "```",
    ],
)
def test_however_it_is_saved_it_is_the_same_game(write, saved):
    expected = read_spec(write()).hash
    spec = read_spec(write(saved))
    assert (rows(spec), spec.hash) == (ROWS, expected)


@pytest.mark.parametrize(
    ("old", "new", "where", "words"),
    [
        (",2,", ',"1,000",', (2, 13), "whole number"),
        (",2,", ",2.5,", (2, 13), "whole number"),
        (",2,", ",two,", (2, 13), "'two'"),
        ("|ore", "|oar", (2, 20), "'oar'"),
        ("yes", "maybe", (2, 24), "yes or no"),
        ("good", "good,too", (2, 35), "more cells"),
        ("good", '"good', (2, 30), "not closed"),
        ("Café Noir", "kings mill", (3, 1), "line 2"),
        ("Café Noir", "", (3, 1), "no name"),
        ("Café Noir", "Total", (3, 1), "totals"),
        ("Notes", "qty", (1, 33), "two columns"),
        ("good", "\x1b[2J", (2, 30), "control character"),
        (SHEET, "a,b\n1,2", (1, 1), "no heading"),
    ],
)
def test_a_mistake_is_shown_in_the_sheet(write, old, new, where, words):
    with pytest.raises(SpecError) as raised:
        load(write(SHEET.replace(old, new)))
    found = raised.value.diagnostics[0]
    assert (Path(found.span.file).name, (found.span.line, found.span.column)) == ("cards.csv", where)
    assert words in found.message


def test_a_sheet_outside_the_folder_is_not_opened(write, tmp_path):
    write()
    (inner := tmp_path / "inner").mkdir()
    (inner / "link.csv").symlink_to(tmp_path / "cards.csv")
    for name in ("../cards.csv", str(tmp_path / "cards.csv"), "link.csv"):
        (inner / "game.yaml").write_text(GAME.replace("cards.csv", name))
        with pytest.raises(SpecError, match="must be in the spec's folder"):
            read_spec(inner / "game.yaml")


def test_rows_house_rules_and_variants_build_on_a_sheet(write, tmp_path):
    write(game=GAME.replace("      columns", "      rows: {kings_mill: {qty: 9}}\n      columns"))
    (tmp_path / "more.csv").write_text("name,build cost,tags,unique,qty\nWell,4")
    (tmp_path / "rule.yaml").write_text("""\
extends: game.yaml
components: {tables: {Design: {rows: {café_noir: null}}}}
variants:
  more: {components: {tables: {Design: {rows_from: more.csv}}}}
""")
    spec = read_spec(tmp_path / "rule.yaml")
    assert rows(spec) == {"kings_mill": ROWS["kings_mill"] | {"qty": 9}}
    assert rows(spec, "more") == rows(spec) | {"well": {"build_cost": 4}}


def test_the_sheet_travels_with_the_spec_and_its_changes_are_noticed(write, tmp_path):
    library = Library(str(write()))
    library.refresh()
    spec = library.entries["game"].spec
    (tmp_path / "cards.csv").write_text(SHEET.replace(",2,", ",12,"))
    assert library.refresh()
    assert library.entries["game"].spec.hash != spec.hash
    assert rows(Spec.from_bundle(spec.bundle())) == rows(pickle.loads(pickle.dumps(spec))) == ROWS


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared sheets")
def test_several_columns_may_name_the_rows(write):
    table = "named_by: [City A, City B]\n      headings: {build_cost: distance}\n      columns"
    found = rows(read_spec(write((SHARED / "rails" / "routes.csv").read_bytes(), GAME.replace("columns", table))))
    assert list(found)[:3] == ["vancouver_calgary", "vancouver_seattle", "vancouver_seattle_2"]
    assert (len(found), found["vancouver_calgary"]) == (100, {"build_cost": 3})
