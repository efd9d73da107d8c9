"""The steps that change the table or draw on chance."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interpreter.compiler import events
from interpreter.compiler.events import Event, Raw, Site
from interpreter.compiler.faults import Fault
from interpreter.compiler.lowering import piece_variables, reports
from interpreter.compiler.lowering.boxes import detached
from interpreter.compiler.lowering.context import ANSWER, MANUAL, Context
from interpreter.compiler.lowering.reports import WORD, latest_entry, report, speaker
from interpreter.compiler.lowering.watching import recount, write_cell
from interpreter.diagnostics import Diagnostic, Span, limits
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Copy, Load, Register, Value
from interpreter.language import ledger, program
from interpreter.language.model import Model, piece_type
from interpreter.language.tree import Const, Expr
from interpreter.language.types import Many, may_be_none
from interpreter.runtime import chance, lists, zones
from interpreter.runtime import events as native
from interpreter.runtime.events import NO_FACE, Tag
from interpreter.runtime.registers import CHANCE, HELD, NONE, header, registers

_RETURNED = registers.address_of("returned")
_RESULT, _DRAWS = registers.address_of("result"), header.address_of("draws")


def _pieces_in(w: Context, slot: Value) -> Value:
    return Load(a.add(slot, w.layout.zones))


def _across_pauses(w: Context, expr: Expr, name: str) -> Value:
    value = w.whole(expr)
    return value if isinstance(value, int) else w.lasting(value, name)


def assign(w: Context, step: program.Assign) -> None:
    if (top := program.taken_from_top(step.value)) and top[0].zone.lazy:
        saved = len(w.saved)
        count = _across_pauses(w, top[1], "count") if top[1] else 1  # if it is none, the value itself faults
        _settle(w, _across_pauses(w, top[0].address, "slot"), count)
        del w.saved[saved:]
    with w.temporaries():
        value = w.keep(detached(w, w.whole(step.value), step.value.type, lasting=True))
    is_constant = isinstance(value, int) and not step.local.mutable
    w.names[step.local] = value if is_constant else w.lasting(value, step.local.name)


def update(w: Context, step: program.Update) -> None:
    register = w.names[step.local]
    assert isinstance(register, Register)
    w.set(register, w.whole(step.value))


def promote(w: Context, step: program.Promote) -> None:
    w.run(lists.promote, *map(w.whole, (step.items, step.item, step.position)))


def result(w: Context, step: program.Result) -> None:
    """A list is left in freed heap space, where it is safe, since nothing is allocated until `receive` copies it."""
    with w.temporaries():
        w.store(_RETURNED, detached(w, w.whole(step.value), step.value.type, lasting=False))


def receive(w: Context, step: program.Receive) -> None:
    w.names[step.local] = w.lasting(detached(w, Load(_RETURNED), step.local.type, lasting=True), step.local.name)


def store(w: Context, step: program.Store) -> None:
    variable = step.target.variable
    with w.temporaries():
        value, cell = w.whole(step.value), w.whole(step.target.address)
        if isinstance(step.value.type, Many):  # `winners`
            value = w.run(lists.bits_of, value, 0)
    address = a.add(cell, w.layout.cells)

    def make(raw: Raw) -> Event:
        return events.Changed(raw.subject, raw.payload[0], raw.payload[1], raw.payload[2], step.voice.quiet)

    if variable.sort:
        piece_variables.mark(w, step, cell, value)
    elif not variable.builtin:
        payload = [(variable.type, Load(address)), (variable.type, value), speaker(w, step.voice)]
        report(w, Tag.CHANGED, make, payload, cell, a.ne(Load(address), value))
    write_cell(w, variable, cell, value)


def _await_chance(w: Context, odds: Value) -> None:
    w.store(_RESULT, odds)
    w.pause(CHANCE)


def _drew(raw: Raw) -> Event:
    piece, slot, position, _ = raw.sightings
    return events.Drew(slot, position, piece, raw.payload[0])


def _settle(w: Context, slot: Value, count: Value) -> None:
    """Have chance decide the top `count` pieces of a zone, where they lie."""
    with w.block(loops=True) as settled:
        w.leave_unless(settled, w.run(chance.is_unsettled, slot, count))
        with w.when(MANUAL):
            _await_chance(w, w.run(chance.draw_odds, slot))
        piece = w.run(chance.draw, slot)
        report(w, Tag.DREW, _drew, [latest_entry(w)], sight=lambda: w.run(native.sight, piece))
        w.leave(settled, a.eq(count, 1) if isinstance(count, int) else 0)


def _zone_full(model: Model, span: Span) -> Fault:
    def describe(slot: int, _: int) -> str:
        place = model.slots[slot]
        return f"{place.name} than its capacity of {model.zones[place.family.name].capacity}"

    return Fault(Diagnostic("zone-full", "this puts more in {value}", span), describe)


def _transfer(
    w: Context, step: program.Move | program.Deal, count: Value, visit: Callable[[Callable[[Value], None]], None]
) -> None:
    """Move `count` pieces, at least one, as one pile. `visit` goes through them."""
    zone, slot, layout = step.target.zone, w.whole(step.target.address), w.layout
    face = NO_FACE if not zone.holds.has_faces else w.whole(step.face) if step.face else zone.usual_face
    pile = w.run(zones.next_pile, slot) if zone.piles else None
    if pile and isinstance(step, program.Move) and step.joins_pile:
        w.set(pile, a.sub(pile, w.whole(step.joins_pile)))
    from_top = isinstance(step, program.Deal) and step.source.zone is not zone

    def make(raw: Raw) -> Event:
        numbers, face = raw.sightings, None if raw.detail == NO_FACE else raw.detail
        pieces = tuple(zip(numbers[::4], numbers[1::4], numbers[2::4], strict=True))
        return events.Moved(pieces, raw.subject, face, raw.payload[0], step.voice.quiet, step.under)

    def move_one(piece: Value) -> None:
        if not from_top:
            w.run(zones.take_out, piece)
        if zone.capacity < len(zone.holds.pieces):
            w.check(a.eq(a.length_of(_pieces_in(w, slot)), zone.capacity), _zone_full(w.model, step.span), slot)
        w.run(zones.put, piece, slot, int(zone.ordered))
        if zone.holds.has_faces:
            w.store(a.add(piece, layout.faces), face)
        if pile:
            w.store(a.add(piece, layout.piles), pile)
        piece_variables.wipe_if_hidden(w, zone.holds, piece)

    with w.when(w.tracing):
        reports.begin(w, Tag.MOVED, Site([WORD], make), slot, face)
    visit(move_one)
    with w.when(w.tracing):
        reports.finish(w, [speaker(w, step.voice)])
    if step.under:
        w.run(zones.sink, _pieces_in(w, slot), count)
        w.cost += zone.capacity**2
        report(w, Tag.SANK, lambda raw: events.Sank(raw.subject, raw.detail), (), slot, count)


def move(w: Context, step: program.Move) -> None:
    with w.temporaries():
        moved = w.whole(step.pieces)
        if not isinstance(step.pieces.type, Many):
            with w.when(a.ne(moved, NONE) if may_be_none(step.pieces.type) else 1):
                _transfer(w, step, 1, lambda move_one: move_one(moved))
            return
        with w.when(a.length_of(moved)):
            pieces = detached(w, moved, step.pieces.type, lasting=False)
            _transfer(w, step, a.length_of(pieces), lambda move_one: w.over(pieces, move_one))


def deal(w: Context, step: program.Deal) -> None:
    saved = len(w.saved)
    slot, count = _across_pauses(w, step.source.address, "slot"), _across_pauses(w, step.count, "count")
    if step.source.zone.lazy:
        _settle(w, slot, count)
    del w.saved[saved:]
    dealt = w.keep(a.least(count, a.length_of(_pieces_in(w, slot))))

    def from_top(move_one: Callable[[Value], None]) -> None:
        if step.source.zone is step.target.zone:
            with w.temporaries():
                w.over(w.make(lists.topmost, _pieces_in(w, slot), dealt), move_one)
        elif count == 1:
            move_one(w.run(zones.take_top, slot))
        else:
            with w.repeated(0, dealt):
                move_one(w.run(zones.take_top, slot))

    with w.when(a.gt(dealt, 0)):
        _transfer(w, step, dealt, from_top)


def _traits(w: Context) -> int:
    """By slot, the address of its `zones.Traits`."""

    def records() -> list[int]:
        aside = [1, 0, w.layout.capacities[ledger.ASIDE], ledger.UP]
        own = ([zone.ordered, zone.lasts, zone.capacity, zone.usual_face] for zone in w.layout.zone_at.values())
        return [w.unit.pool.list_of(fields) >> 32 for fields in (aside, *own)]

    return w.unit.table("traits", records)


def swap(w: Context, step: program.Swap) -> None:
    def make(raw: Raw) -> Event:
        return events.Swapped(raw.sightings[0], raw.sightings[4], raw.payload[0], step.voice.quiet)

    pair = w.whole(step.first), w.whole(step.second)
    report(w, Tag.SWAPPED, make, [speaker(w, step.voice)], sight=lambda: [w.run(native.sight, each) for each in pair])
    w.run(zones.swap, *pair, _traits(w))
    sort = piece_type(step.first.type)
    for piece in pair:
        piece_variables.wipe_if_hidden(w, sort, piece)
        # A piece that is swapped for an undecided one is lost among the rest, as if they had been shuffled.
        if any(zone.lazy and zone.holds is sort for zone in w.model.zones.values()):
            with w.when(slot := w.run(zones.undecided_slot, piece)):
                report(w, Tag.SHUFFLED, lambda raw: events.Shuffled(raw.subject, None, True), [], slot)


def shuffle(w: Context, step: program.Shuffle) -> None:
    def make(raw: Raw) -> Event:
        return events.Shuffled(raw.subject, raw.payload[0], step.voice.quiet)

    saved, slot = len(w.saved), _across_pauses(w, step.zone.address, "slot")
    w.run(zones.shuffle, slot, step.zone.zone.usual_face)
    w.cost += step.zone.zone.capacity
    if w.model.variables_of(sort := step.zone.zone.holds):
        w.over(w.keep(_pieces_in(w, slot)), lambda piece: piece_variables.wipe(w, sort, piece))
    report(w, Tag.SHUFFLED, make, [speaker(w, step.voice)], slot)
    if not step.zone.zone.lazy:
        _settle(w, slot, limits.PIECES)
    del w.saved[saved:]


def flip(w: Context, step: program.Flip) -> None:
    def make(raw: Raw) -> Event:
        return events.Flipped(raw.sightings[0], raw.detail, raw.payload[0], step.voice.quiet)

    def turn(piece: Value) -> None:
        address = a.add(piece, w.layout.faces)
        face = w.keep(a.sub(ledger.UP + ledger.DOWN, Load(address)))
        report(w, Tag.FLIPPED, make, [speaker(w, step.voice)], 0, face, lambda: w.run(native.sight, piece))
        w.store(address, face)
        piece_variables.wipe_if_hidden(w, piece_type(step.pieces.type), piece)

    with w.temporaries():
        w.over(w.whole(step.pieces), turn)


def roll(w: Context, step: program.Roll) -> None:
    def odds() -> Value:
        if isinstance(step.values, Const):
            return w.unit.pool.list_of(sorted(step.offset + value for value in step.values.value))
        return w.make(chance.roll_odds, w.whole(step.values), step.offset)

    def make(raw: Raw) -> Event:
        value, odds, entry, me = raw.payload
        return events.Rolled(raw.subject, value, odds, entry, me, step.store.voice.quiet)

    with w.temporaries():
        codes = odds()
        w.check(
            a.eq(a.length_of(codes), 0), Fault(Diagnostic("none-value", "there is nothing to roll from", step.span))
        )
    code = w.variable(0, "code")
    with w.aside() as manually:
        _await_chance(w, codes)
        w.set(code, ANSWER)
        w.store(_DRAWS, a.add(Load(_DRAWS), 1))
    with w.aside() as by_generator:
        w.set(code, w.run(chance.roll, codes))
    w.branch(MANUAL, manually, by_generator)
    w.names[step.rolled] = w.keep(a.sub(code, step.offset))
    value, cell = w.whole(step.store.value), w.whole(step.store.target.address)
    with w.when(w.tracing), w.temporaries():
        payload = [(step.store.target.type, value), (Many(WORD, 0), odds()), latest_entry(w)]
        report(w, Tag.ROLLED, make, [*payload, speaker(w, step.store.voice)], cell)
    write_cell(w, step.store.target.variable, cell, value)


def hold(w: Context, step: program.Hold) -> None:
    with w.when(Load(header.address_of("holding"))):
        w.pause(HELD)
        recount(w)


def reset(w: Context, step: program.Reset) -> None:
    model, layout = w.model, w.layout
    first = w.unit.pool.list_of(layout.first_cells()) >> 32
    for variable in model.variables.values():
        if not variable.lasts:
            w.emit(Copy(layout.cells + variable.base, first + variable.base, len(variable.addresses)))
    piece_variables.wipe_between_rounds(w)
    recount(w)
    with w.when(w.tracing):
        reports.begin(w, Tag.RESET, Site([], lambda raw: events.Reset(tuple(raw.sightings[::4]))))
    overfull = w.unit.add_fault(_zone_full(model, step.span))
    w.run(zones.gather, _traits(w), w.unit.pool.list_of(model.starts_in), overfull)
    w.cost += model.cell_count + layout.slots + layout.pieces
    with w.when(w.tracing):
        reports.finish(w, [])


EFFECTS: dict[type[program.Step], Callable[[Context, Any], None]] = {
    program.Assign: assign,
    program.Update: update,
    program.Promote: promote,
    program.Result: result,
    program.Receive: receive,
    program.Store: store,
    program.Move: move,
    program.Deal: deal,
    program.Swap: swap,
    program.Shuffle: shuffle,
    program.Flip: flip,
    program.Roll: roll,
    program.Hold: hold,
    program.Reset: reset,
}
