"""The `measures` section: figures that a playtest takes from each finished game."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import all_of, expression
from interpreter.language.expressions.constants import function
from interpreter.language.expressions.fitting import constant_of, mismatch, need_list
from interpreter.language.program import Formula, Measure
from interpreter.language.steps.verbs import bound_items
from interpreter.language.tree import Expr, Local, Read
from interpreter.language.types import RATIO, TRUTH, Named, Number, text_of
from interpreter.spec import Mapping, Node, Scalar
from interpreter.spec.lookup import entries


def build(checker: Checker) -> dict[str, Measure]:
    """A measure with `per` gives one for each value, called `name[value]`."""
    measures = {}
    for key, node in entries(checker.document, "measures"):
        written = node.entries if isinstance(node, Mapping) else {"value": node}
        with checker.attempt():
            if "value" not in written:
                checker.fail("missing-key", f"'{key.text}' needs 'value'", key.span)
            for label, names in _subjects(checker, written.get("per")):
                me = Local("me", checker.model.player)
                scope = Scope(names, Read(me.type, node.span, me), "outside")
                value = Formula([me], _figure(checker, scope, written["value"]))
                when = Formula([me], all_of(checker, scope, written["when"])) if "when" in written else None
                measures[key.text if label is None else f"{key.text}[{label}]"] = Measure(value, when)
    return measures


def _subjects(checker: Checker, per: Node | None) -> Iterator[tuple[str | None, dict[str, Expr]]]:
    """Each value of `per` as text, with the name that stands for it."""
    if per is None:
        yield None, {}
        return
    if isinstance(per, Scalar) and per.text.isidentifier():
        hint = f"write `per: {per.text.lower()} in {per.text}`"
        checker.fail("syntax", "a measure needs a name for each of these values", per.span, hint)
    _, values, subject = bound_items(checker, Scope(), checker.parse(per, "binding"))
    item = need_list(checker, values).item
    if not isinstance(item, Number | Named) and item != TRUTH:
        raise mismatch(checker, values, "a list of numbers or of named values")
    for value in function(checker, values, [])():
        yield text_of(item, value), {subject.name: constant_of(item, per.span, value)}


def _figure(checker: Checker, scope: Scope, node: Node) -> Expr:
    expr = expression(checker, scope, node)
    if not isinstance(expr.type, Number) and expr.type not in (RATIO, TRUTH):
        raise mismatch(checker, expr, "a number or a condition")
    return expr
