"""What a seat knows of the pieces: masks plus pools, worked out from its entries alone.

Each piece has a token, whose mask holds the kinds that it may be. A token that the seat has not identified belongs
to a pool, which counts how many of each kind there are among its tokens. The tokens of an unordered zone describe
its contents as a whole: some pairing of pieces with tokens fits every mask. A deduction may be missed here, but the
truth is never excluded.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any, Final, NamedTuple

from interpreter.compiler import events
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot, is_single
from interpreter.knowledge.secrets import Secrets
from interpreter.language.model import Model
from interpreter.language.sight import Seat, sight_of

KNOWN: Final = -1  # the pool of a token that has been identified
_HELD: Final = -1  # the slot of pieces on their way


class Token(NamedTuple):
    mask: int
    pool: int
    seers: int  # the seats that, to this seat's knowledge, have seen the piece and could follow it since
    heard: tuple[int, ...] | None  # for each seat, the mask that tellings have left it; None before any
    touched: int  # the number of actions there had been when it last moved, turned or was pointed at


class Memory:
    __slots__ = (
        "acts",
        "bit",
        "changed",
        "model",
        "phase",
        "pools",
        "sealed",
        "secrets",
        "sight",
        "skipped",
        "supports",
        "zones",
    )

    def __init__(self, model: Model, seat: Seat) -> None:
        self.model, self.sight = model, sight_of(model)
        self.bit = self.sight.bit(seat)
        self.zones: dict[int, list[Token]] = {slot: [] for slot in (*model.slots, _HELD)}
        self.pools: dict[int, list[int]] = {}
        self.supports: dict[int, int] = {KNOWN: -1}  # by pool: the kinds of which it has any
        self.sealed: dict[int, int | None] = {}  # by seat: the action chosen and not yet carried out
        self.changed: set[int] = set()  # the slots, and the complements of the cells, that the latest action touched
        self.secrets = Secrets(model)
        self.acts = 0
        self.phase: int | None = None
        self.skipped: frozenset[int] = frozenset()  # the seats that missed their latest turn
        for kind, slot in zip(model.kind_of, model.starts_in, strict=True):
            self.zones[slot].append(Token(1 << kind, KNOWN, self.sight.everyone, None, -1))

    def copy(self) -> Memory:
        twin = object.__new__(Memory)
        twin.model, twin.sight, twin.bit, twin.acts = self.model, self.sight, self.bit, self.acts
        twin.phase, twin.skipped, twin.secrets = self.phase, self.skipped, self.secrets.copy()
        twin.zones = {slot: zone.copy() for slot, zone in self.zones.items()}
        twin.pools = {pool: counts.copy() for pool, counts in self.pools.items()}
        twin.supports, twin.sealed, twin.changed = self.supports.copy(), self.sealed.copy(), self.changed.copy()
        return twin

    def learn(self, entry: Entry) -> None:
        if learner := _LEARNERS.get(entry.__class__):
            learner(self, entry)

    def kind_at(self, spot: Spot) -> int | None:
        """The kind of a piece, if the seat sees it or remembers it."""
        if spot.kind is not None:
            return spot.kind
        zone = self.zones[spot.slot]
        tokens = zone if spot.position is None else zone[spot.position : spot.position + 1]
        mask = reduce(or_, map(self._possible, tokens), 0)
        return mask.bit_length() - 1 if mask and is_single(mask) else None

    def _possible(self, token: Token) -> int:
        return token.mask & self.supports[token.pool]

    def _identified(self, token: Token, spot: Spot) -> Token:
        mask, pool, seers, heard, _ = token
        if spot.kind is not None and pool != KNOWN:
            counts = self.pools[pool]
            counts[spot.kind] -= 1
            mask = 1 << spot.kind
            if not counts[spot.kind]:
                self.supports[pool] ^= mask
            pool = KNOWN
        return Token(mask, pool, seers | spot.seers, heard, self.acts)

    def _pool(self, slot: int, positions: list[int]) -> None:
        """Put these tokens in one pool, together with all that share a pool with any of them."""
        zone = self.zones[slot]
        old = {zone[position].pool for position in positions}
        if len(old) == 1 and KNOWN not in old:
            return
        new = max(self.supports) + 1
        counts = [0] * len(self.model.kinds)
        for pool in old - {KNOWN}:
            counts = [a + b for a, b in zip(counts, self.pools.pop(pool), strict=True)]
        for position in positions:
            mask, pool, seers, heard, touched = zone[position]
            if pool == KNOWN:
                counts[mask.bit_length() - 1] += 1
                zone[position] = Token(mask, new, seers, heard, touched)
        if old := old - {KNOWN}:
            for tokens in self.zones.values():
                tokens[:] = [t._replace(mask=self._possible(t), pool=new) if t.pool in old else t for t in tokens]
            for pool in old:
                del self.supports[pool]
        self.pools[new] = counts
        self.supports[new] = sum(1 << kind for kind, count in enumerate(counts) if count)

    def _mix(self, slot: int, positions: list[int]) -> None:
        """Forget which of these tokens is which."""
        zone = self.zones[slot]
        if not positions:
            return
        if any(zone[at].pool != KNOWN or zone[at].mask != zone[positions[0]].mask for at in positions):
            self._pool(slot, positions)
        mask = reduce(or_, (zone[position].mask for position in positions))
        token = Token(mask, zone[positions[0]].pool, 0, None, -1)
        for position in positions:
            zone[position] = token

    def _take(self, spot: Spot) -> Token:
        zone = self.zones[spot.slot]
        if spot.position is not None:
            return self._identified(zone.pop(spot.position), spot)
        wanted = -1 if spot.kind is None else 1 << spot.kind
        for position, token in enumerate(zone):
            if token.mask == wanted:
                return self._identified(zone.pop(position), spot)
        suspects = [position for position, token in enumerate(zone) if self._possible(token) & wanted]
        if len({zone[position][:2] for position in suspects}) == 1:
            return self._identified(zone.pop(suspects[0]), spot)
        # Any suspect may be the one that left. One token goes, and the others must now cover its piece as well.
        self._pool(spot.slot, suspects)
        narrowest = min(suspects, key=lambda position: zone[position].mask.bit_count())
        gone, either = zone[narrowest], reduce(or_, (zone[position].mask for position in suspects))
        for position in suspects:
            zone[position] = zone[position]._replace(mask=zone[position].mask | gone.mask)
        del zone[narrowest]
        return self._identified(gone._replace(mask=either), spot)

    def _put(self, token: Token, slot: int, position: int | None = None) -> None:
        zone = self.zones[slot]
        if self.sight.ordered[slot]:
            zone.insert(len(zone) if position is None else position, token)
        else:
            zone.append(Token(token.mask, token.pool, self.sight.slots[slot][None], None, token.touched))
        self.changed.add(slot)

    def _look(self, spots: tuple[Spot, ...]) -> None:
        held = self.zones[_HELD]
        loose = [spot for spot in spots if spot.position is None and spot.kind is not None]
        for spot in loose:
            held.append(self._take(spot))
        for spot in reversed(loose):
            self._put(held.pop(), spot.slot)
        for spot in spots:
            if spot.position is not None:
                zone = self.zones[spot.slot]
                zone[spot.position] = self._identified(zone[spot.position], spot)
            self.changed.add(spot.slot)

    def _sealed(self, entry: entries.Sealed) -> None:
        # Actions chosen together count as one, which begins with the first choice.
        if not self.sealed:
            self._begin_action()
        self.sealed[entry.seat] = entry.action

    def _acted(self, entry: entries.Acted) -> None:
        if entry.seat in self.sealed:
            del self.sealed[entry.seat]
        else:
            self._begin_action()

    def _begin_action(self) -> None:
        self.acts += 1
        self.changed = set()

    def _turn_began(self, entry: events.TurnBegan) -> None:
        self.skipped -= {entry.seat}

    def _turn_skipped(self, entry: events.TurnSkipped) -> None:
        self.skipped |= {entry.seat}

    def _phase_began(self, entry: events.PhaseBegan) -> None:
        self.phase = entry.phase

    def _changed(self, entry: events.Changed) -> None:
        self.secrets.cover(entry.cell)
        if entry.old != entry.new:
            self.changed.add(~entry.cell)

    def _rolled(self, entry: entries.Rolled) -> None:
        self.secrets.cover(entry.cell, by_rolling=True)
        self.changed.add(~entry.cell)

    def _uncovered(self, entry: entries.Uncovered) -> None:
        self.secrets.uncover(entry)
        self.changed.update(~cell for cell in entry.cells)

    def _covered(self, entry: entries.Covered) -> None:
        self.secrets.cover(entry.cell)
        self.changed.add(~entry.cell)

    def _shuffled(self, entry: events.Shuffled) -> None:
        if self.sight.ordered[entry.slot]:
            self._mix(entry.slot, list(range(len(self.zones[entry.slot]))))
            self.changed.add(entry.slot)

    def _drew(self, entry: entries.Drew) -> None:
        if entry.spot.seers != self.sight.nobody:
            self._look((entry.spot,))

    def _moved(self, entry: entries.Moved) -> None:
        spots, target = entry.spots, entry.target
        if not spots:
            return
        first = spots[0]
        source = self.zones[first.slot]
        anonymous = first.position is None and first.kind is None and not self.sight.ordered[target]
        if anonymous and len(spots) == len(source) and all(spot == first for spot in spots):
            self.zones[first.slot] = []
            for token in source:
                self._put(token._replace(touched=self.acts), target)
            self.changed.add(first.slot)
            return
        for spot in spots:
            self._put(self._take(spot), target)
            self.changed.add(spot.slot)

    def _cleared(self, entry: entries.Cleared) -> None:
        held, any_kind = self.zones[_HELD], self.sight.any_kind
        for sort in dict.fromkeys(any_kind[spot.slot] for spot in entry.taken):
            for spot in entry.taken:
                if any_kind[spot.slot] == sort:
                    held.append(self._take(spot))
            self._mix(_HELD, list(range(len(held))))
            for spot in entry.placed:
                if any_kind[spot.slot] == sort:
                    self._put(self._identified(held.pop(), spot)._replace(touched=-1), spot.slot)
        self.sealed.clear()
        self.secrets.new_round()
        self.phase = None

    def _swapped(self, entry: entries.Swapped) -> None:
        first, second, held = entry.first, entry.second, self.zones[_HELD]
        if first.slot == second.slot:
            if first.position is None or first == second:
                return
            first, second = sorted((first, second), key=lambda spot: -(spot.position or 0))
        held.append(self._take(first))
        held.append(self._take(second))
        self._put(held.pop(0), second.slot, second.position)
        self._put(held.pop(), first.slot, first.position)

    def _flipped(self, entry: entries.Flipped) -> None:
        self._look((entry.spot,))

    def _shown(self, entry: entries.Shown) -> None:
        self._look(entry.spots)

    def _told(self, entry: entries.Told) -> None:
        if entry.answers is None:
            return
        audience, players = self.sight.audience(entry.seats), range(self.sight.players)
        loose: dict[int, list[bool]] = {}
        for spot, yes in zip(entry.spots, entry.answers, strict=True):
            self.changed.add(spot.slot)
            if spot.position is None:
                loose.setdefault(spot.slot, []).append(yes)
                continue
            zone, answer = self.zones[spot.slot], entry.kinds if yes else ~entry.kinds
            mask, pool, seers, heard, touched = zone[spot.position]
            heard = heard or (self.sight.any_kind[spot.slot],) * len(players)
            heard = tuple([heard[seat] & answer if audience >> seat & 1 else heard[seat] for seat in players])
            zone[spot.position] = Token(mask & answer, pool, seers, heard, self.acts if yes else touched)
        for slot, answers in loose.items():
            if len(answers) == len(self.zones[slot]):
                self._count(self.zones[slot], entry.kinds, sum(answers))

    def _count(self, zone: list[Token], kinds: int, matching: int) -> None:
        """Learn that exactly so many pieces of an unordered zone are of these kinds."""
        masks = [self._possible(token) for token in zone]
        matching -= sum(not mask & ~kinds for mask in masks)
        open_to_doubt = [at for at, mask in enumerate(masks) if mask & kinds and mask & ~kinds]
        if matching in (0, len(open_to_doubt)) or len({zone[at][:2] for at in open_to_doubt}) == 1:
            for rank, at in enumerate(open_to_doubt):
                zone[at] = zone[at]._replace(mask=masks[at] & (kinds if rank < matching else ~kinds))


_LEARNERS: dict[type, Callable[[Memory, Any], None]] = {
    events.PhaseBegan: Memory._phase_began,
    events.TurnBegan: Memory._turn_began,
    events.TurnSkipped: Memory._turn_skipped,
    entries.Sealed: Memory._sealed,
    entries.Acted: Memory._acted,
    events.Changed: Memory._changed,
    entries.Rolled: Memory._rolled,
    events.Shuffled: Memory._shuffled,
    entries.Drew: Memory._drew,
    entries.Moved: Memory._moved,
    entries.Cleared: Memory._cleared,
    entries.Swapped: Memory._swapped,
    entries.Flipped: Memory._flipped,
    entries.Shown: Memory._shown,
    entries.Uncovered: Memory._uncovered,
    entries.Covered: Memory._covered,
    entries.Told: Memory._told,
}
