"""The typed statements of a program. Phases, turns, rounds and the larger verbs are desugared to these."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from interpreter.diagnostics import Diagnostic, Span
from interpreter.language.model import Field, Form, Model
from interpreter.language.tree import Call, Contents, Expr, Local, Stored
from interpreter.language.types import Type

Sentence = list[str | Expr]
"""A spec's own words, and the holes between them. A hole of the type `WORDS` gives more of its own words."""


@dataclass(eq=False)
class Step:
    span: Span

    @property
    def blocks(self) -> list[list[Step]]:
        """The lists of steps directly inside this one."""
        return []

    @property
    def expressions(self) -> list[Expr]:
        """The expressions of this step itself."""
        values = [each for value in vars(self).values() for each in (value if isinstance(value, list) else [value])]
        return [value for value in values if isinstance(value, Expr)]


@dataclass(frozen=True)
class Voice:
    """How a step is narrated: in whose name, and whether its automatic sentence is left out (`quiet`)."""

    me: Expr | None = None
    quiet: bool = False
    secret: bool = False  # whether a `show` or a `tell` is witnessed by its audience alone


@dataclass(eq=False)
class Assign(Step):
    local: Local
    value: Expr


@dataclass(eq=False)
class Receive(Assign):
    """Names the result of the procedure that has just returned. Its `value` only gives the type."""


@dataclass(eq=False)
class Result(Step):
    """Hands a value to the caller's `Receive`. An `Exit` of the procedure follows."""

    value: Expr


@dataclass(eq=False)
class Update(Step):
    """Changes a mutable local."""

    local: Local
    value: Expr


@dataclass(eq=False)
class Promote(Step):
    """Moves an item of a local's list forward to a position, from 0. The items between keep their order."""

    items: Expr
    item: Expr
    position: Expr


@dataclass(eq=False)
class Store(Step):
    target: Stored
    value: Expr
    voice: Voice = Voice()


@dataclass(eq=False)
class If(Step):
    condition: Expr
    then: list[Step]
    otherwise: list[Step] = field(default_factory=list)

    @property
    def blocks(self) -> list[list[Step]]:
        return [self.then, self.otherwise]


@dataclass(eq=False)
class Block(Step):
    """Steps that an `Exit` can leave. Its locals end with it."""

    body: list[Step] = field(default_factory=list)
    exited: bool = field(default=False, init=False)

    @property
    def blocks(self) -> list[list[Step]]:
        return [self.body]


@dataclass(eq=False)
class Loop(Block):
    """Runs its body again and again until an `Exit` leaves it."""


@dataclass(eq=False)
class For(Step):
    local: Local
    items: Expr
    body: list[Step]

    @property
    def blocks(self) -> list[list[Step]]:
        return [self.body]


@dataclass(eq=False)
class Exit(Step):
    block: Block

    def __post_init__(self) -> None:
        self.block.exited = True


@dataclass(eq=False)
class Procedure:
    """Steps that can be called. They read no locals but the parameters, and may exit a caller's block."""

    name: str
    span: Span
    params: list[Local]
    body: list[Step]
    picks_row: bool = False  # whether all it does is to call the steps of one row of a table
    exits: tuple[Block, ...] = ()  # the callers' blocks that it may leave
    result: Type | None = None


@dataclass(eq=False)
class Invoke(Step):
    procedure: Procedure
    args: list[Expr]  # each is a constant or a local
    is_recursive: bool = False  # every cycle of calls has at least one that is marked

    @property
    def blocks(self) -> list[list[Step]]:
        return [self.procedure.body]


@dataclass(frozen=True)
class Choice:
    local: Local
    field: Field
    domain: Expr
    guards: list[Expr]  # a domain written as `x for x in xs if c` is xs, guarded by c
    span: Span


@dataclass(eq=False)
class Trial:
    """A move that is made only to test the position after it."""

    span: Span
    params: list[Local]  # all that it reads from outside
    body: Block
    test: Expr
    seat: Expr
    choices: list[Choice]


@dataclass(eq=False)
class Afterwards(Call):
    """Whether a trial's test holds. Its arguments are the trial's parameters."""

    trial: Trial

    def _add_own(self) -> None:
        self.reads_state = True
        self.work += 1000  # an estimate: it counts its own work as it runs


@dataclass(eq=False)
class Offer:
    """One action of an ask."""

    form: Form
    choices: list[Choice]
    conditions: list[Expr]  # the parts of `when` between its `and`s
    body: list[Step]
    says: Sentence | None
    quiet: bool


