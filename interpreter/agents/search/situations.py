"""What a seat sees of a state, as a key for the tree. It is far cheaper than a view, and forgets more."""

from __future__ import annotations

from collections.abc import Hashable

from interpreter.engine import Machine
from interpreter.language.ledger import ACTOR, DECISIONS, NEXT_TURN, ROUND
from interpreter.language.model import Model
from interpreter.language.sight import sight_of


class Situations:
    def __init__(self, model: Model) -> None:
        sight, seats = sight_of(model), range(model.players)
        self.all_open = not (any(sight.hides.values()) or sight.hidden_cells or model.simultaneous)
        """Whether nothing is ever hidden, so that a key stands for exactly one state."""
        self._kind_of = model.kind_of
        points = [cell for part in model.parts.values() for cell in part.addresses]
        public = [ACTOR, DECISIONS, ROUND, NEXT_TURN, *(points if self.all_open else ())]
        self._cells = [public + [cell for cell, seers in sight.cells.items() if seers >> seat & 1] for seat in seats]
        self._seen: list[list[int]] = [[] for _ in seats]
        self._unseen: list[list[int]] = [[] for _ in seats]
        self._by_face: list[list[tuple[int, dict[int | None, bool]]]] = [[] for _ in seats]
        for slot, by_face in sight.slots.items():
            for seat in seats:
                sees = {face: bool(seers >> seat & 1) for face, seers in by_face.items()}
                if sight.usual_face[slot] is not None and sight.ordered[slot]:
                    self._by_face[seat].append((slot, sees))
                else:
                    (self._seen if sees[None] else self._unseen)[seat].append(slot)

    def key(self, state: Machine, seat: int) -> Hashable:
        table, kind = state.table(), self._kind_of.__getitem__
        cells, faces, data = table.cells, table.faces, table.zones
        key: list[object] = [state.question, *map(cells.__getitem__, self._cells[seat]), *state.offer, None]
        for slot in self._seen[seat]:
            key += map(kind, data[slot])
            key.append(None)
        key += [len(data[slot]) for slot in self._unseen[seat]]
        for slot, sees in self._by_face[seat]:
            key += [(faces[piece], sees[faces[piece]] and kind(piece) + 1) for piece in data[slot]]
            key.append(None)
        if self.all_open:
            key += (*state.pending, *table.piles)
        return tuple(key)
