"""Translates native routines, written in the `subset` of Python, into the IR."""

from __future__ import annotations

import ast
import builtins
import inspect
import sys
from collections.abc import Callable
from functools import cache, reduce
from typing import Any, get_args, get_type_hints

from interpreter.ir import arithmetic as a
from interpreter.ir.builder import Builder
from interpreter.ir.nodes import (
    Copy,
    Function,
    Label,
    Lanes,
    Load,
    Op,
    Register,
    Return,
    Statement,
    Trap,
    UnaryOp,
    Value,
    Vector,
)
from interpreter.runtime import subset
from interpreter.runtime.subset import Record, Row

_OPS: dict[type[ast.AST], Op] = {
    ast.Add: Op.ADD,
    ast.Sub: Op.SUB,
    ast.Mult: Op.MUL,
    ast.FloorDiv: Op.DIV,
    ast.Mod: Op.REM,
    ast.BitAnd: Op.AND,
    ast.BitOr: Op.OR,
    ast.BitXor: Op.XOR,
    ast.LShift: Op.SHL,
    ast.RShift: Op.SHR,
    ast.Eq: Op.EQ,
    ast.NotEq: Op.NE,
    ast.Is: Op.EQ,
    ast.IsNot: Op.NE,
    ast.Lt: Op.LT,
    ast.LtE: Op.LE,
    ast.Gt: Op.GT,
    ast.GtE: Op.GE,
}
_FLOAT_OPS = {ast.Add: Op.FLOAT_ADD, ast.Sub: Op.FLOAT_SUB, ast.Mult: Op.FLOAT_MUL, ast.Div: Op.FLOAT_DIV}
_FLOAT_INTRINSICS: dict[object, Callable[..., Value]] = {
    min: lambda x, y: a.select(a.binary(Op.FLOAT_LT, x, y), x, y),
    max: lambda x, y: a.select(a.binary(Op.FLOAT_LT, y, x), x, y),
    abs: lambda x: a.bit_and(x, 2**31 - 1),
    float: lambda n: a.unary(UnaryOp.TO_FLOAT, n),
    subset.root: lambda x: a.unary(UnaryOp.ROOT, x),
    subset.as_float: lambda bits: a.bit_and(bits, 2**32 - 1),
}
_INTRINSICS: dict[object, Callable[..., Value]] = {
    len: a.length_of,
    int: lambda x: a.unary(UnaryOp.TO_INTEGER, x),
    min: a.least,
    max: a.greatest,
    abs: lambda value: a.greatest(value, a.sub(0, value)),
    subset.array: a.span,
    subset.start: a.start_of,
    subset.word: lambda value: value,
    subset.as_array: lambda value: value,
    subset.ones: lambda value: a.unary(UnaryOp.ONES, value),
    subset.leading_zeros: lambda value: a.unary(UnaryOp.LEADING_ZEROS, value),
    subset.trailing_zeros: lambda value: a.unary(UnaryOp.TRAILING_ZEROS, value),
}
_DYNAMIC = object()
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)

Typed = tuple[Value, Any]
"""A value, and its Python type as far as that is needed to find fields."""


