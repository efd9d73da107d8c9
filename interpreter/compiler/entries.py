"""The entry points through which the host calls compiled code."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.compiler.lowering.context import ANSWER, Context
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.unit import Unit
from interpreter.diagnostics import limits
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Value
from interpreter.ir.passes.coroutines import PAUSED
from interpreter.language.program import Formula
from interpreter.runtime import fuel, play
from interpreter.runtime.registers import begin_call, header, registers
from interpreter.runtime.sandbox import FAULT, RESULT

_SHORT_CALL = 20_000_000  # in fuel


def entry(name: str, w: Context, lower: Callable[[], Value | None]) -> Function:
    """An entry point, which leaves the value that `lower` gives in `registers.result`."""
    w.run(begin_call)
    if (result := lower()) is not None:
        w.store(RESULT, result)
    w.store(FAULT, 0)
    return Function(name, [], w.body)


def advance(w: Context, game: Function) -> None:
    """Run the game from its pause to the next, with `registers.answer`. The legal ids or the odds are the result."""
    w.run(play.begin_step)
    with w.when(a.ne(w.call(game), PAUSED)):
        w.run(play.end_game)


def step(unit: Unit, game: Function) -> Function:
    w = Lowering(unit, unit.model.span)
    return entry("step", w, lambda: advance(w, game))


def playouts(unit: Unit, game: Function, first_state: int) -> Function:
    """Play the games from number `registers.result` up to `registers.answer`, or as many as make a short call.

    The result is then the number of the next game, and the decisions of those played are added to `registers.tally`.
    """
    w, tally, spent = Lowering(unit, unit.model.span), registers.address_of("tally"), registers.address_of("spent")

    def lower() -> None:
        work = w.variable(0, "work")
        with w.block(loops=True) as done:
            w.run(play.new_game, first_state, Load(RESULT))
            w.call(game)
            w.store(tally, a.add(Load(tally), Load(play.DECISIONS)))
            w.store(RESULT, a.add(Load(RESULT), 1))
            w.set(work, a.add(a.add(work, Load(spent)), a.sub(limits.WORK, Load(header.address_of("fuel")))))
            w.leave(done, a.bit_or(a.ge(Load(RESULT), ANSWER), a.gt(work, _SHORT_CALL)))

    return entry("playouts", w, lower)


def formula(w: Context, formula: Formula) -> Function:
    """Evaluate a formula. `registers.answer` is the list of its arguments."""

    def lower() -> Value:
        w.run(fuel.refuel)
        w.names |= {local: w.variable(w.entry(ANSWER, at), local.name) for at, local in enumerate(formula.params)}
        return w.whole(formula.expr)

    return entry("formula", w, lower)
