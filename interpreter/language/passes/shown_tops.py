"""The pass that keeps the top piece of a zone face up, after each step that may disturb it."""

from __future__ import annotations

from itertools import repeat

from interpreter.language import ledger
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import generated
from interpreter.language.model import Zone
from interpreter.language.program import Deal, Flip, Hold, Move, Shuffle, Step, Swap, Voice, walk
from interpreter.language.steps.moving import _at
from interpreter.language.tree import Const, Expr, item_type
from interpreter.language.types import Named, Piece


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
