"""Writing expressions. A comprehension becomes loops ahead of the line that uses it, and seldom builds a list."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, nullcontext, suppress
from functools import partial

from interpreter.compiler.guessing.heaps import as_heap
from interpreter.compiler.guessing.sharing import WORTH_SHARING, Plan, shape
from interpreter.compiler.guessing.shortcuts import as_slice, narrowed, small_ends, sole_argument, tests_emptiness
from interpreter.compiler.guessing.unit import Line
from interpreter.compiler.guessing.writer import Known, Offset, Unpacked, Writer, tuple_of
from interpreter.diagnostics import Diagnostic, limits
from interpreter.language.fitting import quoted
from interpreter.language.model import piece_type
from interpreter.language.tree import (
    Attribute,
    Call,
    Checked,
    Clause,
    Conditional,
    Const,
    Contents,
    Each,
    Expr,
    Let,
    ListOf,
    Local,
    Lookup,
    Operation,
    Read,
    Stored,
)
from interpreter.language.types import NOTHING, Many, Number, may_be_none

Body = Callable[[str], None]
CALLS: dict[str, Callable[[Writer, Call], str]] = {}
"""How each built-in is written; `builtins` fills it in."""

# The most nodes that unrolling may turn one loop body into.
_UNROLLED_SIZE, _UNROLLED_LISTS = 300, 3000


def value(w: Writer, expr: Expr) -> str:
    """Code for the expression's value, which may be used once, after any lines that this writes."""
    if isinstance(expr, Const):
        return w.known(expr.value)
    if isinstance(expr, Read):
        return w.names[expr.local]
    if w.plan is None and expr.work >= 2 * WORTH_SHARING:
        plan = Plan(searches=w.shortcuts)
        plan.add(expr)
        with w.sharing(plan):
            return value(w, expr)
    share = w.plan.shared(expr) if w.plan else None
    if share is None:
        return _compute(w, expr)
    memo = w.memos[share]
    lines, code = w.capture(lambda: _compute(w, share.expr))
    if not lines:
        return code if isinstance(code, Known) else f"({memo} if {memo} is not ... else ({memo} := {code}))"
    with w.under(f"if {memo} is ..."):
        w.paste(lines)
        w.line(f"{memo} = {code}")
    return memo


def _tabulated(w: Writer, expr: Expr, local: Local, values: Sequence[int]) -> tuple[object, ...]:
    """The expression's value for each value of its one local, by which the table is indexed."""
    inner = Writer(w.model, expr.span)
    inner.shortcuts, inner.names[local] = False, inner.fresh()
    with inner.main([inner.names[local]], live=False):
        inner.line(f"return {frozen(inner, expr)}")
    return (None,) * values[0] + tuple(map(inner.function(), values))


def _compute(w: Writer, expr: Expr) -> str:
    """As `value`, but worked out here even if the expression is shared."""
    if w.shortcuts and (argument := sole_argument(expr)):
        table = w.table((shape(expr, {argument[0]: 0}), argument[0].type), partial(_tabulated, w, expr, *argument))
        key = w.names[argument[0]]
        return w.known(table.value[key.value]) if isinstance(key, Known) else f"{table}[{key}]"
    if w.plan and expr in w.plan.searched and isinstance(expr, Call):
        items, sought = (value(w, part) for part in w.plan.searched[expr])
        return f"({sought} in {items})" if expr.name == "any" else f"{items}.count({sought})"
    match expr:
        case Stored() if w.guessing and expr.variable.seen_by != "everyone":
            # A mind keeps every secret variable with the kinds, under the complement of its cell.
            first, cell = w.twice(value(w, expr.address))
            return w.mark(f"(K[~{cell}] if V[{first}] is ... else V[{cell}])", _no_value(expr))
        case Stored():
            return f"V[{value(w, expr.address)}]"
        case Contents():
            return f"Z[{value(w, expr.address)}]"
        case Attribute():
            return _attribute(w, expr)
        case Lookup():
            return _entry(w, w.known(expr.table), value(w, expr.key), expr, expr.key)
        case Operation(op="and" | "or"):
            return logic(w, expr.op, [partial(value, w, operand) for operand in expr.operands])
        case Operation():
            return _operation(w, expr)
        case Conditional():
            return _conditional(w, expr)
        case Let():
            with w.bound(expr.local, w.simple(value(w, expr.value))):
                return value(w, expr.body)
        case ListOf():
            return tuple_of([frozen(w, item) for item in expr.items])
        case Each() if w.shortcuts and (run := as_slice(expr)):
            return value(w, run)
        case Each():
            result = w.keep("[]")
            nested = isinstance(expr.element.type, Many)
            stream(w, expr, lambda item: w.line(f"{result}.append({f'tuple({item})' if nested else item})"))
            return result
        case Call():
            with w.at(expr.origin):
                return CALLS[expr.name](w, as_heap(expr) if w.guessing else expr)
        case Checked():
            return _checked(w, expr)
    return f"fail({w.known(_no_value(expr))})"


