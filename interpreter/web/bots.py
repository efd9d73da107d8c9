"""Where bots think: the quick ones in a thread, and those that search or train in processes of their own."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from interpreter.agents.deciding import AgentError, decide
from interpreter.agents.learned import cache
from interpreter.agents.learned.schedule import Player
from interpreter.agents.names import make_agent, needs_default_player, parts_of
from interpreter.engine import Machine, Rules
from interpreter.playtest.executors import prepare_worker

# More than there are cores, so that the system shares them out and one long search does not hold up the next.
_PROCESSES = 8

T = TypeVar("T")


class Thinkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._trainings: dict[Path, asyncio.Future[Player]] = {}  # those under way; tables of one game share one

    async def choose(self, agent: str, state: Machine, humans: Sequence[int], seed: int) -> str:
        """The agent's move in a state that nobody else uses. Raises AgentError or SpecError."""
        if await run_in_threadpool(self.must_learn, agent, state.game):
            await self._learn(state.game)
        if parts_of(agent)[0] != "search" or len(state.offer) == 1:
            return await run_in_threadpool(_choose, agent, state, humans, seed)
        return await self._apart(agent, partial(_choose, agent, state, humans, seed))

    @staticmethod
    def must_learn(agent: str, game: Rules) -> bool:
        return needs_default_player(agent, game) and cache.cached_player(game, 0) is None

    async def _learn(self, game: Rules) -> None:
        if (path := cache.cache_path(game, 0)) not in self._trainings:
            self._trainings[path] = asyncio.ensure_future(
                self._apart("learned", partial(cache.default_player, game, 0))
            )
            self._trainings[path].add_done_callback(lambda _: self._trainings.pop(path))
        cache.remember(game, await asyncio.shield(self._trainings[path]))

    async def _apart(self, agent: str, job: Callable[[], T]) -> T:
        for _ in range(2):
            if self._pool is None:
                self._pool = ProcessPoolExecutor(_PROCESSES, multiprocessing.get_context("spawn"), _settle_in)
            pool = self._pool
            try:
                return await asyncio.wrap_future(pool.submit(job))
            except BrokenProcessPool:
                if self._pool is pool:
                    self._pool = None
        raise AgentError(f"the process in which '{agent}' was thinking was ended, twice")

    def close(self) -> None:
        for training in list(self._trainings.values()):
            training.cancel()
        if pool := self._pool:
            # Else the server could not exit before the longest search had ended.
            for process in list(pool._processes.values()):
                process.terminate()
            pool.shutdown(cancel_futures=True)


def _choose(agent: str, state: Machine, humans: Sequence[int], seed: int) -> str:
    return str(decide(make_agent(agent, state.game, humans), state, seed))


def _settle_in() -> None:
    """Give way to the server, leave Ctrl-C to it, and do not outlive it even if it is killed."""
    prepare_worker()
    if hasattr(os, "nice"):
        os.nice(15)
