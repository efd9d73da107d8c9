"""The record `rules` of `runtime.search`, for one game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.events import Site
from interpreter.compiler.layout import packed
from interpreter.language.model import Form, Model, piece_type
from interpreter.language.program import Program
from interpreter.language.sight import sight_of
from interpreter.language.types import Many, Piece, Type
from interpreter.runtime.image import Image
from interpreter.runtime.search import records
from interpreter.runtime.search.records import Payload, rules


class Guide(NamedTuple):
    """The strategy that plays the rollouts (None for random moves), and whether a network gives priors and values."""

    strategy: str | None = None
    has_beliefs: bool = False
    is_learned: bool = False


def is_open(model: Model) -> bool:
    """Whether nothing is ever hidden."""
    sight = sight_of(model)
    return not (any(sight.hides.values()) or sight.hidden_cells or model.simultaneous)


def lay_out(unit: BeliefUnit, program: Program, sites: Sequence[Site], guide: Guide, network: int) -> dict[int, int]:
    """Add the tables to the unit's constants. Gives the record's fields by address."""
    model, image = unit.model, Image(unit.pool.base + len(unit.pool.words))
    lasting = any(family.lasts for family in (*model.zones.values(), *model.variables.values()))
    forms = [
        image.record(
            records.Form,
            base=form.base,
            stop=form.ids.stop,
            secret=form.secret,
            veiled=image.array(_veiled(model, form)),
        )
        for form in model.forms
    ]
    fields = {
        "cooperative": model.cooperative,
        "has_teams": program.team is not None,
        "has_scores": bool(model.parts),
        "sign": -1 if model.lowest_wins else 1,
        "scores": packed(unit.layout.cells + model.ledger["score"].base, model.players),
        "standings": image.zeros(model.players),
        "losses": image.array(ending.lost for ending in model.endings),
        "tie_breaks": len(program.tie_breaks),
        # Later rounds are only noise when nothing but the score is carried into them.
        "by_round": model.has_rounds and bool(model.parts) and not lasting,
        "is_open": is_open(model),
        "has_strategy": guide.strategy is not None,
        "has_beliefs": guide.has_beliefs,
        "network": network,
        "forms": image.array(forms),
        "payloads": image.array(map(_payload, sites)),
        "trackers": image.array(unit.trackers),
        "knowledge": packed(unit.blocks.base, len(unit.trackers) * unit.blocks.size),
    }
    unit.pool.words += image.words
    return {rules.address_of(name): int(value) for name, value in fields.items()}


def _veiled(model: Model, form: Form) -> list[int]:
    """A piece that is named by its kind may be one that others cannot see. If they can, they see what it does."""
    if form.secret:
        return [1, len(form.ids)]
    sight = sight_of(model)
    hidden = {zone.holds.name for slot, zone in sight.zones.items() if sight.hides[slot]}
    return [
        number
        for field, stride in zip(form.fields, form.strides, strict=True)
        if field.naming == "kind" and piece_type(field.type).name in hidden
        for number in (stride, field.size)
    ]


def _payload(site: Site) -> Payload:
    if any(map(_has_pieces, site.types)):
        return Payload.OPAQUE
    return Payload.ADDRESSED if site.types and isinstance(site.types[0], Many) else Payload.PLAIN


def _has_pieces(type: Type) -> bool:
    return _has_pieces(type.item) if isinstance(type, Many) else isinstance(type, Piece)