def _no_value(expr: Expr) -> Diagnostic:
    return Diagnostic("none-value", "this has no value", expr.span)


def frozen(w: Writer, expr: Expr) -> str:
    """The value, such that no later step can change it."""
    code = value(w, expr)
    already = isinstance(code, Known) or isinstance(expr, Lookup | ListOf)
    return f"tuple({code})" if isinstance(expr.type, Many) and not already else code


def guarded(w: Writer, code: str, expr: Expr, *operands: Expr) -> str:
    """Code that Python refuses if an operand is none, marked so that the fault can be explained."""
    optional = [quoted(operand) for operand in operands if may_be_none(operand.type)]
    if not optional and not expr.risky and not w.guessing:
        return code
    subject = " or ".join(optional) or "a value"
    lacks = f", so it has no '{expr.name}'" if isinstance(expr, Attribute) else ""
    hint = "test it first with `!= none`"
    return w.mark(code, Diagnostic("none-value", f"{subject} is none here{lacks}", expr.origin, hint))


def _entry(w: Writer, table: Known, key: str, expr: Expr, subject: Expr) -> str:
    if isinstance(key, Known) and key.value is not None:
        return w.known(table.value[key.value])
    return guarded(w, f"{table}[{key}]", expr, subject)


def _attribute(w: Writer, expr: Attribute) -> str:
    model, sort, piece = w.model, piece_type(expr.piece.type), value(w, expr.piece)
    if w.guessing:
        by_kind = w.table(("kinds", expr.name), lambda: tuple(kind.values.get(expr.name) for kind in model.kinds))
        if may_be_none(expr.piece.type):
            piece = f"{piece} + 0"  # K would take none for a piece that it does not know
        return guarded(w, f"{by_kind}[K[{piece}]]", expr, expr.piece)
    kinds = model.kind_of[: sort.pieces.stop]
    table = w.table((sort, expr.name), lambda: tuple(model.kinds[kind].values.get(expr.name) for kind in kinds))
    return _entry(w, table, piece, expr, expr.piece)


def logic(w: Writer, op: str, operands: Iterable[Callable[[], str]]) -> str:
    """`and` or `or` of some operands, each written only if it may be needed."""
    decisive = op == "or"
    runs: list[tuple[list[Line], list[str]]] = []  # lines, and the operands that can follow them in one expression
    with w.assuming():
        for operand in operands:
            lines, code = w.capture(operand)
            if isinstance(code, Known) and code.value != decisive and not lines:
                continue
            if lines or not runs:
                runs.append((lines, []))
            runs[-1][1].append(code)
            if isinstance(code, Known) and code.value == decisive:
                break
            w.true.update(() if decisive else [code])
    if not runs:
        return w.known(not decisive)
    first, *later = [codes[0] if len(codes) == 1 else f"({f' {op} '.join(codes)})" for _, codes in runs]
    w.paste(runs[0][0])
    if not later:
        return first
    result = w.keep(first)
    for (lines, _), code in zip(runs[1:], later, strict=True):
        with w.under(f"if not {result}" if decisive else f"if {result}"):
            w.paste(lines)
            w.line(f"{result} = {code}")
    return result


def _operation(w: Writer, expr: Operation) -> str:
    op, operands = expr.op, expr.operands
    if op == "not":
        code = value(w, operands[0])
        return w.known(not code.value) if isinstance(code, Known) else f"(not {code})"
    if op in ("==", "!=") and NOTHING in (operands[0].type, operands[1].type):
        return _is_none(w, operands[1] if operands[0].type == NOTHING else operands[0], op == "==")
    if (empty := tests_emptiness(expr)) is not None:
        return _is_empty(w, operands[0].parts[0], empty)
    left = frozen(w, operands[0]) if op != "join" else value(w, operands[0])
    right = frozen(w, operands[1]) if op in ("==", "!=") else value(w, operands[1])
    if op == "+" and isinstance(expr.type, Number) and not expr.risky and not w.guessing:
        for varying, fixed in ((left, right), (right, left)):
            if isinstance(fixed, Known):
                return w.plus(varying, fixed.value)
            if isinstance(fixed, Offset) and not isinstance(varying, Known):
                return w.plus(f"({fixed.varying} + {varying})", fixed.amount)
    if op == "join":
        return f"(*{left}, *{right})"
    if op == "..":
        return _range(w, expr, left, right)
    if op in ("in", "not in") and isinstance(right, Known) and len(right.value) > 3 and not w.guessing:
        right = w.known(frozenset(right.value))
    code = f"(Fraction({left}) / {right})" if op == "/" else f"({left} {op} {right})"
    if isinstance(left, Known) and isinstance(right, Known) and op != "/":
        with suppress(TypeError, ZeroDivisionError):  # a fault, but only if play comes to it
            return w.known(eval(code, w.namespace))
    return code if op in ("==", "!=", "in", "not in") and not w.guessing else guarded(w, code, expr, *operands)


