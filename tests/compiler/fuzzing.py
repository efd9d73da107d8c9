"""Plays generated specs with every optimisation, and with each switched off, and verifies the IR on the way.

For a long run: python -m tests.compiler.fuzzing FIRST_SEED COUNT
"""

import sys
from contextlib import contextmanager
from random import Random

from interpreter import SpecError
from interpreter.compiler import entries
from interpreter.engine import Rules
from interpreter.ir.nodes import reachable
from interpreter.ir.verifier import verify
from interpreter.runtime.linking import disabled_passes, optimised
from interpreter.spec import parse_spec
from tests.compatibility.generator import generate

PASSES = ("lines", "tabulation", "fusion", "hoisting", "folding", "inlining")


@contextmanager
def without(*passes):
    disabled_passes.update(passes)
    try:
        yield
    finally:
        disabled_passes.clear()


def behaviour(spec):
    """All that a game does in each mode, up to its first fault there."""
    game, seen = Rules(spec), []
    compiled = game.compiled
    entry = entries.step(compiled.unit, compiled.game)
    for function in (*reachable([entry]), *reachable(optimised([entry], compiled.unit.registers(), hot=True))):
        verify(function)

    def traced():
        state, rng = game.traced(), Random(1)
        while not state.over and len(state.history) < 200:
            seen.append((state.offer, state.odds, state.drain()))
            state.step(rng.choice(state.offer or [~code for code in state.odds]))
        seen.append(state.table())

    for mode in (traced, lambda: seen.append(game.playouts(5, seed=1))):
        try:
            mode()
        except SpecError as error:
            seen.append((error.diagnostics[0].code, str(error.diagnostics[0].span)))
    return repr(seen)


def differences(text):
    """The sets of passes without which a spec behaves otherwise."""
    spec = parse_spec(text, "fuzzed.yaml")
    expected, found = behaviour(spec), []
    for passes in (*((name,) for name in PASSES), PASSES):
        with without(*passes):
            found += [passes] * (behaviour(spec) != expected)
    return found


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    played = failed = 0
    for seed in range(first, first + count):
        try:
            found = differences(generate(seed))
        except SpecError:
            continue
        played, failed = played + 1, failed + bool(found)
        if found:
            print(f"seed {seed} differs without: {found}", flush=True)
    print(f"{played} specs, {failed} with a difference")
    sys.exit(bool(failed))
