"""The table as one onlooker knows it. Of the true state it reads only what lies open: faces and piles by position.

Its pieces are numbered afresh, in three runs that are each as long as the list of all pieces:

1. pieces on the table whose kind is known, each with the number of some copy of that kind;
2. pieces on the table whose kind is unknown;
3. pieces that stand only for their kind, which everyone knows, such as those in the list of all cards.
"""

from typing import Final

from interpreter.language.ledger import DOWN
from interpreter.runtime.lists import copy_items, copy_of, sort
from interpreter.runtime.registers import BELIEFS, allocate, registers, zeros
from interpreter.runtime.subset import Array, Record, Words, as_array, native, start, word
from interpreter.runtime.tracker.counting import deduce, kind_of
from interpreter.runtime.tracker.masks import clear, has
from interpreter.runtime.tracker.records import IDENTIFIED, UNKNOWN, Clue, Knowledge, Pool, Token, tables
from interpreter.runtime.zones import position_of


class Picture(Record):
    me: Knowledge  # `TRUTH` if it shows the true table
    onlooker: int  # the position of its bit
    clues: Array[Clue]
    surveyed: int  # the seats for which `unseen` is up to date
    # Of the game.
    zones: Array[Words]
    items: Words  # the room that the zones share
    faces: Words  # by piece, as the rest are
    piles: Words
    places: Words
    kinds: Words  # UNKNOWN in the second run
    tokens: Array[Token]  # `NO_TOKEN` for a number that is not on the table
    unseen: Words  # for each seat in turn, the mask of kinds of which it has not placed every copy


picture: Final = Picture(BELIEFS)
TRUTH: Final = Knowledge(0)
NO_TOKEN: Final = Token(0)


@native
def lay_out(me: Knowledge, onlooker: int) -> None:
    picture.me, picture.onlooker, picture.surveyed = me, onlooker, 0
    if me is TRUTH:
        copy_items(start(picture.zones), as_array(word(registers.zones[: len(picture.zones)])))
        copy_items(start(picture.faces), registers.faces)
        copy_items(start(picture.piles), registers.piles)
        copy_items(start(picture.places), registers.places)
        return
    picture.clues = deduce(me)
    spare, fresh, used = copy_of(tables.first_of_kind), len(me.tokens), 0
    clear(as_array(word(picture.tokens[:fresh])))
    for piece in range(len(picture.faces)):
        picture.faces[piece] = DOWN
    for slot in range(len(picture.zones)):
        tokens = me.zones[slot]
        zone = picture.items[used : used + len(tokens)]
        picture.zones[slot] = zone
        used += len(zone)
        for at in range(len(zone)):
            kind, piece = kind_of(tokens[at]), fresh
            if kind == UNKNOWN:
                fresh += 1
            else:
                piece = spare[kind]
                spare[kind] += 1
            zone[at], picture.tokens[piece], picture.places[piece] = piece, tokens[at], slot
        if len(zone) > 1 and not tables.slots[slot].ordered:
            sort(zone)
        if len(picture.faces) | len(picture.piles):
            copy_faces_and_piles(slot)


@native
def copy_faces_and_piles(slot: int) -> None:
    zone, true, traits = picture.zones[slot], registers.zones[slot], tables.slots[slot]
    for at in range(len(zone)):
        if len(picture.faces):
            picture.faces[zone[at]] = registers.faces[true[at]] if traits.ordered else traits.usual_face == DOWN
        if len(picture.piles):
            picture.piles[zone[at]] = registers.piles[true[at]]


@native
def pictured(piece: int) -> int:
    """The number in the picture of a piece of the true state."""
    return picture.zones[registers.places[piece]][position_of(piece)]


@native
def true_piece(piece: int) -> int:
    """The reverse, for reading a piece's variables. Those of a hidden piece are as they started, so nothing leaks."""
    count = len(registers.places)
    if picture.me is not TRUTH and piece < 2 * count and picture.tokens[piece] is not NO_TOKEN:
        zone, true = picture.zones[picture.places[piece]], registers.zones[picture.places[piece]]
        for at in range(min(len(zone), len(true))):
            if zone[at] == piece:
                return true[at]
    return piece % count


@native
def sees(cell: int, onlooker: int) -> bool:
    """Whether an onlooker sees a secret variable now."""
    return picture.me is TRUTH or (tables.cell_seers[cell] | picture.me.shown_to[cell]) >> onlooker & 1 == 1


@native
def was_rolled(cell: int) -> int:
    return picture.me.rolled[cell]


@native
def pool_of(piece: int) -> Pool:
    return IDENTIFIED if picture.tokens[piece] is NO_TOKEN else picture.tokens[piece].pool


@native
def by_kind(pieces: Words) -> Words:
    """The same multiset of kinds. Unknown pieces that make up a whole pool are replaced by that pool's kinds."""
    any_unknown = False
    for piece in pieces:
        any_unknown |= picture.kinds[piece] == UNKNOWN
    if not any_unknown:
        return pieces
    found, left = allocate(len(pieces)), copy_of(pieces)
    count = take_pool(left, IDENTIFIED, found)
    for piece in left:
        if piece != UNKNOWN:
            count += take_pool(left, pool_of(piece), found[count:])
    return found


@native
def take_pool(left: Words, pool: Pool, found: Words) -> int:
    """Move a pool's pieces from one list to another, as their kinds if they are the whole pool. Gives how many."""
    met, count, repeats = zeros(len(picture.kinds) // 64 + 1), 0, 0
    for at in range(len(left)):
        piece = left[at]
        if piece != UNKNOWN and pool_of(piece) is pool:
            repeats |= has(met, piece)
            met[piece >> 6] |= 1 << piece
            found[count], left[at] = piece, UNKNOWN
            count += 1
    if pool is not IDENTIFIED and count == pool.size and not repeats:
        count, counted_in = 0, picture.me.pool_of
        for copy in range(len(counted_in)):
            if counted_in[copy] is pool:
                found[count] = copy + 2 * len(counted_in)
                count += 1
    return count
