"""The built-in functions, and a few more that only the compiler writes."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.compiler import faults
from interpreter.compiler.lowering import loops
from interpreter.compiler.lowering.boxes import Append, collect, compared, converted, equal, item_at, mapped
from interpreter.compiler.lowering.context import Body, Context
from interpreter.compiler.values import is_boxed
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Op, Register, Value
from interpreter.language.tree import Call, Each, Expr, item_type
from interpreter.language.types import RATIO, TRUTH, Many, Number, Type, may_be_none, values_of
from interpreter.runtime import bundles, lists, numbers, zones
from interpreter.runtime.registers import NONE, allocate, zeros

Lowerer = Callable[[Context, Call], Value]
BUILTINS: dict[str, Lowerer] = {}


def lowers(*names: str) -> Callable[[Lowerer], Lowerer]:
    def register(lowerer: Lowerer) -> Lowerer:
        BUILTINS.update(dict.fromkeys(names, lowerer))
        return lowerer

    return register


def _each_present(w: Context, call: Call, items: Expr, body: Body) -> None:
    """Go through a list, or take a single value, where `none` is a fault."""
    if not isinstance(items.type, Many):
        body(w.keep(w.present(call, items)[0]))
        return

    def checked(item: Value) -> None:
        _check_present(w, call, item, items)
        body(item)

    w.each(items, checked)


def _check_present(w: Context, call: Call, item: Value, items: Expr) -> None:
    if may_be_none(item_type(items.type)) or item_type(items.type) == RATIO:
        w.check(a.eq(item, NONE), faults.is_none(call), blamed=(items,))


@lowers("len")
def _len(w: Context, call: Call) -> Value:
    if not loops.streams(call.args[0]):
        return a.length_of(w.value(call.args[0]))
    total = w.variable(0, "count")
    loops.append_all(w, loops.without_items(call.args[0]), lambda item, test=1: w.set(total, a.add(total, test)))
    return total


@lowers("sum", "count")
def _sum(w: Context, call: Call) -> Value:
    type = call.type
    total = w.variable(w.unit.pool.encode(type, 0), "total")

    def add(item: Value) -> None:
        if type == RATIO:
            w.set(total, w.make(numbers.ratio_sum, total, item, 1, w.unit.add_fault(faults.too_large(call.origin))))
            w.retained += 1
            return
        w.set(total, a.add(total, item))
        if isinstance(type, Number) and max(-type.low, type.high).bit_length() > numbers.WIDEST:
            bound = 2 ** (numbers.WIDEST - 1)
            w.check(a.below(2 * bound, a.add(total, bound)), faults.too_large(call.origin))

    _each_present(w, call, call.args[0], add)
    return total


@lowers("any", "all")
def _quantifier(w: Context, call: Call) -> Value:
    decisive = int(call.name == "any")
    result = w.variable(decisive, call.name)
    with w.block() as settled:
        loops.find_truth(w, call.args[0], decisive, settled)
        w.set(result, 1 - decisive)
    return result


def _improves(w: Context, call: Call, item: Value, best: Value, type: Type) -> Value:
    """Whether an item beats the best so far, which is `NONE` before the first."""
    op = Op.LT if call.name in ("min", "least") else Op.GT
    if not is_boxed(type):  # `NONE` is below every number
        return a.gt(item, best) if op is Op.GT else a.bit_or(a.eq(best, NONE), a.lt(item, best))
    better = w.variable(1)
    with w.when(a.ne(best, NONE)):
        w.set(better, compared(w, op, item, best, type))
    return better


@lowers("min", "max")
def _extreme(w: Context, call: Call) -> Value:
    if len(call.args) == 2 and not any(is_boxed(arg.type) for arg in call.args):
        return (a.least if call.name == "min" else a.greatest)(*map(w.keep, w.present(call, *call.args)))
    best = w.variable(NONE, call.name)
    for arg in call.args:

        def consider(item: Value, arg: Expr = arg) -> None:
            item = converted(w, item, item_type(arg.type), call.type)
            w.set(best, a.select(_improves(w, call, item, best, call.type), item, best))
            w.retained += is_boxed(call.type)

        _each_present(w, call, arg, consider)
    return a.select(a.eq(best, NONE), _missing(w, call.type), best) if isinstance(call.type, Many) else best


@lowers("most", "least")
def _best(w: Context, call: Call) -> Value:
    (ranked,) = call.args
    assert isinstance(ranked, Each) and isinstance(call.type, Many)
    subject, key_type = ranked.clauses[0].local, ranked.element.type
    best, first, count = w.variable(NONE, "best"), w.variable(0, "first"), w.variable(0, "count")

    def produce(append: Append) -> None:
        def consider(key: Value) -> None:
            assert subject
            with w.when(_improves(w, call, key, best, key_type)):
                w.set(best, key)
                w.set(first, count)  # all that was gathered so far is beaten
            tied = w.keep(equal(w, key, key_type, best, key_type))
            append(w.names[subject], tied)
            w.set(count, a.add(count, tied))
            w.retained += is_boxed(key_type)

        _each_present(w, call, ranked, consider)

    gathered = collect(w, call.type, produce)
    return a.span(a.add(a.start_of(gathered), first), a.sub(count, first))


@lowers("ranked")
def _ranked(w: Context, call: Call) -> Value:
    """A stable insertion sort of the items, each of which is gathered after its key."""
    (ranked,) = call.args
    assert isinstance(ranked, Each) and isinstance(call.type, Many)
    subject, key_type = ranked.clauses[0].local, ranked.element.type

    def produce(append: Append) -> None:
        def gather(key: Value) -> None:
            assert subject
            append(key)
            append(w.names[subject])
            w.retained += is_boxed(key_type) or is_boxed(subject.type)

        _each_present(w, call, ranked, gather)

    pairs = collect(w, Many(Number(0, 0), 2 * call.type.most), produce)
    count = w.keep(a.shift_right(a.length_of(pairs), 1))
    found = w.make(allocate, count)
    w.spend(a.mul(count, count))
    with w.counting(0, count) as end:
        key, at = w.variable(item_at(pairs, a.add(end, end))), w.variable(end, "at")
        with w.block(loops=True) as placed:
            w.leave(placed, a.eq(at, 0))
            earlier = w.variable(item_at(found, a.sub(at, 1)))
            w.leave(placed, compared(w, Op.LE, w.keep(item_at(pairs, earlier)), key, key_type))
            w.store(a.add(a.start_of(found), at), earlier)
            w.set(at, a.sub(at, 1))
        w.store(a.add(a.start_of(found), at), a.add(end, end))
    return mapped(w, found, lambda position: item_at(pairs, a.add(position, 1)), found)


@lowers("reversed")
def _reversed(w: Context, call: Call) -> Value:
    items = w.keep(w.value(call.args[0]))
    return w.make(lists.topmost, items, a.length_of(items))


@lowers("after")
def _after(w: Context, call: Call) -> Value:
    """A list without its first so many items."""
    items, count = (w.keep(w.value(arg)) for arg in call.args)
    return a.span(a.add(a.start_of(items), count), a.sub(a.length_of(items), count))


@lowers("selections")
def _selections(w: Context, call: Call) -> Value:
    return loops.build(w, call)


@lowers("in any")
def _in_any(w: Context, call: Call) -> Value:
    """The pieces of a list that are in any of some selections from it. It stops once they all are."""
    assert isinstance(call.type, Many)
    pieces, met, count = w.keep(w.value(call.args[0])), w.make(zeros, w.layout.pieces), w.variable(0, "met")

    def meet(piece: Value) -> None:
        w.set(count, a.add(count, a.negation(item_at(met, piece))))
        w.store(a.add(a.start_of(met), piece), 1)

    with w.block() as all_met:

        def consider(selection: Value) -> None:
            w.over(selection, meet)
            w.leave(all_met, a.eq(count, a.length_of(pieces)))

        w.each(call.args[1], consider)
    return collect(w, call.type, lambda append: w.over(pieces, lambda piece: append(piece, item_at(met, piece))))


@lowers("slot")
def _slot(w: Context, call: Call) -> Value:
    """Where a piece lies."""
    return Load(a.add(w.present(call, *call.args)[0], w.layout.places))


@lowers("own cell")
def _own_cell(w: Context, call: Call) -> Value:
    """Where one of a piece's variables lies."""
    return a.add(*w.present(call, *call.args))


