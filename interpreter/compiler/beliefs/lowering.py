"""Lowering an expression against an onlooker's picture of the table.

Reading an unknown piece or a secret variable is a fault, except within a belief such as `certain(...)`. A belief is a
loop that evaluates its claim in each of `runtime.beliefs.cases`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from interpreter.compiler import faults
from interpreter.compiler.beliefs.piece_lists import BY_KIND, Provenance, over_kinds
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.faults import Fault
from interpreter.compiler.layout import Layout
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.diagnostics import Diagnostic, Span
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Label, Load, Value
from interpreter.language.model import Model, Variable
from interpreter.language.tree import Attribute, Call, Expr, Stored
from interpreter.language.types import RATIO, may_be_none, values_of
from interpreter.runtime.beliefs import cases, means, picture
from interpreter.runtime.beliefs.cases import MOST_VALUES, Cases
from interpreter.runtime.registers import NONE

ONLOOKER = Load(picture.picture.address_of("onlooker"))
_CASE_WORK = 100  # of going on to the next case
_ASK = ": ask with certain(...), chance(...) or expected(...)"


class BeliefLowering(Lowering):
    unit: BeliefUnit
    speculates = False

    def __init__(self, unit: BeliefUnit, span: Span) -> None:
        super().__init__(unit, span)
        self._provenance = Provenance()
        self._beliefs: list[tuple[Value, Call]] = []  # the cases of each enclosing belief, outermost first

    @property
    def layout(self) -> Layout:
        return self.unit.picture

    def optimised(self, expr: Expr) -> Expr:
        """Skip the passes over the typed tree. They assume the true numbers of pieces, and a picture renumbers them."""
        self._provenance.add(expr)
        return expr

    def node(self, expr: Expr) -> Value:
        match expr:
            case Attribute():
                return self._attribute(expr)
            case Stored() if expr.variable.seen_by != "everyone":
                return self._secret(expr)
            case Call(name="certain", args=[claim]):
                return self._always(expr, ONLOOKER, lambda: self.value(claim))
            case Call(name="knows", args=[player, claim]):
                return self._always(expr, self.value(player), lambda: self.value(claim))
            case Call(name="would_know"):
                return self._would_know(expr)
            case Call(name="chance" | "expected"):
                return self._mean(expr)
            case Call(name="own cell", args=[piece, offset]):
                return a.add(self.run(picture.true_piece, self.present(expr, piece)[0]), self.value(offset))
            case Call(name=name, args=[pieces]) if name == BY_KIND:
                return self._by_kind(pieces)
        return super().node(over_kinds(expr) if isinstance(expr, Call) else expr)

    def _attribute(self, expr: Attribute) -> Value:
        model, piece = self.model, self.keep(self.present(expr, expr.piece)[0])
        if self._provenance.is_constant(expr.piece):
            kind = self.entry(self.unit.kinds, piece)
        elif self._beliefs:
            kind = self.run(cases.supposed_kind, self._beliefs[-1][0], piece)
        else:
            kind = self.keep(self.entry(self.unit.kinds, piece))
            fault = _unknowable(model, expr.origin, lambda slot: f"know what this piece in {model.slots[slot].name} is")
            self.check(a.lt(kind, 0), fault, ONLOOKER, Load(a.add(piece, self.layout.places)))

        def by_kind() -> list[int]:
            return [NONE if (value := each.values.get(expr.name)) is None else value for each in model.kinds]

        return self.entry(self.unit.table(("by kind", expr.name), by_kind), kind)

    def _secret(self, expr: Stored) -> Value:
        model, variable, cell = self.model, expr.variable, self.keep(self.value(expr.address))
        value = self.variable(Load(a.add(cell, self.layout.cells)), variable.name)

        def seeing(cell: int) -> str:
            return f"see the variable {model.cells[cell].name}"

        if not self._beliefs:
            unseen = a.negation(self.run(picture.sees, cell, ONLOOKER))
            self.check(unseen, _unknowable(model, expr.span, seeing), ONLOOKER, cell)
            return value
        enumeration, belief = self._beliefs[-1]
        with self.when(a.negation(self.run(cases.is_evident, enumeration, cell))):
            if odds := self._odds(variable, cell):
                self.set(value, self.run(cases.supposed_value, enumeration, cell, *odds))
            else:
                advice = f", which has too many values to guess: give it at most {MOST_VALUES:,}"
                self.check(1, _unknowable(model, belief.origin, seeing, advice), ONLOOKER, cell)
        return value

    def _odds(self, variable: Variable, cell: Value) -> list[Value] | None:
        """What a variable may be for one who does not see it, and the weight of each value; None if it has too many."""

        def lists(odds: Counter[int | None]) -> list[Value]:
            values = [NONE if value is None else value for value in odds]
            return [self.unit.pool.list_of(values), self.unit.pool.list_of(odds.values())]

        if variable.die:
            rolled = self.run(picture.was_rolled, cell)
            pairs = zip(lists(Counter(variable.die)), lists(Counter([variable.start])), strict=True)
            return [a.select(rolled, *pair) for pair in pairs]
        if len(values := values_of(variable.type)) > MOST_VALUES:
            return None
        return lists(Counter([*values, *[None] * may_be_none(variable.type)]))

    def _by_kind(self, pieces: Expr) -> Value:
        items = self.variable(self.value(pieces), "pieces")
        if not self._provenance.is_constant(pieces):
            is_own = a.eq(_field(self._beliefs[-1][0], "believer"), ONLOOKER) if self._beliefs else 1
            with self.when(is_own):
                self.set(items, self.make(picture.by_kind, items))
        return items

    @contextmanager
    def _each_case(self, belief: Call, enumeration: Value) -> Iterator[Label]:
        """A loop, which its body must leave. No static bound covers it, so each pass is paid for."""
        outer, self.cost, self.metered = (self.cost, self.metered), _CASE_WORK, True
        self._beliefs.append((enumeration, belief))
        self.loops.append(belief.origin)
        with self.block(loops=True) as done:
            yield done
            self.loops.pop()
            self.spend(self.cost, belief.origin)
        self._beliefs.pop()
        self.cost, self.metered = outer

    def _always(self, belief: Call, believer: Value, claim: Callable[[], Value]) -> Value:
        enumeration, holds = self.make(cases.begin_cases, believer), self.variable(0, "holds")
        with self._each_case(belief, enumeration) as done:
            self.leave_unless(done, claim())
            self.leave(done, _field(enumeration, "too_many"))
            self.set(holds, a.negation(self.run(cases.next_case, enumeration)))
            self.leave(done, holds)
        return holds

    def _would_know(self, belief: Call) -> Value:
        """The player must know the claim in every case in which the question has an answer that it may truly have."""
        player, claim, question = belief.args
        believer, answers = self.keep(self.value(player)), self.variable(0, "answers")

        def note_answer() -> Value:
            self.set(answers, a.bit_or(a.shift_left(1, self.value(question)), answers))
            return 1

        def claim_if_answered() -> Value:
            holds = self.variable(1, "holds")
            with self.when(a.bit_and(a.shift_right(answers, self.value(question)), 1)):
                self.set(holds, self.value(claim))
            return holds

        known = self.variable(0, "known")
        with self.when(self._always(belief, ONLOOKER, note_answer)):
            self.set(known, self._always(belief, believer, claim_if_answered))
        return known

    def _mean(self, belief: Call) -> Value:
        enumeration, overflow = self.make(cases.begin_cases, ONLOOKER), faults.too_large(belief.origin)
        with self._each_case(belief, enumeration) as done:
            with self.temporaries():
                number = self.keep(self.present(belief, *belief.args)[0])
                is_ratio = belief.args[0].type == RATIO
                parts = [self.variable(Load(a.add(number, at))) for at in (0, 1)] if is_ratio else [number, 1]
            self.leave_unless(done, self.run(means.add_case, enumeration, *parts, self.unit.add_fault(overflow)))
        return self.run(means.end_mean, enumeration)


def _field(enumeration: Value, name: str) -> Value:
    return Load(a.add(enumeration, Cases.FIELDS[name]))


def _unknowable(model: Model, span: Span, what: Callable[[int], str], advice: str = _ASK) -> Fault:
    def describe(onlooker: int, place: int) -> str:
        return f"{f'P{onlooker + 1}' if onlooker < model.players else 'a spectator'} cannot {what(place)}{advice}"

    return Fault(Diagnostic("unknowable", "{value}", span), describe)
