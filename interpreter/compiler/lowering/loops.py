"""Going through lists. A comprehension or a range becomes a loop that builds no list (deforestation)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from interpreter.compiler.faults import Fault
from interpreter.compiler.lowering.boxes import Append, collect
from interpreter.compiler.lowering.context import Body, Context
from interpreter.compiler.values import is_boxed
from interpreter.diagnostics import Diagnostic, limits
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Label, Load, Value
from interpreter.language.tree import Call, Clause, Const, Each, Expr, Let, ListOf, Local, Lookup, Operation, Read, most
from interpreter.language.types import TRUTH, Many
from interpreter.runtime import lists

_SHORT = 8  # items

Stream = Callable[[Context, Call, Body], object]
_STREAMS: dict[str, Stream] = {}


def streamed(name: str) -> Callable[[Stream], Stream]:
    """Register how a built-in gives its items one by one, so that a loop which stops early makes no more of them."""
    return lambda stream: _STREAMS.setdefault(name, stream)


def streams(items: Expr) -> bool:
    """Whether `each` goes through it without building it."""
    if isinstance(items, Let):
        return streams(items.body)
    if isinstance(items, Call) and items.name == "first":  # a list that can fault is built whole, so that it does
        return len(items.args) == 2 and streams(items.args[0]) and not items.args[0].may_fault
    if isinstance(items, Call):
        return items.name in _STREAMS
    return isinstance(items, Each) or (isinstance(items, Operation) and items.op == "..")


def without_items(items: Expr) -> Expr:
    """A list of the same length, for which a comprehension's items are not evaluated."""
    if isinstance(items, Let):
        return replace(items, body=without_items(items.body))
    return replace(items, element=Const(TRUTH, items.span, True)) if isinstance(items, Each) else items


def each(w: Context, items: Expr, body: Body) -> None:
    with w.temporaries():
        match items:
            case Each():
                clauses(w, items.clauses, lambda: body(w.keep(w.value(items.element))))
            case Let():
                w.names[items.local] = w.keep(w.value(items.value), items.local.name)
                each(w, items.body, body)
            case Call() if streams(items):
                _STREAMS[items.name](w, items, body)
            case ListOf(items=[only]):
                body(w.keep(w.value(only)))
            case Const(value=(_,) | ()):
                for item in w.unit.pool.items(w.unit.pool.encode(items.type, items.value)):
                    body(item)
            case _ if ends := bounds(w, items):
                with w.repeated(*ends, items.span) as number:
                    body(number)
            case _:
                w.over(w.value(items), body, items.span)


@streamed("selections")
def _each_selection(w: Context, call: Call, body: Body) -> None:
    pieces, sizes = w.keep(w.value(call.args[0])), call.args[1]

    def of_size(size: Value) -> None:
        with w.when(a.below(size, a.add(a.length_of(pieces), 1))):  # `none` is no size either
            positions, outer, w.cost = w.make(lists.first_combination, size), w.cost, most(call.args[0]).bit_length()
            with w.block(loops=True) as done:
                with w.temporaries():
                    body(w.make(lists.at_positions, pieces, positions))
                w.spend(w.cost, call.span)
                w.leave_unless(done, w.run(lists.next_combination, positions, a.length_of(pieces)))
            w.cost = outer

    each(w, sizes, of_size) if isinstance(sizes.type, Many) else of_size(w.keep(w.value(sizes)))


@streamed("first")
def _each_of_first(w: Context, call: Call, body: Body) -> None:
    source, count = call.args
    (wanted,) = w.present(call, count)
    left = w.variable(wanted, "left")
    with w.block() as done:
        w.leave(done, a.le(wanted if isinstance(wanted, int) else left, 0))

        def take(item: Value) -> None:
            body(item)
            w.set(left, a.sub(left, 1))
            w.leave(done, 1 if wanted == 1 else a.eq(left, 0))

        w.each(source, take)


