"""Random expressions give what Python gives, whatever the compiler shares, unrolls, tabulates or slices."""

from collections import Counter, namedtuple
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter import SpecError
from tests.small_games import CARDS, PASSING, game, legal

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
"""
Card = namedtuple("Card", "value suit")


class Writer:
    """Writes one random expression in a form that is both the language and, but for `..`, Python."""

    def __init__(self, rng):
        self.rng, self.count, self.earlier = rng, 0, []

    def pick(self, depth, leaves, branches):
        return self.rng.choice(leaves if depth <= 0 or self.rng.random() < 0.15 else branches)()

    def number(self, depth, names):
        def inner():
            return self.number(depth - 1, names)

        usable = [text for text, needs in self.earlier if needs.items() <= names.items()]
        if usable and self.rng.random() < 0.2:
            return self.rng.choice(usable)
        reads = {"number": "{}", "card": "{}.value", "player": "coins[{}]"}
        leaves = ["n", "coins[P2]", "len(row)", str(self.rng.randint(0, 4))]
        leaves += [reads[sort].format(name) for name, sort in names.items()] * 3
        text = self.pick(
            depth,
            [lambda: self.rng.choice(leaves)],
            [
                lambda: f"({inner()} {self.rng.choice(['+', '+', '-', '*', '//', '%'])} {inner()})",
                lambda: f"({inner()} if {self.truth(depth - 1, names)} else {inner()})",
                lambda: f"{self.rng.choice(['min', 'max'])}({inner()}, {inner()})",
                lambda: f"abs(-{inner()})",
                lambda: f"sum({self.each(depth, names, self.number)})",
                lambda: f"count({self.each(depth, names, self.truth)})",
                lambda: f"len([{self.each(depth, names, lambda _, inside: list(inside)[-1])}])",
            ],
        )
        self.earlier.append((text, names))
        return text

    def truth(self, depth, names):
        def compared():
            op = self.rng.choice(["==", "==", "==", "!=", "<", ">=", ">"])
            cards = [name for name, sort in names.items() if sort == "card"]
            left = f"{cards[-1]}.value" if cards and self.rng.random() < 0.6 else self.number(depth - 1, names)
            return f"{left} {op} {self.number(depth - 2, names)}"

        def inner():
            return self.truth(depth - 1, names)

        return self.pick(
            depth,
            [compared],
            [
                compared,
                lambda: f"({inner()} {self.rng.choice(['and', 'or'])} {inner()})",
                lambda: f"(not {inner()})",
                lambda: f"{self.rng.choice(['any', 'all'])}({self.each(depth, names, self.truth)})",
                lambda: f"{self.number(depth - 1, names)} in [{self.each(depth, names, self.number)}]",
            ],
        )

    def each(self, depth, names, element):
        players = ["P1", *(name for name, sort in names.items() if sort == "player")]
        sources = {"Player": "player", "row": "card", f"hand[{players[-1]}]": "card", "hand[P3]": "card"}
        sources |= {"[1, 2, 3]": "number", "[n, 2]": "number"}
        source = self.rng.choice(list(sources))
        self.count += 1
        inside = names | {f"x{self.count}": sources[source]}
        clause = f"for x{self.count} in {source}"
        clause += f" if {self.truth(depth - 2, inside)}" if self.rng.random() < 0.5 else ""
        return f"{element(depth - 1, inside)} {clause}"


def in_python(state):
    def cards(zone):
        return [Card(int(text[0]), text[2:]) for text in state.evaluate(zone)]

    seats = {"P1": 0, "P2": 1, "P3": 2}
    coins, hands = state.evaluate("coins[p] for p in Player"), [cards(f"hand[{seat}]") for seat in seats]
    return seats | {
        "Player": [0, 1, 2],
        "n": state.evaluate("n"),
        "coins": coins,
        "hand": hands,
        "row": cards("row"),
        "count": sum,
    }


@pytest.fixture(scope="module")
def states():
    dealt = game(CARDS, DEALT, PASSING)
    return [(state, in_python(state)) for state in map(dealt.start, range(6))]


@settings(max_examples=250)
@given(seed=st.integers(0, 2**32))
def test_an_expression_gives_what_python_gives(states, seed):
    writer = Writer(Random(seed))
    text = writer.number(5, {}) if seed % 2 else writer.truth(5, {})
    for state, names in states if len(text) < 2000 else ():
        try:
            expected = eval(text, names)
        except ZeroDivisionError:
            with pytest.raises(SpecError, match="divides by zero"):
                state.evaluate(text)
        else:
            assert state.evaluate(text) == expected, text


def choosing(seed):
    """A game of one decision with random conditions, and a function that lists its legal moves in Python."""
    writer = Writer(Random(seed))
    choices = {"card": "card", "rival": "player", "k": "number"}
    tests = [writer.truth(3, dict(list(choices.items())[: writer.rng.randint(0, 3)])) for _ in range(2)]
    when = " and ".join(f"({test})" for test in tests).replace("//", "-").replace("%", "+")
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
            if eval(when, names | {"card": card, "rival": rival, "k": k})
        ] + ["pass"]

    return game(CARDS, DEALT, rules), moves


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
        return copy._machine.variables["kept"]

    marks = [mark_left_by(lambda copy, action=action: copy.apply(action)) for action in state.legal_actions()]
    drawn = Counter(mark_left_by(lambda copy: copy._machine.play_out(rng)) for _ in range(400 * len(marks)))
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
