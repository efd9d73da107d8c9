"""The module that trains: whole games, one after another, with no call back to Python."""

from __future__ import annotations

from array import array

from interpreter.compiler import entries
from interpreter.compiler.beliefs.matches import MODE
from interpreter.compiler.beliefs.standings import standings
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.learning.policy import Policy
from interpreter.compiler.learning.tables import constants
from interpreter.compiler.lowering.context import ANSWER
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.ir.nodes import Function, Load
from interpreter.language.program import Program
from interpreter.runtime.learning import selfplay, training
from interpreter.runtime.learning.selfplay import run
from interpreter.runtime.learning.training import trainer
from interpreter.runtime.sandbox import RESULT

PLAY, RANDOMISE = 0, 1  # the entry points
_ROOM = 2**21  # words, for the decisions of one game


class SelfPlay:
    def __init__(self, unit: BeliefUnit, program: Program, game: Function, first_state: bytes) -> None:
        model, policy = unit.model, Policy(unit, program, _ROOM)
        self.unit, self.catalogue = unit, policy.catalogue
        self.arrays = {name: policy.network() for name in ("weights", "gradients", "first_moments", "second_moments")}
        self.rival = policy.network()
        blocks = b"".join(unit.blocks.initial(seat, address) for seat, address in enumerate(unit.trackers))
        with constants(unit) as image:
            rows = {name: image.zeros(2 * self.catalogue.size) for name in ("is_touched", "touched")}
            seats = {name: image.zeros(model.players) for name in ("rewards", "advantages", "next_values")}
            of_run = {
                "trackers": image.array(unit.trackers),
                "first_trackers": image.array(array("q", blocks)),
                "first_state": image.array(array("q", first_state)),
                "scores": image.zeros(model.players),
                "mobility": image.zeros(model.players),
                "together": int(model.cooperative or model.players == 1),
                "sign": 0 if not model.parts else -1 if model.lowest_wins else 1,
                "lost_by": image.array(ending.lost for ending in model.endings),
            }
        known = {trainer.address_of(name): value for name, value in (self.arrays | rows | seats).items()}
        known |= {run.address_of(name): value for name, value in of_run.items()}
        play = _play(unit, game, policy, standings(unit, program, of_run["scores"]))
        self.sandbox = unit.link([play, _randomise(unit)], policy.known | known | MODE, hot=True)


def _play(unit: BeliefUnit, game: Function, policy: Policy, standings: Function) -> Function:
    w = Lowering(unit, unit.model.span)

    def lower() -> None:
        began = w.variable(Load(run.address_of("spent")), "began")
        with w.block(loops=True) as done:
            w.leave_unless(done, w.run(selfplay.has_time, began))
            w.run(selfplay.begin_game)
            with w.block(loops=True) as over:
                w.run(selfplay.begin_move)
                entries.advance(w, game)
                legal = w.variable(Load(RESULT), "legal")
                w.leave_unless(over, w.run(selfplay.goes_on, legal))
                with w.when(w.run(selfplay.must_think, legal)):
                    decision = w.call(policy.consider, legal)
                    with w.when(w.run(selfplay.answer, decision)):
                        w.call(standings)
                        w.run(selfplay.keep, decision)
            w.call(standings)
            w.run(selfplay.end_game)

    return entries.entry("self_play", w, lower)


def _randomise(unit: BeliefUnit) -> Function:
    """An entry point that gives the list `registers.answer` random weights, as wide as `registers.result` says."""
    w = Lowering(unit, unit.model.span)
    return entries.entry("randomise", w, lambda: w.run(training.randomise, ANSWER, Load(RESULT)))
