"""Playing an imagined game on, at random or by a strategy, until it can be judged."""

from typing import Final

from interpreter.language import ledger
from interpreter.runtime.beliefs.advice import NO_MOVE, begin
from interpreter.runtime.beliefs.picture import TRUTH
from interpreter.runtime.fuel import refuel
from interpreter.runtime.play import ACTOR, DECISIONS
from interpreter.runtime.registers import CELLS, OVER, header, registers
from interpreter.runtime.search import hooks
from interpreter.runtime.search.hashing import pick
from interpreter.runtime.search.records import rules, search
from interpreter.runtime.search.worlds import step
from interpreter.runtime.subset import memory, native
from interpreter.runtime.tracker.records import tables

HORIZON: Final = 1000  # decisions, after which a playout is judged by the scores as they stand


@native
def is_past() -> bool:
    """Whether only finished rounds are to be judged."""
    return (header.pause == OVER) | rules.by_round & (memory[CELLS + ledger.ROUND] != search.round)


@native
def has_time() -> bool:
    return (header.pause != OVER) & (memory[DECISIONS] < search.began + HORIZON) & (search.work < search.cutoff)


@native
def goes_on() -> bool:
    return has_time() & (not is_past())


@native
def next_decision() -> None:
    """In place of `fuel.next_decision`: when a random game has gone far enough, it pauses as any other does."""
    if registers.drawing:
        registers.drawing = goes_on()
    refuel()


@native
def advice() -> int:
    """The strategy's move, or NO_MOVE. One without beliefs reads the imagined table itself, which saves tracking."""
    if not rules.has_strategy:
        return NO_MOVE
    seat = memory[ACTOR]
    begin(rules.trackers[seat] if rules.has_beliefs else TRUTH, tables.players + 1 if seat == search.cheat else seat)
    return hooks.strategy(search.legal)


@native
def roll_out() -> None:
    header.tracing = rules.has_beliefs
    while goes_on():
        move = advice() if len(search.legal) > 1 else NO_MOVE
        registers.drawing = not (rules.has_strategy | search.keeps_chance)
        step(search.legal[pick(len(search.legal))] if move == NO_MOVE else move)
        registers.drawing = False
