"""What the lines of all strategies share."""

from typing import Final

from interpreter.runtime.beliefs.picture import lay_out
from interpreter.runtime.fuel import refuel
from interpreter.runtime.numbers import WIDEST, Ratio, ratio_order
from interpreter.runtime.registers import NONE
from interpreter.runtime.subset import native, word
from interpreter.runtime.tracker.records import Knowledge

NO_MOVE: Final = -1


@native
def begin(me: Knowledge, onlooker: int) -> None:
    refuel()
    lay_out(me, onlooker)


@native
def outranks(merit: Ratio, most: Ratio, is_first: bool) -> bool:
    """Whether a merit is the greatest so far, in which case it is copied to `most`."""
    if word(merit) == NONE:
        if is_first:
            most.above = -1 << WIDEST
        return is_first
    if is_first or ratio_order(merit, most) > 0:
        most.above, most.under = merit.above, merit.under
        return True
    return False
