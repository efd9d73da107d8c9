"""Events and triggers.

An event is a procedure that the compiler writes: it runs the triggers of the pieces that hear it, offers the reactions,
and then runs the event's own steps. It returns false if one of them cancels it. So there is no queue, and an event that
a trigger raises is finished before the next trigger begins.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from interpreter.diagnostics import Span
from interpreter.language.checker import AlreadyReported, Checker, Declared, Scope
from interpreter.language.expressions.builtins import owner_of, slot_of
from interpreter.language.expressions.checking import all_of, check, expression
from interpreter.language.expressions.fitting import as_list, mismatch, need_list, number, propagate_errors, truth
from interpreter.language.expressions.names import kept
from interpreter.language.expressions.operators import between, comparison, logic
from interpreter.language.model import Branch, Zone, piece_type
from interpreter.language.program import Block, Deal, Exit, For, If, Loop, Move, Show, Step, Swap
from interpreter.language.steps import asks, picking, procedures
from interpreter.language.steps.asks import Steps
from interpreter.language.steps.desugaring import reached, snapshot
from interpreter.language.steps.effects import present
from interpreter.language.syntax import Syntax
from interpreter.language.tree import (
    Attribute,
    Call,
    Conditional,
    Const,
    Contents,
    Expr,
    ListOf,
    Local,
    Lookup,
    Operation,
    Read,
)
from interpreter.language.types import NOTHING, TRUTH, Many, Named, Piece, Type, may_be_none, or_none
from interpreter.spec import Mapping, Node, Scalar
from interpreter.spec.lookup import word


def check_declarations(checker: Checker) -> None:
    for event in checker.events.values():
        assert isinstance(event.node, Mapping)
        with checker.attempt():
            if isinstance(zone := event.node.get("enters"), Scalar) and zone.text not in checker.broken:
                if zone.text not in checker.model.zones:
                    checker.unknown("unknown-name", "zone", zone.text, zone.span, checker.model.zones)
                if len(event.params) != 1:
                    hint = f"write `{event.name}(piece)`"
                    checker.fail("wrong-arguments", "an event with `enters` has one parameter", event.span, hint)
            is_heard = event.node.get("heard_by") or event.node.get("reactions")
            if not is_heard and any(name == event.name for _, name in checker.triggers):
                hint = "say whose triggers run, with `heard_by` or `reactions`"
                checker.fail("missing-key", f"'{event.name}' has triggers, but nothing hears it", event.span, hint)


def raised(checker: Checker, scope: Scope, syntax: Syntax, steps: Steps) -> Block:
    if syntax.kind not in ("name", "call"):
        checker.fail("syntax", "this is not an event's name", syntax.span, "write `name` or `name(values)`")
    name, *written = syntax.parts or (syntax,)
    args = [check(checker, scope, part) for part in written]
    if name.text in checker.broken:
        raise AlreadyReported
    if name.text not in checker.events:
        checker.unknown("unknown-name", "event", name.text, name.span, checker.events)
    return _raise(checker, scope, checker.events[name.text], args, syntax.span, steps)


def _raise(checker: Checker, scope: Scope, event: Declared, args: list[Expr], span: Span, steps: Steps) -> Block:
    def body(own: Scope) -> list[Step]:
        assert own.frame and isinstance(event.node, Mapping)
        own.frame.procedure.result, hearing = TRUTH, list[Step]()
        for key, write in (("heard_by", _hearing), ("reactions", _reacting)):
            with checker.attempt():
                if written := event.node.get(key):
                    hearing += write(_Listening(checker, own, event, steps), written)
        if when := event.node.get("when"):
            hearing = [If(when.span, all_of(checker, own, when), hearing)]
        happening = Block(event.span, steps(checker, own, event.node.get("do")))
        return [*hearing, happening, *procedures.leave(checker, own.frame, truth(True, event.span))]

    return procedures.invoke(checker, scope._replace(asked=None), event, args, span, body)


@dataclass(frozen=True)
class _Listening:
    checker: Checker
    scope: Scope
    event: Declared
    steps: Steps

    def rows(self, this: Expr, depth: int = 2) -> Iterator[tuple[Expr, dict[int, Node]]]:
        """The rows that may have a trigger for a listener: its attributes, and the rows that their columns name."""
        span = this.span
        if isinstance(this.type, Piece):
            for name, type in this.type.of.attributes.items():
                yield from self.rows(Attribute(type, span, this, name), depth)
        elif isinstance(this.type, Named) and depth:
            if triggers := self.checker.triggers.get((this.type.enum, self.event.name)):
                yield this, triggers
            for type, values in this.type.enum.columns.values():
                if isinstance(type, Named):
                    yield from self.rows(_entry(or_none(type), values, this, None), depth - 1)

    def has_trigger(self, this: Expr) -> Expr:
        return logic(self.checker, "or", [_is_among(row, triggers) for row, triggers in self.rows(this)], this.span)

    def triggers(self, this: Expr) -> list[Step]:
        """The triggers of one listener, in which `me` is its owner."""
        checker, out = self.checker, list[Step]()
        me = self.scope.me or kept(checker, "starter", this.span)
        if isinstance(this.type, Piece):
            owner = snapshot("owner", owner_of(checker, this, this.span), out)
            is_owned = comparison(checker, "!=", owner, Const(NOTHING, this.span, None), this.span)
            me = Conditional(me.type, this.span, is_owned, present(checker, owner), me)
        inner = self.scope.bind("this", this)._replace(me=snapshot("me", me, out))
        for row, triggers in self.rows(this):
            assert isinstance(row.type, Named)
            names = row.type.enum.values

            def run(at: int, names: tuple[str, ...] = names, triggers: dict[int, Node] = triggers) -> list[Step]:
                branch = Branch("then", f"{names[at]}.{self.event.name}", triggers[at].span)
                return [reached(checker, branch), *self.steps(checker, inner, triggers[at])]

            search = procedures.by_row(checker, row, sorted(triggers), run)
            out.append(If(this.span, _is_among(row, triggers), search))
        return out


def _entry(type: Type, table: tuple[object, ...], row: Expr, missing: object) -> Expr:
    """A row's entry in a table, or `missing` if there is no row."""
    found = Lookup(type, row.span, table, row)
    if not may_be_none(row.type):
        return found
    is_none = Operation(TRUTH, row.span, "==", [row, Const(NOTHING, row.span, None)])
    return Conditional(type, row.span, is_none, Const(type, row.span, missing), found)


