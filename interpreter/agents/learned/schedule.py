"""The course of a training."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from interpreter.engine import Rules
from interpreter.engine.networks import Network
from interpreter.engine.training import Settings, finished, train, untrained

METHOD = 1
DEFAULT_WORK = 20_000_000_000

Workers = Callable[[Sequence[Callable[[], Any]]], Iterable[Any]]
"""Gives the result of each job, in order. The jobs and their results can be pickled."""

Watcher = Callable[[float], None]
"""Is told what share of the work is done."""


@dataclass(frozen=True)
class Player:
    network: Network
    seed: int
    games: int  # of its training
    doubt: str | None  # why it seems not to have learnt the game


def in_turn(jobs: Sequence[Callable[[], Any]]) -> Iterable[Any]:
    return (job() for job in jobs)


def learn(game: Rules, seed: int, work: int, watch: Watcher = lambda share: None, workers: Workers = in_turn) -> Player:
    checkpoint = untrained(game, seed)
    for stint in range(20):
        settings = Settings(0.003, 0.02, 0.9, 500, max(0.0, 1 - stint / 10))
        checkpoint, results = train(game, checkpoint, settings, seed * 1000 + stint, work // 20)
        watch((stint + 1) / 20)
    return Player(finished(checkpoint), seed, int(checkpoint.moments["games"]), None)
