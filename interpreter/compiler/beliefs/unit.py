"""A compilation unit with a tracker and a picture. In memory they follow the state and the game's own constants."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy

from interpreter.compiler.unit import Unit
from interpreter.ir.nodes import Function
from interpreter.runtime.beliefs.picture import picture
from interpreter.runtime.image import Image
from interpreter.runtime.sandbox import Sandbox
from interpreter.runtime.tracker.blocks import Blocks
from interpreter.runtime.tracker.records import UNKNOWN


class BeliefUnit(Unit):
    def __init__(self, game: Unit, blocks: Blocks, onlookers: int = 1) -> None:
        """It continues the unit in which the game was lowered, so it can link that code and read a waiting frame.

        It has room for the blocks of so many `onlookers`.
        """
        model, layout, pieces = game.model, game.layout, len(game.model.kind_of)
        sizes = {
            "zones": blocks.slots,
            "items": pieces,
            "faces": 2 * pieces * layout.has_faces,
            "piles": 2 * pieces * layout.has_piles,
            "places": 2 * pieces,
            "tokens": 3 * pieces,
            "unseen": model.players * blocks.width,
        }
        self.trackers = [blocks.base + number * blocks.size for number in range(onlookers)]
        """The address of each block."""
        image = Image(self.trackers[-1] + blocks.size if onlookers else blocks.base)
        lists = {name: image.zeros(size) for name, size in sizes.items()}
        self.known = blocks.tables(image)
        """The words that never change, by address."""
        super().__init__(model, layout, image.base)
        self.pool.words += image.words
        self.blocks, self.faults, self.asks = blocks, game.faults.copy(), game.asks
        self._inherited = game.pool.words[: blocks.base - game.pool.base].tobytes(), game.pool.base
        self.kinds = lists["kinds"] = self.pool.list_of([*model.kind_of, *[UNKNOWN] * pieces, *model.kind_of])
        self.known |= {picture.address_of(name): value for name, value in lists.items()}
        self.picture = copy(layout)
        """The layout in which the picture stands in for the true zones. The variables are the true ones."""
        for name in ("zones", "faces", "piles", "places"):
            setattr(self.picture, name, lists[name] >> 32)

    def link(self, entries: list[Function], mode: Mapping[int, int] = {}, *, hot: bool = False) -> Sandbox:
        sandbox = super().link(entries, {**self.known, **mode}, hot=hot)
        sandbox.mount(*self._inherited)
        return sandbox
