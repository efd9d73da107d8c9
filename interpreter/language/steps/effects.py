"""The verbs that change the table, or what the players know of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from interpreter.diagnostics import Span, limits
from interpreter.language.checker import AlreadyReported, Checker, Scope, required
from interpreter.language.expressions.checking import check, condition, expression
from interpreter.language.expressions.fitting import as_list, fit, mismatch, need_list, need_pieces, number, quoted
from interpreter.language.expressions.operators import arithmetic
from interpreter.language.expressions.sentences import sentence
from interpreter.language.model import Variable
from interpreter.language.program import (
    Deal,
    Flip,
    If,
    Move,
    Roll,
    Say,
    Show,
    Shuffle,
    Step,
    Store,
    Swap,
    Tell,
    Uncover,
    Update,
    taken_from_top,
)
from interpreter.language.steps import starter
from interpreter.language.steps.desugaring import seats
from interpreter.language.tree import (
    Conditional,
    Const,
    Contents,
    Each,
    Expr,
    ListOf,
    Local,
    Read,
    Stored,
    Wrong,
    item_type,
    most,
    zone_of,
)
from interpreter.language.types import (
    Many,
    Named,
    Number,
    Piece,
    describe,
    is_blank,
    join,
    or_none,
    text_of,
    values_of,
    written_as,
)
from interpreter.spec import Mapping
from interpreter.spec.lookup import scalars, word

_CELL = Number(0, limits.NUMBER)
_SETTABLE = ("next_player", "starter")  # of the built-in names


def present(checker: Checker, expr: Expr) -> Expr:
    """A value that must not be none."""
    return fit(checker, expr, or_none(expr.type, False), quoted(expr))


def for_zone(checker: Checker, zone: Expr, write: Callable[[Contents], Step]) -> Step:
    """A step on a zone, which may be picked by `a if c else b`."""
    if isinstance(zone, Conditional):
        arms = ([for_zone(checker, arm, write)] for arm in (zone.then, zone.otherwise))
        return If(zone.span, zone.condition, *arms)
    if not isinstance(zone, Contents):
        hint = "`let` keeps the pieces that were there, not the zone" if isinstance(zone, Read) else None
        raise mismatch(checker, zone, "a zone", hint if isinstance(zone.type, Many) else None)
    return write(zone)


def place_expression(checker: Checker, scope: Scope, step: Mapping, key: str) -> Expr:
    """An expression in which a zone or variable can still be told from what it holds, through terms too."""
    return expression(checker, scope._replace(by_name=True), required(step, key))


def transfer(checker: Checker, scope: Scope, step: Mapping, moved: Expr, joins_pile: Expr | None = None) -> list[Step]:
    """Move pieces to the step's `to`."""
    target, face = place_expression(checker, scope, step, "to"), None
    if written := step.get("face"):
        faces = Named(checker.builtin_enums["Face"])
        face = fit(checker, expression(checker, scope, written, faces), faces, "the face")
    sort, under = need_pieces(checker, moved).of, word(step, "at") == "bottom"
    sort.has_faces |= face is not None

    def write(zone: Contents) -> Step:
        if zone.zone.holds is not sort:
            message = f"'{zone.zone.name}' holds {zone.zone.holds.name}, not {sort.name}"
            checker.fail("wrong-type", message, zone.span)
        if face and not zone.zone.ordered:
            _no_faces(checker, zone, face.span)
        if under and (zone.zone.piles or not zone.zone.ordered):
            message = f"'{zone.zone.name}' has {'piles' if zone.zone.piles else 'no order'}, so nothing goes beneath"
            checker.fail("unordered-zone", message, required(step, "at").span)
        if top := taken_from_top(moved):
            count = present(checker, top[1]) if top[1] else number(1, moved.span)
            return Deal(step.span, top[0], count, zone, face, scope.voice, under)
        pieces = as_list(checker, moved) if isinstance(moved.type, Many) else moved
        return Move(step.span, pieces, zone, face, scope.voice, joins_pile, under)

    return [for_zone(checker, target, write)]


def _no_faces(checker: Checker, zone: Contents, span: Span) -> NoReturn:
    message = f"'{zone.zone.name}' has no order, so its pieces cannot lie some up and some down"
    checker.fail("unordered-zone", message, span, "leave out `ordered: false`")


