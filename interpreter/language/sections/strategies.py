"""The `strategies` section: bots written as lines of `do`, `if` and `best`."""

from __future__ import annotations

from interpreter.diagnostics import Span
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import condition, expression
from interpreter.language.expressions.fitting import mismatch, number, truth
from interpreter.language.model import Form
from interpreter.language.program import Judge
from interpreter.language.tree import Local, Read
from interpreter.language.types import RATIO, TRUTH, Named, Number
from interpreter.spec import Mapping, Node, Sequence
from interpreter.spec.lookup import entries, items, scalars


def build(checker: Checker) -> dict[str, list[dict[Form, Judge]]]:
    return {
        name.text: [_line(checker, line) for line in items(node) if isinstance(line, Mapping)]
        for name, node in entries(checker.document, "strategies")
    }


def _line(checker: Checker, line: Mapping) -> dict[Form, Judge]:
    judges = {}
    for name in scalars(line.get("do")):
        with checker.attempt():
            forms = [form for form in checker.model.forms if form.name == name.text]
            # A line may be for an action that only a variant offers.
            elsewhere = name.text in checker.actions or _has_key(checker.document.get("variants"), name.text)
            if not forms and not elsewhere and name.text not in checker.broken:
                known = dict.fromkeys(form.name for form in checker.model.forms)
                checker.unknown("unknown-name", "action", name.text, name.span, known)
            judges.update({form: _judge(checker, line, form) for form in forms})
    return judges


def _has_key(node: Node | None, key: str) -> bool:
    if isinstance(node, Mapping):
        return key in node.entries or any(_has_key(value, key) for value in node.entries.values())
    return isinstance(node, Sequence) and any(_has_key(item, key) for item in node.items)


def chooser_scope(checker: Checker, form: Form, span: Span) -> tuple[list[Local], Scope]:
    """`me` and a move's choices, for an expression that may read only what the chooser knows."""
    params = [Local("me", checker.model.player), *(Local(field.name, field.type) for field in form.fields)]
    me, *choices = (Read(local.type, span, local) for local in params)
    return params, Scope({choice.local.name: choice for choice in choices}, me, "strategy")


def _judge(checker: Checker, line: Mapping, form: Form) -> Judge:
    span = line.span
    params, scope = chooser_scope(checker, form, span)
    test, best = line.get("if"), line.get("best")
    applies = condition(checker, scope, test) if test else truth(True, span)
    merit = expression(checker, scope, best) if best else number(0, span)
    if not isinstance(merit.type, Number | Named) and merit.type not in (RATIO, TRUTH):
        raise mismatch(checker, merit, "a number")
    return Judge(params, applies, merit, span)
