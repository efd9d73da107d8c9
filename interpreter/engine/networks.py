"""A trained network, and its opinion of one decision."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from interpreter.engine.beliefs import Known, mount
from interpreter.engine.position import Position
from interpreter.runtime.learning.records import ROW, Decision, Option
from interpreter.runtime.sandbox import RESULT, Sandbox


@dataclass(frozen=True)
class Network:
    weights: bytes  # little-endian floats, feature by feature, as the game's catalogue numbers them
    mean_square: float  # of the final leads in its training; its values count leads in units of the root of this

    def mount(self, sandbox: Sandbox, address: int) -> None:
        """Copy it into a sandbox whose lock is held, unless it is there already."""
        if (mounted := _MOUNTED.setdefault(sandbox, {})).get(address) is not self:
            sandbox.mount(self.weights, address)
            mounted[address] = self


_MOUNTED: WeakKeyDictionary[Sandbox, dict[int, Network]] = WeakKeyDictionary()


class Opinion(NamedTuple):
    move: int  # the id that was drawn
    chances: dict[int, float]  # by id
    features: list[list[int]]  # those of the state, and then of each move


def consult(state: Position, network: Network, known: Known, luck: int) -> Opinion:
    """The decision of the actor, whose knowledge this is."""
    (_, sandbox), (address,) = state.game.compiled.learning.adviser

    def prepare() -> None:
        sandbox.pass_words(state.offer)
        mount(sandbox, state, known)
        sandbox.words[RESULT] = luck

    with sandbox.lock:
        network.mount(sandbox, address)
        if sandbox.call(0, prepare):
            raise MemoryError
        words, decision, stride = sandbox.words, sandbox.words[RESULT], Option.SIZE + ROW
        first = decision + Decision.SIZE + ROW
        options = range(first, first + stride * words[decision + Decision.FIELDS["options"]], stride)
        id, chance, features = (Option.FIELDS[name] for name in ("id", "chance", "features"))
        lists = [words[decision + Decision.FIELDS["features"]], *(words[option + features] for option in options)]
        return Opinion(
            words[words[decision + Decision.FIELDS["picked"]] + id],
            {words[each + id]: struct.unpack_from("<f", sandbox.bytes, 8 * (each + chance))[0] for each in options},
            list(map(sandbox.items, lists)),
        )
