"""Incremental view maintenance, for the question whether some line of cells all hold one value.

The state keeps, for each value, how many of the lines are complete. Writing a cell updates that from the lines through
it alone, so a move costs the same on a board of any size, and the question is one load.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from interpreter.compiler.passes.rewriting import in_place_of, rewritten
from interpreter.language.model import Variable
from interpreter.language.program import Step, walk
from interpreter.language.tree import Call, Clause, Const, Each, Expr, Operation, Read, Stored
from interpreter.language.types import TRUTH, Named, Number, Truth, may_be_none, values_of

_LONGEST, _MOST_VALUES = 8, 64
_COUNT = Number(0, 2**32)

Cells = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, eq=False)
class Watch:
    variable: Variable
    lines: Cells  # by the numbers of their cells
    counts: Variable  # by value


class Lines:
    def __init__(self, steps: Iterable[Step], first_cell: int) -> None:
        """The counts take up cells from `first_cell` to `stop`."""
        self.watches: dict[tuple[Variable, Cells], Watch] = {}
        self.stop = first_cell
        roots = (expr for step in walk(list(steps)) for expr in step.expressions if expr.work > 50)
        for variable, lines, _ in filter(None, (_question(node) for root in roots for node in root.walk())):
            if (variable, lines) not in self.watches:
                counts = Variable("complete lines", self.stop, (variable.type,), "nobody", True, _COUNT, builtin=True)
                self.watches[variable, lines], self.stop = Watch(variable, lines, counts), counts.addresses.stop

    def first_counts(self) -> list[int]:
        watches = self.watches.values()
        return [len(w.lines) * (value == w.variable.start) for w in watches for value in values_of(w.variable.type)]

    def __call__(self, expr: Expr) -> Expr:
        return rewritten(expr, self._rule) if self.watches else expr

    def _rule(self, expr: Expr) -> Expr | None:
        if not (question := _question(expr)) or not (watch := self.watches.get(question[:2])):
            return None
        span = expr.span
        address = Operation(_COUNT, span, "+", [Const(_COUNT, span, watch.counts.base), question[2]])
        count = Stored(_COUNT, span, watch.counts, address)
        return in_place_of(expr, Operation(TRUTH, span, ">", [count, Const(_COUNT, span, 0)]))


def _question(expr: Expr) -> tuple[Variable, Cells, Expr] | None:
    """Match `any(all(mark[cell] == value for cell in line) for line in lines)`, or the same with `count`.

    Gives the variable, the lines and the value.
    """
    match expr:
        case Call(name="any", args=[Each(clauses=[Clause(line, Const(value=lines))], element=test)]) if (
            not expr.may_fault
        ):
            lengths = {len(each) if isinstance(each, tuple) and len(set(each)) == len(each) else 0 for each in lines}
        case _:
            return None
    match test:
        case Call(name="all", args=[cells]):
            pass
        case Operation(op="==" | ">=", operands=[Call(name="count", args=[cells]), Const(value=n)]) if lengths == {n}:
            pass
        case _:
            return None
    match cells:
        case Each(
            clauses=[Clause(cell, Read() as source)],
            element=Operation(op="==", operands=[Stored(variable=variable, address=address), value]),
        ) if source.local is line and not value.free & {line, cell} and not may_be_none(value.type):
            pass
        case _:
            return None
    if len(lengths) != 1 or not 1 < min(lengths) <= _LONGEST or not _is_countable(variable):
        return None
    match address:
        case Operation(op="+", operands=[Const(value=base), Read() as index]) if index.local is cell:
            return variable, tuple(tuple(base + each for each in one) for one in lines), value
    return None


def _is_countable(variable: Variable) -> bool:
    has_few_values = isinstance(variable.type, Named | Truth) and len(values_of(variable.type)) <= _MOST_VALUES
    return has_few_values and not variable.builtin