@lowers("abs")
def _abs(w: Context, call: Call) -> Value:
    value = w.keep(w.present(call, *call.args)[0])
    size = w.keep(Load(value) if call.type == RATIO else value)
    size = a.greatest(size, a.sub(0, size))
    return w.make(numbers.ratio, size, Load(a.add(value, 1))) if call.type == RATIO else size


@lowers("sorted")
def _sorted(w: Context, call: Call) -> Value:
    (source,) = call.args
    items = w.keep(w.value(source))
    if may_be_none(item_type(source.type)) or item_type(source.type) == RATIO:
        w.check(w.run(lists.has_none, items), faults.is_none(call), blamed=(source,))
    if item_type(source.type) == RATIO:
        w.spend(a.mul(a.length_of(items), a.length_of(items)))
        return w.make(numbers.sorted_ratios, items)
    w.spend(a.mul(a.length_of(items), 16))
    return w.make(lists.sorted_copy, items)


def _missing(w: Context, type: Type) -> int:
    """An item that is not there. No list or condition is ever none, so those are empty and false."""
    return w.unit.pool.list_of(()) if isinstance(type, Many) else 0 if type == TRUTH else NONE


@lowers("first", "top", "only")
def _pick(w: Context, call: Call) -> Value:
    source, *count = call.args
    if count:
        items, (wanted,) = w.keep(w.value(source)), w.present(call, *count)
        if call.name == "top":
            return w.make(lists.topmost, items, wanted)
        return a.span(a.start_of(items), a.greatest(0, w.keep(a.least(w.keep(wanted), a.length_of(items)))))
    if call.name == "first" and loops.streams(source) and not is_boxed(call.type):
        result = w.variable(_missing(w, call.type), "first")
        with w.block() as found:

            def take(item: Value) -> None:
                w.set(result, item)
                w.leave(found)

            w.each(source, take)
        return result
    items = w.value(source)
    items = items if isinstance(items, Load) and source.size < 12 else w.keep(items)
    length = a.length_of(items)
    item = item_at(items, a.sub(length, 1) if call.name == "top" else 0)
    return a.select(a.eq(length, 1) if call.name == "only" else length, item, _missing(w, call.type))


