"""The verbs `call` and `return`, for procedures and for a table's steps.

A procedure's parameters have no declared types, so it is checked once for each signature with which it is called
(monomorphisation): the types of its arguments, those that are constants or zones, and what its `end` steps would leave.
The arguments of a recursive call are widened (Cousot and Cousot, 1977), so that there are only a few signatures.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from interpreter.diagnostics import Span, limits
from interpreter.language.checker import AlreadyReported, Checker, Declared, Frame, Scope, required
from interpreter.language.expressions.checking import check, expression
from interpreter.language.expressions.composing import count_arguments, inherited_call
from interpreter.language.expressions.fitting import (
    ANY_NUMBER,
    OPEN_END,
    fit,
    mismatch,
    number,
    propagate_errors,
    truth,
)
from interpreter.language.expressions.operators import comparison
from interpreter.language.model import Branch
from interpreter.language.program import Ask, Assign, Block, Exit, If, Invoke, Procedure, Receive, Result, Step
from interpreter.language.steps import effects
from interpreter.language.steps.asks import Steps
from interpreter.language.steps.desugaring import reached, snapshot
from interpreter.language.syntax import Syntax
from interpreter.language.tree import Conditional, Const, Contents, Expr, Local, Operation, Read, Wrong
from interpreter.language.types import NOTHING, TRUTH, UNKNOWN, Many, Named, Number, Type, describe, join, or_none
from interpreter.spec import Mapping
from interpreter.spec.lookup import items

Body = Callable[[Scope], list[Step]]


def call(checker: Checker, scope: Scope, syntax: Syntax, steps: Steps) -> Block:
    """The steps of a call. If it reaches a procedure, the last of them is the `Invoke`."""
    if syntax.kind == "attribute":
        return _call_column(checker, scope, syntax, steps)
    if syntax.kind not in ("name", "call"):
        checker.fail("syntax", "this is not a procedure's name", syntax.span, "write `name` or `name(values)`")
    name, *written = syntax.parts or (syntax,)
    procedure = checker.procedures.get(name.text)
    if name.inherited:
        procedure, given = inherited_call(checker, name, tuple(written) if syntax.parts else None)
        if procedure is None:
            return Block(syntax.span, steps(checker, scope, name.inherited.node))
        written = list(given)
    args = [check(checker, scope, part) for part in written]
    if procedure is None:
        if name.text in checker.broken:
            raise AlreadyReported
        if name.text in checker.actions:
            checker.fail("unknown-name", f"'{name.text}' is an action", name.span, "offer it with `ask`")
        if name.text in checker.events:
            checker.fail("unknown-name", f"'{name.text}' is an event", name.span, "start it with `raise`")
        checker.unknown("unknown-name", "procedure", name.text, name.span, checker.procedures)
    node = procedure.node
    return invoke(checker, scope, procedure, args, syntax.span, lambda own: steps(checker, own, node))


def invoke(checker: Checker, scope: Scope, called: Declared, args: Sequence[Expr], span: Span, body: Body) -> Block:
    count_arguments(checker, called, len(args), span)
    inner, block = checker.enter(scope, called, span), Block(span)
    outer = next((frame for frame in reversed(checker.frames) if _is_same(frame.called, called)), None)
    for param, arg in zip(called.params, args, strict=True):
        if _is_zone(arg):
            inner = inner.bind(param, _pinned(arg, block.body))
        else:
            arg = snapshot(param, arg, block.body)
            inner = inner.bind(param, _widened(checker, param, arg, outer.args[param], block.body) if outer else arg)
    block.body.append(_invoke(checker, inner, called, span, body))
    return block


def _is_same(one: Declared, other: Declared) -> bool:
    return (one.span, one.kind, one.name) == (other.span, other.kind, other.name)


def _widened(checker: Checker, name: str, arg: Expr, before: Expr, out: list[Step]) -> Expr:
    """A recursive call's argument, in a type that covers the one before it and that soon stops growing."""
    is_unchanged = isinstance(arg, Const) and isinstance(before, Const) and arg.value == before.value
    if is_unchanged or isinstance(arg, Wrong) or (joined := join(before.type, arg.type)) in (None, UNKNOWN):
        return arg
    assert joined
    local = Local(name, _wide(before.type, joined))
    out.append(Assign(arg.span, local, fit(checker, arg, local.type, f"'{name}'")))
    return Read(local.type, arg.span, local)


