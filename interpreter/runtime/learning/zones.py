"""The features of the zones: their sizes, their top pieces, and how many of their pieces have each facet."""

from interpreter.runtime.beliefs.picture import picture
from interpreter.runtime.learning.facets import chances_of, describe, emit_facets
from interpreter.runtime.learning.features import NATURAL_SIZE, emit, emit_number, flag, magnitude
from interpreter.runtime.learning.hints import emit_awareness
from interpreter.runtime.learning.records import UNIT, Group, Shelf, Sort, learner
from interpreter.runtime.subset import Array, Words, native, word
from interpreter.runtime.tracker.masks import clear
from interpreter.runtime.tracker.records import UNKNOWN, Clue


@native
def count_facets(zone: Words, counts: Words) -> None:
    """Unknown pieces that lie together mostly share a clue, so each such run is added at once."""
    clue, run = Clue.at(0), 0
    for piece in zone:
        kind = picture.kinds[piece]
        if kind != UNKNOWN:
            for facet in learner.facets[kind]:
                counts[facet] += UNIT
        elif picture.tokens[piece].clue is clue:
            run += 1
        else:
            add_run(counts, clue, run)
            clue, run = picture.tokens[piece].clue, 1
    add_run(counts, clue, run)


@native
def add_run(counts: Words, clue: Clue, run: int) -> None:
    if run:
        chances = chances_of(clue)
        for facet in range(len(counts)):
            counts[facet] += run * chances[facet]


@native
def emit_group(sort: Sort, group: Group) -> None:
    """The count of each facet, and then for each attribute how many of its values are there."""
    for facet in range(len(group.counts)):
        if group.counts[facet] >= UNIT // 8:
            emit(group.block + facet, 2.0 * magnitude(float(group.counts[facet]) / float(UNIT)))
    for attribute in range(len(sort.bounds) - 1):
        variety = 0
        for count in group.counts[sort.bounds[attribute] : sort.bounds[attribute + 1]]:
            variety += count >= UNIT
        if variety:
            emit_number(group.block + sort.size + NATURAL_SIZE * attribute, variety)


@native
def emit_zones(shelves: Array[Shelf]) -> None:
    for sort in learner.sorts:
        for group in sort.groups:
            clear(group.counts)
    for shelf in shelves:
        if word(shelf.group):
            count_facets(picture.zones[shelf.slot], shelf.group.counts)
    for sort in learner.sorts:
        for group in sort.groups:  # a whole comes after its parts
            emit_group(sort, group)
            for facet in range(len(group.counts) if word(group.whole) else 0):
                group.whole.counts[facet] += group.counts[facet]
    for shelf in shelves:
        zone = picture.zones[shelf.slot]
        if picture.me.slot_touched[shelf.slot] == picture.me.acts:
            flag(shelf.block + NATURAL_SIZE)
        if len(zone) != shelf.usual:
            emit_number(shelf.block, len(zone))
        if len(zone):
            emit_pieces(shelf, zone)


@native
def emit_pieces(shelf: Shelf, zone: Words) -> None:
    top = zone[len(zone) - 1]
    if shelf.top_block and picture.kinds[top] != UNKNOWN:
        if word(shelf.group):
            describe(shelf.top_block, shelf.sort, top)
        else:
            emit_facets(shelf.top_block, shelf.sort, top)
    if shelf.pieces_block:
        for piece in zone:
            if picture.kinds[piece] != UNKNOWN:
                emit_facets(shelf.pieces_block, shelf.sort, piece)
    if shelf.hints_block:
        emit_awareness(shelf.hints_block, shelf.sort, zone, learner.owners[shelf.slot])
