"""The features of a move: its choices, whatever they can index, and what its rehearsal comes to."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from interpreter.compiler.beliefs.lowering import ONLOOKER
from interpreter.compiler.beliefs.strategies import Chooser
from interpreter.compiler.learning.catalogue import is_scalar
from interpreter.compiler.learning.rehearsal import Rehearsal
from interpreter.compiler.learning.sensing import Sensing
from interpreter.compiler.learning.situation import Situation
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Register, Value
from interpreter.language.model import Family, Variable, Zone
from interpreter.language.program import Ask, Offer
from interpreter.language.tree import Local, Read
from interpreter.language.types import Many, Named, Number, Piece, Type, or_none, values_of
from interpreter.runtime.beliefs import picture
from interpreter.runtime.learning import facets, features
from interpreter.runtime.learning.features import NATURAL_SIZE
from interpreter.runtime.registers import NONE

_MOST_PLACES, _MOST_COLUMNS = 24, 8  # that one move's features read


class Index(NamedTuple):
    """A value with which a zone or a variable can be indexed."""

    name: str
    type: Type
    value: Value
    is_chosen: bool = True


def move_features(situation: Situation, chooser: Chooser, ask: Ask, offer: Offer) -> Function:
    """A function of a legal id of this offer."""
    w, id = Sensing(situation.unit, offer.form.span), Register("id")
    me = ask.seat.local if isinstance(ask.seat, Read) else Local("me", situation.model.player)
    choices = [choice.local for choice in offer.choices]
    chooser.bind(w, offer, [me, *choices], frozenset(choices), id)
    writer = _Writer(situation, w, offer.form.usage)
    w.run(features.flag, writer.block("", 1))
    writer.places([index for local in choices for index in writer.choice(local)])
    Rehearsal(situation, w, offer.form.usage, choices).perform(offer.body)
    return Function("move_features", [id], w.body)


class _Writer:
    def __init__(self, situation: Situation, w: Sensing, form: str) -> None:
        self.model, self.catalogue, self.sorts = situation.model, situation.catalogue, situation.tables.sorts
        self.w, self.form = w, form

    def block(self, name: str, size: int) -> int:
        return self.catalogue.block(f"{self.form}: {name}", size)

    def value(self, name: str, type: Type, value: Value) -> None:
        self.w.run(features.emit_value, *self.catalogue.value(f"{self.form}: {name}", type), value)

    def choice(self, local: Local) -> list[Index]:
        w, type, value = self.w, local.type, self.w.names[local]
        if isinstance(type, Piece):
            sort = self.sorts[type.of]
            w.run(facets.describe, self.block(f"{local.name}: {sort.name}", sort.described_size), sort.address, value)
            w.run(facets.emit_place, self.block(f"place of {local.name}", facets.PLACE_SIZE), value)
            for variable in self.model.variables_of(type.of):
                cell = a.add(w.run(picture.true_piece, value), variable.cell_of(0) + w.layout.cells)
                self.value(f"{variable.name}[{local.name}]", variable.type, Load(cell))
            return [self._attribute(local, value, name) for name in sort.values]
        if isinstance(type, Many):
            w.run(features.emit_number, self.block(f"size of {local.name}", NATURAL_SIZE), a.length_of(value))
            with w.counting(0, a.length_of(value)) as at:
                self.value(f"in {local.name}", type.item, w.entry(value, at))
            return []
        self.value(local.name, type, value)
        self._alike(local, value)
        return [Index(local.name, type, value)]

    def _attribute(self, local: Local, piece: Value, name: str) -> Index:
        """It is none if the piece is unknown."""
        assert isinstance(local.type, Piece)
        w, kinds = self.w, self.model.kinds
        values = [NONE, *(NONE if (value := kind.values.get(name)) is None else value for kind in kinds)]
        value = w.entry(w.unit.pool.list_of(values), a.add(w.entry(w.unit.kinds, piece), 1))
        return Index(f"{local.name}.{name}", or_none(local.type.of.attributes[name]), w.variable(value))

    def _alike(self, local: Local, value: Value) -> None:
        """How many pieces have the chosen value, if it can be one of their attributes."""
        w, own = self.w, values_of(local.type)
        for sort in self.sorts.values():
            for name, values in sort.values.items():
                type = sort.type.attributes[name]
                is_same = or_none(type, False) == local.type or (isinstance(type, Number) and name == local.name)
                if is_same and 0 < len(own) <= 1000 and type.__class__ is local.type.__class__:
                    table = w.unit.pool.list_of(sort.facet(name, each) if each in values else -1 for each in own)
                    with w.when(a.ge(facet := w.variable(w.entry(table, a.sub(value, int(own[0])))), 0)):
                        block = self.block(f"{sort.type.name} like {local.name}", sort.alike_size)
                        w.run(facets.emit_alike, block, sort.address, facet)

    def places(self, chosen: list[Index]) -> None:
        for index in chosen:
            self._columns(index)
        families = [*self.model.variables.values(), *self.model.zones.values()]
        places = ((family, indexes) for family in families for indexes in self._ways(family, chosen))
        for family, indexes in islice(places, _MOST_PLACES):
            name = f"{family.name}[{', '.join(index.name for index in indexes)}]"
            address: Value = 0
            with self.w.block() as missing:
                for type, index in zip(family.per, indexes, strict=True):
                    position = self.w.keep(a.sub(index.value, int(values_of(type)[0])))
                    self.w.leave_unless(missing, a.below(position, len(values_of(type))))
                    address = a.add(a.mul(address, len(values_of(type))), position)
                address = self.w.keep(a.add(address, family.base))
                self._variable(name, family, address) if isinstance(family, Variable) else self._zone(
                    name, family, address
                )

    def _columns(self, index: Index) -> None:
        columns = index.type.enum.columns.items() if isinstance(index.type, Named) else ()
        for name, (type, values) in islice((each for each in columns if is_scalar(each[1][0])), _MOST_COLUMNS):
            with self.w.when(a.ne(index.value, NONE)):
                table = self.w.unit.pool.list_of(NONE if each is None else each for each in values)
                with self.w.when(value := self.w.variable(self.w.entry(table, index.value))):
                    self.value(f"{index.name}.{name}", type, value)

    def _ways(self, family: Family, chosen: list[Index]) -> Iterator[tuple[Index, ...]]:
        """The ways to index a family that use some choice. Other indexes are seats, or variables of the right type."""
        model = self.model

        def options(type: Type) -> Iterator[Index]:
            yield from (index for index in chosen if or_none(index.type, False) == type)
            if type == model.player:
                for offset in sorted({0, 1 % model.players, model.players - 1}):
                    yield Index(f"+{offset}", type, a.rem(a.add(ONLOOKER, offset), model.players), False)
            elif isinstance(type, Named):
                for each in model.variables.values():
                    if or_none(each.type, False) == type and not each.per and each.seen_by == "everyone":
                        yield Index(each.name, type, Load(self.w.layout.cells + each.base), False)

        ways = islice(product(*map(options, family.per)), 200)
        return (way for way in ways if any(index.is_chosen for index in way))

    def _variable(self, name: str, variable: Variable, cell: Value) -> None:
        w = self.w
        with w.when(1 if variable.seen_by == "everyone" else w.run(picture.sees, cell, ONLOOKER)):
            self.value(name, variable.type, Load(a.add(cell, w.layout.cells)))

    def _zone(self, name: str, zone: Family, slot: Value) -> None:
        assert isinstance(zone, Zone)
        w, sort = self.w, self.sorts[zone.holds]
        pieces = w.variable(Load(a.add(slot, w.layout.zones)), "pieces")
        w.run(features.emit_number, self.block(f"size of {name}", NATURAL_SIZE), a.length_of(pieces))
        if zone.capacity <= 2 or zone.piles:
            with w.when(a.length_of(pieces)):
                top = w.entry(pieces, a.sub(a.length_of(pieces), 1))
                w.run(
                    facets.describe, self.block(f"top of {name}: {sort.name}", sort.described_size), sort.address, top
                )
