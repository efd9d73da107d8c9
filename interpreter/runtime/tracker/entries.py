"""The entry points of the tracker's own modules, which serve every game. `registers.result` says whose block it is."""

from interpreter.runtime.registers import begin_call, registers, zeros
from interpreter.runtime.subset import as_array, native, word
from interpreter.runtime.tracker.counting import contents, deduce
from interpreter.runtime.tracker.forgetting import forget
from interpreter.runtime.tracker.records import Knowledge, tables
from interpreter.runtime.tracker.updating import learn


@native
def learn_events() -> None:
    begin_call()
    learn(Knowledge.at(registers.result), as_array(registers.answer))
    registers.fault = 0


@native
def forget_zones() -> None:
    begin_call()
    for slot in as_array(registers.answer):
        forget(Knowledge.at(registers.result), slot)
        registers.heap = registers.heap_start
    registers.fault = 0


@native
def survey() -> None:
    """Deduce, and give by slot the `contents` of each zone that hides any piece."""
    begin_call()
    me = Knowledge.at(registers.result)
    clues, found = deduce(me), zeros(len(tables.slots))
    for slot in range(len(found)):
        if len(me.zones[slot]) and tables.slots[slot].hides:
            found[slot] = word(contents(me, clues, slot))
    registers.result, registers.fault = word(found), 0
