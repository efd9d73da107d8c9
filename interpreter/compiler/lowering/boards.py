"""The built-ins of grids and graphs that no table made at load can answer."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.compiler import faults
from interpreter.compiler.lowering import loops
from interpreter.compiler.lowering.builtins import lowers
from interpreter.compiler.lowering.context import Body, Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Value
from interpreter.language.tree import Call, Clause, Const, Each, Expr, Let, Operation, Read, most
from interpreter.language.types import TRUTH, Many
from interpreter.runtime import connection
from interpreter.runtime.registers import NONE, allocate, zeros


@lowers("cell")
def _cell(w: Context, call: Call) -> Value:
    """By column and row. A grid with holes brings a table of its cells by their place in the full rectangle."""
    column, row, columns, rows, *table = w.present(call, *call.args)
    column, row = w.keep(a.sub(column, 1)), w.keep(a.sub(row, 1))
    inside, place = a.bit_and(a.below(column, columns), a.below(row, rows)), a.add(a.mul(row, columns), column)
    if table:
        inside = w.keep(inside)
        place = w.entry(table[0], a.select(inside, place, 0))
    return a.select(inside, place, NONE)


@lowers("between")
def _between(w: Context, call: Call) -> Value:
    """The start of the ray from one cell that leads towards the other, if it reaches it."""
    start, goal, columns, rows, directions, rays = map(w.keep, w.present(call, *call.args))
    across, up = (w.keep(a.sub(w.entry(table, goal), w.entry(table, start))) for table in (columns, rows))
    signs = [a.sub(a.gt(change, 0), a.lt(change, 0)) for change in (across, up)]
    direction = w.entry(directions, a.add(a.add(a.mul(signs[0], 3), signs[1]), 4))
    ray = w.keep(w.entry(rays, a.add(a.mul(start, 8), direction)))
    far = a.greatest(a.greatest(across, a.sub(0, across)), a.greatest(up, a.sub(0, up)))
    count, found = w.keep(a.sub(far, 1)), w.variable(0, "between")
    with w.when(a.below(count, a.length_of(ray))):
        w.set(found, a.select(a.eq(w.entry(ray, count), goal), a.add(a.sub(ray, a.length_of(ray)), count), 0))
    return found


@lowers("marks")
def _marks(w: Context, call: Call) -> Value:
    """For each position, 1 if it is in the list and 0 if not."""
    assert isinstance(call.type, Many)
    marks = w.make(zeros, call.type.most)
    first, items = w.keep(a.start_of(marks)), call.args[0]
    distinct = isinstance(items.type, Many) and items.type.distinct

    def mark(item: Value, test: Value = 1) -> None:
        address = w.keep(a.add(first, item))
        w.store(address, test if distinct else a.bit_or(Load(address), test))

    loops.append_all(w, items, mark)
    return marks


@lowers("lengths")
def _lengths(w: Context, call: Call) -> Value:
    """From a list of edges, each with its length in the high half: for each edge its length plus 1, or 0."""
    assert isinstance(call.type, Many)
    lengths = w.make(zeros, call.type.most)

    def note(item: Value) -> None:
        address = a.add(a.start_of(lengths), a.length_of(item))
        w.store(address, a.add(a.start_of(item), 1))

    w.each(call.args[0], note)
    return lengths


@lowers("ray")
def _ray(w: Context, call: Call) -> Value:
    ray, count = w.keep(w.value(call.args[0])), w.variable(0, "count")
    _follow_ray(w, ray, call.args[1], lambda _: w.set(count, a.add(count, 1)))
    return a.span(a.start_of(ray), count)


@loops.streamed("ray")
def _each_of_ray(w: Context, call: Call, body: Body) -> None:
    _follow_ray(w, w.keep(w.value(call.args[0])), call.args[1], body)


def _follow_ray(w: Context, ray: Value, marks: Expr, body: Body) -> None:
    """As far as the first cell that is not marked."""
    is_open = _membership(w, marks)
    with w.block() as stopped:

        def visit(cell: Value) -> None:
            goes_on = w.keep(is_open(cell))
            body(cell)
            w.leave_unless(stopped, goes_on)

        w.over(ray, visit)


@lowers("region")
def _region(w: Context, call: Call) -> Value:
    return _flood(w, call, lambda _: None)


def _flood(w: Context, call: Call, body: Body) -> Value:
    """Breadth-first search. It gives its queue, which is the region.

    Unlike the runtime's, which needs every node marked first, it inlines the test and asks only about nodes it reaches.
    """
    links, nodes, lengths, start, first = call.args
    assert isinstance(links, Const)
    is_open, edges = _membership(w, nodes), w.keep(w.value(lengths)) if most(lengths) else None
    origin, lowest = w.keep(w.value(start)), w.value(first)
    queue = w.keep(a.start_of(w.make(allocate, most(links) + 1)))
    seen = w.keep(a.start_of(w.make(zeros, -(-most(links) // 64))))  # a bit for each node; a shift counts modulo 64
    queued, done = w.variable(0, "queued"), w.variable(0, "done")

    def enqueue(node: Value, passes: Value) -> None:
        word = w.keep(a.add(seen, a.shift_right(node, 6)))
        is_new = w.keep(a.bit_and(passes, a.sub(-1, a.shift_right(Load(word), node))))
        w.store(word, a.bit_or(Load(word), a.shift_left(is_new, node)))
        w.store(a.add(queue, queued), a.add(node, lowest))
        w.set(queued, a.add(queued, is_new))

    def follow(link: Value) -> None:
        node, edge = w.keep(a.bit_and(link, connection.NODE)), a.shift_right(link, connection.EDGE)
        enqueue(node, a.bit_and(is_open(node), a.gt(w.entry(edges, edge), 0) if edges else 1))

    enqueue(origin, 1)
    outer, w.cost = w.cost, 1
    with w.block(loops=True) as finished:
        item = w.variable(Load(a.add(queue, done)), "item")
        with w.aside() as spreading:  # lowered first, as `body` may bind the same locals again
            loops.each_in_row(w, links, w.keep(a.sub(item, lowest)), follow)
        body(item)
        w.body += spreading
        w.spend(w.cost, call.span)
        w.set(done, a.add(done, 1))
        w.leave(finished, a.eq(done, queued))
    w.cost = outer
    return w.keep(a.span(queue, queued))


loops.streamed("region")(_flood)


def _membership(w: Context, marks: Expr) -> Callable[[Value], Value]:
    """How to tell whether a node is marked. For `x for x in Nodes if test`, that is the test alone."""
    if not most(marks):
        return lambda _: 1
    items, bound = marks.args[0] if isinstance(marks, Call) and marks.name == "marks" else marks, []
    while isinstance(items, Let):
        bound.append(items)
        items = items.body
    match items:
        case Each(clauses=[Clause(local, Const(value=every)), *tests], element=Read() as element) if (
            w.speculates
            and not marks.may_fault
            and element.local is local
            and every == tuple(range(most(marks)))
            and not any(test.local for test in tests)
        ):
            for let in bound:
                w.names[let.local] = w.keep(w.value(let.value), let.local.name)

            def passes(node: Value) -> Value:
                w.names[element.local] = node
                return w.value(Operation(TRUTH, marks.span, "and", [test.expr for test in tests])) if tests else 1

            return passes
    table = w.keep(w.value(marks))
    return lambda node: w.entry(table, node)


@lowers("regions", "shortest way", "longest_trail")
def _search(w: Context, call: Call) -> Value:
    args = [w.keep(w.value(arg)) for arg in call.args]
    if call.name == "regions":
        return w.make(connection.regions, *args)
    routine = connection.distance if call.name == "shortest way" else connection.longest_trail
    return w.make(routine, *args, w.unit.add_fault(faults.too_costly([*w.loops, call.span])))
