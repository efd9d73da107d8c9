"""Applying events to an onlooker's knowledge. An event holds the whole truth, and `spot_of` redacts it."""

from interpreter.language.ledger import DOWN, UP
from interpreter.runtime.events import EVERYONE, Event, Sighting, Tag
from interpreter.runtime.lists import sort
from interpreter.runtime.registers import allocate, registers, zeros
from interpreter.runtime.subset import Array, Words, array, as_array, memory, native, start, word
from interpreter.runtime.tracker.masks import clear, has
from interpreter.runtime.tracker.pools import identify, mix
from interpreter.runtime.tracker.records import UNKNOWN, Knowledge, Spot, Token, tables
from interpreter.runtime.tracker.tokens import hear, hear_count, look, put, take
from interpreter.runtime.zones import sink


@native
def learn(me: Knowledge, events: Words) -> None:
    at, mark = 0, registers.heap
    while at < len(events):
        event = Event.at(start(events) + at)
        at += event.size
        tag = event.tag
        if tag == Tag.OTHER and event.subject == Tag.ACTED:
            chose(me, event.detail, UNKNOWN, False)
        elif tag == Tag.OTHER and event.subject != 0 and audience_of(event) & me.bit:
            tag = event.subject
        if event.sightings:
            see(me, event, tag)
        if tag != Tag.REACHED:
            note(me, event, tag)
        registers.heap = mark


@native
def see(me: Knowledge, event: Event, tag: int) -> None:
    """What an event does to the pieces that it names."""
    first = sighting(event, 0)
    if tag == Tag.MOVED:
        moved(me, event)
    elif tag == Tag.DREW or tag == Tag.FLIPPED:
        seers = seers_at(first.slot, first.face if tag == Tag.DREW else event.detail)
        if tag == Tag.FLIPPED or seers != tables.nobody:
            look(me, spots_of(me, event, seers))
    elif tag == Tag.SWAPPED:
        swapped(me, first, sighting(event, 1))
    elif tag == Tag.SHOWN:
        shown(me, once_each(event))
    elif tag == Tag.TOLD and audience_of(event) & me.bit:
        told(me, once_each(event), payload(event))
    elif tag == Tag.RESET:
        end_showing(me)
        gathered(me, event)


@native
def note(me: Knowledge, event: Event, tag: int) -> None:
    """What an event does to everything else."""
    subject = event.subject
    if tag == Tag.CHANGED or tag == Tag.ROLLED:
        changed(me, subject, event.detail, tag == Tag.ROLLED)
    elif tag == Tag.ACTED or tag == Tag.SEALED:
        chose(me, subject, event.detail, tag == Tag.SEALED)
    elif tag == Tag.TURN_BEGAN:
        me.skipped &= ~(1 << subject)
    elif tag == Tag.TURN_SKIPPED:
        me.skipped |= 1 << subject
    elif tag == Tag.PHASE_BEGAN:
        me.phase = subject
    elif tag == Tag.SHUFFLED:
        end_showing(me)
        if tables.slots[subject].ordered:
            mix(me, me.zones[subject])
            me.slot_touched[subject], me.uniform[subject] = me.acts, True
    elif tag == Tag.SANK:
        sink(as_array(word(me.zones[subject])), event.detail)
    elif tag == Tag.UNCOVERED:
        for cell in payload(event):
            me.shown_to[cell] |= audience_of(event)
            me.cell_touched[cell] = me.acts
    elif tag == Tag.RESET:
        end_showing(me)
        me.waiting, me.phase = 0, UNKNOWN
        for cell in range(len(me.rolled)):
            me.shown_to[cell] *= tables.cell_lasts[cell]
            me.rolled[cell] *= tables.cell_lasts[cell]


@native
def sighting(event: Event, number: int) -> Sighting:
    return Sighting.at(word(event) + Event.SIZE + number * Sighting.SIZE)


@native
def payload(event: Event) -> Words:
    """The list with which the event's payload begins."""
    address = word(sighting(event, event.sightings))
    return array(address + 1, memory[address])


@native
def audience_of(event: Event) -> int:
    return 2 * tables.nobody - 1 if event.detail == EVERYONE else event.detail | tables.nobody


@native
def seers_at(slot: int, face: int) -> int:
    place = tables.slots[slot]
    return place.seers_up if face == UP else place.seers_down if face == DOWN else place.seers


@native
def spot_of(me: Knowledge, seen: Sighting, also: int) -> Spot:
    """What the onlooker makes of a piece, which is seen by those who see where it lies and `also` by others."""
    spot = Spot.at(start(allocate(Spot.SIZE)))
    spot.slot = seen.slot
    spot.position = seen.position if tables.slots[seen.slot].ordered else UNKNOWN
    spot.seers = seers_at(seen.slot, seen.face) | also | me.shown[seen.piece]
    spot.kind = tables.kind_of[seen.piece] if spot.seers & me.bit else UNKNOWN
    return spot


@native
def spots_of(me: Knowledge, event: Event, also: int) -> Array[Spot]:
    spots: Array[Spot] = as_array(word(allocate(event.sightings)))
    for at in range(len(spots)):
        spots[at] = spot_of(me, sighting(event, at), also)
    return spots


