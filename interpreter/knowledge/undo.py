"""How far a move may be taken back without anyone gaining by what they saw in between."""

from collections.abc import Iterator, Sequence

from interpreter.compiler import events
from interpreter.engine import Machine
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot, is_single
from interpreter.knowledge.journal import checked_seat, journal_of
from interpreter.knowledge.tracker import Tracker, event_words
from interpreter.runtime.events import Event, Sighting, Tag


def undo_point(state: Machine, seat: int) -> int | None:
    """The length of the history just before the seat's last decision, if it is fair to go back there.

    It is unfair if there has been a chance outcome since, or if any seat has learnt something that was hidden.
    """
    checked_seat(state, seat)
    journal = journal_of(state)
    decisions = [event for event in journal.events if isinstance(event, events.Sealed | events.Acted)]
    point = max((event.entry for event in decisions if event.seat == seat), default=None)
    if point is None or any(step < 0 for step in state.history[point:]):
        return None
    decision = next(event for event in decisions if event.entry == point)
    start = next(at for at, event in enumerate(journal.events) if event is decision)
    for onlooker in range(state.game.players):
        tracker, learnt = Tracker(journal.blocks, onlooker), 0
        for entry, at in zip(journal.entries(onlooker), journal.sources(onlooker), strict=True):
            if at >= start:
                tracker.learn(journal.words(learnt, at))
                learnt = at
                if _reveals(entry, journal.words(at, at + 1), tracker):
                    return None
    return point


def rewind(state: Machine, length: int) -> Machine:
    """A new state after so many entries of the history, with the same chance to come as there was then."""
    earlier = state.game.after(state.history[:length])
    if state.seed is not None:
        earlier.automate(state.seed)
    return earlier


def _reveals(entry: Entry, event: Sequence[int], tracker: Tracker) -> bool:
    """Whether an entry, which comes from the words of this event, is news to a tracker that stands just before it."""

    def is_news(*spots: Spot) -> bool:
        return any(spot.kind is not None and not _is_known(spot, tracker) for spot in spots)

    match entry:
        case entries.Moved(spots) if len(spots) > 1:
            # Positions shift as the pieces go, so they are judged one at a time.
            tracker = tracker.copy()
            for spot, move in zip(spots, _single_moves(event), strict=True):
                if is_news(spot):
                    return True
                tracker.learn(move)
        case entries.Moved(spots) | entries.Shown(spots):
            return is_news(*spots)
        case entries.Swapped(first, second):
            return is_news(first, second)
        case entries.Flipped(spot):
            return is_news(spot)
        case entries.Uncovered(cells, values):
            return values is not None and any(not tracker.seers(cell) & tracker.bit for cell in cells)
        case entries.Told(spots, answers):
            return answers is not None and any(spot.kind is None for spot in spots)
        case entries.Acted(seat):
            return tracker.sealed.get(seat, 0) is None
        case events.Scored() | events.Ended():
            masks = (mask for slot in tracker.model.slots for mask in tracker.masks(slot))
            return bool(tracker.sight.hidden_cells) or not all(map(is_single, masks))
        case events.Changed() | entries.Marked() | entries.Said():
            # There is no telling whether a hidden variable went into it.
            return any(not tracker.sight.cells[cell] & tracker.bit for cell in tracker.sight.hidden_cells)
    return False


def _single_moves(event: Sequence[int]) -> Iterator[Sequence[int]]:
    """The words of a move of several pieces, as an event for each."""
    target, face, count = (event[Event.FIELDS[name]] for name in ("subject", "detail", "sightings"))
    for start in range(Event.SIZE, Event.SIZE + count * Sighting.SIZE, Sighting.SIZE):
        yield event_words(Tag.MOVED, target, face, event[start : start + Sighting.SIZE])


def _is_known(spot: Spot, tracker: Tracker) -> bool:
    masks = tracker.masks(spot.slot)
    return 1 << (spot.kind or 0) in (masks if spot.position is None else [masks[spot.position]])
