"""`rules lsp`, as an editor meets it."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from interpreter.editor.fixes import fix_for
from interpreter.playtest.check import check
from tests.editor.client import Client

GAME = """\
format: 1
name: Market
players: {min: 2, max: 3}
components:
  enums:
    Colour: [red, blue]
  tables:
    Good:
      rows_from: goods.csv
      columns: {price: 1}
  pieces:
    Card:
      attributes: {colour: Colour, good: Good}
      starts_in: deck
  zones:
    deck: {holds: Card}
    hand: {holds: Card, per: Player, seen_by: owner, about: The cards that you have bought.}
  variables:
    coins: {type: 0.., per: Player, start: 5}
terms:
  cost(card): card.good.price
  bonus:
    about: Each red card is worth {bonus} more.
    is: 2
phases:
  buying: {turns: clockwise, turns_each: 1, actions: [buy]}
actions:
  buy:
    about: Buy a card.
    choose:
      card: deck
    when: cost(card) <= coins[me]
    do:
      - call: pay(cost(card))
      - move: card
        to: hand[me]
procedures:
  pay(amount):
    - set: coins[me] -= amount
scoring:
  parts:
    cards: sum(bonus for card in hand[me] if card.colour == red or card.good == olive_oil)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specs")
    (folder / "market.yaml").write_text(GAME)
    (folder / "goods.csv").write_text("Name,Price\nSalt,1\nOlive Oil,2\n")
    (folder / "dear.yaml").write_text("extends: market.yaml\nterms:\n  cost(card): inherited + bonus\n")
    client = Client(folder)
    yield client
    assert client.stop() == 0


@pytest.fixture
def editor(server):
    server.type("market.yaml", GAME)
    yield server
    server.close()


def places(locations):
    return [(Path(unquote(urlsplit(each["uri"]).path)).name, each["range"]["start"]["line"] + 1) for each in locations]


def applied(text, edit):
    lines, (start, end) = text.split("\n"), (edit["range"][key] for key in ("start", "end"))
    line = lines[start["line"]].encode("utf-16-le")
    head, tail = (part.decode("utf-16-le") for part in (line[: 2 * start["character"]], line[2 * end["character"] :]))
    return "\n".join([*lines[: start["line"]], head + edit["newText"] + tail, *lines[start["line"] + 1 :]])


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("card.colour ==", "card.color =="),
        ("<= coins[me]", "<= conis[me]"),
        ("actions: [buy]", "actions: [by]"),
        ("call: pay(", "call: pai("),
        ("    choose:", "    chose:"),
        ("seen_by: owner", "seen_by: onwer"),
        ("goods.csv", "good.csv"),
        ("<= coins[me]", "<= me.coins"),
        ("card.colour == red", "card == red"),
    ],
)
def test_a_slip_in_unsaved_text_is_reported_and_its_fix_mends_it(editor, right, wrong):
    version = editor.type("market.yaml", text := GAME.replace(right, wrong))
    found = next(each for each in editor.diagnostics("market.yaml", version) if "did you mean" in each["message"])
    document = {"uri": editor.uri("market.yaml")}
    context = {"diagnostics": [found]}
    (action,) = editor.request("textDocument/codeAction", textDocument=document, range=found["range"], context=context)
    assert applied(text, action["edit"]["changes"][document["uri"]][0]) == GAME
    assert editor.diagnostics("market.yaml", editor.type("market.yaml", GAME)) == []


def test_every_did_you_mean_in_the_catalogue_has_a_fix_that_removes_its_diagnostic(tmp_path):
    bad, fixed = Path(__file__).parents[1] / "playtest" / "check" / "bad", 0
    (tmp_path / "base.yaml").write_text((bad / "base.yaml").read_text())
    (tmp_path / "in").mkdir()
    for path in (each for each in bad.glob("[123]_*/*.yaml") if each.stem not in ("bad-encoding", "limit")):
        for found in (each for each in check(path).diagnostics if "did you mean" in (each.hint or "")):
            span, words = fix_for(found)
            (copy := tmp_path / "in" / path.name).write_text(
                span.source.text[: span.start] + words + span.source.text[span.end :]
            )
            assert found.message not in [each.message for each in check(copy).diagnostics]
            fixed += 1
    assert fixed >= 5


