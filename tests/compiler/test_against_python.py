"""Random expressions give what Python gives, whatever the compiler shares, unrolls, tabulates or slices.

`none` is Python's None, and a use of it that Python refuses is a fault.
"""

from collections import Counter, namedtuple
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter import SpecError
from tests.small_games import CARDS, PASSING, game, legal, play_out

TABLE = CARDS + "    gap: {type: 1..3 or none}\n"
DEALT = """
setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, 4)
        to: hand[player]
      - roll: coins[player]
  - move: top(deck, 3)
    to: row
  - roll: n
    from: -3..3
  - if: coins[P1] % 2 == 0
    then: [{roll: gap}]
  - if: coins[P2] % 2 == 0
    then: [{roll: who}]
  - if: coins[P3] % 2 == 0
    then: [{move: top(deck), to: heap}]
"""
Card = namedtuple("Card", "value suit")
READS = {"number": "{}", "card": "{}.value", "player": "coins[{}]"}  # how a value of each sort gives a number


class Writer:
    """Writes one random expression in a form that is both the language and, but for `..`, Python."""

    def __init__(self, rng, careless=0.0, faultless=False):
        """`careless` is how often something that may be none is used without a test."""
        self.rng, self.careless, self.count, self.earlier = rng, careless, 0, []
        self.operators = ["+", "+", "-", "*"] + ["//", "%"] * (not faultless)

    def pick(self, depth, leaves, branches):
        return self.rng.choice(leaves if depth <= 0 or self.rng.random() < 0.15 else branches)()

    def number(self, depth, names):
        def inner():
            return self.number(depth - 1, names)

        def tested():
            sort = self.rng.choice(list(READS))
            maybe = self.maybe(sort, depth - 1, names)
            if self.rng.random() < self.careless:
                return READS[sort].format(maybe)
            return f"({READS[sort].format(maybe)} if {maybe} != none else {inner()})"

        if self.rng.random() < (0.15 if depth > 0 else self.careless / 10):
            return tested()
        usable = [text for text, needs in self.earlier if needs.items() <= names.items()]
        if usable and self.rng.random() < 0.2:
            return self.rng.choice(usable)
        leaves = ["n", "coins[P2]", "len(row)", str(self.rng.randint(0, 4))]
        leaves += [READS[sort].format(name) for name, sort in names.items() if sort in READS] * 3
        text = self.pick(
            depth,
            [lambda: self.rng.choice(leaves)],
            [
                lambda: f"({inner()} {self.rng.choice(self.operators)} {inner()})",
                lambda: f"({inner()} if {self.truth(depth - 1, names)} else {inner()})",
                lambda: f"{self.rng.choice(['min', 'max'])}({inner()}, {inner()})",
                lambda: f"abs(-{inner()})",
                lambda: f"sum({self.each(depth, names, self.number)})",
                lambda: f"count({self.each(depth, names, self.truth)})",
                lambda: f"len([{self.each(depth, names, lambda _, inside: list(inside)[-1])}])",
                lambda: f"len({self.numbers(depth - 1, names)})",
                lambda: f"sum({self.numbers(depth - 1, names, nones=self.rng.random() < self.careless)})",
            ],
        )
        self.earlier.append((text, names))
        return text

    def maybe(self, sort, depth, names):
        """A number, card or player that may be none."""

        def number():
            return self.number(depth - 1, names)

        def picked():
            items = self.numbers(depth - 1, names)
            return self.rng.choice(
                [f"first({items})", f"top({items})", f"only({items})", f"first({items}, 9)[{number()}]"]
            )

        def extreme():
            items = self.numbers(depth - 1, names, nones=self.rng.random() < self.careless)
            return f"{self.rng.choice(['min', 'max'])}({items})"

        def cards():
            return self.rng.choice(["row", "heap", "heap", f"first(row, {number()})"])

        def careful(text):
            return text if self.rng.random() < self.careless else "P1"

        leaves = {"number": ["gap", "gap"], "card": ["top(heap)", "first(heap)", "row[n]"], "player": ["who"]}[sort]
        leaves += [name for name, each in names.items() if each == f"{sort} or none"] * 4
        branches = {
            "number": [
                picked,
                picked,
                extreme,
                lambda: f"({number()} if {self.truth(depth - 1, names)} else none)",
            ],
            "card": [
                lambda: f"{self.rng.choice(['first', 'top', 'only'])}({cards()})",
                lambda: f"{cards()}[{number()}]",
            ],
            "player": [
                lambda: f"first(clockwise({careful('who')}), {number()})[2]",
                lambda: f"next({careful('who')}, {number()})",
                lambda: f"({self.maybe(sort, depth - 1, names)} if {self.truth(depth - 1, names)} else none)",
            ],
        }[sort]
        return self.pick(depth, [lambda: self.rng.choice(leaves)], branches)

    def numbers(self, depth, names, nones=True):
        """A list of numbers, among which there may be none."""

        def inner(nones=nones):
            return self.numbers(depth - 1, names, nones)

        def number():
            return self.number(depth - 1, names)

        def item(depth=depth - 1, names=names):
            return self.maybe("number", depth, names) if nones else self.number(depth, names)

        return self.pick(
            depth,
            [lambda: f"[{item()}]", lambda: f"[{item()}, {number()}]", lambda: f"({number()} % 3 .. {number()} % 4)"],
            [
                lambda: f"({inner()} + {inner()})",
                lambda: f"(distinct({inner()}) - [gap, n])",  # what is taken from an empty list is never worked out
                lambda: f"{self.rng.choice(['first', 'top'])}({inner()}, {number()})",
                lambda: f"sorted({inner(self.rng.random() < self.careless)})",
                lambda: f"top([{self.each(depth, names, item)}], 9 + n)",
            ],
        )

    def truth(self, depth, names):
        def compared():
            op = self.rng.choice(["==", "==", "==", "!=", "<", ">=", ">"])
            cards = [name for name, sort in names.items() if sort == "card"]
            left = f"{cards[-1]}.value" if cards and self.rng.random() < 0.6 else self.number(depth - 1, names)
            return f"{left} {op} {self.number(depth - 2, names)}"

        def inner():
            return self.truth(depth - 1, names)

        def equals():
            return self.rng.choice(["==", "!="])

        return self.pick(
            depth,
            [compared],
            [
                compared,
                lambda: f"({inner()} {self.rng.choice(['and', 'or'])} {inner()})",
                lambda: f"(not {inner()})",
                lambda: f"{self.rng.choice(['any', 'all'])}({self.each(depth, names, self.truth)})",
                lambda: f"{self.number(depth - 1, names)} in [{self.each(depth, names, self.number)}]",
                lambda: f"({self.maybe(self.rng.choice(list(READS)), depth - 1, names)} {equals()} none)",
                lambda: f"({self.maybe('number', depth - 1, names)} {equals()} {self.maybe('number', 0, names)})",
                lambda: f"({self.maybe('number', depth - 1, names)} in {self.numbers(depth - 1, names)})",
                lambda: f"({self.numbers(depth - 1, names)} {equals()} {self.numbers(0, names)})",
            ],
        )

    def each(self, depth, names, element):
        players = ["P1", *(name for name, sort in names.items() if sort == "player")]
        sources = {"Player": "player", "row": "card", f"hand[{players[-1]}]": "card", "hand[P3]": "card"}
        sources |= {"[1, 2, 3]": "number", "[n, 2]": "number"}
        sources |= {"[gap, n]": "number or none", "[top(row), top(heap)]": "card or none", "[who]": "player or none"}
        source = self.rng.choice(list(sources))
        self.count += 1
        inside = names | {f"x{self.count}": sources[source]}
        clause = f"for x{self.count} in {source}"
        clause += f" if {self.truth(depth - 2, inside)}" if self.rng.random() < 0.5 else ""
        return f"{element(depth - 1, inside)} {clause}"


