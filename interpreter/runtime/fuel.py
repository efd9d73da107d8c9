"""Counting work as it runs, so that no rule can hang the process."""

from typing import Final

from interpreter.diagnostics import limits
from interpreter.runtime.registers import OVERTIME, fail, header, registers
from interpreter.runtime.subset import native

_SUSPICIOUS: Final = 100  # passes of loops without a decision, from which they are blamed for running out of fuel


@native
def refuel() -> None:
    header.fuel = limits.WORK
    header.repeats = limits.REPEATS


@native
def next_decision() -> None:
    """Python sees a Ctrl-C only between calls, so a random game may not use more in all than one decision may."""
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
    """Count a pass of a loop that has no set number of them."""
    header.last_loop = fault
    header.repeats -= 1
    header.fuel -= work
    if header.repeats | header.fuel < 0:
        fail(fault, 0, 0)
