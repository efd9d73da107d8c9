"""A spec faults in every mode or in none, at the same place."""

from contextlib import suppress
from random import Random

import pytest

from interpreter import SpecError
from tests.small_games import CARDS, game, play_out

ONE_MOVE = """
phases:
  only: {turns: clockwise, turns_each: 1, actions: [go]}
actions:
  go:
    do: %s
"""
LACKING = CARDS.replace("value: 1..4", "value: 0..4 or none").replace(
    "all: {copies: 2}", "all: {copies: 2}\n        blank: {value: none}"
)


def faults(loaded):
    """The code and the text at fault, in a seeded game, a manual one, a playout and a rollout."""

    def stepped(**how):
        state = loaded.start(**how)
        while not state.over:
            outcomes = state.chance_outcomes()
            state.apply_chance(outcomes[0]) if outcomes else state.apply(state.legal_actions()[0])
            with suppress(SpecError):
                state.log(0)

    found = []
    for mode in (
        lambda: stepped(seed=1),
        lambda: stepped(chance="manual"),
        lambda: loaded.playouts(1, seed=1),
        lambda: play_out(loaded.start(seed=1), Random(1)),
    ):
        try:
            found.append(mode() and None)
        except SpecError as error:
            found.append((error.diagnostics[0].code, error.diagnostics[0].span.text))
    assert found == found[:1] * 4
    return found[0]


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ('[{say: "{top(row).value}"}]', ("none-value", "top(row).value")),
        ('[{say: hello, to: "next(who)"}]', ("none-value", "next(who)")),
        ('[{show: "first(row, 1 // n)"}]', ("division-by-zero", "1 // n")),
        ('[{for: p in Player, do: [{say: "{1 % n}"}]}]', ("division-by-zero", "1 % n")),
        ("[{tell: 6 // c.value == 2, about: c in deck}]", ("division-by-zero", "6 // c.value")),
        ("[{tell: c.value > top(row).value, about: c in deck}]", ("none-value", "top(row).value")),
        ("[{tell: c.value > 2, about: c in deck}]", None),
        ("[{tell: 6 // c.value == 2, about: c in deck if c.value != 0}]", None),
        ('[{set: "n = len(sorted([who]))"}]', ("none-value", "sorted([who])")),
        ('[{set: "who = max([who])"}]', ("none-value", "max([who])")),
    ],
)
def test_what_only_informs_faults_like_any_other_step(steps, fault):
    assert faults(game(LACKING, ONE_MOVE % steps)) == fault


def test_a_piece_that_lacks_the_attribute_answers_no():
    state = game(LACKING, ONE_MOVE % '[{tell: c.value < 9, about: "c in top(deck, 3)"}]').start(seed=1)
    state.apply("go")
    assert [item["answers"] for item in state.log(0) if item["event"] == "tell"] == [[True, False, False]]


def test_a_condition_that_faults_for_one_move_does_so_however_moves_are_drawn():
    rules = ONE_MOVE.replace("do: %s", "choose: {k: 0..500}\n    when: 1000 // k > n")
    assert faults(game(CARDS, rules)) == ("division-by-zero", "1000 // k")


def test_a_new_round_cannot_overfill_a_zone_that_lasts():
    rules = """
        components:
          pieces:
            Card: {attributes: {v: 1..2}, starts_in: "home if v == 1 else away"}
          zones:
            home: {holds: Card, capacity: 1, lasts: game}
            away: {holds: Card}
        rounds: {count: 2}
        phases:
          only: {turns: clockwise, turns_each: 1, actions: [go]}
        actions:
          go:
            do: [{swap: top(home), with: top(away)}]
    """
    assert faults(game(rules))[0] == "zone-full"
