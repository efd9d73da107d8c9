"""What the passes share: rebuilding a node with other parts, and telling when two expressions are the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace

from interpreter.language import tree
from interpreter.language.program import Afterwards
from interpreter.language.tree import Clause, Each, Expr, Let, Local


def with_parts(expr: Expr, parts: list[Expr]) -> Expr:
    if parts == expr.parts:
        return expr
    new: Expr
    match expr:
        case tree.Stored() | tree.Contents():
            new = replace(expr, address=parts[0])
        case tree.Attribute():
            new = replace(expr, piece=parts[0])
        case tree.Lookup():
            new = replace(expr, key=parts[0])
        case tree.Operation():
            new = replace(expr, operands=parts)
        case tree.Conditional():
            new = tree.Conditional(expr.type, expr.span, *parts)
        case Let():
            new = Let(expr.type, expr.span, expr.local, *parts)
        case tree.ListOf():
            new = replace(expr, items=parts)
        case Each():
            clauses = [Clause(old.local, part) for old, part in zip(expr.clauses, parts, strict=False)]
            new = Each(expr.type, expr.span, clauses, parts[-1])
        case tree.Call():
            new = replace(expr, args=parts)
        case _:
            assert isinstance(expr, tree.Checked)
            new = replace(expr, value=parts[0])
    return in_place_of(expr, new)


def in_place_of(old: Expr, new: Expr) -> Expr:
    """Give a new node the old one's `origin` and `may_fault`, so that its faults keep their place and their order."""
    new.origin, new.may_fault = old.origin, old.may_fault
    return new


def rewritten(expr: Expr, rule: Callable[[Expr], Expr | None]) -> Expr:
    """Replace the outermost nodes to which a rule applies."""
    return rule(expr) or with_parts(expr, [rewritten(part, rule) for part in expr.parts])


def shape(expr: Expr, bound: dict[Local, int]) -> Hashable:
    """Equal for two expressions that differ only in where they were written and in the locals that they bind."""
    own: Hashable = None
    match expr:
        case tree.Operation():
            own = expr.op
        case tree.Read():
            return bound.get(expr.local, expr.local)
        case tree.Const(value=value):
            return "constant", expr.type, value
        case Afterwards():
            own = expr.trial
        case tree.Call() | tree.Attribute():
            own = expr.name, expr.type
        case Each(clauses=clauses):
            own = tuple(clause.local is None for clause in clauses)
            locals = [clause.local for clause in clauses if clause.local]
            bound = bound | {local: len(bound) + at for at, local in enumerate(locals)}
        case Let():
            bound = bound | {expr.local: len(bound)}
        case tree.Lookup(table=table):
            own = table if len(table) < 64 else id(table)
        case tree.Checked():
            own = expr.type
    return type(expr).__name__, own, *[shape(part, bound) for part in expr.parts]
