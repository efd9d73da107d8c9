"""The scores as they stand, in the middle of a game that is played natively."""

from __future__ import annotations

from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load
from interpreter.language.program import Program
from interpreter.runtime.registers import OVER, header


def standings(unit: BeliefUnit, program: Program, scores: int) -> Function:
    """A function that fills a list with the true scores. A part that makes no sense yet counts nothing."""
    w, model = Lowering(unit, unit.model.span), unit.model
    with w.counting(0, model.players) as seat:
        total = w.variable(Load(a.add(seat, w.layout.cells + model.ledger["score"].base)), "total")
        with w.when(a.ne(Load(header.address_of("pause")), OVER)):
            for part in program.parts.values():
                with w.block() as senseless:
                    w.names[part.params[0]], w.rescue = seat, lambda fault, blamed: senseless  # noqa: B023
                    w.set(total, a.add(total, w.whole(part.expr)))
        w.store(a.add(seat, scores >> 32), total)
    return Function("standings", [], w.body)