def _wide(old: Type, new: Type) -> Type:
    if isinstance(old, Number) and isinstance(new, Number):
        low = old.low if new.low >= old.low else min(old.low, -OPEN_END)
        return Number(low, old.high if new.high <= old.high else max(old.high, OPEN_END), new.optional)
    if isinstance(old, Many) and isinstance(new, Many):
        grows = isinstance(new.item, Number) and new.item != old.item
        item = join(new.item, ANY_NUMBER) if grows else _wide(old.item, new.item)
        return Many(item or new.item, old.most if new.most == old.most else max(old.most, limits.RANGE), new.distinct)
    return new


def _invoke(checker: Checker, scope: Scope, called: Declared, span: Span, body: Body) -> Invoke:
    """A call of some steps, whose arguments are the names of the scope."""
    signature = _Signature()
    if isinstance(scope.asked, Read) and isinstance(scope.me, Read) and scope.asked.local is scope.me.local:
        scope = scope._replace(asked=None)  # `me` narrates the same, and this saves a signature
    me, asked = (each and signature.parameter(each) for each in (scope.me, scope.asked))
    names = {name: signature.parameter(arg) for name, arg in scope.names.items()}
    context = me is None, asked is None, scope.quiet, scope.setting, scope.in_setup, scope.tested_exits, scope.together
    key = (
        called.span,
        called.kind,
        called.name,
        (*context, scope.secretly),
        tuple(scope.exits.items()),
        tuple(signature.key),
    )
    procedure, height = checker.memo.get(key, (None, 0))
    if procedure is None or scope.step_depth + height > limits.STEP_DEPTH:  # if too deep, recheck to report it
        outer, checker.deepest = checker.deepest, scope.step_depth
        procedure = Procedure(
            called.name, called.span, [*signature.params.values()], [], exits=(*scope.exits.values(),)
        )
        checker.memo[key] = procedure, 0
        _check(checker, Frame(called, procedure, names, Block(called.span)), scope._replace(me=me, asked=asked), body)
        height = checker.deepest - scope.step_depth
        checker.memo[key], checker.deepest = (procedure, height), outer
    checker.deepest = max(checker.deepest, scope.step_depth + height)
    args: list[Expr] = [Read(local.type, span, local) for local in signature.params]
    return Invoke(span, procedure, args, any(frame.procedure is procedure for frame in checker.frames))


def _check(checker: Checker, frame: Frame, scope: Scope, body: Body) -> None:
    procedure, block = frame.procedure, frame.block
    checker.frames.append(frame)
    try:
        block.body = body(scope._replace(names=frame.args, frame=frame))
    finally:
        checker.frames.pop()
    if procedure.result and not _always_leaves(block.body):
        procedure.result = type = or_none(procedure.result)
        missing = () if isinstance(type, Many) else False if type == TRUTH else None
        block.body.append(Result(block.span, Const(type, block.span, missing)))
    procedure.body = [block] if block.exited else block.body


def _always_leaves(steps: list[Step]) -> bool:
    last = steps[-1] if steps else None
    if isinstance(last, If | Ask) or type(last) is Block:
        return all(map(_always_leaves, last.blocks))
    return isinstance(last, Exit)


