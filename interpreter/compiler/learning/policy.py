"""A learned player's decision as one function, which any module with a tracker for the actor can call."""

from __future__ import annotations

from interpreter.compiler.beliefs.lowering import ONLOOKER
from interpreter.compiler.beliefs.strategies import Chooser
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.learning import harvest
from interpreter.compiler.learning.catalogue import Catalogue
from interpreter.compiler.learning.moves import move_features
from interpreter.compiler.learning.rehearsal import WRITE_WORK
from interpreter.compiler.learning.sensing import BUDGET, Sensing
from interpreter.compiler.learning.situation import STATE_BUDGET, Situation
from interpreter.compiler.learning.tables import Tables, constants
from interpreter.compiler.lowering.context import HEAP
from interpreter.compiler.lowering.moves import is_move_of
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Register, Return, Value
from interpreter.language.program import Program
from interpreter.runtime.learning import policy
from interpreter.runtime.learning.records import STRIDE, Decision, Option, learner

_MOVES_BUDGET, _MOST_BUDGET, _LEAST_BUDGET = 60_000, 10_000, 1000  # for all moves of a decision, and for each
_CURSOR, _WORK, _UNDO = map(learner.address_of, ("cursor", "work", "undo"))


class Policy:
    def __init__(self, unit: BeliefUnit, program: Program, room: int = 2 * policy.DECISION_ROOM) -> None:
        """It keeps so much `room` for decisions."""
        self.unit, self.catalogue = unit, Catalogue(unit.model)
        tables = Tables(unit, self.catalogue, harvest.conditions(program))
        with constants(unit) as image:
            lists = {"room": image.zeros(room), "journal": image.zeros(2 * _MOST_BUDGET // WRITE_WORK + 2)}
        self.known = tables.known | {learner.address_of(name): value for name, value in lists.items()}
        """The words that never change, by address."""
        self.consider = self._consider(Situation(tables, harvest.terms(program)), lists["journal"] >> 32)
        """A function of the legal ids, once the actor's picture is laid out. It gives a judged `Decision`."""

    def network(self) -> int:
        """The address of new room for a network, or for anything of its size."""
        with constants(self.unit) as image:
            return image.zeros(self.catalogue.size * STRIDE) >> 32

    def _consider(self, situation: Situation, journal: int) -> Function:
        unit, chooser = self.unit, Chooser(self.unit)
        w, legal = Sensing(unit, unit.model.span), Register("legal")
        offers = {offer.form: (wait.ask, offer) for wait in reversed(unit.asks) for offer in wait.ask.offers}

        def gather(record: Value, field: int, budget: Value, function: Function, *args: Value) -> None:
            begin = w.variable(Load(_CURSOR), "begin")
            w.store(BUDGET, budget)
            w.call(function, *args)
            w.store(_WORK, a.add(Load(_WORK), a.shift_right(a.sub(budget, Load(BUDGET)), 1)))
            w.store(a.add(record, field), w.run(policy.features_since, begin))

        decision = w.run(policy.begin_decision, ONLOOKER, legal)
        count = w.variable(Load(a.add(decision, Decision.FIELDS["options"])), "count")
        w.store(_UNDO, journal)
        gather(decision, Decision.FIELDS["features"], STATE_BUDGET, situation.function())
        budget = w.keep(a.greatest(_LEAST_BUDGET, a.least(_MOST_BUDGET, w.keep(a.div(_MOVES_BUDGET, count)))))
        mark = w.variable(Load(HEAP), "mark")
        with w.counting(0, count) as at:
            option = w.run(policy.option_of, decision, at)
            id = w.variable(Load(a.add(option, Option.FIELDS["id"])), "id")
            for form in (form for form in unit.model.forms if form in offers):
                with w.when(is_move_of(offers[form][1], id)):
                    function = move_features(situation, chooser, *offers[form])
                    gather(option, Option.FIELDS["features"], budget, function, id)
            w.store(HEAP, mark)
        w.run(policy.judge, decision)
        w.emit(Return(decision))
        return Function("consider", [legal], w.body)