def _is_among(row: Expr, triggers: dict[int, Node]) -> Expr:
    assert isinstance(row.type, Named)
    return _entry(TRUTH, tuple(at in triggers for at in range(len(row.type.enum.values))), row, False)


def _hearing(listening: _Listening, written: Node) -> list[Step]:
    checker = listening.checker
    listeners = expression(checker, listening.scope, written)
    propagate_errors(listeners)
    listeners = as_list(checker, listeners)
    if not isinstance(item := need_list(checker, listeners).item, Piece | Named):
        raise mismatch(checker, listeners, "a list of pieces, or of a table's rows")
    this = Read(item, written.span, Local("this", item))
    if not any(listening.rows(this)):
        return []
    still_hears = comparison(checker, "in", this, listeners, written.span)
    hearing = picking.filtered(listeners, listening.has_trigger)
    return [For(written.span, this.local, hearing, [If(written.span, still_hears, listening.triggers(this))])]


def _reacting(listening: _Listening, written: Node) -> list[Step]:
    """The owner is asked whether or not they hold a reaction, so that being asked gives nothing away."""
    checker, span, out = listening.checker, written.span, list[Step]()
    zone = expression(checker, listening.scope._replace(by_name=True), written)
    if not isinstance(zone, Contents) or checker.model.player not in zone.zone.per:
        raise mismatch(checker, zone, "a player's zone")
    if not any(listening.rows(Read(Piece(zone.zone.holds), span, Local("this", Piece(zone.zone.holds))))):
        return []
    seat = snapshot("asked", present(checker, zone.indexes[zone.zone.per.index(checker.model.player)]), out)
    offered, loop = picking.Selection.of(picking.filtered(zone, listening.has_trigger), out), Loop(span)
    left = picking.filtered(offered.rest, lambda piece: comparison(checker, "in", piece, zone, span))
    about = word(listening.event.node, "about")
    react, this = picking.piece_offer(checker, seat, Scalar("react", "react", span), about, zone, left)
    voice = listening.scope._replace(me=seat).voice
    react.body += [*offered.take(this), Show(span, as_list(checker, this), None, voice), *listening.triggers(this)]
    passing = picking.plain_offer(checker, Scalar("pass", "pass", listening.event.span), "Do not react.")
    passing.body.append(Exit(span, loop))
    loop.body = [
        asks.ask(checker, listening.scope, seat, [react, passing], Mapping({}, {}, span), span, listening.steps)
    ]
    return [*out, loop]


