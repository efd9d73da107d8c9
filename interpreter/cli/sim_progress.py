"""Running a simulation under a progress bar, which is on standard error if that is a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import ExitStack

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from interpreter.cli.terminal import console
from interpreter.playtest.executors import Hire
from interpreter.playtest.sim.plan import Plan
from interpreter.playtest.sim.runner import Run, Watch, simulate


def watched(title: str, plan: Plan, hire: Hire, write: Callable[[str], object] = lambda _: None) -> Run:
    screen, waiting = console(sys.stderr), False
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No thread of its own to draw it, so that the workers can be forked.
    bar = Progress(
        *columns, console=screen, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
    )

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
