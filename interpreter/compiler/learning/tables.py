"""Describing a game's pieces, zones and variables to the runtime, in the records of `runtime.learning.records`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, product

from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.layout import first_word
from interpreter.compiler.learning.catalogue import Catalogue, text_at
from interpreter.compiler.learning.harvest import Condition
from interpreter.ir.arithmetic import float_word, signed
from interpreter.ir.nodes import LANES
from interpreter.language.model import Family, Model, Zone
from interpreter.language.types import PieceType, text_of, values_of
from interpreter.runtime.image import Image
from interpreter.runtime.learning import facets, hints
from interpreter.runtime.learning.features import NATURAL_SIZE
from interpreter.runtime.learning.records import ROW, Gauge, Group, Shelf, Sort, learner
from interpreter.runtime.registers import NONE

_MOST_FACETS = 64  # of one attribute; its other values share them
_MOST_ATTRIBUTES = 6
_MOST_PLACES = 1000  # of a family whose every place has features
_FEW_PIECES = 8  # the capacity of a zone whose pieces are described one by one
_MANY_ZONES = 3  # of one seat, from which on its pieces are also counted as a whole
_LINEAR_UNITS = 4
_NO_VALUE = NONE + 1

GroupKey = tuple[Zone | PieceType, int | None]
"""A family of zones, or all that hold a type of piece; and their owner, counted from the actor."""


@contextmanager
def constants(unit: BeliefUnit) -> Iterator[Image]:
    """An image that becomes the next words of the unit's pool, to which nothing else may be added meanwhile."""
    image = Image(unit.pool.base + len(unit.pool.words))
    image.zeros(-image.end % 8)  # to the start of a line of the cache
    yield image
    unit.pool.words += image.words


@dataclass
class Facets:
    """The facets of one type of piece."""

    type: PieceType
    conditions: list[Condition]
    values: dict[str, list[int | None]]  # by attribute, those that any piece has
    groups: list[GroupKey] = field(default_factory=list)
    address: int = 0  # of its `Sort`

    def __post_init__(self) -> None:
        self.bounds = list(accumulate((min(_MOST_FACETS, len(each)) for each in self.values.values()), initial=0))
        self.outcomes = facets.CONDITION_SIZE * len(self.conditions)
        self.size = self.bounds[-1] + self.outcomes
        self.name = " / ".join([self.type.name, *(text_at(each.expr.origin) for each in self.conditions)])

    def facet(self, attribute: str, value: int | None) -> int:
        return self.bounds[list(self.values).index(attribute)] + self.values[attribute].index(value) % _MOST_FACETS

    @property
    def facets_size(self) -> int:
        """Of the block of `facets.emit_facets`."""
        return self.size + facets.ATTRIBUTE_SIZE * len(self.values) + facets.GRADES * self.outcomes

    @property
    def alike_size(self) -> int:
        return facets.ALIKE_SIZE * len(self.groups)

    @property
    def described_size(self) -> int:
        return self.facets_size + self.alike_size * len(self.values)


