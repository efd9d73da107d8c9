"""Stepping many games natively. Their inputs and outputs are arrays in the sandbox's memory."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interpreter.compiler.observations.batches import link
from interpreter.compiler.observations.layout import layout_of
from interpreter.compiler.observations.plan import size_of, words_of
from interpreter.diagnostics import SpecError, counted
from interpreter.engine.machine import Machine, Rules
from interpreter.ir.locking import compiling
from interpreter.runtime.batches import MOST_SKIPPED, batch
from interpreter.runtime.play import DECISIONS
from interpreter.runtime.registers import STATE
from interpreter.runtime.sandbox import FAULT

_AT = {name: batch.address_of(name) for name in batch.FIELDS}


class Machines:
    """Its arrays are views. Hold the sandbox's lock from a call until they have been copied."""

    def __init__(self, game: Rules, size: int) -> None:
        """Raises ValueError if they would take too much memory."""
        self.game, self.size, self.layout = game, size, layout_of(game.program)
        with compiling():
            self.sandbox = link(game.compiled, self.layout, size)
        self._find_arrays()

    def _find_arrays(self) -> None:
        """Again whenever the memory has grown, since it may have moved."""
        words, size = self.sandbox.words, self.size
        memory = np.frombuffer(self.sandbox.bytes, np.int64)

        def table(name: str, width: int) -> NDArray[Any]:
            return memory[words[_AT[name]] :][: size * width].reshape(size, width)

        self._actions, self.seeds, self.actors, self.ended = (
            memory[words[_AT[name]] >> 32 :][:size] for name in ("actions", "seeds", "actors", "ended")
        )
        self.rewards, self._states = table("rewards", self.game.players), table("states", words[_AT["state_room"]])
        self.masks = table("masks", words[_AT["blank_mask"]] & 0xFFFFFFFF).view(np.bool_)[:, : self.game.action_count]
        vectors = memory[words[_AT["vectors"]] >> 32 :][: words[_AT["vectors"]] & 0xFFFFFFFF]
        self._vectors = vectors.reshape(-1, words_of(self.layout)).view(np.float32)[:, : size_of(self.layout)]

    def reset(self, seeds: NDArray[Any]) -> NDArray[np.float32]:
        """Begin the games of these seeds. Gives the observations, as `step` does."""
        self._find_arrays()  # an interrupt may have come just as the memory grew
        self.seeds[:], self.ended[:], self.rewards[:] = seeds, 0, 0
        return self._run(resetting=True)

    def step(self, actions: NDArray[Any]) -> NDArray[np.float32]:
        """Make these moves, which must be legal. After any exception the games have to be reset."""
        self._actions[:] = actions
        return self._run(resetting=False)

    def _run(self, *, resetting: bool) -> NDArray[np.float32]:
        sandbox, words = self.sandbox, self.sandbox.words
        words[_AT["game"]] = words[_AT["skipped"]] = 0
        words[_AT["resetting"]] = words[_AT["beginning"]] = resetting
        observations, first = np.empty((self.size, self._vectors.shape[1]), np.float32), 0
        while first < self.size:
            words[_AT["first"]], words[_AT["work"]] = first, 0
            sandbox.main()
            if words[FAULT]:
                if not sandbox.recover(0):
                    raise self._fault()
                words = sandbox.words
                self._find_arrays()
            elif words[_AT["skipped"]] == MOST_SKIPPED:
                raise ValueError(f"{MOST_SKIPPED:,} games of {self.game.name} in a row ended before any decision")
            stop = words[_AT["game"]]
            observations[first:stop], first = self._vectors[: stop - first], stop
        return observations

    def _fault(self) -> SpecError:
        words = self.sandbox.words
        number, decisions = words[_AT["game"]], counted(words[DECISIONS], "decision")
        note = f"in game {number} of the batch, whose seed is {self.seeds[number]}, after {decisions}"
        found = self.game.compiled.unit.error(self.sandbox).diagnostics
        return self.game.blamed(SpecError(*(replace(each, notes=(*each.notes, note)) for each in found)))

    def machine(self, number: int) -> Machine:
        """One of the games as it stands, without its history."""
        machine, state = Machine(self.game), self._states[number]
        machine.block, machine.actor = state[: state[0] - STATE].tobytes(), int(self.actors[number])
        machine.offer = self.masks[number].nonzero()[0].tolist()
        return machine
