"""Turning written lines into a function, and a fault in that function into a place in the spec."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from types import TracebackType
from typing import Any, NamedTuple

from interpreter.diagnostics import Diagnostic, Span, SpecError

# A stretch of code that can fault is written as OPEN, the number of its diagnostic, START, the code, CLOSE.
OPEN, START, CLOSE = "\x01", "\x02", "\x03"
_MARK = re.compile(f"{OPEN}(\\d+){START}|{CLOSE}")
_UNIT = "__unit__"


class Line(NamedTuple):
    indent: int
    code: str
    span: Span


@dataclass(frozen=True)
class Unit:
    lines: list[Line]
    problems: list[Diagnostic]

    @property
    def source(self) -> str:
        return _MARK.sub("", "\n".join(" " * line.indent + line.code for line in self.lines))

    def function(self, namespace: dict[str, Any]) -> Callable[..., Any]:
        """The function `main` that the lines define."""
        try:
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # such as `1 is None`
                code = compile(self.source, "<rules>", "exec")
        except (SyntaxError, RecursionError, MemoryError) as error:
            if isinstance(error, SyntaxError) and "too many" not in error.msg:
                raise
            deepest = max(self.lines, key=lambda line: line.indent)
            raise SpecError(too_intricate(deepest.span)) from None
        namespace[_UNIT] = self
        exec(code, namespace)
        main: Callable[..., Any] = namespace["main"]
        return main

    def marks_around(self, line: Line, start: int, end: int) -> list[Diagnostic]:
        """The marks of a line that enclose these columns, innermost first."""
        found, opened, removed = [], [], -line.indent
        for mark in _MARK.finditer(line.code):
            column = mark.start() - removed
            removed += len(mark[0])
            if mark[1]:
                opened.append((column, int(mark[1])))
            elif (first := opened.pop())[0] <= start and end <= column:
                found.append(self.problems[first[1]])
        return found


def too_intricate(span: Span) -> Diagnostic:
    message = "steps, choices and expressions together nest deeper here than the limit of what can be compiled"
    return Diagnostic("limit", message, span, "ask in several steps, or keep a part of the result with `let`")


def explain_fault(error: BaseException, code: str | None = None) -> SpecError | None:
    """The spec's own fault behind an exception from generated code; None if it did not come from there.

    With a `code`, the exception was raised on purpose by something that the code called, and is its message.
    """
    if isinstance(error, SpecError):
        return error
    innermost: TracebackType | None = None
    trace = error.__traceback__
    while trace:
        innermost = trace if _UNIT in trace.tb_frame.f_globals else innermost
        trace = trace.tb_next
    if innermost is None:
        return None
    unit: Unit = innermost.tb_frame.f_globals[_UNIT]
    line = unit.lines[(innermost.tb_lineno or 1) - 1]
    _, _, start, end = next(islice(innermost.tb_frame.f_code.co_positions(), innermost.tb_lasti // 2, None))
    marks = unit.marks_around(line, start, end) if start is not None and end is not None else []
    span = marks[0].span if marks else line.span
    if isinstance(error, ZeroDivisionError):
        return SpecError(Diagnostic("division-by-zero", "this divides by zero", span))
    if isinstance(error, TypeError) and code is None:
        return SpecError(marks[0] if marks else Diagnostic("none-value", "a value here is none", span))
    return SpecError(Diagnostic(code, str(error), span)) if code else None
