"""Work is counted as it runs: large rules play, and those that really are too costly stop."""

from random import Random

import pytest

from interpreter import SpecError
from interpreter.diagnostics import limits
from interpreter.language.program import Invoke, walk
from tests.small_games import CARDS, game, play_out

MARKS = """
components:
  variables:
    mark: {type: Boolean, per: 1..40}
    x: {type: 0..}
"""


def turns(action, each=2):
    phase = f"{{turns: clockwise, turns_each: {each}, actions: [go], if_stuck: skip}}"
    return f"phases:\n  p: {phase}\nactions:\n  go: {action}\n"


def finished(loaded):
    state, rng = loaded.start(seed=1), Random(1)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
    assert loaded.playouts(1, seed=1).games == 1
    return state


def test_a_rule_whose_bound_is_vast_plays_if_its_real_work_is_small():
    hands = " ".join(f"for c{n} in row" for n in range(8))
    assert finished(game(CARDS, turns(f'{{when: "count(true {hands}) == 0"}}'))).decisions == 6


def test_a_heavy_decision_is_not_taken_for_an_endless_loop():
    when = "any(not mark[c] and not mark[d] and c + d > a - b for c in 1..40 for d in 1..40)"
    action = f'{{choose: {{a: 1..40, b: 1..40}}, when: "{when}", do: [{{set: "mark[a] = true"}}]}}'
    assert finished(game(MARKS, turns(action))).decisions == 6


def test_there_may_be_more_turns_than_a_range_has_numbers():
    assert finished(game(MARKS, turns("{}", 4000))).decisions == 12_000 > limits.RANGE


def test_a_score_may_have_many_parts():
    parts = "scoring:\n  parts:\n" + "".join(f"    s{n}: x\n" for n in range(140))
    assert finished(game(MARKS, turns("{do: [{set: x += 1}]}"), parts)).scores == [840] * 3


def test_a_table_called_from_many_places_is_checked_once():
    rows = "".join(f"        k{n}: {{e: [{{set: x += {n}}}]}}\n" for n in range(50))
    table = f"  tables:\n    K:\n      columns: {{e: []}}\n      rows:\n{rows}"
    loaded = game(MARKS + table, turns(f"{{choose: {{k: K}}, do: [{'{call: k.e}, ' * 20}]}}", 1))
    assert len({step.procedure for step in walk(loaded._rules.program.steps) if isinstance(step, Invoke)}) == 51
    state = loaded.start(seed=1)
    state.apply("go k37")
    assert state.evaluate("x") == 20 * 37


def test_a_rule_that_is_too_costly_names_its_loops():
    when = "count(a + b + c == x for a in 1..2000 for b in 1..3000 for c in 1..4000) > 0"
    with pytest.raises(SpecError) as caught:
        game(MARKS, turns(f'{{when: "{when}"}}')).start(seed=1)
    (found,) = caught.value.diagnostics
    assert (found.code, found.span.text) == ("limit", "1..4000")
    assert [note.split("`")[1] for note in found.notes[:2]] == ["1..3000", "1..2000"]


def test_an_endless_loop_of_heavy_passes_is_blamed_rather_than_its_body():
    heavy = "[{while: x == 0, do: [{set: x = count(a + b == x for a in 1..500 for b in 1..500)}]}]"
    with pytest.raises(SpecError) as caught:
        game(MARKS, turns("{}"), f"setup: {heavy}").start(seed=1)
    assert (caught.value.diagnostics[0].code, caught.value.diagnostics[0].span.text) == ("endless-loop", "x == 0")


def test_a_random_game_that_outlasts_one_call_is_finished_step_by_step():
    when = "any(a + b + c > x for a in 1..2 for b in 1..2 for c in 1..10000 - x)"
    loaded = game(MARKS, turns(f'{{when: "{when}"}}', 6000))
    assert loaded.playouts(2, seed=1).decisions == 36_000
    play_out(state := loaded.start(seed=1), Random(1))
    assert (state.over, len(state._machine.history)) == (True, 18_000)


def test_a_list_that_outgrows_the_heap_gets_more_memory():
    state = game(MARKS, turns("{}")).start(seed=1)
    assert state.evaluate("sum(sorted(a * 1000 + b + x for a in 1..500 for b in 1..500))") == sum(
        a * 1000 + b for a in range(1, 501) for b in range(1, 501)
    )


def test_a_list_beyond_all_memory_is_a_fault():
    state = game(MARKS, turns("{}")).start(seed=1)
    with pytest.raises(SpecError, match="more memory than there is room for"):
        state.evaluate("len(sorted(a + b + x for a in 1..6000 for b in 1..6000))")
