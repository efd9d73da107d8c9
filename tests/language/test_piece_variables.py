"""Each piece has its own value, for as long as everyone can follow it."""

from pathlib import Path
from random import Random

import pytest

from interpreter import SpecError, load
from interpreter.adapters.observations import Observer
from interpreter.agents import decide, make_agent
from interpreter.playtest.examples import run_examples
from tests import small_games
from tests.knowledge.checks import check_knowledge, check_resample, check_twin

PATH = Path(__file__).parents[1] / "knowledge" / "games" / "dents.yaml"
GAME = PATH.read_text()


@pytest.fixture(scope="module")
def game():
    return load(PATH)


def after(game, moves):
    state = game.start(chance="manual")
    for move in ["1", "1", "1", "2", "2", *moves.split(", ")]:
        state.apply(move) if state.actor is not None else state.apply_chance(move)
    return state


@pytest.mark.parametrize(
    ("moves", "damage"),
    [
        ("hit 1", [1, 0, 0, 0]),
        ("hit 1, trade", [0, 0, 0, 1]),
        ("hit 1, hit 2, hit 2, keep 2", [1, 0, 0, 2]),
        ("hit 1, turn 1, turn 1", [0, 0, 0, 0]),
        ("hit 1, cycle 1", [0, 0, 0, 0]),
        ("hit 1, mix, 1, 1, 1, 2", [0, 0, 0, 0]),
        ("hit 1, hit 2, keep 2, rest, rest, rest, 1, 1, 2, 2, 2", [0, 0, 0, 0, 1]),
    ],
)
def test_a_value_follows_its_piece_until_that_is_lost_from_sight(game, moves, damage):
    state = after(game, moves)
    assert state.evaluate("damage[card] for card in row + shelf") == damage
    zones = state.view(None)["zones"]
    assert [piece.get("variables", {"damage": 0})["damage"] for piece in zones["row"] + zones["shelf"]] == damage


def test_it_is_narrated_given_observed_and_read_by_strategies(game):
    state = after(game, "hit 3")
    assert "Damage of a 1 in the row: 1 (was 0)" in [line["text"] for line in state.log(None)]
    assert {str(decide(make_agent("finisher", game), state, seed)) for seed in range(5)} == {"hit 3"}
    assert [outcome.problems for outcome in run_examples(game._rules.spec)] == [()]
    observer = Observer(game._rules)
    assert list(observer.layout["zones.row.variables.damage"].of(observer.observe(state._machine, 0))) == [
        0,
        0,
        1,
        0,
        0,
        0,
    ]


def test_knowledge_twins_and_resamples_hold_at_every_move(game):
    rng = Random(1)
    for seed in range(3):
        state = game.start(seed=seed)
        while not state.over:
            state.apply(rng.choice(state.legal_actions()))
            check_knowledge(state, 0)
            check_resample(state, 0, rng)
            check_twin(state, 0, rng)


def test_setting_it_on_a_hidden_piece_is_a_fault(tmp_path):
    (tmp_path / "game.yaml").write_text(GAME.replace("when: face(card) == up, ", ""))
    with pytest.raises(SpecError, match="'damage' cannot be set on a piece in row"):
        after(load(tmp_path / "game.yaml"), "turn 1, hit 1")


def test_a_truth_value_per_piece_is_reset_when_its_piece_is_hidden():
    state = small_games.game(
        """
        components:
          pieces:
            Card: {attributes: {value: 1..2}, starts_in: field}
          zones:
            field: {holds: Card}
            deck: {holds: Card, seen_by: nobody}
          variables:
            ready: {type: Boolean, per: Card, start: true}
        phases:
          only: {turns: clockwise, turns_each: 1, actions: [cycle]}
        actions:
          cycle:
            choose: {card: field}
            do: [set: "ready[card] = false", {move: card, to: deck}, {move: deck, to: field}]
        """
    ).start(seed=0)
    state.apply("cycle 1")
    assert state.evaluate("[ready[card] for card in field]") == [True, True]
