"""The verbs that change the table, or what the players know of it."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.diagnostics import limits
from interpreter.language.checker import Checker, Scope, Spoiled, required
from interpreter.language.expressions import check, condition, expression
from interpreter.language.fitting import fit, mismatch, need_list, need_pieces, number, quoted
from interpreter.language.operators import arithmetic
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
    taken_from_top,
)
from interpreter.language.tree import Conditional, Const, Contents, Expr, Local, Read, Stored, Wrong, item_type
from interpreter.language.types import Many, Named, Piece, describe, is_blank, join, or_none, text_of, values_of
from interpreter.language.writing import as_list, seats, sentence
from interpreter.spec import Mapping


def present(checker: Checker, expr: Expr) -> Expr:
    """A value that must not be none."""
    return fit(checker, expr, or_none(expr.type, False), quoted(expr))


def _for_zone(checker: Checker, zone: Expr, write: Callable[[Contents], Step]) -> Step:
    """A step on a zone, which may be picked by `a if c else b`."""
    if isinstance(zone, Conditional):
        arms = ([_for_zone(checker, arm, write)] for arm in (zone.then, zone.otherwise))
        return If(zone.span, zone.condition, *arms)
    if not isinstance(zone, Contents):
        hint = "`let` keeps the pieces that were there, not the zone" if isinstance(zone, Read) else None
        raise mismatch(checker, zone, "a zone", hint if isinstance(zone.type, Many) else None)
    return write(zone)


def _zone_expression(checker: Checker, scope: Scope, step: Mapping, key: str) -> Expr:
    return expression(checker, scope._replace(by_name=True), required(step, key))


def move(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    moved, target = _zone_expression(checker, scope, step, "move"), _zone_expression(checker, scope, step, "to")
    face = None
    if written := step.get("face"):
        faces = Named(checker.builtin_enums["Face"])
        face = fit(checker, expression(checker, scope, written, faces), faces, "the face")
    sort = need_pieces(checker, moved).of
    sort.has_faces |= face is not None

    def write(zone: Contents) -> Step:
        if zone.zone.holds is not sort:
            message = f"'{zone.zone.name}' holds {zone.zone.holds.name}, not {sort.name}"
            checker.fail("wrong-type", message, zone.span)
        if face and not zone.zone.ordered:
            message = f"'{zone.zone.name}' has no order, so its pieces cannot lie some up and some down"
            checker.fail("unordered-zone", message, face.span, "leave out `ordered: false`")
        if top := taken_from_top(moved):
            count = present(checker, top[1]) if top[1] else number(1, moved.span)
            return Deal(step.span, top[0], count, zone, face, scope.voice)
        return Move(
            step.span, as_list(checker, moved) if isinstance(moved.type, Many) else moved, zone, face, scope.voice
        )

    return [_for_zone(checker, target, write)]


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

    return [_for_zone(checker, _zone_expression(checker, scope, step, "shuffle"), write)]


def flip(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    pieces = expression(checker, scope, required(step, "flip"))
    need_pieces(checker, pieces).of.has_faces = True
    return [Flip(step.span, as_list(checker, pieces), scope.voice)]


def _audience(checker: Checker, scope: Scope, step: Mapping) -> Expr | None:
    written = step.get("to")
    return seats(checker, scope, written) if written else None


def show(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    pieces, audience = expression(checker, scope, required(step, "show")), _audience(checker, scope, step)
    if not isinstance(item_type(pieces.type), Piece):
        raise mismatch(checker, pieces, "a piece or a list of pieces", "reveal any other value with `say`")
    return [Show(step.span, as_list(checker, pieces), audience, scope.voice)]


def tell(checker: Checker, scope: Scope, step: Mapping, inner: Scope, pieces: Expr, subject: Local) -> list[Step]:
    claim, says = condition(checker, inner, required(step, "tell")), sentence(checker, scope, step.get("as"))
    audience = _audience(checker, scope, step)
    need_list(checker, pieces)
    need_pieces(checker, pieces)
    return [Tell(step.span, subject, as_list(checker, pieces), claim, audience, says, scope.voice)]


def say(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    return [Say(step.span, sentence(checker, scope, step.get("say")) or [], _audience(checker, scope, step))]


def _variable(checker: Checker, target: Expr) -> Stored:
    if isinstance(target, Wrong):
        raise Spoiled
    if not isinstance(target, Stored) or (target.variable.builtin and target.variable.name != "next_player"):
        hint = "declare a variable under `components`"
        if isinstance(target, Contents):
            hint = "a zone changes by `move`"
        elif isinstance(target, Stored) and target.variable.name == "score":
            hint = "keep the points in a variable, and name it under `scoring: parts`"
        checker.fail("wrong-target", f"{quoted(target)} is not a variable, so it cannot be set", target.span, hint)
    return target


def set_variable(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    syntax = checker.parse(required(step, "set"), "assignment")
    name, operator, written = syntax.parts
    target = check(checker, scope._replace(by_name=True), name)
    value = check(checker, scope, written, target.type)
    target = _variable(checker, target)
    if operator.text != "=":
        value = arithmetic(checker, scope, operator.text[0], target, value, syntax.span)
    return [Store(syntax.span, target, fit(checker, value, target.type, f"'{target.variable.name}'"), scope.voice)]


def roll(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    target = _variable(checker, _zone_expression(checker, scope, step, "roll"))
    if target.variable.builtin:
        checker.fail("wrong-target", "only a variable of the spec's own can be rolled", target.span)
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
    return [
        Roll(step.span, values, checker.memo["outcomes", type], rolled, Store(step.span, target, value, scope.voice))
    ]
