"""Sharing a plan's games out in batches, and adding up what comes back, in the order of the seeds."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field

from interpreter.diagnostics import SpecError
from interpreter.engine import Rules
from interpreter.interrupts import uninterrupted
from interpreter.playtest.executors import NoCluster, WorkerFactory, Workers
from interpreter.playtest.sim.plan import Plan
from interpreter.playtest.sim.tally import Batch, Tally, play_batch

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 1000  # games, of all versions together
_AHEAD = 8  # batches for each worker that may be finished and waiting for an earlier one
_ATTEMPTS = 5  # in a row, that gather nothing


@dataclass
class Run:
    """The sums of the first `played` games of each version."""

    plan: Plan
    tallies: list[Tally]
    doubts: dict[tuple[int, int], str | None] = field(default_factory=dict)
    """For each finished training, by its version's index and its seed: why it seems not to have learnt the game."""
    played: int = 0
    interrupted: bool = False
    failure: str | None = None  # why the workers could not go on


Watch = Callable[[int, int], None]
"""Is told now and then how many games have been played, or players trained, and how many workers there are."""


def simulate(
    plan: Plan,
    hire: WorkerFactory,
    watch: Watch = lambda *_: None,
    write: Callable[[str], object] = lambda _: None,
    watch_training: Watch = lambda *_: None,
) -> Run:
    """Play the plan, giving `write` its CSV rows. Ctrl-C, or workers that keep failing, end it with what was gathered.

    Raises NoCluster if there never were any workers to hire, and SpecError if a game cannot be learnt.
    """
    run, failures = Run(plan, [Tally() for _ in plan.versions]), 0
    try:
        while run.played < plan.games and run.failure is None:
            before = run.played, len(run.doubts)
            try:
                with hire() as workers:
                    _train(run, workers, watch_training)
                    _gather(run, workers, watch, write)
            except NoCluster as error:
                if not failures:
                    raise
                run.failure = f"the cluster was lost in mid-run, and {error}"
            except _Lost as error:
                # A game depends on its seed alone, so whatever was lost is simply played again.
                failures = 1 if (run.played, len(run.doubts)) > before else failures + 1
                if failures == _ATTEMPTS:
                    run.failure = f"the workers failed {_ATTEMPTS} times in a row, last with {error}"
    except KeyboardInterrupt:
        run.interrupted = run.played < plan.games
    return run


class _Lost(Exception):
    """A batch did not come back."""


@contextmanager
def _may_be_lost() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise _Lost(f"{type(error).__name__}: {error}".removesuffix(": ")) from error


def _train(run: Run, workers: Workers, watch: Watch) -> None:
    """The workers train side by side, and then find each other's players in the cache."""
    waiting = deque(job for job in run.plan.trainings if job not in run.doubts)
    running: dict[Future[str | SpecError | None], tuple[int, int]] = {}
    while waiting or running:
        with _may_be_lost():
            watch(len(run.doubts), count := workers.count())
            if waiting and len(running) < max(1, count):
                at, seed = waiting.popleft()
                running[workers.executor.submit(_learn, run.plan.versions[at].game, seed)] = at, seed
            is_busy = not waiting or len(running) >= count
            done = wait(running, timeout=0.5 * is_busy, return_when=FIRST_COMPLETED).done
            results = {running.pop(future): future.result() for future in done}
        for job, result in results.items():
            if isinstance(result, SpecError):
                raise result
            run.doubts[job] = result


def _learn(game: Rules, seed: int) -> str | SpecError | None:
    from interpreter.agents.learned.cache import default_player

    try:
        return default_player(game, seed, lambda share: None).doubt
    except SpecError as error:
        return error


def _gather(run: Run, workers: Workers, watch: Watch, write: Callable[[str], object]) -> None:
    plan, pending = run.plan, deque[tuple[range, Future[Batch]]]()
    start, size, count, counted = run.played, 1, 0, float("-inf")
    while run.played < plan.games:
        with _may_be_lost():
            if time.monotonic() - counted > 1:
                count, counted = workers.count(), time.monotonic()
            running = [future for _, future in pending if not future.done()]
            while start < plan.games and len(running) < 2 * count and len(pending) < _AHEAD * count:
                # Smaller towards the end, so that the workers finish together.
                share = max(1 + size // 8, (plan.games - start) // (2 * count))
                numbers = range(start, min(plan.games, start + min(size, share)))
                covered = [frozenset(tally.covered) for tally in run.tallies]
                pending.append((numbers, future := workers.executor.submit(play_batch, plan, numbers, covered)))
                start = numbers.stop
                if future.done():
                    break
                running.append(future)
        if not pending:
            time.sleep(0.2)
        elif not pending[0][1].done():
            wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
        while pending and pending[0][1].done():
            numbers, future = pending.popleft()
            with _may_be_lost():
                batch = future.result()
            with uninterrupted():  # so that a batch is counted whole or not at all
                write(batch.rows)
                for tally, more in zip(run.tallies, batch.tallies, strict=True):
                    tally.add(more)
                run.played = numbers.stop
            fitting = int(len(numbers) * _BATCH_SECONDS / max(batch.seconds, 1e-6))
            size = max(1, min(fitting, 8 * len(numbers), _LARGEST_BATCH // len(plan.versions)))
        watch(run.played, count)
