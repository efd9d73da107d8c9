"""Calling a compiled module, with a memory of its own."""

from __future__ import annotations

import os
import threading
from array import array
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Final
from weakref import WeakSet

from interpreter.ir.evaluator import TrappedError, evaluate
from interpreter.ir.nodes import Function
from interpreter.runtime.registers import OUT_OF_MEMORY, RUNNING, STATE, registers
from interpreter.wasm.host import Instance, Module

FAULT: Final = registers.address_of("fault")
RESULT: Final = registers.address_of("result")
ANSWER: Final = registers.address_of("answer")
_SCRATCH = [registers.address_of(name) for name in ("heap_start", "events_start", "outcomes_start", "memory_end")]
_LEAST_SCRATCH, _MOST_SCRATCH = 2**13, 2**25  # words


class Sandbox:
    """A program and its memory. Hold the `lock` from writing a call's input until its output has been read.

    Every entry point begins with `begin_call`, and sets `registers.fault` to 0 when it is done.
    """

    def __init__(self, program: Module | list[Function], known: Mapping[int, int], base: int, constants: array[int]):
        """The `constants` are laid out from `base`, and scratch space follows them. Bare functions are evaluated."""
        self.lock = threading.Lock()
        self._instance = Instance(program) if isinstance(program, Module) else None
        self._functions = program if isinstance(program, list) else []
        self._entries: dict[int, tuple[Callable[[], object], Callable[[], None]]] = {}
        self.scratch_start, self._scratch_size = base + len(constants), 0
        self.bytes = memoryview(b"")
        self._reserve(_LEAST_SCRATCH if self._instance else _LEAST_SCRATCH // 16)
        self.words[base : self.scratch_start] = constants
        for address, value in known.items():
            self.words[address] = value
        self.main = self.entry(0)
        _SANDBOXES.add(self)

    def _reserve(self, scratch: int) -> None:
        size = self.scratch_start + scratch
        if self._instance:
            self.bytes = self._instance.reserve(size)
        else:
            self.bytes = memoryview(bytearray(self.bytes).ljust(8 * size, b"\0"))
        self.words, self._scratch_size = self.bytes.cast("q"), scratch
        for address, eighths in zip(_SCRATCH, (0, 4, 7, 8), strict=True):
            self.words[address] = self.scratch_start + scratch * eighths // 8

    def entry(self, number: int) -> Callable[[], object]:
        """Calls an entry point. If `registers.fault` is then not 0, call `recover`."""
        if number not in self._entries:
            evaluated = partial(self._evaluate, number), lambda: None
            self._entries[number] = self._instance.entry(number) if self._instance else evaluated
        return self._entries[number][0]

    def _evaluate(self, number: int) -> None:
        with suppress(TrappedError):
            evaluate(self._functions[number], [], self.words)

    def recover(self, number: int) -> bool:
        """Clean up after a fault. True if the call ran out of memory, has been given more, and must be made again."""
        self._entries[number][1]()
        if self.words[FAULT] == RUNNING:
            raise RuntimeError("compiled code trapped for no stated reason, which is a fault of the compiler")
        if self.words[FAULT] != OUT_OF_MEMORY or self._scratch_size >= _MOST_SCRATCH:
            return False
        with suppress(MemoryError):
            self._reserve(4 * self._scratch_size)
            return True
        return False

    def call(self, number: int, prepare: Callable[[], None]) -> int:
        """Have the input written, and run an entry point. Gives `registers.fault`."""
        while True:
            prepare()
            self.entry(number)()
            if not (fault := self.words[FAULT]) or not self.recover(number):
                return fault

    def mount(self, block: bytes, address: int = STATE) -> None:
        """Copy a state, or some other saved words, into memory."""
        self.bytes[8 * address : 8 * address + len(block)] = block

    def pass_words(self, values: Sequence[int], heap: int = 0) -> None:
        """Lay an input of any length in scratch space, as the array `registers.answer`, ahead of so much `heap`."""
        while len(values) > self._scratch_size // 4 or len(values) + heap > self._scratch_size // 2:
            self._reserve(4 * self._scratch_size)
        self.words[self.scratch_start : self.scratch_start + len(values)] = array("q", values)
        self.words[_SCRATCH[0]] = self.scratch_start + len(values)
        self.words[ANSWER] = self.scratch_start << 32 | len(values)

    def items(self, packed: int) -> list[int]:
        """The items of a list in memory."""
        start = packed >> 32
        return self.words[start : start + (packed & 0xFFFFFFFF)].tolist()


_SANDBOXES: WeakSet[Sandbox] = WeakSet()


def _unlock_all() -> None:
    """A thread that held a lock does not exist in a forked child."""
    for sandbox in _SANDBOXES:
        sandbox.lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_all)
