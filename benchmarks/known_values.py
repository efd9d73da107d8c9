"""The classic games' tree sizes, information states and values, against the published figures.

The tests check the counts too. Solving Leduc poker closely takes a minute or two, and is done only here.

    python benchmarks/known_values.py
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from interpreter import State, load
from interpreter.api import machine_of


def children(state: State) -> Iterator[State]:
    for outcome in state.chance_outcomes():
        (child := state.copy()).apply_chance(outcome)
        yield child
    for action in state.legal_actions():
        (child := state.copy()).apply(action)
        yield child


def levels(spec: str) -> Iterator[list[tuple[State, int]]]:
    """The positions at each depth from 1, each with the number of move sequences that reach it."""
    level = [(load(spec).start(chance="manual"), 1)]
    while level:
        states: dict[object, State] = {}
        ways: Counter[object] = Counter()
        for state, number in level:
            for child in children(state):
                position = machine_of(child).situation()
                states.setdefault(position, child)
                ways[position] += number
        yield (level := [(state, ways[position]) for position, state in states.items()])


def results(spec: str) -> dict[str, int]:
    """How many complete games end in each way."""
    found: Counter[str] = Counter()
    for level in levels(spec):
        for state, ways in level:
            if state.over:
                found[f"P{state.winners[0] + 1}" if state.winners else "drawn"] += ways
    return {"games": found.total(), **found}


def sequences(spec: str, depth: int) -> list[int]:
    """How many move sequences there are of each length. Those of the greatest are counted and not made."""
    found = [level for _, level in zip(range(depth - 1), levels(spec), strict=False)]
    last = sum(ways * len(state.legal_actions()) for state, ways in found[-1])
    return [*(sum(ways for _, ways in level) for level in found), last]


def information(spec: str, *variants: str) -> dict[str, int]:
    """An information state is the log of the seat that decides."""
    logs, ends, pending = set(), 0, [load(spec, variants=variants).start(chance="manual")]
    while pending:
        state = pending.pop()
        ends += state.over
        if state.actor is not None:
            logs.add((state.actor, json.dumps(state.log(state.actor))))
        pending += children(state)
    return {"information states": len(logs), "terminal histories": ends}


class Count(NamedTuple):
    name: str
    measure: Callable[[], Any]
    known: Any


COUNTS = [
    Count(
        "tic-tac-toe",
        lambda: results("tic_tac_toe"),
        {"games": 255_168, "P1": 131_184, "P2": 77_904, "drawn": 46_080},
    ),
    Count("connect four", lambda: sequences("connect_four", 7), [7, 49, 343, 2_401, 16_807, 117_649, 823_536]),
    Count("Reversi", lambda: sequences("reversi", 7), [4, 12, 56, 244, 1_396, 8_200, 55_092]),
    Count("chess", lambda: sequences("chess", 4), [20, 400, 8_902, 197_281]),
    Count("Kuhn poker", lambda: information("kuhn_poker"), {"information states": 12, "terminal histories": 30}),
    Count("Leduc poker", lambda: information("leduc_poker"), {"information states": 936, "terminal histories": 5_520}),
    Count(
        "Leduc poker without suits",
        lambda: information("leduc_poker", "no_suits"),
        {"information states": 288, "terminal histories": 1_116},
    ),
]


def solve(spec: str, iterations: int, *variants: str) -> tuple[float, float]:
    """The first player's value and the exploitability after so many iterations of OpenSpiel's C++ CFR+."""
    import pyspiel

    from interpreter.adapters import openspiel

    game = pyspiel.convert_to_cached_tree(openspiel.load(spec, variants=variants))
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
    return value, pyspiel.exploitability(game, policy)


def main() -> int:
    wrong = 0
    for name, measure, known in COUNTS:
        found = measure()
        wrong += found != known
        print(f"{name}: {found}, {'as known' if found == known else f'but {known} is known'}", flush=True)
    for spec, iterations, known in (("kuhn_poker", 2000, -1 / 18), ("leduc_poker", 2000, -0.0856064)):
        value, exploitability = solve(spec, iterations)
        wrong += abs(value - known) > 1e-5
        print(f"{spec}: value {value:.6f}, known {known:.6f}; exploitability {exploitability:.6f}", flush=True)
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
