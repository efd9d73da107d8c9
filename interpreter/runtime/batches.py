"""The bookkeeping of a batch: many games, each with its state and its onlookers' trackers, stepped one after another.

Nothing of a game is changed until its step can no longer fail, so a call that has run out of memory can be made again.
"""

from typing import Final

from interpreter.diagnostics import limits
from interpreter.language import ledger
from interpreter.runtime.observations import Plan, encode, encode_public, plan
from interpreter.runtime.play import ACTOR
from interpreter.runtime.registers import (
    BELIEFS,
    CELLS,
    NONE,
    OUT_OF_MEMORY,
    OVER,
    STATE,
    Header,
    begin_call,
    fail,
    header,
    registers,
)
from interpreter.runtime.subset import Record, Words, array, copy, memory, native, start
from interpreter.runtime.tracker.masks import clear
from interpreter.runtime.tracker.records import tables
from interpreter.runtime.tracker.sharing import Onlookers, follow, knowledge_of

MOST_SKIPPED: Final = 1000  # games in a row that end before their first decision
_SLICE: Final = limits.WORK // 4  # of one call, since Python sees a Ctrl-C only between calls
_UNMETERED: Final = 20_000  # a generous guess at the work of one decision that takes no fuel


class Scoring(Record):
    sign: int  # by which a score becomes a return; 0 in a game without scores
    scores: int  # the address of the first seat's
    cooperative: bool
    lost: Words  # by ending


class Batch(Record):
    game: int  # the number of the one that is stepped next
    first: int  # the game with which this call began
    resetting: bool  # whether every game begins anew, in place of making a move
    beginning: bool  # whether this one does
    skipped: int
    work: int  # of this call
    # By game.
    actions: Words
    seeds: Words
    actors: Words
    ended: Words
    rewards: int  # this and the rest are the addresses of tables, with a row for each game
    masks: int
    states: int
    onlookers: int
    # Of every game.
    vectors: Words  # for the observations of one call, few enough to stay in the processor's cache
    blank_mask: Words  # a byte for each action
    state_room: int
    onlookers_room: int
    first_state: Words
    scoring: Scoring


batch: Final = Batch(BELIEFS + Plan.SIZE)


@native
def mount() -> None:
    """Lay out the state of the next game, and its move."""
    begin_call()
    if batch.beginning:
        copy(STATE, start(batch.first_state), len(batch.first_state))
        header.seed = batch.seeds[batch.game]
    else:
        saved = batch.states + batch.game * batch.state_room
        copy(STATE, saved, Header.at(saved).top - STATE)
        registers.answer, batch.ended[batch.game] = batch.actions[batch.game], False
        clear(rewards())


@native
def settle(legal: Words) -> None:
    """After a step, go on to the next game of the batch; or if this one is over, to the one that takes its place."""
    batch.work += _UNMETERED + limits.WORK - header.fuel + header.top
    if header.pause == OVER:
        if not batch.beginning:
            batch.ended[batch.game] = True
            pay(batch.scoring, rewards())
        batch.skipped += batch.beginning
        # Knuth's linear congruential generator, which comes to every seed of 63 bits before it repeats.
        batch.seeds[batch.game] = batch.seeds[batch.game] * 6364136223846793005 + 1442695040888963407 << 1 >> 1
        batch.beginning = True
        return
    write_mask(legal)
    registers.heap = registers.heap_start
    if header.top - STATE > batch.state_room:
        fail(OUT_OF_MEMORY, 0, 0)
    onlookers = Onlookers.at(batch.onlookers + batch.game * batch.onlookers_room)
    events: Words = array(registers.events_start, registers.event - registers.events_start)
    follow(onlookers, events, batch.beginning, tables.players + (len(plan.public_zones) > 0))
    batch.work += (tables.players + 1) * len(events) * len(tables.kind_of) * tables.width + batch.onlookers_room
    copy(batch.states + batch.game * batch.state_room, STATE, header.top - STATE)
    write_observation(onlookers)
    batch.game, batch.beginning, batch.skipped = batch.game + 1, batch.resetting, 0


@native
def goes_on() -> bool:
    has_room = (batch.game - batch.first) * len(plan.blank) < len(batch.vectors)
    return (batch.game < len(batch.actions)) & has_room & (batch.work < _SLICE) & (batch.skipped < MOST_SKIPPED)


@native
def rewards() -> Words:
    return array(batch.rewards + batch.game * tables.players, tables.players)


@native
def write_mask(legal: Words) -> None:
    address = batch.masks + batch.game * len(batch.blank_mask)
    copy(address, start(batch.blank_mask), len(batch.blank_mask))
    for id in legal:
        memory[address + (id >> 3)] |= 1 << (id << 3)
    batch.work += len(batch.blank_mask)


@native
def write_observation(onlookers: Onlookers) -> None:
    address, actor = start(batch.vectors) + (batch.game - batch.first) * len(plan.blank), memory[ACTOR]
    batch.actors[batch.game] = actor
    encode(knowledge_of(onlookers, actor), actor, address)
    encode_public(knowledge_of(onlookers, tables.players), address)
    batch.work += 8 * len(plan.blank) * tables.width


@native
def pay(scoring: Scoring, returns: Words) -> None:
    """The returns of a finished game, as `adapters.returns` gives them."""
    everyone, ending, winners = (1 << tables.players) - 1, memory[CELLS + ledger.ENDING], memory[CELLS + ledger.WINNERS]
    lost = ending != NONE and scoring.lost[ending] != 0
    if winners == NONE:
        winners = everyone * scoring.cooperative
    drawn = winners == 0 or (winners == everyone and tables.players > 1 and not scoring.cooperative)
    for seat in range(tables.players):
        if scoring.sign:
            returns[seat] = 0 if lost else scoring.sign * memory[scoring.scores + seat]
        else:
            returns[seat] = -1 if lost else 0 if drawn else 2 * (winners >> seat & 1) - 1
