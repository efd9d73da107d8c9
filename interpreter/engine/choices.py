"""The values that legal moves choose, for callers that go through all the moves of a decision."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from interpreter.engine.actions import Action
from interpreter.language.model import Field, Form, subset_of
from interpreter.language.tree import item_type
from interpreter.language.types import Piece, values_of

if TYPE_CHECKING:
    from interpreter.engine.machine import Machine


class Chosen:
    """Good for one decision.

    `Machine.choices` searches the domain of each choice, which for every move would take quadratic time. So a value is
    decoded from the id, and a piece is searched for once for each way of making the choices that it depends on.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._pieces: dict[tuple[Form, int, tuple[int, ...]], Any] = {}

    def values(self, action: Action) -> list[Any]:
        form = self._machine.game.actions.form(action.id)
        codes = form.codes(action.id)
        return [
            self.piece(action, at) if isinstance(field.type, Piece) else _decoded(field, codes[at])
            for at, field in enumerate(form.fields)
        ]

    def piece(self, action: Action, at: int) -> Any:
        form = self._machine.game.actions.form(action.id)
        codes = form.codes(action.id)
        key = form, at, tuple(codes[each] for each in form.depends_on[at])
        if key not in self._pieces:
            self._pieces[key] = self._machine.choices(action)[at]
        return self._pieces[key]


def _decoded(field: Field, code: int) -> Any:
    values = values_of(item_type(field.type))
    return subset_of(values, code) if field.naming == "subset" else values[code]
