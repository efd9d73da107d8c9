"""A progress bar on standard error, if that is a terminal."""

from __future__ import annotations

import multiprocessing
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from interpreter.diagnostics import printable


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that is told what share of the work is done. A worker process shows nothing."""
    if not (sys.stderr and sys.stderr.isatty()) or multiprocessing.parent_process():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    # It is redrawn by hand, as its own thread would keep workers from being forked.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(printable(title), total=1)
        yield lambda share: bar.update(task, completed=share, refresh=True)
