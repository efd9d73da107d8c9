"""What a game is made of, with every name resolved to a number: all that is static about it but its steps."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from math import comb, prod
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from interpreter.diagnostics import Span
from interpreter.language.ledger import DOWN, FIRST_VARIABLE, UP
from interpreter.language.types import Enum, Many, Named, Piece, PieceType, Type, text_of, values_of

if TYPE_CHECKING:
    import networkx

_BASE = attrgetter("base")


@dataclass(frozen=True)
class Option:
    name: str
    default: int
    low: int | None
    high: int | None
    about: str


@dataclass(frozen=True, eq=False)
class Kind:
    """Pieces that are alike in every attribute."""

    index: int
    type: PieceType
    values: dict[str, Any]
    text: str
    pieces: range


@dataclass(eq=False)
class Family:
    """A zone or a variable: one place for each combination of the values in `per`, numbered from `base`."""

    name: str
    base: int
    per: tuple[Type, ...]
    seen_by: str  # everyone, nobody, owner or others
    lasts: bool  # whether it outlives a round

    @property
    def addresses(self) -> range:
        return range(self.base, self.base + prod(len(values_of(type)) for type in self.per))


@dataclass(eq=False)
class Zone(Family):
    holds: PieceType
    ordered: bool
    piles: bool
    capacity: int
    shuffled: bool = False  # whether any step shuffles it
    lazy: bool = False  # whether its pieces stay undecided until they leave it
    shows_top: bool = False

    @property
    def can_be_open(self) -> bool:
        """Whether everyone can follow a piece here, if it lies face up."""
        return self.ordered and (self.holds.has_faces or self.seen_by == "everyone")

    @property
    def usual_face(self) -> int:
        return UP if self.seen_by == "everyone" else DOWN


@dataclass(eq=False)
class Variable(Family):
    type: Type
    start: Any = None
    builtin: bool = False  # kept by the interpreter, not declared by the spec
    die: tuple[Any, ...] | None = None  # if it changes only by rolls, all from one fixed list: that list
    sort: PieceType | None = None  # if it has a value for each piece of a sort

    def cell_of(self, piece: int) -> int:
        assert self.sort
        return self.base + piece - self.sort.pieces.start


@dataclass(frozen=True, eq=False)
class Place:
    """One zone or variable of a family, such as `hand[P1]`."""

    family: Family
    key: tuple[Any, ...]
    owner: int | None

    @property
    def name(self) -> str:
        texts = ", ".join(text_of(type, value) for type, value in zip(self.family.per, self.key, strict=True))
        return f"{self.family.name}[{texts}]" if texts else self.family.name

    def is_seen_by(self, seat: int | None) -> bool:
        """Whether a seat (None: a spectator) sees what is here, leaving faces aside."""
        match self.family.seen_by:
            case "owner":
                return seat is not None and seat == self.owner
            case "others":
                return seat is not None and seat != self.owner
        return self.family.seen_by == "everyone"


@dataclass(frozen=True, eq=False)
class Graph:
    name: str
    nodes: Type
    network: networkx.Graph[str]  # its nodes are the values' names
    ends: tuple[tuple[int, int], ...]  # by edge: the positions of its two nodes
    edges: Enum | None = None  # the type whose values are its edges


@dataclass(frozen=True)
class History:
    """The hashes of some variables and zones, as they were at the latest decisions."""

    families: tuple[Family, ...]
    ring: Variable
    span: Span


@dataclass(frozen=True)
class Field:
    """One choice of an action, and how its value is coded in the action's id.

    The code is a position in `values_of(type)`, a position in the zone, a position among the piece type's kinds,
    for a subset a bit for each of `values_of(type.item)`, or for a bundle its rank as in runtime/bundles.py.
    """

    name: str
    type: Type
    naming: Literal["value", "position", "kind", "subset", "bundle"]
    size: int

    def members(self, code: int) -> tuple[str, ...]:
        """The texts of the values of a subset or a bundle."""
        texts: tuple[str, ...] = ()
        if self.naming == "bundle":
            assert isinstance(self.type, Many)
            for place in range(self.type.most, 0, -1):
                if code:
                    value = next(value for value in count() if comb(value + 1 + place, place) > code)
                    code, texts = code - comb(value + place, place), (text_of(self.type.item, value), *texts)
            return texts
        for table in self._members_by_byte:
            texts += table[code & 255]
            code >>= 8
        return texts

    def bundle_code(self, values: list[int]) -> int | None:
        """None if there are too many."""
        assert isinstance(self.type, Many)
        places = enumerate(sorted(values), self.type.most - len(values) + 1)
        return None if len(values) > self.type.most else sum(comb(value + place, place) for place, value in places)

    @cached_property
    def _members_by_byte(self) -> list[list[tuple[str, ...]]]:
        assert isinstance(self.type, Many)
        texts = [text_of(self.type.item, value) for value in values_of(self.type.item)]
        return [[subset_of(texts[at : at + 8], byte) for byte in range(256)] for at in range(0, len(texts), 8)]


@dataclass(frozen=True, eq=False)
class Form:
    """An action before its choices are made. Its ids run from `base`, with the last field counting fastest."""

    name: str
    fields: tuple[Field, ...]
    base: int
    about: str
    secret: bool
    span: Span

    @cached_property
    def ids(self) -> range:
        return range(self.base, self.base + prod(field.size for field in self.fields))

    @property
    def usage(self) -> str:
        """How it is typed: `play CARD`."""
        return " ".join([self.name, *(field.name.upper() for field in self.fields)])

    @cached_property
    def strides(self) -> list[int]:
        return [prod(field.size for field in self.fields[at + 1 :]) for at in range(len(self.fields))]

    def action(self, codes: Iterable[int | None]) -> int:
        """The id of the move with these codes. One that is not known counts as 0."""
        return self.base + sum((code or 0) * stride for code, stride in zip(codes, self.strides, strict=True))

    def codes(self, action: int) -> tuple[int, ...]:
        if len(self.fields) == 1:
            return ((action - self.base) % self.fields[0].size,)
        pairs = zip(self.fields, self.strides, strict=True)
        return tuple((action - self.base) // stride % field.size for field, stride in pairs)


@dataclass(frozen=True)
class Ending:
    name: str
    about: str
    lost: bool
    span: Span


@dataclass(frozen=True)
class Branch:
    """Something that a game may or may not come to, for a report of rule coverage."""

    kind: Literal["action", "then", "else", "loop", "stuck", "ending", "phase"]
    name: str
    span: Span


@dataclass(eq=False)
class Model:
    name: str
    designer: str
    about: str
    span: Span
    players: int
    cooperative: bool
    options: dict[str, int]
    display: dict[str, Any]
    enums: dict[str, Enum] = field(default_factory=dict)  # with Player, tables and grids
    graphs: dict[str, Graph] = field(default_factory=dict)
    piece_types: dict[str, PieceType] = field(default_factory=dict)
    kinds: list[Kind] = field(default_factory=list)
    kind_of: list[int] = field(default_factory=list)  # by piece
    starts_in: list[int] = field(default_factory=list)  # by piece: a slot
    zones: dict[str, Zone] = field(default_factory=dict)
    slots: dict[int, Place] = field(default_factory=dict)  # by address, for the zones
    variables: dict[str, Variable] = field(default_factory=dict)  # the spec's own
    cells: dict[int, Place] = field(default_factory=dict)  # by address, for the spec's own variables
    ledger: dict[str, Variable] = field(default_factory=dict)  # the interpreter's own: score, round and so on
    forms: list[Form] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)  # the text of each chance code: the kinds, then rolled values
    abouts: dict[str, str] = field(default_factory=dict)  # by path, such as "scoring.parts.sold" or "phases.trading"
    phases: list[str] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    parts: dict[str, Variable] = field(default_factory=dict)  # points of finished rounds, per player
    lowest_wins: bool = False
    ratings: dict[int, str] = field(default_factory=dict)  # by the lowest score of each band
    piece_variables: list[Variable] = field(default_factory=list)  # each is in the ledger too
    histories: list[History] = field(default_factory=list)
    has_secret_steps: bool = False
    teams: list[str] = field(default_factory=list)
    open_teams: dict[str, list[int]] = field(default_factory=dict)  # the seats of those that never change
    has_rounds: bool = False
    simultaneous: bool = False  # whether any choice is sealed: `together`, a joint `ask` or a secret one
    branches: list[Branch] = field(default_factory=list)

    @property
    def player(self) -> Named:
        return Named(self.enums["Player"])

    def variables_of(self, sort: PieceType) -> list[Variable]:
        return [variable for variable in self.piece_variables if variable.sort is sort]

    @property
    def all_variables(self) -> list[Variable]:
        return [*self.ledger.values(), *self.variables.values(), *self.parts.values()]

    @property
    def cell_count(self) -> int:
        latest = [next(reversed(each.values())) for each in (self.variables, self.ledger, self.parts) if each]
        return max([FIRST_VARIABLE, *(variable.addresses.stop for variable in latest)])

    @property
    def forms_as_written(self) -> list[Form]:
        return sorted(self.forms, key=lambda form: (form.span.source != self.forms[0].span.source, form.span.start))

    @property
    def action_count(self) -> int:
        return self.forms[-1].ids.stop if self.forms else 0

    def form_index(self, action: int) -> int:
        """The place in `forms` of the one that has this id."""
        return bisect_right(self.forms, action, key=_BASE) - 1

    def code_text(self, field: Field, code: int) -> str:
        """A choice as it is typed."""
        match field.naming, field.type:
            case "position", _:
                return str(code + 1)
            case "kind", type:
                return self.kinds[piece_type(type).kinds[code]].text
            case "subset", _:
                return " ".join(field.members(code)) or "none"
            case "bundle", _:
                return "+".join(field.members(code)) or "none"
        return text_of(field.type, values_of(field.type)[code])


def piece_type(type: Type) -> PieceType:
    """The sort of piece in a piece type or in a list of them."""
    piece = type.item if isinstance(type, Many) else type
    assert isinstance(piece, Piece)
    return piece.of


def subset_of(values: Sequence[Any], bits: int) -> tuple[Any, ...]:
    return tuple(value for at, value in enumerate(values) if bits >> at & 1)
