"""A bundle of goods is one choice."""

from itertools import combinations

import pytest

from interpreter import IllegalAction, SpecError
from tests.small_games import game, legal, play


def market(sizes, stock="[3, 0, 2]"):
    return game(
        f"""
        components:
          enums:
            Good: [wood, clay, ore]
          variables:
            stock: {{type: 0.., per: Good}}
        setup:
          - for: at in 1..3
            do: [set: "stock[Good[at]] = {stock}[at]"]
        phases:
          only: {{turns: clockwise, turns_each: 1, actions: [pay]}}
        actions:
          pay:
            choose:
              price: bundles([stock[good] for good in Good], {sizes})
            do:
              - for: good in price
                do: [set: "stock[good] -= 1"]
        """,
        players=1,
    )


def test_every_bundle_is_offered_once():
    goods = ["wood"] * 3 + ["ore"] * 2
    wanted = {"pay " + ("+".join(some) or "none") for size in range(5) for some in combinations(goods, size)}
    assert sorted(legal(market("0..4").start(seed=0))) == sorted(wanted)


def test_each_bundle_has_an_id_of_its_own_that_takes_its_goods():
    state = market("1..5", "[5, 5, 5]").start(seed=0)
    assert len({action.id for action in state.legal_actions()}) == 55
    for action in state.legal_actions():
        (child := state.copy()).apply(action)
        left = [5 - str(action).count(good) for good in ("wood", "clay", "ore")]
        assert child.evaluate("[stock[good] for good in Good]") == left


@pytest.mark.parametrize("typed", ["wood+wood+ore", "ore + wood + wood", "2 wood + ore", "1 ore + 2 wood"])
def test_a_bundle_is_typed_in_any_order_and_with_counts(typed):
    play(state := market("3").start(seed=0), f"pay {typed}")
    assert state.evaluate("[stock[good] for good in Good]") == [1, 0, 1]


@pytest.mark.parametrize("typed", ["3 ore", "wood+ore", "999999999999 wood", "wood+wood+gold", "+"])
def test_a_wrong_bundle_is_refused(typed):
    with pytest.raises(IllegalAction):
        market("3").start(seed=0).apply(f"pay {typed}")


def test_a_size_without_a_bound_is_an_error_that_says_what_to_do():
    with pytest.raises(SpecError, match="bound the size"):
        market("stock[wood]")