class Tables:
    def __init__(self, unit: BeliefUnit, catalogue: Catalogue, conditions: dict[PieceType, list[Condition]]) -> None:
        self.unit, self.model, self.catalogue = unit, unit.model, catalogue
        model = unit.model
        self.sorts = {
            type: Facets(type, conditions.get(type, []), _attribute_values(model, type))
            for type in model.piece_types.values()
        }
        for zone in model.zones.values():
            owners = range(model.players) if model.player in zone.per else [] if zone.per else [None]
            self.sorts[zone.holds].groups += [(zone, owner) for owner in owners]
        for type, sort in self.sorts.items():
            if sum(owner == 0 for _, owner in sort.groups) >= _MANY_ZONES:
                sort.groups += [(type, owner) for owner in range(model.players)]
        self._groups: dict[GroupKey, int] = {}
        with constants(unit) as image:
            floor = _row(image, [-1e30] * _LINEAR_UNITS + [0.0] * (LANES - _LINEAR_UNITS))
            fields = {"floor": floor, "scratch": image.zeros(2 * ROW) >> 32} | self._pieces(image)
            fields |= {
                "gauges": image.array([image.array(list(self._gauges(image, seat))) for seat in range(model.players)]),
                "shelves": image.array(
                    [image.array(list(self._shelves(image, seat))) for seat in range(model.players)]
                ),
                "owners": image.array(_owner(model, slot) for slot in range(unit.blocks.slots)),
            }
        self.known = {learner.address_of(name): value for name, value in fields.items()}

    def _pieces(self, image: Image) -> dict[str, int]:
        model, width = self.model, self.unit.blocks.width
        by_kind: list[int] = []
        for sort in self.sorts.values():
            masks, scales = [0] * sort.size, [0.0] * sort.bounds[-1]
            for kind in (model.kinds[index] for index in sort.type.kinds):
                own = [sort.facet(name, kind.values[name]) for name in sort.values]
                by_kind.append(image.array([*own, *[sort.bounds[-1]] * 2 * len(sort.conditions)]))
                for facet, (name, values) in zip(own, sort.values.items(), strict=True):
                    masks[facet] |= 1 << kind.index
                    scales[facet] = _scale(kind.values[name], values)
            for group in sorted(sort.groups, key=lambda group: isinstance(group[0], Zone)):  # wholes first
                self._group(image, sort, *group)
            groups = [self._groups[group] for group in sort.groups]
            sort.address = image.record(
                Sort,
                size=sort.size,
                fixed=sort.bounds[-1],
                bounds=image.array(sort.bounds),
                scales=image.array(map(float_word, scales)),
                masks=image.array(signed(mask >> 64 * at) for mask in masks for at in range(width)),
                groups=image.array(groups),
            )
        return {
            "sorts": image.array(sort.address for sort in self.sorts.values()),
            "sort_of": image.array(self.sorts[kind.type].address for kind in model.kinds),
            "facets": image.array(by_kind),
            "left": image.zeros(len(model.kinds)),
            "alive": image.zeros(width),
        }

    def _group(self, image: Image, sort: Facets, zone: Zone | PieceType, owner: int | None) -> None:
        name = f"{zone.name}{'' if owner is None else f' of +{owner}'}: {sort.name}"
        block = self.catalogue.block(name, sort.size + NATURAL_SIZE * len(sort.values))
        whole = self._groups.get((sort.type, owner), 0)
        self._groups[zone, owner] = image.record(Group, counts=image.zeros(sort.size), block=block, whole=whole)

    def _places(self, family: Family, seat: int) -> Iterator[tuple[int, str, int | None]]:
        """Each place's address, its name with seats counted from this one, and its owner counted likewise."""
        model = self.model
        if len(family.addresses) > _MOST_PLACES:
            return
        for address, key in zip(family.addresses, product(*map(values_of, family.per)), strict=True):
            pairs = list(zip(family.per, key, strict=True))
            seats = [(value - seat) % model.players for type, value in pairs if type == model.player]
            texts = (
                f"+{(value - seat) % model.players}" if type == model.player else text_of(type, value)
                for type, value in pairs
            )
            yield address, f"{family.name}[{', '.join(texts)}]", seats[0] if seats else None

    def _gauges(self, image: Image, seat: int) -> Iterable[int]:
        model = self.model
        kept = ["starter", *["phase"] * (len(model.phases) > 1), *["round", "score"] * model.has_rounds]
        gauges = {}
        for variable in (*map(model.ledger.__getitem__, kept), *model.variables.values()):
            is_board = len(variable.addresses) > model.players
            usual = _NO_VALUE if not is_board else first_word(variable)
            for cell, name, _ in sorted(self._places(variable, seat), key=lambda place: place[1]):
                block, coding = self.catalogue.value(name, variable.type)
                is_secret = variable.seen_by != "everyone"
                gauges[name] = image.record(
                    Gauge, cell=cell, block=block, coding=coding, usual=usual, is_secret=is_secret
                )
        return gauges.values()

    def _shelves(self, image: Image, seat: int) -> Iterator[int]:
        model, block, first_sizes = self.model, self.catalogue.block, Counter(self.model.starts_in)
        for zone in model.zones.values():
            sort = self.sorts[zone.holds]
            for slot, name, owner in sorted(self._places(zone, seat), key=lambda place: place[1]):
                group, is_small = self._groups.get((zone, owner), 0), zone.capacity <= _FEW_PIECES
                blocks = {"block": block(f"size of {name}", NATURAL_SIZE + 1)}
                if zone.seen_by == "others" and zone.ordered and owner and sort.conditions:
                    blocks["hints_block"] = block(f"heard of {name}: {sort.name}", hints.AWARENESS_SIZE * sort.outcomes)
                elif zone.ordered and (group or is_small) and not (zone.shuffled or zone.seen_by == "others"):
                    size = sort.described_size if group else sort.facets_size
                    blocks["top_block"] = block(f"top of {name}: {sort.name}", size)
                elif is_small and not group:
                    blocks["pieces_block"] = block(f"pieces in {name}: {sort.name}", sort.facets_size)
                yield image.record(Shelf, slot=slot, sort=sort.address, group=group, usual=first_sizes[slot], **blocks)


def _attribute_values(model: Model, type: PieceType) -> dict[str, list[int | None]]:
    """Only the attributes in which pieces differ."""
    found = {name: {model.kinds[kind].values[name] for kind in type.kinds} for name in type.attributes}
    varied = [(name, values) for name, values in found.items() if len(values) > 1][:_MOST_ATTRIBUTES]
    return {name: sorted(values, key=lambda value: (value is None, value)) for name, values in varied}


def _scale(value: int | None, values: list[int | None]) -> float:
    """From -1 for the least value to 1 for the greatest."""
    numbers = [each for each in values if each is not None]
    return 0.0 if value is None else 2 * (value - numbers[0]) / max(1, numbers[-1] - numbers[0]) - 1


def _owner(model: Model, slot: int) -> int:
    place = model.slots.get(slot)
    return -1 if place is None or place.owner is None else place.owner


def _row(image: Image, lanes: list[float]) -> int:
    pairs = zip(lanes[::2], lanes[1::2], strict=True)
    return image.array(signed(float_word(high) << 32 | float_word(low)) for low, high in pairs) >> 32