@native
def once_each(event: Event) -> Event:
    """A copy of an event without its payload, and with only the first sighting of each piece."""
    copied, met = Event.at(start(allocate(event.size))), zeros(len(tables.kind_of) // 64 + 1)
    copied.detail, copied.sightings = event.detail, 0
    for at in range(event.sightings):
        old, new = sighting(event, at), sighting(copied, copied.sightings)
        if not has(met, old.piece):
            met[old.piece >> 6] |= 1 << old.piece
            new.piece, new.slot, new.position, new.face = old.piece, old.slot, old.position, old.face
            copied.sightings += 1
    return copied


@native
def end_showing(me: Knowledge) -> None:
    if me.any_shown:
        me.any_shown = False
        clear(me.shown)


@native
def chose(me: Knowledge, seat: int, action: int, sealing: bool) -> None:
    end_showing(me)
    if sealing:
        me.acts += me.waiting == 0
        me.waiting |= 1 << seat
        me.seals += 1
        me.sealed_at[seat] = me.seals
        me.sealed[seat] = action if me.bit & (1 << seat | tables.nobody) else UNKNOWN
    else:
        me.acts += ~me.waiting >> seat & 1
        me.waiting &= ~(1 << seat)


@native
def changed(me: Knowledge, cell: int, is_new: int, by_rolling: bool) -> None:
    if cell < len(me.shown_to):
        if by_rolling or (is_new if tables.cell_seers[cell] & me.bit else me.shown_to[cell]):
            me.cell_touched[cell] = me.acts
        me.shown_to[cell] = 0
        me.rolled[cell] |= by_rolling


@native
def moved(me: Knowledge, event: Event) -> None:
    target = event.subject
    spots = spots_of(me, event, seers_at(target, event.detail))
    first = spots[0]
    # If a whole unordered zone goes unseen into another, its tokens stay as they are.
    whole = (first.position == UNKNOWN) & (first.kind == UNKNOWN) & (not tables.slots[target].ordered)
    if whole and len(spots) == len(me.zones[first.slot]):
        for spot in spots:
            whole &= (spot.slot == first.slot) & (spot.seers == first.seers)
        for spot in spots if whole else spots[:0]:
            spot.position = 0
    for spot in spots:
        put(me, take(me, spot), target, UNKNOWN)
        me.slot_touched[spot.slot] = me.acts


@native
def swapped(me: Knowledge, one: Sighting, other: Sighting) -> None:
    if one.slot == other.slot:
        if one.piece == other.piece or not tables.slots[one.slot].ordered:
            return
        if one.position < other.position:
            one, other = other, one
    first, second = spot_of(me, one, seers_at(other.slot, one.face)), spot_of(me, other, seers_at(one.slot, other.face))
    going, coming = take(me, first), take(me, second)
    put(me, going, second.slot, second.position)
    put(me, coming, first.slot, first.position)


@native
def shown(me: Knowledge, event: Event) -> None:
    audience = audience_of(event)
    look(me, spots_of(me, event, audience))
    for at in range(event.sightings):
        seen = sighting(event, at)
        if audience & me.bit and not tables.slots[seen.slot].ordered:
            me.shown[seen.piece], me.any_shown = audience, True


@native
def told(me: Knowledge, event: Event, kinds: Words) -> None:
    asked, matching = kinds[:0], kinds[:0]  # by slot, from the first piece of an unordered zone on
    for at in range(event.sightings):
        seen = sighting(event, at)
        slot, zone, yes = seen.slot, me.zones[seen.slot], has(kinds, tables.kind_of[seen.piece])
        me.slot_touched[slot], me.uniform[slot] = me.acts, False
        if tables.slots[slot].ordered:
            hearers = 0 if me.unrecalled[slot] else audience_of(event)
            hear(zone[seen.position], tables.slots[slot].any_kind, kinds, yes - 1, hearers)
            if yes:
                zone[seen.position].touched = me.acts
            continue
        if not len(asked):
            asked, matching = zeros(len(tables.slots)), zeros(len(tables.slots))
        asked[slot] += 1
        matching[slot] += yes
        if asked[slot] == len(zone):
            hear_count(zone, kinds, matching[slot])


@native
def gathered(me: Knowledge, event: Event) -> None:
    """Between rounds. The sightings of one piece type lie together, and each type is mixed by itself."""
    spots, begin = spots_of(me, event, 0), 0
    for end in range(1, len(spots) + 1):
        any_kind = tables.slots[spots[begin].slot].any_kind
        if end == len(spots) or tables.slots[spots[end].slot].any_kind is not any_kind:
            held = take_all(me, spots[begin:end])
            mix(me, held)
            for at in range(begin, end):
                lay_out(me, held[at - begin], sighting(event, at).piece, spots[at])
            begin = end


@native
def take_all(me: Knowledge, spots: Array[Spot]) -> Array[Token]:
    """From the top down, and by kind in an unordered zone: the order of the pieces' numbers must not show."""
    order = allocate(len(spots))
    for at in range(len(spots)):
        spot = spots[at]
        order[at] = (spot.kind + 1 if spot.position == UNKNOWN else -spot.position) + (spot.slot + 1 << 21) << 20 | at
    sort(order)
    for at in range(len(order)):
        order[at] = word(take(me, spots[order[at] & 0xFFFFF]))
    return as_array(word(order))


@native
def lay_out(me: Knowledge, token: Token, piece: int, spot: Spot) -> None:
    slot = tables.starts_in[piece]
    spot.seers = seers_at(slot, tables.slots[slot].usual_face) | tables.slots[slot].evident
    spot.kind = tables.kind_of[piece] if spot.seers & me.bit else UNKNOWN
    identify(me, token, spot)
    token.touched = -1
    put(me, token, slot, UNKNOWN)
