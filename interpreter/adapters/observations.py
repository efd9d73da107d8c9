"""What a seat sees and remembers, as a vector of fixed size.

Kinds come only from the seat's marks. Of the state itself only what lies open to the seat is read.
"""

from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from interpreter.adapters.layout import Block, features, layout_of
from interpreter.adapters.marks import Marks
from interpreter.adapters.traits import most_rounds, score_bounds
from interpreter.engine import Machine, Rules
from interpreter.knowledge import Seat
from interpreter.knowledge.entries import kinds_in
from interpreter.knowledge.secrets import Secrets
from interpreter.language.ledger import ACTOR, PHASE, ROUND, UP
from interpreter.language.model import Model, Variable, Zone
from interpreter.language.sight import sight_of
from interpreter.language.types import Named, PieceType

Vector = NDArray[np.float32]
Rows = Callable[[int], bytes]


class Observer:
    """Makes the observations of one game. It keeps each seat's last, and redraws only what has changed since."""

    def __init__(self, game: Rules) -> None:
        self.game = game
        self.layout = layout_of(game.model, most_rounds(game.program), score_bounds(game.program))
        self.size = max(block.stop for block in self.layout.values())
        self._rows = {name: _rows(game.model, sort) for name, sort in game.model.piece_types.items()}
        self._sheets: dict[Seat, _Sheet] = {}

    def __reduce__(self) -> tuple[type["Observer"], tuple[Rules]]:
        return Observer, (self.game,)

    def bounds(self) -> tuple[Vector, Vector]:
        """The least and the greatest that each number can be."""
        low, high = np.zeros((2, self.size), np.float32)
        for block in self.layout.values():
            low[block.start : block.stop], high[block.start : block.stop] = block.low, block.high
        return low, high

    def observe(self, state: Machine, seat: Seat, marks: Marks | None = None) -> Vector:
        """`marks` have followed this play up to now or some earlier moment. Without them it is gone through anew."""
        marks = marks or Marks(self.game)
        marks.follow(state)
        sheet = self._sheets.get(seat)
        if sheet is None or sheet.shown_to != marks.secrets.shown_to:
            sheet = self._sheets[seat] = _Sheet(self, seat, marks.secrets)
        sheet.draw(state, marks)
        return sheet.vector.copy()


def _rows(model: Model, sort: PieceType) -> Rows:
    """From a mask of kinds to the values that such a piece may have, as the bytes of a row."""
    columns = features(model, sort)

    @lru_cache(maxsize=20_000)
    def row(mask: int) -> bytes:
        possible = {pair for kind in kinds_in(mask) for pair in model.kinds[kind].values.items()}
        return array("f", [column in possible for column in columns]).tobytes()

    return row


