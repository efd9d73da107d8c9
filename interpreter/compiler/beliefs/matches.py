"""A whole game in one function, with a strategy, a learned player or chance in each seat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from interpreter.compiler import entries
from interpreter.compiler.beliefs.picks import Picks, counter
from interpreter.compiler.beliefs.standings import standings
from interpreter.compiler.beliefs.strategies import Chooser
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Value
from interpreter.language.model import Form
from interpreter.language.program import Judge, Program
from interpreter.runtime.beliefs import course, matches
from interpreter.runtime.beliefs.matches import match
from interpreter.runtime.beliefs.picks import Counts
from interpreter.runtime.image import Image
from interpreter.runtime.registers import NEW, header, registers
from interpreter.runtime.sandbox import RESULT, Sandbox

_CHOSEN = match.address_of("chosen")
MODE = {
    registers.address_of("drawing"): 0,
    header.address_of("manual"): 0,
    header.address_of("holding"): 0,
    header.address_of("tracing"): 1,
}


class Seated(NamedTuple):
    """Learned players, one network to a seat."""

    choose: Function  # of the legal ids
    known: dict[int, int]
    networks: list[int]  # the address of each


def link(
    unit: BeliefUnit,
    program: Program,
    game: Function,
    strategies: Sequence[Sequence[dict[Form, Judge]]],
    picks: Picks,
    learned: Seated | None,
) -> Sandbox:
    model, pool = unit.model, unit.pool
    room = Image(pool.base + len(pool.words))
    lists = {
        "strategies": room.zeros(model.players),
        "trackers": room.array(unit.trackers),
        "first_ids": room.array([*(form.base for form in model.forms), model.action_count]),
        "offered": room.zeros(len(model.forms)),
        "reached": room.zeros(len(model.branches)),
        "picks": room.zeros((2 + model.players) * len(picks.all)),
        "scores": room.zeros(model.players),
        "course": room.zeros(course.SAMPLES * model.players),
    }
    first, size = lists["picks"] >> 32, len(picks.all)
    offers, latest, takes = first << 32 | size, first + size << 32 | size, first + 2 * size << 32 | model.players * size
    counts = room.record(Counts, offers=offers, latest=latest, takes=takes)
    pool.words += room.words
    mode = {match.address_of(name): value for name, value in lists.items()}
    chooser = Chooser(unit)
    choosers = {number: chooser.strategy(lines) for number, lines in enumerate(strategies)}
    if learned:
        choosers[matches.LEARNED], mode = learned.choose, mode | learned.known
    score = standings(unit, program, lists["scores"]) if model.parts else None
    return unit.link([_play(unit, game, choosers, counter(chooser, picks, counts), score)], mode | MODE, hot=True)


def _play(
    unit: BeliefUnit, game: Function, choosers: dict[int, Function], count: Function, score: Function | None
) -> Function:
    """An entry point that makes the move `match.chosen`, and plays on for as long as `matches.goes_on`."""
    w = Lowering(unit, unit.model.span)

    def count_offer(id: Value) -> None:
        w.call(count, id, 0)

    def lower() -> None:
        with w.block(loops=True) as stop:
            w.run(matches.begin_move)
            with w.when(a.ne(Load(header.address_of("pause")), NEW)):
                w.call(count, Load(_CHOSEN), 1)
            entries.advance(w, game)
            legal = w.variable(Load(RESULT), "legal")
            w.run(matches.end_move, legal)
            w.leave_unless(stop, a.length_of(legal))
            w.over(legal, count_offer)
            if score:
                with w.when(w.run(course.begin_sample)):
                    w.call(score)
                    w.run(course.end_sample)
            if choosers:
                w.run(matches.inform)
            w.store(_CHOSEN, w.run(matches.unadvised, legal))
            for number, choose in choosers.items():
                with w.when(w.run(matches.consults, number)):
                    w.run(matches.take_advice, w.call(choose, legal))
            w.leave_unless(stop, w.run(matches.goes_on))

    return entries.entry("match", w, lower)
