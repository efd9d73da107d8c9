"""Evaluating formulas about the legal moves of a waiting game: one at a time, or as the lines of a strategy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from interpreter.compiler import entries
from interpreter.compiler.beliefs.lowering import ONLOOKER, BeliefLowering
from interpreter.compiler.beliefs.unit import BeliefUnit
from interpreter.compiler.lowering import inspection, loops, moves
from interpreter.compiler.lowering.context import ANSWER
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Register, Return, Value
from interpreter.language.model import Form
from interpreter.language.program import Formula, Judge, Offer
from interpreter.language.tree import Local
from interpreter.language.types import RATIO, Piece
from interpreter.runtime import numbers
from interpreter.runtime.beliefs import advice, picture
from interpreter.runtime.beliefs.advice import NO_MOVE
from interpreter.runtime.play import ACTOR
from interpreter.runtime.registers import NONE, header

_ME: Final = Load(picture.picture.address_of("me"))


class Chooser:
    """Lowers the functions of one unit."""

    def __init__(self, unit: BeliefUnit) -> None:
        self.unit = unit
        self.offers = {offer.form: offer for wait in unit.asks for offer in wait.ask.offers}
        self._pieces: dict[tuple[Form, int], Function] = {}

    def guess(self, formula: Formula, form: Form | None) -> Function:
        """An entry point for a formula of a move of this form, or else of a seat, which is `registers.answer`."""
        w = BeliefLowering(self.unit, formula.expr.span)

        def lower() -> Value:
            w.run(advice.begin, _ME, ONLOOKER)
            if form is None:
                w.names |= dict.fromkeys(formula.params, ANSWER)
            elif offer := self.offers.get(form):
                self.bind(w, offer, formula.params, formula.expr.free, ANSWER)
            else:
                return 0
            return w.whole(formula.expr)

        return entries.entry("guess", w, lower)

    def advise(self, lines: Sequence[dict[Form, Judge]]) -> Function:
        """An entry point for a strategy's move among the ids in `registers.answer`."""
        w = Lowering(self.unit, self.unit.model.span)

        def lower() -> Value:
            w.run(advice.begin, _ME, ONLOOKER)
            return w.call(self.strategy(lines), ANSWER)

        return entries.entry("advise", w, lower)

    def strategy(self, lines: Sequence[dict[Form, Judge]]) -> Function:
        """A function of the legal ids: the move of the first line that applies to any, or `NO_MOVE`."""
        w, legal = Lowering(self.unit, self.unit.model.span), Register("legal")
        for line in lines:
            if judges := {self.offers[form]: judge for form, judge in line.items() if form in self.offers}:
                with w.when(a.ne(best := w.call(self._line(judges), legal), NO_MOVE)):
                    w.emit(Return(best))
        w.emit(Return(NO_MOVE))
        return Function("strategy", [legal], w.body)

    def _line(self, judges: dict[Offer, Judge]) -> Function:
        """Of the moves to which a line applies, the first with the greatest merit. A merit of none is the least."""
        w, legal = BeliefLowering(self.unit, next(iter(judges.values())).span), Register("legal")
        has_ratios = any(judge.merit.type == RATIO for judge in judges.values())
        best = w.variable(NO_MOVE, "best")
        most = w.variable(w.make(numbers.ratio, 0, 1) if has_ratios else NONE, "most")

        def weigh(id: Value, judge: Judge) -> None:
            merit = w.whole(judge.merit)
            if has_ratios:
                merit = merit if judge.merit.type == RATIO else w.make(numbers.as_ratio, merit)
                w.set(best, a.select(w.run(advice.outranks, merit, most, a.eq(best, NO_MOVE)), id, best))
                return
            with w.when(a.bit_or(a.eq(best, NO_MOVE), a.gt(merit, most))):
                w.set(best, id)
                w.set(most, merit)

        def consider(id: Value) -> None:
            for offer, judge in judges.items():
                with w.when(moves.is_move_of(offer, id)), w.temporaries(), w.block() as passed:
                    self.bind(w, offer, judge.params, judge.applies.free | judge.merit.free, id)
                    loops.require(w, w.optimised(judge.applies), passed)
                    weigh(id, judge)

        w.over(legal, consider)
        w.emit(Return(best))
        return Function("line", [legal], w.body)

    def bind(self, w: BeliefLowering, offer: Offer, params: list[Local], used: frozenset[Local], id: Value) -> None:
        """Bind `me` and the move's choices."""
        w.names[params[0]] = w.keep(Load(ACTOR), "me")
        for at, local in enumerate(params[1:]):
            if local in used and isinstance(local.type, Piece):
                w.names[local] = w.run(picture.pictured, w.call(self.piece(offer.form, at), id))
            elif local in used:
                w.names[local] = w.keep(moves.decoded(w, offer, at, id), local.name)

    def piece(self, form: Form, at: int) -> Function:
        """A function of a legal id: the true piece of one choice. Its domain may read the locals of the waiting ask."""
        if (form, at) not in self._pieces:
            w, id = Lowering(self.unit, form.span), Register("id")
            w.metered = False  # it does a small part of what listing the moves has done
            for pause, wait in enumerate(self.unit.asks, 1):
                for offer in (offer for offer in wait.ask.offers if offer.form is form):
                    with w.when(a.eq(Load(header.address_of("pause")), pause)):
                        inspection.enter_frame(w, wait)
                        with w.temporaries():
                            for number, choice in enumerate(offer.choices[: at + 1]):
                                w.names[choice.local] = w.keep(moves.decoded(w, offer, number, id))
                        w.emit(Return(w.names[offer.choices[at].local]))
            self._pieces[form, at] = Function("chosen_piece", [id], w.body)
        return self._pieces[form, at]
