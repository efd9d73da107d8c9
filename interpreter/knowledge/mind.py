"""What a spec's strategies and score parts are run on: the table as one seat knows it, and nothing else."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Final

from interpreter.engine import Action, Machine
from interpreter.engine.table import Table
from interpreter.knowledge.entries import is_single, kinds_in
from interpreter.knowledge.journal import checked_seat, journal_of
from interpreter.knowledge.memory import KNOWN, Token
from interpreter.knowledge.secrets import MOST_VALUES
from interpreter.language import ledger
from interpreter.language.sight import Seat
from interpreter.language.types import Piece

Odds = list[tuple[int, int]]  # kinds, each with its weight
Claim = Callable[[Any], Any]  # a function of the kind of each piece

MOST_CASES: Final = 4000  # beyond this many combinations of kinds, nothing is certain and a chance is estimated
SAMPLES: Final = 200


class Unknowable(Exception):
    """A strategy read something that its seat cannot know: a piece, or the variable whose cell is `~unknown`.

    `kinds` is the table of suppositions that lacked it, and None if it cannot be supposed.
    """

    def __init__(self, mind: Mind, unknown: int, kinds: Any) -> None:
        self.mind, self.unknown, self.kinds = mind, unknown, kinds

    def __str__(self) -> str:
        model, seat = self.mind.model, self.mind.seat
        who = f"P{seat + 1}" if isinstance(seat, int) else "a spectator"
        if self.unknown >= 0:
            what = f"know what this piece in {model.slots[self.mind.data.places[self.unknown]].name} is"
        else:
            what = f"see the variable {model.cells[~self.unknown].name}"
        if self.kinds is None:
            return f"{who} cannot {what}, which has too many values to guess: give it at most {MOST_VALUES:,}"
        return f"{who} cannot {what}: ask with certain(...), chance(...) or expected(...)"


class _TooManyCases(Exception):
    pass


class _Placed(int):
    """The number of a piece on the table, as opposed to the same number in the list of all pieces of its type."""


@cache
def _placed(pieces: int) -> list[int]:
    return [_Placed(piece) for piece in range(2 * pieces)]


class _Kinds(dict[int, int]):
    """By piece, the kinds that the seat knows or is supposing."""

    __slots__ = ("mind",)
    mind: Mind

    def __missing__(self, piece: int) -> int:
        raise Unknowable(self.mind, piece, self)


class _Sample(dict[int, int]):
    """By piece, the kinds that the seat knows. Any other is drawn when it is first read."""

    __slots__ = ("odds", "rng")
    odds: Callable[[int], Odds]
    rng: random.Random

    def __missing__(self, piece: int) -> int:
        options, weights = zip(*self.odds(piece), strict=True)
        kind: int = self.rng.choices(options, weights)[0]
        return self.setdefault(piece, kind)


class _TheirKinds(dict[int, int]):
    """By piece, the kinds that another seat knows or is supposing."""

    __slots__ = ("mind", "odds")
    mind: Mind
    odds: Callable[[int], Odds]

    def __getitem__(self, piece: int) -> int:
        if piece.__class__ is int and piece >= 0:
            return self.mind.model.kind_of[piece]
        if piece in self:
            return super().__getitem__(piece)
        options = self.odds(piece)
        if len(options) > 1:
            raise Unknowable(self.mind, piece, self)
        return options[0][0]


class Mind:
    """One seat's knowledge at one decision, in the form that compiled strategies take.

    In `data` the pieces are numbered afresh, those that the seat cannot identify from the number of pieces up.
    `K` gives the kind of each identified piece, and raises `Unknowable` for the others. It does the same for the
    value of each secret variable, under the complement of its cell; the cell itself holds `...`.
    """

    def __init__(self, state: Machine, seat: Seat) -> None:
        self.seat, self.model, self._state = checked_seat(state, seat), state.game.model, state
        self._count = journal_of(state).count(self.seat)
        self._memory = self._count.memory
        self._tokens: dict[int, Token] = {}
        self._odds: dict[Any, Odds] = {}
        self._unseen: dict[int, int] = {}
        self.K = _Kinds(enumerate(self.model.kind_of))
        self.K.mind = self
        self._true = state.table()
        self.data = self._lay_out(self._true)

    def _lay_out(self, true: Table) -> Table:
        """Of the true table this reads only what lies open: visible cells, and the faces and piles by position."""
        model, sight, masks, tokens = self.model, self._memory.sight, self._count.masks, self._tokens
        total = len(model.kind_of)
        numbers, fresh = _placed(total), total
        spare = [kind.pieces.start for kind in model.kinds]
        data = Table(self._cells(true.cells.copy()), [[] for _ in true.zones], [], [ledger.ASIDE] * (2 * total), [], [])
        for slot, ordered in sight.ordered.items():
            zone = data.zones[slot]
            for token in self._memory.zones[slot]:
                mask = token[0] if token[1] == KNOWN else masks[token[:2]]
                if mask & (mask - 1):
                    piece, fresh = fresh, fresh + 1
                else:
                    kind = mask.bit_length() - 1
                    piece, spare[kind] = spare[kind], spare[kind] + 1
                zone.append(numbers[piece])
                tokens[piece], data.places[piece] = token, slot
            if not ordered:
                zone.sort()
        if true.faces:
            data.faces = [ledger.DOWN] * (2 * total)
            for slot, usual in sight.usual_face.items():
                for piece, real in zip(data.zones[slot], true.zones[slot], strict=True):
                    data.faces[piece] = true.faces[real] if sight.ordered[slot] else usual or ledger.UP
        if true.piles:
            data.piles = [0] * (2 * total)
            for slot in (slot for slot, zone in sight.zones.items() if zone.piles):
                for piece, pile in zip(data.zones[slot], true.pile_numbers(slot), strict=True):
                    data.piles[piece] = pile
        return data

    def _cells(self, cells: list[Any]) -> list[Any]:
        secrets = self._memory.secrets
        for cell in secrets.sight.hidden_cells:
            if secrets.seers(cell) & self._memory.bit:
                self.K[~cell] = cells[cell]
            cells[cell] = ...
        return cells

    def choices(self, action: Action) -> list[Any]:
        """The values in `data` of a legal action's choices."""
        values = list(self._state.choices(action))
        for at, field in enumerate(self._state.game.actions.form(action.id).fields):
            if isinstance(field.type, Piece):
                slot = self._true.places[values[at]]
                values[at] = self.data.zones[slot][self._true.zones[slot].index(values[at])]
        return values

    def heap(self, pieces: Sequence[int], kinds: Any) -> Sequence[int]:
        """As many pieces of each kind, in any order. Of a whole pool the seat knows that, though not which is which."""
        if isinstance(kinds, _TheirKinds) or all(map(self.K.__contains__, pieces)):
            return pieces
        pools: dict[int, list[int]] = {}
        for piece in pieces:
            pools.setdefault(self._tokens[piece].pool if isinstance(piece, _Placed) else KNOWN, []).append(piece)
        heap = pools.pop(KNOWN, [])
        for pool, members in pools.items():
            counts = self._memory.pools[pool]
            if len(members) == len(set(members)) == sum(counts):
                members = [kind.pieces.start for kind in self.model.kinds for _ in range(counts[kind.index])]
            heap += members
        return heap

    def certain(self, claim: Claim) -> bool:
        return _always(claim, self._supposing(), self._own_odds, 1)

    def chance(self, claim: Claim) -> Fraction:
        return self.expected(claim)

    def expected(self, number: Claim) -> Fraction:
        try:
            return Fraction(_mean(number, self._supposing(), self._own_odds, 1))
        except _TooManyCases:
            return self._estimate(number)

    def knows(self, player: int, claim: Claim) -> bool:
        """Whether this seat can be sure that the player is sure of a claim."""
        if player == self.seat:
            return self.certain(claim)
        kinds = _TheirKinds()
        kinds.mind, kinds.odds = self, lambda piece: self._their_odds(player, piece)
        return _always(claim, kinds, kinds.odds, 1)

    def would_know(self, player: int, claim: Claim, question: Claim) -> bool:
        """Whether the player would know a claim once told the answer to a question, whatever that may be."""
        answers = set()

        def note(kinds: Any) -> bool:
            answers.add(question(kinds))
            return True

        return self.certain(note) and self.knows(player, lambda kinds: question(kinds) not in answers or claim(kinds))

    def _supposing(self) -> _Kinds:
        kinds = _Kinds(self.K)
        kinds.mind = self
        return kinds

    def _own_odds(self, piece: int) -> Odds:
        if piece < 0:
            return self._variable_odds(~piece)
        clue = self._tokens[piece][:2]
        if clue not in self._odds:
            self._odds[clue] = self._count.odds(clue)
        return self._odds[clue]

    def _variable_odds(self, cell: int) -> Odds:
        odds = self._memory.secrets.odds(cell)
        if odds is None:
            raise Unknowable(self, ~cell, None)
        return odds

    def _their_odds(self, player: int, piece: int) -> Odds:
        if piece < 0:
            is_shared = piece in self.K and self._memory.secrets.seers(~piece) >> player & 1
            return [(self.K[piece], 1)] if is_shared else self._variable_odds(~piece)
        token = self._tokens[piece]
        if token.seers >> player & 1:
            return [(self.K[piece], 1)] if piece in self.K else self._own_odds(piece)
        mask = token.heard[player] if token.heard else self._memory.sight.any_kind[self.data.places[piece]]
        if not is_single(mask):
            mask &= self._unseen_by(player)
        return [(kind, 1) for kind in kinds_in(mask)]

    def _unseen_by(self, player: int) -> int:
        """The kinds of which the player, as far as this seat can tell, has not placed every copy."""
        if player not in self._unseen:
            placed: Counter[int] = Counter()
            for piece, token in self._tokens.items():
                if token.seers >> player & 1 or (token.heard and is_single(token.heard[player])):
                    placed[self.K.get(piece, -1)] += 1
            kinds = self.model.kinds
            self._unseen[player] = sum(1 << kind.index for kind in kinds if placed[kind.index] < len(kind.pieces))
        return self._unseen[player]

    def _estimate(self, number: Claim) -> Fraction:
        rng, total = random.Random(0), 0
        for _ in range(SAMPLES):
            kinds = _Sample(self.K)
            kinds.odds, kinds.rng = self._own_odds, rng
            total += number(kinds)
        return Fraction(total, SAMPLES)


def _always(claim: Claim, kinds: dict[int, int], odds: Callable[[int], Odds], cases: int) -> bool:
    """Whether a claim holds whatever the unknown pieces that it reads may be."""
    try:
        return bool(claim(kinds))
    except Unknowable as gap:
        if gap.kinds is not kinds:
            raise
        piece = gap.unknown
    options = odds(piece)
    cases *= len(options)
    holds = cases <= MOST_CASES
    for kinds[piece], _ in options:
        if not (holds := holds and _always(claim, kinds, odds, cases)):
            break
    del kinds[piece]
    return holds


def _mean(number: Claim, kinds: dict[int, int], odds: Callable[[int], Odds], cases: int) -> Any:
    try:
        return number(kinds)
    except Unknowable as gap:
        if gap.kinds is not kinds:
            raise
        piece = gap.unknown
    options = odds(piece)
    cases *= len(options)
    if cases > MOST_CASES:
        raise _TooManyCases
    total = weights = 0
    for kinds[piece], weight in options:
        total += weight * _mean(number, kinds, odds, cases)
        weights += weight
    del kinds[piece]
    return Fraction(total, weights)