@dataclass(eq=False)
class Ask(Step):
    """A decision. A simultaneous or secret one is two steps: `seal` notes the move, and `open` carries it out."""

    seat: Expr
    offers: list[Offer]
    if_stuck: list[Step] | None
    stage: Literal["now", "seal", "open"] = "now"
    envelope: Stored | None = None  # where a sealed choice waits
    unwitnessed: bool = False  # whether the other seats never learn which action it was

    @property
    def blocks(self) -> list[list[Step]]:
        bodies = [] if self.stage == "seal" else [offer.body for offer in self.offers]
        return bodies if self.if_stuck is None else [*bodies, self.if_stuck]

    @property
    def expressions(self) -> list[Expr]:
        found = [self.seat]
        for offer in self.offers:
            found += [expr for choice in offer.choices for expr in (choice.domain, *choice.guards)]
            found += offer.conditions + [part for part in offer.says or () if isinstance(part, Expr)]
        return found


@dataclass(eq=False)
class Move(Step):
    pieces: Expr
    target: Contents
    face: Expr | None
    voice: Voice
    joins_pile: Expr | None = None  # whether they join the top pile, in place of starting one
    under: bool = False  # whether they go to the bottom


@dataclass(eq=False)
class Deal(Step):
    """A move of the top pieces of a zone, which chance may have yet to decide."""

    source: Contents
    count: Expr
    target: Contents
    face: Expr | None
    voice: Voice
    under: bool = False


@dataclass(eq=False)
class Swap(Step):
    first: Expr
    second: Expr
    voice: Voice


@dataclass(eq=False)
class Shuffle(Step):
    zone: Contents
    voice: Voice


@dataclass(eq=False)
class Flip(Step):
    pieces: Expr
    voice: Voice


@dataclass(eq=False)
class Show(Step):
    pieces: Expr
    seats: Expr | None
    voice: Voice


@dataclass(eq=False)
class Uncover(Step):
    """A `show` of variables, by their cells."""

    cells: Expr
    seats: Expr | None
    voice: Voice


@dataclass(eq=False)
class Tell(Step):
    subject: Local
    pieces: Expr
    claim: Expr
    seats: Expr | None
    says: Sentence | None
    voice: Voice


@dataclass(eq=False)
class Roll(Step):
    """Chance binds `rolled` to one of `values`, and then `store` runs. The outcome's code is the value + `offset`."""

    values: Expr
    offset: int
    rolled: Local
    store: Store

    @property
    def expressions(self) -> list[Expr]:
        return [self.values, self.store.target]


@dataclass(eq=False)
class Say(Step):
    says: Sentence
    seats: Expr | None


@dataclass(eq=False)
class Note(Step):
    """Writes an event of `compiler/events.py` to the trace, and changes nothing. It is none of a spec's `events`."""

    event: str
    args: list[Expr]


@dataclass(eq=False)
class Reset(Step):
    """Puts back all that does not outlive a round."""


@dataclass(eq=False)
class Hold(Step):
    """The point after setup at which an example arranges the table."""


@dataclass(frozen=True)
class Formula:
    """An expression that is evaluated apart from the game's steps, as a function of these parameters."""

    params: list[Local]
    expr: Expr


@dataclass(frozen=True)
class Measure:
    value: Formula  # of `me`, as is `when`
    when: Formula | None


@dataclass(frozen=True)
class Judge:
    """A line of a strategy, for the moves of one form."""

    params: list[Local]  # `me` and the form's choices
    applies: Expr
    merit: Expr
    span: Span


@dataclass(frozen=True)
class Preview:
    says: Sentence
    holes: Formula  # their values as a list, of `me` and the form's choices


@dataclass(eq=False)
class Program:
    model: Model
    steps: list[Step]
    parts: dict[str, Formula]  # of `me`
    tie_breaks: list[Formula]
    invariants: dict[str, Formula]
    measures: dict[str, Measure]
    strategies: dict[str, list[dict[Form, Judge]]]
    previews: dict[Form, Preview]
    warnings: list[Diagnostic]
    team: Formula | None  # the number of `me`'s team among the model's, from 1, or 0 for none
    trials: list[Trial]


def taken_from_top(expr: Expr) -> tuple[Contents, Expr | None] | None:
    """The zone and the count of `top(zone)` or `top(zone, n)`. For a `move` or `let`, chance draws only those."""
    if isinstance(expr, Call) and expr.name == "top" and isinstance(zone := expr.args[0], Contents):
        return zone, expr.args[1] if len(expr.args) > 1 else None
    return None


def walk(steps: list[Step]) -> Iterator[Step]:
    """Every step, outer ones first, in written order. A procedure's steps come at its first call alone."""
    pending, entered = steps[::-1], set()
    while pending:
        yield (step := pending.pop())
        if isinstance(step, Invoke):
            if step.procedure in entered:
                continue
            entered.add(step.procedure)
        for block in reversed(step.blocks):
            pending.extend(reversed(block))
