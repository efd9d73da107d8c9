"""What a seat knows of the secret variables, worked out from its entries alone."""

from __future__ import annotations

from interpreter.compiler import events
from interpreter.knowledge import entries
from interpreter.language.model import Model
from interpreter.language.sight import sight_of


class Secrets:
    """It learns from events as well as from entries, since who is shown a variable, and when, is known to all."""

    __slots__ = ("model", "rolled", "shown_to", "sight")

    def __init__(self, model: Model) -> None:
        self.model, self.sight = model, sight_of(model)
        self.shown_to: dict[int, int] = {}  # by cell: the onlookers to whom it is on show
        self.rolled: set[int] = set()

    def copy(self) -> Secrets:
        twin = object.__new__(Secrets)
        twin.model, twin.sight = self.model, self.sight
        twin.shown_to, twin.rolled = self.shown_to.copy(), self.rolled.copy()
        return twin

    def uncover(self, happening: entries.Uncovered | events.Uncovered) -> None:
        for cell in happening.cells:
            self.shown_to[cell] = self.shown_to.get(cell, 0) | self.sight.audience(happening.seats)

    def cover(self, cell: int, *, by_rolling: bool = False) -> None:
        self.shown_to.pop(cell, None)
        if by_rolling:
            self.rolled.add(cell)

    def new_round(self) -> None:
        self.shown_to = {cell: seers for cell, seers in self.shown_to.items() if cell not in self.sight.passing_cells}
        self.rolled -= self.sight.passing_cells

    def seers(self, cell: int) -> int:
        """The onlookers who see a variable now."""
        return self.sight.cells[cell] | self.shown_to.get(cell, 0)
