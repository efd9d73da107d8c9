"""Checking steps: the table of verbs, and the verbs that steer play."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.diagnostics import limits
from interpreter.language.checker import Checker, Scope, required
from interpreter.language.expressions import abouts
from interpreter.language.expressions.builtins import BUILTINS
from interpreter.language.expressions.checking import bind, check, condition
from interpreter.language.expressions.composing import comprehension
from interpreter.language.expressions.constants import declared_type
from interpreter.language.expressions.fitting import fit, fold, need_list, truth
from interpreter.language.expressions.names import BUILT_IN
from interpreter.language.expressions.operators import negation
from interpreter.language.model import Branch
from interpreter.language.program import Block, Exit, For, If, Loop, Move, Step
from interpreter.language.steps import asks, effects, events, moving, picking, procedures
from interpreter.language.steps.desugaring import local_variable, reached, snapshot
from interpreter.language.steps.endings import end_tests, finish
from interpreter.language.syntax import Syntax
from interpreter.language.tree import (
    Clause,
    Const,
    Contents,
    Expr,
    Local,
    Lookup,
    Read,
    Wrong,
    most,
)
from interpreter.language.types import UNKNOWN
from interpreter.spec import Mapping, Node
from interpreter.spec.lookup import flag, items, word

Verb = Callable[[Checker, Scope, Mapping], list[Step]]


def steps(checker: Checker, scope: Scope, node: Node | None) -> list[Step]:
    """Check a list of steps. A wrong one is reported and left out."""
    if node is None:
        return []
    if scope.step_depth > limits.STEP_DEPTH:
        message = f"steps, through their calls too, nest deeper than the limit of {limits.STEP_DEPTH}"
        checker.report("limit", message, node.span)
        return []
    scope = scope._replace(step_depth=scope.step_depth + 1)
    checker.deepest = max(checker.deepest, scope.step_depth)
    checked: list[Step] = []
    for step in items(node):
        if not isinstance(step, Mapping):
            continue  # such as the `skip` of `if_stuck`
        verb = next((key for key in step.entries if key in VERBS or key in NAMING_VERBS), None)
        if verb is None:
            continue
        checker.grow(3, step.span)
        with checker.attempt():
            inner = scope._replace(quiet=True) if flag(step, "quietly") else scope
            if flag(step, "secretly"):
                inner, checker.model.has_secret_steps = inner._replace(secretly=True), True
            if verb not in ("tell", "pick"):
                abouts.filled(checker, step.get("about"))  # for its warnings: only the rulebook shows it
            if verb in VERBS:
                checked += VERBS[verb](checker, inner, step)
                continue
            name = word(step, verb).split("=")[0].strip()
            scope = scope.bind(name, Wrong(UNKNOWN, step.span))  # unless it turns out to be sound
            scope = scope.bind(name, NAMING_VERBS[verb](checker, inner, step, checked))
    return checked


def _let(checker: Checker, scope: Scope, step: Mapping, out: list[Step]) -> Expr:
    name, operator, value = checker.parse(required(step, "let"), "assignment").parts
    if name.kind != "name" or operator.text != "=":
        checker.fail("syntax", "`let` gives a value a new name", name.span, "to change a variable, use `set`")
    if name.text in checker.model.variables:
        checker.report("wrong-target", f"'{name.text}' is a variable", name.span, "to change it, use `set`")
    type = declared_type(checker, written) if (written := step.get("type")) else None
    if calling := _call_for_result(checker, scope, value):
        found = procedures.result_of(checker, name.text, calling, out)
    else:
        found = check(checker, scope, value, type)
    if type:
        return local_variable(name.text, type, fit(checker, found, type, f"'{name.text}'"), out)
    return snapshot(name.text, found, out)


def _call_for_result(checker: Checker, scope: Scope, value: Syntax) -> Block | None:
    """The call, if this names steps. Whatever an expression can mean by the name comes first."""
    if value.kind == "attribute":
        column = value.parts[1].text
        is_readable = any(name == column for _, name in (*checker.columns, *checker.computed_columns)) or any(
            column in sort.attributes for sort in checker.model.piece_types.values()
        )
        holds_steps = any(name == column for _, name in checker.step_columns) and not is_readable
        return procedures.call(checker, scope, value, steps) if holds_steps else None
    if value.kind not in ("name", "call"):
        return None
    name = (value.parts or (value,))[0].text
    others = (BUILTINS,) if value.parts else (scope.names, checker.values, BUILT_IN)
    if any(name in names for names in (checker.declared, *others)):
        return None
    if name in checker.procedures:
        return procedures.call(checker, scope, value, steps)
    return events.raised(checker, scope, value, steps) if name in checker.events else None


def _if(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    test = condition(checker, scope, required(step, "if"))
    arms: list[list[Step]] = []
    for key in ("then", "else"):
        body = steps(checker, scope, step.get(key))
        # A branch that the options rule out is no gap in a playtest's coverage.
        if key in step.keys and not isinstance(test, Const):
            body.insert(
                0, reached(checker, Branch("then" if key == "then" else "else", word(step, "if"), step.keys[key].span))
            )
        arms.append(body)
    if isinstance(test, Const):
        return [Block(step.span, arms[0] if test.value else arms[1])]
    return [If(step.span, test, *arms)]


def _for(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    binding = checker.parse(required(step, "for"), "binding")
    inner, source, subject = bound_items(checker, scope, binding)
    body = [reached(checker, Branch("loop", word(step, "for"), binding.span)), *steps(checker, inner, step.get("do"))]
    need_list(checker, source)
    if (
        subject.type == checker.model.player
        and isinstance(source, Const | Lookup)
        and most(source) == checker.model.players > 1
    ):
        _warn_of_overlaps(checker, subject, body)
    return [For(binding.span, subject, source, body)]


def _warn_of_overlaps(checker: Checker, player: Local, body: list[Step]) -> None:
    """Passing zones round the table one at a time lands one on another that has yet to leave."""
    for step in body:
        if isinstance(step, Move) and isinstance(step.pieces, Contents) and step.pieces.zone is step.target.zone:
            owners = [index for zone in (step.pieces, step.target) for index in zone.indexes if player in index.free]
            if len(owners) == 2 and sum(isinstance(owner, Read) for owner in owners) == 1:
                message = f"each player's '{step.target.zone.name}' lands on another that may not have left yet"
                hint = "to pass them all at once, move each to a zone in between, and from there in a second `for`"
                checker.report("overlapping-moves", message, step.span, hint, warn=True)


def bound_items(checker: Checker, scope: Scope, binding: Syntax) -> tuple[Scope, Expr, Local]:
    """`x in xs if c`: the scope in which x is an item, the items, and x."""
    name, source, *filters = binding.parts
    inner, clause = bind(checker, scope, name, source)
    assert clause.local
    tests = [Clause(None, check(checker, inner, each.parts[0])) for each in filters]
    found = clause.expr
    if tests:
        found = Wrong(UNKNOWN, binding.span)
        with checker.attempt():
            found = fold(checker, comprehension(checker, [clause, *tests], inner.names[name.text], binding.span))
    return inner, found, clause.local


def _while(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    test = condition(checker, scope, required(step, "while"))
    loop = Loop(test.span)
    body = steps(checker, scope, step.get("do"))
    mark = reached(checker, Branch("loop", word(step, "while"), test.span))
    loop.body = [If(test.span, negation(checker, test, test.span), [Exit(test.span, loop)]), mark, *body]
    return [loop]


def _call(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    return [procedures.call(checker, scope, checker.parse(required(step, "call")), steps)]


def _raise(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    return [events.raised(checker, scope, checker.parse(required(step, "raise")), steps)]


def _pick(checker: Checker, scope: Scope, step: Mapping, out: list[Step]) -> Expr:
    picked = picking.pick(checker, scope, step, out, steps)
    out += events.arrivals_of(checker, scope, picked, steps)
    return picked


def _with_arrivals(verb: Verb) -> Verb:
    return lambda checker, scope, step: events.with_arrivals(checker, scope, verb(checker, scope, step), steps)


def _end(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    what, span = word(step, "end"), required(step, "end").span
    if what in checker.builtin_enums["Ending"].positions:
        return finish(checker, scope, what, span)
    if what == "event":
        if scope.frame is None or scope.frame.called.kind != "event":
            checker.fail("nothing-to-end", "only the steps of a trigger or an event can cancel the event", span)
        return procedures.leave(checker, scope.frame, truth(False, span))
    if what == "game":
        hint = "to end the game, name an ending under `end` and use that name"
        checker.fail("unknown-name", "there is no ending 'game'", span, hint)
    if what not in ("turn", "phase", "round"):
        known = ["turn", "phase", "round", *checker.builtin_enums["Ending"].values]
        checker.unknown("unknown-name", "ending", what, span, known)
    if what not in scope.exits:
        checker.fail("nothing-to-end", f"no {what} is going on here", span)
    tests = end_tests(checker, scope) if what in scope.tested_exits else []
    return [*tests, Exit(span, scope.exits[what])]


def _ask(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    return asks.ask_step(checker, scope, step, steps)


def _tell(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    about = bound_items(checker, scope, checker.parse(required(step, "about"), "binding"))
    return effects.tell(checker, scope, step, *about)


VERBS: dict[str, Verb] = {
    "move": _with_arrivals(moving.move),
    "swap": _with_arrivals(effects.swap),
    "shuffle": effects.shuffle,
    "flip": effects.flip,
    "show": effects.show,
    "tell": _tell,
    "set": effects.set_variable,
    "roll": effects.roll,
    "say": effects.say,
    "if": _if,
    "for": _for,
    "while": _while,
    "ask": _ask,
    "call": _call,
    "return": procedures.return_step,
    "raise": _raise,
    "end": _end,
}
NAMING_VERBS: dict[str, Callable[[Checker, Scope, Mapping, list[Step]], Expr]] = {"let": _let, "pick": _pick}
"""Each adds its steps to the list, and gives a value that the later steps know by a name."""
