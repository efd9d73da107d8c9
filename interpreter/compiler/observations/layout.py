"""The shape of an observation: named blocks of one flat vector, derived from the spec. See docs/research.md."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Any

from interpreter.compiler.observations.bounds import most_rounds, score_bounds
from interpreter.language.model import Family, Model, Variable, Zone
from interpreter.language.program import Program
from interpreter.language.types import Named, Number, PieceType, may_be_none, text_of, values_of

LARGEST = 10_000_000  # numbers in one observation

Axis = tuple[str, ...]


@dataclass(frozen=True)
class Block:
    """One named part of an observation. `axes` labels each index of each dimension."""

    start: int
    axes: tuple[Axis, ...]
    low: int = 0
    high: int = 1

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes)) or (1,)

    @property
    def stop(self) -> int:
        return self.start + prod(self.shape)

    def of(self, observation: Any) -> Any:
        """This block of an observation, or of each one in a batch, in its own shape."""
        return observation[..., self.start : self.stop].reshape(*observation.shape[:-1], *self.shape)


Sketch = tuple[str, tuple[Axis, ...], int, int]  # a block's name, axes and bounds


def layout_of(program: Program) -> dict[str, Block]:
    """The blocks in order. Raises ValueError if they are too large."""
    model, blocks, start = program.model, {}, 0
    for name, axes, low, high in _sketches(model, most_rounds(program), score_bounds(program)):
        if all(axes):
            blocks[name] = Block(start, axes, low, max(high, low + 1))
            start = blocks[name].stop
    if start > LARGEST:
        name = max(blocks, key=lambda name: prod(blocks[name].shape))
        raise ValueError(
            f"an observation of {model.name} would hold {start:,} numbers, and the limit is {LARGEST:,}. "
            f"The largest part is {name}: give zones a `capacity`, or `ordered: false`"
        )
    return blocks


def features(model: Model, sort: PieceType) -> list[tuple[str, Any]]:
    """Each attribute with each value that some piece has, in the spec's order and with none last."""
    kinds = [model.kinds[kind] for kind in sort.kinds]
    return [
        (name, value)
        for name in sort.attributes
        for value in sorted({kind.values[name] for kind in kinds}, key=lambda value: (value is None, value))
    ]


def _sketches(model: Model, rounds: int, score: tuple[int, int]) -> Iterator[Sketch]:
    seats = model.player.enum.values
    yield "seat", (seats,), 0, 1
    yield "actor", (seats,), 0, 1
    yield "phase", (tuple(model.phases),), 0, 1
    if model.simultaneous:
        yield "sealed", (seats,), 0, 1
    if model.has_rounds:
        yield "round", (), 0, rounds
        if model.parts:
            yield "score", (seats,), *score
    for variable in model.variables.values():
        yield from _variable(variable)
    for zone in model.zones.values():
        yield from _zone(model, zone)


def _places(family: Family) -> tuple[Axis, ...]:
    return tuple(tuple(text_of(type, value) for value in values_of(type)) for type in family.per)


def _variable(variable: Variable) -> Iterator[Sketch]:
    name, places = f"variables.{variable.name}", _places(variable)
    match variable.type:
        case Named(enum):
            yield name, (*places, enum.values), 0, 1
        case Number(low, high):
            yield name, places, min(0, low), max(0, high)
            if may_be_none(variable.type):
                yield f"{name}.none", places, 0, 1
        case _:
            yield name, places, 0, 1
    if variable.seen_by != "everyone":
        yield f"{name}.seen", places, 0, 1


def _zone(model: Model, zone: Zone) -> Iterator[Sketch]:
    name, places, sort = f"zones.{zone.name}", _places(zone), zone.holds
    kinds = [model.kinds[kind] for kind in sort.kinds]
    yield f"{name}.size", places, 0, zone.capacity
    copies = max((len(kind.pieces) for kind in kinds), default=0)
    yield f"{name}.counts", (*places, tuple(kind.text for kind in kinds)), 0, copies
    if not zone.ordered:
        return
    positions = tuple(str(position + 1) for position in range(zone.capacity))
    values = tuple(f"{key}={text_of(sort.attributes[key], value)}" for key, value in features(model, sort))
    yield f"{name}.pieces", (*places, positions, values), 0, 1
    if zone.seen_by in ("owner", "others"):
        yield f"{name}.public", (*places, positions, values), 0, 1
    if sort.has_faces:
        yield f"{name}.up", (*places, positions), 0, 1
    for variable in model.variables_of(sort) if zone.can_be_open else ():
        values_had = values_of(variable.type)
        none = values_had[0] - 1 if may_be_none(variable.type) else 0
        yield (
            f"{name}.variables.{variable.name}",
            (*places, positions),
            min(0, values_had[0], none),
            max(0, values_had[-1]),
        )
    if zone.piles:
        yield f"{name}.pile", (*places, positions), 0, zone.capacity
