"""The imagined game: the state, each seat's tracker and each seat's key."""

from interpreter.runtime.lists import copy_items
from interpreter.runtime.play import ACTOR
from interpreter.runtime.registers import STATE, header, registers
from interpreter.runtime.search import hooks
from interpreter.runtime.search.hashing import combine_all
from interpreter.runtime.search.records import Deal, reserve, rules, search
from interpreter.runtime.search.witnessing import witness
from interpreter.runtime.subset import Words, array, as_array, copy, memory, native, start
from interpreter.runtime.tracker.updating import learn


@native
def kept(items: Words) -> Words:
    """A copy in the arena."""
    copied = reserve(len(items))
    copy(start(copied), start(items), len(items))
    return copied


@native
def save() -> Deal:
    deal = Deal.at(start(reserve(Deal.SIZE)))
    deal.state, deal.knowledge = kept(array(STATE, header.top - STATE)), kept(rules.knowledge)
    deal.keys, deal.legal = kept(search.keys), kept(search.legal)
    return deal


@native
def restore(deal: Deal) -> None:
    copy(STATE, start(deal.state), len(deal.state))
    if len(rules.knowledge):
        copy(start(rules.knowledge), start(deal.knowledge), len(rules.knowledge))
    copy_items(start(search.keys), deal.keys)
    search.legal = deal.legal


@native
def latest_events() -> Words:
    return array(registers.events_start, registers.event - registers.events_start)


@native
def keep_legal() -> None:
    """Move the heap's pointer past `search.legal`, which the game has left in freed space."""
    registers.heap = max(registers.heap, start(search.legal) + len(search.legal))


@native
def step(answer: int) -> None:
    """Go on to the next pause."""
    registers.answer, registers.heap, registers.outcomes = answer, registers.heap_start, registers.outcomes_start
    registers.event, registers.events = registers.events_start, registers.events_start
    hooks.advance()
    search.legal = as_array(registers.result)
    keep_legal()
    if len(rules.trackers) and header.tracing:
        for tracker in rules.trackers:
            learn(tracker, latest_events())


@native
def witnessed_step(answer: int) -> None:
    """The same, and bring the keys up to date. A seat that is to decide also sees what it may do."""
    step(answer)
    if not rules.is_open:
        witness(latest_events())
        if header.pause > 0:
            search.keys[memory[ACTOR]] = combine_all(search.keys[memory[ACTOR]], search.legal)
