"""The choices of an action: their domains, and the ids that name them."""

from __future__ import annotations

from dataclasses import replace
from math import prod

from interpreter.diagnostics import limits
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions import abouts
from interpreter.language.expressions.checking import expression
from interpreter.language.expressions.fitting import as_list, mismatch, need_list, quoted
from interpreter.language.model import Field, Form, piece_type
from interpreter.language.program import Choice
from interpreter.language.tree import (
    Call,
    Clause,
    Const,
    Contents,
    Each,
    Expr,
    Local,
    Operation,
    Read,
    item_type,
    most,
    tells_copies_apart,
)
from interpreter.language.types import (
    Many,
    Named,
    Number,
    Piece,
    Truth,
    may_be_none,
    or_none,
    values_of,
)
from interpreter.spec import Mapping, Node, Scalar
from interpreter.spec.lookup import flag

TOO_MANY = f"this decision may have more than the limit of {limits.CHOICES:,} possible moves"
FEWER = "bound each choice, as in `1..min(n, 10)`, give zones a `capacity`, or ask in several steps"


def among_copies(choice: Choice, later: list[Choice], conditions: list[Expr]) -> Choice:
    """The first piece of a kind in a domain stands for all, so tests that tell copies apart must narrow the domain.

    Otherwise `second != first` would rule out a pair of one kind.
    """
    if choice.field.naming != "kind" or len((sort := piece_type(choice.field.type)).kinds) == len(sort.pieces):
        return choice
    unchosen = {each.local for each in later}
    # A condition that can fault may rest on those before it, so it cannot be tested early.
    early = [test for test in conditions if not test.may_fault and not test.free & unchosen]
    tests = [*choice.guards, *(test for test in early if tells_copies_apart(test, choice.local))]
    if not any(tells_copies_apart(test, choice.local) for test in tests):
        return choice
    domain, local = choice.domain, choice.local
    clauses = [Clause(local, domain), *(Clause(None, test) for test in tests)]
    narrowed = Each(domain.type, domain.span, clauses, Read(local.type, domain.span, local))
    return replace(choice, domain=narrowed, guards=[])


def conjuncts(test: Expr) -> list[Expr]:
    if isinstance(test, Operation) and test.op == "and":
        return [each for operand in test.operands for each in conjuncts(operand)]
    return [] if isinstance(test, Const) and test.value else [test]


def form_of(checker: Checker, name: Scalar, node: Mapping, choices: list[Choice]) -> Form:
    """One form serves every place that offers the same action."""
    fields = tuple(choice.field for choice in choices)
    if (name.span, fields) not in checker.forms:
        if prod(field.size for field in fields) > limits.NUMBER:
            checker.fail("limit", TOO_MANY, name.span, FEWER)
        model = checker.model
        form = Form(
            name.text,
            fields,
            model.action_count,
            abouts.filled(checker, node.get("about")),
            flag(node, "secret"),
            name.span,
        )
        model.forms.append(form)
        checker.forms[name.span, fields] = form
    return checker.forms[name.span, fields]


def choice_of(checker: Checker, scope: Scope, seat: Expr, name: str, node: Node) -> Choice:
    domain = expression(checker, scope._replace(by_name=True), node)
    item = need_list(checker, domain).item
    local, guards = Local(name, or_none(item, False)), []
    if isinstance(domain, Each) and (source := filtered_local(domain)) and not may_be_none(item):
        local, guards = source, [each for clause in domain.clauses[1:] for each in conjuncts(clause.expr)]
        domain = domain.clauses[0].expr
    domain = as_list(checker, domain)
    return Choice(local, field_of(checker, seat, name, domain), domain, guards, node.span)


def filtered_local(each: Each) -> Local | None:
    """The `x` of `x for x in xs if c`."""
    first, *rest = each.clauses
    plain = isinstance(each.element, Read) and each.element.local is first.local
    return first.local if plain and not any(clause.local for clause in rest) else None


def field_of(checker: Checker, seat: Expr, name: str, domain: Expr) -> Field:
    type = need_list(checker, domain).item
    match type:
        case Piece() if isinstance(domain, Contents) and domain.zone.ordered:
            return Field(name, type, "position", max(1, domain.zone.capacity))
        case Piece(sort):
            if isinstance(domain, Contents) and _is_blind(checker, domain, seat):
                message = f"the player cannot see the pieces of {quoted(domain)}, and it has no order to pick by"
                hint = "leave out `ordered: false`; `shuffle` it first if its order would give something away"
                checker.fail("unordered-zone", message, domain.span, hint)
            return Field(name, type, "kind", max(1, len(sort.kinds)))
        case Many() if isinstance(domain, Call) and domain.name == "bundles":
            return Field(name, type, "bundle", most(domain))
        case Many(Number() | Named() as item) if len(values_of(item)) <= limits.SUBSET and _is_subsets(domain):
            return Field(name, type, "subset", 2 ** len(values_of(item)))
        case Number() | Named() | Truth():
            if len(values_of(type)) > limits.CHOICES:
                checker.fail(
                    "limit",
                    f"{quoted(domain)} has no useful bound, so its moves cannot be numbered",
                    domain.span,
                    FEWER,
                )
            return Field(name, type, "value", len(values_of(type)))
    cure = "have the player choose several pieces with a `pick` step" if isinstance(item_type(type), Piece) else None
    raise mismatch(
        checker, domain, "a list of numbers, named values or pieces, or `subsets` or `bundles` of values", cure
    )


def _is_subsets(domain: Expr) -> bool:
    """Whether each item is a set of values in their own order, as the bits of an id can name it."""
    if isinstance(domain, Const):
        return all(None not in each and list(each) == sorted(set(each)) for each in domain.value)
    return isinstance(domain, Call) and domain.name == "subsets"


def has_one_size(subsets: Expr) -> bool:
    """Whether all the subsets of one decision are of the same size."""
    if isinstance(subsets, Const):
        return len({len(each) for each in subsets.value}) <= 1
    return isinstance(subsets, Call) and not isinstance(subsets.args[1].type, Many)


def _is_blind(checker: Checker, zone: Contents, seat: Expr) -> bool:
    """Whether the chooser surely cannot see the zone. Doubtful cases are left to playtest/check/leaks.py."""
    seen_by = zone.zone.seen_by
    if seen_by not in ("owner", "others"):
        return seen_by == "nobody"
    owner = zone.indexes[zone.zone.per.index(checker.model.player)]
    if not isinstance(owner, Read) or not isinstance(seat, Read):
        return False
    return seen_by == "others" and owner.local is seat.local
