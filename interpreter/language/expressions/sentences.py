"""Words with holes, as in a `say` or an `about`."""

from __future__ import annotations

import re

from interpreter.diagnostics import Span
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import check
from interpreter.language.expressions.fitting import fit, number, propagate_errors
from interpreter.language.program import Sentence
from interpreter.language.tree import (
    Call,
    Conditional,
    Const,
    Expr,
    Operation,
)
from interpreter.language.types import TRUTH, WORDS, Many, Number
from interpreter.spec import Node, Scalar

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
    propagate_errors(*holes)
    amount = next((hole for hole in reversed(holes) if isinstance(hole.type, Number | Many)), None)
    if amount is None:
        checker.fail("syntax", "no number or list comes before this choice of words", span, "write `{n} {die|dice}`")
    if isinstance(amount.type, Many):
        amount = Call(Number(0, amount.type.most), span, "len", [amount])
    one, many = (Const(WORDS, span, word.strip()) for word in text.split("|"))
    return Conditional(WORDS, span, Operation(TRUTH, span, "==", [amount, number(1, span)]), one, many)
