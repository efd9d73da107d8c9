"""The steps that only inform the players."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interpreter.compiler import events
from interpreter.compiler.events import Event, Raw
from interpreter.compiler.faults import Fault
from interpreter.compiler.lowering.boxes import mapped
from interpreter.compiler.lowering.context import Context
from interpreter.compiler.lowering.reports import WORD, holes, report, speaker
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Label, Load, Value
from interpreter.language import program
from interpreter.language.model import piece_type
from interpreter.language.tree import Expr
from interpreter.language.types import Many, Type
from interpreter.runtime import events as native
from interpreter.runtime import lists
from interpreter.runtime.events import EVERYONE, Tag
from interpreter.runtime.registers import NONE, allocate, zeros


def _audience(w: Context, seats: Expr | None) -> tuple[Value, tuple[Type, Value]]:
    """As bits, and for the payload."""
    if seats is None:
        return EVERYONE, (WORD, NONE)
    listed = w.whole(seats)
    return w.run(lists.bits_of, listed, 0), (seats.type, listed)


def _is_secret(step: program.Show | program.Uncover | program.Tell) -> bool:
    return step.voice.secret and step.seats is not None


_NOTED = {
    "Reached": Tag.REACHED,
    "PhaseBegan": Tag.PHASE_BEGAN,
    "TurnBegan": Tag.TURN_BEGAN,
    "TurnSkipped": Tag.TURN_SKIPPED,
}


def note(w: Context, step: program.Note) -> None:
    make, values = getattr(events, step.event), [w.whole(arg) for arg in step.args]
    if tag := _NOTED.get(step.event):
        report(w, tag, lambda raw: make(raw.subject), subject=values[0])
    else:
        payload = [(arg.type, value) for arg, value in zip(step.args, values, strict=True)]
        report(w, Tag.OTHER, lambda raw: make(*raw.payload), payload)


def say(w: Context, step: program.Say) -> None:
    (values, words), (_, seats) = holes(w, step.says), _audience(w, step.seats)
    report(w, Tag.OTHER, lambda raw: events.Said(words(raw.payload) or (), raw.payload[0]), [seats, *values])


def show(w: Context, step: program.Show) -> None:
    def make(raw: Raw) -> Event:
        return events.Shown(tuple(raw.sightings[::4]), raw.payload[0], raw.payload[1], step.voice.quiet)

    pieces = w.whole(step.pieces)
    with w.when(a.length_of(pieces)):
        bits, seats = _audience(w, step.seats)
        payload, secret = [seats, speaker(w, step.voice)], _is_secret(step)
        report(w, Tag.SHOWN, make, payload, 0, bits, lambda: w.run(native.sight_all, pieces), secret)


def uncover(w: Context, step: program.Uncover) -> None:
    places = w.model.cells

    def make(raw: Raw) -> Event:
        cells, words, seats, me = raw.payload
        families = [places[cell].family for cell in cells]
        values = [events.typed(each.type, word) for each, word in zip(families, words, strict=True)]  # type: ignore[attr-defined]
        return events.Uncovered(cells, tuple(values), seats, me, step.voice.quiet)

    cells = w.make(lists.distinct, w.whole(step.cells), 0)
    with w.when(a.length_of(cells)):
        values = mapped(w, cells, lambda cell: Load(a.add(cell, w.layout.cells)), w.make(allocate, a.length_of(cells)))
        bits, seats = _audience(w, step.seats)
        payload = [(Many(WORD, 0), cells), (Many(WORD, 0), values), seats, speaker(w, step.voice)]
        report(w, Tag.UNCOVERED, make, payload, 0, bits, secret=_is_secret(step))


def tell(w: Context, step: program.Tell) -> None:
    """The claim is put to one piece of every kind, which gives the kinds that would have answered yes.

    A piece that lacks an attribute answers no. Any other fault counts only for the pieces that the step is about.
    """
    model, claim, text = w.model, w.optimised(step.claim), " ".join(step.claim.span.text.split())
    pieces, outer = w.whole(step.pieces), set(w.names) - {step.subject}

    def lacks_attribute(fault: Fault, blamed: tuple[Expr, ...]) -> bool:
        return any(expr.free - outer for expr in blamed)

    def ask(piece: Value, excuse: Callable[[Fault, tuple[Expr, ...]], bool], if_yes: Callable[[], None]) -> None:
        w.names[step.subject] = piece
        with w.temporaries(), w.block() as no:

            def rescue(fault: Fault, blamed: tuple[Expr, ...]) -> Label | None:
                return no if excuse(fault, blamed) else None

            w.rescue, w.allocations = rescue, w.allocations + 1  # a rescue may pass over the freeing of a list
            w.leave_unless(no, w.value(claim))
            w.rescue = None
            if_yes()

    risks = w.risks
    with w.aside() as trial:
        w.over(pieces, lambda piece: ask(piece, lacks_attribute, lambda: None))
    w.body += trial if w.risks > risks else ()
    (bits, seats), (values, words) = _audience(w, step.seats), holes(w, step.says)

    def make(raw: Raw) -> Event:
        mask, heard_by, me = raw.payload[:3]
        kinds = sum(((NONE if word is None else word) % 2**64) << 64 * at for at, word in enumerate(mask))
        return events.Told(tuple(raw.sightings[::4]), kinds, heard_by, text, words(raw.payload), me, step.voice.quiet)

    kinds, mask = piece_type(step.pieces.type).kinds, w.make(zeros, -(-len(model.kinds) // 64))
    firsts = w.unit.table("first of kind", lambda: [kind.pieces.start for kind in model.kinds])
    metered, w.metered = w.metered, w.metered and claim.work * len(kinds) > 100_000
    charges = w.charges
    with w.aside() as survey, w.repeated(kinds.start, kinds.stop) as kind:

        def mark() -> None:
            address = a.add(a.start_of(mask), a.shift_right(kind, 6))
            w.store(address, a.bit_or(Load(address), a.shift_left(1, kind)))

        ask(w.keep(w.entry(firsts, kind)), lambda *_: True, mark)
    w.metered = metered
    w.branch(1 if w.charges > charges else w.tracing, survey)
    payload = [(Many(WORD, 0), mask), seats, speaker(w, step.voice), *values]
    report(w, Tag.TOLD, make, payload, 0, bits, lambda: w.run(native.sight_all, pieces), _is_secret(step))


INFORMING: dict[type[program.Step], Callable[[Context, Any], None]] = {
    program.Note: note,
    program.Say: say,
    program.Show: show,
    program.Uncover: uncover,
    program.Tell: tell,
}