def _range(w: Writer, expr: Operation, low: str, high: str) -> str:
    if w.shortcuts and isinstance(low, Known) and (ends := small_ends(expr)):
        key = ("ranges", low.value, ends.stop)
        return f"{w.table(key, lambda: tuple(tuple(range(low.value, end + 1)) for end in range(ends.stop)))}[{high}]"
    code = f"range({low}, {high} + 1)"
    if isinstance(expr.type, Many) and expr.type.most == limits.RANGE:
        message = f"the range {{value}} has more than the limit of {limits.RANGE:,} numbers"
        code = f"numbers({low}, {high}, {w.known(Diagnostic('limit', message, expr.origin))})"
    return guarded(w, code, expr, *expr.operands)


def _is_empty(w: Writer, items: Expr, wanted: bool) -> str:
    if streams(w, items) and not items.risky:
        code = w.keep("False")
        each(w, items, lambda _: w.line(f"{code} = True"), until=code)
    elif isinstance(code := value(w, items), Known):
        return w.known((not code.value) == wanted)
    return w.known(not wanted) if has_pieces(w, code) else f"(not {code})" if wanted else f"(not not {code})"


def has_pieces(w: Writer, zone: str) -> bool:
    """Whether a test around this code has shown that a zone is not empty."""
    return zone.startswith("Z[") and f"(not not {zone})" in w.true


def _is_none(w: Writer, expr: Expr, wanted: bool) -> str:
    if (
        isinstance(expr, Call)
        and expr.name in ("top", "first")
        and len(expr.args) == 1
        and isinstance(expr.args[0], Contents)
    ):
        return f"({'not' if wanted else 'not not'} {value(w, expr.args[0])})"
    code = value(w, expr)
    if isinstance(code, Known):
        return w.known((code.value is None) == wanted)
    return f"({code} {'is' if wanted else 'is not'} None)"


def _conditional(w: Writer, expr: Conditional) -> str:
    test = value(w, expr.condition)
    if isinstance(test, Known):
        return value(w, expr.then if test.value else expr.otherwise)
    arms = [w.capture(partial(value, w, arm)) for arm in (expr.then, expr.otherwise)]
    if not any(lines for lines, _ in arms):
        return f"({arms[0][1]} if {test} else {arms[1][1]})"
    result = w.fresh()
    for header, (lines, code) in zip((f"if {test}", "else"), arms, strict=True):
        with w.under(header):
            w.paste(lines)
            w.line(f"{result} = {code}")
    return result


def _checked(w: Writer, expr: Checked) -> str:
    name, have, want = w.simple(value(w, expr.value)), expr.value.type, expr.type
    tests = []
    if isinstance(have, Number) and isinstance(want, Number):
        tests += [f"{name} < {want.low}"] * (have.low < want.low) + [f"{name} > {want.high}"] * (have.high > want.high)
    test = " or ".join(tests)
    if may_be_none(have):
        allowed = f"{name} is not None and ({test or False})"
        test = allowed if may_be_none(want) else " or ".join([f"{name} is None", *tests])
    if isinstance(name, Known) and test:
        if not eval(test, w.namespace):
            return name
        name = w.keep(name)  # no longer known, so that it is not looked up in a table ahead of its fault
    if test:
        with w.at(expr.origin):
            w.fail_if(test, expr.code, expr.message, name)
    return name


def streams(w: Writer, items: Expr) -> bool:
    """Whether a list's items can be gone through without building it."""
    if w.plan and w.plan.shared(items):
        return False
    if w.shortcuts and (sole_argument(items) or (isinstance(items, Each) and as_slice(items))):
        return False
    return streams(w, items.body) if isinstance(items, Let) else isinstance(items, Each)


def _unrolls(w: Writer, items: Known, weight: int, most: int) -> bool:
    return len(items.value) <= 1 or len(items.value) * w.copies * weight <= most