@lowers("item")
def _item(w: Context, call: Call) -> Value:
    items, at = w.keep(w.value(call.args[0])), w.keep(a.sub(w.present(call, call.args[1])[0], 1))
    within = w.keep(a.below(at, a.length_of(items)))
    return a.select(within, item_at(items, a.select(within, at, 0)), _missing(w, call.type))


@lowers("distinct", "one of each kind")
def _distinct(w: Context, call: Call) -> Value:
    if isinstance(call.type, Many) and not may_be_none(call.type.item) and 0 < len(values_of(call.type.item)) <= 64:
        return _distinct_by_bits(w, call.args[0], call.type)
    items, type = w.keep(w.value(call.args[0])), item_type(call.type)
    w.spend(a.mul(a.length_of(items), 4))
    if not is_boxed(type):
        return w.make(lists.distinct, items, 0 if call.name == "distinct" else w.unit.kind_of)
    start, count = w.keep(a.start_of(w.make(allocate, a.length_of(items)))), w.variable(0, "count")

    def add_if_new(item: Value) -> None:
        with w.block() as repeated:
            w.over(a.span(start, count), lambda earlier: w.leave(repeated, equal(w, item, type, earlier, type)))
            w.store(a.add(start, count), item)
            w.set(count, a.add(count, 1))

    w.over(items, add_if_new)
    return a.span(start, count)


def _distinct_by_bits(w: Context, items: Expr, type: Many) -> Value:
    unseen = w.variable(-1, "unseen")

    def produce(append: Append) -> None:
        def consider(item: Value) -> None:  # a shift counts modulo 64, so any 64 values in a row have a bit each
            append(item, a.bit_and(a.shift_right(unseen, item), 1))
            w.set(unseen, a.bit_and(unseen, a.sub(-1, a.shift_left(1, item))))

        w.each(items, consider)

    return collect(w, type, produce)


@lowers("next")
def _next(w: Context, call: Call) -> Value:
    start, step, count = w.present(call, *call.args)
    return w.run(numbers.floor_remainder, a.add(start, step), count)


def _lowest(type: Type) -> int:
    return int((values_of(type) or [0])[0])


@lowers("subsets")
def _subsets(w: Context, call: Call) -> Value:
    values, size = w.keep(w.value(call.args[0])), call.args[1]
    sizes = collect(w, Many(Number(0, 0), getattr(size.type, "most", 1)), lambda add: _each_present(w, call, size, add))
    found = w.make(lists.subsets, values, sizes, _lowest(item_type(call.args[0].type)))
    w.spend(a.mul(a.length_of(found), 16))
    return found


@lowers("top_pile")
def _top_pile(w: Context, call: Call) -> Value:
    return w.run(zones.top_pile, w.value(call.args[0]), a.span(w.layout.piles, 0))


@lowers("face")
def _face(w: Context, call: Call) -> Value:
    return Load(a.add(w.present(call, *call.args)[0], w.layout.faces))


@lowers("kind")
def _kind(w: Context, call: Call) -> Value:
    """Of a piece."""
    return w.entry(w.unit.kind_of, w.value(call.args[0]))


@lowers("item from 0")
def _item_from_0(w: Context, call: Call) -> Value:
    """An item that is sure to be there, or the word just before the first."""
    return item_at(*map(w.value, call.args))


@lowers("bits")
def _bits(w: Context, call: Call) -> Value:
    """A subset's code, given the lowest value that it can have."""
    return w.run(lists.bits_of, *map(w.value, call.args))


@lowers("bundles")
def _bundles(w: Context, call: Call) -> Value:
    args = [w.keep(w.value(arg)) for arg in call.args]
    return w.make(bundles.bundles, *args, w.unit.add_fault(faults.too_costly([*w.loops, call.span])))


@lowers("bundle code")
def _bundle_code(w: Context, call: Call) -> Value:
    return w.run(bundles.code_of, *map(w.value, call.args))


_UNSET = NONE + 1


@lowers("empty cache")
def _empty_cache(w: Context, call: Call) -> Value:
    return w.variable(_UNSET, "cache")


@lowers("cached")
def _cached(w: Context, call: Call) -> Value:
    """Its second argument, which is evaluated only if the cache that is its first is empty."""
    cache = w.value(call.args[0])
    assert isinstance(cache, Register)
    with w.when(a.eq(cache, _UNSET)):
        w.set(cache, w.value(call.args[1]))
    return cache
