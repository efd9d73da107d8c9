"""Writing the built-in functions."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from interpreter.compiler.guessing.expressions import (
    CALLS,
    each,
    guarded,
    has_pieces,
    logic,
    stream,
    streams,
    unrolled,
    value,
)
from interpreter.compiler.guessing.writer import Known, Writer
from interpreter.language.model import piece_type
from interpreter.language.tree import BELIEFS, Call, Each, Expr, item_type
from interpreter.language.types import TRUTH, Many, Number, may_be_none, values_of

Emitter = Callable[[Writer, Call], str]


def _writes(*names: str) -> Callable[[Emitter], Emitter]:
    def register(emitter: Emitter) -> Emitter:
        CALLS.update(dict.fromkeys(names, emitter))
        return emitter

    return register


def _spread(w: Writer, expr: Expr) -> str:
    """One value or a list of them, as a list."""
    return value(w, expr) if isinstance(expr.type, Many) else f"({value(w, expr)},)"


@_writes("len")
def _len(w: Writer, call: Call) -> str:
    if streams(w, call.args[0]):
        total = w.keep("0")
        each(w, call.args[0], lambda _: w.line(f"{total} += 1"))
        return total
    items = value(w, call.args[0])
    return w.known(len(items.value)) if isinstance(items, Known) else f"len({items})"


@_writes("sum", "count")
def _sum(w: Writer, call: Call) -> str:
    if (items := unrolled(w, call.args[0])) and len(items) <= 32 and not may_be_none(item_type(call.args[0].type)):
        return f"(0 + {' + '.join([item() for item in items])})"
    total = w.keep("0")
    each(
        w,
        call.args[0],
        lambda item: w.line(f"if {item}: {total} += 1" if call.name == "count" else f"{total} += {item}"),
    )
    return total


@_writes("any", "all")
def _quantifier(w: Writer, call: Call) -> str:
    if (items := unrolled(w, call.args[0])) is not None:
        return logic(w, "or" if call.name == "any" else "and", items)
    result = w.keep(str(call.name == "all"))
    until = result if call.name == "any" else f"not {result}"
    each(w, call.args[0], lambda item: w.line(f"{result} = {item}"), until=until)
    return result


@_writes("min", "max")
def _extreme(w: Writer, call: Call) -> str:
    if any(streams(w, arg) for arg in call.args) and not any(may_be_none(item_type(arg.type)) for arg in call.args):
        best, better = w.keep("None"), "<" if call.name == "min" else ">"

        def consider(code: str) -> None:
            item = w.simple(code)
            w.line(f"if {best} is None or {item} {better} {best}: {best} = {item}")

        for arg in call.args:
            each(w, arg, consider, weight=6) if isinstance(arg.type, Many) else consider(value(w, arg))
        return best
    codes = [f"*{value(w, arg)}" if isinstance(arg.type, Many) else value(w, arg) for arg in call.args]
    if len(codes) == 2 and not any(isinstance(arg.type, Many) for arg in call.args):
        a, b = map(w.simple, codes)
        return guarded(w, f"({a} if {a} {'<' if call.name == 'min' else '>'} {b} else {b})", call, *call.args)
    items = codes[0][1:] if len(codes) == 1 and codes[0][0] == "*" else f"({', '.join(codes)},)"
    items = w.simple(items)
    return guarded(w, f"({call.name}({items}) if {items} else None)", call, *call.args)


@_writes("abs", "sorted")
def _as_in_python(w: Writer, call: Call) -> str:
    return guarded(w, f"{call.name}({value(w, call.args[0])})", call, *call.args)


def _missing(call: Call) -> str:
    """An item that is not there. No list or condition is ever none, so those are empty and false."""
    return "()" if isinstance(call.type, Many) else "False" if call.type == TRUTH else "None"


@_writes("first", "top", "only")
def _pick(w: Writer, call: Call) -> str:
    source, *count = call.args
    if count:
        items, n = value(w, source), value(w, count[0])
        if not isinstance(type := count[0].type, Number) or type.low < 0 or type.optional:
            n = f"max(0, {n})"
        return guarded(w, f"{items}[:{n}]" if call.name == "first" else f"{items}[:-1 - {n}:-1]", call, *count)
    if call.name == "first" and streams(w, source) and not isinstance(call.type, Many):
        found, result = w.keep("False"), w.keep(_missing(call))
        each(w, source, lambda item: w.line(f"{result} = {item}; {found} = True"), until=found)
        return result
    items = value(w, source)
    if call.name != "only" and has_pieces(w, items):
        return f"{items}[{-1 if call.name == 'top' else 0}]"
    first, items = w.twice(items)
    test = f"len({first}) == 1" if call.name == "only" else first
    return f"({items}[{-1 if call.name == 'top' else 0}] if {test} else {_missing(call)})"


@_writes("item")
def _item(w: Writer, call: Call) -> str:
    items, at = (w.simple(value(w, arg)) for arg in call.args)
    return guarded(w, f"({items}[{at} - 1] if 1 <= {at} <= len({items}) else {_missing(call)})", call, call.args[1])


@_writes("most", "least")
def _best(w: Writer, call: Call) -> str:
    (ranked,) = call.args
    assert isinstance(ranked, Each) and ranked.clauses[0].local
    subject, best, result = ranked.clauses[0].local, w.keep("None"), w.keep("[]")

    def consider(code: str) -> None:
        key, item = w.simple(code), w.names[subject]
        item = f"tuple({item})" if isinstance(subject.type, Many) else item
        better = ">" if call.name == "most" else "<"
        w.line(f"if not {result} or {key} {better} {best}: {best} = {key}; {result} = [{item}]")
        w.line(f"elif {key} == {best}: {result}.append({item})")

    stream(w, ranked, consider, weight=8)  # never by a shortcut, which would leave the subject unbound
    return result


@_writes("distinct")
def _distinct(w: Writer, call: Call) -> str:
    return f"tuple(dict.fromkeys({value(w, call.args[0])}))"


@_writes("next")
def _next(w: Writer, call: Call) -> str:
    start, step, count = (value(w, arg) for arg in call.args)
    return guarded(w, f"(({start} + {step}) % {count})", call, *call.args)


@_writes("subsets")
def _subsets(w: Writer, call: Call) -> str:
    return f"subsets({value(w, call.args[0])}, {_spread(w, call.args[1])})"


@_writes("top_pile")
def _top_pile(w: Writer, call: Call) -> str:
    first, zone = w.twice(value(w, call.args[0]))
    return f"({zone}[-1:] if len({first}) < 2 or P[{zone}[-1]] != P[{zone}[-2]] else top_pile({zone}, P))"


@_writes("alike")
def _alike(w: Writer, call: Call) -> str:
    """The pieces of an unordered zone whose first attribute has a value."""
    sort = piece_type(call.type)
    name, type = next(iter(sort.attributes.items()))

    def first_pieces() -> tuple[int, ...]:
        values = [w.model.kinds[w.model.kind_of[piece]].values[name] for piece in sort.pieces]
        return tuple(sort.pieces.start + bisect_left(values, each) for each in range(values_of(type)[-1] + 2))

    zone, sought = (w.simple(value(w, arg)) for arg in call.args)
    starts = w.table((sort, "starts"), first_pieces)
    return f"{zone}[bisect_left({zone}, {starts}[{sought}]):bisect_left({zone}, {starts}[{sought} + 1])]"


@_writes("heap")
def _heap(w: Writer, call: Call) -> str:
    pieces = w.simple(value(w, call.args[0]))
    return f"(mind.heap({pieces}, K) if mind else {pieces})"


@_writes("face")
def _face(w: Writer, call: Call) -> str:
    return guarded(w, f"F[{value(w, call.args[0])}]", call, *call.args)


@_writes("cell")
def _cell(w: Writer, call: Call) -> str:
    column, row, columns, rows = (w.simple(value(w, arg)) for arg in call.args)
    code = f"(({row} - 1) * {columns} + {column} - 1 if 1 <= {column} <= {columns} and 1 <= {row} <= {rows} else None)"
    return guarded(w, code, call, *call.args)


@_writes(*BELIEFS)
def _belief(w: Writer, call: Call) -> str:
    """What is believed is handed to the seat's mind as a function of what the pieces are."""
    about_partner = call.name in ("knows", "would_know")
    args = [value(w, call.args[0])] if about_partner else []
    for claim in call.args[about_partner:]:
        args.append(name := w.fresh())
        with w.inner_function(f"def {name}(K)"):
            w.line(f"return {value(w, claim)}")
    return w.keep(f"mind.{call.name}({', '.join(args)})")
