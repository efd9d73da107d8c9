"""What every seat has seen or been told of each piece, kept cheaply enough for a learner's inner loop.

This is a coarser form of `knowledge.memory`: masks without pools, so nothing is deduced by counting. In return the
events are gone through once for all seats, and a step costs a fraction of a view. The tests hold it to the view: it
agrees on all that is in sight, and never knows more.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from interpreter.compiler import events
from interpreter.diagnostics import SpecError
from interpreter.engine import Machine, Rules
from interpreter.knowledge.entries import is_single
from interpreter.knowledge.secrets import Secrets
from interpreter.language.sight import sight_of


class _Onlookers(dict[int, tuple[int, ...]]):
    """From a set of onlookers, as `Sight` writes it, to its members."""

    def __missing__(self, bits: int) -> tuple[int, ...]:
        return self.setdefault(bits, tuple(at for at in range(bits.bit_length()) if bits >> at & 1))


class Marks:
    """Follows one play. An onlooker is the place of a bit in `Sight`: the seats, a spectator, and one who sees all.

    `masks[onlooker][piece]` holds the kinds that the piece may be. It says nothing while the piece lies unseen in an
    unordered zone, where pieces cannot be followed: `held[slot][onlooker]` then counts the kinds sure to be there.
    """

    def __init__(self, game: Rules) -> None:
        self._game, self.model, self.sight = game, game.model, sight_of(game.model)
        sight = self.sight
        self._members = _Onlookers()
        self._machine = game.traced()
        self._truth = [1 << kind for kind in self.model.kind_of]
        self._places = list(self.model.starts_in)
        self._faces = [sight.usual_face[slot] for slot in self._places]
        self.masks = [self._truth.copy() for _ in self._members[sight.everyone]]
        self.held: dict[int, dict[int, Counter[int]]] = {
            slot: {onlooker: Counter() for onlooker in self._members[sight.everyone & ~seers[None]]}
            for slot, seers in sight.slots.items()
            if not sight.ordered[slot] and seers[None] != sight.everyone
        }
        self.sealed: set[int] = set()  # the seats whose secret choice has yet to be carried out
        self.secrets = Secrets(self.model)
        for piece, slot in enumerate(self._places):
            self._arrive(piece, slot, self._faces[piece])
        self.follow(self._machine)

    def __reduce__(self) -> tuple[type[Marks], tuple[Rules]]:
        """New marks serve as well as these, since they catch up."""
        return Marks, (self._game,)

    def copy(self) -> Marks:
        twin = object.__new__(Marks)
        vars(twin).update(vars(self))
        twin._machine, twin._places, twin._faces = self._machine.copy(), self._places.copy(), self._faces.copy()
        twin.masks, twin.sealed = [masks.copy() for masks in self.masks], self.sealed.copy()
        twin.held = {slot: {each: kinds.copy() for each, kinds in held.items()} for slot, held in self.held.items()}
        twin.secrets = self.secrets.copy()
        return twin

    def follow(self, state: Machine) -> None:
        """Catch up with the play, of which this is a later state."""
        machine = self._machine
        # A fault of the spec has already been raised to whoever made the move.
        with suppress(SpecError):
            for entry in state.history[len(machine.history) :]:
                machine.step(entry)
        for event in machine.drain():
            if learner := _LEARNERS.get(event.__class__):
                learner(self, event)

    def _see(self, piece: int, seers: int) -> None:
        truth, masks = self._truth[piece], self.masks
        for onlooker in self._members[seers]:
            masks[onlooker][piece] = truth

    def _forget(self, pieces: Iterable[int], slot: int, onlookers: int) -> None:
        anything = self.sight.any_kind[slot]
        for onlooker in self._members[onlookers]:
            masks = self.masks[onlooker]
            for piece in pieces:
                masks[piece] = anything

    def _leave(self, piece: int, seers: int) -> None:
        """A piece leaves its zone for a place where these onlookers see it."""
        for onlooker, held in self.held.get(self._places[piece], {}).items():
            # One who does not see which piece leaves can be sure of one fewer of every kind.
            held -= Counter([self.model.kind_of[piece]] if seers >> onlooker & 1 else list(held))

    def _arrive(self, piece: int, slot: int, face: int | None) -> None:
        self._places[piece], self._faces[piece] = slot, face
        self._see(piece, self.sight.slots[slot][face])
        if slot in self.held:
            for onlooker, held in self.held[slot].items():
                if is_single(self.masks[onlooker][piece]):
                    held[self.model.kind_of[piece]] += 1
                self.masks[onlooker][piece] = self.sight.any_kind[slot]

    def _moved(self, event: events.Moved) -> None:
        pieces, target, face, _, _ = event
        for piece, source, _ in pieces:
            if source in self.held:
                self._leave(piece, self.sight.slots[target][face])
            self._arrive(piece, target, face)

    def _swapped(self, event: events.Swapped) -> None:
        ways = [(event.first, self._places[event.second]), (event.second, self._places[event.first])]
        if ways[0][1] != ways[1][1]:
            for piece, slot in ways:
                self._leave(piece, self.sight.slots[slot][self._faces[piece]])
            for piece, slot in ways:
                self._arrive(piece, slot, self._faces[piece])

    def _shuffled(self, event: events.Shuffled) -> None:
        slot, sight = event.slot, self.sight
        if sight.ordered[slot]:
            pieces = [piece for piece, place in enumerate(self._places) if place == slot]
            face = sight.usual_face[slot]
            self._forget(pieces, slot, sight.everyone & ~sight.slots[slot][face])
            for piece in pieces if face is not None else ():
                self._arrive(piece, slot, face)

    def _reset(self, event: events.Reset) -> None:
        sight = self.sight
        for slot in {self._places[piece] for piece in event.pieces}:
            for held in self.held.get(slot, {}).values():
                held.clear()
        for piece in event.pieces:
            slot = self.model.starts_in[piece]
            if sight.zones[slot].holds.name in sight.lasting_secrets:
                self._forget([piece], slot, sight.everyone)
            else:
                self._see(piece, sight.everyone)
            self._arrive(piece, slot, sight.usual_face[slot])
        self.sealed.clear()
        self.secrets.new_round()

    def _flipped(self, event: events.Flipped) -> None:
        if self._places[event.piece] not in self.held:
            self._arrive(event.piece, self._places[event.piece], event.face)

    def _shown(self, event: events.Shown) -> None:
        audience, loose = self.sight.audience(event.seats), dict[int, Counter[int]]()
        for piece in set(event.pieces):
            if self._places[piece] in self.held:
                loose.setdefault(self._places[piece], Counter())[self.model.kind_of[piece]] += 1
            else:
                self._see(piece, audience)
        for slot, shown in loose.items():
            for onlooker, held in self.held[slot].items():
                if audience >> onlooker & 1:
                    held |= shown

    def _told(self, event: events.Told) -> None:
        hearers = [self.masks[onlooker] for onlooker in self._members[self.sight.audience(event.seats)]]
        for piece in event.pieces:
            if self._places[piece] not in self.held:
                answer = event.kinds if event.kinds & self._truth[piece] else ~event.kinds
                for masks in hearers:
                    masks[piece] &= answer

    def _sealed(self, event: events.Sealed) -> None:
        self.sealed.add(event.seat)

    def _acted(self, event: events.Acted) -> None:
        self.sealed.discard(event.seat)


_LEARNERS: dict[type, Callable[[Marks, Any], None]] = {
    events.Moved: Marks._moved,
    events.Swapped: Marks._swapped,
    events.Shuffled: Marks._shuffled,
    events.Reset: Marks._reset,
    events.Flipped: Marks._flipped,
    events.Shown: Marks._shown,
    events.Uncovered: lambda marks, event: marks.secrets.uncover(event),
    events.Changed: lambda marks, event: marks.secrets.cover(event.cell),
    events.Rolled: lambda marks, event: marks.secrets.cover(event.cell),
    events.Told: Marks._told,
    events.Sealed: Marks._sealed,
    events.Acted: Marks._acted,
}