class _Sheet:
    """One seat's vector. It is written through memoryviews, since NumPy is slow at a few numbers at a time."""

    def __init__(self, observer: Observer, seat: Seat, secrets: Secrets) -> None:
        model = observer.game.model
        self.shown_to = secrets.shown_to.copy()  # it holds for as long as the same variables are on show
        self.layout = observer.layout
        self.vector: Vector = np.zeros(observer.size, np.float32)
        self.numbers = self.vector.data
        sight = sight_of(model)
        self.onlooker, self.spectator = sight.bit(seat).bit_length() - 1, sight.bit(None).bit_length() - 1
        if isinstance(seat, int):
            self.layout["seat"].of(self.vector)[seat] = 1

        self.plain: list[tuple[int, int]] = []  # a cell, and where its number goes
        self.one_hot: list[tuple[int, int]] = [(ACTOR, self.layout["actor"].start)]
        self.nones: list[tuple[int, int]] = []
        self.lit: list[int] = []
        if "phase" in self.layout:
            self.one_hot.append((PHASE, self.layout["phase"].start))
        if "round" in self.layout:
            self.plain.append((ROUND, self.layout["round"].start))
        if "score" in self.layout:
            self.plain += zip(model.ledger["score"].addresses, _indexes(self.layout["score"]), strict=True)
        for variable in model.variables.values():
            for cell in variable.addresses:
                if secrets.seers(cell) & sight.bit(seat):
                    self._add_cell(variable, cell)

        self.zones = [
            _ZoneSheet(self, zone, slot, observer._rows[zone.holds.name], sight.slots[slot][None] & sight.bit(seat))
            for slot, zone in sight.zones.items()
        ]

    def _add_cell(self, variable: Variable, cell: int) -> None:
        name, place = f"variables.{variable.name}", cell - variable.base
        if name not in self.layout:
            return
        if isinstance(variable.type, Named):
            self.one_hot.append((cell, self.layout[name].start + place * len(variable.type.enum.values)))
        else:
            self.plain.append((cell, self.layout[name].start + place))
        if none := self.layout.get(f"{name}.none"):
            self.nones.append((cell, none.start + place))
        if seen := self.layout.get(f"{name}.seen"):
            self.vector[seen.start + place] = 1

    def draw(self, state: Machine, marks: Marks) -> None:
        table, numbers = state.table(), self.numbers
        cells = table.cells
        for cell, at in self.plain:
            numbers[at] = cells[cell] or 0
        for at in self.lit:
            numbers[at] = 0
        self.lit = [at + cells[cell] for cell, at in self.one_hot if cells[cell] is not None]
        if self.nones:
            self.lit += [at for cell, at in self.nones if cells[cell] is None]
        if marks.sealed:
            self.lit += [self.layout["sealed"].start + seat for seat in marks.sealed]
        for at in self.lit:
            numbers[at] = 1

        mine, public = marks.masks[self.onlooker].__getitem__, marks.masks[self.spectator].__getitem__
        for zone in self.zones:
            pieces = table.zones[zone.slot]
            if zone.remembered:
                zone.draw_counts(len(pieces), marks.held[zone.slot][self.onlooker].items())
            elif (masks := [*map(mine, pieces)]) != zone.masks:
                zone.draw_pieces(masks)
            if zone.public:
                _fill(zone.public, b"".join(map(zone.row, map(public, pieces))))
            if zone.up:
                _fill(zone.up, array("f", [table.faces[piece] == UP for piece in pieces]).tobytes())
            if zone.pile:
                _fill(zone.pile, array("f", table.pile_numbers(zone.slot)).tobytes())


class _ZoneSheet:
    """One zone's share of each block of its family, as bytes; empty where the family has no such block."""

    def __init__(self, sheet: _Sheet, zone: Zone, slot: int, row: Rows, seen: int) -> None:
        def share(part: str) -> memoryview:
            block = sheet.layout.get(f"zones.{zone.name}.{part}")
            if block is None:
                return memoryview(bytearray())
            length = (block.stop - block.start) // len(zone.addresses)
            return sheet.numbers[block.start + (slot - zone.base) * length :][:length].cast("B")

        self.slot, self.row, self.first_kind = slot, row, zone.holds.kinds.start
        self.remembered = not seen and not zone.ordered  # so its contents are known only as a whole
        self.masks: list[int] = []
        self.size, self.counts, self.pieces = share("size").cast("f"), share("counts"), share("pieces")
        self.public, self.up, self.pile = share("public"), share("up"), share("pile")
        self.no_counts = array("f", bytes(len(self.counts)))

    def draw_pieces(self, masks: list[int]) -> None:
        self.masks = masks
        singles = [(mask.bit_length() - 1, masks.count(mask)) for mask in set(masks) if not mask & (mask - 1)]
        self.draw_counts(len(masks), singles)
        if self.pieces:
            _fill(self.pieces, b"".join(map(self.row, masks)))

    def draw_counts(self, size: int, counts: Iterable[tuple[int, int]]) -> None:
        self.size[0] = size
        numbers = self.no_counts[:]
        for kind, count in counts:
            numbers[kind - self.first_kind] = count
        self.counts[:] = numbers.tobytes()


def _fill(target: memoryview, content: bytes) -> None:
    target[:] = content.ljust(len(target), b"\0")


def _indexes(block: Block) -> range:
    return range(block.start, block.stop)
