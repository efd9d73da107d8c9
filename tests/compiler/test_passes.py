"""Each optimisation changes the code and nothing else."""

from random import Random

import pytest

from interpreter.compiler import entries
from interpreter.engine import Rules
from interpreter.ir.nodes import reachable
from interpreter.ir.printer import printed
from interpreter.runtime.linking import optimised
from interpreter.spec import parse_spec, read_spec
from tests.compatibility.generator import generate
from tests.compiler.fuzzing import PASSES, differences, without
from tests.small_games import game

BOARD = """
format: 1
name: Board
players: {min: 2, max: 3}
components:
  grids:
    Cell: {columns: 4, rows: 3}
  variables:
    mark: {type: Player or none, per: Cell}
    lit: {type: Boolean, per: Cell}
    lines_seen: {type: 0.., lasts: game}
terms:
  is_high(cells): any(cell.row == 3 for cell in cells)
rounds: {count: 2}
phases:
  playing: {turns: clockwise, turns_each: 12, actions: [take, lose]}
actions:
  take:
    choose: {cell: Cell}
    when: count(mark[other] == me for other in Cell if other.row == cell.row) < 2 + count(lit[one] for one in Cell)
    do:
      - set: mark[cell] = me
      - roll: lit[cell]
      - if: is_high(region(Cell, cell, [each for each in Cell if lit[each]]))
        then: [{set: lines_seen += 10000}]
      - if: any(all(mark[cell] == me for cell in line) for line in lines(Cell, 3))
        then: [{set: lines_seen += 1}]
      - if: any(count(lit[cell] == false for cell in line) == 4 for line in lines(Cell, 4))
        then: [{set: lines_seen += 100}]
  lose:
    choose: {cell: Cell}
    when: cell.row == 1
    do:
      - set: mark[cell] = none
"""


def code(text):
    compiled = Rules(parse_spec(text)).compiled
    entry = entries.step(compiled.unit, compiled.game)
    return list(map(printed, reachable(optimised([entry], compiled.unit.registers(), hot=True))))


@pytest.mark.parametrize("name", PASSES)
def test_each_pass_changes_the_code_of_a_board_game(name):
    with without(name):
        plain = code(BOARD)
    assert plain != code(BOARD)


def test_no_pass_changes_what_that_game_does():
    assert differences(BOARD) == []


@pytest.mark.parametrize("seed", range(4))
def test_no_pass_changes_what_a_generated_game_does(seed):
    assert differences(generate(seed)) == []


def test_complete_lines_are_counted_rightly_on_a_long_board():
    tall = Rules(read_spec("connect_four"), options={"width": 4, "height": 10})
    for seed in range(30):
        state, rng = tall.start(seed), Random(seed)
        while not state.over:
            assert not state.evaluate("any(all(disc[c] == p for c in line) for line in lines(Cell, 4) for p in Player)")
            state.step(rng.choice(state.offer))
        has_line = "[p for p in Player if any(all(disc[c] == p for c in line) for line in lines(Cell, 4))]"
        assert state.evaluate(has_line) == [f"P{seat + 1}" for seat in state.winners]


def test_a_hoisted_part_that_would_fault_does_so_only_if_it_is_reached():
    rules = """
        components:
          variables:
            n: {type: 0..9}
            x: {type: 0..9 or none, per: 1..9}
        phases:
          only: {turns: clockwise, turns_each: 1, actions: [go]}
        actions:
          go:
            choose: {k: 1..9}
            when: k > n or sum(x[at] for at in 1..9) > 0
    """
    assert len(game(rules).start(seed=1).legal_actions()) == 9


def test_a_table_by_piece_may_begin_after_the_first_piece():
    rules = """
        components:
          pieces:
            Coin: {attributes: {}, box: {all: {copies: 2}}, starts_in: purse}
            Card: {attributes: {value: 1..3}, box: {all: {}}, starts_in: row}
          zones: {purse: {holds: Coin}, row: {holds: Card}}
        phases: {only: {turns: clockwise, turns_each: 1, actions: [take]}}
        actions:
          take: {choose: {card: row}, when: "card.value * card.value + card.value * 2 - card.value % 2 + 1 > 6"}
    """
    assert [str(move) for move in game(rules).start().legal_actions()] == ["take 2", "take 3"]
