"""Progress bars, which are on standard error if that is a terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Protocol

from interpreter.diagnostics import printable

if TYPE_CHECKING:
    from rich.progress import Progress


class Tick(Protocol):
    def __call__(self, done: float, total: float = 1, /) -> None:
        """Say how much of the work is done."""


def progress_bar(*, counts: bool) -> Progress:
    """One that counts shows how many things are done, and any other a percentage."""
    from rich import progress
    from rich.console import Console

    amount = progress.MofNCompleteColumn() if counts else progress.TaskProgressColumn()
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        amount,
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True),
        auto_refresh=False,  # a thread to draw it would keep workers from being forked
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


@contextmanager
def showing_progress(title: str, *, after: float = 0) -> Iterator[Tick]:
    """A bar for one piece of work, which appears only `after` so many seconds. A worker process shows none."""
    from multiprocessing import parent_process

    is_seen = sys.stderr and sys.stderr.isatty() and not parent_process()
    began, bars = time.monotonic(), list["Progress"]()
    with ExitStack() as shown:

        def tick(done: float, total: float = 1, /) -> None:
            if is_seen and not bars and time.monotonic() - began >= after:
                bars.append(shown.enter_context(progress_bar(counts=False)))
                bars[0].add_task(printable(title), total=total)
            for bar in bars:
                bar.update(bar.task_ids[0], completed=done, refresh=True)

        yield tick
