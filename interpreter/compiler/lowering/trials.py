"""Make and unmake: a trial keeps a copy of what its steps may change, runs them in silence, and puts the copy back."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from interpreter.compiler.lowering.context import TOP, Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Copy, Load, Value
from interpreter.language import ledger, program
from interpreter.language.program import Trial, walk
from interpreter.runtime.registers import allocate

_FEW = 8  # words, which are kept in registers
_ON_PIECES = (program.Move, program.Deal, program.Swap, program.Flip)


def _changed(w: Context, trial: Trial) -> list[range]:
    """The addresses that a trial may write to, in as few runs as there can be."""
    layout, model, steps = w.layout, w.model, list(walk([trial.body]))
    cells = [step.target.variable.addresses for step in steps if isinstance(step, program.Store)]
    cells.append(range(ledger.DECISIONS, ledger.DECISIONS + 1))
    cells.append(range(model.cell_count, layout.zones - layout.cells))
    if any(isinstance(step, _ON_PIECES) for step in steps):
        cells += [variable.addresses for variable in model.piece_variables]
        cells.append(range(layout.zones - layout.cells, layout.stack - layout.cells))
    runs = [range(TOP - layout.cells, TOP - layout.cells + 1)]
    for run in sorted(filter(None, cells), key=lambda run: run.start):
        if run.start <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(runs[-1].stop, run.stop))
        else:
            runs.append(run)
    return [range(layout.cells + run.start, layout.cells + run.stop) for run in runs]


@contextmanager
def taken_back(w: Context, trial: Trial) -> Iterator[None]:
    """Statements that run as part of one more decision, and then have changed nothing."""
    words: dict[int, Value] = {}
    copies: dict[range, Value] = {}
    with w.temporaries():
        for run in _changed(w, trial):
            if len(run) <= _FEW:
                words |= {address: w.variable(Load(address), "kept") for address in run}
            else:
                copies[run] = w.keep(a.start_of(w.make(allocate, len(run))))
                w.emit(Copy(copies[run], run.start, len(run)))
        decisions = w.layout.cells + ledger.DECISIONS
        w.store(decisions, a.add(Load(decisions), 1))
        yield
        for address, word in words.items():
            w.store(address, word)
        for run, copy in copies.items():
            w.emit(Copy(run.start, copy, len(run)))
