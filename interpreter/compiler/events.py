"""What traced code reports as it runs: the whole truth, which `knowledge` redacts for each seat.

Events hold the engine's own numbers for pieces, slots and cells, and must never reach a player as they are.
A position counts from 0 at the bottom of a zone. `seats` is None for everyone, spectators included. `me` is the
player in whose name the step ran, if any. `quiet` asks for no free narration; the event is witnessed all the same.
`entry` is the index in the history of the action or chance outcome. A `secret` event is witnessed only by its `seats`,
or by the one who acted.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from interpreter.language.types import TRUTH, Many, Type
from interpreter.runtime import events as native
from interpreter.runtime.registers import NONE

Phrase = tuple[str | tuple[Type, Any], ...]
"""A spec's own sentence: its literal parts, and the type and value of each hole."""


class RoundBegan(NamedTuple):
    number: int
    starter: int


class Reset(NamedTuple):
    """Between rounds: these pieces went back to where they start, and variables that do not last were reset."""

    pieces: tuple[int, ...]


class PhaseBegan(NamedTuple):
    phase: int


class TurnBegan(NamedTuple):
    seat: int


class TurnSkipped(NamedTuple):
    seat: int


class Sealed(NamedTuple):
    """A choice made in secret in a phase played together. `Acted` follows when all have chosen."""

    seat: int
    action: int
    values: tuple[Any, ...]
    entry: int
    for_good: bool = False  # whether that `Acted` is secret


class Acted(NamedTuple):
    """An action is about to take effect. `values` are its choices, with pieces as their numbers."""

    seat: int
    action: int
    values: tuple[Any, ...]
    entry: int
    words: Phrase | None
    quiet: bool
    secret: bool = False


class Shuffled(NamedTuple):
    """The zone is now sorted and wholly undecided, and its faces are the zone's usual ones."""

    slot: int
    me: int | None
    quiet: bool


class Drew(NamedTuple):
    """Chance took this piece out of the zone's undecided ones and made it the topmost of them, at `position`."""

    slot: int
    position: int
    piece: int
    entry: int


class Moved(NamedTuple):
    """Pieces went one by one on top of a zone (into their sorted place, if it is unordered), as one pile.

    Each of `pieces` is (piece, source slot, its position there when its own time came).
    """

    pieces: tuple[tuple[int, int, int], ...]
    target: int
    face: int | None  # None if such pieces have no faces
    me: int | None
    quiet: bool
    under: bool = False  # whether `Sank` follows


class Sank(NamedTuple):
    """The top pieces of a zone went to its bottom, in the same order."""

    slot: int
    pieces: int


class Swapped(NamedTuple):
    """Two pieces changed places, each keeping its face."""

    first: int
    second: int
    me: int | None
    quiet: bool


class Flipped(NamedTuple):
    piece: int
    face: int
    me: int | None
    quiet: bool


class Shown(NamedTuple):
    pieces: tuple[int, ...]
    seats: tuple[int, ...] | None
    me: int | None
    quiet: bool
    secret: bool = False


class Uncovered(NamedTuple):
    """Some variables were shown. Each stays in these seats' sight until it is next set or rolled."""

    cells: tuple[int, ...]
    values: tuple[Any, ...]
    seats: tuple[int, ...] | None
    me: int | None
    quiet: bool
    secret: bool = False


class Told(NamedTuple):
    """A question was answered for each piece. `kinds` has a bit for each kind of which the answer is yes."""

    pieces: tuple[int, ...]
    kinds: int
    seats: tuple[int, ...] | None
    claim: str  # as the spec writes it
    words: Phrase | None  # the step's `as`
    me: int | None
    quiet: bool
    secret: bool = False


class Changed(NamedTuple):
    """A variable was set, perhaps to what it already was."""

    cell: int
    old: Any
    new: Any
    me: int | None
    quiet: bool


class Marked(NamedTuple):
    """One of the model's `piece_variables` was set, on a piece that everyone sees."""

    piece: int
    variable: int
    old: Any
    new: Any
    me: int | None
    quiet: bool


class Rolled(NamedTuple):
    cell: int
    value: Any
    odds: tuple[int, ...]  # the chance codes that were equally likely
    entry: int
    me: int | None
    quiet: bool


class Said(NamedTuple):
    words: Phrase
    seats: tuple[int, ...] | None


class Scored(NamedTuple):
    """A round's points for one seat, in the order of the model's parts."""

    seat: int
    points: tuple[int, ...]


class Ended(NamedTuple):
    ending: int | None


class Reached(NamedTuple):
    """Play came to one of the model's branches. No seat witnesses this."""

    branch: int


Event = (
    RoundBegan | Reset | PhaseBegan | TurnBegan | TurnSkipped | Sealed | Acted | Shuffled | Drew | Moved | Swapped
) | (Sank | Marked | Flipped | Shown | Uncovered | Told | Changed | Rolled | Said | Scored | Ended | Reached)


class Raw(NamedTuple):
    """An event as `runtime.events` has it, with its payload read."""

    subject: int
    detail: int
    sightings: list[int]  # four numbers for each: the piece, its slot, its position and its face
    payload: list[Any]


class Site(NamedTuple):
    """A place in the compiled code that writes an event: the types of its payload, and what makes the event."""

    types: Sequence[Type]
    make: Callable[[Raw], Event]


_HEAD, _SIGHTING = native.Event.SIZE, native.Sighting.SIZE
_new = tuple.__new__


def decode(words: list[int], sites: list[Site]) -> list[Event]:
    events, start = [], 0
    while start < len(words):
        size, _, site, subject, detail, count = words[start : start + _HEAD]
        types, make = sites[site]
        at = start + _HEAD + count * _SIGHTING
        sightings, payload = words[start + _HEAD : at], list[Any]()
        for type in types:
            at = _read(type, words, at, payload)
        events.append(make(_new(Raw, (subject, detail, sightings, payload))))
        start += size
    return events


def _read(type: Type, words: list[int], at: int, out: list[Any]) -> int:
    """Add the value that begins at a word, and give where the next one begins. A list begins with its length."""
    word, at = words[at], at + 1
    if isinstance(type, Many):
        items: list[Any] = []
        for _ in range(word):
            at = _read(type.item, words, at, items)
        out.append(tuple(items))
    else:
        out.append(typed(type, word))
    return at


def typed(type: Type, word: int | None) -> Any:
    """The Python value of a word that is no list."""
    return None if word == NONE else bool(word) if type is TRUTH else word
