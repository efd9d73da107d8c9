"""Helpers of `expressions` that do not recurse: comprehensions, common types, and the arguments of calls."""

from __future__ import annotations

from dataclasses import replace
from math import prod

from interpreter.diagnostics import Span, counted
from interpreter.language.checker import AlreadyReported, Checker, Declared, Scope
from interpreter.language.expressions.fitting import mismatch, need_list, need_truth, propagate_errors
from interpreter.language.syntax import Syntax
from interpreter.language.tree import (
    Clause,
    Contents,
    Each,
    Expr,
    Let,
    Local,
    Read,
    most,
)
from interpreter.language.types import (
    UNKNOWN,
    Many,
    Type,
    describe,
    join,
)
from interpreter.spec.edits import holds_steps
from interpreter.spec.faults import words


def joined_type(checker: Checker, exprs: list[Expr]) -> Type:
    propagate_errors(*exprs)
    type: Type = UNKNOWN
    for expr in exprs:
        joined = join(type, expr.type)
        if joined is None:
            raise mismatch(checker, expr, describe(type), "it must be of the same type as what stands before it")
        type = joined
    return type


def comprehension(checker: Checker, clauses: list[Clause], element: Expr, span: Span) -> Each:
    propagate_errors(element, *(clause.expr for clause in clauses))
    conditions(checker, [clause.expr for clause in clauses if not clause.local])
    sources = [clause for clause in clauses if clause.local]
    first = need_list(checker, sources[0].expr)
    distinct = len(sources) == 1 and first.distinct and isinstance(element, Read) and element.local is sources[0].local
    return Each(Many(element.type, prod(most(each.expr) for each in sources), distinct), span, clauses, element)


def term_named(checker: Checker, scope: Scope, name: str) -> Declared | None:
    declared = checker.declared.get(name)
    return declared if declared and declared.kind == "term" and name not in scope.names else None


def count_arguments(checker: Checker, called: Declared, given: int, span: Span) -> None:
    if given != len(called.params):
        usage = f"{called.name}({', '.join(called.params)})" if called.params else called.name
        message = f"'{called.name}' takes {counted(len(called.params), 'value')}, not {given}"
        checker.used.add(called.span)
        checker.fail("wrong-arguments", message, span, f"it is used as `{usage}`")


def inherited_call(
    checker: Checker, name: Syntax, written: tuple[Syntax, ...] | None
) -> tuple[Declared | None, tuple[Syntax, ...]]:
    """The term or procedure that `inherited` calls, if it is one, and the values: by default, the new one's own."""
    old = name.inherited
    assert old
    if old.params is None:
        if written:
            checker.fail("wrong-arguments", "'inherited' takes values only in a term or a procedure", name.span)
        return None, ()
    kind, params = "procedure" if holds_steps(old.node) else "term", tuple(words(old.key)[1:])
    own = tuple(Syntax("name", each, (), name.span) for each in old.params[: len(params)])
    return Declared(kind, name.text, old.node.span, old.node, params), own if written is None else written


def with_local(local: Local, value: Expr, body: Expr, span: Span) -> Expr:
    """`body`, with a local bound. If it is a zone, it stays one."""
    if isinstance(body, Contents):
        return replace(body, address=with_local(local, value, body.address, span))
    return Let(body.type, span, local, value, body)


def conditions(checker: Checker, exprs: list[Expr]) -> list[Expr]:
    good = []
    for expr in exprs:
        with checker.attempt():
            good.append(need_truth(checker, expr))
    if len(good) < len(exprs):
        raise AlreadyReported
    return good
