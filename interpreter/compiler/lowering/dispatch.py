"""The context that lowers any expression, by the tables of the other modules."""

from __future__ import annotations

from interpreter.compiler.lowering import (
    boards,  # noqa: F401 (it enters its built-ins, as `steps` does `afterwards`)
    loops,
    repetitions,  # noqa: F401
)
from interpreter.compiler.lowering.builtins import BUILTINS
from interpreter.compiler.lowering.context import Body, Context
from interpreter.compiler.lowering.expressions import EXPRESSIONS, constant
from interpreter.compiler.values import is_boxed
from interpreter.ir.nodes import Value
from interpreter.language.tree import Call, Const, Expr, Read


class Lowering(Context):
    def value(self, expr: Expr) -> Value:
        if isinstance(expr, Read):
            return self.names[expr.local]
        if isinstance(expr, Const):
            return constant(self, expr)
        span, self.span = self.span, expr.origin
        position, allocations, retained = len(self.body), self.allocations, self.retained
        if self.metered:
            with self.metering(expr):
                result = self.node(expr)
        else:
            result = self.node(expr)
        if self.allocations != allocations and not is_boxed(expr.type):
            result = self.keep(result)
            self.free_since(position)
            self.allocations = allocations
        self.span, self.retained = span, retained
        return result

    def node(self, expr: Expr) -> Value:
        """Lower one node. A subclass overrides this to give some nodes another meaning."""
        return BUILTINS[expr.name](self, expr) if isinstance(expr, Call) else EXPRESSIONS[type(expr)](self, expr)

    def each(self, items: Expr, body: Body) -> None:
        loops.each(self, items, body)
