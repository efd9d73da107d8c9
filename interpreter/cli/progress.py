"""Progress bars, which are on standard error if that is a terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from interpreter.cli.terminal import console
from interpreter.diagnostics import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_BRIEF = 1.0  # seconds: shorter work shows no bar


def progress_bar() -> Progress:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No thread of its own to draw it, so that the workers can be forked.
    screen = console(sys.stderr)
    return Progress(
        *columns, console=screen, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
    )


@contextmanager
def counting(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes how much is done, and of how much."""
    began, bars = time.monotonic(), list["Progress"]()
    with ExitStack() as shown:

        def tick(done: int, total: int) -> None:
            if not bars and sys.stderr.isatty() and time.monotonic() - began >= _BRIEF:
                bars.append(shown.enter_context(progress_bar()))
                bars[0].add_task(printable(title), total=total)
            for bar in bars:
                bar.update(bar.task_ids[0], completed=done, refresh=True)

        yield tick