@cache
def routine(function: Callable[..., Any]) -> Function:
    """The IR of a native function. It is translated when its body is first needed."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return Function(function.__name__, list(map(Register, names)), define=_Translator(function).translate)


@cache
def _formula(kernel: Callable[..., Row]) -> Lanes:
    types = list(_hints(kernel).values())[:-1]
    return kernel(*(Row(Lanes("row" if type is Row else "splat", (), at)) for at, type in enumerate(types))).formula


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


class _Translator:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.source = function

    def translate(self, function: Function) -> list[Statement]:
        self.b = Builder()
        self.locals = {param.name: param for param in function.params}
        self.types = dict(_hints(self.source))
        self.loops: list[tuple[Label, Label]] = []  # what `break` and `continue` leave
        self.statements(_definitions(self.source.__module__)[function.name].body)
        return self.b.body

    def refuse(self, node: ast.stmt | ast.expr) -> SyntaxError:
        return SyntaxError(f"{self.source.__module__}:{node.lineno}: not in the native subset: {ast.unparse(node)}")

    def statements(self, body: list[ast.stmt]) -> None:
        for node in body:
            self.statement(node)

    def statement(self, node: ast.stmt) -> None:
        b = self.b
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=sources)):
                held = [(b.variable(value), type) for value, type in map(self.typed, sources)]
                for target, each in zip(targets, held, strict=True):
                    self.assign(target, *each)
            case ast.Assign(targets=[target]):
                self.assign(target, *self.typed(node.value))
            case ast.AnnAssign(target=ast.Name() as target, value=ast.expr() as source):
                declared = eval(ast.unparse(node.annotation), self.source.__globals__)
                self.assign(target, self.value(source), declared)
            case ast.AugAssign():
                self.assign(node.target, *self.operation(node, node.op, *self.operands([node.target, node.value])))
            case ast.If():
                test = self.value(node.test)
                with b.aside() as then:
                    self.statements(node.body)
                with b.aside() as otherwise:
                    self.statements(node.orelse)
                b.branch(test, then, otherwise)
            case ast.Expr(value=ast.Constant()) | ast.Pass():
                pass
            case ast.Expr():
                self.value(node.value)
            case ast.Return():
                b.emit(Return(self.value(node.value) if node.value else 0))
            case ast.While(orelse=[]):
                with b.block(loops=True) as done:
                    b.leave_unless(done, self.value(node.test))
                    self.loop_body(node.body, done)
            case ast.For(orelse=[]):
                self.for_loop(node)
            case ast.Break() | ast.Continue():
                b.leave(self.loops[-1][isinstance(node, ast.Continue)])
            case _:
                raise self.refuse(node)

    def for_loop(self, node: ast.For) -> None:
        b, source, step, item = self.b, node.iter, 1, None
        if isinstance(source, ast.Call) and self.static(source.func) is range:
            ends = self.values(source.args[:2])
            first, stop = ends if len(ends) == 2 else (0, ends[0])
            step = ast.literal_eval(source.args[2]) if len(source.args) == 3 else 1
        else:
            items, kind = self.typed(source)
            items, item = b.keep(items), (*get_args(kind), int)[0]
            first = b.keep(a.start_of(items))
            stop = a.add(first, a.length_of(items))
        stop, counter = b.variable(stop), b.variable(first, "i")
        with b.block(loops=True) as done:
            b.leave(done, a.ge(counter, stop) if step > 0 else a.le(counter, stop))
            self.assign(node.target, Load(counter) if item else counter, item)
            self.loop_body(node.body, done)
            b.set(counter, a.add(counter, step))

    def loop_body(self, body: list[ast.stmt], done: Label) -> None:
        with self.b.block() as onward:
            self.loops.append((done, onward))
            self.statements(body)
            self.loops.pop()

    def assign(self, target: ast.expr, value: Value, type: Any) -> None:
        if isinstance(target, ast.Name):
            self.types.setdefault(target.id, type)
            self.b.set(self.locals.setdefault(target.id, Register(target.id)), value)
            return
        with self.b.aside() as calls:
            place = self.value(target)
        if not isinstance(place, Load):
            raise self.refuse(target)
        value = self.b.keep(value) if calls else value
        self.b.body += calls
        self.b.store(place.address, value)

    def static(self, node: ast.expr) -> Any:
        """The Python object that a global name stands for, or `_DYNAMIC`."""
        if isinstance(node, ast.Name) and node.id not in self.source.__code__.co_varnames:
            return self.source.__globals__.get(node.id, vars(builtins).get(node.id, _DYNAMIC))
        if isinstance(node, ast.Attribute):
            owner = self.static(node.value)
            return _DYNAMIC if owner is _DYNAMIC or isinstance(owner, Record) else getattr(owner, node.attr)
        return node.value if isinstance(node, ast.Constant) else _DYNAMIC

    def value(self, node: ast.expr) -> Value:
        return self.typed(node)[0]

    def values(self, nodes: list[ast.expr]) -> list[Value]:
        return [value for value, _ in self.operands(nodes)]

    def operands(self, nodes: list[ast.expr]) -> list[Typed]:
        """From left to right. One that is followed by a call is read before that call can change memory."""
        found: list[Typed] = []
        for node in nodes:
            with self.b.aside() as calls:
                operand = self.typed(node)
            found = [*((self.b.keep(value) if calls else value, kind) for value, kind in found), operand]
            self.b.body += calls
        return found

    def operation(self, node: ast.stmt | ast.expr, op: ast.AST, left: Typed, right: Typed) -> Typed:
        (x, first), (y, second) = left, right
        if first is not float and second is not float and type(op) in _OPS:
            return a.binary(_OPS[type(op)], x, y), int
        if first is second is float and isinstance(op, ast.Lt | ast.Gt):
            return a.binary(Op.FLOAT_LT, *((x, y) if isinstance(op, ast.Lt) else (y, x))), bool
        if first is second is float and isinstance(op, ast.Add | ast.Sub | ast.Mult | ast.Div):
            return a.binary(_FLOAT_OPS[type(op)], x, y), float
        raise self.refuse(node)

    def typed(self, node: ast.expr) -> Typed:
        if (constant := self.static(node)) is not _DYNAMIC:
            if isinstance(constant, Record):
                return constant._address, type(constant)
            if isinstance(constant, float):
                return a.float_word(constant), float
            return 0 if constant is subset.memory else a.signed(int(constant)), int
        match node:
            case ast.Name() if node.id in self.locals:
                return self.locals[node.id], self.types.get(node.id)
            case ast.Attribute():
                record, kind = self.typed(node.value)
                if node.attr in getattr(kind, "FIELDS", ()):
                    return Load(a.add(record, kind.FIELDS[node.attr])), _hints(kind)[node.attr]
            case ast.BinOp():
                return self.operation(node, node.op, *self.operands([node.left, node.right]))
            case ast.Compare():
                operands = self.operands([node.left, *node.comparators])
                tests = [self.operation(node, *each)[0] for each in zip(node.ops, operands, operands[1:], strict=False)]
                return reduce(a.bit_and, tests), bool
            case ast.Subscript():
                return self.subscript(node)
            case ast.Call(keywords=[]):
                return self.call(node)
            case ast.UnaryOp(op=ast.Not()):
                return a.negation(self.value(node.operand)), bool
            case ast.UnaryOp():
                value, kind = self.typed(node.operand)
                if kind is float:
                    return a.binary(Op.XOR, value, 2**31), float
                return a.sub(-isinstance(node.op, ast.Invert), value), int
            case ast.BoolOp():
                return self.short_circuit(node), bool
            case ast.IfExp():
                return self.conditional(node)
        raise self.refuse(node)

    def subscript(self, node: ast.Subscript) -> Typed:
        items, kind = self.typed(node.value)
        with self.b.aside() as calls:
            parts = [node.slice.lower, node.slice.upper] if isinstance(node.slice, ast.Slice) else [node.slice]
            indexes = [self.value(part) if part else None for part in parts]
        items = self.b.keep(items) if calls else items
        self.b.body += calls
        first = indexes[0] or 0
        if len(indexes) == 1:
            return Load(a.add(a.start_of(items), first)), (*get_args(kind), int)[0]
        stop = a.length_of(items) if indexes[1] is None else indexes[1]
        return a.span(a.add(a.start_of(items), first), a.sub(stop, first)), kind

    def call(self, node: ast.Call) -> Typed:
        called, operands = self.static(node.func), self.operands(node.args)
        args, are_floats = [value for value, _ in operands], {kind is float for _, kind in operands}
        if called in (min, max, abs):
            args = list(map(self.b.keep, args))
            if len(are_floats) > 1:
                raise self.refuse(node)
        if called in _FLOAT_INTRINSICS and (called not in _INTRINSICS or True in are_floats):
            return _FLOAT_INTRINSICS[called](*args), float
        if called in _INTRINSICS:
            return _INTRINSICS[called](*args), int
        if getattr(called, "is_kernel", False):
            sums = (formula := _formula(called)).op == "sum"
            self.b.emit(Vector(formula.parts[0] if sums else formula, sums, list(map(self.b.keep, args))))
            return 0, int
        if called in (subset.copy, subset.trap):
            self.b.emit(Copy(*args) if args else Trap())
            return 0, int
        if getattr(called, "is_native", False) and len(args) == len(routine(called).params):
            return self.b.call(routine(called), *args), _hints(called)["return"]
        if getattr(called, "__name__", None) == "at":
            return args[0], called.__self__
        raise self.refuse(node)

    def short_circuit(self, node: ast.BoolOp) -> Value:
        b, result = self.b, Register()
        with b.block() as settled:
            for operand in node.values:
                b.set(result, a.truth(self.value(operand)))
                if operand is not node.values[-1]:
                    b.leave(settled, result if isinstance(node.op, ast.Or) else a.negation(result))
        return result

    def conditional(self, node: ast.IfExp) -> Typed:
        b, result, test = self.b, Register(), self.value(node.test)
        with b.aside() as then:
            value, kind = self.typed(node.body)
            b.set(result, value)
        with b.aside() as otherwise:
            b.set(result, self.value(node.orelse))
        b.branch(test, then, otherwise)
        return result, kind
