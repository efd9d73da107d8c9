"""Lists of conditions, signs, thousands and missing commas."""

import pytest

from interpreter import IllegalAction, SpecError
from interpreter.spec import parse_spec
from tests.small_games import CARDS, PASSING, game, legal, play


def test_all_of_a_list_of_conditions_must_hold():
    state = game(
        CARDS,
        """
        phases:
          never: {when: [n == 0, n == 1], turns: clockwise, actions: [stop]}
          only: {when: [n == 0], turns: clockwise, actions: [step, stop]}
        actions:
          step: {do: [set: n += 1]}
          stop: {when: [n > 0, n < 2]}
        end:
          done: {when: [n > 1, me == P3]}
        """,
    ).start()
    assert legal(state) == ["step"]
    play(state, "step")
    assert legal(state) == ["step", "stop"]
    play(state, "step")
    with pytest.raises(IllegalAction, match="it needs `n < 2`, but n is 2"):
        state.apply("stop")
    play(state, "step")
    assert state.over and not [each for each in state.game._rules.program.warnings if each.code == "unused-ending"]


def test_a_number_may_have_a_plus_sign():
    table = "components: {tables: {Name: {columns: {cost: +1}, rows: {a: {cost: +2}, b: {}}}}}\n"
    state = game(PASSING, table, "terms: {steps: [+1, -1]}").start()
    assert state.evaluate("[a.cost, b.cost] + steps") == [2, 1, 1, -1]


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("rounds: {until: [n > 1, n < 5]}", "with `and` if all must hold, or with `or`"),
        ("setup: [set: n =+ 1]", "write `+=` to add"),
        ("setup: [set: n = +1]", "leave out the `+`"),
        ("rounds:\n  count: 1,000", "digits alone"),
        ("rounds:\n  count: 1 000", "digits alone"),
        ("rounds:\n  count: 1_000", "digits alone"),
        ("rounds: {count: 1,000}", "without a comma"),
        ("options:\n  goal:\n    default: 1,000", "digits alone"),
    ],
)
def test_the_advice_is_what_cures_the_mistake(written, advice):
    with pytest.raises(SpecError) as error:
        game(CARDS, PASSING, written)
    assert advice in str(error.value)


def test_a_format_in_quotes_is_told_to_lose_them():
    with pytest.raises(SpecError, match="leave out the quotes"):
        parse_spec('format: "1"\nname: Small\nplayers: {min: 2, max: 2}\n' + PASSING)


def doubts(section, code):
    rules = game(PASSING, section)._rules
    return [each.span.text for each in (*rules.spec.warnings, *rules.program.warnings) if each.code == code]


@pytest.mark.parametrize(
    ("value", "doubted"),
    [
        ("[500, 1,000, 2,000]", ["1,000", "2,000"]),
        ("[1,000,000]", ["1,000,000"]),
        ("sum([1,000, 2,500])", ["1,000", "2,500"]),
        ("max(players, 3 + 1,500)", ["1,500"]),
        ("[100,200,300]", []),
        ("max(1,500)", []),
        ("[1, 000]", []),
    ],
)
def test_a_comma_within_a_number_is_warned_of(value, doubted):
    assert doubts(f"terms:\n  prizes: {value}\n", "split-number") == doubted


@pytest.mark.parametrize(
    ("values", "doubted"),
    [
        ("[red green blue]", ["red green blue"]),
        ("[red;green]", ["red;green"]),
        ("[red, green\n      blue]", ["green\n      blue"]),
        ("[New York, Rome]", []),
        ('["New York"]', []),
    ],
)
def test_values_without_commas_between_them_are_warned_of(values, doubted):
    assert doubts(f"components:\n  enums:\n    Colour: {values}\n", "missing-comma") == doubted
