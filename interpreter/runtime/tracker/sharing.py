"""The trackers of all the onlookers of one game in a batch, kept lazily.

For as long as every event is common knowledge, a seat knows what a spectator does and, besides that, only the zones
that lie open to it. One block then serves them all, and the events are logged in the room of the seats' own blocks.
At the first other event, or when the log is full, those blocks are made and catch up.
"""

from typing import Final

from interpreter.runtime.events import EVERYONE, Event, Tag
from interpreter.runtime.lists import copy_items
from interpreter.runtime.registers import TRACKER, allocate, registers
from interpreter.runtime.subset import Record, Words, array, copy, memory, native, start, word
from interpreter.runtime.tracker.records import Knowledge, Tables, tables
from interpreter.runtime.tracker.updating import learn, seers_at, sighting

_APART: Final = -1
_NARRATIVE: Final = sum(1 << tag for tag in (Tag.REACHED, Tag.PHASE_BEGAN, Tag.TURN_BEGAN, Tag.TURN_SKIPPED))
_WITHOUT_PIECES: Final = sum(1 << tag for tag in (Tag.ACTED, Tag.SEALED, Tag.CHANGED, Tag.ROLLED, Tag.UNCOVERED))


class Onlookers(Record):
    """A block for each seat follows it, and then a spectator's."""

    logged: int  # words of events, or _APART


class Template(Record):
    """See `Blocks.template`."""

    block: Words  # a first block, as if it lay at address 0
    records: Words  # the words of it that must be relocated
    arrays: Words
    working_room: int


template: Final = Template(TRACKER + Tables.SIZE)


@native
def knowledge_of(onlookers: Onlookers, number: int) -> Knowledge:
    """The block that has what an onlooker knows of all that does not lie open to it."""
    return block(onlookers, number if onlookers.logged == _APART else tables.players)


@native
def block(onlookers: Onlookers, number: int) -> Knowledge:
    return Knowledge.at(word(onlookers) + Onlookers.SIZE + number * len(template.block))


@native
def follow(onlookers: Onlookers, events: Words, beginning: bool, count: int) -> None:
    """Have the first `count` onlookers learn some events. If the heap is too small, it fails before any change."""
    events, mark = observable(events), registers.heap
    logged, log = 0 if beginning else onlookers.logged, word(block(onlookers, 0))
    stays_shared = (
        logged != _APART
        and logged + len(events) <= tables.players * len(template.block)
        and are_common(events, beginning)
    )
    allocate(4 * len(events) + template.working_room + (0 if stays_shared else 5 * max(0, logged)))
    registers.heap = mark
    if beginning:
        begin(onlookers, tables.players)
    if stays_shared:
        copy(log + logged, start(events), len(events))
        onlookers.logged = logged + len(events)
        learn(block(onlookers, tables.players), events)
        return
    if logged != _APART:
        missed = copy_items(start(allocate(logged)), array(log, logged))
        for seat in range(tables.players):
            begin(onlookers, seat)
            learn(block(onlookers, seat), missed)
        onlookers.logged = _APART
    for number in range(count):
        learn(block(onlookers, number), events)


@native
def begin(onlookers: Onlookers, number: int) -> None:
    address = word(block(onlookers, number))
    copy(address, start(template.block), len(template.block))
    for at in template.records:
        memory[address + at] += address
    for at in template.arrays:
        memory[address + at] += address << 32
    Knowledge.at(address).bit = 1 << number


@native
def observable(events: Words) -> Words:
    """Drop, in place, the events that bear on no observation. They are most."""
    address, end = start(events), start(events)
    while address < start(events) + len(events):
        size = Event.at(address).size
        if is_observable(Event.at(address)):
            for at in range(size):
                memory[end + at] = memory[address + at]
            end += size
        address += size
    return events[: end - start(events)]


@native
def is_observable(event: Event) -> bool:
    tag = event.tag
    if tag == Tag.CHANGED or tag == Tag.ROLLED:
        return event.subject < len(tables.cell_seers) and not is_everyone(tables.cell_seers[event.subject])
    if tag == Tag.DREW:
        drawn = sighting(event, 0)
        return seers_at(drawn.slot, drawn.face) != tables.nobody
    return event.subject != 0 if tag == Tag.OTHER else not _NARRATIVE >> tag & 1


@native
def are_common(events: Words, beginning: bool) -> bool:
    """Whether no seat learns more from them than a spectator, but for what then lies open to it. In doubt, no."""
    address, untouched = start(events), beginning
    while address < start(events) + len(events):
        event = Event.at(address)
        address += event.size
        if event.tag == Tag.SHUFFLED:
            # Mixing pools narrows masks by counting, which depends on all that an onlooker has seen.
            if not untouched or tables.slots[event.subject].seers_down != tables.nobody:
                return False
        elif not _WITHOUT_PIECES >> event.tag & 1:
            untouched = False
            if not (is_common_move(event) if event.tag == Tag.MOVED else is_common_telling(event)):
                return False
    return True


@native
def is_common_move(event: Event) -> bool:
    """Whether all can tell which places the pieces leave, and none goes out of the sight of only some."""
    after = seers_at(event.subject, event.detail)
    for at in range(event.sightings):
        seen = sighting(event, at)
        before = seers_at(seen.slot, seen.face)
        if not is_everyone(before) and (before & ~after or not tables.slots[seen.slot].ordered):
            return False
    return True


@native
def is_common_telling(event: Event) -> bool:
    ordered = True
    for at in range(event.sightings):
        ordered &= tables.slots[sighting(event, at).slot].ordered
    return event.tag == Tag.TOLD and event.detail == EVERYONE and ordered


@native
def is_everyone(seers: int) -> bool:
    return seers == 2 * tables.nobody - 1
