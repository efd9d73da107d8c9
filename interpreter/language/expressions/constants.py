"""What must be known before a game starts: fixed values, and the types that declarations name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interpreter.diagnostics import SpecError, limits
from interpreter.language.checker import AlreadyReported, Checker, Scope
from interpreter.language.expressions.checking import check, expression
from interpreter.language.expressions.fitting import ANY_NUMBER, OPEN_END, fit, propagate_errors, quoted
from interpreter.language.program import Formula
from interpreter.language.syntax import Syntax
from interpreter.language.tree import Const, Expr, Local
from interpreter.language.types import TRUTH, Named, Number, Type, or_none, values_of
from interpreter.spec import Node


def function(checker: Checker, expr: Expr, params: list[Local]) -> Callable[..., Any]:
    """A function of some locals that needs nothing of the game. A fault in it is reported as a mistake."""
    propagate_errors(expr)
    if isinstance(expr, Const):
        return lambda *_: expr.value
    if expr.reads_state:
        message = f"{quoted(expr)} changes in play, but this must be known before the game starts"
        checker.fail("not-constant", message, expr.span, "it may use options, `players` and terms made of those")
    compiled = checker.evaluator(checker.model, Formula(params, expr))

    def evaluate(*args: Any) -> Any:
        checker.grow(1 + expr.work // 250, expr.span)
        try:
            return compiled(*args)
        except SpecError as error:
            problem = error.diagnostics[0]
            checker.fail(problem.code, problem.message, problem.span, problem.hint)

    return evaluate


def fixed(checker: Checker, node: Node, type: Type, what: str) -> Any:
    """The value of an expression that must be a constant of a type."""
    return function(checker, fit(checker, expression(checker, Scope(), node, type), type, what), [])()


def declared_type(checker: Checker, node: Node) -> Type:
    """`Colour`, `1..5`, `0..` or any of them with `or none`."""
    syntax = checker.parse(node)
    if syntax.kind == "any" and len(syntax.parts) == 2 and syntax.parts[1].text == "none":
        type = _type(checker, syntax.parts[0])
        if type == TRUTH:
            checker.fail("wrong-type", "a Boolean cannot be none", syntax.span, "declare an enum of the three values")
        return or_none(type)
    return _type(checker, syntax)


def listed_type(checker: Checker, node: Node, what: str, *, optional: bool = False) -> Type:
    """A declared type whose values are to be gone through one by one."""
    type = declared_type(checker, node)
    if len(values_of(type)) > limits.VALUES:
        checker.fail("limit", f"{what} may have at most {limits.VALUES:,} values", node.span, "give the range an end")
    if not optional and type != or_none(type, False):
        checker.fail("wrong-type", f"{what} cannot be none", node.span)
    return type


def _type(checker: Checker, syntax: Syntax) -> Type:
    name, enums = syntax.text, checker.model.enums
    if syntax.inherited:
        return declared_type(checker, syntax.inherited.node)
    if syntax.kind in ("range", "open_range"):
        ends = [
            function(checker, fit(checker, check(checker, Scope(), part), ANY_NUMBER, "the end of a range"), [])()
            for part in syntax.parts
        ]
        type = Number(ends[0], ends[1] if len(ends) > 1 else max(ends[0], OPEN_END))
        if type.high < type.low:
            checker.fail("wrong-type", f"the range {type.low}..{type.high} has no values", syntax.span)
        return type
    if syntax.kind != "name":
        hint = "name a list of values under `enums`" if syntax.kind == "list" else None
        checker.fail("wrong-type", "a type is a name such as `Player`, or a range such as `1..5`", syntax.span, hint)
    declared = checker.declared.get(name)
    if declared:
        checker.used.add(declared.span)
    if name in enums:
        return Named(enums[name])
    if name in checker.broken:
        raise AlreadyReported
    if declared and declared.kind == "piece":
        checker.fail("wrong-type", "only a zone can hold a piece", syntax.span, "use a zone with `capacity: 1`")
    if not declared and name in ("Boolean", "Face", "Direction"):
        return TRUTH if name == "Boolean" else Named(checker.builtin_enums[name])
    if name.lower() in ("int", "integer", "number"):
        checker.fail("unknown-name", f"there is no type '{name}'", syntax.span, "give a range: `0..10`, or `0..`")
    checker.unknown("unknown-name", "type", name, syntax.span, [*enums, "Boolean", "Face", "Direction"])
