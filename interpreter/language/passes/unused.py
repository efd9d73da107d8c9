"""Warning of what a spec declares and never uses."""

from __future__ import annotations

from functools import partial

from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import expression, read_column
from interpreter.language.program import Block
from interpreter.language.steps import asks, procedures
from interpreter.language.steps.verbs import steps
from interpreter.language.tree import Expr, Local, Read, Wrong
from interpreter.language.types import UNKNOWN, Named
from interpreter.spec import Scalar
from interpreter.spec.lookup import section


def check_unused(checker: Checker) -> None:
    """Warn of what nothing uses, and look for the mistakes in it that can be found without a use."""
    everything = [*checker.declared.values(), *checker.procedures.values(), *checker.actions.values()]
    everything += checker.events.values()
    unused = [each for each in everything if each.span not in checker.used and each.kind in _UNUSED]
    for each in unused:
        checker.report(f"unused-{each.kind}", _UNUSED[each.kind].format(each.name), each.span, warn=True)
    for ending in checker.model.endings:
        written = section(checker.document, "end", ending.name)
        if ending.span not in checker.used and not (written and written.get("when")):
            checker.report(
                "unused-ending",
                f"nothing leads to the ending '{ending.name}'",
                ending.span,
                "give it a `when`",
                warn=True,
            )
    # What is checked here is never run, so the forms, branches and outcomes that it adds are dropped again.
    model = checker.model
    forms, branches, outcomes = list(model.forms), list(model.branches), list(model.outcomes)
    nowhere = Block(model.span)
    me = Read(model.player, model.span, Local("me", model.player))
    scope = Scope(me=me, setting="strategy", exits=dict.fromkeys(("turn", "phase", "round", "game"), nowhere))
    for each in unused:
        inner = scope._replace(names={name: Wrong(UNKNOWN, each.span) for name in each.params}, calls=(each,))
        if each.kind == "term":
            expression(checker, inner, each.node)
        elif each.kind == "procedure":
            body = partial(steps, checker, node=each.node)
            procedures.invoke(checker, scope, each, [*inner.names.values()], each.span, body)
        elif each.kind == "action":
            asks.named_offers(checker, scope, me, [Scalar(each.name, each.name, each.span)], steps, test_ends=False)
    for (table, _), cells in checker.computed_columns.items():
        if any(cell.span not in checker.used for cell in cells):
            row = Local("row", Named(table))
            with checker.attempt():
                args: list[Expr] = [Wrong(UNKNOWN, model.span) for _ in cells[0].params]
                read_column(checker, scope, Read(row.type, model.span, row), cells, args, cells[0].span)
    model.forms, model.branches, model.outcomes = forms, branches, outcomes


_UNUSED = {
    "term": "the term '{}' is never used",
    "zone": "the zone '{}' is never used",
    "variable": "the variable '{}' is never used",
    "option": "the option '{}' changes nothing",
    "procedure": "the procedure '{}' is never called",
    "event": "nothing raises the event '{}'",
    "action": "no phase or ask offers the action '{}'",
}
