"""The `call` verb, for procedures and for a table's steps.

A procedure's parameters have no declared types, so it is checked once for each signature with which it is called
(monomorphisation): the types of its arguments, those that are constants or zones, and what its `end` steps would leave.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from interpreter.diagnostics import Span, limits
from interpreter.language import effects
from interpreter.language.asks import Steps
from interpreter.language.checker import Checker, Declared, Scope, Spoiled, required
from interpreter.language.expressions import check, count_arguments, inherited_call
from interpreter.language.fitting import number, sound, truth
from interpreter.language.model import Branch
from interpreter.language.operators import comparison
from interpreter.language.program import Block, If, Invoke, Procedure, Step
from interpreter.language.syntax import Syntax
from interpreter.language.tree import Conditional, Const, Contents, Expr, Local, Operation, Read
from interpreter.language.types import TRUTH, Named
from interpreter.language.writing import reached, snapshot
from interpreter.spec import Mapping
from interpreter.spec.lookup import items

_Body = Callable[[Scope], list[Step]]


def call(checker: Checker, scope: Scope, step: Mapping, steps: Steps) -> list[Step]:
    syntax = checker.parse(required(step, "call"))
    if syntax.kind == "attribute":
        return _call_column(checker, scope, syntax, steps)
    if syntax.kind not in ("name", "call"):
        checker.fail("syntax", "this is not a procedure's name", syntax.span, "write `name` or `name(values)`")
    name, *written = syntax.parts or (syntax,)
    procedure = checker.procedures.get(name.text)
    if name.inherited:
        procedure, given = inherited_call(checker, name, tuple(written) if syntax.parts else None)
        if procedure is None:
            return [Block(step.span, steps(checker, scope, name.inherited.node))]
        written = list(given)
    args = [check(checker, scope, part) for part in written]
    if procedure is None:
        if name.text in checker.broken:
            raise Spoiled
        if name.text in checker.actions:
            checker.fail("unknown-name", f"'{name.text}' is an action", name.span, "offer it with `ask`")
        checker.unknown("unknown-name", "procedure", name.text, name.span, checker.procedures)
    count_arguments(checker, procedure, len(args), syntax.span)
    inner, block = checker.enter(scope, procedure, syntax.span), Block(step.span)
    for param, arg in zip(procedure.params, args, strict=True):
        inner = inner.bind(param, _pinned(arg, block.body) if _is_zone(arg) else snapshot(param, arg, block.body))
    block.body.append(_invoke(checker, inner, procedure, syntax.span, lambda own: steps(checker, own, procedure.node)))
    return [block]


def _invoke(
    checker: Checker, scope: Scope, called: Declared, span: Span, body: Callable[[Scope], list[Step]]
) -> Invoke:
    """A call of some steps, whose arguments are the names of the scope."""
    signature = _Signature()
    me, asked = (each and signature.parameter(each) for each in (scope.me, scope.asked))
    names = {name: signature.parameter(arg) for name, arg in scope.names.items()}
    context = me is None, asked is None, scope.quiet, scope.setting, scope.in_setup, scope.tested_exits
    key = called.span, called.kind, context, tuple(scope.exits.items()), tuple(signature.key)
    procedure, height = checker.memo.get(key, (None, 0))
    if procedure is None or scope.step_depth + height > limits.STEP_DEPTH:  # checking it again then finds where
        outer, checker.deepest = checker.deepest, scope.step_depth
        checked = body(scope._replace(names=names, me=me, asked=asked))
        procedure, height = (
            Procedure(called.name, called.span, [*signature.params.values()], checked),
            checker.deepest - scope.step_depth,
        )
        checker.memo[key], checker.deepest = (procedure, height), outer
    checker.deepest = max(checker.deepest, scope.step_depth + height)
    return Invoke(span, procedure, [Read(local.type, span, local) for local in signature.params])


class _Signature:
    def __init__(self) -> None:
        self.params: dict[Local, Local] = {}  # by the caller's local
        self.key: list[object] = []

    def parameter(self, arg: Expr) -> Expr:
        """An argument as the procedure sees it, with its own locals in place of the caller's."""
        self.key.append((type(arg), arg.type))
        match arg:
            case Read(local=local):
                self.params.setdefault(local, Local(local.name, local.type))
                self.key.append(list(self.params).index(local))
                return Read(arg.type, arg.span, self.params[local])
            case Contents():
                self.key.append(arg.zone)
                indexes = tuple(self.parameter(each) if isinstance(each, Read) else each for each in arg.indexes)
                return replace(arg, address=self.parameter(arg.address), indexes=indexes)
            case Conditional():
                return Conditional(arg.type, arg.span, *map(self.parameter, arg.parts))
        self.key.append(arg.value if isinstance(arg, Const) else None)
        return arg


