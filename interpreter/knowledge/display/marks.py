"""The marks that `display` puts on pieces by a condition, such as `protected`.

A mark's expression gives a list of pieces, with `me` as the seat that looks. It may count, and ask the faces of, pieces
that are hidden, but not ask what they are. A faulty one is left out, with a warning.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.engine import Machine, Rules
from interpreter.engine.json_text import Json
from interpreter.language.build import check_formula
from interpreter.language.model import Model
from interpreter.language.passes.peeking import is_open, is_seen
from interpreter.language.program import Formula
from interpreter.language.tree import Attribute, Call, Const, Contents, Expr, Operation, Stored, item_type
from interpreter.language.types import Piece
from interpreter.spec.lookup import entries

_BLIND = ("len", "face", "top", "first", "top_pile", "owner", "any", "all", "count", "reversed", "only")


def marks(state: Machine, seat: int | None) -> Json:
    """By zone, the names of the marks on each piece, by its position from 1. For a spectator, `me` is the actor."""
    found: Json = {}
    checked = _checked(state.game)[0]
    if not checked:
        return found
    model, table = state.game.model, state.table()
    for name, formula, is_private in checked:
        if seat is None and is_private:
            continue
        with suppress(SpecError):  # it may make no sense at some moments
            me = (state.actor or 0) if seat is None else seat
            value = state.game.compiled.formulas([formula])[0](state.block, *[me] * len(formula.params))
            for piece in value if isinstance(value, tuple | list) else [value]:
                if piece is not None and (place := model.slots.get(slot := table.places[piece])):
                    position = table.zones[slot].index(piece) + 1
                    found.setdefault(place.name, {}).setdefault(position, []).append(name)
    return found


def mark_warnings(game: Rules) -> list[Diagnostic]:
    return _checked(game)[1]


@lru_cache(maxsize=64)
def _checked(game: Rules) -> tuple[list[tuple[str, Formula, bool]], list[Diagnostic]]:
    sound, warnings = [], []
    for name, node in entries(game.document, "display", "marks"):
        try:
            formula = check_formula(game.checker, node)
            if fault := _fault(game.model, formula):
                raise SpecError(Diagnostic("bad-display-figure", fault, node.span))
            families = (each.zone if isinstance(each, Contents) else each.variable for each in _reads(formula.expr))
            sound.append((name.text, formula, any(family.seen_by == "owner" for family in families)))
        except SpecError as error:
            warnings += [replace(each, code="bad-display-figure", severity="warning") for each in error.diagnostics]
    return sound, warnings


def _reads(expr: Expr) -> list[Contents | Stored]:
    return [node for node in expr.walk() if isinstance(node, Contents | Stored)]


def _fault(model: Model, formula: Formula) -> str | None:
    if not isinstance(item_type(formula.expr.type), Piece):
        return "this must give the pieces that are marked"
    nodes, hidden = list(formula.expr.walk()), None
    for node in _reads(formula.expr):
        family = node.zone if isinstance(node, Contents) else node.variable
        if isinstance(node, Stored) and node.variable.name in ("score", "winners"):
            return f"a mark is shown to a player, so it cannot read '{family.name}'"
        if not is_seen(model, family, node.address, frozenset(formula.params)):
            if not isinstance(node, Contents) or not node.zone.ordered or node.zone.lazy:
                return f"a mark is shown to a player, who may not see '{family.name}'"
            hidden = family.name
    hideable = {zone.holds for zone in model.zones.values() if not is_open(zone)}
    if any(isinstance(node, Const) and _sort(node) in hideable and node.value not in (None, ()) for node in nodes):
        return "a mark must take its pieces from zones, or it would tell where a hidden one lies"
    if hidden and any(map(_tells_which, nodes)):
        return f"a mark is shown to a player, so it cannot depend on what the pieces in '{hidden}' are"
    return None


def _sort(expr: Expr) -> object:
    type = item_type(expr.type)
    return type.of if isinstance(type, Piece) else None


def _tells_which(node: Expr) -> bool:
    """Whether an expression can depend on the identity of its pieces, and not only on where they lie."""
    pieces = [part for part in node.parts if _sort(part) and not isinstance(part, Const)]
    if isinstance(node, Stored):
        return node.variable.sort is not None
    if isinstance(node, Operation):
        return len(pieces) > 1 and node.op != "+"
    return isinstance(node, Attribute) or (isinstance(node, Call) and bool(pieces) and node.name not in _BLIND)
