"""How far a move may be taken back without anyone gaining by what they saw in between."""

from interpreter.compiler import events
from interpreter.engine import Machine
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot, is_single
from interpreter.knowledge.journal import checked_seat, journal_of
from interpreter.knowledge.memory import Memory
from interpreter.knowledge.witness import Witness


def undo_point(state: Machine, seat: int) -> int | None:
    """The length of the history just before the seat's last decision, if it is fair to go back there.

    It is not once chance has come out, or any seat has learnt something that was hidden from it.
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
        witness, memory = Witness(journal.model, onlooker), Memory(journal.model, onlooker)
        for entry in witness.watch(journal.events[:start], journal.history):
            memory.learn(entry)
        for entry in witness.watch(journal.events[start:], journal.history):
            if _reveals(entry, memory):
                return None
            memory.learn(entry)
    return point


def rewind(state: Machine, length: int) -> Machine:
    """A new state after so many entries of the history, with the same chance to come as there was then."""
    earlier = state.game.after(state.history[:length])
    if state.seed is not None:
        earlier.automate(state.seed)
    return earlier


def _reveals(entry: Entry, memory: Memory) -> bool:
    def is_news(*spots: Spot) -> bool:
        return any(spot.kind is not None and not _is_known(spot, memory) for spot in spots)

    match entry:
        case entries.Moved(spots) if len(spots) > 1:
            # Positions shift as the pieces go, so they are judged one at a time.
            memory = memory.copy()
            for spot in spots:
                if is_news(spot):
                    return True
                memory.learn(entry._replace(spots=(spot,)))
        case entries.Moved(spots) | entries.Shown(spots):
            return is_news(*spots)
        case entries.Swapped(first, second):
            return is_news(first, second)
        case entries.Flipped(spot):
            return is_news(spot)
        case entries.Uncovered(cells, values):
            return values is not None and any(not memory.secrets.seers(cell) & memory.bit for cell in cells)
        case entries.Told(spots, answers):
            return answers is not None and any(spot.kind is None for spot in spots)
        case entries.Acted(seat):
            return memory.sealed.get(seat, 0) is None
        case events.Scored() | events.Ended():
            tokens = (token for zone in memory.zones.values() for token in zone)
            return bool(memory.sight.hidden_cells) or not all(is_single(token.mask) for token in tokens)
        case events.Changed() | entries.Said():
            # There is no telling whether a hidden variable went into it.
            return any(not memory.sight.cells[cell] & memory.bit for cell in memory.sight.hidden_cells)
    return False


def _is_known(spot: Spot, memory: Memory) -> bool:
    zone = memory.zones[spot.slot]
    tokens = zone if spot.position is None else [zone[spot.position]]
    return any(token.mask == 1 << (spot.kind or 0) for token in tokens)
