"""The subset of Python in which native routines are written, in the manner of RPython and Numba.

A function marked `@native` is ordinary typed Python to mypy and to a reader, but Python never runs it: `translation`
turns it into the IR. It may use:

- Values that are one word: `int`, `bool`, a `Record` (its address) and an `Array` (its address and length).
  Integers wrap round at 64 bits, `>>` shifts zeros in, and `//` and `%` round towards zero.
  A shift count is taken modulo 64, so `mask[n >> 6] |= 1 << n` sets bit `n` of a bitset. `is` compares words.
- `float`, which has single precision and never mixes with `int`: convert with `float(n)` and `int(x)`.
  Floats are compared only by `<` and `>`.
- Assignment, `if`, `while`, `for` over a `range` or an `Array`, `break`, `continue` and `return`.
- Arithmetic, comparisons, `and`, `or`, `not` and `a if c else b`. `and` and `or` give 0 or 1, never an operand.
- `xs[i]`, `xs[a:b]` and `len(xs)`, with no bounds checks and no negative indexes; `min`, `max` and `abs`.
- The fields of records, constants and enums of its module, other native functions, and the functions below.
- Functions marked `@kernel`, which work on whole rows of floats with SIMD instructions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, overload

from interpreter.ir.nodes import Lanes

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def _untranslated(*args: object) -> NoReturn:
    raise TypeError("native code is translated, and never run by Python")


class Array(Generic[T]):
    """A run of words in memory. A slice shares them."""

    def __len__(self) -> int:
        _untranslated()

    def __iter__(self) -> Iterator[T]:
        _untranslated()

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> Array[T]: ...
    def __getitem__(self, at: int | slice) -> T | Array[T]:
        _untranslated()

    def __setitem__(self, at: int, value: T) -> None:
        _untranslated()


Words = Array[int]


class Record:
    """Words in a row, one for each annotated field. An instance made in Python is a constant: a fixed address."""

    FIELDS: ClassVar[dict[str, int]]
    SIZE: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls.FIELDS = {name: offset for offset, name in enumerate(cls.__annotations__)}
        cls.SIZE = len(cls.FIELDS)

    def __init__(self, address: int) -> None:
        self._address = address

    def address_of(self, field: str) -> int:
        """For Python and for lowering: where a field of this fixed record lies."""
        return self._address + self.FIELDS[field]

    @classmethod
    def at(cls, address: int) -> Self:
        """The record that begins at an address."""
        _untranslated()


def native(function: F) -> F:
    function.__dict__["is_native"] = True
    return function


class Row(Record):
    """`LANES` floats, two to a word. Within a kernel, arithmetic on rows gives a formula."""

    def __init__(self, formula: Lanes) -> None:
        self.formula = formula

    def _with(self, op: str, *others: Row | float) -> Row:
        formulas = [each.formula for each in (self, *others) if isinstance(each, Row)]
        assert len(formulas) > len(others), "a kernel takes its constants as arguments"
        return Row(Lanes(op, tuple(formulas)))

    def __add__(self, other: Row | float) -> Row:
        return self._with("f32x4.add", other)

    def __sub__(self, other: Row | float) -> Row:
        return self._with("f32x4.sub", other)

    def __mul__(self, other: Row | float) -> Row:
        return self._with("f32x4.mul", other)

    def __truediv__(self, other: Row | float) -> Row:
        return self._with("f32x4.div", other)

    def root(self) -> Row:
        return self._with("f32x4.sqrt")

    def at_least(self, other: Row) -> Row:
        return self._with("f32x4.pmax", other)

    def where_above(self, row: Row, bound: Row) -> Row:
        """Its own lane where `row` is above `bound`, and 0 elsewhere."""
        return self._with("v128.and", row._with("f32x4.gt", bound))

    def sum(self) -> Row:
        """As the whole result of a kernel: the sum of the lanes, as a float in the first word."""
        return self._with("sum")


def kernel(function: F) -> F:
    """Its parameters are rows and floats. It is traced once, and what it returns is stored in its first row."""
    function.__dict__["is_kernel"] = True
    return function


def root(value: float) -> float:
    _untranslated()


def as_float(bits: int) -> float:
    """The float in the lower half of a word."""
    _untranslated()


def array(address: int, length: int) -> Array[Any]:
    _untranslated()


def start(items: Array[Any]) -> int:
    """The address of an array's first item."""
    _untranslated()


def word(value: Record | Array[Any] | float) -> int:
    """The word that stands for a value: for a record, its address."""
    _untranslated()


def as_array(value: int) -> Array[Any]:
    """The array for which a word stands."""
    _untranslated()


def copy(target: int, source: int, count: int) -> None:
    """Copy words between addresses; the two runs may overlap."""
    _untranslated()


def ones(value: int) -> int:
    _untranslated()


def leading_zeros(value: int) -> int:
    _untranslated()


def trailing_zeros(value: int) -> int:
    _untranslated()


def trap() -> NoReturn:
    _untranslated()


memory: Words = Array()
"""All of memory, by address."""
