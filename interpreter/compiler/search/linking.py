"""A game's search as one module, which is compiled when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

from interpreter.compiler import entries
from interpreter.compiler.beliefs.modules import Linked
from interpreter.compiler.beliefs.strategies import Chooser
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.compiled import Compiled
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.search import constants
from interpreter.compiler.search.metering import meter
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Register, Return, Statement
from interpreter.ir.passes.rewriting import Linker, Rewriter, rewrite_program
from interpreter.language.program import Formula
from interpreter.runtime import fuel
from interpreter.runtime.registers import header
from interpreter.runtime.search import hooks, rollouts
from interpreter.runtime.search.entries import ENTRIES
from interpreter.runtime.search.records import search
from interpreter.runtime.translation import routine

_MODULES: WeakKeyDictionary[Compiled, dict[str | None, Linked]] = WeakKeyDictionary()
_LOCK = Lock()


def searcher(compiled: Compiled, strategy: str | None, *, tracked: bool) -> Linked:
    """The search whose rollouts this strategy plays, or else chance. One that has beliefs must be `tracked`."""
    with _LOCK:
        modules = _MODULES.setdefault(compiled, {})
        if strategy not in modules:
            modules[strategy] = _link(compiled, strategy, tracked)
        return modules[strategy]


def _link(compiled: Compiled, strategy: str | None, tracked: bool) -> Linked:
    program, game = compiled.program, compiled.game
    unit = BeliefUnit(compiled.unit, compiled.beliefs.blocks, program.model.players * tracked)
    own: dict[Callable[..., Any], Function] = {
        hooks.advance: _advance(unit, game),
        hooks.standing: _standing(unit, list(program.parts.values())),
        hooks.tie_break: _tie_break(unit, program.tie_breaks),
        fuel.next_decision: routine(rollouts.next_decision),
    }
    if strategy:
        own[hooks.guide] = Chooser(unit).strategy(program.strategies[strategy])
    replacements = {routine(hook): function for hook, function in own.items()}

    def rewrite(function: Function, link: Linker) -> list[Statement]:
        body = Rewriter(lambda called: link(replacements.get(called, called))).body(function.body)
        return meter(body, search.address_of("work"))

    known = constants.lay_out(unit, program, compiled.unit.sites, guided=bool(strategy))
    known[header.address_of("holding")] = 0
    if constants.is_open(program.model) and not tracked:
        known |= {header.address_of("manual"): 0, header.address_of("tracing"): 0}
    return Linked(unit, unit.link(rewrite_program([*map(routine, ENTRIES)], rewrite), known, hot=True))


def _advance(unit: BeliefUnit, game: Function) -> Function:
    w = Lowering(unit, unit.model.span)
    entries.advance(w, game)
    return Function("advance", [], w.body)


def _standing(unit: BeliefUnit, parts: Sequence[Formula]) -> Function:
    w, seat = Lowering(unit, unit.model.span), Register("seat")
    total = w.variable(0, "total")
    for part in parts:
        with w.block() as skipped:
            w.rescue = lambda *_: skipped  # noqa: B023
            w.names |= dict.fromkeys(part.params, seat)
            w.set(total, a.add(total, w.whole(part.expr)))
    w.emit(Return(total))
    return Function("standing", [seat], w.body)


def _tie_break(unit: BeliefUnit, tie_breaks: Sequence[Formula]) -> Function:
    w, number, seat = Lowering(unit, unit.model.span), Register("number"), Register("seat")
    for at, tie_break in enumerate(tie_breaks):
        with w.when(a.eq(number, at)):
            w.names |= dict.fromkeys(tie_break.params, seat)
            w.emit(Return(w.whole(tie_break.expr)))
    return Function("tie_break", [number, seat], w.body)
