"""Chance inside `game.playouts` has the known odds.

Playouts report only how many decisions they took, so each game here takes one more decision if some event has happened.
"""

from fractions import Fraction

import pytest

from tests.small_games import game

GAMES = 6000
COMPONENTS = """
components:
  enums:
    Suit: [sun, moon, star]
  pieces:
    Card:
      attributes: {value: 1..3}
      box:
        all: {copies: value}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    row: {holds: Card}
  variables:
    die: {type: 1..6}
    other: {type: 1..6}
    suit: {type: Suit}
actions:
  nod: {}
"""
SHUFFLED = ["shuffle: deck"]
ONE_DRAWN = [*SHUFFLED, "{move: top(deck), to: row}"]
ALL_DRAWN = [*SHUFFLED, "{move: 'top(deck, 6)', to: row}"]
IN_THE_OPEN = ["{move: deck, to: row}", "shuffle: row"]

# The six cards are 1, 2, 2, 3, 3, 3. Each case is some steps, an event, and its chance.
CASES = {
    "a lazy deck's lowest card": (ONE_DRAWN, "top(row).value == 1", "1/6"),
    "a lazy deck's middle card": (ONE_DRAWN, "top(row).value == 2", "2/6"),
    "a lazy deck's highest card": (ONE_DRAWN, "top(row).value == 3", "3/6"),
    "a pair, drawn without replacement": (ALL_DRAWN, "row[1].value == row[2].value", "8/30"),
    "a lazy deck's last card": (ALL_DRAWN, "top(row).value == 1", "1/6"),
    "a card named by let": ([*SHUFFLED, "let: card = top(deck)"], "card.value == 2", "2/6"),
    "the same card after a second shuffle": (
        [*ONE_DRAWN, "let: card = top(row)", "{move: row, to: deck}", *ONE_DRAWN],
        "top(row).value == card.value",
        "14/36",
    ),
    "the card under one that was put back": (
        [*ONE_DRAWN, "{move: row, to: deck}", "{move: 'top(deck, 2)', to: row}"],
        "row[1].value == row[2].value",
        "8/30",
    ),
    "a hidden deck that is read in place": (SHUFFLED, "first(deck).value == 3", "3/6"),
    "the top of a shuffled open zone": (IN_THE_OPEN, "top(row).value == 3", "3/6"),
    "the bottom of a shuffled open zone": (IN_THE_OPEN, "first(row).value == 1", "1/6"),
    "the middle of a shuffled open zone": (IN_THE_OPEN, "row[3].value == 2", "2/6"),
    "a shuffle that changes nothing": (IN_THE_OPEN, "[card.value for card in row] == [1, 2, 2, 3, 3, 3]", "1/60"),
    "a die's lowest face": (["roll: die"], "die == 1", "1/6"),
    "a die's highest face": (["roll: die"], "die == 6", "1/6"),
    "a die's even faces": (["roll: die"], "die % 2 == 0", "3/6"),
    "seven with two dice": (["roll: die", "roll: other"], "die + other == 7", "6/36"),
    "a face that is listed twice": (["{roll: die, from: [5, 2, 5, 6]}"], "die == 5", "2/4"),
    "a roll from a list that changes": (["roll: other", "{roll: die, from: 1..other}"], "die == 1", "49/120"),
    "a named value": (["roll: suit"], "suit == star", "1/3"),
    "a die that equals a card": ([*ONE_DRAWN, "roll: die"], "die == top(row).value", "1/6"),
}


def game_of(steps, event):
    """One decision, the steps, and a second decision if the event has happened."""
    nod = "{ask: me, actions: [nod]}"
    turn = "".join(f"      - {step}\n" for step in [nod, *steps, f"{{if: '{event}', then: [{nod}]}}"])
    return game(COMPONENTS, f"phases:\n  only:\n    turns: clockwise\n    turns_each: 1\n    turn:\n{turn}", players=1)


def fits(decisions, chance):
    """Whether the event's count is within 4.5 standard deviations, which true odds miss once in 150,000 times."""
    chance = Fraction(chance)
    return (decisions - GAMES - GAMES * chance) ** 2 <= 4.5**2 * GAMES * chance * (1 - chance)


@pytest.mark.parametrize(("steps", "event", "chance"), CASES.values(), ids=CASES)
def test_an_event_is_as_frequent_as_its_odds_say_and_would_not_be_if_the_lowest_always_came(steps, event, chance):
    played = game_of(steps, event)
    assert fits(played.playouts(GAMES, seed=1).decisions, chance)

    lowest = played.start(chance="manual")
    while not lowest.over:
        outcomes = lowest.chance_outcomes()
        lowest.apply_chance(min(outcomes)) if outcomes else lowest.apply("nod")
    assert not fits(GAMES * lowest.decisions, chance)


def test_a_seed_fixes_the_playouts_and_other_seeds_give_others():
    played = game_of(*CASES["a die's even faces"][:2])
    first, second = ([played.playouts(100, seed=seed).decisions for seed in range(5)] for _ in range(2))
    assert first == second
    assert len(set(first)) > 1
