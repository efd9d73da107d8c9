"""A game's search as one module, which is compiled when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from interpreter.compiler import entries
from interpreter.compiler.beliefs.modules import Linked
from interpreter.compiler.beliefs.standings import standings
from interpreter.compiler.beliefs.strategies import Chooser
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.compiled import Compiled
from interpreter.compiler.learning.policy import Policy
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.search import constants
from interpreter.compiler.search.constants import Guide
from interpreter.compiler.search.metering import meter
from interpreter.ir import arithmetic as a
from interpreter.ir.locking import compiling
from interpreter.ir.nodes import Function, Register, Return, Statement
from interpreter.ir.passes.rewriting import Linker, Rewriter, rewrite_program
from interpreter.language.program import Formula
from interpreter.runtime import fuel
from interpreter.runtime.registers import header
from interpreter.runtime.search import hooks, rollouts
from interpreter.runtime.search.entries import ENTRIES
from interpreter.runtime.search.records import rules, search
from interpreter.runtime.translation import routine

_MODULES: WeakKeyDictionary[Compiled, dict[Guide, Linked]] = WeakKeyDictionary()


def searcher(compiled: Compiled, guide: Guide) -> Linked:
    with compiling():
        modules = _MODULES.setdefault(compiled, {})
        if guide not in modules:
            modules[guide] = _link(compiled, guide)
        return modules[guide]


def _link(compiled: Compiled, guide: Guide) -> Linked:
    program, game, tracked = compiled.program, compiled.game, guide.has_beliefs or guide.is_learned
    unit = compiled.beliefs.new_unit(program.model.players * tracked)
    own: dict[Callable[..., Any], Function] = {
        hooks.advance: _advance(unit, game),
        hooks.tie_break: _tie_break(unit, program.tie_breaks),
        fuel.next_decision: routine(rollouts.next_decision),
    }
    known, network = {header.address_of("holding"): 0}, 0
    if program.team:
        own[hooks.team] = _team(unit, program.team)
    if guide.is_learned:
        policy = Policy(unit, program)
        own[hooks.consider], network = policy.consider, policy.network()
        known |= policy.known
    if guide.strategy:
        own[hooks.strategy] = Chooser(unit).strategy(program.strategies[guide.strategy])
    known |= constants.lay_out(unit, program, compiled.unit.sites, guide, network)
    if constants.is_open(program.model) and not tracked:
        known |= {header.address_of("manual"): 0, header.address_of("tracing"): 0}
    own[hooks.take_standings] = standings(unit, program, known[rules.address_of("standings")])
    replacements = {routine(hook): function for hook, function in own.items()}

    def rewrite(function: Function, link: Linker) -> list[Statement]:
        body = Rewriter(lambda called: link(replacements.get(called, called))).body(function.body)
        return meter(body, search.address_of("work"))

    return Linked(unit, unit.link(rewrite_program([*map(routine, ENTRIES)], rewrite), known, hot=True))


def _advance(unit: BeliefUnit, game: Function) -> Function:
    w = Lowering(unit, unit.model.span)
    entries.advance(w, game)
    return Function("advance", [], w.body)


def _team(unit: BeliefUnit, team: Formula) -> Function:
    w, seat = Lowering(unit, unit.model.span), Register("seat")
    with w.block() as undecided:
        w.names, w.rescue = dict.fromkeys(team.params, seat), lambda *_: undecided
        w.emit(Return(w.whole(team.expr)))
    return Function("team", [seat], w.body)


def _tie_break(unit: BeliefUnit, tie_breaks: Sequence[Formula]) -> Function:
    w, number, seat = Lowering(unit, unit.model.span), Register("number"), Register("seat")
    for at, tie_break in enumerate(tie_breaks):
        with w.when(a.eq(number, at)):
            w.names |= dict.fromkeys(tie_break.params, seat)
            w.emit(Return(w.whole(tie_break.expr)))
    return Function("tie_break", [number, seat], w.body)