def return_step(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    written = required(step, "return")
    if scope.frame is None or scope.frame.called.kind == "event":
        hint = "it goes in a procedure or in a table's steps; elsewhere, use `end`"
        checker.fail("nothing-to-end", "there is no call to return from here", written.span, hint)
    return leave(checker, scope.frame, expression(checker, scope, written, scope.frame.procedure.result))


def leave(checker: Checker, frame: Frame, value: Expr) -> list[Step]:
    """Return from a procedure."""
    procedure, so_far = frame.procedure, frame.procedure.result
    if isinstance(value, Wrong):
        procedure.result = so_far or UNKNOWN
    elif so_far and frame.is_settled:
        value = fit(checker, value, so_far, "the result")
    elif joined := join(so_far or UNKNOWN, value.type):
        procedure.result = joined
    else:
        raise mismatch(checker, value, describe(so_far or UNKNOWN), "all the results of a procedure are of one type")
    return [Result(value.span, value), Exit(value.span, frame.block)]


def result_of(checker: Checker, name: str, calling: Block, out: list[Step]) -> Expr:
    """Make a call, and name what it returns."""
    last, span = calling.body[-1] if calling.body else None, calling.span
    procedure = last.procedure if isinstance(last, Invoke) else None
    frame = next((each for each in checker.frames if each.procedure is procedure), None)
    if procedure is None or procedure.result is None or procedure.result == NOTHING:
        hint = "put the `return` that needs no further call first" if frame else "give it a `return`, or use `call`"
        checker.fail("wrong-type", f"`{span.text}` has no result{' yet' * bool(frame)}", span, hint)
    if frame and not frame.is_settled:
        frame.is_settled, procedure.result = True, or_none(_widest(procedure.result))
    local = Local(name, procedure.result)
    out += [calling, Receive(span, local, Wrong(local.type, span))]
    return Read(local.type, span, local)


def _widest(type: Type) -> Type:
    if isinstance(type, Many):
        return Many(_widest(type.item), max(type.most, limits.RANGE))
    return replace(ANY_NUMBER, optional=type.optional) if isinstance(type, Number) else type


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

    Of `a if c else b`, a side's index is evaluated only if the conditions in `picked` hold, as it may fault otherwise.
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


def _call_column(checker: Checker, scope: Scope, syntax: Syntax, steps: Steps) -> Block:
    """`call: card.kind.effect` runs the steps of whichever row that is."""
    subject, column, *written = syntax.parts
    row, args, span = check(checker, scope, subject), [check(checker, scope, part) for part in written], syntax.span
    propagate_errors(row)
    cells = checker.step_columns.get((row.type.enum, column.text)) if isinstance(row.type, Named) else None
    if cells is None or not isinstance(row.type, Named):
        if isinstance(row.type, Named) and _holds_no_steps(checker, row.type, column.text):
            return Block(span)
        known = [name for _, name in checker.step_columns]
        checker.unknown("unknown-attribute", "column of steps", column.text, column.span, known)
    table, params = row.type.enum, cells[0].params
    count_arguments(checker, cells[0], len(args), span)

    def run(own: Scope, at: int) -> list[Step]:
        if not items((cell := cells[at]).node):
            return []
        inner = checker.enter(own, cell, span)._replace(names={name: own.names[name] for name in params})
        effect = _invoke(checker, inner, cell, span, lambda its: steps(checker, its, cell.node))
        out: list[Step] = [reached(checker, Branch("then", f"{table.values[at]}.{column.text}", cell.span))]
        if effect.procedure.result in (None, NOTHING) or own.frame is None:
            return [*out, effect]
        result = result_of(checker, "result", Block(span, [effect]), out)
        return out + leave(checker, own.frame, result)

    def pick_row(own: Scope) -> list[Step]:
        assert own.frame
        own.frame.procedure.picks_row = True
        return by_row(checker, own.names["the row"], range(len(cells)), lambda at: run(own, at))

    whole = Declared("effect", f"{table.name}.{column.text}", cells[0].span, cells[0].node, ("the row", *params))
    return invoke(checker, scope, whole, [effects.present(checker, row), *args], span, pick_row)


def by_row(checker: Checker, row: Expr, rows: Sequence[int], run: Callable[[int], list[Step]]) -> list[Step]:
    """A binary search for a row among some, and then its steps."""
    if len(rows) == 1:
        return run(rows[0])
    middle = len(rows) // 2
    test = comparison(checker, "<", row, Const(or_none(row.type, False), row.span, rows[middle]), row.span)
    halves = by_row(checker, row, rows[:middle], run), by_row(checker, row, rows[middle:], run)
    return [If(row.span, test, *halves)] if any(halves) else []


def _holds_no_steps(checker: Checker, table: Named, name: str) -> bool:
    if cells := checker.computed_columns.get((table.enum, name)):
        return not any(items(cell.node) for cell in cells)
    column = checker.columns.get((table.enum, name))
    return column is not None and all(value == () for value in column.values)
