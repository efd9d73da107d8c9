"""Hashing what each seat witnesses, which names its information set.

The rules are those of `knowledge.witness`. Where they are not followed to the letter, a seat notices less.
"""

from interpreter.runtime.events import Event, Tag
from interpreter.runtime.search.hashing import combine, combine_all
from interpreter.runtime.search.records import Form, Payload, rules, search
from interpreter.runtime.subset import Words, array, native, start, word
from interpreter.runtime.tracker.masks import has
from interpreter.runtime.tracker.records import UNKNOWN, tables
from interpreter.runtime.tracker.updating import audience_of, payload, seers_at, sighting


@native
def witness(events: Words) -> None:
    at = 0
    while at < len(events):
        event = Event.at(start(events) + at)
        at += event.size
        if event.tag != Tag.REACHED:
            for seat in range(tables.players):
                if is_noticed(event, seat):
                    search.keys[seat] = combine(search.keys[seat], impression(event, seat))


@native
def true_tag(event: Event) -> int:
    """A secret event is disguised as OTHER."""
    return event.subject if event.tag == Tag.OTHER and event.subject != 0 else event.tag


@native
def sees_cell(cell: int, seat: int) -> bool:
    return cell < len(tables.cell_seers) and tables.cell_seers[cell] >> seat & 1 == 1


@native
def is_noticed(event: Event, seat: int) -> bool:
    if event.tag == Tag.CHANGED:
        return sees_cell(event.subject, seat)
    if event.tag != Tag.OTHER:
        return True
    if event.subject:  # a secret choice was noticed, by its own seat alone, when it was sealed
        return event.subject != Tag.ACTED and audience_of(event) >> seat & 1 == 1
    if rules.payloads[event.site] != Payload.ADDRESSED:
        return rules.payloads[event.site] == Payload.PLAIN
    addressed = False
    for hearer in payload(event):
        addressed |= hearer == seat
    return addressed


@native
def impression(event: Event, seat: int) -> int:
    tag, hears = true_tag(event), True
    key = event.subject << 8 | tag
    if tag == Tag.ACTED or tag == Tag.SEALED:
        if event.subject == seat:
            key += event.detail << 16
        elif tag == Tag.SEALED:
            return key
        else:
            form = form_of(event.detail)
            key += veil(form, event.detail) << 16
            hears = len(form.veiled) == 0
    elif tag == Tag.ROLLED:
        hears = sees_cell(event.subject, seat)
    elif tag == Tag.TOLD or tag == Tag.UNCOVERED:
        hears = audience_of(event) >> seat & 1 == 1
    if event.sightings and tag != Tag.RESET:
        key += sightings(event, seat, hears & (tag == Tag.TOLD))
    if hears and rules.payloads[event.site] != Payload.OPAQUE:
        first = word(sighting(event, event.sightings))
        return combine_all(key, array(first, word(event) + event.size - first))
    return combine_all(key, payload(event)) if hears and tag == Tag.TOLD else key


@native
def form_of(action: int) -> Form:
    at = 0
    while action >= rules.forms[at].stop:
        at += 1
    return rules.forms[at]


@native
def veil(form: Form, action: int) -> int:
    """An action's id, without the choices that other seats may not see."""
    for at in range(0, len(form.veiled), 2):
        action -= (action - form.base) // form.veiled[at] % form.veiled[at + 1] * form.veiled[at]
    return action


@native
def sightings(event: Event, seat: int, hears_answers: bool) -> int:
    """A sum, since the order in which the rules list pieces may depend on their kinds."""
    total = 0
    for at in range(event.sightings):
        seen = sighting(event, at)
        kind = tables.kind_of[seen.piece]
        place = seen.slot << 16 | seen.position * tables.slots[seen.slot].ordered
        answer = has(payload(event), kind) if hears_answers else at * (event.tag == Tag.MOVED)
        total += combine(place << 16 | answer, kind if seers(event, at) >> seat & 1 else UNKNOWN)
    return total


@native
def seers(event: Event, number: int) -> int:
    """Who sees one of an event's pieces, before or after."""
    tag, seen = true_tag(event), sighting(event, number)
    before = seers_at(seen.slot, seen.face)
    if tag == Tag.MOVED:
        return before | seers_at(event.subject, event.detail)
    if tag == Tag.FLIPPED:
        return before | seers_at(seen.slot, event.detail)
    if tag == Tag.SWAPPED:
        return before | seers_at(sighting(event, 1 - number).slot, seen.face)
    return before | audience_of(event) if tag == Tag.SHOWN else before