def swap(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    first, second = (expression(checker, scope, required(step, key)) for key in ("swap", "with"))
    if need_pieces(checker, first, single=True).of is not need_pieces(checker, second, single=True).of:
        raise mismatch(checker, second, describe(first.type))
    return [Swap(step.span, present(checker, first), present(checker, second), scope.voice)]


def shuffle(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    def write(zone: Contents) -> Step:
        if not zone.zone.ordered:
            message = f"'{zone.zone.name}' has no order to shuffle"
            checker.fail("unordered-zone", message, zone.span, "leave out `ordered: false`")
        zone.zone.shuffled = True
        return Shuffle(step.span, zone, scope.voice)

    return [for_zone(checker, place_expression(checker, scope, step, "shuffle"), write)]


def flip(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    pieces = expression(checker, scope, required(step, "flip"))
    need_pieces(checker, pieces).of.has_faces = True
    if (zone := zone_of(pieces)) and not zone.zone.ordered:
        _no_faces(checker, zone, pieces.span)
    return [Flip(step.span, as_list(checker, pieces), scope.voice)]


def _audience(checker: Checker, scope: Scope, step: Mapping) -> Expr | None:
    written = step.get("to")
    return seats(checker, scope, written) if written else None


def show(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    for name in scalars(step.get("show")):
        if (family := checker.model.variables.get(name.text)) and family.per and name.text not in scope.names:
            names = "abcdefghijklmnopqrstuvwxyz"[: len(family.per)]
            loops = " ".join(f"for {each} in {written_as(type)}" for each, type in zip(names, family.per, strict=False))
            hint = f"say which; for all of them, write `{name.text}[{', '.join(names)}] {loops}`"
            checker.fail("wrong-index", f"there are several of '{name.text}'", name.span, hint)
    shown, audience = place_expression(checker, scope, step, "show"), _audience(checker, scope, step)
    if isinstance(item_type(shown.type), Piece):
        return [Show(step.span, as_list(checker, shown), audience, scope.voice)]
    if (cells := _cells(shown)) is None:
        hint = (
            "name the variables themselves, as in `bid[player] for player in Player`; tell any other value with `say`"
        )
        raise mismatch(checker, shown, "a piece, a variable or a list of either", hint)
    return [Uncover(step.span, as_list(checker, cells), audience, scope.voice)]


def _cells(expr: Expr) -> Expr | None:
    """Where the variables lie of which an expression gives the values, if it is made of nothing else."""
    match expr:
        case Stored(variable=variable) if not variable.builtin:
            return replace(expr.address, type=_CELL)
        case Each(clauses=clauses, element=Stored() as element) if cell := _cells(element):
            return Each(Many(_CELL, most(expr)), expr.span, clauses, cell)
        case ListOf(items=items) if all(isinstance(item, Stored) and _cells(item) for item in items):
            return ListOf(Many(_CELL, len(items)), expr.span, [cell for item in items if (cell := _cells(item))])
    return None


def tell(checker: Checker, scope: Scope, step: Mapping, inner: Scope, pieces: Expr, subject: Local) -> list[Step]:
    claim, says = condition(checker, inner, required(step, "tell")), sentence(checker, scope, step.get("as"))
    audience = _audience(checker, scope, step)
    if not isinstance(need_list(checker, pieces).item, Piece):
        hint = "to announce something of a secret variable, use `say`: `search` takes that into account"
        raise mismatch(checker, pieces, "a list of pieces", hint)
    return [Tell(step.span, subject, as_list(checker, pieces), claim, audience, says, scope.voice)]


def say(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    return [Say(step.span, sentence(checker, scope, step.get("say")) or [], _audience(checker, scope, step))]


def _is_settable(variable: Variable) -> bool:
    return not variable.builtin or variable.sort is not None or variable.name in _SETTABLE


def _variable(checker: Checker, target: Expr) -> Stored:
    if isinstance(target, Wrong):
        raise AlreadyReported
    if not isinstance(target, Stored) or not _is_settable(target.variable):
        hint = "declare a variable under `components`"
        if isinstance(target, Contents):
            hint = "a zone changes by `move`"
        elif isinstance(target, Read | Const):
            hint = "declare a variable under `components`; or if `let` names it, give it a `type`"
        elif isinstance(target, Stored) and target.variable.name == "score":
            hint = "keep the points in a variable, and name it under `scoring: parts`"
        checker.fail("wrong-target", f"{quoted(target)} is not a variable, so it cannot be set", target.span, hint)
    return target


def set_variable(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    syntax = checker.parse(required(step, "set"), "assignment")
    name, operator, written = syntax.parts
    target = check(checker, scope._replace(by_name=True), name)
    value = check(checker, scope, written, target.type)
    local = target.local if isinstance(target, Read) and target.local.mutable else None
    target = target if local else _variable(checker, target)
    if operator.text != "=":
        value = arithmetic(checker, scope, operator.text[0], target, value, syntax.span)
    if local:
        return [Update(syntax.span, local, fit(checker, value, local.type, f"'{local.name}'"))]
    assert isinstance(target, Stored)
    value = fit(checker, value, target.type, f"'{target.variable.name}'")
    target, after = _destination(checker, scope, target)
    return [Store(syntax.span, target, value, scope.voice), *after]


def _destination(checker: Checker, scope: Scope, target: Stored) -> tuple[Stored, list[Step]]:
    """Where a variable's new value is written, and the steps that follow the write."""
    if not starter.is_starter(checker, target):
        return target, []
    return starter.marker(checker, scope, target.span), starter.follow_marker(checker, scope, target.span)


def roll(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    target = _variable(checker, place_expression(checker, scope, step, "roll"))
    if target.variable.sort:
        checker.fail("wrong-target", "a piece's variable cannot be rolled", target.span, "roll another, and copy it")
    if target.variable.builtin and not starter.is_starter(checker, target):
        checker.fail("wrong-target", "only `starter` or a variable of the spec's own can be rolled", target.span)
    target, after = _destination(checker, scope, target)
    type, written = or_none(target.type, False), step.get("from")
    if written:
        values = expression(checker, scope, written, type)
        if join(need_list(checker, values).item, type) is None:
            raise mismatch(checker, values, f"a list of values for '{target.variable.name}'")
        values = as_list(checker, values)
        type = type if is_blank(values.type) else need_list(checker, values).item
    if len(values_of(type)) > limits.VALUES:
        message = f"a roll may have at most {limits.VALUES:,} outcomes"
        checker.fail("limit", message, (written or target).span, "say what it is rolled `from`")
    if not written:
        values = Const(Many(type, len(values_of(type)), distinct=True), target.span, tuple(values_of(type)))
    if ("outcomes", type) not in checker.memo:
        checker.grow(len(values_of(type)), step.span)
        checker.memo["outcomes", type] = len(checker.model.outcomes) - (values_of(type) or [0])[0]
        checker.model.outcomes += [text_of(type, value) for value in values_of(type)]
    rolled = Local("rolled", type)
    value = fit(checker, Read(type, values.span, rolled), target.type, f"'{target.variable.name}'")
    store = Store(step.span, target, value, scope.voice)
    return [Roll(step.span, values, checker.memo["outcomes", type], rolled, store), *after]
