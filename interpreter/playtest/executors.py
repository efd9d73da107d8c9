"""The places where work is done: this process, a pool of processes, or a Dask cluster. Each is a standard Executor."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_SECONDS_TO_CONNECT = 10
_MOST_ON_WINDOWS = 61  # processes in a ProcessPoolExecutor


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: Callable[[], int]  # asked again and again, since a cluster may grow and shrink


WorkerFactory = Callable[[], AbstractContextManager[Workers]]
"""Gives workers for the length of a `with`, and is called again if they fail."""


class NoCluster(Exception):
    """No Dask scheduler answers at the address."""


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def local(workers: int) -> WorkerFactory:
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    return _here if workers == 1 else partial(_pool, workers)


def cluster(address: str) -> WorkerFactory:
    return partial(_cluster, address)


def side_by_side(jobs: Sequence[Callable[[], T]], workers: int) -> Generator[T, None, None]:
    """The result of each job, in order. The jobs need not pickle, and their results must.

    They are shared out only where a worker can be forked, since starting Python afresh takes longer than a short job.
    """
    done = 0
    if min(workers, len(jobs)) > 1 and _can_fork():
        _INHERITED[:] = jobs
        # What a killed worker leaves undone is done here, as is everything where no pool can be made: on a system
        # without semaphores, ProcessPoolExecutor raises NotImplementedError.
        with suppress(BrokenExecutor, NotImplementedError, OSError), _pool(min(workers, len(jobs))) as pool:
            for result in pool.executor.map(_inherited_job, range(len(jobs))):
                yield result
                done += 1
    yield from (job() for job in jobs[done:])


_INHERITED: list[Callable[[], Any]] = []  # the latest jobs, where a forked worker finds them


def _inherited_job(index: int) -> Any:
    return _INHERITED[index]()


def _can_fork() -> bool:
    """A fork inherits this process's caches, but is safe only if no other thread may hold a lock."""
    return sys.platform == "linux" and threading.active_count() == 1


class _Inline(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        # A worker may be started here, and inherits the mask: so a Ctrl-C cannot catch it before it is prepared.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _here() -> Iterator[Workers]:
    yield Workers(_Inline(), lambda: 1)


@contextmanager
def _pool(workers: int) -> Iterator[Workers]:
    method = "fork" if _can_fork() else "spawn"
    others = set(multiprocessing.active_children())
    pool = _Pool(workers, multiprocessing.get_context(method), prepare_worker)
    try:
        yield Workers(pool, lambda: workers)
    except BaseException:
        # The pool would finish the batches that have begun, and one game of slow bots can take minutes.
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    import distributed

    connect: Any = distributed.Client
    # The client logs tracebacks from its own thread when it loses the scheduler, which the caller reports in a line.
    disabled = logging.root.manager.disable
    logging.disable()
    try:
        try:
            client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise NoCluster(f"no Dask scheduler answers at '{address}': {error}") from None
        with client:
            yield Workers(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
    finally:
        logging.disable(disabled)
