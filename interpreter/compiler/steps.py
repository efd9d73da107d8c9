"""Writing the flow of steps, so that the function can be entered again at any pause."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from itertools import groupby
from typing import Any

from interpreter.compiler import asks, effects
from interpreter.compiler.asks import Case
from interpreter.compiler.context import Context
from interpreter.compiler.expressions import each, frozen, value
from interpreter.compiler.writer import Known
from interpreter.diagnostics import limits
from interpreter.language import layout, program
from interpreter.language.program import Ask, Block, Exit, For, If, Loop, Note, Say, Show, Step, Tell, walk
from interpreter.language.tree import Const


def write_game(w: Context, steps: list[Step]) -> None:
    """`main(Z, choice, emit)`, or in a random playout `main(Z, rnd)`. It gives the legal ids of the next decision."""
    w.counts_repeats = any(isinstance(step, For | Loop) and _toll(step) for step in walk(steps))
    with w.main(["rnd"] if w.mode == "random" else ["choice", "emit"]):
        w.line(f"at = V[{layout.AT}]; jump = 0; fuel = {limits.REPEATS}")
        if w.mode == "random":
            w.line(f"decisions = V[{layout.DECISIONS}]")
        elif w.traced:
            w.line(f"chances = V[{layout.ODDS}]; V[{layout.ODDS}] = None")
        block(w, steps)
        w.line(f"V[{layout.AT}] = {layout.OVER}; V[{layout.IS_OVER}] = True")
        w.line(f"V[{layout.FRAME}] = V[{layout.ACTOR}] = None")
        w.line("return []")


def _matters(w: Context, step: Step) -> bool:
    """Whether a step does anything in this mode. What only informs the players is left out of an untraced game."""
    if w.traced:
        return True
    if isinstance(step, If | For) or type(step) is Block:
        return any(_matters(w, inner) for inner_steps in step.blocks for inner in inner_steps)
    return not isinstance(step, Note | Say | Show | Tell | program.Uncover | program.Hold)


def block(w: Context, steps: list[Step]) -> None:
    """Steps in a row. All before the last that can pause are guarded, to be passed over on the way to a later pause."""
    steps = [step for step in steps if _matters(w, step)]
    extent = w.extent(steps)
    resumed = extent is None
    with w.scope():
        for pausing, run in groupby(steps, key=lambda step: w.extent([step])):
            if pausing:
                resumed = extent is not None and pausing[1] == extent[1]
            with nullcontext() if resumed else w.under(f"if at <= {pausing[1]}" if pausing else "if not at"):
                for step in run:
                    with w.at(step.span), nullcontext() if isinstance(step, program.Assign) else w.temporaries():
                        _WRITERS[type(step)](w, step)


def _branch(w: Context, cases: list[Case]) -> None:
    """Arms of which the first whose test holds is taken, or on the way to a pause the one that has it."""
    resumable = any(w.extent(case.steps) for case in cases)
    for at, case in enumerate(cases):
        extent, test = w.extent(case.steps), case.test
        if resumable:
            test = f"(at <= {extent[1]} if at else {test})" if extent else f"not at and {test}"
        header = f"{'elif' if at else 'if'} {test}" if at + 1 < len(cases) else "else" if at else None
        with w.under(header) if header else nullcontext(), w.scope():
            if case.enter:
                with w.under("if not at", optional=True) if extent else nullcontext():
                    case.enter()
            block(w, case.steps)


def _if(w: Context, step: If) -> None:
    lines, test = w.capture(lambda: value(w, step.condition))
    if isinstance(test, Known) and not lines and not w.extent([step]):
        block(w, step.then if test.value else step.otherwise)
        return
    if lines:
        with w.running(w.extent([step])):
            w.paste(lines)
    if any(_matters(w, each) for each in step.otherwise):
        _branch(w, [Case(test, step.then), Case("", step.otherwise)])
    else:
        with w.under(f"if at or {test}" if w.extent(step.then) else f"if {test}"):
            block(w, step.then)


def _toll(step: For | Loop) -> int:
    """What a pass costs. The rounds of a game that has only one are a loop that never repeats."""
    once = isinstance(step, Loop) and isinstance(last := step.body[-1], Exit) and last.block is step
    return 0 if once else step.toll


def _pay(w: Context, step: For | Loop) -> None:
    if _toll(step):
        message = f"this repeats without a decision, beyond the limit of {limits.REPEATS:,} light passes"
        w.line(f"fuel -= {step.toll}")
        w.fail_if("fuel < 0", "endless-loop", message, hint="is there a condition that is sure to stop it?")


def _block(w: Context, step: Block) -> None:
    with w.loop("while True", step) if step.exited else nullcontext():
        block(w, step.body)
        if step.exited:
            w.line("break")


def _loop(w: Context, step: Loop) -> None:
    with w.loop("while True", step):
        _pay(w, step)
        block(w, step.body)


def _for(w: Context, step: For) -> None:
    if not w.extent([step]):
        _plain_for(w, step)
        return
    with w.scope():
        with w.running():
            code = frozen(w, step.items)
            items, done = code if isinstance(step.items, Const) else w.declare(None), w.declare(None)
            w.line(f"{done} = 0" if items is code else f"{items} = {code}; {done} = 0")
        with w.loop(f"while at or {done} < len({items})"):
            with w.running():
                w.line(f"{w.declare(step.local)} = {items}[{done}]; {done} += 1")
            _pay(w, step)
            block(w, step.body)


def _plain_for(w: Context, step: For) -> None:
    def body(item: str) -> None:
        with w.bound(step.local, item):
            block(w, step.body)

    if isinstance(step.items, Const):
        size = sum(8 + sum(expr.size for expr in inner.expressions) for inner in walk(step.body))
        each(w, step.items, body, weight=size)
    else:
        name = w.fresh()
        with w.loop(f"for {name} in {frozen(w, step.items)}"):
            body(name)


def _hold(w: Context, step: Step) -> None:
    with w.under("if at"):
        w.resume(step)
    with w.under(f"elif V[{layout.HOLD}]"):
        w.pause(step)


def _reset(w: Context, step: Step) -> None:
    w.emit("Reset", w.keep("reset(Z)"))


_WRITERS: dict[type[Step], Callable[[Context, Any], None]] = {
    If: _if,
    Block: _block,
    Loop: _loop,
    For: _for,
    Exit: lambda w, step: w.leave(step.block),
    Ask: lambda w, step: _branch(w, asks.decide(w, step)),
    Note: lambda w, step: w.emit(step.event, *(frozen(w, arg) for arg in step.args)),
    Say: lambda w, step: w.emit("Said", w.words(step.says), effects.audience(w, step.seats)),
    Show: effects.show,
    Tell: effects.tell,
    program.Uncover: effects.uncover,
    program.Assign: effects.assign,
    program.Store: effects.store,
    program.Move: effects.move,
    program.Deal: effects.deal,
    program.Swap: effects.swap,
    program.Shuffle: effects.shuffle,
    program.Flip: effects.flip,
    program.Roll: effects.roll,
    program.Hold: _hold,
    program.Reset: _reset,
}
