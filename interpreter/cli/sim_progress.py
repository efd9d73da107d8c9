"""Running a simulation under a progress bar, which is on standard error if that is a terminal."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack

from interpreter.playtest.executors import WorkerFactory
from interpreter.playtest.sim.plan import Plan
from interpreter.playtest.sim.runner import Run, Watch, simulate
from interpreter.progress import progress_bar


def watched(title: str, plan: Plan, hire: WorkerFactory, write: Callable[[str], object] = lambda _: None) -> Run:
    bar, waiting = progress_bar(counts=True), False
    screen = bar.console

    def watcher(description: str, total: int, each: int) -> Watch:
        task = bar.add_task(description, total=total * each, visible=False)

        def watch(done: int, workers: int) -> None:
            nonlocal waiting
            if not workers and not waiting:
                screen.print("The cluster has no workers. Waiting for some; Ctrl-C stops.")
            waiting = not workers
            for other in bar.task_ids:
                bar.update(other, visible=other == task)
            bar.update(task, completed=done * each, refresh=screen.is_terminal)

        return watch

    playing = watcher(title, plan.games, len(plan.versions))
    training = watcher("Training players, which are then kept", len(plan.trainings), 1)
    with bar if screen.is_terminal else ExitStack():
        return simulate(plan, hire, playing, write, training)
