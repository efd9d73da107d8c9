"""Encoding the observations of single states."""

from __future__ import annotations

from functools import cache

from interpreter.compiler.observations.layout import layout_of
from interpreter.compiler.observations.plan import add_plan, has_public, size_of, words_of
from interpreter.engine.beliefs import Known
from interpreter.engine.loading import Loaded
from interpreter.engine.position import Position
from interpreter.runtime.image import Image
from interpreter.runtime.linking import compile_module
from interpreter.runtime.observations import observe, observe_public
from interpreter.runtime.sandbox import ANSWER, RESULT, Sandbox
from interpreter.runtime.translation import routine
from interpreter.wasm.host import Module


@cache
def _module() -> Module:
    """It serves every game."""
    return compile_module([routine(observe), routine(observe_public)], {})


class Encoder:
    def __init__(self, game: Loaded) -> None:
        """Raises ValueError if an observation would be too large."""
        self.layout = layout = layout_of(game.program)
        self.size, self.has_public = size_of(layout), has_public(layout)
        blocks = game.compiled.beliefs.blocks
        image = Image(blocks.base + blocks.size)
        self._vector = image.zeros(words_of(layout)) >> 32
        known = game.compiled.layout.registers | add_plan(image, blocks, layout)
        self._sandbox = Sandbox(_module(), known, image.base, image.words)

    def encode(self, state: Position, known: Known, spectator: Known | None) -> bytearray:
        """The bytes of a vector of float32. A spectator is needed if it `has_public`."""
        sandbox, address, start = self._sandbox, known.blocks.base, 8 * self._vector
        with sandbox.lock:
            sandbox.mount(state.block)
            sandbox.words[RESULT], sandbox.words[ANSWER] = address, self._vector
            sandbox.mount(known.block, address)
            sandbox.main()
            if spectator:
                sandbox.mount(spectator.block, address)
                sandbox.entry(1)()
            return bytearray(sandbox.bytes[start : start + 4 * self.size])
