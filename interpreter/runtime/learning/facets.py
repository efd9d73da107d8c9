"""What is known of one piece: its facets, or for an unknown piece the chance of each.

A condition of the rules about one piece gives each kind two facets. The first is its outcome: less, equal or more, or
else no and yes. The second repeats that if only one copy of the kind is not yet in the open, and is neutral otherwise.
"""

from typing import Final

from interpreter.language.ledger import DOWN
from interpreter.runtime.beliefs.picture import NO_TOKEN, picture
from interpreter.runtime.learning.features import emit, flag
from interpreter.runtime.learning.records import UNIT, Sort, learner
from interpreter.runtime.registers import zeros
from interpreter.runtime.subset import Words, as_array, native, word
from interpreter.runtime.tracker.counting import unplaced
from interpreter.runtime.tracker.masks import clear, next_kind
from interpreter.runtime.tracker.records import IDENTIFIED, UNKNOWN, Clue, Token, tables

OUTCOMES: Final = 3
CONDITION_SIZE: Final = 2 * OUTCOMES + 1  # in facets
PLACE_SIZE: Final = 32  # the features of where and how a piece lies
ATTRIBUTE_SIZE: Final = 4  # its magnitude, and whether it may have one value, two or more
GRADES: Final = 10  # of a chance
ALIKE_SIZE: Final = 6


@native
def count_left() -> None:
    for kind in range(len(learner.left)):
        learner.left[kind] = tables.first_of_kind[kind + 1] - tables.first_of_kind[kind]
    for slot in range(len(picture.zones)):
        if len(picture.zones[slot]) and not tables.slots[slot].hides:
            for piece in picture.zones[slot]:
                learner.left[max(0, picture.kinds[piece])] -= 1
    clear(learner.alive)
    for kind in range(len(learner.left)):
        learner.alive[kind >> 6] |= (learner.left[kind] > 0) << kind


@native
def mask_of(sort: Sort, facet: int) -> Words:
    return sort.masks[facet * tables.width : (facet + 1) * tables.width]


@native
def forget_outcomes(sort: Sort) -> None:
    clear(sort.masks[sort.fixed * tables.width :])


@native
def classify(sort: Sort, condition: int, kind: int, outcome: int) -> None:
    first = sort.fixed + CONDITION_SIZE * condition
    scarce = first + OUTCOMES + (outcome if learner.left[kind] == 1 else OUTCOMES)
    facets = learner.facets[kind][len(sort.bounds) - 1 + 2 * condition :]
    facets[0], facets[1] = first + outcome, scarce
    mask_of(sort, first + outcome)[kind >> 6] |= 1 << kind
    mask_of(sort, scarce)[kind >> 6] |= 1 << kind


@native
def weigh_clues() -> None:
    """Leave the chances of each clue's facets, in `UNIT`s, in `clue.here`."""
    weights, pool = zeros(len(learner.left)), IDENTIFIED
    for clue in picture.clues:
        if clue.pool is not pool:
            pool = clue.pool
            kind = next_kind(pool.support, 0)
            while kind != UNKNOWN:
                weights[kind] = unplaced(picture.me, picture.clues, pool, kind)
                kind = next_kind(pool.support, kind + 1)
        if clue.kind == UNKNOWN:
            clue.here = word(chances_among(clue.kinds, weights))


@native
def chances_among(kinds: Words, weights: Words) -> Words:
    kind, total = next_kind(kinds, 0), 0
    chances = zeros(learner.sort_of[max(0, kind)].size)
    while kind != UNKNOWN:
        total += weights[kind]
        for facet in learner.facets[kind]:
            chances[facet] += weights[kind]
        kind = next_kind(kinds, kind + 1)
    reciprocal = (UNIT << 32) // max(1, total) + 1
    for facet in range(len(chances)):
        chances[facet] = chances[facet] * reciprocal >> 32
    return chances


@native
def chances_of(clue: Clue) -> Words:
    return as_array(clue.here)


@native
def emit_facets(block: int, sort: Sort, piece: int) -> None:
    """The block holds the facets, then what sums up each attribute, and then the grades of each outcome's chance."""
    kind = picture.kinds[piece]
    if kind != UNKNOWN:
        facets = learner.facets[kind]
        for facet in facets:
            flag(block + facet)
        for attribute in range(len(sort.bounds) - 1):
            emit(block + sort.size + ATTRIBUTE_SIZE * attribute, sort.scales[facets[attribute]])
        return
    chances, summary = chances_of(picture.tokens[piece].clue), block + sort.size
    for attribute in range(len(sort.bounds) - 1):
        values, mean = 0, 0.0
        for facet in range(sort.bounds[attribute], sort.bounds[attribute + 1]):
            if chances[facet]:
                chance = float(chances[facet]) / float(UNIT)
                values, mean = values + 1, mean + chance * sort.scales[facet]
                if chances[facet] > UNIT // 4:
                    emit(block + facet, chance)
        emit(summary, mean)
        flag(summary + max(1, min(3, values)))
        summary += ATTRIBUTE_SIZE
    for facet in range(sort.fixed, sort.size):
        if chances[facet]:
            emit(block + facet, float(chances[facet]) / float(UNIT))
            flag(summary + GRADES * (facet - sort.fixed) + (GRADES - 1) * chances[facet] // UNIT)


@native
def facets_size(sort: Sort) -> int:
    return sort.size + ATTRIBUTE_SIZE * (len(sort.bounds) - 1) + GRADES * (sort.size - sort.fixed)


@native
def emit_alike(block: int, sort: Sort, facet: int) -> None:
    """How many pieces of each group have this facet."""
    for group in sort.groups:
        if group.counts[facet] >= UNIT // 2:
            flag(block + min(ALIKE_SIZE, (group.counts[facet] + UNIT // 2) // UNIT) - 1)
        block += ALIKE_SIZE


@native
def describe(block: int, sort: Sort, piece: int) -> None:
    """The block holds its facets, and then for each attribute how many pieces are like it."""
    emit_facets(block, sort, piece)
    block += facets_size(sort)
    if picture.kinds[piece] != UNKNOWN:
        for facet in learner.facets[picture.kinds[piece]][: len(sort.bounds) - 1]:
            emit_alike(block, sort, facet)
            block += ALIKE_SIZE * len(sort.groups)


@native
def emit_place(block: int, piece: int) -> None:
    """Where a piece lies in its zone, how long it has lain untouched, and what else was touched with it."""
    token: Token = picture.tokens[piece]
    if token is NO_TOKEN or not tables.slots[picture.places[piece]].ordered:
        return
    zone, position, fellows, later = picture.zones[picture.places[piece]], 0, 0, 0
    for at in range(len(zone)):
        if zone[at] == piece:
            position, later = at, 0
        elif picture.tokens[zone[at]].touched == token.touched:
            fellows, later = fellows + 1, later + 1
    age = min(7, picture.me.acts - token.touched)
    flag(block + min(7, position))
    flag(block + 8 + min(3, len(zone) - 1 - position))
    flag(block + 12 + age)
    if age < tables.players - 1:
        flag(block + 20 + 2 * min(2, fellows) + (later > 0) + 6 * (age > 0))
    elif len(picture.faces) and picture.faces[piece] == DOWN:
        flag(block + 21)  # otherwise unused, since `later` is 0 whenever `fellows` is


@native
def any_unknown(pieces: Words) -> bool:
    found = False
    for piece in pieces:
        found |= picture.kinds[piece] == UNKNOWN
    return found
