"""The verb `move`, with its `at` and `at_random`."""

from __future__ import annotations

from dataclasses import replace

from interpreter.language import ledger
from interpreter.language.checker import Checker, Scope
from interpreter.language.components import building
from interpreter.language.expressions.checking import expression, generated
from interpreter.language.expressions.fitting import ANY_NUMBER, fit
from interpreter.language.expressions.names import place
from interpreter.language.model import Zone
from interpreter.language.program import Block, If, Move, Shuffle, Step
from interpreter.language.steps import effects
from interpreter.language.steps.desugaring import snapshot
from interpreter.language.tree import Call, Const, Contents, Expr
from interpreter.language.types import TRUTH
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
        model.slots.update(building.places_of(checker, own))
        model.display["places"] = {**model.display.get("places", {}), name: {"as": "hidden"}}
    return model.zones[name]
