"""Where bots think: the quick ones in a thread, and those that search in processes of their own."""

import asyncio
import multiprocessing
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from starlette.concurrency import run_in_threadpool

from interpreter.agents.deciding import AgentError, decide
from interpreter.agents.names import make_agent
from interpreter.engine import Machine
from interpreter.playtest.executors import prepare_worker

# More than there are cores, so that the system shares them out and one long search does not hold up the next.
_PROCESSES = 8


class Thinkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, agent: str, state: Machine, humans: Sequence[int], seed: int) -> str:
        """The agent's move in a state that nobody else uses. Raises AgentError or SpecError."""
        if not agent.startswith("search") or len(state.offer) == 1:
            return await run_in_threadpool(_choose, agent, state, humans, seed)
        for _ in range(2):
            if self._pool is None:
                self._pool = ProcessPoolExecutor(_PROCESSES, multiprocessing.get_context("spawn"), _settle_in)
            pool = self._pool
            try:
                return await asyncio.wrap_future(pool.submit(_choose, agent, state, humans, seed))
            except BrokenProcessPool:
                if self._pool is pool:
                    self._pool = None
        raise AgentError(f"the process in which '{agent}' was thinking was ended, twice")

    def close(self) -> None:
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
