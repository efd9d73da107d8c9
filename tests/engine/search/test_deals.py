from array import array
from collections import Counter
from functools import cache
from random import Random

import pytest

from interpreter import State, load
from interpreter.compiler.search.constants import Guide
from interpreter.compiler.search.linking import searcher
from interpreter.engine.search.arena import Arena
from interpreter.engine.search.deals import Deals
from interpreter.runtime.search.records import NOBODY, Deal, dealer, search
from tests import small_games
from tests.knowledge.checks import channels, twin_of

loaded = cache(load)

MARKED = """
components:
  pieces:
    Card: {attributes: {value: 1..6}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    box: {holds: Card, seen_by: nobody}
  variables:
    mark: {type: 0..6, seen_by: nobody}
    low: {type: 0..1}
setup:
  - shuffle: deck
  - {move: top(deck), to: box}
  - set: mark = top(box).value
  - set: low = 1 if mark <= 4 else 0
"""


def dealt(state, seat):
    machine = state._machine
    arena = Arena(searcher(machine.game.compiled, Guide()), len(machine.history), len(machine.offer))
    arena.set(search, me=seat, cheat=NOBODY, luck=1)
    deals = Deals(arena)
    deals.add(machine)
    return arena, deals


def keys(state):
    arena, deals = dealt(state, 0)
    return arena.sandbox.items(arena.get(Deal(deals.saved[0]), "keys"))


def played(name, moves, seed=1):
    state, rng = loaded(name).start(seed=seed), Random(seed)
    for _ in range(moves):
        if not (after := state.copy()).apply(rng.choice(state.legal_actions())) and not after.over:
            state = after
    return state


@pytest.mark.parametrize("name", ["hanabi", "hearts", "go_fish", "liars_dice", "goofspiel"])
def test_a_seats_key_is_the_same_in_twins_and_the_keys_of_others_are_not(name):
    differences = 0
    for moves in range(1, 12, 2):
        state = played(name, moves)
        if other := twin_of(state, 1, Random(moves)):
            assert keys(other)[1] == keys(state)[1]
            differences += keys(other) != keys(state)
    assert differences


def test_a_secret_step_is_in_the_key_only_of_the_seat_that_witnesses_it():
    shown = MARKED + "  - {show: box, to: P2 if mark == 1 else P3, secretly: true}\n"
    states = map(small_games.game(shown, small_games.PASSING).start, range(40))
    by_seat = zip(*(keys(state) for state in states if state.evaluate("low")), strict=True)
    assert [len(set(each)) for each in by_seat] == [1, 2, 4]


def test_a_key_tells_apart_what_the_seat_does_see():
    assert len({keys(loaded("leduc_poker").start(seed=seed))[0] for seed in range(60)}) == 6


@pytest.mark.parametrize("name", ["hanabi", "hearts", "go_fish"])
def test_a_redeal_is_a_game_that_the_seat_cannot_tell_from_this_one(name):
    state = played(name, 16)
    (arena, deals), histories = dealt(state, state.actor), set()
    for _ in range(30):
        deals.redeal()
        if deals.saved[-1] != deals.saved[-2]:
            histories.add(tuple(arena.sandbox.items(arena.get(dealer, "history"))[1:]))
    assert len(histories) >= 4
    for history in sorted(histories)[:4]:
        other = state._machine.game.after(history)
        other.automate(1)
        assert channels(State(other), state.actor) == channels(state, state.actor)


def test_redeals_are_even_and_keep_to_what_the_rules_derived_from_a_hidden_piece():
    game = small_games.game(MARKED, small_games.PASSING, players=1)
    state = next(state for state in map(game.start, range(20)) if state.evaluate("low"))
    (arena, deals), marks, other = dealt(state, 0), Counter(), state.copy()
    for _ in range(1200):
        deals.redeal()
    for deal, count in Counter(deals.saved).items():
        other._machine.block = array("q", arena.sandbox.items(arena.get(Deal(deal), "state"))).tobytes()
        assert other.evaluate("mark == top(box).value")
        marks[other.evaluate("mark")] += count
    assert sorted(marks) == [1, 2, 3, 4] and min(marks.values()) > 230
