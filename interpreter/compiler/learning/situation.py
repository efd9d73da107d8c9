"""The features of a state: its variables and zones, and the rules' own terms and conditions."""

from __future__ import annotations

from typing import Final

from interpreter.compiler.beliefs.lowering import ONLOOKER
from interpreter.compiler.learning.catalogue import Catalogue
from interpreter.compiler.learning.harvest import COMPARISONS, Condition, Term
from interpreter.compiler.learning.sensing import BUDGET, Sensing
from interpreter.compiler.learning.tables import Tables, constants
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Register, Return, Value
from interpreter.language.types import Number
from interpreter.runtime.beliefs.picture import picture
from interpreter.runtime.learning import facets, features, zones
from interpreter.runtime.learning.features import INTEGER_SIZE, NATURAL_SIZE
from interpreter.runtime.learning.records import learner
from interpreter.runtime.registers import NONE, registers
from interpreter.runtime.tracker.records import Knowledge

UNKNOWN_VALUE: Final = NONE + 1
STATE_BUDGET: Final = 12_000
_FIRST_OF_KIND = Load(registers.address_of("first_of_kind"))
_HEAP = registers.address_of("heap")


class Situation:
    def __init__(self, tables: Tables, terms: list[Term]) -> None:
        self.tables, self.unit, self.model = tables, tables.unit, tables.model
        self.catalogue: Catalogue = tables.catalogue
        self.functions = {term: self._term(term) for term in terms}
        with constants(self.unit) as image:
            self.values = {term: image.zeros(self.seats(term)) >> 32 for term in terms}
            """Where each term's values are kept, by seat counted from the actor."""
            self.costs = {term: image.zeros(1) >> 32 for term in terms}
            """And the work that they took."""

    def seats(self, term: Term) -> int:
        return self.model.players if term.seat else 1

    def evaluate(self, w: Sensing, term: Term, offset: Value) -> Register:
        """A term's value for the seat so far from the actor, or `UNKNOWN_VALUE`."""
        return w.call(self.functions[term], a.rem(a.add(ONLOOKER, offset), self.model.players))

    def _term(self, term: Term) -> Function:
        w, seat = Sensing(self.unit, term.expr.span), Register("seat")
        w.names |= {term.seat: seat} if term.seat else {}
        mark, result = w.variable(Load(_HEAP), "mark"), w.variable(UNKNOWN_VALUE, "result")
        with w.attempt():
            w.set(result, w.whole(term.expr))
        w.store(_HEAP, mark)
        w.emit(Return(result))
        return Function("term", [seat], w.body)

    def function(self) -> Function:
        """It writes the features of the picture that has been laid out."""
        w, block = Sensing(self.unit, self.model.span), self.catalogue.block
        w.run(features.flag, a.add(block("seat", self.model.players), ONLOOKER))
        w.run(features.flag, block("always", 1))
        acts = Load(a.add(Load(picture.address_of("me")), Knowledge.FIELDS["acts"]))
        w.run(features.emit_number, block("moves so far", NATURAL_SIZE), a.shift_right(acts, 3))
        w.run(features.emit_variables, w.entry(Load(learner.address_of("gauges")), ONLOOKER))
        if self.model.kinds:
            self._classify(w)
            w.run(facets.weigh_clues)
            w.run(zones.emit_zones, w.entry(Load(learner.address_of("shelves")), ONLOOKER))
        w.store(BUDGET, STATE_BUDGET)
        for term in self.functions:
            self._emit_term(w, term)
        self._emit_lead(w)
        return Function("state_features", [], w.body)

    def _classify(self, w: Sensing) -> None:
        w.run(facets.count_left)
        for sort in (sort for sort in self.tables.sorts.values() if sort.conditions):
            w.run(facets.forget_outcomes, sort.address)
            for number, condition in enumerate(sort.conditions):
                with w.counting(sort.type.kinds.start, sort.type.kinds.stop) as kind:
                    outcome = self._outcome(w, condition, self.kind_as_piece(w, kind))
                    w.run(facets.classify, sort.address, number, kind, outcome)

    def kind_as_piece(self, w: Sensing, kind: Value) -> Register:
        """A piece of the picture that stands only for a kind."""
        return w.variable(a.add(w.entry(_FIRST_OF_KIND, kind), 2 * len(self.model.kind_of)), "piece")

    def _outcome(self, w: Sensing, condition: Condition, piece: Value) -> Register:
        """0, 1 or 2 for less, equal or more. If there is no order: 0 for no, 1 for yes and 2 for unknown."""
        expr, outcome = condition.expr, w.variable(2, "outcome")
        w.names |= {condition.piece: piece} | ({condition.seat: w.keep(ONLOOKER)} if condition.seat else {})
        w.store(BUDGET, STATE_BUDGET)
        with w.attempt():
            are_numbers = all(isinstance(each.type, Number) for each in expr.operands)
            if expr.op in COMPARISONS[2:] or (expr.op in COMPARISONS and are_numbers):
                left, right = map(w.keep, w.present(expr, *expr.operands))
                w.set(outcome, a.add(a.ge(left, right), a.gt(left, right)))
            else:
                w.set(outcome, w.whole(expr))
        return outcome

    def _emit_term(self, w: Sensing, term: Term) -> None:
        width, coding = self.catalogue.width(term.expr.type), self.catalogue.coding(term.expr.type)
        block = self.catalogue.block(term.name, width * self.seats(term))
        budget = w.variable(Load(BUDGET), "budget")
        with w.counting(0, self.seats(term)) as offset:
            w.store(a.add(offset, self.values[term]), value := self.evaluate(w, term, offset))
            # A type of two values, such as a truth, has no feature for its first.
            with w.when(a.bit_and(a.ne(value, UNKNOWN_VALUE), a.ne(value, 0) if coding == 2 else 1)):
                w.run(features.emit_value, a.add(a.mul(offset, width), block), coding, value)
        w.store(self.costs[term], a.sub(budget, Load(BUDGET)))

    def _emit_lead(self, w: Sensing) -> None:
        """The actor's score less that of the best other seat, as far as the actor knows them."""
        model, parts = self.model, [term for term in self.values if term.is_part]
        if not parts or model.cooperative or model.players == 1:
            return

        def total(offset: Value) -> Value:
            seat = a.rem(a.add(ONLOOKER, offset), model.players)
            points: Value = Load(a.add(seat, w.layout.cells + model.ledger["score"].base))
            for term in parts:
                value = w.variable(Load(a.add(offset, self.values[term])))
                points = a.add(points, a.select(a.gt(value, UNKNOWN_VALUE), value, 0))
            return w.keep(points)

        own, best = total(0), w.variable(total(1), "best")
        with w.counting(2, model.players) as offset:
            w.set(best, (a.least if model.lowest_wins else a.greatest)(best, total(offset)))
        w.run(features.emit_number, self.catalogue.block("lead", INTEGER_SIZE), a.sub(own, best))
