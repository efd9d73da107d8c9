"""The static types of the language, and the values that each one has.

A value is an integer (a number, a position in an enum, or a piece's number), a truth value, `None`, a fraction or a
sequence of these. Number and list types carry bounds: they size action ids, bound the work of a spec, and spare
the compiler most range checks.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from interpreter.language.geometry import Grid


@dataclass(eq=False)
class Enum:
    """Named values in order: an enum, a table's rows, a grid's cells, or the players."""

    name: str
    values: tuple[str, ...]
    grid: Grid | None = None  # of which these are the cells
    outlines: Enum | None = None  # the cells of which these are the corners or the sides
    about: dict[str, str] = field(default_factory=dict)  # the rows of a table that have a sentence for people
    columns: dict[str, tuple[Type, tuple[Any, ...]]] = field(default_factory=dict)  # those whose values are fixed
    positions: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self.positions = {value: position for position, value in enumerate(self.values)}


@dataclass(eq=False)
class PieceType:
    """One sort of piece. Its pieces and its kinds are numbered in a run among those of the whole game."""

    name: str
    attributes: dict[str, Type]
    pieces: range = range(0)
    kinds: range = range(0)
    has_faces: bool = False  # whether any rule turns such a piece up or down


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    optional: bool = False


@dataclass(frozen=True)
class Named:
    """A value of an enum, held as its position."""

    enum: Enum
    optional: bool = False


@dataclass(frozen=True)
class Piece:
    of: PieceType
    optional: bool = False


@dataclass(frozen=True)
class Many:
    """A list of at most `most` items."""

    item: Type
    most: int
    distinct: bool = False
    is_bundle: bool = field(default=False, compare=False)  # if so, it is worded by its counts


@dataclass(frozen=True)
class Truth:
    pass


@dataclass(frozen=True)
class Ratio:
    """An exact fraction. The rules have none: it is for strategies, measures and other expressions outside them."""


@dataclass(frozen=True)
class Nothing:
    """The type of `none`."""


@dataclass(frozen=True)
class Unknown:
    """Fits everywhere: the item of an empty list, or the type of something already reported as wrong."""


Type = Number | Named | Piece | Many | Truth | Ratio | Nothing | Unknown

TRUTH, RATIO, NOTHING, UNKNOWN = Truth(), Ratio(), Nothing(), Unknown()
WORDS = Named(Enum("words", ()))  # of a choice between words in a sentence, whose value is the text itself


def may_be_none(type: Type) -> bool:
    return type.optional if isinstance(type, Number | Named | Piece) else type == NOTHING


def or_none(type: Type, optional: bool = True) -> Type:
    return replace(type, optional=optional) if isinstance(type, Number | Named | Piece) else type


def is_blank(type: Type) -> bool:
    """Whether this is the type of `[]`, or of a column in which every row has that."""
    return isinstance(type, Many) and type.item == UNKNOWN


def item_or_none(type: Many) -> Type:
    """The type of an item that a list may not have."""
    return NOTHING if is_blank(type) else or_none(type.item)


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that has the values of both, if there is one."""
    match a, b:
        case (Unknown(), other) | (other, Unknown()):
            return other
        case (Nothing(), Number() | Named() | Piece() as other) | (Number() | Named() | Piece() as other, Nothing()):
            return or_none(other)
        case Number() as x, Number() as y:
            return Number(min(x.low, y.low), max(x.high, y.high), x.optional or y.optional)
        case (Ratio(), Number()) | (Number(), Ratio()):
            return RATIO
        case Many() as xs, Many() as ys:
            item = join(xs.item, ys.item)
            return None if item is None else Many(item, max(xs.most, ys.most), xs.distinct and ys.distinct)
    if or_none(a, False) == or_none(b, False):
        return or_none(a, may_be_none(a) or may_be_none(b))
    return None


def values_of(type: Type) -> Sequence[Any]:
    """Every value of a number, enum or truth type, in order and without `none`."""
    match type:
        case Number(low, high):
            return range(low, high + 1)
        case Named(enum):
            return range(len(enum.values))
        case Truth():
            return (False, True)
    return ()


def text_of(type: Type, value: Any) -> str:
    """A value as it is written in a spec or typed in a move. Pieces have their own text, by kind."""
    match type:
        case _ if value is None:
            return "none"
        case Named(enum):
            return enum.values[int(value)]
        case Truth():
            return "true" if value else "false"
        case Many(item):
            return " ".join(text_of(item, each) for each in value) or "none"
    return str(value)


def written_as(type: Type) -> str:
    """A type that can be gone through, as a spec writes it."""
    if isinstance(type, Number):
        return f"{type.low}..{type.high}"
    return type.enum.name if isinstance(type, Named) else "Boolean"


def describe(type: Type) -> str:
    """A type in a designer's words, with its article."""
    match type:
        case Named(Enum(name)) | Piece(PieceType(name)):
            return f"{'an' if name[:1].upper() in 'AEIO' else 'a'} {name}"
        case Many(Named(Enum(name)) | Piece(PieceType(name))):
            return f"a list of {name}"
        case Many(item):
            plural = {Number: "numbers", Ratio: "numbers", Truth: "conditions", Many: "lists"}.get(item.__class__)
            return f"a list of {plural}" if plural else "a list"
        case Number():
            return "a number"
        case Ratio():
            return "a fraction"
        case Truth():
            return "true or false"
        case Nothing():
            return "none"
    return "a value"


def has_order(type: Type) -> bool:
    """Lists compare item by item, as words do in a dictionary."""
    if isinstance(type, Many):
        return type.item == UNKNOWN or (isinstance(type.item, Number | Named) and not type.item.optional)
    return isinstance(type, Number | Named | Ratio)
