"""The plain sentences name the right player, and the right pieces."""

from interpreter.playtest.display import display_warnings
from tests.small_games import CARDS, PASSING, game, play


def told(state):
    return [event["text"] for event in state.log(None) if event["text"]]


def attack(*steps):
    return game(
        CARDS,
        f"""
        setup: [{{move: top(deck), to: "hand[P2]"}}]
        phases: {{only: {{turns: clockwise, actions: [attack]}}}}
        actions: {{attack: {{do: [{", ".join(steps)}]}}}}
        """,
    ).start()


def test_the_steps_of_an_action_written_on_the_spot_are_those_of_the_player_asked():
    state = attack('{ask: P2, one_of: {give: [{move: "hand[P2]", to: row}]}}', "{move: top(deck), to: row}")
    play(state, "attack", "give")
    assert told(state)[-2:] == [
        "P2 moves 4 moon from their hand to the row",
        "P1 moves 4 moon from the deck to the row",
    ]
    assert [event["player"] for event in state.log(None) if event["event"] == "move"] == [None, 1, 0]


def test_pieces_are_told_of_by_a_player_who_sees_them():
    tell = '{{tell: card.value == 4, about: "card in {}", as: a four}}'
    state = attack(tell.format("hand[P2]"), tell.format("top(deck, 1)"))
    state.apply("attack")
    assert told(state)[-2:] == [
        "P2 tells everyone: 1 card in their hand is a four",
        "Everyone learns: card 15 in the deck is a four",
    ]


def test_a_variable_that_is_not_drawn_is_logged_but_not_narrated():
    setup = "setup: [set: n = 1, {roll: n, from: [2]}, set: kept = 3]\ndisplay: {places: {n: {as: hidden}}}\n"
    state = game(CARDS, PASSING, setup).start()
    assert told(state) == ["Kept: 3 (was 0)"]
    assert [event["value"] for event in state.log(0) if "variable" in event] == [1, 2, 3]


def tickets(style):
    return game(
        PASSING,
        f"""
        components:
          tables:
            Town: {{columns: {{size: 1}}, rows: {{oslo: {{size: 3}}, rome: {{size: 5}}}}}}
            Trip:
              columns: {{points: 0, goal: oslo}}
              rows: {{north: {{points: 4}}, south: {{points: 9, goal: rome}}}}
          pieces: {{Ticket: {{attributes: {{trip: Trip}}, starts_in: deck}}}}
          zones: {{deck: {{holds: Ticket}}}}
        display: {{pieces: {{Ticket: {style}}}}}
        """,
    )


def test_a_piece_is_named_with_the_columns_of_its_attributes():
    named = tickets('{name: "{trip} for {trip.points} points, {trip.goal.size} days"}')
    names = [kind["name"] for kind in named.legend()["kinds"]["Ticket"].values()]
    assert names == ["north for 4 points, 3 days", "south for 9 points, 5 days"]
    assert display_warnings(named._rules) == []


def test_a_hole_that_cannot_be_filled_is_warned_of():
    found = display_warnings(tickets('{name: "{trip.pints} {trip + 1}"}')._rules)
    assert [each.message for each in found] == [
        "'pints' is not a column of 'trip' whose values are fixed",
        "'trip + 1' is not an attribute of a Ticket",
    ]
