"""What the terminal and the browser show a person: a seat's view, log and moves, less what must be remembered."""

from functools import cached_property
from typing import Any

from interpreter.compiler import events
from interpreter.engine import Machine
from interpreter.engine.json_text import Json
from interpreter.knowledge import entries, views
from interpreter.knowledge.display.figures import figures
from interpreter.knowledge.display.forgetting import forgetful, recollection, unrecalled
from interpreter.knowledge.display.marks import marks
from interpreter.knowledge.journal import journal_of
from interpreter.language.sight import ALL, Seat

_NO_SECRET = ("n", "event", "player", "number", "phase", "parts")  # the keys of a log's item that do not fade


class Showing:
    """One moment of a game, for one seat. It does not outlast the next move."""

    def __init__(self, state: Machine, seat: Seat, memory_aid: bool) -> None:
        self.seat, self._true = seat, state
        self._slots = [] if memory_aid or seat is ALL or state.over else unrecalled(state.game.model)
        self.forgets = bool(self._slots)

    @cached_property
    def state(self) -> Machine:
        """The state as the person knows it: a strategy that reads this gives nothing away."""
        return forgetful(self._true, self.seat) if self.forgets else self._true

    def view(self) -> Json:
        view = views.view(self.state, self.seat)
        if self.forgets:
            memory, pointed_at = view["memory"], recollection(self._true, self.seat).pointed_at
            memory["changed"] = views.view(self._true, self.seat)["memory"]["changed"]
            # Counting may still single out a forgotten piece, but that too is for the person to do.
            for slot in set(self._slots) - pointed_at:
                for part in ("pieces", "holds", "theirs"):
                    memory[part].pop(self._true.game.model.slots[slot].name, None)
        return view

    def moves(self, ids: list[int] | None = None) -> list[Json]:
        return views.moves(self.state, self.seat, ids)

    def extras(self) -> Json:
        """What is drawn on the table though it is no part of a view: figures, marks, and who went first."""
        turns = self._events(events.TurnBegan, events.TurnSkipped, since=self._round_began())
        first = next((entry.seat for _, entry in turns), None) if self._true.game.players > 1 else None
        seat = self.seat if isinstance(self.seat, int) else None
        return figures(self._true) | {"first": first, "marks": marks(self._true, seat)}

    def log(self, since: int = 0) -> list[Json]:
        log = views.log(self.state, self.seat, since)
        if not self.faded:
            return log
        texts = recollection(self._true, self.seat).faded
        return [
            {key: event[key] for key in _NO_SECRET if key in event} | {"text": texts[event["n"]], "faded": True}
            if event["n"] in self.faded
            else event
            for event in log
        ]

    @cached_property
    def faded(self) -> range:
        """The events whose sentences name no piece that can be forgotten: those before the seat's last move.

        For a spectator it is those before the last turn. Finished rounds do not fade, if the zones are then emptied.
        """
        if not self.forgets:
            return range(0)
        slots = self._true.game.model.slots
        start = 0 if any(slots[slot].family.lasts for slot in self._slots) else self._round_began()
        moves = [n for n, entry in self._events(entries.Acted) if self.seat in (None, entry.seat)]
        turns = [n for n, _ in self._events(events.TurnBegan)] if self.seat is None else []
        return range(start, max(turns[-2:-1] if turns else moves, default=0))

    @property
    def last_secret(self) -> int:
        """The latest event from which the person learnt something that is theirs to remember; -1 if there is none."""
        return recollection(self._true, self.seat).last_secret if self.forgets else -1

    def _round_began(self) -> int:
        return max((n for n, _ in self._events(events.RoundBegan)), default=0)

    def _events(self, *sorts: type, since: int = 0) -> list[tuple[int, Any]]:
        lines = journal_of(self._true).lines(self.seat)
        return [(n, entry) for n, (entry, _) in enumerate(lines) if n >= since and isinstance(entry, sorts)]