class Items(list):
    """A list of the language: its items count from 1, there is none past its ends, and `-` leaves some out."""

    def __getitem__(self, at):
        return super().__getitem__(at - 1) if 1 <= at <= len(self) else None

    def __sub__(self, others):
        return [item for item in self if item not in others]


class LoneNone(Exception):
    """A list of just one none was put in order. The manual makes that a fault, but release 1 let it pass."""


def ordering(function):
    def in_order(*values):
        if values == ([None],):
            raise LoneNone
        return None if values == ([],) and function is not sorted else function(*values)

    return in_order


def first(items, *count):
    return Items(list(items)[: max(0, *count)]) if count else next(iter(items), None)


class Upto:
    """Lets Python read `a .. b`, once it is written as `a |upto| b`."""

    def __init__(self, low=None):
        self.low = low

    def __ror__(self, low):
        return Upto(low)

    def __or__(self, high):
        return list(range(self.low, high + 1))


BUILT_INS = {name: ordering(function) for name, function in (("min", min), ("max", max), ("sorted", sorted))} | {
    "none": None,
    "upto": Upto(),
    "count": sum,
    "first": first,
    "top": lambda items, *count: first(list(items)[::-1], *count),
    "only": lambda items: first(items) if len(items) == 1 else None,
    "distinct": lambda items: Items(dict.fromkeys(items)),
    "next": lambda player, steps: (player + steps) % 3,
    "clockwise": lambda player: [(player + steps) % 3 for steps in range(3)],
}


def python_value(text, names):
    return eval(text.replace(" .. ", " |upto| "), names)


def in_python(state):
    def cards(zone):
        return Items(Card(int(text[0]), text[2:]) for text in state.evaluate(zone))

    seats = {"P1": 0, "P2": 1, "P3": 2}
    coins, hands = state.evaluate("coins[p] for p in Player"), [cards(f"hand[{seat}]") for seat in seats]
    return (
        BUILT_INS
        | seats
        | {
            "gap": state.evaluate("gap"),
            "who": seats.get(state.evaluate("who")),
            "heap": cards("heap"),
            "Player": [0, 1, 2],
            "n": state.evaluate("n"),
            "coins": coins,
            "hand": hands,
            "row": cards("row"),
        }
    )


