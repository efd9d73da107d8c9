"""Numbering the values of all choices, and lowering the code that counts them."""

from __future__ import annotations

from typing import NamedTuple

from interpreter.compiler.beliefs.strategies import Chooser
from interpreter.compiler.lowering import moves
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Register, Return
from interpreter.language.model import Field, Form, Model, piece_type
from interpreter.language.tree import item_type
from interpreter.language.types import Many, text_of, values_of
from interpreter.runtime import bundles
from interpreter.runtime.beliefs import picks

MOST_VALUES = 1000  # of a choice that is counted
_MOST_PICKS = 20_000


class Pick(NamedTuple):
    """One value of one choice. Actions of one name share their picks."""

    action: str
    choice: str
    value: str


class Picks:
    """A piece counts as its kind even if it is chosen by position, and a list counts as each of its members."""

    def __init__(self, model: Model) -> None:
        numbers: dict[Pick, int] = {}
        self.by_code: dict[Form, dict[int, list[int]]] = {}
        """For each form and each of its counted choices, the number of each value's pick."""
        for form in model.forms:
            for at, field in enumerate(form.fields):
                if len(numbers) < _MOST_PICKS and (texts := _texts(model, field)):
                    found = [numbers.setdefault(Pick(form.name, field.name, text), len(numbers)) for text in texts]
                    self.by_code.setdefault(form, {})[at] = found
        self.all = list(numbers)


def _texts(model: Model, field: Field) -> list[str]:
    if field.naming in ("kind", "position"):
        kinds = piece_type(field.type).kinds
        return [model.kinds[kind].text for kind in kinds] if len(kinds) <= MOST_VALUES else []
    values = values_of(type := item_type(field.type))
    return [text_of(type, value) for value in values] if len(values) <= MOST_VALUES else []


def counter(chooser: Chooser, numbered: Picks, counts: int) -> Function:
    """A function of a legal id and of whether it is taken. It adds to the `picks.Counts` at an address."""
    unit, id, is_taken = chooser.unit, Register("id"), Register("is_taken")
    w = Lowering(unit, unit.model.span)
    for form, offer in chooser.offers.items():
        if form not in numbered.by_code:
            continue
        with w.when(moves.is_move_of(offer, id)):
            for at, numbers in numbered.by_code[form].items():
                field, code, table = form.fields[at], moves.code_in(offer, at, id), unit.pool.list_of(numbers)
                if field.naming == "subset":
                    w.run(picks.count_members, counts, table, code, is_taken)
                    continue
                if isinstance(field.type, Many):
                    with w.temporaries():
                        goods = w.make(bundles.with_code, code, field.type.most)
                        w.run(picks.count_goods, counts, table, goods, is_taken)
                    continue
                if field.naming == "position":
                    kind = w.entry(unit.kind_of, w.call(chooser.piece(form, at), id))
                    code = a.sub(kind, piece_type(field.type).kinds.start)
                w.run(picks.count, counts, w.entry(table, code), is_taken)
            w.emit(Return(0))
    w.emit(Return(0))
    return Function("count_picks", [id, is_taken], w.body)
