import asyncio
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from interpreter import load
from interpreter.playtest import executors
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.output.export import as_json
from interpreter.playtest.sim.plan import Plan, Version
from interpreter.playtest.sim.runner import simulate

RULES = [sys.executable, "-c", "from interpreter.cli import rules; rules()"]


@pytest.fixture
def plan(dice):
    """Two versions, with rotation, fractions and faults, of a spec whose file is gone."""
    games = [load(dice, options={"risky": risky})._rules for risky in (False, True)]
    dice.unlink()
    versions = (Version(str(at), game, ("random", "eager", "random"), 3, True) for at, game in enumerate(games))
    return Plan(tuple(versions), 300, rows=True)


def results(plan, hire, watch=lambda *_: None):
    rows = []
    run = simulate(plan, hire, watch, rows.append)
    return as_json(Account.of(run)), "".join(rows)


def killer(victim):
    """Kills a worker as soon as some of the games, but not all, are in."""

    def watch(played, _):
        if played and watch.at is None:
            watch.at = played
            os.kill(victim(), signal.SIGKILL)

    watch.at = None
    return watch


def test_results_are_identical_on_three_workers_of_which_one_is_killed(plan):
    before = set(multiprocessing.active_children())
    watch = killer(lambda: (set(multiprocessing.active_children()) - before).pop().pid)
    assert results(plan, executors.local(3), watch) == results(plan, executors.local(1))
    assert 0 < watch.at < plan.games
    assert set(multiprocessing.active_children()) == before


def test_a_dask_cluster_gives_identical_results_without_the_file_and_when_a_worker_is_killed(plan, sim):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "processes": True, "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **settings) as cluster:
        watch = killer(lambda: cluster.workers[0].pid)
        assert results(plan, executors.cluster(cluster.scheduler_address), watch) == results(plan, executors.local(1))
        assert 0 < watch.at < plan.games
        arguments = "kuhn_poker", "--games", 50, "--json"
        assert sim(*arguments, "--cluster", cluster.scheduler_address).out == sim(*arguments).out != ""


def test_a_cluster_that_does_not_answer_is_a_wrong_call_and_spares_an_older_csv(dice, sim, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "_SECONDS_TO_CONNECT", 0.2)
    (older := dice.with_name("old.csv")).write_text("kept")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = sim("dice.yaml", "--cluster", f"tcp://127.0.0.1:{closed.getsockname()[1]}", "--csv", older)
    assert (result.status, older.read_text()) == (2, "kept")
    assert "no Dask scheduler answers" in result.err


def test_an_interrupted_run_is_the_same_as_a_shorter_one(plan):
    def interrupt(played, _):
        if played > 5:
            raise KeyboardInterrupt

    summary, rows = results(plan, executors.local(1), interrupt)
    assert 5 < summary["games"] < plan.games and not summary["complete"]
    assert ({**summary, "complete": True}, rows) == results(replace(plan, games=summary["games"]), executors.local(1))


def test_ctrl_c_at_a_terminal_ends_the_progress_bar_and_prints_what_was_gathered(dice):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    arguments = [*RULES, "sim", "dice.yaml", "--games", "100000000", "--workers", "2", "--csv", "games.csv"]
    settings = {"env": {**os.environ, "TERM": "xterm"}, "start_new_session": True, "text": True}
    # A test run in the background inherits Ctrl-C as ignored.
    settings["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=terminal, **settings) as process:
        try:
            rows, deadline = dice.with_name("games.csv"), time.monotonic() + 60
            while (
                not (rows.exists() and rows.stat().st_size) and process.poll() is None and time.monotonic() < deadline
            ):
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    shown = os.read(screen, 1 << 16).decode(errors="replace")
    os.close(screen)
    os.close(terminal)
    assert process.returncode == 130
    assert f"Interrupted after {len(rows.read_text().splitlines()) - 1:,} of 100,000,000 games" in out
    assert "decisions a game" in out
    assert "Playing" in shown and "Traceback" not in shown


def test_an_agent_that_always_kills_its_worker_ends_the_run_with_a_message(dice):
    dice.with_name("crash.py").write_text("import os\nclass Bot:\n    def choose(self, seat, rng): os._exit(1)\n")
    done = subprocess.run(
        [*RULES, "sim", "dice.yaml", "--agents", "crash:Bot", "--workers", "2"], capture_output=True, text=True
    )
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "the workers failed 5 times in a row" in done.stderr
    assert "Stopped after 0 of 100 games" in done.stdout


def test_a_plain_run_imports_no_heavy_library_and_is_the_same_under_any_hash_seed(dice):
    heavy = "{'matplotlib', 'distributed', 'dask', 'numpy', 'scipy'}"
    code = f"import atexit, sys; atexit.register(lambda: print({heavy} & sys.modules.keys())); {RULES[-1]}"
    arguments = [sys.executable, "-c", code, "sim", "dice.yaml", "--games", "40", "--compare", "head_start=1", "--json"]
    first, second = (subprocess.check_output(arguments, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second and first.endswith(b"set()\n")


def test_a_scheduler_that_closes_in_mid_run_ends_it_with_one_line_and_what_was_gathered(dice):
    distributed = pytest.importorskip("distributed")
    impatient = "from interpreter.playtest import executors; executors._SECONDS_TO_CONNECT = 3; "
    command = [*RULES[:2], impatient + RULES[2], "sim", "dice.yaml", "--games", "100000000", "--csv", "rows.csv"]
    here = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}

    # A LocalCluster would wait half a minute for the closed scheduler as it ends.
    async def close_in_mid_run():
        async with distributed.Scheduler(port=0, **here) as scheduler, distributed.Worker(scheduler.address, **here):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            with subprocess.Popen([*command, "--cluster", scheduler.address], **pipes) as process:
                try:
                    while process.poll() is None and not dice.with_name("rows.csv").exists():
                        await asyncio.sleep(0.05)
                    await scheduler.close()
                    return *await asyncio.to_thread(process.communicate, timeout=120), process.returncode
                finally:
                    process.kill()

    out, err, status = asyncio.run(close_in_mid_run())
    (line,) = err.splitlines()
    assert status == 1 and line.startswith("error: the cluster was lost")
    assert f"Stopped after {len(dice.with_name('rows.csv').read_text().splitlines()) - 1:,} of" in out


@pytest.mark.parametrize(("platform", "workers"), [("win32", 61), ("linux", 64)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch, platform, workers):
    monkeypatch.setattr(executors, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(executors, "_pool", lambda count: count)
    assert executors.local(64)() == workers
