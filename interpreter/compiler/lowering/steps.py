"""The flow of steps: branches, loops, exits and calls of procedures."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from interpreter.compiler import faults
from interpreter.compiler.lowering import asks, loops
from interpreter.compiler.lowering.boxes import detached, item_at
from interpreter.compiler.lowering.builtins import lowers
from interpreter.compiler.lowering.context import TOP, UNMETERED, Context
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.compiler.lowering.effects import EFFECTS
from interpreter.compiler.lowering.informing import INFORMING
from interpreter.compiler.lowering.reports import informing
from interpreter.compiler.lowering.trials import taken_back
from interpreter.compiler.stack import kept_types
from interpreter.compiler.unit import Unit
from interpreter.diagnostics import limits
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Call, Function, Label, Load, Register, Return, Statement, Value
from interpreter.language import tree
from interpreter.language.program import (
    Afterwards,
    Ask,
    Block,
    Exit,
    For,
    If,
    Invoke,
    Loop,
    Procedure,
    Step,
    walk,
)
from interpreter.language.tree import Lookup, most
from interpreter.language.types import Many
from interpreter.runtime import fuel


@dataclass
class Lowered:
    """A procedure as a function, which returns 0, or the number of the block of a caller that it leaves."""

    function: Function
    exits: list[Block]
    pauses: bool
    cost: int


@dataclass
class Shared:
    procedures: dict[Procedure, Lowered] = field(default_factory=dict)
    exit_numbers: dict[Block, int] = field(default_factory=dict)
    stacking: dict[Step, bool] = field(default_factory=dict)
    is_trial: bool = False
    has_recursion: bool = False  # if so, each function takes one more argument: the recursive calls in progress


def lower_game(unit: Unit, steps: list[Step]) -> Function:
    """A function that plays from the start, or from a pause, to the next pause or the end."""
    shared = Shared(has_recursion=_recurs(steps))
    return _Flow(unit, shared).lower(Procedure("game", unit.model.span, [], steps), is_called=False).function


def _recurs(steps: list[Step]) -> bool:
    return any(isinstance(step, Invoke) and step.is_recursive for step in walk(steps))


@lowers("afterwards")
def _afterwards(w: Context, call: tree.Call) -> Value:
    assert isinstance(call, Afterwards)
    trial, known = call.trial, w.unit.trials
    if trial not in known:
        flow = _Flow(w.unit, Shared(is_trial=True, has_recursion=_recurs([trial.body])))
        inner, params = flow.w, [Register(local.name) for local in trial.params]
        inner.names.update(zip(trial.params, params, strict=True))
        with inner.at(trial.span), taken_back(inner, trial):
            flow.steps([trial.body])
            holds = inner.variable(inner.whole(trial.test), "holds")
            inner.spend(inner.cost)
        inner.emit(Return(holds))
        known[trial] = Function("afterwards", params, inner.body)
    return w.call(known[trial], *[w.keep(w.value(arg)) for arg in call.args])


class _Flow:
    def __init__(self, unit: Unit, shared: Shared) -> None:
        self.w, self.shared = Lowering(unit, unit.model.span), shared
        self.w.tracing = 0 if shared.is_trial else self.w.tracing
        self.labels: dict[Block, Label] = {}
        self.exits: dict[Block, None] = {}
        self.depth: Value = 0

    def lower(self, procedure: Procedure, *, is_called: bool = True) -> Lowered:
        w, params = self.w, [Register(local.name) for local in procedure.params]
        w.names.update(zip(procedure.params, params, strict=True))
        if is_called and self.shared.has_recursion:
            params.append(depth := Register("depth"))
            self.depth = depth
        w.saved += params
        function = Function(procedure.name, params, w.body)
        # A provisional entry for recursive calls, which must assume that it pauses and takes every exit.
        self.shared.procedures[procedure] = Lowered(
            function, [each for each in procedure.exits if each.exited], True, 0
        )
        self.steps(procedure.body)
        function.statements = w.body
        return Lowered(function, list(self.exits), w.pauses > 0, w.cost)

    def steps(self, steps: list[Step], prologue: Callable[[], None] = lambda: None) -> None:
        """Steps in a row. Their locals end with them."""
        w = self.w
        saved, names = len(w.saved), w.names.copy()
        prologue()
        for step in steps:
            with w.at(step.span):
                if not _only_informs(step):
                    self.step(step)
                elif not self.shared.is_trial:
                    with informing(w):
                        self.step(step)
        del w.saved[saved:]
        w.names = names

    def step(self, step: Step) -> None:
        w = self.w
        w.cost += 1
        if lower := EFFECTS.get(type(step)) or INFORMING.get(type(step)):
            lower(w, step)
        elif isinstance(step, If):
            test = w.whole(step.condition)
            with w.aside() as then:
                self.steps(step.then)
            with w.aside() as otherwise:
                self.steps(step.otherwise)
            w.branch(test, then, otherwise)
        elif isinstance(step, Exit):
            self.leave(step.block)
        elif isinstance(step, Invoke):
            self.invoke(step)
        else:
            with self.stack_scope(step):
                if isinstance(step, Ask):
                    asks.ask(w, step, self.steps)
                elif isinstance(step, For):
                    self.for_each(step)
                else:
                    assert isinstance(step, Block)
                    self.block(step)

    def stacks(self, step: Step) -> bool:
        """Whether a step may put lists on the stack."""
        if step not in self.shared.stacking:
            self.shared.stacking[step] = True  # for a recursive call that leads back here
            own = any(isinstance(type, Many) for type in kept_types(step))
            self.shared.stacking[step] = own or any(self.stacks(inner) for block in step.blocks for inner in block)
        return self.shared.stacking[step]

    @contextmanager
    def stack_scope(self, step: Step) -> Iterator[None]:
        """Pop the lists that a step has put on the stack. An exit passes over this, and leaves them to its block."""
        w, saved = self.w, len(self.w.saved)
        top = w.lasting(Load(TOP), "top") if self.stacks(step) else None
        yield
        if top:
            w.store(TOP, top)
        del w.saved[saved:]

    def block(self, step: Block) -> None:
        w, repeats = self.w, isinstance(step, Loop)
        if not repeats and not step.exited:
            self.steps(step.body)
            return
        outer, w.cost = w.cost, 0
        with w.block(loops=repeats) as self.labels[step]:
            with w.aside() as body, self.stack_scope(step) if repeats else w.at(step.span):
                self.steps(step.body)
            last = step.body[-1] if step.body else None
            if repeats and not (isinstance(last, Exit) and last.block is step):
                w.run(fuel.repeat, w.cost, w.unit.add_fault(faults.endless_loop(step.span)))
                w.cost = 0
            w.body += body
        w.cost += outer

    def for_each(self, step: For) -> None:
        """The items are fixed before the first pass, whatever the body then changes."""
        w, items, listed = self.w, self.w.optimised(step.items), None
        copying: list[Statement] = []
        with w.temporaries():
            if not (ends := loops.bounds(w, items)):
                listed = w.value(items)
                if not isinstance(listed, int):
                    listed = w.lasting(listed, "items")
                    with w.aside() as copying:
                        w.set(listed, detached(w, listed, items.type, lasting=True))
                    w.body += () if isinstance(items, Lookup) else copying
                ends = 0, a.length_of(listed)
            stop = ends[1] if isinstance(ends[1], int) else w.lasting(ends[1], "stop")
            counter = w.lasting(ends[0], "i")
        outer, w.cost, pauses = w.cost, 1, w.pauses

        def bind() -> None:
            item = counter if listed is None else item_at(listed, counter)
            if isinstance(listed, int):  # a state must not point at constants, which each module lays out anew
                item = detached(w, item, step.local.type, lasting=True)
            w.names[step.local] = w.lasting(item, step.local.name)
            w.set(counter, a.add(counter, 1))

        with w.aside() as loop, w.block(loops=True) as done:
            w.leave(done, a.ge(counter, stop))
            w.loops.append(step.span)
            with w.aside() as body, self.stack_scope(step):
                self.steps(step.body, bind)
            w.loops.pop()
            if w.cost * most(items) > UNMETERED:
                w.spend(w.cost)
                w.cost = 0
            w.body += body
        if isinstance(items, Lookup) and w.pauses > pauses:  # a row of a table is copied only to outlast a pause
            w.body += copying
        w.body += loop
        w.cost = outer + w.cost * most(items)

    def leave(self, block: Block) -> None:
        if block in self.labels:
            self.w.leave(self.labels[block])
        else:
            self.exits[block] = None
            self.w.emit(Return(self.exit_number(block)))

    def exit_number(self, block: Block) -> int:
        return self.shared.exit_numbers.setdefault(block, len(self.shared.exit_numbers) + 1)

    def invoke(self, step: Invoke) -> None:
        w, procedures = self.w, self.shared.procedures
        if step.procedure not in procedures:
            procedures[step.procedure] = _Flow(w.unit, self.shared).lower(step.procedure)
        called = procedures[step.procedure]
        if called.cost > UNMETERED:
            w.spend(called.cost)
        else:
            w.cost += called.cost
        if step.is_recursive:
            w.check(a.ge(self.depth, limits.RECURSION), faults.too_deep(step.span))
            w.run(fuel.repeat, UNMETERED, w.unit.add_fault(faults.endless_loop(step.span)))
        depth = [a.add(self.depth, int(step.is_recursive))] if self.shared.has_recursion else []
        call = Call(Register("exit"), called.function, [*map(w.value, step.args), *depth])
        w.pause(call) if called.pauses else w.emit(call)
        for block in called.exits:
            with w.when(a.eq(call.result, self.exit_number(block))):
                self.leave(block)


def _only_informs(step: Step) -> bool:
    if isinstance(step, If | For) or type(step) is Block:
        return all(_only_informs(inner) for block in step.blocks for inner in block)
    return type(step) in INFORMING