@pytest.fixture(scope="module")
def states():
    dealt = game(TABLE, DEALT, PASSING)
    return [(state, in_python(state)) for state in map(dealt.start, range(8))]


def outcome_in_python(text, names):
    try:
        return python_value(text, names)
    except ZeroDivisionError:
        return "division by zero"
    except (TypeError, AttributeError) as error:
        assert "None" in str(error), text
        return "use of none"


def outcome(state, text):
    try:
        return state.evaluate(text)
    except SpecError as error:
        (fault,) = error.diagnostics
        assert fault.span.text and text[fault.span.column - 1 :].startswith(fault.span.text)
        is_none = fault.code == "none-value" or (fault.code == "out-of-range" and fault.message.endswith("not none"))
        return "use of none" if is_none else fault.code.replace("-", " ")


@pytest.mark.parametrize("batch", range(4))
def test_an_expression_gives_the_value_or_the_fault_that_python_gives(states, batch):
    seen = Counter()
    for seed in range(100 * batch, 100 * batch + 100):
        writer = Writer(rng := Random(seed), careless=rng.choice([0, 0.2, 0.8]))
        write = rng.choice([writer.number, writer.truth, writer.numbers, partial(writer.maybe, "number")])
        text = write(rng.randint(2, 5), {})
        for state, names in states if len(text) < 2000 else ():
            with suppress(LoneNone):
                expected = outcome_in_python(text, names)
                assert outcome(state, text) == expected, text
                seen[expected if expected is None or isinstance(expected, str) else "another value"] += 1
    assert min(seen[None], seen["use of none"]) > 20 and seen["another value"] > 300, seen


def choosing(seed):
    """A game of one decision with random conditions, and a function that lists its legal moves in Python."""
    writer = Writer(Random(seed), faultless=True)
    choices = {"card": "card", "rival": "player", "k": "number"}
    tests = [writer.truth(3, dict(list(choices.items())[: writer.rng.randint(0, 3)])) for _ in range(2)]
    when = " and ".join(f"({test})" for test in tests)
    upto = "card.value" if seed % 2 else "2"
    rules = f"""
        phases:
          only: {{turns: clockwise, actions: [pick, pass]}}
        actions:
          pass: {{}}
          pick:
            choose:
              card: hand[P1]
              rival: others
              k: 1..{upto}
            when: {when}
            do:
              - set: kept = 1000 * card.value + (100 if card.suit == moon else 0) + (20 if rival == P2 else 30) + k
        end:
          done: {{when: true}}
    """

    def moves(names):
        return [
            f"pick {card.value} {card.suit} P{rival + 1} {k}"
            for card in dict.fromkeys(names["hand"][0])
            for rival in (1, 2)
            for k in range(1, eval(upto, {"card": card}) + 1)
            if python_value(when, names | {"card": card, "rival": rival, "k": k})
        ] + ["pass"]

    return game(TABLE, DEALT, rules), moves


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_the_legal_moves_are_those_for_which_python_finds_the_condition_true(seed):
    picking, moves = choosing(seed)
    for deal in range(3):
        state = picking.start(seed=deal)
        assert legal(state) == moves(in_python(state))


@pytest.mark.parametrize("seed", range(12))
def test_a_playout_is_uniform_over_the_legal_moves(seed):
    state, rng = choosing(seed)[0].start(seed=seed), Random(seed)

    def mark_left_by(finish):
        finish(copy := state.copy())
        return copy.evaluate("kept")

    marks = [mark_left_by(lambda copy, action=action: copy.apply(action)) for action in state.legal_actions()]
    drawn = Counter(mark_left_by(lambda copy: play_out(copy, rng)) for _ in range(400 * len(marks)))
    assert sorted(drawn) == sorted(marks)
    chi_square, freedom = sum((count - 400) ** 2 / 400 for count in drawn.values()), len(marks) - 1
    assert chi_square <= freedom + 4.5 * (2 * freedom) ** 0.5


def test_the_lines_of_a_board_too_large_to_unroll_are_all_gone_through():
    board = """
        components:
          grids:
            Cell: {columns: 7, rows: 40}
          variables:
            mark: {type: 1..3, per: Cell}
        setup:
          - for: cell in Cell
            do: [{roll: "mark[cell]"}]
    """
    state = game(board, PASSING).start(seed=1)
    marks = dict(zip(state.evaluate("Cell"), state.evaluate("mark[cell] for cell in Cell"), strict=True))
    lines = [[marks[cell] for cell in line] for line in state.evaluate("lines(Cell, 3)")]
    full = state.evaluate("count(all(mark[cell] == 2 for cell in line) for line in lines(Cell, 3))")
    assert full == lines.count([2, 2, 2]) > 0
    assert state.evaluate("mark[top(line)] + len(line) for line in lines(Cell, 3)") == [each[2] + 3 for each in lines]
