"""The pieces in the box: their kinds, their copies, and the zones in which they start."""

from __future__ import annotations

from collections import Counter
from itertools import product
from math import prod
from typing import Any

from interpreter.diagnostics import Span, limits, offer
from interpreter.language.checker import AlreadyReported, Checker, Scope
from interpreter.language.expressions.checking import condition, expression
from interpreter.language.expressions.constants import function, listed_type
from interpreter.language.expressions.fitting import fit, mismatch
from interpreter.language.model import Kind, Zone
from interpreter.language.tree import Conditional, Const, Contents, Expr, Local, Read, item_type
from interpreter.language.types import Many, Number, PieceType, Type, describe, join, text_of, values_of
from interpreter.spec import Mapping, Node, Scalar
from interpreter.spec.lookup import entries, maps


def build(checker: Checker, name: Scalar, node: Mapping) -> None:
    model = checker.model
    attributes: dict[str, Type] = {}
    for key, written in entries(node, "attributes"):
        with checker.attempt(name.text):
            if key.text in ("copies", "where"):
                checker.fail("duplicate-name", f"'{key.text}' has its own meaning in a box", key.span, "rename it")
            attributes[key.text] = listed_type(checker, written, "an attribute", optional=True)
    if name.text in checker.broken:
        raise AlreadyReported
    sort = PieceType(name.text, attributes)
    copies: Counter[tuple[Any, ...]] = Counter()
    for key, line in maps(node, "box") or [(name, Mapping({}, {}, name.span))]:
        with checker.attempt():
            copies += _line(checker, sort, line, key.span, limits.PIECES - len(model.kind_of) - copies.total())
    first_piece, first_kind = len(model.kind_of), len(model.kinds)
    texts: set[str] = set()
    for values in sorted(copies, key=lambda values: [(value is None, value) for value in values]):
        words = [text_of(type, value) for type, value in zip(attributes.values(), values, strict=True)]
        text = " ".join(word for word in words if word != "none") or name.text
        text = " ".join(words) if text in texts else text
        texts.add(text)
        own = range(len(model.kind_of), len(model.kind_of) + copies[values])
        model.kind_of += [len(model.kinds)] * len(own)
        model.kinds.append(Kind(len(model.kinds), sort, dict(zip(attributes, values, strict=True)), text, own))
        model.outcomes.append(text)
    sort.pieces, sort.kinds = range(first_piece, len(model.kind_of)), range(first_kind, len(model.kinds))
    model.piece_types[name.text] = sort


def _attribute_scope(sort: PieceType, span: Span) -> tuple[Scope, list[Local]]:
    params = [Local(name, type) for name, type in sort.attributes.items()]
    return Scope(names={local.name: Read(local.type, span, local) for local in params}), params


def _line(checker: Checker, sort: PieceType, line: Mapping, span: Span, room: int) -> Counter[tuple[Any, ...]]:
    """The copies of each kind that one line of a box adds."""
    for key, _ in entries(line):
        if key.text not in (*sort.attributes, "copies", "where"):
            hint = offer(key.text, [*sort.attributes, "copies", "where"], "A line of the box can have")
            checker.fail("unknown-attribute", f"a {sort.name} has no '{key.text}'", key.span, hint)
    choices = [_values(checker, name, type, line.get(name)) for name, type in sort.attributes.items()]
    if prod(map(len, choices)) > limits.PIECES * 10:
        checker.fail("limit", f"a game may have at most {limits.PIECES:,} pieces", span)
    scope, params = _attribute_scope(sort, span)
    where, number = line.get("where"), line.get("copies")
    wanted = function(checker, condition(checker, scope, where), params) if where else None
    count = None
    if number:
        amount = fit(checker, expression(checker, scope, number), Number(0, limits.NUMBER), "copies")
        count = function(checker, amount, params)
    checker.grow(prod(map(len, choices)), span)
    copies = Counter({kind: count(*kind) if count else 1 for kind in product(*choices) if not wanted or wanted(*kind)})
    if copies.total() > room:
        checker.fail("limit", f"a game may have at most {limits.PIECES:,} pieces", span)
    return +copies


def _values(checker: Checker, name: str, type: Type, node: Node | None) -> list[Any]:
    """The values that a line gives an attribute. Left out, it has each of them."""
    if node is None:
        return list(values_of(type))
    expr = expression(checker, Scope(), node, type)
    given = function(checker, expr, [])()
    if not isinstance(expr.type, Many):
        return [function(checker, fit(checker, expr, type, f"'{name}'"), [])()]
    if join(item_type(expr.type), type) is None:
        raise mismatch(checker, expr, f"{describe(type)} or a list of them")
    for value in given:
        if value not in values_of(type):  # fitting it alone reports it, unless it is a `none` that is allowed
            own = Number(value, value) if isinstance(type, Number) and value is not None else expr.type.item
            function(checker, fit(checker, Const(own, expr.span, value), type, f"'{name}'"), [])()
    return list(dict.fromkeys(given))


def place(checker: Checker, sort: PieceType, node: Node) -> None:
    """Evaluate the zone in which each piece of a sort starts."""
    model = checker.model
    scope, params = _attribute_scope(sort, node.span)
    slot_of = function(checker, _slot(checker, sort, expression(checker, scope, node)), params)
    slots = [slot_of(*model.kinds[kind].values.values()) for kind in sort.kinds]
    starts = [slots[model.kind_of[piece] - sort.kinds.start] for piece in sort.pieces]
    for slot, count in Counter(starts).items():
        zone = model.slots[slot].family
        if isinstance(zone, Zone) and count > zone.capacity:
            message = f"{count} pieces start in {model.slots[slot].name}, which has room for {zone.capacity}"
            checker.fail("zone-full", message, node.span)
    model.starts_in += starts


def _slot(checker: Checker, sort: PieceType, zone: Expr) -> Expr:
    if isinstance(zone, Conditional):
        then, otherwise = _slot(checker, sort, zone.then), _slot(checker, sort, zone.otherwise)
        return Conditional(then.type, zone.span, zone.condition, then, otherwise)
    if not isinstance(zone, Contents) or zone.zone.holds is not sort:
        raise mismatch(checker, zone, f"a zone that holds {sort.name}")
    return zone.address