def bounds(w: Context, items: Expr) -> tuple[Value, Value] | None:
    """If a list is a run of numbers: its first, and the one after its last."""
    if isinstance(items, Const):
        first = items.value[0] if items.value else None
        is_run = type(first) is int and items.value == tuple(range(first, first + len(items.value)))
        return (first, first + len(items.value)) if is_run and first is not None else None
    if not isinstance(items, Operation) or items.op != "..":
        return None
    low, high = map(w.keep, w.present(items, *items.operands))
    if most(items) == limits.RANGE and items.may_fault:
        message = f"the range {{value}} has more than the limit of {limits.RANGE:,} numbers"
        too_long = Fault(Diagnostic("limit", message, items.origin), "{}..{}".format)
        w.check(a.ge(a.sub(high, low), limits.RANGE), too_long, low, high)
    return low, a.add(high, 1)


def clauses(w: Context, parts: list[Clause], innermost: Callable[[], None]) -> None:
    """Lower the `for`s and `if`s of a comprehension, and within them `innermost`."""
    if not parts:
        innermost()
    elif local := parts[0].local:

        def bind(item: Value) -> None:
            w.names[local] = item
            with w.temporaries():
                clauses(w, parts[1:], innermost)

        w.each(parts[0].expr, bind)
    else:
        with w.block() as skipped:
            while parts and not parts[0].local:
                require(w, parts[0].expr, skipped)
                parts = parts[1:]
            clauses(w, parts, innermost)


def require(w: Context, test: Expr, otherwise: Label) -> None:
    """Leave a block unless a condition holds."""
    for part in test.operands if isinstance(test, Operation) and test.op == "and" else [test]:
        w.leave_unless(otherwise, w.value(part))


def build(w: Context, items: Expr) -> Value:
    assert isinstance(items.type, Many)
    return collect(w, items.type, lambda append: append_all(w, items, append))


def append_all(w: Context, items: Expr, append: Append) -> None:
    """Append every item. If an item is cheap to make, the last filter is branchless, to avoid mispredictions."""
    while isinstance(items, Let):
        w.names[items.local], items = w.keep(w.value(items.value), items.local.name), items.body
    if not isinstance(items, Each) or items.clauses[-1].local or not (w.speculates and _is_cheap(items.element)):
        w.each(items, append)
        return

    def innermost() -> None:
        test = w.keep(w.value(items.clauses[-1].expr))
        append(w.keep(w.value(items.element)), test)

    with w.temporaries():
        clauses(w, items.clauses[:-1], innermost)


def _is_cheap(element: Expr) -> bool:
    return isinstance(element, Read) or (not element.may_fault and element.work < 25 and not is_boxed(element.type))


def _is_short(table: tuple[tuple[object, ...] | None, ...]) -> bool:
    return all(row and len(row) <= _SHORT and None not in row for row in table)


def each_in_row(w: Context, table: Const, key: Value, body: Body) -> None:
    """Lower `body` for the items of one row of a table, where it does no harm to meet an item twice.

    Short rows are padded to one length and unrolled, as the processor would often mispredict the end of a loop.
    """
    if not _is_short(table.value):
        w.over(w.entry(w.value(table), key), body)
        return
    width = max(map(len, table.value))
    padded = w.unit.pool.list_of(row[min(at, len(row) - 1)] for row in table.value for at in range(width))
    first = w.keep(a.add(a.mul(key, width), a.start_of(padded)))
    for at in range(width):
        body(w.variable(Load(a.add(first, at)), "item"))


def find_truth(w: Context, items: Expr, sought: int, found: Label) -> None:
    """Leave a block if a truth is among some items. A short row of a table is tested with one branch."""
    match items:
        case Each(clauses=[*outer, Clause(Local() as local, Lookup() as row)], element=test) if (
            w.speculates and _is_cheap(test) and not (row.may_fault or is_boxed(local.type)) and _is_short(row.table)
        ):

            def test_row() -> None:
                met = w.variable(0, "met")

                def test_item(item: Value) -> None:
                    w.names[local] = item
                    w.set(met, a.bit_or(met, a.eq(w.value(test), sought)))

                each_in_row(w, Const(Many(row.type, len(row.table)), row.span, row.table), w.value(row.key), test_item)
                w.leave(found, met)

            with w.temporaries():
                clauses(w, outer, test_row)
        case _:
            w.each(items, lambda item: w.leave(found, item if sought else a.negation(item)))