def _is_zone(expr: Expr) -> bool:
    if isinstance(expr, Conditional):
        return _is_zone(expr.then) and _is_zone(expr.otherwise)
    return isinstance(expr, Contents)


def _pinned(zone: Expr, out: list[Step], picked: tuple[Expr, ...] = ()) -> Expr:
    """The same zone from now on, whatever becomes of the variables that picked it.

    Of `a if c else b`, a side's index is worked out only if the conditions in `picked` hold, as it may fault otherwise.
    """

    def if_picked(value: Expr, otherwise: Expr) -> Expr:
        for test in reversed(picked):
            value = Conditional(value.type, value.span, test, value, otherwise)
        return snapshot("zone", value, out)

    if isinstance(zone, Conditional):
        test = if_picked(zone.condition, truth(False, zone.span))
        then = _pinned(zone.then, out, (*picked, test))
        otherwise = _pinned(zone.otherwise, out, (*picked, Operation(TRUTH, zone.span, "not", [test])))
        return Conditional(zone.type, zone.span, test, then, otherwise)
    assert isinstance(zone, Contents)
    return replace(zone, address=if_picked(zone.address, number(zone.zone.base, zone.span)))


def _call_column(checker: Checker, scope: Scope, syntax: Syntax, steps: Steps) -> list[Step]:
    """`call: card.kind.effect` runs the steps of whichever row that is."""
    row, column, span = check(checker, scope, syntax.parts[0]), syntax.parts[1], syntax.span
    sound(row)
    cells = checker.effects.get((row.type.enum, column.text)) if isinstance(row.type, Named) else None
    if cells is None or not isinstance(row.type, Named):
        if isinstance(row.type, Named) and _holds_no_steps(checker, row.type, column.text):
            return []
        known = [name for _, name in checker.effects]
        checker.unknown("unknown-attribute", "column of steps", column.text, column.span, known)
    table, block = Named(row.type.enum), Block(span)
    chosen = snapshot("row", effects.present(checker, row), block.body)

    def among(own: Scope, rows: range) -> list[Step]:
        """A binary search for the row."""
        if len(rows) > 1:
            middle = len(rows) // 2
            test = comparison(checker, "<", own.names["row"], Const(table, span, rows[middle]), span)
            halves = among(own, rows[:middle]), among(own, rows[middle:])
            return [If(span, test, *halves)] if any(halves) else []
        if not items((cell := cells[rows[0]]).node):
            return []
        inner = checker.enter(own, cell, span)
        effect = _invoke(checker, inner, cell, span, lambda its: steps(checker, its, cell.node))
        return [reached(checker, Branch("then", f"{table.enum.values[rows[0]]}.{column.text}", cell.span)), effect]

    whole = Declared(f"column of {table.enum.name} {column.text}", column.text, cells[0].span, cells[0].node)
    inner = scope._replace(names={"row": chosen})
    block.body.append(picking := _invoke(checker, inner, whole, span, lambda own: among(own, range(len(cells)))))
    picking.procedure.picks_row = True
    return [block]


def _holds_no_steps(checker: Checker, table: Named, name: str) -> bool:
    column = checker.columns.get((table.enum, name))
    return column is not None and all(value == () for value in column.values)
