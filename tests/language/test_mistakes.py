"""Mistakes of grammar, name and type are found before the first move, each at its own place."""

import pytest

from interpreter import SpecError
from interpreter.engine import Rules
from interpreter.spec import parse_spec
from tests.small_games import CARDS, PASSING, game


def mistakes(*sections):
    with pytest.raises(SpecError) as raised:
        game(*sections)
    return [(each.code, each.span.text, f"{each.message} / {each.hint}") for each in raised.value.diagnostics]


def in_action(step):
    rules = "phases:\n  only: {turns: clockwise, actions: [go]}\nactions:\n  go:\n    choose:\n      card: row\n"
    return mistakes(CARDS, f"{rules}    do:\n      - {step}\n")


@pytest.mark.parametrize(
    ("step", "code", "place", "said"),
    [
        ("let: x = card.valeu", "unknown-attribute", "valeu", "did you mean 'value'? A Card has: value, suit"),
        ("let: x = hand[sun]", "wrong-type", "sun", "a Player is needed"),
        ("let: x = n == sun", "wrong-type", "n == sun", "cannot be compared"),
        ("let: x = card == 3", "wrong-type", "card == 3", "did you mean `card.value`?"),
        ("let: x = len(hand)", "wrong-index", "hand", "as in `hand[me]`"),
        ("let: x = coin[me]", "unknown-name", "coin", "did you mean 'coins'?"),
        ("let: x = me.coins", "unknown-attribute", "coins", "did you mean `coins[me]`?"),
        ("let: x = lenn(row)", "unknown-name", "lenn", "did you mean 'len'?"),
        ("let: x = len(row, 2)", "wrong-arguments", "len(row, 2)", "`len(list)`"),
        ("let: x = n / 2", "wrong-type", "n / 2", "write `//`"),
        ("let: x = P4", "unknown-name", "P4", "this game has 3 players"),
        ("let: x = top(hand[me])", "unordered-zone", "top(hand[me])", "has no top"),
        ("let: x = certain(n > 0)", "strategy-only", "certain(n > 0)", "only a strategy"),
        ("let: x = winners", "unknown-name", "winners", "the rules cannot read"),
        ("let: x = (n + 1", "syntax", "(", "never closed"),
        ("let: x = 1 if n > 0", "syntax", "0", "needs an `else b`"),
        ("let: x = n > 0 && n < 3", "syntax", "&&", "write `and`"),
        ("let: x = card.suit == 'sun'", "syntax", "'", "without quotes"),
        ("let: x = __import__(n)", "unknown-name", "__import__", "no term or built-in"),
        ("let: x = card.__class__", "unknown-attribute", "__class__", "a Card has no"),
        ("let: n = 1", "wrong-target", "n", "use `set`"),
        ("set: card = 1", "wrong-target", "card", "is not a variable"),
        ("set: who = 1", "wrong-type", "1", "a Player is needed"),
        ("{if: n = 3, then: []}", "syntax", "=", "write `==`"),
        ("{if: row, then: []}", "wrong-type", "row", "did you mean `len(row) > 0`?"),
        ("{move: card, to: n}", "wrong-type", "n", "a zone is needed"),
        ("{move: n, to: row}", "wrong-type", "n", "a piece or a list of pieces"),
        ("{for: x in 3, do: []}", "wrong-type", "3", "write a range"),
        ("{ask: me, actions: [go]}", "recursion", "go", "go > go"),
        ("show: n + 1", "wrong-type", "n + 1", "name the variables themselves"),
        ("show: coins", "wrong-index", "coins", "write `coins[a] for a in Player`"),
        ("{tell: x > 1, about: x in 1..3}", "wrong-type", "1..3", "use `say`"),
        ("show: round", "wrong-type", "round", "a piece, a variable or a list of either"),
        ("flip: first(hand[me])", "unordered-zone", "first(hand[me])", "cannot lie some up and some down"),
        ("tell: len(hand[me]) > 2", "missing-key", "tell", "announce anything else with 'say'"),
        ("call: go", "unknown-name", "go", "offer it with `ask`"),
        ("end: game", "unknown-name", "game", "name an ending"),
        ('say: "{me} has {cois}"', "unknown-name", "cois", "did you mean 'coins'?"),
    ],
)
def test_a_mistake_is_reported_once_at_its_place(step, code, place, said):
    ((found, text, words),) = in_action(step)
    assert (found, text) == (code, place)
    assert said in words


def test_independent_mistakes_are_all_reported_and_what_follows_from_them_is_not():
    found = mistakes(
        CARDS,
        PASSING,
        """
        terms:
          worth(card): card.vlaue
        setup:
          - let: x = worth(top(deck)) + worth(first(deck))
          - set: n = x + 1
          - set: kept = coins[me] + missing
    """,
    )
    assert [text for _, text, _ in found] == ["vlaue", "me", "missing"]


def test_a_mistake_in_something_unused_is_still_found():
    assert [text for _, text, _ in mistakes(CARDS, PASSING, "terms:\n  odd(x): x + nn\n")] == ["nn"]


