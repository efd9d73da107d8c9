"""Checking an expression: from its syntax to a typed tree, with terms inlined."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from interpreter.diagnostics import Span, limits, offer
from interpreter.language.checker import AlreadyReported, Checker, Declared, Occurrence, Scope
from interpreter.language.expressions import names, operators
from interpreter.language.expressions.board_builtins import cell_at
from interpreter.language.expressions.builtins import BUILTINS, Site
from interpreter.language.expressions.composing import (
    comprehension,
    conditions,
    count_arguments,
    inherited_call,
    joined_type,
    term_named,
    with_local,
)
from interpreter.language.expressions.fitting import (
    adapt,
    fit,
    fold,
    need_list,
    need_number,
    need_truth,
    number,
    propagate_errors,
    quoted,
)
from interpreter.language.syntax import Syntax, too_deep
from interpreter.language.tree import (
    Attribute,
    Call,
    Clause,
    Conditional,
    Const,
    Contents,
    Expr,
    Let,
    ListOf,
    Local,
    Lookup,
    Read,
    Wrong,
    item_type,
)
from interpreter.language.types import (
    RATIO,
    UNKNOWN,
    Many,
    Named,
    Number,
    Piece,
    Type,
    describe,
    is_blank,
    item_or_none,
)
from interpreter.spec import Node, Scalar, Sequence

_CHEAP = 4  # nodes; an argument that is no larger is inlined rather than kept in a local


def expression(checker: Checker, scope: Scope, node: Node, wanted: Type | None = None) -> Expr:
    """Check a YAML value as an expression. A mistake is reported, and gives `Wrong`."""
    with checker.attempt():
        return check(checker, scope, checker.parse(node), wanted)
    return Wrong(UNKNOWN, node.span)


def condition(checker: Checker, scope: Scope, node: Node) -> Expr:
    with checker.attempt():
        if isinstance(node, Sequence):
            hint = "join the conditions with `and` if all must hold, or with `or` if one is enough"
            checker.fail("wrong-type", "one condition is needed here, not a list", node.span, hint)
        return need_truth(checker, expression(checker, scope, node))
    return Wrong(UNKNOWN, node.span)


def all_of(checker: Checker, scope: Scope, node: Node) -> Expr:
    """A `when`: one condition, or a list of them that must all hold."""
    if not isinstance(node, Sequence) or not node.items:
        return condition(checker, scope, node)
    tests = [condition(checker, scope, item) for item in node.items]
    with checker.attempt():
        return operators.logic(checker, "and", conditions(checker, tests), node.span)
    return Wrong(UNKNOWN, node.span)


def check(checker: Checker, scope: Scope, syntax: Syntax, wanted: Type | None = None) -> Expr:
    """`wanted` only helps to read a value's name; the caller still tests the type."""
    checker.grow(1, syntax.span)
    checker.depth += 1
    try:
        if checker.depth > limits.EXPRESSION_DEPTH:
            problem = too_deep(scope.calls[0].span if scope.calls else syntax.span)
            checker.fail(problem.code, problem.message, problem.span)
        expr = _check(checker, scope, syntax, wanted)
        expr = adapt(expr, wanted) if wanted else expr
    except AlreadyReported:
        expr = Wrong(UNKNOWN, syntax.span)
    finally:
        checker.depth -= 1
    if checker.occurrences is not None:
        checker.occurrences.append(Occurrence(syntax, scope, expr))
    return expr


