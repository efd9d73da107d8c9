"""Writing one Python function, line by line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from interpreter.compiler.guessing import runtime
from interpreter.compiler.guessing.sharing import Plan, Share
from interpreter.compiler.guessing.unit import CLOSE, OPEN, START, Line, Unit, too_intricate
from interpreter.diagnostics import Diagnostic, Span, SpecError
from interpreter.language.model import Model
from interpreter.language.tree import Local

# Python allows 20 nested loops and 100 indents. The rest is kept for what only some modes write.
_DEEPEST_LOOP, _DEEPEST_INDENT = 17, 90

# The short names that generated code has for the lists of the data, which is `Z`.
_PROLOGUE = ("V = T.cells", "Z = T.zones", "F = T.faces", "P = T.piles")


class Known(str):
    """Code whose value is known as it is written."""

    value: Any


class Offset(str):
    """Code for a number that is some other code plus a constant."""

    varying: str
    amount: int


class Unpacked(str):
    """Code for a list whose items are each in a variable."""

    items: list[str]


@dataclass
class Enclosing:
    """A Python loop that is being written, and the jumps that leave it."""

    owner: object
    number: int
    caught: bool = False  # some jump from further in ends here
    passing: bool = False  # some jump goes on outwards


class Writer:
    def __init__(self, model: Model, span: Span, *, guessing: bool = False, strict: bool = True) -> None:
        self.model = model
        self.span = span  # of what is being written
        self.guessing = guessing  # whether pieces' kinds are read through K, as a strategy must
        self.strict = strict  # whether to hold the nesting to its limits, which one mode does for all
        self.within_limits = True
        self.shortcuts = not guessing  # they rest on the numbers of pieces, which a strategy is not given
        self.lines: list[Line] = []
        self.problems: list[Diagnostic] = []
        self.namespace = runtime.namespace()
        self.names: dict[Local, str] = {}
        self.loops: list[Enclosing] = []
        self.depth = 0
        self.copies = 1  # how many times unrolling is writing the present code
        self.in_lists = False  # whether that is the unrolling of a list of lists
        self.tables: dict[object, Known] = {}
        self.true: set[str] = set()  # conditions that hold wherever the code being written runs
        self.plan: Plan | None = None
        self.memos: dict[Share, str] = {}  # the variable of each shared part, which is `...` until it is worked out
        self._homes: dict[Local | None, list[Share]] = {}
        self._count = 0

    def fresh(self) -> str:
        self._count += 1
        return f"t{self._count}"

    @contextmanager
    def temporaries(self) -> Iterator[None]:
        """Reuse the variables of some code after it: a function with hundreds is slow to enter and to run."""
        count = self._count
        yield
        self._count = count

    def known(self, value: Any) -> Known:
        if value is None or isinstance(value, int):
            code = Known(f"({value})" if value is not None and value < 0 else repr(value))
        elif (key := id(value)) in self.tables:
            return self.tables[key]
        else:
            code = self.tables[key] = Known(f"k{len(self.namespace)}")
            self.namespace[code] = value
        code.value = value
        return code

    def table(self, key: object, make: Callable[[], Any]) -> Known:
        """A constant that is made once for this function."""
        if key not in self.tables:
            self.tables[key] = self.known(make())
        return self.tables[key]

    def line(self, code: str) -> None:
        self.lines.append(Line(self.depth, code, self.span))

    def keep(self, code: str) -> str:
        """A new variable that holds the code's value."""
        name = self.fresh()
        self.line(f"{name} = {code}")
        return name

    def simple(self, code: str) -> str:
        """Code that costs nothing to repeat."""
        return code if isinstance(code, Known | Unpacked) or code.isidentifier() else self.keep(code)

    def mark(self, code: str, problem: Diagnostic) -> str:
        """Code that, if it faults, does so for this reason."""
        self.problems.append(problem)
        return f"{OPEN}{len(self.problems) - 1}{START}{code}{CLOSE}"

    def fail_if(self, test: str, code: str, message: str, value: str = "None", hint: str | None = None) -> None:
        self.line(f"if {test}: fail({self.known(Diagnostic(code, message, self.span, hint))}, {value})")

    @contextmanager
    def at(self, span: Span) -> Iterator[None]:
        outer, self.span = self.span, span
        yield
        self.span = outer

    @contextmanager
    def under(self, header: str, *, optional: bool = False) -> Iterator[None]:
        """An indented block. An optional one is left out if it has no lines."""
        self.line(f"{header}:")
        start = len(self.lines)
        self.depth += 1
        if self.depth > _DEEPEST_INDENT:
            self._past_the_limit()
        yield
        if len(self.lines) == start:
            self.lines.pop() if optional else self.line("pass")
        self.depth -= 1

    @contextmanager
    def loop(self, header: str, owner: object = None) -> Iterator[None]:
        self._count += 1
        self.loops.append(loop := Enclosing(owner, self._count))
        if len(self.loops) > _DEEPEST_LOOP:
            self._past_the_limit()
        with self.under(header):
            yield
        self.loops.pop()
        if loop.caught:
            self.line(f"if jump == {loop.number}: jump = 0")
        if loop.passing:
            self.line("if jump: break")

    def _past_the_limit(self) -> None:
        self.within_limits = False
        if self.strict:
            raise SpecError(too_intricate(self.span))

    def leave(self, owner: object) -> None:
        """Jump out of the loop that has this owner, however far out it is."""
        target = next(at for at in reversed(range(len(self.loops))) if self.loops[at].owner is owner)
        for inner in self.loops[target + 1 :]:
            inner.passing = self.loops[target].caught = True
        self.line("break" if target == len(self.loops) - 1 else f"jump = {self.loops[target].number}; break")

    def twice(self, code: str) -> tuple[str, str]:
        """Code for a value's first use within one expression, and for its later uses."""
        if isinstance(code, Known) or code.isidentifier():
            return code, code
        name = self.fresh()
        return f"({name} := {code})", name

    def plus(self, code: str, amount: int) -> str:
        if isinstance(code, Known):
            return self.known(code.value + amount)
        if isinstance(code, Offset):
            amount, code = code.amount + amount, code.varying
        if not amount:
            return code
        total = Offset(f"({code} + {amount})")
        total.varying, total.amount = code, amount
        return total

    def bind(self, local: Local | None, code: str = "") -> None:
        """Give a local its value, and forget the shared parts that read it; with no local, those that read none."""
        if local:
            self.names[local] = code
        if fresh := {share: self.fresh() for share in self._homes.get(local, ())}:
            self.memos = self.memos | fresh
            self.line(f"{' = '.join(fresh.values())} = ...")

    @contextmanager
    def bound(self, local: Local, code: str) -> Iterator[None]:
        outer, memos = self.names.get(local), self.memos
        self.bind(local, code)
        yield
        self.memos = memos
        if outer is not None:
            self.names[local] = outer

    @contextmanager
    def assuming(self) -> Iterator[None]:
        """A stretch of one expression, in which conditions may be added to `true`."""
        outer, self.true = self.true, set(self.true)
        yield
        self.true = outer

    @contextmanager
    def sharing(self, plan: Plan) -> Iterator[None]:
        """A stretch of code in which the state does not change."""
        self.plan, self._homes = plan, plan.by_home()
        self.bind(None)
        yield
        self.plan, self._homes, self.memos = None, {}, {}

    @contextmanager
    def inner_function(self, header: str) -> Iterator[None]:
        """A function within this one, which shares nothing with it but the locals."""
        outer = self.loops, self.plan, self._homes, self.memos
        self.loops, self.plan, self._homes, self.memos = [], None, {}, {}
        with self.under(header):
            yield
        self.loops, self.plan, self._homes, self.memos = outer

    def capture(self, write: Callable[[], str]) -> tuple[list[Line], str]:
        """Some code, and apart from it the lines that must run first."""
        start = len(self.lines)
        code = write()
        captured = self.lines[start:]
        del self.lines[start:]
        return captured, code

    def paste(self, lines: list[Line]) -> None:
        shift = self.depth - lines[0].indent if lines else 0
        self.lines += [Line(line.indent + shift, line.code, line.span) for line in lines]

    @contextmanager
    def main(self, params: Iterable[str], *, live: bool = True) -> Iterator[None]:
        """The function itself. A live one takes the state's data first."""
        with self.under(f"def main({', '.join(['T', *params] if live else params)})"):
            start = len(self.lines)
            yield
            body = "\n".join(line.code for line in self.lines[start:])
            wanted = [code for code in _PROLOGUE if live and re.search(rf"\b{code[0]}\b", body)]
            self.lines[start:start] = [Line(self.depth, code, self.span) for code in wanted]

    def function(self) -> Callable[..., Any]:
        return Unit(self.lines, self.problems).function(self.namespace)


def tuple_of(codes: Iterable[str]) -> str:
    return f"({''.join(f'{code}, ' for code in codes)})"
