"""Counting work as it runs, so that no rule can hang the process."""

from typing import Final

from interpreter.diagnostics import limits
from interpreter.runtime.registers import OVERTIME, fail, header, registers
from interpreter.runtime.subset import native

_SUSPICIOUS: Final = 100  # after this many loop passes with no decision, running out of fuel is blamed on the loop


@native
def refuel() -> None:
    header.fuel = limits.WORK
    header.repeats = limits.REPEATS


@native
def next_decision() -> None:
    """Refuel. A whole random game is one call, so its total fuel is limited too, or Ctrl-C would go unseen."""
    if registers.drawing:
        registers.spent += limits.WORK - header.fuel
        if registers.spent > limits.WORK:
            fail(OVERTIME, 0, 0)
    refuel()


@native
def burn(work: int, fault: int) -> None:
    header.fuel -= work
    if header.fuel < 0:
        fail(header.last_loop if header.repeats < limits.REPEATS - _SUSPICIOUS else fault, 0, 0)


@native
def repeat(work: int, fault: int) -> None:
    """Count one pass of an unbounded loop."""
    header.last_loop = fault
    header.repeats -= 1
    header.fuel -= work
    if header.repeats | header.fuel < 0:
        fail(fault, 0, 0)
