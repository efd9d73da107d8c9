"""Expressions that are evaluated from outside a game's steps: constants, scores, invariants and queries."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any
from weakref import WeakKeyDictionary

from interpreter.compiler import entries
from interpreter.compiler.layout import Layout
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.passes.rewriting import shape
from interpreter.compiler.unit import Unit
from interpreter.compiler.values import Pool, decode
from interpreter.language.model import Model
from interpreter.language.program import Formula
from interpreter.runtime.sandbox import RESULT, Sandbox

_EVALUATED_WORK = 20_000  # of a constant; more is worth compiling
_CONSTANTS: WeakKeyDictionary[Model, dict[object, tuple[Formula, Any]]] = WeakKeyDictionary()


class Formulas:
    """Formulas that are compiled together, when the first is needed."""

    def __init__(self, model: Model, layout: Layout | None, formulas: Sequence[Formula]) -> None:
        self._unit, self._formulas = Unit(model, layout), formulas
        self._is_light = layout is None and all(each.expr.work <= _EVALUATED_WORK for each in formulas)

    @cached_property
    def _sandbox(self) -> Sandbox:
        unit = self._unit
        functions = [entries.formula(Lowering(unit, each.expr.span), each) for each in self._formulas]
        return Sandbox(functions, {}, unit.pool.base, unit.pool.words) if self._is_light else unit.link(functions)

    def functions(self) -> list[Callable[..., Any]]:
        """Each takes a state's bytes and its formula's arguments, and raises SpecError if it faults."""
        return [partial(self._evaluate, number) for number in range(len(self._formulas))]

    def _evaluate(self, number: int, state: bytes, *args: Any) -> Any:
        sandbox, formula = self._sandbox, self._formulas[number]
        lists = Pool(sandbox.scratch_start + len(args))
        words = [lists.encode(param.type, arg) for param, arg in zip(formula.params, args, strict=True)]

        def prepare() -> None:
            sandbox.mount(state)
            sandbox.pass_words([*words, *lists.words])

        with sandbox.lock:
            if sandbox.call(number, prepare):
                raise self._unit.error(sandbox)
            return decode(formula.expr.type, sandbox.words[RESULT], sandbox.words)


def constant_function(model: Model, formula: Formula) -> Callable[..., Any]:
    """A function of a formula's parameters alone, which raises SpecError if it faults."""
    known = _CONSTANTS.setdefault(model, {})
    function = partial(Formulas(model, None, [formula]).functions()[0], b"")

    def remembered() -> Any:
        """Cached by shape, since the checker folds a term again at each of its uses."""
        if (key := (formula.expr.type, shape(formula.expr, {}))) not in known:
            known[key] = formula, function()  # the formula is kept alive, as a shape may hold an `id`
        return known[key][1]

    return function if formula.params else remembered