def test_a_name_of_the_spec_hides_a_built_in_one():
    hiding = game(
        CARDS, PASSING, "terms:\n  round: 7\n  len(x): 8\n  up: 9\nsetup:\n  - set: n = round + len(1) + up\n"
    )
    assert hiding.start()._machine.variables["n"] == 24


def test_a_value_shared_by_two_enums_is_told_apart_by_what_it_meets():
    components = "components:\n  enums:\n    Way: [left, right]\n    Side: [right, wrong]\n"
    components += "  variables:\n    side: {type: Side}\n"
    state = game(components, PASSING).start()
    assert state.evaluate("right == side and side in [wrong, right]")
    with pytest.raises(SpecError, match="both Way and Side"):
        state.evaluate("right")


def test_a_default_number_of_players_must_be_in_the_range_unless_a_house_rule_has_narrowed_it():
    with pytest.raises(SpecError, match="the default of 7 players is not from 2 to 4"):
        Rules(parse_spec("format: 1\nname: Odd\nplayers: {min: 2, max: 4, default: 7}\n" + PASSING))
    assert Rules(parse_spec("extends: hanabi\nname: Duet\nplayers: {max: 2}\n")).players == 2


SHEET = """
components:
  tables:
    Line:
      columns: {worth: 1}
      rows:
        flat: {}
        rich: {worth: "2 * coins[me]"}
        both: {worth: %s}
  variables:
    coins: {type: 0..9, per: Player, start: 3}
"""


def test_a_cell_of_a_table_can_read_the_game_and_other_rows():
    state = game(SHEET % "flat.worth + rich.worth", PASSING).start()
    assert state.evaluate("line.worth for line in Line") == [1, 6, 7]


@pytest.mark.parametrize(("cell", "code"), [("con", "unknown-name"), ("P1", "wrong-type"), ("both.worth", "recursion")])
def test_a_mistake_in_a_cell_is_found_even_if_nothing_reads_it(cell, code):
    assert [found[:2] for found in mistakes(SHEET % cell, PASSING)] == [(code, cell)]


def test_a_row_has_its_about_without_a_column_for_it():
    told = game((SHEET % 2).replace("flat: {}", "flat: {about: Always one.}"), PASSING)
    assert told.legend()["types"]["Line"]["about"] == {"flat": "Always one."}
    found = mistakes((SHEET % 2).replace("{worth: 1}", "{worth: 1, about: 0}"), PASSING)
    assert [each[:2] for each in found] == [("duplicate-name", "about")]


def two_subsets(first):
    choose = f"    choose:\n      some: {first}\n      more: subsets(1..3)\n"
    return f"phases:\n  only: {{turns: clockwise, turns_each: 1, actions: [go]}}\nactions:\n  go:\n{choose}"


@pytest.mark.parametrize("first", ["subsets(1..3)", "subsets(1..3, 1..2)", "subsets(1..coins[me] + 1, 0..1)"])
def test_two_subsets_that_vary_in_size_cannot_be_chosen_in_one_move(first):
    assert [each[:2] for each in mistakes(CARDS, two_subsets(first))] == [("wrong-arguments", "subsets(1..3)")]


@pytest.mark.parametrize("first", ["subsets(1..3, 2)", "subsets(1..3, coins[me] + 1)"])
def test_after_a_subset_of_one_size_every_move_has_a_text_of_its_own(first):
    moves = [str(action) for action in game(CARDS, two_subsets(first)).start().legal_actions()]
    assert len(set(moves)) == len(moves) == 24


@pytest.mark.parametrize(
    ("players", "source", "target", "warned"),
    [
        ("Player", "hand[player]", "hand[next(player)]", True),
        ("clockwise(starter)", "hand[next(player, -1)]", "hand[player]", True),
        ("Player", "hand[player]", "hand[starter]", False),
        ("Player", "first(hand[player])", "hand[next(player)]", False),
        ("Player if coins[player] > 0", "hand[player]", "hand[next(player)]", False),
    ],
)
def test_only_passing_every_hand_onto_another_is_warned_of(players, source, target, warned):
    setup = f"setup:\n  - for: player in {players}\n    do:\n      - move: {source}\n        to: {target}\n"
    assert (
        "overlapping-moves" in [each.code for each in game(CARDS, PASSING, setup)._rules.program.warnings]
    ) == warned


def test_an_about_can_name_the_fixed_columns_of_its_row():
    table = "components:\n  tables:\n    Ware:\n      columns: {cost: players}\n      rows:\n        salt:\n"
    rules = game(table + "          about: Costs {cost}.\n", PASSING)
    assert rules.legend()["types"]["Ware"]["about"] == {"salt": "Costs 3."}
    assert [each[:2] for each in mistakes(table + "          about: Costs {cots}.\n", PASSING)] == [
        ("unknown-attribute", "cots")
    ]


def test_a_mistake_in_what_a_house_rule_inherits_names_the_house_rule():
    with pytest.raises(SpecError) as raised:
        Rules(parse_spec("extends: pig\ncomponents: {variables: {at_risk: null}}", "mine.yaml"))
    assert all(each.notes[-1].startswith("mine.yaml:2:26 removes 'at_risk'") for each in raised.value.diagnostics)