def unrolled(w: Writer, items: Expr) -> list[Callable[[], str]] | None:
    """For `f(x) for x in xs` over a short list that is known now: what writes each item."""
    if not isinstance(items, Each) or len(items.clauses) > 1 or not streams(w, items):
        return None
    local, (lines, source) = items.clauses[0].local, w.capture(lambda: value(w, items.clauses[0].expr))
    if lines or not local:
        return None
    if isinstance(source, Unpacked) and items.element.size <= _UNROLLED_SIZE // len(source.items):
        return [partial(_value_with, w, items.element, local, item) for item in source.items]
    if not isinstance(source, Known):
        return None
    # Only a list of lists, such as a board's lines, is worth much code: it saves setting up a loop for each.
    most = _UNROLLED_LISTS if isinstance(local.type, Many) or w.in_lists else _UNROLLED_SIZE
    if not _unrolls(w, source, 2 + items.element.size, most):
        return None

    def write(item: object) -> str:
        outer = w.copies, w.in_lists
        w.copies, w.in_lists = w.copies * len(source.value), most == _UNROLLED_LISTS
        code = _value_with(w, items.element, local, w.known(item))
        w.copies, w.in_lists = outer
        return code

    return [partial(write, item) for item in source.value]


def stream(w: Writer, items: Each, body: Body, until: str | None = None, weight: int = 2) -> None:
    """As `each`, but always as loops, within which the comprehension's own names are bound."""
    _clauses(w, items.clauses, lambda: body(value(w, items.element)), until, weight + items.element.size)


def _value_with(w: Writer, expr: Expr, local: Local, code: str) -> str:
    with w.bound(local, code):
        return value(w, expr)


def _loop_variable(w: Writer, items: str) -> str:
    """A variable for each of some items; for many short lists of one length, such as lines, one for each place."""
    rows = items.value if isinstance(items, Known) and len(items.value) > 32 else ()
    lengths = {len(row) if isinstance(row, tuple) else 0 for row in rows}
    if len(lengths) != 1 or not 0 < max(lengths) <= 8:
        return w.fresh()
    names = [w.fresh() for _ in range(max(lengths))]
    unpacked = Unpacked(tuple_of(names))
    unpacked.items = names
    return unpacked


def each(w: Writer, items: Expr, body: Body, *, until: str | None = None, weight: int = 2) -> None:
    """Write `body` for every item, stopping once the code `until` is true. `weight` is about the body's size."""
    if streams(w, items):
        if isinstance(items, Let):
            with w.bound(items.local, w.simple(value(w, items.value))):
                each(w, items.body, body, until=until, weight=weight)
        elif isinstance(items, Each):
            stream(w, items, body, until, weight)
        return
    code = value(w, items)
    if isinstance(code, Known) and _unrolls(w, code, weight, _UNROLLED_SIZE):
        copies, w.copies = w.copies, w.copies * max(1, len(code.value))
        for at, item in enumerate(code.value):
            with w.under(f"if not ({until})") if until and at else nullcontext():
                body(w.known(item))
        w.copies = copies
        return
    name = _loop_variable(w, code)
    with w.loop(f"for {name} in {code}"):
        body(name)
        if until:
            w.line(f"if {until}: break")


def when(w: Writer, tests: list[Expr], then: Callable[[], None], *, reuse: bool = True) -> None:
    """Write something that runs only if all the tests hold, each tested only if those before it do.

    Without `reuse`, the variables that it sets stay its own afterwards.
    """
    with ExitStack() as nest:
        nest.enter_context(w.temporaries() if tests and reuse else nullcontext())
        nest.enter_context(w.assuming())
        pending: list[str] = []
        for test in tests:
            lines, code = w.capture(partial(value, w, test))
            if isinstance(code, Known) and not lines:
                if not code.value:
                    return
                continue
            if lines and pending:
                nest.enter_context(w.under(f"if {' and '.join(pending)}"))
                pending = []
            w.paste(lines)
            pending.append(code)
            w.true.add(code)
        if pending:
            nest.enter_context(w.under(f"if {' and '.join(pending)}"))
        then()


def _clauses(w: Writer, clauses: list[Clause], innermost: Callable[[], None], until: str | None, weight: int) -> None:
    if not clauses:
        innermost()
        return
    clause, *rest = narrowed(clauses) if w.shortcuts else clauses
    local = clause.local
    if local is None:
        when(w, [clause.expr], lambda: _clauses(w, rest, innermost, until, weight))
        return

    def bind(item: str) -> None:
        with w.bound(local, w.simple(item)):
            _clauses(w, rest, innermost, until, weight)

    each(w, clause.expr, bind, until=until, weight=weight + sum(later.expr.size for later in rest))
