"""Compiled games run wherever Python does: without the binding's private names, in little address space, after a fork,
in spawned workers and from several threads. They let a Ctrl-C through."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from interpreter import SpecError, load
from interpreter.wasm import host
from tests.small_games import CARDS, PASSING, game

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs fork, and Linux's limits")


def played(loaded, seed):
    state, rng = loaded.start(seed=seed), Random(seed)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
    return state.record(), state.scores, loaded.playouts(20, seed=seed)


def test_the_direct_call_is_used_and_the_public_one_gives_the_same(monkeypatch):
    expected = played(direct := load("leduc_poker"), 1)
    assert direct._rules.compiled.stepping.main.func is not host._public_call

    def gone():
        raise AttributeError

    monkeypatch.setattr(host, "_c_api", gone)
    assert played(public := load("leduc_poker"), 1) == expected
    assert public._rules.compiled.stepping.main.func is host._public_call
    with pytest.raises(SpecError, match="divides by zero"):
        game(CARDS, PASSING).start(seed=1).evaluate("1 // n")


def test_threads_that_share_a_game_get_the_results_of_one():
    expected = [played(hearts, seed) for hearts in [load("hearts", variants=["one_hand"])] for seed in range(24)]
    shared, interval = load("hearts", variants=["one_hand"]), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(lambda seed: played(shared, seed), range(24))) == expected
    finally:
        sys.setswitchinterval(interval)


def run(script, tmp_path):
    (tmp_path / "script.py").write_text(f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r})\n{script}")
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@linux_only
def test_many_games_run_in_2_gb_of_addresses_and_in_forked_and_spawned_workers(tmp_path):
    script = """
import multiprocessing, resource
from interpreter import load

def decisions(game):
    return game.playouts(50, seed=1).decisions + load("pig").playouts(5, seed=1).decisions

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    games = [load("kuhn_poker") for _ in range(8)]
    print(*{decisions(game) for game in games})
    for method in ("fork", "spawn"):
        with games[0]._rules.compiled.playouts.lock, multiprocessing.get_context(method).Pool(1) as pool:
            print(pool.apply(decisions, (games[0],)))
"""
    here, forked, spawned = run(script, tmp_path)
    assert here == forked == spawned


@linux_only
def test_ctrl_c_stops_playouts_that_would_take_for_ever(tmp_path):
    script = """
import signal
from interpreter import load

game = load("tic_tac_toe")
game.playouts(1)
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
try:
    game.playouts(10**15)
except KeyboardInterrupt:
    print(game.playouts(3).games)
"""
    assert run(script, tmp_path) == ["3"]


def test_threads_may_be_the_first_of_a_process_to_compile_the_same_code(tmp_path):
    script = """
from concurrent.futures import ThreadPoolExecutor
from interpreter import load

def uses(game):
    return [
        lambda: game.start(seed=1).view(0),
        lambda: game.playouts(5, seed=1),
        lambda: game.batch(2).reset(seed=1).observations.tolist(),
    ] * 2

sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(6) as pool:
    found = list(pool.map(lambda use: use(), uses(load("hanabi"))))
print(found == [use() for use in uses(load("hanabi"))])
"""
    assert run(script, tmp_path) == ["True"]
