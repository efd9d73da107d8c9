"""The `pick` verb: a choice of several pieces.

Twenty cards have a million selections, which no list of moves could hold. So the pieces are picked one at a time, each
as a decision, and only those are on offer with which the selection can still be completed.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from interpreter.language.checker import Checker, Scope, required
from interpreter.language.expressions import abouts
from interpreter.language.expressions.builtins import selections
from interpreter.language.expressions.checking import all_of, expression
from interpreter.language.expressions.fitting import (
    as_list,
    fit,
    mismatch,
    need_list,
    need_pieces,
    number,
    propagate_errors,
)
from interpreter.language.expressions.names import me_of
from interpreter.language.expressions.operators import arithmetic, comparison, logic
from interpreter.language.model import Branch, piece_type
from interpreter.language.program import Choice, Exit, If, Loop, Offer, Promote, Step, Update
from interpreter.language.steps import asks, effects
from interpreter.language.steps.asks import Steps
from interpreter.language.steps.choices import field_of, filtered_local, form_of
from interpreter.language.steps.desugaring import local_variable, reached, snapshot
from interpreter.language.tree import Call, Clause, Contents, Each, Expr, Let, Local, Operation, Read, item_type, most
from interpreter.language.types import TRUTH, Many, Number, Piece
from interpreter.spec import Mapping, Scalar
from interpreter.spec.lookup import word


@dataclass(frozen=True)
class Selection:
    """A list of pieces in a local, in which those that have been picked so far come first."""

    pieces: Read
    count: Read

    @staticmethod
    def of(pieces: Expr, out: list[Step]) -> Selection:
        count = local_variable("picked", Number(0, most(pieces)), number(0, pieces.span), out)
        return Selection(local_variable("pieces", pieces.type, pieces, out), count)

    def picked(self, limit: int) -> Expr:
        type = Many(item_type(self.pieces.type), min(limit, most(self.pieces)), distinct=True)
        return Call(type, self.pieces.span, "first", [self.pieces, self.count])

    @property
    def rest(self) -> Expr:
        return Call(self.pieces.type, self.pieces.span, "after", [self.pieces, self.count])

    def take(self, piece: Expr) -> list[Step]:
        more = Operation(self.count.type, piece.span, "+", [self.count, number(1, piece.span)])
        return [Promote(piece.span, self.pieces, piece, self.count), Update(piece.span, self.count.local, more)]


def filtered(items: Expr, test: Callable[[Expr], Expr]) -> Expr:
    item = Read(item_type(items.type), items.span, Local("item", item_type(items.type)))
    return Each(items.type, items.span, [Clause(item.local, items), Clause(None, test(item))], item)


def plain_offer(checker: Checker, name: Scalar, about: str, choices: list[Choice] | None = None) -> Offer:
    """An action that the compiler writes. Its steps narrate it."""
    definition = Mapping({"about": Scalar(about, about, name.span)}, {}, name.span)
    form = form_of(checker, name, definition, choices or [])
    return Offer(form, choices or [], [], [reached(checker, Branch("action", name.text, name.span))], None, True)


def piece_offer(
    checker: Checker, seat: Expr, name: Scalar, about: str, source: Expr, allowed: Expr
) -> tuple[Offer, Read]:
    """An action that chooses one of the allowed pieces, which is named as a piece of the source would be."""
    sort = piece_type(source.type)
    noun = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", sort.name).lower()
    piece = Read(Piece(sort), source.span, Local(noun, Piece(sort)))
    zone = source.clauses[0].expr if isinstance(source, Each) and filtered_local(source) else source
    field = field_of(checker, seat, noun, zone)
    if field.naming == "position":
        choice = Choice(piece.local, field, zone, [Operation(TRUTH, source.span, "in", [piece, allowed])], source.span)
    else:
        choice = Choice(piece.local, field, allowed, [], source.span)
    return plain_offer(checker, name, about, [choice]), piece


def pick(checker: Checker, scope: Scope, step: Mapping, out: list[Step], steps: Steps) -> Expr:
    """Add the steps of a `pick`, and give the pieces that were picked."""
    span, player, name, when = step.span, checker.model.player, required(step, "pick"), step.get("when")
    source = expression(checker, scope._replace(by_name=True), required(step, "from"))
    need_list(checker, source), need_pieces(checker, source)
    seat = expression(checker, scope, by, player) if (by := step.get("by")) else me_of(checker, scope, name.span)
    seat = snapshot("asked", fit(checker, seat, player, "the player"), out)
    listed = as_list(checker, source)
    listed = listed if need_list(checker, listed).distinct else Call(listed.type, span, "distinct", [listed])
    selection, loop = Selection.of(listed, out), Loop(span)
    least, greatest = _bounds(checker, scope, step, selection, out)
    assert isinstance(greatest.type, Number)
    picked, allowed = selection.picked(greatest.type.high), selection.rest
    is_full = [comparison(checker, ">=", selection.count, greatest, span)]
    if isinstance(source, Contents):  # everyone sees that a zone is empty, but not that a hand has no more of a sort
        is_full.append(
            comparison(checker, "==", Call(selection.count.type, span, "len", [allowed]), number(0, span), span)
        )
    loop.body.append(If(span, logic(checker, "or", is_full, span), [Exit(span, loop)]))
    enough = [comparison(checker, ">=", selection.count, least, (step.get("count") or step).span)]
    if when:
        whole = Read(picked.type, name.span, Local(word(step, "pick"), picked.type))
        test = all_of(checker, scope.bind(whole.local.name, whole), when)
        propagate_errors(test)
        enough.append(Let(TRUTH, when.span, whole.local, picked, test))
        sizes = [arithmetic(checker, scope, "-", end, selection.count, span) for end in (least, greatest)]
        allowed = snapshot("allowed", _completing(checker, selection, picked, sizes, whole.local, test), loop.body)
    verb = step.get("as") or Scalar("pick", "pick", step.keys["pick"].span)
    if not isinstance(verb, Scalar) or not verb.text.isidentifier() or verb.text == "done":
        checker.fail("bad-name", "the `as` of a `pick` names its move, in one word other than 'done'", verb.span)
    taking, piece = piece_offer(checker, seat, verb, abouts.filled(checker, step.get("about")), source, allowed)
    follows = comparison(checker, ">", selection.count, number(0, span), span)
    taking.body += [
        *effects.transfer(checker, scope._replace(asked=seat), step, piece, follows),
        *selection.take(piece),
    ]
    stopping = plain_offer(checker, Scalar("done", "done", name.span), "Stop picking.")
    stopping.conditions += enough
    stopping.body.append(Exit(span, loop))
    asking = asks.ask(checker, scope, seat, [taking, stopping], step, name.span, steps)
    if asking.if_stuck is not None:
        asking.if_stuck.append(Exit(span, loop))
    loop.body.append(asking)
    out.append(loop)
    return snapshot(word(step, "pick"), picked, out)


def _bounds(checker: Checker, scope: Scope, step: Mapping, selection: Selection, out: list[Step]) -> tuple[Expr, Expr]:
    """The fewest and the most pieces to pick. If there are too few, all of them are enough."""
    span, room = step.span, most(selection.pieces)
    if (written := step.get("count")) is None:
        return number(0, span), number(room, span)
    count = expression(checker, scope, written)
    if not isinstance(size := item_type(count.type), Number):
        raise mismatch(checker, count, "a number or a range")
    there = Call(Number(0, room), span, "len", [selection.pieces])
    least = Call(Number(min(0, size.low), room), written.span, "min", [there, count])
    greatest = Call(Number(0, max(0, size.high)), written.span, "max", [number(0, span), count])
    return snapshot("least", least, out), snapshot("most", greatest, out)


def _completing(
    checker: Checker, selection: Selection, picked: Expr, sizes: list[Expr], whole: Local, test: Expr
) -> Expr:
    """The pieces that are in some selection of the rest which, with those picked, passes the test."""
    span, rest = test.span, selection.rest
    ways = selections(
        rest, Operation(Many(Number(0, most(picked)), most(picked) + 1), span, "..", _clamped(sizes, rest)), span
    )
    more = Read(item_type(ways.type), span, Local("more", item_type(ways.type)))
    passes = Let(TRUTH, span, whole, Operation(picked.type, span, "join", [picked, more]), test)
    passing = Each(ways.type, span, [Clause(more.local, ways), Clause(None, passes)], more)
    return Call(rest.type, span, "in any", [rest, passing])


def _clamped(sizes: list[Expr], rest: Expr) -> list[Expr]:
    span, type = rest.span, Number(0, most(rest))
    return [
        Call(type, span, "max", [sizes[0], number(1, span)]),
        Call(type, span, "min", [sizes[1], Call(type, span, "len", [rest])]),
    ]
