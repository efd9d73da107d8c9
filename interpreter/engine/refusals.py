"""Saying which rule forbids a move, without giving away anything hidden."""

from __future__ import annotations

from collections.abc import Callable, Set
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from interpreter.diagnostics import SpecError
from interpreter.engine.position import Position
from interpreter.language.model import Model
from interpreter.language.passes.analysis import zones_read
from interpreter.language.program import Afterwards, Formula, Offer
from interpreter.language.tree import (
    Attribute,
    Call,
    Clause,
    Const,
    Contents,
    Each,
    Expr,
    Local,
    Operation,
    Read,
    Stored,
)
from interpreter.language.types import Number, Piece, text_of


def broken_rule(machine: Position, offer: Offer, id: int) -> str:
    game, form = machine.game, offer.form
    made, failed = machine.inspect(id)
    codes = form.codes(id)
    if len(made) < len(form.fields):
        at = len(made)
        field, span = form.fields[at], offer.choices[at].span
        rivals = [form.codes(each) for each in machine.offer if each in form.ids]
        allowed = list(
            dict.fromkeys(game.model.code_text(field, each[at]) for each in rivals if each[:at] == codes[:at])
        )
        reason = f"{field.name} is chosen from `{_quoted(span.text)}`, not {game.model.code_text(field, codes[at])}"
        reason += f"; it can be {few(allowed)}" if allowed else ""
    else:
        test = offer.conditions[failed or 0]
        span = test.span
        detail = " after the move" if isinstance(test, Afterwards) else _open_values(machine, offer, made, test)
        reason = f"it needs `{_quoted(span.text)}`{detail}"
    return f"{reason} ({PurePath(span.file).name}:{span.line})"


def _quoted(text: str) -> str:
    return " ".join(text.split())


def _open_values(machine: Position, offer: Offer, made: tuple[Any, ...], test: Expr) -> str:
    """The values of those parts of a failed condition that read only public information."""
    game, seat = machine.game, machine.question.seat
    chosen = zip(offer.choices, made, strict=True)
    known = {
        each.local: value for each, value in chosen if value is not None and not isinstance(each.local.type, Piece)
    }
    known |= {seat.local: machine.actor} if isinstance(seat, Read) else {}

    def worked_out(expr: Expr) -> Any:
        return game.compiled.formulas([Formula(list(known), expr)])[0](machine.block, *known.values())

    with suppress(SpecError):
        if lack := _lack(game.model, test, known.keys(), worked_out):
            return f", but {lack}"
    found, pending = {}, [test]
    while pending:
        node = pending.pop()
        is_known = node.free <= known.keys() and is_open(node)
        with suppress(SpecError):  # such as an index that is none
            if isinstance(node, Const) and node.span.text in game.options:
                found[node.span.text] = text_of(node.type, node.value)
            elif is_known and isinstance(node, Stored):
                if place := game.model.cells.get(cell := worked_out(node.address)):
                    found[place.name] = text_of(node.variable.type, machine.cell(cell))
            elif is_known and _is_amount(node) and test.span.start <= node.span.start < test.span.end:
                found[_quoted(node.span.text)] = str(worked_out(node))
            elif not isinstance(node, Contents | Stored):  # whose only part is an address
                pending += node.parts
    values = [f"{name} is {text}" for name, text in reversed(found.items())][:4]
    return f", but {' and '.join(values)}" if values else ""


def _lack(model: Model, test: Expr, known: Set[Local], evaluate: Callable[[Expr], Any]) -> str | None:
    """If the failed test looks for a piece in a zone, say that there is none. The refusal itself reveals as much."""
    match test:
        case Call(name="any", args=[Each(clauses=[Clause(local=piece, expr=Contents() as zone)], element=claim)]):
            if not (zone.address.free <= known and is_open(zone.address)):
                return None
            place, noun = model.slots[evaluate(zone.address)], zone.zone.holds.name
            match claim:
                case Operation(op="==", operands=[Attribute(piece=Read() as subject) as attribute, value]) if (
                    subject.local is piece and value.free <= known and is_open(value)
                ):
                    return f"{place.name} holds no {noun} with {attribute.name} {text_of(value.type, evaluate(value))}"
            return f"{place.name} holds no such {noun}"
    return None


def _is_amount(expr: Expr) -> bool:
    if isinstance(expr, Operation) and expr.op in "+*" and any(part.span == expr.span for part in expr.operands):
        return False  # the address of a zone that was passed to a term
    return isinstance(expr.type, Number) and not isinstance(expr, Const | Read)


def is_open(expr: Expr) -> bool:
    """Whether it reads no secret variable, and looks into no zone that may hide a piece."""
    return all(node.variable.seen_by == "everyone" for node in expr.walk() if isinstance(node, Stored)) and all(
        zone.seen_by == "everyone" and not zone.holds.has_faces for zone in zones_read(expr)
    )


_LISTED = 12


def few(texts: list[str]) -> str:
    return ", ".join(texts[:_LISTED]) + (f" and {len(texts) - _LISTED} more" if len(texts) > _LISTED else "")