def _check(checker: Checker, scope: Scope, syntax: Syntax, wanted: Type | None) -> Expr:
    parts, span = syntax.parts, syntax.span
    match syntax.kind:
        case "integer":
            if len(syntax.text) > 100 or int(syntax.text) > limits.NUMBER:
                checker.fail("limit", f"this is beyond the limit of {limits.NUMBER:,} for a number", span)
            return number(int(syntax.text), span)
        case "decimal":
            if scope.setting == "rules":
                checker.fail("wrong-type", "the rules have only whole numbers", span, "count in a smaller unit")
            return Const(RATIO, span, Fraction(syntax.text))
        case "name" if syntax.inherited:
            return _inherited(checker, scope, syntax, None, span, wanted)
        case "name":
            term = term_named(checker, scope, syntax.text)
            if term and not names.wanted_value(checker, syntax.text, span, wanted):
                return _use_term(checker, scope, term, (), span, wanted)
            return names.resolve(checker, scope, syntax.text, span, wanted)
        case "call":
            return _call(checker, scope, syntax, wanted)
        case "attribute":
            subject, *args = (check(checker, scope, part) for part in (parts[0], *parts[2:]))
            return _attribute(checker, scope, subject, parts[1], args, span)
        case "index":
            return _index(checker, scope, syntax)
        case "negative":
            return operators.arithmetic(checker, scope, "-", number(0, span), check(checker, scope, parts[1]), span)
        case "arithmetic":
            lists = wanted if isinstance(wanted, Many) and parts[0].kind == "list" else None
            left = check(checker, scope, parts[0], lists)
            right = check(checker, scope, parts[2], left.type if isinstance(left.type, Many) else None)
            return operators.arithmetic(checker, scope, parts[1].text, left, right, span)
        case "range":
            low, high = _alike(checker, scope, parts, wanted)
            return operators.between(checker, low, high, span)
        case "open_range":
            checker.fail("syntax", "this range has no end", span, "only a variable's type may leave it open")
        case "comparison":
            return _comparison(checker, scope, syntax)
        case "not":
            return operators.negation(checker, need_truth(checker, check(checker, scope, parts[0])), span)
        case "all" | "any":
            operands = conditions(checker, [check(checker, scope, part) for part in parts])
            return operators.logic(checker, "and" if syntax.kind == "all" else "or", operands, span)
        case "conditional":
            return _conditional(checker, scope, syntax, wanted)
        case "list":
            return _list(checker, scope, syntax, wanted)
    return fold(checker, _each(checker, scope, syntax, wanted))


def _needs_context(checker: Checker, scope: Scope, syntax: Syntax) -> bool:
    """Whether this may be a value whose type only its neighbour can tell."""
    if syntax.kind == "list":
        return all(_needs_context(checker, scope, part) for part in syntax.parts)
    known = syntax.text in scope.names or syntax.text in checker.declared or syntax.text in names.OUTSIDE
    return syntax.kind == "integer" or (
        syntax.kind == "name" and not known and not syntax.inherited and syntax.text != "me"
    )


def _alike(checker: Checker, scope: Scope, parts: tuple[Syntax, ...], wanted: Type | None) -> list[Expr]:
    """Check expressions that should be of one type, those that tell the type first."""
    checked: dict[int, Expr] = {}
    for at in sorted(range(len(parts)), key=lambda at: _needs_context(checker, scope, parts[at])):
        checked[at] = check(checker, scope, parts[at], wanted)
        if isinstance(item_type(checked[at].type), Named) and (wanted is None or not isinstance(checked[at], Const)):
            wanted = checked[at].type
    return [adapt(checked[at], wanted) for at in range(len(parts))]


def _comparison(checker: Checker, scope: Scope, syntax: Syntax) -> Expr:
    operands = _alike(checker, scope, syntax.parts[::2], None)
    tests = []
    for operator, (left, right), (first, last) in zip(
        syntax.parts[1::2], pairwise(operands), pairwise(syntax.parts[::2]), strict=True
    ):
        span = Span(first.span.source, first.span.start, last.span.end)
        tests.append(operators.comparison(checker, operator.text or operator.kind.replace("_", " "), left, right, span))
    checker.grow(sum(operand.size for operand in operands[1:-1]), syntax.span)
    return operators.logic(checker, "and", tests, syntax.span)


def _conditional(checker: Checker, scope: Scope, syntax: Syntax, wanted: Type | None) -> Expr:
    test = check(checker, scope, syntax.parts[1])
    then, otherwise = _alike(checker, scope, syntax.parts[::2], wanted)
    need_truth(checker, test)
    type = joined_type(checker, [then, otherwise])
    if isinstance(test, Const):
        taken = then if test.value else otherwise
        # `none` alone has no type, and the other side may be all that gives it one.
        return replace(taken, type=type) if isinstance(taken, Const) and taken.value in (None, ()) else taken
    return fold(checker, Conditional(type, syntax.span, test, then, otherwise))


def _list(checker: Checker, scope: Scope, syntax: Syntax, wanted: Type | None) -> Expr:
    if len(syntax.parts) == 1 and syntax.parts[0].kind == "each":
        return check(checker, scope, syntax.parts[0], wanted)
    exprs = _alike(checker, scope, syntax.parts, item_type(wanted) if wanted else None)
    if not exprs:
        return Const(Many(wanted.item if isinstance(wanted, Many) else UNKNOWN, 0, distinct=True), syntax.span, ())
    return fold(checker, ListOf(Many(joined_type(checker, exprs), len(exprs)), syntax.span, exprs))


def bind(checker: Checker, scope: Scope, name: Syntax, source: Syntax) -> tuple[Scope, Clause]:
    """`name in source`: the scope in which the name stands for an item."""
    items = check(checker, scope, source)
    local = Local(name.text, UNKNOWN)
    with checker.attempt():
        local.type = need_list(checker, items).item
    return scope.bind(name.text, Read(local.type, name.span, local)), Clause(local, items)


