"""Faults in play. Compiled code stops with a fault's number and up to two values, from which its message is made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from interpreter.diagnostics import Diagnostic, Span, limits
from interpreter.language.expressions.fitting import quoted
from interpreter.language.tree import Attribute, Expr
from interpreter.language.types import may_be_none
from interpreter.runtime.registers import NONE


def _number(value: int, _: int) -> str:
    return "none" if value == NONE else str(value)


@dataclass(frozen=True)
class Fault:
    diagnostic: Diagnostic  # its message may have a `{value}`
    describe: Callable[[int, int], str] = _number

    def met(self, first: int, second: int) -> Diagnostic:
        message = self.diagnostic.message
        if "{value}" not in message:
            return self.diagnostic
        return replace(self.diagnostic, message=message.replace("{value}", self.describe(first, second)))


def is_none(expr: Expr, *operands: Expr) -> Fault:
    """An operand is `none`; without any, an item of a list is."""
    subject = " or ".join(quoted(each) for each in operands if may_be_none(each.type)) or "a value"
    lacks = f", so it has no '{expr.name}'" if isinstance(expr, Attribute) else ""
    return Fault(
        Diagnostic("none-value", f"{subject} is none here{lacks}", expr.origin, "test it first with `!= none`")
    )


def divides_by_zero(expr: Expr) -> Fault:
    return Fault(Diagnostic("division-by-zero", "this divides by zero", expr.origin))


def too_large(span: Span, describe: Callable[[int, int], str] = lambda *_: "this") -> Fault:
    return Fault(
        Diagnostic("limit", f"{{value}} is beyond the limit of {limits.NUMBER:,} for a number", span), describe
    )


def too_costly(loops: list[Span]) -> Fault:
    """The fuel ran out in the last of these loops, each of which lies in the one before."""
    message = f"this takes more than the limit of {limits.WORK:,} operations between two decisions"
    notes = [f"it is repeated for each of `{' '.join(loop.text.split())[:60]}` ({loop})" for loop in loops[-2::-1]]
    hint = "go through fewer lists at once, or keep a part of the result with `let`"
    return Fault(Diagnostic("limit", message, loops[-1], hint, notes=tuple(notes)))


def too_much_memory(span: Span) -> Fault:
    message = "the lists here take more memory than there is room for"
    return Fault(Diagnostic("limit", message, span, "count or test the items as they come, in place of listing them"))


def endless_loop(span: Span) -> Fault:
    message = f"this repeats without a decision, beyond the limit of {limits.REPEATS:,} light passes"
    return Fault(Diagnostic("endless-loop", message, span, "is there a condition that is sure to stop it?"))


def too_deep(span: Span) -> Fault:
    message = f"these steps call themselves more deeply than the limit of {limits.RECURSION}"
    return Fault(Diagnostic("limit", message, span, "is there a condition that is sure to stop it?"))


def endless_game(span: Span) -> Fault:
    message = f"the game has not ended after the limit of {limits.DECISIONS:,} decisions"
    return Fault(
        Diagnostic("endless-game", message, span, "is there an `until` or an `end` that is sure to be reached?")
    )