def test_in_the_end_it_gives_all_that_a_check_without_playouts_does(editor):
    text = GAME.replace("terms:\n", "terms:\n  idle: 1\n")
    text += "variants:\n  odd: {terms: {bonus: oops}}\nexamples:\n  wrong: {expect: ['coins[P1] == 4']}\n"
    (editor.folder / "saved.txt.yaml").write_text(text)
    wanted = [(each.code, each.span.line) for each in check(editor.folder / "saved.txt.yaml").diagnostics]
    (editor.folder / "saved.txt.yaml").unlink()
    found = editor.diagnostics("market.yaml", editor.type("market.yaml", text), until=bool)
    assert [(each["code"], each["range"]["start"]["line"] + 1) for each in found] == wanted and len(wanted) == 2


def test_a_finding_of_the_whole_check_stays_in_place_while_other_lines_are_typed(editor):
    def first_lines(text):
        found = editor.diagnostics("market.yaml", editor.type("market.yaml", text))
        return [text.split("\n")[each["range"]["start"]["line"]] for each in found]

    text = GAME.replace("terms:\n", "terms:\n  idle: 1\n")
    editor.diagnostics("market.yaml", editor.type("market.yaml", text), until=bool)
    assert first_lines(text := f"# one more line\n{text}") == ["  idle: 1"]
    assert first_lines(text := text.replace("Buy a card.", "Buy one.")) == ["  idle: 1"]
    assert first_lines(text.replace("  idle: 1\n", "")) == []


def test_a_house_rule_follows_the_unsaved_text_of_its_game_and_a_sheet_has_its_own_mistakes(editor):
    editor.type("dear.yaml", (editor.folder / "dear.yaml").read_text())
    editor.type("market.yaml", GAME.replace("bonus", "extra"))
    assert "'bonus'" in editor.diagnostics("dear.yaml", until=bool)[0]["message"]
    editor.type("market.yaml", GAME)
    editor.type("goods.csv", "Name,Price\nSalt,1\nOlive Oil,lots\n")
    assert editor.diagnostics("goods.csv", until=bool)[0]["range"]["start"] == {"line": 2, "character": 10}
    editor.close("goods.csv")
    editor.diagnostics("goods.csv", until=lambda found: not found)


@pytest.mark.parametrize(
    ("old", "typed", "wanted", "unwanted"),
    [
        ("cost(card) <= coins[me]", "card.", {"colour", "good"}, {"coins", "price"}),
        ("cost(card) <= coins[me]", "len(hand[me]) > card.good.pr", {"price"}, {"colour"}),
        ("cost(card) <= coins[me]", "len(ha", {"hand", "card", "bonus", "red", "olive_oil", "sum", "me"}, {"buy"}),
        ("card.good.price", "any(each.colour == red for each in deck if each.", {"colour"}, {"deck"}),
        ("pay(cost(card))", "p", {"pay"}, {"coins"}),
        ("[buy]}", "[", {"buy"}, {"coins"}),
    ],
)
def test_half_typed_text_is_completed(editor, old, typed, wanted, unwanted):
    text = GAME.replace(old, typed).replace("sum(bonus", "sum(bonsu")
    editor.type("market.yaml", text)
    labels = {item["label"] for item in editor.ask("completion", "market.yaml", GAME[: GAME.index(old)] + typed)}
    assert wanted <= labels and not unwanted & labels


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ("to: ha", "zone `hand`: Cards for each Player, seen by owner\n\nThe cards that you have bought."),
        ("sum(bo", "term `bonus`: a number\n\nEach red card is worth 2 more."),
        ("when: cost(ca", "`card`: a Card"),
        ("if card.col", "attribute `colour`: a Colour"),
        ("cards: su", "built-in `sum(numbers)`: a number\n\ntheir total"),
        ("actions: [bu", "action `buy`\n\nBuy a card."),
    ],
)
def test_a_name_shows_its_type_and_its_words_though_the_file_has_a_mistake(editor, before, words):
    editor.type("market.yaml", GAME.replace("-= amount", "-= (amonut"))
    assert editor.ask("hover", "market.yaml", before)["contents"]["value"] == words


