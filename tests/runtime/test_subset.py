"""Native routines mean what their Python means, compiled or evaluated."""

from array import array
from fractions import Fraction
from random import Random

import pytest

from interpreter.ir.builder import Builder
from interpreter.ir.nodes import Function, Load
from interpreter.runtime import numbers
from interpreter.runtime.linking import compile_module
from interpreter.runtime.registers import CELLS, allocate, begin_call, registers
from interpreter.runtime.sandbox import ANSWER, FAULT, RESULT, Sandbox
from interpreter.runtime.subset import Record, Words, native, start
from interpreter.runtime.translation import routine
from tests.small_games import game


class Pair(Record):
    left: int
    right: int


@native
def collatz(values: Words) -> int:
    total = 0
    for n in values[1:]:
        while n != 1:
            if not (n % 2 or n < 0):
                n //= 2
                continue
            if total > 300 and n > 1000:
                break
            n, total = 3 * n + 1, total + (2 if 10 < n <= 50 else 1)
    for at in range(len(values) - 1, -1, -2):
        total ^= max(values[at], 7) << 3
    return total


@native
def bump(pair: Pair) -> int:
    pair.left += 10
    return pair.left


@native
def in_order(values: Words) -> int:
    pair = Pair.at(start(allocate(Pair.SIZE)))
    pair.left = values[0]
    pair.right = pair.left * 1000 + bump(pair)
    return pair.right


@native
def lists_things(values: Words) -> int:
    return len([value for value in values])  # noqa: C416


@native
def fractions(values: Words) -> int:
    x, y = numbers.ratio(values[0], values[1]), numbers.ratio(values[2], values[3])
    total, product = numbers.ratio_sum(x, y, 1, 1), numbers.ratio_product(x, y, 1)
    values[0], values[1], values[2], values[3] = total.above, total.under, product.above, product.under
    return numbers.ratio_order(x, y)


def runner(function, how):
    b = Builder()
    b.call(routine(begin_call))
    b.store(RESULT, b.call(routine(function), Load(ANSWER)))
    b.store(FAULT, 0)
    entries = [Function("test", [], b.body)]
    sandbox = Sandbox(
        entries if how == "evaluated" else compile_module(entries, {}, hot=how == "hot"), {}, CELLS, array("q")
    )

    def run(values):
        assert sandbox.call(0, lambda: sandbox.pass_words(values)) == 0
        return sandbox.words[RESULT], sandbox.items(sandbox.words[registers.address_of("answer")])

    return run


HOW = pytest.mark.parametrize("how", ["evaluated", "cold", "hot"])


@HOW
def test_loops_and_conditions_run_as_in_python(how):
    run, rng = runner(collatz, how), Random(1)
    for _ in range(20):
        values = [rng.randint(1, 200) for _ in range(rng.randint(1, 12))]
        assert run(values)[0] == collatz(values)


@HOW
def test_a_field_is_read_before_a_later_call_changes_it(how):
    assert runner(in_order, how)([5])[0] == 5015


def test_python_outside_the_subset_is_refused_with_its_line():
    with pytest.raises(SyntaxError, match=r"test_subset:\d+: not in the native subset: \[value for"):
        _ = routine(lists_things).body


@pytest.mark.parametrize("bits", [5, 30, 61])
def test_fractions_are_exact_while_they_fit_and_close_beyond(bits):
    run, rng = runner(fractions, "cold"), Random(bits)
    for _ in range(300):
        values = [
            rng.randint(-(2**bits), 2**bits) if at % 2 == 0 else rng.randint(2 ** (bits - 1), 2**bits)
            for at in range(4)
        ]
        x, y = Fraction(*values[:2]), Fraction(*values[2:])
        order, parts = run(values)
        assert (order > 0, order == 0) == (x > y, x == y)
        for found, exact in ((parts[:2], x + y), (parts[2:], x * y)):
            assert tuple(found) == exact.as_integer_ratio() if bits <= 30 else abs(Fraction(*found) - exact) < 1e-6


def test_zones_that_share_too_little_room_are_repacked_as_they_fill():
    loaded = game("""
        components:
          pieces:
            Card: {attributes: {n: 1..200}, starts_in: "bin[1]"}
          zones:
            bin: {holds: Card, per: 1..30}
        phases:
          only: {turns: clockwise, turns_each: 100, actions: [shift]}
        actions:
          shift:
            choose: {source: 1..30, target: 1..30, count: [1, 7, 150]}
            when: len(bin[source]) > 0 and source != target
            do:
              - move: first(bin[source], count)
                to: bin[target]
    """)
    assert not loaded._rules.compiled.layout.roomy
    state, rng, bins = loaded.start(seed=1), Random(1), [list(range(200)), *([] for _ in range(29))]
    while not state.over:
        state.apply(move := rng.choice(state.legal_actions()))
        source, target, count = map(int, str(move).split()[1:])
        bins[target - 1] += bins[source - 1][:count]
        del bins[source - 1][:count]
        assert state._machine.table().zones[1:] == bins
