"""Events, triggers and reactions."""

from random import Random

import pytest

from interpreter import SpecError
from tests.knowledge.checks import check_resample, check_twin
from tests.small_games import game, legal, play

TOWN = """
components:
  tables:
    Kind:
      rows:
        hut: {}
        bell:
          triggers:
            noon: [call: note(1), raise: echo]
            echo: [call: note(2)]
        well:
          triggers:
            noon: [call: note(3), set: "coins[me] += 1"]
            arrival:
              - ask: me
                one_of: {drink: [set: "coins[me] += 5"], leave: []}
        wall:
          triggers:
            raid: [end: event]
        thief:
          triggers:
            noon: [{move: "top(town[me])", to: deck}]
  pieces:
    Card: {attributes: {kind: Kind}, box: {all: {copies: 2}}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    town: {holds: Card, per: Player}
  variables:
    coins: {type: 0.., per: Player}
    notes: {type: 0..}
terms:
  a(kind): first(card for card in deck if card.kind == kind)
procedures:
  note(digit): [set: notes = 10 * notes + digit]
events:
  noon:
    heard_by: card for player in clockwise(me) for card in town[player]
    do: [call: note(9)]
  echo:
    heard_by: town[me]
  arrival(card):
    enters: town
    heard_by: card
  raid(victim):
    reactions: hand[victim]
    do: [set: "coins[me] += 1"]
"""


def town(*turn, setup="[]"):
    steps = "".join(f"\n      - {step}" for step in (*turn, "{ask: me, one_of: {wait: []}}"))
    phase = f"setup: {setup}\nphases:\n  only:\n    turns: clockwise\n    turns_each: 1\n    turn:{steps}"
    return game(TOWN, phase, players=2).start(seed=1)


def put(kind, zone):
    return f"{{move: a({kind}), to: '{zone}'}}"


def test_triggers_run_in_order_for_their_owners_and_an_inner_event_is_finished_first():
    state = town(put("well", "town[P2]"), put("hut", "town[P1]"), put("bell", "town[P1]"), "raise: noon")
    assert play(state, "leave") == [1]
    assert state.evaluate("[notes, coins[P1], coins[P2]]") == [1239, 0, 1]


def test_a_piece_that_has_left_no_longer_hears():
    assert town(put("thief", "town[P1]"), put("bell", "town[P1]"), "raise: noon").evaluate("notes") == 9


@pytest.mark.parametrize(
    ("steps", "moves"),
    [
        ([put("well", "deck"), "{move: top(deck), to: 'town[me]'}"], []),
        ([put("hut", "town[me]"), "{swap: 'top(town[me])', with: a(well)}"], []),
        (["{pick: cards, from: '[a(well)]', count: 1, to: 'town[me]'}"], ["pick well"]),
    ],
)
def test_every_way_into_a_zone_raises_its_event(steps, moves):
    state = town(*steps)
    play(state, *moves, "drink")
    assert state.evaluate("coins[P1]") == 5


RAID = "let: landed = raid(next(me))", "set: notes = 1 if landed else 2"


def test_a_reaction_is_shown_and_cancels_the_event():
    state = town(put("wall", "hand[P2]"), put("hut", "hand[P2]"), *RAID)
    assert (state.actor, legal(state)) == (1, ["react wall", "pass"])
    passed = state.copy()
    state.apply("react wall"), passed.apply("pass")
    assert [each.evaluate("[notes, coins[P1]]") for each in (state, passed)] == [[2, 0], [1, 1]]
    assert "Everyone sees a wall in P2's hand" in [line["text"] for line in state.log(0)]


def test_being_asked_to_react_gives_nothing_away():
    state, rng = town(*RAID, setup="[shuffle: deck, {move: 'top(deck, 2)', to: 'hand[P2]'}]"), Random(1)
    assert state.actor == 1
    state.apply("pass")
    assert check_twin(state, 0, rng)
    assert (
        len({str(check_resample(state, 0, rng).evaluate("wall in (c.kind for c in hand[P2])")) for _ in range(20)}) == 2
    )


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("raise: non", "did you mean 'noon'"),
        ("call: noon", "start it with `raise`"),
        ("raise: raid", "takes 1 value"),
        ("end: event", "only the steps of a trigger"),
    ],
)
def test_a_wrong_use_of_an_event_is_explained(step, said):
    with pytest.raises(SpecError, match=said):
        town(step)