def _each(checker: Checker, scope: Scope, syntax: Syntax, wanted: Type | None) -> Expr:
    clauses = []
    for part in syntax.parts[1:]:
        if part.kind == "source":
            scope, clause = bind(checker, scope, *part.parts)
            if is_blank(clause.expr.type):  # it says nothing of its items, so the rest cannot be checked
                return Const(Many(UNKNOWN, 0, distinct=True), clause.expr.span, ())
        else:
            clause = Clause(None, check(checker, scope._replace(by_name=False), part.parts[0]))
        clauses.append(clause)
    element = check(checker, scope, syntax.parts[0], item_type(wanted) if wanted else None)
    return comprehension(checker, clauses, element, syntax.span)


def _attribute(checker: Checker, scope: Scope, subject: Expr, name: Syntax, args: list[Expr], span: Span) -> Expr:
    propagate_errors(subject)
    key = (subject.type.enum, name.text) if isinstance(subject.type, Named) else None
    if args and key not in checker.computed_columns and key not in checker.step_columns:
        cure = f"give a column parameters where it is declared, as in `{name.text}(card)`"
        checker.fail("wrong-arguments", f"'{name.text}' takes no values", span, cure)
    match subject.type:
        case Piece(of):
            if name.text in of.attributes:
                return fold(checker, Attribute(of.attributes[name.text], span, subject, name.text))
            known = list(of.attributes)
        case Named(enum):
            if column := checker.columns.get((enum, name.text)):
                return fold(checker, Lookup(column.type, span, column.values, subject))
            if cells := checker.computed_columns.get((enum, name.text)):
                return read_column(checker, scope, subject, cells, args, span)
            if (enum, name.text) in checker.step_columns:
                checker.fail("wrong-type", f"'{name.text}' holds steps", name.span, "run them with `call`")
            known = [
                column
                for table, column in (*checker.columns, *checker.computed_columns, *checker.step_columns)
                if table is enum
            ]
        case _:
            hint = "take one with `top`, or go over them with `for`" if isinstance(subject.type, Many) else None
            message = f"{quoted(subject)} is {describe(subject.type)}, which has no '{name.text}'"
            checker.fail("unknown-attribute", message, name.span, hint)
    what = describe(subject.type)
    hint = offer(name.text, known, f"A{what[1:]} has")
    if name.text in (
        *checker.model.variables,
        *checker.model.zones,
        *(each.name for each in checker.model.piece_variables),
    ):
        hint = f"did you mean `{name.text}[{subject.span.text}]`?"
    checker.fail("unknown-attribute", f"{what} has no '{name.text}'", name.span, hint)


def generated(checker: Checker, scope: Scope, text: str, span: Span) -> Expr:
    """Check an expression that we wrote, with the spec's names hidden so that none shadows a built-in (hygiene)."""
    return expression(replace(checker, declared={}, values={}), scope, Scalar(text, text, span))


def read_column(checker: Checker, scope: Scope, row: Expr, cells: list[Declared], args: list[Expr], span: Span) -> Expr:
    """A column whose cells are expressions, as a choice among them by the row. Rows with the default share it."""
    assert isinstance(row.type, Named)
    count_arguments(checker, cells[0], len(args), span)
    if isinstance(row, Const) and row.value is not None:
        return _applied(checker, scope, cells[row.value], args, span, None)
    kept = [Local(name, arg.type) for name, arg in zip(cells[0].params, args, strict=True)]
    reads: list[Expr] = [
        arg if isinstance(arg, Const) else Read(arg.type, arg.span, at) for at, arg in zip(kept, args, strict=True)
    ]
    shared = {cell.node: cell for cell in cells}
    values = [_applied(checker, scope, cell, reads, span, None).used_at(cell.span) for cell in shared.values()]
    type, local = joined_type(checker, values), Local("cell", Number(0, len(shared) - 1))

    def among(some: range) -> Expr:
        if len(some) == 1:
            return values[some[0]]
        middle = len(some) // 2
        test = operators.comparison(checker, "<", Read(local.type, span, local), number(some[middle], span), span)
        return Conditional(type, span, test, among(some[:middle]), among(some[middle:]))

    numbers = {node: at for at, node in enumerate(shared)}
    present = fit(checker, row, Named(row.type.enum), quoted(row))
    which = Lookup(local.type, span, tuple(numbers[cell.node] for cell in cells), present)
    found: Expr = Let(type, span, local, which, among(range(len(shared))))
    for param, arg in zip(kept, args, strict=True):
        found = Let(type, span, param, arg, found)
    return found