def _watching(checker: Checker, zone: Zone) -> list[Declared]:
    return [event for event in checker.events.values() if word(event.node, "enters") == zone.name]


def _arrivals(checker: Checker, scope: Scope, zone: Zone, pieces: Expr, steps: Steps) -> list[Step]:
    piece = Read(Piece(zone.holds), pieces.span, Local("piece", Piece(zone.holds)))
    raising: list[Step] = [
        _raise(checker, scope, each, [piece], pieces.span, steps) for each in _watching(checker, zone)
    ]
    return [For(pieces.span, piece.local, as_list(checker, pieces), raising)] if raising else []


def arrivals_of(checker: Checker, scope: Scope, pieces: Expr, steps: Steps) -> list[Step]:
    """The arrivals of pieces that have just moved, in whichever zone each now lies."""
    out: list[Step] = []
    for zone in checker.model.zones.values():
        if zone.holds is piece_type(pieces.type) and _watching(checker, zone):
            span = pieces.span
            slots = between(checker, number(zone.base, span), number(zone.addresses[-1], span), span)
            there = picking.filtered(pieces, lambda it: comparison(checker, "in", slot_of(checker, it), slots, span))  # noqa: B023
            out += _arrivals(checker, scope, zone, there, steps)
    return out


def _entering(checker: Checker, scope: Scope, move: Move, steps: Steps) -> list[Step]:
    """A move, and the arrivals of those of its pieces that were not in that zone already."""
    span, before = move.span, list[Step]()

    def is_new(piece: Expr) -> Expr:
        return comparison(checker, "!=", slot_of(checker, piece), move.target.address, span)

    new = snapshot("entering", picking.filtered(as_list(checker, move.pieces), is_new), before)
    return [*before, move, *_arrivals(checker, scope, move.target.zone, new, steps)]


def with_arrivals(checker: Checker, scope: Scope, moving: list[Step], steps: Steps) -> list[Step]:
    """The steps of a `move` or a `swap`, followed by the events of the zones that the pieces enter."""
    out: list[Step] = []
    for step in moving:
        span, own = step.span, list[Step]()
        if isinstance(step, If):
            step.then, step.otherwise = (with_arrivals(checker, scope, arm, steps) for arm in step.blocks)
        elif isinstance(step, Move | Deal) and _watching(checker, step.target.zone):
            if isinstance(step, Deal):
                pieces: Expr = Call(step.source.type, span, "top", [step.source, step.count])
                step = Move(span, pieces, step.target, step.face, step.voice, under=step.under)
            step.pieces = snapshot("moved", step.pieces, own)
            step = Block(span, [*own, *_entering(checker, scope, step, steps)])
        elif isinstance(step, Swap) and any(word(event.node, "enters") for event in checker.events.values()):
            pair = [snapshot("swapped", piece, own) for piece in (step.first, step.second)]
            apart = comparison(checker, "!=", slot_of(checker, pair[0]), slot_of(checker, pair[1]), span)
            arriving = arrivals_of(checker, scope, ListOf(Many(pair[0].type, 2), span, pair), steps)
            step = Block(span, [*own, replace(step, first=pair[0], second=pair[1]), If(span, apart, arriving)])
        out.append(step)
    return out
