"""Enumerating what the unknowns that a claim reads may be, by backtracking with replay, like an odometer.

Reading an unknown pushes a choice point, and gives its first option. When the claim has been evaluated, `next_case`
advances the latest choice point that has an option left, and the claim is evaluated again. An unknown is a piece of the
`picture`, or the complement (~) of a variable's cell.
"""

from typing import Final

from interpreter.runtime.beliefs.picture import NO_TOKEN, picture, sees
from interpreter.runtime.registers import allocate, header
from interpreter.runtime.subset import Record, Words, array, native, start, word
from interpreter.runtime.tracker.counting import unplaced
from interpreter.runtime.tracker.masks import clear, intersect, next_kind, size
from interpreter.runtime.tracker.records import UNKNOWN, Clue, Token, tables

MOST_CASES: Final = 4000  # beyond this many, nothing is certain and a mean is estimated
MOST_VALUES: Final = 4000  # of a variable that can be guessed
_DRAWING_WORK: Final = 20  # for each option
_DEPTH: Final = MOST_CASES.bit_length()  # each choice point at least doubles the cases, and one more is being filled in


class Point(Record):
    """A choice point. The room for one mask follows it."""

    above: int  # the weighted sum over the options so far, as a `Ratio`
    under: int
    weight: int  # of those options
    unknown: int
    cases: int  # the product of the numbers of options, from the first choice point to this one
    option: int  # a kind, or a position in `values`
    value: int
    kinds: Words  # of a piece
    clue: Clue
    values: Words  # of a variable
    weights: Words


class Cases(Record):
    """One enumeration. Its choice points follow it."""

    believer: int
    top: Point  # the first free choice point
    too_many: bool
    sample: int  # its number, from 1, once cases are drawn at random and no longer enumerated
    drawn: Words  # for each unknown in turn: the latest sample that read it, and its value there
    luck: int


@native
def stride() -> int:
    return Point.SIZE + tables.width


@native
def first_point(cases: Cases) -> Point:
    return Point.at(word(cases) + Cases.SIZE)


@native
def last_point(cases: Cases) -> Point:
    return Point.at(word(cases.top) - stride())


@native
def begin_cases(believer: int) -> Cases:
    """The cases that a seat must reckon with, as far as the picture's onlooker can tell."""
    cases = Cases.at(start(allocate(Cases.SIZE + _DEPTH * stride())))
    cases.believer, cases.top, cases.too_many, cases.sample = believer, first_point(cases), False, 0
    return cases


@native
def next_case(cases: Cases) -> bool:
    while cases.top is not first_point(cases):
        if advance(last_point(cases)):
            return True
        cases.top = last_point(cases)
    return False


@native
def advance(point: Point) -> bool:
    if point.unknown >= 0:
        point.option = next_kind(point.kinds, point.option + 1)
        point.value = point.option
        return point.option != UNKNOWN
    point.option += 1
    point.value = point.values[point.option]
    return point.option < len(point.values)


@native
def weight_of(point: Point) -> int:
    if point.unknown < 0:
        return point.weights[point.option]
    return unplaced(picture.me, picture.clues, point.clue.pool, point.option)


@native
def point_of(cases: Cases, unknown: int) -> Point:
    """The unknown's choice point, or else the free one."""
    point = first_point(cases)
    while point is not cases.top and point.unknown != unknown:
        point = Point.at(word(point) + stride())
    return point


@native
def supposed_kind(cases: Cases, piece: int) -> int:
    kind, token = picture.kinds[piece], picture.tokens[piece]
    if kind != UNKNOWN and (cases.believer == picture.onlooker or token is NO_TOKEN):
        return kind
    point = point_of(cases, piece)
    return suppose_kind(cases, piece) if point is cases.top else point.value


@native
def suppose_kind(cases: Cases, piece: int) -> int:
    point, token = cases.top, picture.tokens[piece]
    if cases.believer == picture.onlooker or token.seers >> cases.believer & 1:
        if picture.kinds[piece] != UNKNOWN:
            return picture.kinds[piece]
        point.kinds, point.clue = token.clue.kinds, token.clue
    else:
        point.kinds = heard_by(token, cases.believer) if token.told else tables.slots[picture.places[piece]].any_kind
        if size(point.kinds) > 1:
            room: Words = array(word(point) + Point.SIZE, tables.width)
            intersect(room, point.kinds, unseen_by(cases.believer), 0)
            point.kinds = room
    return push(cases, piece, size(point.kinds))


@native
def heard_by(token: Token, seat: int) -> Words:
    return token.heard[seat * tables.width : (seat + 1) * tables.width]


@native
def unseen_by(seat: int) -> Words:
    """The kinds of which another seat, as far as the onlooker can tell, has not placed every copy."""
    unseen = picture.unseen[seat * tables.width : (seat + 1) * tables.width]
    if not picture.surveyed >> seat & 1:
        picture.surveyed |= 1 << seat
        clear(unseen)
        for piece in range(len(tables.kind_of)):
            token, kind = picture.tokens[piece], tables.kind_of[piece]
            if token is NO_TOKEN or not (token.seers >> seat & 1 or token.told and size(heard_by(token, seat)) == 1):
                unseen[kind >> 6] |= 1 << kind
    return unseen


@native
def is_evident(cases: Cases, cell: int) -> bool:
    """Whether a secret variable is read as it is, and not supposed."""
    return sees(cell, picture.onlooker) and sees(cell, cases.believer)


@native
def supposed_value(cases: Cases, cell: int, values: Words, weights: Words) -> int:
    point = point_of(cases, ~cell)
    if point is not cases.top:
        return point.value
    point.values, point.weights = values, weights
    return push(cases, ~cell, len(values))


@native
def push(cases: Cases, unknown: int, options: int) -> int:
    """Finish the free choice point, and give its first option."""
    point = cases.top
    point.unknown, point.option, point.above, point.under, point.weight = unknown, -1, 0, 1, 0
    advance(point)
    if options > 1:
        if cases.sample:
            return sampled(cases, point)
        point.cases = options if point is first_point(cases) else options * last_point(cases).cases
        if point.cases > MOST_CASES:
            cases.too_many = True
        else:
            cases.top = Point.at(word(point) + stride())
    return point.value


@native
def sampled(cases: Cases, point: Point) -> int:
    """An unknown's value in the present sample, drawn by weighted reservoir sampling when it is first read."""
    drawn, more = cases.drawn[2 * (point.unknown + len(tables.cell_seers)) :], True
    if drawn[0] != cases.sample:
        drawn[0] = cases.sample
        while more:
            header.fuel -= _DRAWING_WORK  # the loop over the samples notices when it has run out
            weight = weight_of(point)
            point.weight += weight
            cases.luck = cases.luck * 6364136223846793005 + 1442695040888963407  # Knuth's generator, of MMIX
            if (cases.luck >> 32) * point.weight >> 32 < weight:
                drawn[1] = point.value
            more = advance(point)
    return drawn[1]
