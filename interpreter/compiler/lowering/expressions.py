"""Each kind of expression but operations and calls of built-ins."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interpreter.compiler.faults import Fault
from interpreter.compiler.lowering import loops
from interpreter.compiler.lowering.boxes import value_as
from interpreter.compiler.lowering.context import Context
from interpreter.compiler.lowering.operations import operation
from interpreter.diagnostics import Diagnostic
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Register, Set, Value
from interpreter.language import tree
from interpreter.language.model import piece_type
from interpreter.language.tree import Expr, item_type
from interpreter.language.types import WORDS, Many, Number, may_be_none
from interpreter.runtime import lists
from interpreter.runtime.registers import NONE, allocate


def constant(w: Context, expr: tree.Const) -> Value:
    if expr.type is not WORDS:
        return w.unit.pool.encode(expr.type, expr.value)
    w.unit.texts.append(expr.value)
    return len(w.unit.texts) - 1


def _stored(w: Context, expr: tree.Stored) -> Value:
    word = Load(a.add(w.value(expr.address), w.layout.cells))
    if isinstance(expr.type, Many):  # `winners`, which has a bit for each seat
        return w.make(lists.members, a.greatest(word, 0), 0)
    return word


def _contents(w: Context, expr: tree.Contents) -> Value:
    return Load(a.add(w.value(expr.address), w.layout.zones))


def _attribute(w: Context, expr: tree.Attribute) -> Value:
    model, sort, (piece,) = w.model, piece_type(expr.piece.type), w.present(expr, expr.piece)

    def by_piece() -> list[int]:
        values = (model.kinds[model.kind_of[each]].values[expr.name] for each in sort.pieces)
        return [NONE if value is None else value for value in values]

    return w.entry(w.unit.table((sort, expr.name), by_piece), a.sub(piece, sort.pieces.start))


def _lookup(w: Context, expr: tree.Lookup) -> Value:
    (key,) = w.present(expr, expr.key)
    return w.entry(w.unit.pool.encode(Many(expr.type, len(expr.table)), expr.table), key)


def _conditional(w: Context, expr: tree.Conditional) -> Value:
    test = w.value(expr.condition)
    if isinstance(test, int):
        return value_as(w, expr.then if test else expr.otherwise, expr.type)
    with w.aside() as then:
        first = value_as(w, expr.then, expr.type)
    with w.aside() as otherwise:
        second = value_as(w, expr.otherwise, expr.type)
    if not then and not otherwise and expr.then.size + expr.otherwise.size < 30:
        return a.select(test, first, second)
    result = Register()
    w.branch(test, [*then, Set(result, first)], [*otherwise, Set(result, second)])
    return result


def _let(w: Context, expr: tree.Let) -> Value:
    w.names[expr.local] = w.keep(w.value(expr.value), expr.local.name)
    return w.value(expr.body)


def _list_of(w: Context, expr: tree.ListOf) -> Value:
    items = w.make(allocate, len(expr.items))
    for at, item in enumerate(expr.items):
        w.store(a.add(a.start_of(items), at), value_as(w, item, item_type(expr.type)))
    return items


def _checked(w: Context, expr: tree.Checked) -> Value:
    value, have, want = w.keep(w.value(expr.value)), expr.value.type, expr.type
    wrong: Value = 0
    if isinstance(have, Number) and isinstance(want, Number) and (have.low < want.low or have.high > want.high):
        wrong = a.below(want.high - want.low, a.sub(value, want.low))
    if may_be_none(have):
        wrong = a.bit_and(wrong, a.ne(value, NONE)) if may_be_none(want) else a.bit_or(wrong, a.eq(value, NONE))
    blamed = (expr.value,) if may_be_none(have) else ()
    w.check(wrong, Fault(Diagnostic(expr.code, expr.message, expr.origin)), value, blamed=blamed)
    return value


EXPRESSIONS: dict[type[Expr], Callable[[Context, Any], Value]] = {
    tree.Stored: _stored,
    tree.Contents: _contents,
    tree.Attribute: _attribute,
    tree.Lookup: _lookup,
    tree.Operation: operation,
    tree.Conditional: _conditional,
    tree.Let: _let,
    tree.ListOf: _list_of,
    tree.Each: loops.build,
    tree.Checked: _checked,
}
