"""The nodes of the IR. Expressions are trees with no effect; statements have structured control flow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from interpreter.ir.locking import compiling


class Op(StrEnum):
    """An operation on two words, by its name in WebAssembly. Division rounds towards zero; comparisons give 0 or 1."""

    ADD = "add"
    SUB = "sub"
    MUL = "mul"
    DIV = "div_s"
    REM = "rem_s"
    AND = "and"
    OR = "or"
    XOR = "xor"
    SHL = "shl"
    SHR = "shr_u"
    EQ = "eq"
    NE = "ne"
    LT = "lt_s"
    LE = "le_s"
    GT = "gt_s"
    GE = "ge_s"
    BELOW = "lt_u"
    # On floats: numbers of single precision, each in the lower half of a word.
    FLOAT_ADD = "f32.add"
    FLOAT_SUB = "f32.sub"
    FLOAT_MUL = "f32.mul"
    FLOAT_DIV = "f32.div"
    FLOAT_LT = "f32.lt"


class UnaryOp(StrEnum):
    ONES = "popcnt"
    LEADING_ZEROS = "clz"
    TRAILING_ZEROS = "ctz"
    ROOT = "f32.sqrt"
    TO_FLOAT = "f32.convert_i64_s"
    TO_INTEGER = "i64.trunc_sat_f32_s"


COMPARISONS = frozenset((Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE, Op.BELOW))


@dataclass(slots=True, eq=False)
class Register:
    """A local variable of a function."""

    name: str = "t"


@dataclass(slots=True, eq=False)
class Binary:
    op: Op
    left: Value
    right: Value


@dataclass(slots=True, eq=False)
class Unary:
    op: UnaryOp
    operand: Value


@dataclass(slots=True, eq=False)
class Load:
    address: Value


@dataclass(slots=True, eq=False)
class Select:
    """`then` if the test is not 0, else `otherwise`. Both are evaluated, so neither may trap."""

    test: Value
    then: Value
    otherwise: Value


Value = int | Register | Binary | Unary | Load | Select


@dataclass(slots=True, eq=False)
class Set:
    register: Register
    value: Value


@dataclass(slots=True, eq=False)
class Store:
    address: Value
    value: Value


@dataclass(slots=True, eq=False)
class Copy:
    """Copy a run of words, which may overlap its target."""

    target: Value
    source: Value
    count: Value


@dataclass(frozen=True)
class Lanes:
    """A formula over floats, lane by lane. An operation has its name in WebAssembly.

    A leaf names an argument of its `Vector` by position: a "row" is an address, and a "splat" one float for all lanes.
    """

    op: str
    parts: tuple[Lanes, ...] = ()
    argument: int = 0


@dataclass(slots=True, eq=False)
class Vector:
    """SIMD: evaluate a formula over rows of `LANES` floats, and store the row, or else its sum, at `args[0]`.

    A sum overwrites the word after it too.
    """

    formula: Lanes
    sums: bool
    args: list[Value]


LANES = 32  # two to a word


@dataclass(slots=True, eq=False)
class If:
    test: Value
    then: list[Statement]
    otherwise: list[Statement]


class Label:
    __slots__ = ()


@dataclass(slots=True, eq=False)
class Block:
    """Statements that a `Break` of the label leaves. A loop repeats until then."""

    label: Label
    body: list[Statement]
    loops: bool = False


@dataclass(slots=True, eq=False)
class Break:
    label: Label


@dataclass(slots=True, eq=False)
class Call:
    result: Register
    function: Function
    args: list[Value]


@dataclass(slots=True, eq=False)
class Return:
    value: Value


@dataclass(slots=True, eq=False)
class Trap:
    """Stop the whole program. The reason has been stored for the host."""


@dataclass(slots=True, eq=False)
class Pause:
    """Return to the host, which may resume here later. Only the `saved` registers keep their values.

    With a `call`, the function pauses if the called one does. `number` counts a function's pauses in written order,
    from 1, and stays the same when others are optimised away.
    """

    number: int
    saved: list[Register]
    call: Call | None = None


Statement = Set | Store | Copy | Vector | If | Block | Break | Call | Return | Trap | Pause


@dataclass(eq=False)
class Function:
    """It returns one word: 0 if it runs off its end. `define` fills in the body when that is first needed."""

    name: str
    params: list[Register]
    statements: list[Statement] = field(default_factory=list)
    define: Callable[[Function], list[Statement]] | None = None

    @property
    def body(self) -> list[Statement]:
        if self.define:
            with compiling():
                if self.define is not None:  # another thread may have come first
                    self.statements, self.define = self.define(self), None
        return self.statements


def walk(body: list[Statement]) -> Iterator[Statement]:
    """Every statement, outer ones first, in written order."""
    pending = body[::-1]
    while pending:
        yield (statement := pending.pop())
        if type(statement) is If:
            pending += statement.otherwise[::-1]
            pending += statement.then[::-1]
        elif type(statement) is Block:
            pending += statement.body[::-1]
        elif type(statement) is Pause and statement.call:
            pending.append(statement.call)


def reachable(entries: Iterable[Function]) -> list[Function]:
    """These functions and all that they call, each before its callers unless they are recursive."""
    found: dict[Function, None] = {}
    seen: set[Function] = set()

    def visit(function: Function) -> None:
        seen.add(function)
        for statement in walk(function.body):
            if type(statement) is Call and statement.function not in seen:
                visit(statement.function)
        found[function] = None

    for entry in entries:
        if entry not in seen:
            visit(entry)
    return list(found)
