"""The variables of pieces, which keep a value only while everyone can follow the piece."""

from __future__ import annotations

from interpreter.compiler import events
from interpreter.compiler.faults import Fault
from interpreter.compiler.layout import first_word
from interpreter.compiler.lowering.context import Context
from interpreter.compiler.lowering.reports import WORD, Payload, report, speaker
from interpreter.diagnostics import Diagnostic
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Value
from interpreter.language import ledger, program
from interpreter.language.model import Model
from interpreter.language.types import Piece, PieceType
from interpreter.runtime.events import Tag


def _is_hidden(w: Context, sort: PieceType, piece: Value) -> Value:
    table = w.unit.table("can be open", lambda: [0, *(int(zone.can_be_open) for zone in w.layout.zone_at.values())])
    closed = a.eq(w.entry(table, Load(a.add(piece, w.layout.places))), 0)
    return a.bit_or(closed, a.ne(Load(a.add(piece, w.layout.faces)), ledger.UP)) if sort.has_faces else closed


def mark(w: Context, step: program.Store, cell: Value, value: Value) -> None:
    """Report a write to a piece's variable, or fault if the piece is not in the open."""
    model, variable = w.model, step.target.variable
    assert variable.sort
    piece, index = w.keep(a.sub(cell, variable.cell_of(0))), model.piece_variables.index(variable)
    message = f"'{variable.name}' cannot be set on a piece in {{value}}"
    hint = "a piece has variables only while it lies in everyone's sight, in an ordered zone"
    fault = Fault(Diagnostic("wrong-target", message, step.span, hint), lambda slot, _: _name(model, slot))
    w.check(_is_hidden(w, variable.sort, piece), fault, Load(a.add(piece, w.layout.places)))
    old = Load(a.add(cell, w.layout.cells))
    values = (variable.type, old), (variable.type, value)
    payload: Payload = [(Piece(variable.sort), piece), (WORD, index), *values, speaker(w, step.voice)]
    report(w, Tag.OTHER, lambda raw: events.Marked._make([*raw.payload, step.voice.quiet]), payload)


def _name(model: Model, slot: int) -> str:
    return model.slots[slot].name if slot in model.slots else "no zone"


def wipe(w: Context, sort: PieceType, piece: Value) -> None:
    for variable in w.model.variables_of(sort):
        w.store(a.add(piece, w.layout.cells + variable.cell_of(0)), first_word(variable))


def wipe_if_hidden(w: Context, sort: PieceType, piece: Value) -> None:
    if w.model.variables_of(sort):
        with w.when(_is_hidden(w, sort, piece)):
            wipe(w, sort, piece)


def wipe_between_rounds(w: Context) -> None:
    """Before the pieces are gathered. A value stays if both the variable and the piece's zone last."""
    for variable in w.model.piece_variables:
        assert variable.sort
        lasts = w.unit.table("lasts", lambda: [0, *(int(zone.lasts) for zone in w.layout.zone_at.values())])
        with w.repeated(variable.sort.pieces.start, variable.sort.pieces.stop) as piece:
            stays = w.entry(lasts, Load(a.add(piece, w.layout.places))) if variable.lasts else 0
            with w.when(a.eq(stays, 0)):
                address = a.add(piece, w.layout.cells + variable.cell_of(0))
                w.store(address, first_word(variable))
