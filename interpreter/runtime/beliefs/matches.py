"""The bookkeeping of a whole game that is played natively: its history, its statistics and each seat's tracker."""

from typing import Final

from interpreter.diagnostics import limits
from interpreter.runtime.beliefs.advice import NO_MOVE, begin
from interpreter.runtime.beliefs.picture import Picture
from interpreter.runtime.blake2 import keyed_pick
from interpreter.runtime.events import Event, Tag
from interpreter.runtime.play import ACTOR, DECISIONS
from interpreter.runtime.registers import BELIEFS, NEW, header, note_outcome, registers
from interpreter.runtime.subset import Array, Record, Words, array, memory, native, start
from interpreter.runtime.tracker.records import Knowledge, tables
from interpreter.runtime.tracker.updating import learn

RANDOM: Final = -1  # in place of a strategy
HOST: Final = -2  # likewise: the host makes the seat's moves
LEARNED: Final = -3  # likewise: a network makes them
LUCK_BITS: Final = 31
_SLICE: Final = limits.WORK // 4  # of one call, since Python sees a Ctrl-C only between calls
_UNMETERED: Final = 100_000  # a generous guess at the work of one decision that takes no fuel, besides tracking


class Match(Record):
    chosen: int  # the next move, or NO_MOVE if the host must choose it
    work: int  # of this call
    choices: int  # legal moves, summed over the decisions
    forced: int  # decisions with one legal move
    stride: int  # decisions from one sample of the `course` to the next; 0 if none are taken
    fuel: int  # the game's own, while a sample is taken; otherwise NONE
    key: Words  # from `blake2.key_of`
    # Of the game.
    strategies: Words  # by seat
    trackers: Array[Knowledge]  # by seat
    first_ids: Words  # by form; one more marks the end
    offered: Words  # by form: whether any of its moves was legal
    reached: Words  # by branch
    picks: Words  # the arrays of `picks.Counts`, one after another
    scores: Words  # by seat, as they stand
    course: Words  # the scores at each sample in turn


match: Final = Match(BELIEFS + Picture.SIZE)


@native
def begin_move() -> None:
    registers.answer, registers.heap = match.chosen, registers.heap_start
    registers.event, registers.events = registers.events_start, registers.events_start
    if header.pause != NEW:
        note_outcome(~match.chosen)


@native
def end_move(legal: Words) -> None:
    registers.heap = max(registers.heap, start(legal) + len(legal))
    match.work += _UNMETERED + 20 * len(tables.kind_of) * tables.width + limits.WORK - header.fuel
    match.choices += len(legal)
    match.forced += len(legal) == 1
    form = 0
    for id in legal:
        while id < match.first_ids[form]:
            form -= 1
        while id >= match.first_ids[form + 1]:
            form += 1
        match.offered[form] = True
    address = registers.events_start
    while address < registers.event:
        event = Event.at(address)
        if event.tag == Tag.REACHED:
            match.reached[event.subject] = True
        address += event.size


@native
def inform() -> None:
    for seat in range(len(match.trackers)):
        if match.strategies[seat] != RANDOM:
            learn(match.trackers[seat], array(registers.events_start, registers.event - registers.events_start))


@native
def unadvised(legal: Words) -> int:
    """The move, if it takes no strategy to find it."""
    if len(legal) == 1:
        return legal[0]
    if match.strategies[memory[ACTOR]] != RANDOM:
        return NO_MOVE
    return legal[keyed_pick(match.key, memory[ACTOR], memory[DECISIONS], len(legal))]


@native
def consults(strategy: int) -> bool:
    """Whether this strategy is to choose now, in which case the actor's picture is laid out."""
    if match.chosen != NO_MOVE or match.strategies[memory[ACTOR]] != strategy:
        return False
    begin(match.trackers[memory[ACTOR]], memory[ACTOR])
    return True


@native
def take_advice(move: int) -> None:
    match.chosen = move
    match.work += limits.WORK - header.fuel


@native
def goes_on() -> bool:
    """False if the host must choose the move, if this call has run long, or if the outcomes' buffer is half full."""
    has_room = 2 * registers.outcomes < registers.outcomes_start + registers.memory_end
    return (match.chosen != NO_MOVE) & (match.work < _SLICE) & has_room


@native
def luck() -> int:
    """For a learned player's draw at this decision."""
    return keyed_pick(match.key, memory[ACTOR], memory[DECISIONS], 1 << LUCK_BITS)
