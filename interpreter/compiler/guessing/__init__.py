"""Python functions for the formulas that read a seat's knowledge."""

from collections.abc import Callable
from typing import Any

from interpreter.compiler.guessing import builtins
from interpreter.compiler.guessing.expressions import frozen
from interpreter.compiler.guessing.unit import explain_fault
from interpreter.compiler.guessing.writer import Writer
from interpreter.language.model import Model
from interpreter.language.program import Formula

__all__ = ["builtins", "explain_fault", "guessed"]


def guessed(model: Model, formula: Formula) -> Callable[..., Any]:
    w = Writer(model, formula.expr.span, guessing=True)
    w.names = {param: w.fresh() for param in formula.params}
    with w.main(["K", "mind", *w.names.values()]):
        w.line(f"return {frozen(w, formula.expr)}")
    return w.function()
