"""The features of `tell`: what a seat has heard of its pieces, and what a move would let it hear."""

from typing import Final

from interpreter.runtime.beliefs.cases import heard_by
from interpreter.runtime.beliefs.picture import NO_TOKEN, picture
from interpreter.runtime.learning.facets import mask_of
from interpreter.runtime.learning.features import flag
from interpreter.runtime.learning.records import Sort, learner
from interpreter.runtime.registers import allocate, zeros
from interpreter.runtime.subset import Words, native
from interpreter.runtime.tracker.masks import has, intersect, meets
from interpreter.runtime.tracker.records import UNKNOWN, tables

_TELLING_WORK: Final = 140  # for each piece
AWARENESS_SIZE: Final = 4  # for each outcome: unheard of, heard of, certain, and the oldest that is unheard of
TELLING_HEAD: Final = 26  # how many pieces answer yes, how many of them are news, and where the first and last lie
TELLING_SIZE: Final = 12  # for each outcome: those two counts, those that become certain, the first, last and newest


@native
def heard_of(piece: int, seat: int, room: Words) -> Words:
    """The kinds that a piece may be for a seat that goes by what it was told, and by what lies open."""
    token, any_kind = picture.tokens[piece], tables.slots[picture.places[piece]].any_kind
    intersect(room, heard_by(token, seat) if token.told else any_kind, learner.alive, 0)
    return room


@native
def was_told(sort: Sort, piece: int, seat: int) -> bool:
    """Whether a seat has been told some attribute of a known piece."""
    token = picture.tokens[piece]
    if token.told:
        for facet in learner.facets[picture.kinds[piece]][: len(sort.bounds) - 1]:
            if not meets(heard_by(token, seat), mask_of(sort, facet), -1):
                return True
    return False


@native
def outcomes_of(sort: Sort, piece: int) -> Words:
    return learner.facets[picture.kinds[piece]][len(sort.bounds) - 1 :]


@native
def emit_awareness(block: int, sort: Sort, zone: Words, owner: int) -> None:
    room, any_unmarked = allocate(tables.width), False
    for piece in zone:
        if picture.kinds[piece] != UNKNOWN:
            heard, marked = heard_of(piece, owner, room), was_told(sort, piece, owner)
            for facet in outcomes_of(sort, piece):
                features = block + AWARENESS_SIZE * (facet - sort.fixed)
                flag(features + (marked if meets(heard, mask_of(sort, facet), -1) else 2))
                if not marked and not any_unmarked:
                    flag(features + 3)
            any_unmarked |= not marked


@native
def any_known(pieces: Words) -> bool:
    found = False
    for piece in pieces:
        found |= picture.kinds[piece] != UNKNOWN
    return found


@native
def emit_telling(block: int, sort: Sort, pieces: Words, kinds: Words) -> None:
    """`kinds` are those that answer yes. The listener is the owner of the pieces, or else the next seat."""
    before, after, tallies = allocate(tables.width), allocate(tables.width), zeros(3 * sort.size)
    learner.work += _TELLING_WORK * len(pieces)
    matches, news, first, last, newest = 0, 0, -1, -1, -1
    for at in range(len(pieces)):
        piece = pieces[at]
        if picture.kinds[piece] == UNKNOWN or picture.tokens[piece] is NO_TOKEN:
            continue
        owner = learner.owners[picture.places[piece]]
        listener = owner if owner >= 0 and owner != picture.onlooker else (picture.onlooker + 1) % tables.players
        yes = has(kinds, picture.kinds[piece])
        is_news = yes and not was_told(sort, piece, listener)
        intersect(after, heard_of(piece, listener, before), kinds, yes - 1)
        for facet in outcomes_of(sort, piece):
            tallies[3 * facet] += yes
            tallies[3 * facet + 1] += is_news
            tallies[3 * facet + 2] += meets(before, mask_of(sort, facet), -1) > meets(after, mask_of(sort, facet), -1)
        if yes:
            matches, news, last = matches + 1, news + is_news, at
            first, newest = at if first < 0 else first, at if is_news else newest
    flag(block + min(4, matches))
    flag(block + 5 + min(4, news))
    outcomes = block + TELLING_HEAD - TELLING_SIZE * sort.fixed
    for at in range(3 * sort.fixed, len(tallies)):
        if tallies[at]:
            flag(outcomes + TELLING_SIZE * (at // 3) + 3 * (at % 3) + min(3, tallies[at]) - 1)
    if matches:
        flag(block + 10 + min(7, first))
        flag(block + 18 + min(7, len(pieces) - 1 - last))
        emit_outcomes(outcomes + 9, sort, pieces[first])
        emit_outcomes(outcomes + 10, sort, pieces[last])
    if news:
        emit_outcomes(outcomes + 11, sort, pieces[newest])


@native
def emit_outcomes(first: int, sort: Sort, piece: int) -> None:
    for facet in outcomes_of(sort, piece):
        flag(first + TELLING_SIZE * facet)