def _index(checker: Checker, scope: Scope, syntax: Syntax) -> Expr:
    subject, *written = syntax.parts
    if subject.kind == "name" and subject.text not in scope.names:
        family = names.family_named(checker, scope, subject.text)
        if family and (family.per or subject.text not in checker.model.zones):
            types = [*family.per, *[None] * len(written)]
            indexes = [check(checker, scope, part, type) for part, type in zip(written, types, strict=False)]
            return names.place(checker, family, indexes, syntax.span)
        cells = checker.model.enums.get(subject.text)
        if cells and cells.grid and len(written) == 2:
            return cell_at(checker, cells, [check(checker, scope, part) for part in written], syntax.span)
    items, *indexes = [check(checker, scope, part) for part in syntax.parts]
    type = need_list(checker, items)
    propagate_errors(*indexes)
    if len(indexes) > 1 or isinstance(indexes[0].type, Named):
        hint = "give it a `per` to have one for each" if subject.text in checker.model.zones else None
        checker.fail("wrong-index", f"{quoted(items)} is one list, indexed by one number from 1", syntax.span, hint)
    need_number(checker, indexes[0])
    return fold(checker, Call(item_or_none(type), syntax.span, "item", [items, indexes[0]]))


def _use_term(
    checker: Checker, scope: Scope, term: Declared, written: tuple[Syntax, ...], span: Span, wanted: Type | None
) -> Expr:
    args = [check(checker, scope, part) for part in written]
    count_arguments(checker, term, len(args), span)
    return _applied(checker, scope, term, args, span, wanted)


def _applied(checker: Checker, scope: Scope, term: Declared, args: list[Expr], span: Span, wanted: Type | None) -> Expr:
    inner = checker.enter(scope, term, span)
    lets = []
    for name, arg in zip(term.params, args, strict=True):
        if arg.size > _CHEAP and not scope.by_name and not isinstance(arg, Wrong):
            kept = arg.address if isinstance(arg, Contents) else arg  # a zone must still be seen to be one
            lets.append((local := Local(name, kept.type), kept))
            read = Read(kept.type, kept.span, local)
            arg = replace(arg, address=read) if isinstance(arg, Contents) else read
        inner = inner.bind(name, arg)
    body = expression(checker, inner, term.node, wanted)
    propagate_errors(body, *args)
    for local, arg in reversed(lets):
        body = with_local(local, arg, body, span)
    return body.used_at(span)


def _inherited(
    checker: Checker, scope: Scope, name: Syntax, written: tuple[Syntax, ...] | None, span: Span, wanted: Type | None
) -> Expr:
    assert name.inherited
    term, args = inherited_call(checker, name, written)
    if term:
        return _use_term(checker, scope, term, args, span, wanted)
    if name.inherited.key == "when":
        return all_of(checker, scope, name.inherited.node).used_at(span)
    return expression(checker, scope, name.inherited.node, wanted).used_at(span)


def _call(checker: Checker, scope: Scope, syntax: Syntax, wanted: Type | None) -> Expr:
    name, *written = syntax.parts
    if name.inherited:
        return _inherited(checker, scope, name, tuple(written), syntax.span, wanted)
    term = checker.declared.get(name.text)
    if term and term.kind == "term" and (term.params or name.text not in BUILTINS):
        return _use_term(checker, scope, term, tuple(written), syntax.span, wanted)
    builtin = BUILTINS.get(name.text)
    if builtin is None:
        for part in written:
            check(checker, scope, part)
        if term and term.kind in ("zone", "variable"):
            checker.fail("unknown-name", f"'{name.text}' is a {term.kind}", name.span, "index it with square brackets")
        if name.text in checker.broken:
            raise AlreadyReported
        if name.text in checker.procedures:
            hint = f"it may change the game, so it needs a step of its own: `let: result = {syntax.span.text}`"
            checker.fail("unknown-name", f"'{name.text}' is a procedure", name.span, hint)
        terms = [each.name for each in checker.declared.values() if each.params]
        checker.unknown("unknown-name", "term or built-in", name.text, name.span, [*terms, *BUILTINS])

    def argument(part: Syntax, wanted: Type | None, folded: bool) -> Expr:
        inner = scope if folded else scope._replace(by_name=False)
        if not folded and part.kind == "list" and [each.kind for each in part.parts] == ["each"]:
            part = part.parts[0]
        return (
            check(checker, inner, part, wanted) if folded or part.kind != "each" else _each(checker, inner, part, None)
        )

    return fold(checker, builtin.check(Site(checker, scope, name.text, written, syntax.span, argument)))
