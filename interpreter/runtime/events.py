"""Events as compiled code writes them: an `Event`, its sightings, and then a payload.

In a payload, a list is its length and then its items.

The tracker reads them natively. `compiler.events` decodes them for Python, with the help of the event's site.
"""

from enum import IntEnum, auto
from typing import Final

from interpreter.runtime.registers import OUT_OF_MEMORY, fail, registers
from interpreter.runtime.subset import Record, Words, memory, native

EVERYONE: Final = -1  # an audience that includes spectators; any other has a bit for each seat
NO_FACE: Final = -1  # of a piece whose sort has no faces


class Tag(IntEnum):
    """Each comment gives the event's `subject`; its `detail`; and then its sightings or payload, if any are read."""

    OTHER = auto()  # 0. If it hides a secret event: the real tag; the audience (for ACTED, the seat)
    REACHED = auto()  # the branch
    PHASE_BEGAN = auto()  # the phase
    TURN_BEGAN = auto()  # the seat
    TURN_SKIPPED = auto()  # the seat
    SEALED = auto()  # the seat; the action
    ACTED = auto()  # the seat; the action
    SHUFFLED = auto()  # the slot
    DREW = auto()  # one sighting, of where the piece now lies
    MOVED = auto()  # the target; the new face. A sighting of each piece, just before its own move
    SWAPPED = auto()  # two sightings, from before
    FLIPPED = auto()  # nothing; the new face. One sighting, from before
    SHOWN = auto()  # nothing; the audience. Sightings, in which a piece may be repeated
    TOLD = auto()  # as SHOWN. The payload begins with a list: the mask of kinds that answer yes, 64 kinds to a word
    UNCOVERED = auto()  # nothing; the audience. The payload begins with the list of the cells
    CHANGED = auto()  # the cell; whether its value is new
    ROLLED = auto()  # the cell
    RESET = auto()  # sightings of the pieces that go back, in the order of their numbers, from before
    SANK = auto()  # the slot; how many pieces went from its top to its bottom


class Event(Record):
    size: int  # in words, up to the next event
    tag: int
    site: int
    subject: int
    detail: int
    sightings: int


class Sighting(Record):
    piece: int
    slot: int
    position: int  # from 0 at the bottom
    face: int  # it means nothing if the piece's sort has no faces


@native
def write(value: int) -> None:
    if registers.events == registers.outcomes_start:
        fail(OUT_OF_MEMORY, 0, 0)
    memory[registers.events] = value
    registers.events += 1


@native
def write_list(items: Words) -> None:
    write(len(items))
    for item in items:
        write(item)


@native
def begin_event(tag: int, site: int, subject: int, detail: int) -> None:
    registers.events = registers.event + Event.SIZE
    if registers.events > registers.outcomes_start:
        fail(OUT_OF_MEMORY, 0, 0)
    event = Event.at(registers.event)
    event.tag, event.site, event.subject, event.detail, event.sightings = tag, site, subject, detail, 0


@native
def end_event() -> None:
    Event.at(registers.event).size = registers.events - registers.event
    registers.event = registers.events


@native
def sight(piece: int) -> None:
    """Add a sighting to the event, ahead of its payload."""
    slot = registers.places[piece]
    zone = registers.zones[slot]
    position = len(zone) - 1
    while position > 0 and zone[position] != piece:
        position -= 1
    write(piece)
    write(slot)
    write(position)
    write(registers.faces[piece] if len(registers.faces) else NO_FACE)
    Event.at(registers.event).sightings += 1


@native
def sight_all(pieces: Words) -> None:
    for piece in pieces:
        sight(piece)
