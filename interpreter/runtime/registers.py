"""The words at fixed addresses, through which the host and compiled code talk; faults; and the heap.

Memory holds, in order: the registers, one state (its `header`, and then what `compiler.layout` describes), constants,
and scratch space, which lasts for one call: the heap, the events and the chance outcomes.
"""

from typing import Final

from interpreter.runtime.subset import Array, Record, Words, array, memory, native, trap

NONE: Final = -(2**63)  # the language's `none`, of every type

# What `registers.fault` holds besides 0, for success, and the number of a fault of the spec.
RUNNING: Final = -1
OUT_OF_MEMORY: Final = -2
OVERTIME: Final = -3  # a random game has run for longer than one call may
MISPLACED: Final = -4  # a piece is not where the state says, because the host has edited the state

# What `header.pause` holds besides the number of the ask at which the game waits.
NEW: Final = 0
OVER: Final = -1
CHANCE: Final = -2
HELD: Final = -3


class Registers(Record):
    # Of one call. `engine.machine` unpacks the first three fields by position.
    fault: int
    result: int
    outcomes: int  # where the next chance outcome goes
    answer: int  # the argument: an action's id, a chance code, or an array of values
    tally: int  # a second result
    first_value: int  # two values for the message of a fault
    second_value: int
    returned: int  # the result of a procedure, on its way to the caller
    resuming: bool
    spent: int  # the fuel that a random game has used
    heap: int  # the next free word
    event: int  # where the event that is being written begins; all before it are complete
    events: int  # where its next word goes
    # Of the scratch space.
    heap_start: int
    events_start: int
    outcomes_start: int
    memory_end: int
    # Of the mode.
    drawing: bool  # whether each decision is drawn at random, in place of a pause
    # Of the game. An array by piece is empty if the game has no use for it.
    zones: Array[Words]  # by slot, bottom first; one more marks the end of the room that they share
    roomy: bool  # whether every zone has room for its whole capacity
    undecided: Words  # by slot: how many pieces at the bottom are shuffled and not yet drawn
    places: Words  # by piece: its slot
    faces: Words
    piles: Words  # by piece: neighbours with the same number form a pile
    kind_of: Words
    first_of_kind: Words
    stack_end: int


class Header(Record):
    """The first words of a state. `engine.machine` unpacks `top` and `pause` by position."""

    top: int  # the end of the state, whose last part is the stack
    pause: int
    frame: int  # where the registers of the waiting ask were saved
    manual: bool  # whether chance pauses
    tracing: bool  # whether events are written
    holding: bool  # whether to pause after set-up, so that an example can arrange the table
    seed: int
    draws: int  # chance outcomes so far: the generator's counter
    fuel: int  # the work that is left until the next decision
    repeats: int  # the passes of loops that are left until then
    last_loop: int  # the fault of the loop that made the latest of them


TRACKER: Final = Registers.SIZE  # the fixed records of `tracker`, `beliefs`, `learning` and `search`
BELIEFS: Final = TRACKER + 16
LEARNING: Final = BELIEFS + 32
SEARCH: Final = LEARNING + 80
STATE: Final = SEARCH + 96
CELLS: Final = STATE + Header.SIZE  # the variables, from the interpreter's own on
registers: Final = Registers(0)
header: Final = Header(STATE)


@native
def begin_call() -> None:
    registers.fault = RUNNING
    registers.heap = registers.heap_start
    registers.events = registers.events_start
    registers.event = registers.events_start
    registers.outcomes = registers.outcomes_start


@native
def fail(fault: int, first_value: int, second_value: int) -> None:
    registers.fault = fault
    registers.first_value = first_value
    registers.second_value = second_value
    trap()


@native
def allocate(count: int) -> Words:
    """Uninitialised words on the heap. Setting `registers.heap` back frees all that came after."""
    items: Words = array(registers.heap, count)
    registers.heap += count
    if registers.heap > registers.events_start:
        fail(OUT_OF_MEMORY, 0, 0)
    return items


@native
def zeros(count: int) -> Words:
    items = allocate(count)
    for at in range(count):
        items[at] = 0
    return items


@native
def note_outcome(code: int) -> None:
    """Tell the host what chance decided, as an entry of the history."""
    if registers.outcomes == registers.memory_end:
        fail(OUT_OF_MEMORY, 0, 0)
    memory[registers.outcomes] = ~code
    registers.outcomes += 1
