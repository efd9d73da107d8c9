"""More determinizations from one, by the Metropolis algorithm over histories.

A history is surveyed as it is replayed, to find the pieces that the seat has not seen since they were shuffled. A
proposal exchanges the kinds of some that were shuffled together. It is replayed too, and accepted only if every move is
legal and the seat witnesses the same, so hidden variables and whatever else follows from the pieces stay consistent.
With a learned guide, histories are also weighted by how likely it would have been to make the others' latest moves.
"""

from typing import Final

from interpreter.runtime.events import Event, Tag
from interpreter.runtime.lists import copy_items
from interpreter.runtime.play import ACTOR
from interpreter.runtime.registers import CHANCE, NEW, header, registers
from interpreter.runtime.search.hashing import pick
from interpreter.runtime.search.opinions import log_likelihood, logarithm
from interpreter.runtime.search.records import dealer, rules, search
from interpreter.runtime.search.witnessing import form_of, seers, sees_cell, true_tag
from interpreter.runtime.search.worlds import keep_legal, latest_events, witnessed_step
from interpreter.runtime.subset import Words, memory, native, start
from interpreter.runtime.tracker.masks import has, intersect
from interpreter.runtime.tracker.records import tables
from interpreter.runtime.tracker.updating import audience_of, payload, sighting

UNDRAWN: Final = -1


@native
def replay() -> bool:
    """Play the history on, as far as the call's limit allows. False if it is not one that the seat could be in."""
    keep_legal()
    while dealer.cursor < dealer.stop and search.work < search.limit:
        entry = dealer.history[dealer.cursor]
        if header.pause != NEW and not is_possible(entry):
            return False
        if rules.network and dealer.cursor >= dealer.weighs_from and is_a_choice_of_another():
            dealer.likelihood += log_likelihood(entry)
            if dealer.likelihood < dealer.threshold and not dealer.surveying:
                return False
        witnessed_step(max(entry, ~entry))
        if dealer.surveying:
            survey(latest_events())
            dealer.trail[dealer.cursor] = search.keys[search.me]
        elif dealer.trail[dealer.cursor] != search.keys[search.me]:
            return False
        dealer.cursor += 1
    return True


@native
def is_a_choice_of_another() -> bool:
    return header.pause > 0 and memory[ACTOR] != search.me and len(search.legal) > 1


@native
def challenge() -> None:
    """Draw the likelihood that the next history must reach. A replay stops as soon as it has fallen short."""
    dealer.likelihood = 0
    dealer.threshold = dealer.accepted + logarithm(float(pick(1 << 20) + 1) / float(1 << 20)) if rules.network else 0


@native
def is_possible(entry: int) -> bool:
    for code in search.legal:
        if code == max(entry, ~entry):
            return (entry < 0) == (header.pause == CHANCE)
    return False


@native
def mask_of(piece: int) -> Words:
    return dealer.masks[piece * tables.width : (piece + 1) * tables.width]


@native
def loosen(piece: int, slot: int, entry: int) -> None:
    dealer.shuffle_of[piece], dealer.drawn_at[piece] = dealer.latest_shuffle[slot], entry
    for at in range(tables.width):
        mask_of(piece)[at] = -1


@native
def survey(events: Words) -> None:
    at, me = 0, search.me
    while at < len(events):
        event = Event.at(start(events) + at)
        at += event.size
        if event.tag == Tag.SHUFFLED:
            dealer.shuffles += 1
            dealer.latest_shuffle[event.subject] = dealer.shuffles
        elif event.tag == Tag.ROLLED:
            dealer.secrets += not sees_cell(event.subject, me)
        elif event.tag == Tag.SEALED or event.tag == Tag.ACTED and form_of(event.detail).secret:
            dealer.secrets += event.subject != me
        for number in range(event.sightings):
            piece = sighting(event, number).piece
            if event.tag == Tag.DREW:
                loosen(piece, sighting(event, number).slot, dealer.cursor)
            if event.tag == Tag.RESET or seers(event, number) >> me & 1:
                dealer.shuffle_of[piece] = 0
            elif true_tag(event) == Tag.TOLD and audience_of(event) >> me & 1:
                kinds = payload(event)
                intersect(mask_of(piece), mask_of(piece), kinds, has(kinds, tables.kind_of[piece]) - 1)


@native
def list_loose() -> int:
    """Fill in `dealer.loose`, after a survey. Gives the first entry that a proposal may change."""
    for slot in range(len(tables.slots)):
        for piece in registers.zones[slot][: registers.undecided[slot]]:
            loosen(piece, slot, UNDRAWN)
    count, first = 0, len(dealer.history)
    for piece in range(len(tables.kind_of)):
        if dealer.shuffle_of[piece] and dealer.drawn_at[piece] != UNDRAWN:
            dealer.loose[count], first = piece, min(first, dealer.drawn_at[piece])
            count += 1
    dealer.drawn = count
    for piece in range(len(tables.kind_of)):
        if dealer.shuffle_of[piece] and dealer.drawn_at[piece] == UNDRAWN:
            dealer.loose[count] = piece
            count += 1
    dealer.loose = dealer.loose[:count]
    copy_items(start(dealer.proposed), tables.kind_of)
    return first


@native
def propose(exchanges: int) -> bool:
    """Try so many exchanges, and write the outcome into the history. False if it is the same as the latest deal."""
    kinds, differs = copy_items(start(dealer.proposed), dealer.kinds), False
    for _ in range(exchanges):
        one, other = dealer.loose[pick(dealer.drawn)], dealer.loose[pick(len(dealer.loose))]
        fit = has(mask_of(one), kinds[other]) & has(mask_of(other), kinds[one])
        if fit and dealer.shuffle_of[one] == dealer.shuffle_of[other]:
            kinds[one], kinds[other] = kinds[other], kinds[one]
    for piece in dealer.loose[: dealer.drawn]:
        dealer.history[dealer.drawn_at[piece]] = ~kinds[piece]
        differs |= kinds[piece] != dealer.kinds[piece]
    return differs
