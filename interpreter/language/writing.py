"""Helpers that several verbs share: temporaries, sentences with holes, and the tests of the `end` conditions."""

from __future__ import annotations

import re

from interpreter.diagnostics import Span
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions import all_of, check, expression
from interpreter.language.fitting import fit, fold, mismatch, number, sound
from interpreter.language.model import Branch
from interpreter.language.names import kept
from interpreter.language.program import Assign, Block, Exit, If, Note, Sentence, Step, Store
from interpreter.language.teams import with_teammates
from interpreter.language.tree import (
    Call,
    Clause,
    Conditional,
    Const,
    Each,
    Expr,
    ListOf,
    Local,
    Operation,
    Read,
    Wrong,
    item_type,
    most,
)
from interpreter.language.types import NOTHING, TRUTH, WORDS, Many, Named, Number, Type, join, may_be_none, or_none
from interpreter.spec import Node, Scalar
from interpreter.spec.lookup import maps, section


def snapshot(name: str, value: Expr, out: list[Step]) -> Expr:
    """The value as it is now, for later steps to use."""
    if isinstance(value, Const | Wrong) or (isinstance(value, Read) and not value.local.mutable):
        return value
    local = Local(name, value.type)
    out.append(Assign(value.span, local, value))
    return Read(value.type, value.span, local)


def reached(checker: Checker, branch: Branch) -> Note:
    return Note(branch.span, "Reached", [number(checker.branch(branch), branch.span)])


def as_list(checker: Checker, expr: Expr) -> Expr:
    """One value or several, as a list without `none`."""
    items = expr if isinstance(expr.type, Many) else fold(checker, ListOf(Many(expr.type, 1), expr.span, [expr]))
    if not may_be_none(item_type(items.type)):
        return items
    local = Local("item", item_type(items.type))
    item = Read(local.type, expr.span, local)
    present = Operation(TRUTH, expr.span, "!=", [item, Const(NOTHING, expr.span, None)])
    type = Many(or_none(local.type, False), most(items))
    return fold(checker, Each(type, expr.span, [Clause(local, items), Clause(None, present)], item))


def seats(checker: Checker, scope: Scope, node: Node) -> Expr:
    """A player or several, as a list."""
    player = checker.model.player
    expr = expression(checker, scope, node, player)
    sound(expr)
    if join(item_type(expr.type), player) is None:
        raise mismatch(checker, expr, "a player or a list of players")
    return as_list(checker, expr)


_CHOICE = re.compile(r"if (?P<test>[^|]+)\|(?P<so>[^|]*)\|(?P<not>[^|]*)")


def sentence(checker: Checker, scope: Scope, node: Node | None) -> Sentence | None:
    """Words with `{expression}` holes."""
    if not isinstance(node, Scalar):
        return None
    parts: Sentence = []
    for piece in re.finditer(r"\{([^{}]*)\}|[^{}]+|[{}]", node.text):
        with checker.attempt():
            if piece[1] is not None and piece[1].count("|") == 1:
                parts.append(_one_or_many(checker, parts, piece[1], node.span_of(*piece.span())))
            elif piece[1] is not None and (choice := _CHOICE.fullmatch(node.text, *piece.span(1))):
                test = check(checker, scope, checker.parse(node, "expression", *choice.span("test")))
                span, test = node.span_of(*piece.span()), fit(checker, test, TRUTH, "a condition")
                parts.append(Conditional(WORDS, span, test, *(Const(WORDS, span, choice[at]) for at in ("so", "not"))))
            elif piece[1] is not None:
                parts.append(check(checker, scope, checker.parse(node, "expression", *piece.span(1))))
            elif piece[0] in "{}":
                checker.fail("syntax", f"this '{piece[0]}' has no partner", node.span_of(*piece.span()))
            else:
                parts.append(piece[0])
    return parts


def _one_or_many(checker: Checker, before: Sentence, text: str, span: Span) -> Expr:
    """`{die|dice}`: the first word if the number or the list before it is of one, and else the second."""
    holes = [part for part in before if isinstance(part, Expr)]
    sound(*holes)
    amount = next((hole for hole in reversed(holes) if isinstance(hole.type, Number | Many)), None)
    if amount is None:
        checker.fail("syntax", "no number or list comes before this choice of words", span, "write `{n} {die|dice}`")
    if isinstance(amount.type, Many):
        amount = Call(Number(0, amount.type.most), span, "len", [amount])
    one, many = (Const(WORDS, span, word.strip()) for word in text.split("|"))
    return Conditional(WORDS, span, Operation(TRUTH, span, "==", [amount, number(1, span)]), one, many)


def finish(checker: Checker, scope: Scope, name: str, span: Span) -> list[Step]:
    """End the game by one of its endings."""
    endings = checker.builtin_enums["Ending"]
    ending = checker.model.endings[endings.positions[name]]
    checker.used.add(ending.span)
    which = Const(Named(endings), span, endings.positions[name])
    out: list[Step] = [
        reached(checker, Branch("ending", name, ending.span)),
        Store(span, kept(checker, "ending", span), which),
    ]
    definition = section(checker.document, "end", name)
    if definition and (winners := definition.get("winners")):
        with checker.attempt():
            named = with_teammates(checker, seats(checker, Scope(me=scope.me), winners))
            out.append(Store(span, kept(checker, "winners", span), named))
    return [*out, Exit(span, scope.exits["game"])]


def end_tests(checker: Checker, scope: Scope) -> list[Step]:
    """What follows every named action."""
    if "round" in scope.exits:
        return _tests(checker, scope)
    # Scoring has begun, which is where an ending leads. One that holds is noted, if it is the first, and play goes on.
    span = checker.model.span
    noting = Block(span)
    noting.body = _tests(checker, scope._replace(exits={"game": noting}))
    unended = Operation(TRUTH, span, "==", [kept(checker, "ending", span), Const(NOTHING, span, None)])
    return [If(span, unended, [noting])] if noting.body else []


def _tests(checker: Checker, scope: Scope) -> list[Step]:
    tests: list[Step] = []
    for name, ending in maps(checker.document, "end"):
        if when := ending.get("when"):
            test = all_of(checker, Scope(me=scope.me), when)
            tests.append(If(when.span, test, finish(checker, scope, name.text, name.span)))
    return tests


def local_variable(name: str, type: Type, value: Expr, out: list[Step]) -> Read:
    """A new local that an `Update` can change."""
    out.append(Assign(value.span, local := Local(name, type, mutable=True), value))
    return Read(type, value.span, local)
