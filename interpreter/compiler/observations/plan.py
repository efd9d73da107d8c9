"""The tables by which `runtime.observations` fills in a layout."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping

from interpreter.compiler.observations.layout import Block, features
from interpreter.ir.arithmetic import signed
from interpreter.language.ledger import ACTOR, PHASE, ROUND
from interpreter.language.model import Model
from interpreter.language.types import Named, PieceType, values_of
from interpreter.runtime.image import Image
from interpreter.runtime.observations import ABSENT, ONE, CellPlan, PieceVariablePlan, Rows, ZonePlan, plan
from interpreter.runtime.tracker.blocks import Blocks

_CACHED = 2**14  # words for the rows of one piece type


def size_of(layout: Mapping[str, Block]) -> int:
    """How many numbers a vector has."""
    return max(block.stop for block in layout.values())


def words_of(layout: Mapping[str, Block]) -> int:
    return -(-size_of(layout) // 2)


def has_public(layout: Mapping[str, Block]) -> bool:
    """Whether any block holds what a spectator knows."""
    return any(name.startswith("zones.") and name.endswith(".public") for name in layout)


def add_plan(image: Image, blocks: Blocks, layout: Mapping[str, Block]) -> dict[int, int]:
    """Add the plan and the tracker's tables to an image. Gives the fields of their fixed records, by address."""
    model = blocks.model
    rows = {name: _rows(image, blocks, sort) for name, sort in model.piece_types.items()}
    zones, public_zones = [], []
    for zone in model.zones.values():
        for number, slot in enumerate(zone.addresses):
            parts = {
                f"{part}_at": _share(layout, f"zones.{zone.name}.{part}", number, len(zone.addresses))
                for part in ("size", "counts", "pieces", "public", "up", "pile")
            }
            parts["counts_at"] -= zone.holds.kinds.start
            marks = [
                image.record(PieceVariablePlan, first=each.cell_of(0), none=values_of(each.type)[0] - 1, value_at=at)
                for each in model.variables_of(zone.holds)
                if (at := _share(layout, f"zones.{zone.name}.variables.{each.name}", number, len(zone.addresses))) >= 0
            ]
            parts["marks"] = image.array(marks)
            zones.append(image.record(ZonePlan, slot=slot, rows=rows[zone.holds.name], **parts))
            if parts["public_at"] != ABSENT:
                public_zones.append(zones[-1])
    fields = {
        "blank": image.zeros(words_of(layout)),
        "ones": image.array(array("q", [ONE << 32 | ONE]) * words_of(layout)),
        "seat_at": _share(layout, "seat"),
        "sealed_at": _share(layout, "sealed"),
        "cells": image.array([image.record(CellPlan, **cell) for cell in _cells(model, layout)]),
        "zones": image.array(zones),
        "public_zones": image.array(public_zones),
    }
    return {plan.address_of(name): value for name, value in fields.items()} | blocks.tables(image)


def _share(layout: Mapping[str, Block], name: str, number: int = 0, count: int = 1) -> int:
    """Where share `number` of a block's `count` equal shares begins; `ABSENT` if the layout has no such block."""
    block = layout.get(name)
    return block.start + number * (block.stop - block.start) // count if block else ABSENT


def _cells(model: Model, layout: Mapping[str, Block]) -> Iterator[dict[str, int]]:
    families = [
        ("actor", range(ACTOR, ACTOR + 1), True, True),
        ("phase", range(PHASE, PHASE + 1), True, True),
        ("round", range(ROUND, ROUND + 1), True, False),
        ("score", model.ledger["score"].addresses, True, False),
    ]
    for each in model.variables.values():
        families.append(
            (f"variables.{each.name}", each.addresses, each.seen_by == "everyone", isinstance(each.type, Named))
        )
    for name, cells, is_open, one_hot in families:
        for number, cell in enumerate(cells if name in layout else ()):
            value, none, seen = (_share(layout, name + part, number, len(cells)) for part in ("", ".none", ".seen"))
            yield {
                "cell": cell,
                "is_open": is_open,
                "one_hot": one_hot,
                "value_at": value,
                "none_at": none,
                "seen_at": seen,
            }


def _rows(image: Image, blocks: Blocks, sort: PieceType) -> int:
    masks = dict.fromkeys(features(blocks.model, sort), 0)
    for kind in sort.kinds:
        for feature in blocks.model.kinds[kind].values.items():
            masks[feature] |= 1 << kind
    columns = [image.array(signed(mask >> 64 * at) for at in range(blocks.width)) for mask in masks.values()]
    length = len(columns) // 2 + 1
    entries = max(1, min(_CACHED // (blocks.width + 2 * length), 64 * len(sort.kinds)))
    cache = image.zeros(entries * (blocks.width + 2 * length)) >> 32
    numbers = {feature: number for number, feature in enumerate(masks)}
    of_kind = [image.array(numbers[each] for each in blocks.model.kinds[kind].values.items()) for kind in sort.kinds]
    lists = {"columns": image.array(columns), "of_kind": image.array(of_kind)}
    return image.record(Rows, **lists, first_kind=sort.kinds.start, length=length, cache=cache, entries=entries)
