"""Many games stepped in one call, in the manner of Gymnasium's vector environments and of Pgx. See docs/research.md."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from interpreter.engine import IllegalAction, Rules, lookup
from interpreter.engine.batches import Machines


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """Arrays with a row for each game. They are the caller's own: no later step changes them."""

    # Of the decision that is next. Where a game has just ended, that is the first of a new game.
    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    actors: NDArray[np.int64]
    seeds: NDArray[np.int64]
    # Of the move that was made.
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]


class Batch:
    """Games that are stepped together. One that ends is replaced at once. `Game.batch` makes one."""

    __slots__ = ("_machines", "_ready", "_rows", "_seeds")

    def __init__(self, rules: Rules, size: int, /) -> None:
        if not _is_whole(size) or size < 1:
            raise ValueError(f"the size of a batch is a whole number from 1 up, not {size!r}")
        self._machines = Machines(rules, operator.index(size))
        self._rows, self._seeds, self._ready = np.arange(size), Random(), False

    @property
    def size(self) -> int:
        return self._machines.size

    @property
    def layout(self) -> Mapping[str, Any]:
        """The blocks of an observation, by name."""
        return self._machines.layout.copy()

    def reset(self, seed: int | Sequence[int] | NDArray[np.integer[Any]] | None = None) -> Step:
        """Begin every game anew, from one seed for the whole batch or from a seed for each game.

        Later resets without a seed follow from this one.
        """
        machines = self._machines
        with machines.sandbox.lock:
            seeds, self._ready = self._first_seeds(seed), False
            return self._results(machines.reset(seeds))

    def _first_seeds(self, seed: Any) -> NDArray[np.integer[Any]]:
        if np.ndim(seed):
            seeds = self._one_each(seed, "seeds")
            if seeds.min() < 0 or seeds.max() >= 2**63:
                raise ValueError("the seed of a game is a whole number from 0 to 2**63 - 1")
            self._seeds.seed(seeds.astype("<u8").tobytes())
            return seeds
        if seed is not None:
            if not _is_whole(seed):
                raise TypeError(f"a seed is a whole number, or a list of one for each game, not {seed!r}")
            self._seeds.seed(operator.index(seed))
        return np.array([self._seeds.getrandbits(63) for _ in range(self.size)])

    def step(self, actions: ArrayLike) -> Step:
        """Make one move in every game, given by its id.

        Raises IllegalAction, leaving all the games untouched, or SpecError if the spec faults in any of them.
        """
        machines, ids = self._machines, self._one_each(actions, "actions")
        with machines.sandbox.lock:
            if not self._ready:
                raise RuntimeError("the games have not begun, or their last step was cut short: call reset()")
            if ids.min() < 0 or ids.max() >= machines.game.action_count or not machines.masks[self._rows, ids].all():
                self._refuse(ids.tolist())
            self._ready = False
            return self._results(machines.step(ids))

    def _one_each(self, values: ArrayLike, what: str) -> NDArray[np.integer[Any]]:
        numbers = np.asarray(values)
        if numbers.shape != (self.size,):
            raise ValueError(f"{what} must have the shape ({self.size},), one for each game, not {numbers.shape}")
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"{what} must be integers of at most 64 bits, not {numbers.dtype}")
        return numbers

    def _refuse(self, ids: list[int]) -> NoReturn:
        machines, count = self._machines, self._machines.game.action_count
        number, id = next((at, id) for at, id in enumerate(ids) if not (0 <= id < count and machines.masks[at, id]))
        reason = f"actions are the whole numbers from 0 to {count - 1}"
        if 0 <= id < count:
            reason = "its mask rules it out"
            try:
                lookup.find(machines.machine(number), machines.game.action(id))
            except IllegalAction as refusal:
                reason = str(refusal)
        raise IllegalAction(f"action {id} in game {number} of the batch: {reason}")

    def _results(self, observations: NDArray[np.float32]) -> Step:
        machines, self._ready = self._machines, True
        return Step(
            observations,
            machines.masks.copy(),
            machines.actors.copy(),
            machines.seeds.copy(),
            machines.rewards.astype(np.float32),
            machines.ended.astype(np.bool_),
        )

    def __repr__(self) -> str:
        return f"<Batch of {self.size:,}: {self._machines.game}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a batch cannot be pickled or copied: send its game, and make another batch from that")


def _is_whole(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)
