"""What one seat witnesses. Logs and resampling are built from these entries, and not from the engine's events.

An entry names a piece by where it lies, never by the engine's number. An event with no secret in it is its own entry.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from interpreter.compiler import events
from interpreter.language.types import Type


class Spot(NamedTuple):
    """A piece as the seat is aware of it."""

    slot: int
    position: int | None  # from 0, though logs and views count from 1; None in an unordered zone
    kind: int | None  # None unless the seat sees it
    seers: int  # a bit for each seat that sees it


Words = tuple[str | tuple[Type, Any], ...]
"""A spec's own sentence, with a `Spot` for each piece in its holes."""


class Sealed(NamedTuple):
    seat: int
    action: int | None  # None if the seat cannot tell it in full
    for_good: bool = False  # whether the seat will not witness it being carried out


class Acted(NamedTuple):
    seat: int
    form: int
    codes: tuple[int | None, ...]  # None for a choice that was not seen
    spots: tuple[Spot | None, ...]  # for the choices that are pieces
    words: Words | None
    quiet: bool


class Drew(NamedTuple):
    """Chance settled which piece lies here. Nothing is shown of it in a log, but it holds a place in the history."""

    spot: Spot


class Moved(NamedTuple):
    spots: tuple[Spot, ...]
    target: int
    face: int | None
    me: int | None
    quiet: bool
    under: bool = False


class Cleared(NamedTuple):
    """Between rounds, these pieces were gathered up (from the top down) and laid out again."""

    taken: tuple[Spot, ...]
    placed: tuple[Spot, ...]


class Swapped(NamedTuple):
    first: Spot
    second: Spot
    me: int | None
    quiet: bool


class Flipped(NamedTuple):
    spot: Spot
    face: int
    me: int | None
    quiet: bool


class Shown(NamedTuple):
    spots: tuple[Spot, ...]
    seats: tuple[int, ...] | None
    me: int | None
    quiet: bool


class Uncovered(NamedTuple):
    cells: tuple[int, ...]
    values: tuple[Any, ...] | None  # None if they were shown to others
    seats: tuple[int, ...] | None
    me: int | None
    quiet: bool


class Covered(NamedTuple):
    """A variable that was on show was set, to something that the seat does not see."""

    cell: int
    me: int | None
    quiet: bool


class Told(NamedTuple):
    spots: tuple[Spot, ...]
    answers: tuple[bool, ...] | None  # None if the seat did not hear
    kinds: int  # a bit for each kind of which the answer is yes
    seats: tuple[int, ...] | None
    claim: str
    words: Words | None
    me: int | None
    quiet: bool


class Marked(NamedTuple):
    spot: Spot
    variable: int
    old: Any
    new: Any
    me: int | None
    quiet: bool


class Rolled(NamedTuple):
    cell: int
    code: int | None  # None if the seat did not see the result
    value: Any
    me: int | None
    quiet: bool


class Said(NamedTuple):
    words: Words


Public = events.RoundBegan | events.PhaseBegan | events.TurnBegan | events.TurnSkipped | events.Shuffled
Entry = (Public | events.Sank | events.Changed | events.Scored | events.Ended | Marked) | (
    Sealed | Acted | Drew | Moved | Cleared | Swapped | Flipped | Shown | Uncovered | Covered | Told | Rolled | Said
)


@lru_cache(maxsize=4096)
def kinds_in(mask: int) -> tuple[int, ...]:
    """The kinds in a mask, which has a bit for each."""
    return tuple(kind for kind in range(mask.bit_length()) if mask >> kind & 1)


def is_single(mask: int) -> bool:
    return not mask & (mask - 1)
