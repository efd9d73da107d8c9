"""Turns functions that pause into ordinary ones, as Binaryen's Asyncify does (Zakai, 2019).

To pause, a function pushes its saved registers and the pause's number on a stack in memory, and returns `PAUSED`; its
callers do the same. To resume, the host sets a flag and calls the outermost function again. Each function pops its
number into `at`, guards steer past every statement on the way to that pause, and there the registers are popped.
"""

from __future__ import annotations

from itertools import groupby

from interpreter.ir.arithmetic import add, eq, le
from interpreter.ir.nodes import (
    Block,
    Function,
    If,
    Load,
    Pause,
    Register,
    Return,
    Set,
    Statement,
    Store,
    Value,
    reachable,
    walk,
)
from interpreter.ir.nodes import Call as CallStatement
from interpreter.ir.passes.rewriting import Linker, rewrite_program

PAUSED = -1


def lower_pauses(entries: list[Function], stack_pointer: int, resuming: int) -> list[Function]:
    """`stack_pointer` and `resuming` are the addresses of those two words."""
    pausing: set[Function] = set()
    waiting = {each: [step for step in walk(each.body) if type(step) is Pause] for each in reachable(entries)}
    while found := [each for each, pauses in waiting.items() if any(_can_pause(step, pausing) for step in pauses)]:
        pausing.update(found)
        waiting = {each: pauses for each, pauses in waiting.items() if each not in pausing}

    def rewrite(function: Function, link: Linker) -> list[Statement]:
        return _Coroutine(link, pausing, stack_pointer, resuming).function(function.body)

    return rewrite_program(entries, rewrite)


def _can_pause(pause: Pause, pausing: set[Function]) -> bool:
    return pause.call is None or pause.call.function in pausing


class _Coroutine:
    def __init__(self, link: Linker, pausing: set[Function], stack_pointer: int, resuming: int) -> None:
        self.link, self.pausing, self.stack_pointer, self.resuming = link, pausing, stack_pointer, resuming
        self.at, self.top = Register("at"), Register("top")

    def function(self, body: list[Statement]) -> list[Statement]:
        steps, last = self.body(body)
        return [If(Load(self.resuming), self.pop([self.at]), []), *steps] if last else steps

    def body(self, body: list[Statement]) -> tuple[list[Statement], int]:
        """The new statements, and the number of the last pause among them, or 0."""
        rewritten = [self.statement(step) for step in body]
        final = max((last for _, last in rewritten), default=0)
        out: list[Statement] = []
        resumed = not final
        for last, run in groupby(rewritten, key=lambda pair: pair[1]):
            steps = [step for some, _ in run for step in some]
            resumed = resumed or last == final
            out += steps if resumed else [If(le(self.at, last), steps, [])]
        return out, final

    def statement(self, step: Statement) -> tuple[list[Statement], int]:
        if type(step) is If:
            (then, early), (otherwise, late) = self.body(step.then), self.body(step.otherwise)
            if not early and not late:
                return [If(step.test, then, otherwise)], 0
            taken = Register("taken")
            choose = If(self.at, [Set(taken, le(self.at, early))], [Set(taken, step.test)])
            return [choose, If(taken, then, otherwise)], late or early
        if type(step) is Block:
            body, last = self.body(step.body)
            return [Block(step.label, body, step.loops)], last
        if type(step) is CallStatement:
            return [CallStatement(step.result, self.link(step.function), step.args)], 0
        if type(step) is Pause:
            return self.pause(step)
        return [step], 0

    def pause(self, pause: Pause) -> tuple[list[Statement], int]:
        call = self.statement(pause.call)[0] if pause.call else []
        if not _can_pause(pause, self.pausing):
            return call, 0
        suspend: list[Statement] = [Set(self.top, Load(self.stack_pointer))]
        frame: list[Value] = [*pause.saved, pause.number]
        suspend += [Store(add(self.top, at), each) for at, each in enumerate(frame)]
        suspend += [Store(self.stack_pointer, add(self.top, len(pause.saved) + 1)), Return(PAUSED)]
        resume = [*self.pop(pause.saved), Set(self.at, 0)]
        if pause.call is None:
            return [If(self.at, [*resume, Store(self.resuming, 0)], suspend)], pause.number
        return [If(self.at, resume, []), *call, If(eq(pause.call.result, PAUSED), suspend, [])], pause.number

    def pop(self, registers: list[Register]) -> list[Statement]:
        loads = [Set(register, Load(add(self.top, at))) for at, register in enumerate(registers)]
        lowered = Set(self.top, add(Load(self.stack_pointer), -len(registers)))
        return [lowered, Store(self.stack_pointer, self.top), *loads] if registers else []