def test_definitions_are_found_across_extends_in_a_sheet_and_for_locals(editor):
    editor.type("dear.yaml", (editor.folder / "dear.yaml").read_text())
    assert places(editor.ask("definition", "dear.yaml", "+ bo")) == [("market.yaml", 22)]
    assert places(editor.ask("definition", "dear.yaml", "  co")) == [("dear.yaml", 3), ("market.yaml", 21)]
    assert places(editor.ask("definition", "market.yaml", "== olive")) == [("goods.csv", 3)]
    assert places(editor.ask("definition", "market.yaml", "call: pa")) == [("market.yaml", 38)]
    assert places(editor.ask("definition", "market.yaml", "move: ca")) == [("market.yaml", 31)]
    assert places(editor.ask("definition", "market.yaml", "-= amo")) == [("market.yaml", 38)]
    assert places(editor.ask("definition", "market.yaml", "if ca")) == [("market.yaml", 42)]


def test_references_reach_the_house_rules_beside_a_game_and_keep_locals_apart(editor):
    def found(before):
        return places(editor.ask("references", "market.yaml", before, context={"includeDeclaration": False}))

    assert found("  bon") == [("market.yaml", 23), ("market.yaml", 42), ("dear.yaml", 3)]
    assert found("move: ca") == [("market.yaml", 32), ("market.yaml", 34), ("market.yaml", 35)]


def test_the_outline_has_each_section_with_its_names(editor):
    outline = editor.request("textDocument/documentSymbol", textDocument={"uri": editor.uri("market.yaml")})
    found = {each["name"]: [child["name"] for child in each["children"]] for each in outline}
    assert found["components"] == ["Colour", "Good", "Card", "deck", "hand", "coins"]
    assert (found["terms"], found["actions"], found["procedures"]) == (["cost", "bonus"], ["buy"], ["pay"])


def test_a_mistake_in_the_variant_being_edited_is_in_the_first_diagnostics(editor):
    text = GAME + "variants:\n  dear:\n    terms:\n      cost(card): 2 * card.good.price\n"
    assert editor.diagnostics("market.yaml", editor.type("market.yaml", text)) == []
    (found,) = editor.diagnostics("market.yaml", editor.type("market.yaml", text.replace("2 * card", "2 * crad")))
    assert "did you mean 'card'" in found["message"]


def test_a_pieces_variable_is_not_offered_as_an_attribute(editor):
    text = GAME.replace("terms:", "    wear: {type: 0..9, per: Card}\nterms:")
    editor.type("market.yaml", text)
    assert {each["label"] for each in editor.ask("completion", "market.yaml", "cost(card): card.")} == {
        "colour",
        "good",
    }
    worn = text.replace("card.good.price", "card.wear")
    assert "`wear[card]`" in editor.diagnostics("market.yaml", editor.type("market.yaml", worn))[0]["message"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "format: 1\nterms: [unclosed\n",
        "format: 1\nterms:\n    a: 1\n  b: 2\n",
        "format: 1\nterms:\n\ta: 1\n",
        "extends: nowhere.yaml\nterms: {a: b.}\n",
    ],
)
def test_broken_yaml_stops_nothing(editor, text):
    editor.type("market.yaml", text)
    for method in ("hover", "definition", "completion"):
        editor.ask(method, "market.yaml", text[:-2])
    editor.type("market.yaml", GAME)
    assert editor.ask("hover", "market.yaml", "to: ha")


def test_other_yaml_is_left_alone(editor):
    editor.type("ci.yaml", "name: CI\non: [push\njobs: {test: {steps: []}}\n")
    assert not editor.ask("completion", "ci.yaml", "jobs: {te") and not editor.ask("hover", "ci.yaml", "na")
    version = editor.type("market.yaml", GAME)
    while (params := editor.notices.get(timeout=60)["params"]).get("version") != version:
        assert params["uri"] != editor.uri("ci.yaml")


def test_positions_are_right_after_accents_and_emoji(editor):
    line = '    say: "🎲 é e\u0301 {me} pays {conis[me]} of {coins[me]}"'
    text = GAME.replace("    about: Buy a card.", line).replace("\n", "\r\n")
    (found,) = editor.diagnostics("market.yaml", editor.type("market.yaml", text))
    assert found["range"]["start"]["character"] == line.index("conis") + 1
    assert editor.ask("hover", "market.yaml", "of {c")["range"]["start"]["character"] == line.index("coins") + 1
    other = Client(editor.folder, "utf-8")
    (found,) = other.diagnostics("market.yaml", other.type("market.yaml", text))
    assert found["range"]["start"]["character"] == len(line[: line.index("conis")].encode())
    assert other.stop() == 0
