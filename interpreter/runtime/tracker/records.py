"""The tracker's data: a game's `tables`, and one block of `Knowledge` for each onlooker."""

from typing import Final

from interpreter.runtime.registers import TRACKER
from interpreter.runtime.subset import Array, Record, Words

UNKNOWN: Final = -1  # in place of a kind, a position or an action


class Slot(Record):
    """A set of onlookers has a bit for each, as in `language.sight`."""

    seers: int  # who sees a piece here that has no faces
    seers_up: int
    seers_down: int
    usual_face: int
    ordered: bool
    hides: bool
    any_kind: Words  # the mask of the piece type that it holds
    evident: int  # who can tell which pieces come here between rounds: everyone, unless some may stay behind unseen


class Tables(Record):
    players: int
    width: int  # of a mask
    nobody: int  # the seers of what no seat or spectator sees: only the bit of the all-seeing onlooker
    slots: Array[Slot]
    cell_seers: Words
    cell_lasts: Words
    kind_of: Words  # by piece
    starts_in: Words
    first_of_kind: Words  # one more marks the end of the last kind


class Pool(Record):
    size: int  # in tokens; 0 if the record is free
    support: Words  # the mask of kinds of which it has any


class Clue(Record):
    """Unidentified tokens with the same mask and pool, which are alike to the onlooker. It lies on the heap."""

    mask: Words
    pool: Pool
    number: int  # of tokens
    kinds: Words  # the mask, narrowed by counting
    kind: int  # if only one is left, else UNKNOWN
    here: int  # scratch: for `counting`, its tokens in one zone; for `learning.facets`, its array of chances


class Token(Record):
    mask: Words
    pool: Pool
    seers: int  # who, to this onlooker's knowledge, has seen the piece and could follow it since
    touched: int  # the value of `acts` when it last moved, turned or was pointed at
    told: bool  # whether `heard` holds anything
    heard: Words  # for each seat in turn, the mask that `tell` has left it; empty if nothing will read it
    clue: Clue  # as `counting.deduce` last left it, unless the token is identified


class Knowledge(Record):
    bit: int  # the onlooker, as a set
    acts: int  # actions so far; those that are chosen together count as one
    phase: int
    skipped: int  # the seats that missed their latest turn
    waiting: int  # the seats whose sealed choice has yet to be carried out
    seals: int  # sealed choices so far
    any_shown: bool
    zones: Array[Array[Token]]  # by slot, bottom first; one more marks the end of the room that they share
    tokens: Array[Token]
    pools: Array[Pool]
    pool_of: Array[Pool]  # by copy of a kind, numbered as the pieces are: the pool that counts it
    shown: Words  # by piece: who sees it until the next decision, since it was shown from an unordered zone
    sealed: Words  # by seat: the action, or UNKNOWN
    sealed_at: Words  # by seat: the value of `seals` then
    unrecalled: Words  # by slot: whether what is told of a piece there is to be forgotten with the piece
    uniform: Words  # by slot: if true, its tokens are still alike after a shuffle, so that one speaks for all
    slot_touched: Words  # the value of `acts` at the latest change
    cell_touched: Words
    shown_to: Words  # by cell: to whom it is on show
    rolled: Words  # by cell: whether it has been rolled


class Spot(Record):
    """A piece in an event, as the onlooker is aware of it."""

    slot: int
    position: int  # UNKNOWN in an unordered zone
    kind: int  # UNKNOWN unless the onlooker sees it
    seers: int


tables: Final = Tables(TRACKER)
IDENTIFIED: Final = Pool(0)
"""The pool of a token whose kind is known."""
