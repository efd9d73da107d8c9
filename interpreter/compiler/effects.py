"""Writing the steps that change the table or draw on chance."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

from interpreter.compiler.context import ENTRY, Context
from interpreter.compiler.expressions import frozen, value, when
from interpreter.compiler.runtime import usual_face
from interpreter.compiler.writer import Known
from interpreter.language import layout
from interpreter.language.model import piece_type
from interpreter.language.program import (
    Assign,
    Deal,
    Flip,
    Move,
    Roll,
    Show,
    Shuffle,
    Step,
    Store,
    Swap,
    Tell,
    Uncover,
    taken_from_top,
)
from interpreter.language.tree import Call, Const, Contents, Each, Expr, zone_of
from interpreter.language.types import TRUTH, Many, may_be_none


def assign(w: Context, step: Assign) -> None:
    top = taken_from_top(step.value)
    if top and top[0].zone.lazy:
        _decide(w, step, top[0], lambda: value(w, top[1]) if top[1] else "1")
    code = frozen(w, step.value)
    if isinstance(code, Known) and w.copies > 1:  # an unrolled loop has no pause to keep it for
        w.names[step.local] = code
    else:
        w.line(f"{w.declare(step.local)} = {code}")


def store(w: Context, step: Store) -> None:
    code, cell = frozen(w, step.value), value(w, step.target.address)
    if w.traced and not step.target.variable.builtin:
        code, cell = w.simple(code), w.simple(cell)
        w.emit("Changed", cell, f"V[{cell}]", code, voice=step.voice)
    w.line(f"V[{cell}] = {code}")


def _drawn(w: Context, zone: str, undecided: str) -> str:
    """Code that takes a piece out of the undecided ones, in a mode that does not pause for it."""
    return f"{zone}.pop(floor(rnd() * {undecided}))" if w.mode == "random" else f"draw(Z, {zone}, {undecided})"


def _decide(w: Context, step: Step, source: Contents, count: Callable[[], str] | None) -> None:
    """Have chance decide the top `count` pieces of a zone, or all of them, where they lie."""
    with w.loop("while True"):
        with w.running(w.traced):
            slot = w.simple(value(w, source.address))
            enough = f" or len(Z[{slot}]) - U[{slot}] >= {count()}" if count else ""
            w.line(f"if not U[{slot}]{enough}: break")
            if w.traced:
                w.pause(step, odds=f"odds(Z[{slot}], U[{slot}])")
        if w.traced:
            w.resume(step)
            slot = w.simple(value(w, source.address))
        zone, undecided = w.keep(f"Z[{slot}]"), w.keep(f"U[{slot}]")
        piece = w.keep(f"take({zone}, {undecided}, choice)" if w.traced else _drawn(w, zone, undecided))
        w.line(f"U[{slot}] = {undecided} - 1; {zone}.insert({undecided} - 1, {piece})")
        w.emit("Drew", slot, f"{undecided} - 1", piece, ENTRY)


class _Arrival:
    """Writes the half of a move that happens in the target zone."""

    def __init__(self, w: Context, step: Move | Deal) -> None:
        self.w, self.step, self.zone = w, step, step.target.zone
        self.slot = w.simple(value(w, step.target.address))
        self.pieces = w.keep(f"Z[{self.slot}]")
        self.face = "None"
        if self.zone.holds.has_faces:
            self.face = w.simple(value(w, step.face)) if step.face else str(usual_face(self.zone))
        self.pile = w.keep(f"P[{self.pieces}[-1]] + 1 if {self.pieces} else 0") if self.zone.piles else None
        self.moved = w.keep("[]") if w.traced else ""

    def put(self, piece: str) -> None:
        w = self.w
        w.line(f"{self.pieces}.append({piece})" if self.zone.ordered else f"insort({self.pieces}, {piece})")
        w.line(f"W[{piece}] = {self.slot}")
        if self.zone.holds.has_faces:
            w.line(f"F[{piece}] = {self.face}")
        if self.pile:
            w.line(f"P[{piece}] = {self.pile}")

    def fetch(self, piece: str, source: Contents | None) -> None:
        """Take a piece from its zone, which may be known, and put it here."""
        w = self.w
        slot = w.keep(f"W[{piece}]")
        if w.traced:
            w.line(f"{self.moved}.append(({piece}, {slot}, Z[{slot}].index({piece})))")
        zones = [source.zone] if source else w.model.zones.values()
        if any(zone.lazy and zone.holds is self.zone.holds for zone in zones):
            # Such a piece is nearly always the top of its deck, which must not be searched from the bottom.
            w.line(f"if not U[{slot}]: Z[{slot}].remove({piece})")
            w.line(f"elif Z[{slot}][-1] == {piece} and U[{slot}] < len(Z[{slot}]): Z[{slot}].pop()")
            w.line(f"else: U[{slot}] -= Z[{slot}].index({piece}) < U[{slot}]; Z[{slot}].remove({piece})")
        else:
            w.line(f"Z[{slot}].remove({piece})")
        self.put(piece)

    def close(self) -> None:
        w, zone = self.w, self.zone
        if zone.capacity < len(zone.holds.pieces):
            names = w.table(zone, lambda: {slot: w.model.slots[slot].name for slot in zone.addresses})
            message = f"this puts more in {{value}} than its capacity of {zone.capacity}"
            w.fail_if(f"len({self.pieces}) > {zone.capacity}", "zone-full", message, f"{names}[{self.slot}]")
        w.emit("Moved", f"tuple({self.moved})", self.slot, self.face, voice=self.step.voice)


def _move(w: Context, step: Move | Deal, pieces: Expr) -> None:
    several = isinstance(pieces.type, Many)
    moved = w.simple(value(w, pieces) if isinstance(pieces, Each | Call) else frozen(w, pieces))
    test = moved if several else f"{moved} is not None" if may_be_none(pieces.type) else None
    with w.under(f"if {test}") if test else nullcontext():
        arrival = _Arrival(w, step)
        piece = w.fresh() if several else moved
        with w.loop(f"for {piece} in {moved}") if several else nullcontext():
            arrival.fetch(piece, zone_of(pieces))
        arrival.close()


def move(w: Context, step: Move) -> None:
    source = step.pieces
    if w.traced or not isinstance(source, Contents) or source.zone.lazy or source.zone is step.target.zone:
        _move(w, step, source)
        return
    zone, piece = w.simple(value(w, source)), w.fresh()
    with w.under(f"if {zone}"):
        arrival = _Arrival(w, step)
        with w.loop(f"for {piece} in {zone}"):
            arrival.put(piece)
        w.line(f"{zone}.clear()")
        arrival.close()


def deal(w: Context, step: Deal) -> None:
    source = step.source
    if w.traced or source.zone is step.target.zone:
        if source.zone.lazy:
            _decide(w, step, source, lambda: value(w, step.count))
        _move(w, step, Call(source.type, step.span, "top", [source, step.count]))
        return
    slot, count = w.simple(value(w, source.address)), w.simple(value(w, step.count))
    zone, single = w.keep(f"Z[{slot}]"), count == "1"
    with w.under(f"if {zone}" if single else f"if {zone} and {count} > 0"):
        arrival = _Arrival(w, step)
        with nullcontext() if single else w.loop(f"for _ in range({count} if {count} < len({zone}) else len({zone}))"):
            piece = w.fresh()
            if source.zone.lazy:
                undecided = w.keep(f"U[{slot}]")
                w.line(f"if {undecided} < len({zone}): {piece} = {zone}.pop()")
                w.line(f"else: U[{slot}] = {undecided} - 1; {piece} = {_drawn(w, zone, undecided)}")
            else:
                w.line(f"{piece} = {zone}.pop()")
            arrival.put(piece)
        arrival.close()


def swap(w: Context, step: Swap) -> None:
    first, second = w.simple(value(w, step.first)), w.simple(value(w, step.second))
    w.line(f"swap(Z, {first}, {second})")
    w.emit("Swapped", first, second, voice=step.voice)


def shuffle(w: Context, step: Shuffle) -> None:
    with w.running(step in w.pauses):
        slot = w.simple(value(w, step.zone.address))
        w.line(f"shuffle(Z, {slot})")
        w.emit("Shuffled", slot, voice=step.voice)
    if not step.zone.zone.lazy:
        _decide(w, step, step.zone, None)


def flip(w: Context, step: Flip) -> None:
    piece = w.fresh()
    with w.loop(f"for {piece} in {value(w, step.pieces)}"):
        w.line(f"F[{piece}] = {layout.UP + layout.DOWN} - F[{piece}]")
        w.emit("Flipped", piece, f"F[{piece}]", voice=step.voice)


def audience(w: Context, seats: Expr | None) -> str:
    return frozen(w, seats) if seats else "None"


def show(w: Context, step: Show) -> None:
    pieces = w.simple(frozen(w, step.pieces))
    with w.under(f"if {pieces}"):
        w.emit("Shown", pieces, audience(w, step.seats), voice=step.voice)


def uncover(w: Context, step: Uncover) -> None:
    cells = w.keep(f"tuple(dict.fromkeys({value(w, step.cells)}))")
    with w.under(f"if {cells}"):
        w.emit("Uncovered", cells, f"tuple(map(V.__getitem__, {cells}))", audience(w, step.seats), voice=step.voice)


def tell(w: Context, step: Tell) -> None:
    """The claim is put to one piece of every kind, which gives the kinds that would have answered yes."""
    sort = piece_type(step.pieces.type)
    samples = w.table((sort, "samples"), lambda: tuple((w.components.first_of_kind[k], 1 << k) for k in sort.kinds))
    kinds, piece, bit = w.keep("0"), w.fresh(), w.fresh()
    with w.loop(f"for {piece}, {bit} in {samples}"), w.bound(step.subject, piece):
        with w.under("try"):
            when(w, [step.claim], lambda: w.line(f"{kinds} |= {bit}"))
        w.line("except Exception: pass")  # a kind that lacks the attribute answers no
    claim = w.known(" ".join(step.claim.span.text.split()))
    w.emit("Told", frozen(w, step.pieces), kinds, audience(w, step.seats), claim, w.words(step.says), voice=step.voice)


def roll(w: Context, step: Roll) -> None:
    rolled = w.names[step.rolled] = w.fresh()
    with w.running(w.traced):
        if isinstance(step.values, Const):
            values: str = w.known(tuple(sorted(step.values.value)))
        else:
            values = w.keep(f"sorted({value(w, step.values)})")
        w.fail_if(f"not {values}", "none-value", "there is nothing to roll from")
        if w.traced:
            w.pause(step, odds=f"tuple([{step.offset} + each for each in {values}])")
        elif w.mode == "random":
            w.line(f"{rolled} = {values}[floor(rnd() * len({values}))]")
        else:
            w.line(f"{rolled} = {values}[below(V, len({values}))]")
            w.line(f"Z[{layout.HISTORY}].append(~({step.offset} + {rolled}))")
    if w.traced:
        w.resume(step)
        w.line(f"{rolled} = {'bool' if step.rolled.type == TRUTH else ''}(choice - {step.offset})")
    result, cell = w.simple(value(w, step.store.value)), w.simple(value(w, step.store.target.address))
    w.line(f"V[{cell}] = {result}")
    w.emit("Rolled", cell, result, "chances", ENTRY, voice=step.store.voice)
