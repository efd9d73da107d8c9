"""Lowering a rehearsal: a move's own steps, run on the actor's picture and then undone.

What the steps do becomes features of the move, and so does how each term has changed afterwards (an afterstate).
It reads only the picture, so nothing leaks. It stops at a decision, at chance, and at what the actor cannot know.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from interpreter.compiler.learning.boards import emit_surroundings
from interpreter.compiler.learning.catalogue import is_scalar, text_at
from interpreter.compiler.learning.harvest import is_public
from interpreter.compiler.learning.sensing import BUDGET, Sensing
from interpreter.compiler.learning.situation import UNKNOWN_VALUE, Situation
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Label, Load, Register, Value
from interpreter.language import program
from interpreter.language.model import Family, piece_type
from interpreter.language.program import Step
from interpreter.language.tree import Expr, Local, Read
from interpreter.language.types import Many, Number, may_be_none
from interpreter.runtime import lists
from interpreter.runtime.learning import features, hints, rehearsal
from interpreter.runtime.learning.features import INTEGER_SIZE, NATURAL_SIZE
from interpreter.runtime.registers import NONE, zeros

WRITE_WORK = 10  # the least that is paid for each entry of the undo log
_LARGEST = 2500  # in nodes of expressions and steps; a rehearsal stops where it would grow beyond it
_SILENT = (program.Say, program.Note, program.Show, program.Uncover)


class _Stop(Exception):
    """The rehearsal cannot go beyond this step."""


class Rehearsal:
    def __init__(self, situation: Situation, w: Sensing, form: str, choices: list[Local]) -> None:
        self.situation, self.catalogue, self.w, self.form, self.choices = (
            situation,
            situation.catalogue,
            w,
            form,
            choices,
        )
        self._size, self._looping, self._returned = 0, False, Register("returned")
        self._labels: dict[program.Block, Label] = {}
        self._written: set[Family] = set()
        self._counters: list[tuple[Register, int]] = []  # of the steps within loops, with their blocks

    def perform(self, steps: list[Step]) -> None:
        w = self.w
        with w.aside() as body, w.block() as self._end:
            with w.attempt():
                self._steps(steps)
                w.leave(self._end)
            w.run(features.flag, self._block("unforeseeable", 1))
        for counter, _ in self._counters:
            w.set(counter, 0)
        w.body += body
        for counter, block in self._counters:
            with w.when(a.gt(counter, 1)):
                w.run(features.emit_number, block, counter)
        self._emit_changes()
        w.run(rehearsal.undo_all)

    def _block(self, name: str, size: int) -> int:
        return self.catalogue.block(f"{self.form}: {name}", size)

    def _emit_changes(self) -> None:
        w, situation = self.w, self.situation
        for term in (term for term in situation.values if term.reads & self._written):
            is_number, type = isinstance(term.expr.type, Number), term.expr.type
            width = INTEGER_SIZE if is_number else self.catalogue.width(type)
            block = self.catalogue.block(f"change in {term.name}", width * situation.seats(term))
            is_cheap = a.le(a.mul(Load(situation.costs[term]), 2), Load(BUDGET))
            with w.when(is_cheap), w.counting(0, situation.seats(term)) as offset, w.block() as unknown:
                before = w.variable(Load(a.add(offset, situation.values[term])), "before")
                w.leave(unknown, a.eq(before, UNKNOWN_VALUE) if is_number else 0)
                after = situation.evaluate(w, term, offset)
                w.leave(unknown, a.bit_or(a.eq(after, UNKNOWN_VALUE), a.eq(after, before)))
                is_change = a.bit_and(a.ne(after, NONE), a.ne(before, NONE)) if is_number else 0
                value = a.select(is_change, a.sub(after, before), after)
                w.run(features.emit_value, a.add(a.mul(offset, width), block), self.catalogue.coding(type), value)

    @contextmanager
    def _first_time(self, name: str) -> Iterator[None]:
        """Within a loop, a step's features are those of its first run, and how often it runs."""
        w = self.w
        if not self._looping:
            yield
            return
        self._counters.append((counter := Register("runs"), self._block(f"runs of {name}", NATURAL_SIZE)))
        w.set(counter, a.add(counter, 1))
        with w.when(a.eq(counter, 1)):
            yield

    def _value(self, expr: Expr) -> Value:
        self._size += expr.size
        if self._size > _LARGEST or not expr.free <= self.w.names.keys() or not is_public(expr):
            raise _Stop
        return self.w.variable(self.w.whole(expr))

    def _steps(self, steps: list[Step]) -> None:
        w, names = self.w, self.w.names.copy()
        try:
            for step in steps:
                if not all(isinstance(each, (*_SILENT, program.If, program.For)) for each in program.walk([step])):
                    self._size += 1
                    self._step(step)
        except _Stop:
            w.leave(self._end)
        w.names = names

    def _step(self, step: Step) -> None:
        w = self.w
        match step:
            case program.Receive():
                w.names[step.local] = w.variable(self._returned)
            case program.Result():
                w.set(self._returned, self._value(step.value))
            case program.Update() if isinstance(register := w.names.get(step.local), Register):
                w.set(register, self._value(step.value))
            case program.Assign():
                w.names[step.local] = self._value(step.value)
            case program.If():
                self._branch(step)
            case program.For():
                items = self._value(step.items)
                with self._loop():
                    w.over(items, lambda item: self._bound({step.local: item}, step.body))
            case program.Loop():
                with self._loop(), w.block(loops=True) as self._labels[step]:
                    cost, w.cost = w.cost, WRITE_WORK
                    self._steps(step.body)
                    w.spend(w.cost)
                    w.cost = cost
            case program.Block():
                with w.block() as self._labels[step]:
                    self._steps(step.body)
            case program.Exit() if step.block in self._labels:
                w.leave(self._labels[step.block])
            case program.Invoke() if self._size < _LARGEST and not step.is_recursive:
                pairs = zip(step.procedure.params, step.args, strict=True)
                known = {param: self._value(arg) for param, arg in pairs if arg.free <= w.names.keys()}
                self._bound(known, step.procedure.body)
            case program.Store():
                self._store(step)
            case program.Move() | program.Deal():
                self._move(step)
            case program.Flip():
                self._written |= {zone for zone in w.model.zones.values() if zone.holds is piece_type(step.pieces.type)}
                self._each_piece(step.pieces, self._value(step.pieces), self._flip)
            case program.Tell():
                self._tell(step)
            case program.Ask():
                name = f"leads to {', '.join(offer.form.name for offer in step.offers)}"
                w.run(
                    features.emit_value,
                    *self.catalogue.value(f"{self.form}: {name}", w.model.player),
                    self._value(step.seat),
                )
                raise _Stop
            case _:
                w.run(features.flag, self._block(f"stops at {type(step).__name__.lower()}", 1))
                raise _Stop

    @contextmanager
    def _loop(self) -> Iterator[None]:
        outer, self._looping = self._looping, True
        yield
        self._looping = outer

    def _bound(self, names: dict[Local, Value], steps: list[Step]) -> None:
        outer, self.w.names = self.w.names, self.w.names | names
        self._steps(steps)
        self.w.names = outer

    def _branch(self, step: program.If) -> None:
        w, test, name = self.w, self._value(step.condition), text_at(step.condition.span)
        with w.aside() as then:
            with self._first_time(name):
                w.run(features.flag, self._block(f"if {name}", 1))
            self._steps(step.then)
        with w.aside() as otherwise:
            self._steps(step.otherwise)
        w.branch(test, then, otherwise)

    def _store(self, step: program.Store) -> None:
        w, variable = self.w, step.target.variable
        if variable.builtin or variable.sort:
            if is_scalar(variable.type):
                w.run(
                    features.emit_value,
                    *self.catalogue.value(f"sets {variable.name}", variable.type),
                    self._value(step.value),
                )
            return
        value, cell = self._value(step.value), self._value(step.target.address)
        address, name = a.add(cell, w.layout.cells), f"sets {variable.name}"
        w.spend(WRITE_WORK)
        with self._first_time(name):
            width = self.catalogue.width(variable.type)
            others = w.run(rehearsal.is_anothers, w.entry(self._cell_owners(), cell))
            block = a.add(a.mul(others, width), self._block(name, 2 * width))
            w.run(features.emit_value, block, self.catalogue.coding(variable.type), value)
            if variable.seen_by == "everyone":
                if isinstance(variable.type, Number) and not may_be_none(variable.type):
                    block = a.add(
                        a.mul(others, INTEGER_SIZE), self._block(f"adds to {variable.name}", 2 * INTEGER_SIZE)
                    )
                    w.run(features.emit_number, block, a.sub(value, Load(address)))
                emit_surroundings(w, self._block, variable, cell, value)
        w.run(rehearsal.write, address, value)
        self._written.add(variable)

    def _cell_owners(self) -> int:
        cells = self.w.model.cells
        owners = (cells[cell].owner if cell in cells else None for cell in range(self.w.model.cell_count))
        return self.w.unit.table("owners of cells", lambda: [-1 if owner is None else owner for owner in owners])

    def _each_piece(self, expr: Expr, pieces: Value, body: Callable[[Value], None]) -> None:
        if isinstance(expr.type, Many):
            self.w.over(pieces, body)
        else:
            with self.w.when(a.ne(pieces, NONE)):
                body(pieces)

    def _flip(self, piece: Value) -> None:
        self.w.spend(WRITE_WORK)
        self.w.run(rehearsal.flip, piece)

    def _move(self, step: program.Move | program.Deal) -> None:
        w, zone = self.w, step.target.zone
        sort, name = self.situation.tables.sorts[zone.holds], f"moves to {zone.name}"
        pieces: Value
        if isinstance(step, program.Deal):
            pieces = w.make(lists.topmost, self._value(step.source), self._value(step.count))
        elif isinstance(step.pieces.type, Many):
            pieces = w.keep(self._value(step.pieces))
        else:
            pieces = w.make(rehearsal.listed, self._value(step.pieces))
        slot, face = self._value(step.target.address), self._value(step.face) if step.face else zone.usual_face
        with w.when(a.length_of(pieces)):
            with self._first_time(name):
                is_chosen = (
                    isinstance(step, program.Move)
                    and isinstance(step.pieces, Read)
                    and step.pieces.local in self.choices
                )
                size = 0 if is_chosen else sort.described_size
                block = self._block(f"{name}: {sort.name}", 2 * (rehearsal.MOVED_SIZE + size))
                w.run(rehearsal.emit_moved, block, size, sort.address, pieces, slot)
            pile = w.run(rehearsal.next_pile, slot) if zone.piles else 0

            def move(piece: Value) -> None:
                w.spend(a.add(a.length_of(Load(a.add(slot, w.layout.zones))), 5 * WRITE_WORK))
                w.leave_unless(
                    self._end, w.make(rehearsal.move, piece, slot, zone.capacity, face, pile, int(step.under))
                )

            w.over(pieces, move)
        self._written |= {each for each in w.model.zones.values() if each.holds is zone.holds}

    def _tell(self, step: program.Tell) -> None:
        w, sort = self.w, self.situation.tables.sorts[piece_type(step.pieces.type)]
        if not step.claim.free - {step.subject} <= w.names.keys() or not is_public(step.claim):
            return
        pieces = self._value(step.pieces)
        pieces = pieces if isinstance(step.pieces.type, Many) else w.make(rehearsal.listed, pieces)
        with self._first_time("tells"), w.when(w.run(hints.any_known, pieces)):
            kinds = w.make(zeros, w.unit.blocks.width)
            with w.counting(sort.type.kinds.start, sort.type.kinds.stop) as kind, w.attempt():
                w.names[step.subject] = self.situation.kind_as_piece(w, kind)
                word = w.keep(a.add(a.start_of(kinds), a.shift_right(kind, 6)))
                w.store(word, a.bit_or(Load(word), a.shift_left(w.whole(step.claim), kind)))
            block = self._block(f"tells: {sort.name}", hints.TELLING_HEAD + hints.TELLING_SIZE * sort.outcomes)
            w.run(hints.emit_telling, block, sort.address, pieces, kinds)
