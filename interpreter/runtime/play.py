"""What the entry points of a game share: going on from a state, and telling the host where the game has stopped."""

from typing import Final

from interpreter.language import ledger
from interpreter.runtime.fuel import refuel
from interpreter.runtime.registers import CELLS, NEW, NONE, OVER, STATE, header, registers
from interpreter.runtime.subset import Words, copy, memory, native, start

ACTOR: Final = CELLS + ledger.ACTOR
DECISIONS: Final = CELLS + ledger.DECISIONS


@native
def begin_step() -> None:
    registers.resuming = header.pause != NEW
    memory[ACTOR] = NONE
    registers.result, registers.spent = 0, 0
    if not registers.resuming:
        refuel()


@native
def end_game() -> None:
    header.pause = OVER
    memory[CELLS + ledger.IS_OVER] = True


@native
def new_game(first: Words, number: int) -> None:
    """Begin one of a series of games from a first state. Each has a stretch of the generator's counter to itself."""
    seed = header.seed
    copy(STATE, start(first), len(first))
    header.seed, header.draws = seed, number << 32
    registers.spent = len(first)
    refuel()
