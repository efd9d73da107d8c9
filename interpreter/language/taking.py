"""Pieces taken at random, and zones that show their top piece. Both are desugared to ordinary steps."""

from __future__ import annotations

from dataclasses import replace
from itertools import repeat

from interpreter.language import components, effects, ledger
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions import expression, generated
from interpreter.language.fitting import ANY_NUMBER, fit
from interpreter.language.model import Zone
from interpreter.language.names import place
from interpreter.language.program import Block, Deal, Flip, Hold, If, Move, Shuffle, Step, Swap, Voice, walk
from interpreter.language.tree import Call, Const, Contents, Expr, item_type
from interpreter.language.types import TRUTH, Named, Piece
from interpreter.language.writing import snapshot
from interpreter.spec import Mapping


def move(checker: Checker, scope: Scope, step: Mapping) -> list[Step]:
    moved, written = effects.place_expression(checker, scope, step, "move"), step.get("at_random")
    if written is None:
        return effects.transfer(checker, scope, step, moved)
    count = fit(checker, expression(checker, scope, written), ANY_NUMBER, "`at_random`")

    def take(source: Contents) -> Step:
        span, quiet, out = step.span, replace(scope.voice, quiet=True), list[Step]()
        number = snapshot("count", count, out)
        indexes = [snapshot("index", index, out) for index in source.indexes]
        source = _at(checker, source.zone, indexes, source)
        pile = source if source.zone.ordered else _at(checker, _stand_in(checker, source.zone), indexes, source)
        pile.zone.shuffled = True
        taken: Expr = Call(pile.type, span, "top", [pile, number])
        if pile is source:
            out.append(Shuffle(span, pile, scope.voice))
        else:
            out.append(Block(span, [Move(span, source, pile, None, quiet), Shuffle(span, pile, quiet)]))
            taken = snapshot("taken", taken, out)
            rest = generated(checker, Scope(names={"pile": pile, "taken": taken}), "pile - taken", pile.span)
            out.append(Block(span, [Move(span, rest, source, None, quiet)]))
        # An `If`, since that is where the events of a move's arrivals are looked for.
        return If(span, Const(TRUTH, span, True), [*out, *effects.transfer(checker, scope, step, taken)])

    return [effects.for_zone(checker, moved, take)]


def _at(checker: Checker, zone: Zone, indexes: list[Expr], near: Expr) -> Contents:
    found = place(checker, zone, indexes, near.span)
    assert isinstance(found, Contents)
    return found


def _stand_in(checker: Checker, zone: Zone) -> Zone:
    """Where the pieces of an unordered zone are shuffled. It is empty at every decision, and is not drawn."""
    model, name = checker.model, f"shuffled {zone.name}"
    if name not in model.zones:
        base = ledger.FIRST_ZONE + len(model.slots)
        model.zones[name] = own = replace(zone, name=name, base=base, seen_by="nobody", ordered=True)
        model.slots.update(components.places_of(checker, own))
        model.display["places"] = {**model.display.get("places", {}), name: {"as": "hidden"}}
    return model.zones[name]


def show_tops(checker: Checker, steps: list[Step]) -> None:
    """As a round begins, and after each step that may disturb a zone with `shows_top`, put its faces right."""
    turning = {zone: _turning(checker, zone) for zone in checker.model.zones.values() if zone.shows_top}
    blocks = [steps, *(block for step in walk(steps) for block in step.blocks)] if turning else []
    for block in {id(each): each for each in blocks}.values():
        block[:] = [
            each
            for step in block
            for each in (step, *(flip for zone, flips in turning.items() if _disturbs(step, zone) for flip in flips))
        ]
    steps[:0] = [flip for flips in turning.values() for flip in flips]


def _turning(checker: Checker, zone: Zone) -> list[Step]:
    span, flips = checker.declared[zone.name].span, list[Step]()
    faces = Named(checker.builtin_enums["Face"])
    for slot in zone.addresses:
        indexes: list[Expr] = [Const(*each) for each in zip(zone.per, repeat(span), checker.model.slots[slot].key)]
        pile = _at(checker, zone, indexes, up := Const(faces, span, ledger.UP))
        scope = Scope(names={"pile": pile, "up": up})
        buried = generated(checker, scope, "each for each in pile if face(each) == up and each != top(pile)", pile.span)
        unturned = generated(checker, scope, "each for each in top(pile, 1) if face(each) != up", pile.span)
        flips += [Flip(span, buried, Voice(quiet=True)), Flip(span, unturned, Voice())]
    return flips


def _disturbs(step: Step, zone: Zone) -> bool:
    match step:
        case Deal():
            return zone in (step.source.zone, step.target.zone)
        case Shuffle():
            return step.zone.zone is zone
        case Move(pieces=pieces) | Swap(first=pieces):
            return isinstance(sort := item_type(pieces.type), Piece) and sort.of is zone.holds
    return isinstance(step, Hold)
