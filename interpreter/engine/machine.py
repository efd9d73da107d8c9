"""One game in progress: plain data, and the compiled function that carries it from pause to pause."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from interpreter.compiler import explain_fault
from interpreter.compiler.asks import endless
from interpreter.compiler.events import Event
from interpreter.compiler.generator import MASK, below
from interpreter.diagnostics import SpecError, counted, limits
from interpreter.engine import queries, records, refusals, results
from interpreter.engine.actions import Action, IllegalAction
from interpreter.language.layout import (
    ACTOR,
    AT,
    CELLS,
    DECISIONS,
    DRAWS,
    ENDING,
    HISTORY,
    IS_OVER,
    ODDS,
    PHASE,
    ROUND,
    SEED,
    Data,
)

if TYPE_CHECKING:
    from interpreter.engine.rules import Query, Rules

_DISCARD = deque[Event](maxlen=0).append
_MOST_DECISIONS = limits.DECISIONS


class Machine:
    __slots__ = ("_emit", "_fault", "_run", "data", "events", "game", "memo", "offer")

    def __init__(self, game: Rules, data: Data, events: list[Event] | None = None) -> None:
        """A machine that has yet to `advance`. It draws its own chance if the data has a seed."""
        self.game = game
        self.data = data
        self.offer: list[int] = []
        self.events = events
        self.memo: Any = None  # what `knowledge` has worked out, which copies share until one of them moves on
        self._fault: SpecError | None = None
        self._emit: Callable[[Event], None] = _DISCARD if events is None else events.append
        self._run = game.compiled.traced if data[CELLS][SEED] is None else game.compiled.seeded

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.data[0][IS_OVER]  # type: ignore[no-any-return]

    @property
    def actor(self) -> int | None:
        """The seat that decides now; None once the game is over, and while chance is to be decided."""
        return self.data[0][ACTOR]  # type: ignore[no-any-return]

    def legal_actions(self) -> list[Action]:
        """The actor's moves, in the order in which the spec offers them."""
        if self._fault:
            raise self._fault
        return [*map(self.game.action, self.offer)]

    def apply(self, action: Action | str) -> None:
        """Make a move, given as an action or as its text, and run on to the next decision.

        Raises IllegalAction, leaving the state untouched, or SpecError if the spec faults, after which it is dead.
        """
        if not (isinstance(action, Action) and (id := action.id) in self.offer and self.game.action(id) is action):
            if self._fault:
                raise self._fault
            id = refusals.find(self, action)
        data = self.data
        cells = data[0]
        if cells[DECISIONS] >= _MOST_DECISIONS:
            raise self._die(SpecError(endless(self.game.compiled.asks[cells[AT]])))
        cells[DECISIONS] += 1
        data[HISTORY].append(id)
        try:
            self.offer = self._run(data, id, self._emit)
        except Exception as error:
            raise self._die(error) from None

    def advance(self, choice: int | None = None) -> None:
        """Run from the start, or from a pause that is not a decision."""
        try:
            self.offer = self._run(self.data, choice, self._emit)
        except Exception as error:
            raise self._die(error) from None

    def _die(self, error: Exception) -> Exception:
        fault = explain_fault(error)
        if fault is None:
            return error
        where = f"in the phase '{self.phase}'" if self.phase else "during setup"
        note = f"{where}, after {counted(self.decisions, 'decision')}"
        self._fault = SpecError(*(replace(each, notes=(*each.notes, note)) for each in fault.diagnostics))
        self.offer = []
        self.data[CELLS][ODDS] = None
        return self._fault

    @property
    def odds(self) -> tuple[int, ...] | None:
        codes: tuple[int, ...] | None = self.data[CELLS][ODDS]
        return codes

    def chance_outcomes(self) -> list[tuple[str, int]]:
        """What chance may decide now, each with its weight; empty unless the game has stopped at chance."""
        return [(self.game.model.outcomes[code], weight) for code, weight in Counter(self.odds or ()).items()]

    def apply_chance(self, outcome: str | tuple[str, int]) -> None:
        """Decide chance, by an outcome's text or by an item of `chance_outcomes`. Raises IllegalAction."""
        if self._fault:
            raise self._fault
        text = str(outcome[0] if isinstance(outcome, tuple | list) and outcome else outcome)
        self._decide(refusals.find_outcome(self, text))

    def _decide(self, code: int) -> None:
        self.data[CELLS][DRAWS] += 1
        self.data[HISTORY].append(~code)
        self.advance(code)

    def step(self, entry: int) -> None:
        """Apply one entry of a history."""
        if entry >= 0:
            action = self.game.action(entry)
            if entry not in self.offer:
                raise IllegalAction(f"'{action}' is not legal here")
            self.apply(action)
        elif ~entry in (self.odds or ()):
            self._decide(~entry)
        else:
            raise IllegalAction(f"'{self.game.model.outcomes[~entry]}' is not a possible outcome here")

    def automate(self, seed: int) -> None:
        """Draw all further chance from a seed, beginning with any that is pending, and trace nothing more."""
        cells = self.data[CELLS]
        cells[SEED] = seed & MASK
        while odds := self.odds:
            code = odds[below(cells, len(odds))]
            cells[DRAWS] -= 1  # both `below` and `_decide` count the draw
            self._decide(code)
        self._run, self._emit, self.events = self.game.compiled.seeded, _DISCARD, None

    def play_out(self, rng: Random) -> None:
        """Finish the game with uniformly random moves, keeping no history."""
        if self._fault:
            raise self._fault
        if self.odds:
            self.automate(rng.getrandbits(64))
        if not self.over:
            try:
                self.offer = self.game.compiled.random(self.data, rng.random)
            except Exception as error:
                raise self._die(error) from None

    def inspect(self, id: int) -> tuple[tuple[Any, ...], int | None]:
        """The values of a move's choices as far as they can be made, and which of its conditions then fails."""
        inspector = self.game.compiled.inspector(self.data[CELLS][AT])
        try:
            found: tuple[tuple[Any, ...], int | None] = inspector(self.data, id)
        except (SpecError, TypeError, ZeroDivisionError):
            # Listing the legal moves may have ruled this one out by a later condition, before an earlier could fault.
            return (None,) * len(self.game.actions.form(id).fields), None
        return found

    def choices(self, action: Action) -> tuple[Any, ...]:
        """The values of a legal action's choices."""
        return self.inspect(action.id)[0]

    def copy(self) -> Machine:
        """An independent state that will go on exactly as this one would, future chance included."""
        twin = object.__new__(Machine)
        twin.game = self.game
        twin.data = [*map(list.copy, self.data)]
        twin.offer = self.offer
        twin.memo = memo = self.memo
        if memo is not None:
            memo.shared = True
        twin._fault = self._fault
        twin._run = self._run
        if self.events is None:
            twin.events, twin._emit = None, _DISCARD
        else:
            twin.events = self.events.copy()
            twin._emit = twin.events.append
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Machine:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        return self.game, self.data, self.offer, self._fault

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Machine.__init__(self, *state[:2])
        self.offer, self._fault = state[2:]

    def __str__(self) -> str:
        now = "over" if self.over else "chance to decide" if self.actor is None else f"P{self.actor + 1} to act"
        return f"{self.game.name}: {counted(self.decisions, 'decision')}, {now}"

    @property
    def history(self) -> list[int]:
        return self.data[HISTORY]

    @property
    def decisions(self) -> int:
        return int(self.data[CELLS][DECISIONS])

    @property
    def seed(self) -> int | None:
        seed: int | None = self.data[CELLS][SEED]
        return seed

    @property
    def round(self) -> int:
        return int(self.data[CELLS][ROUND])

    @property
    def phase(self) -> str | None:
        index = self.data[CELLS][PHASE]
        return None if index is None else str(self.game.model.phases[index])

    @property
    def ending(self) -> str | None:
        index = self.data[CELLS][ENDING]
        return None if index is None else str(self.game.model.endings[index].name)

    @property
    def lost(self) -> bool:
        index = self.data[CELLS][ENDING]
        return index is not None and bool(self.game.model.endings[index].lost)

    @property
    def parts(self) -> list[dict[str, int]]:
        return results.parts(self)

    @property
    def scores(self) -> list[int]:
        """A score for each seat, as it stands."""
        return results.scores(self)

    @property
    def winners(self) -> list[int]:
        """The winning seats; empty until the game is over, and if nobody wins."""
        return results.winners(self)

    @property
    def rating(self) -> str | None:
        return results.rating(self)

    @property
    def variables(self) -> dict[str, Any]:
        """The spec's variables that have no `per`, secret ones included."""
        model, cells = self.game.model, self.data[CELLS]
        plain = (variable for variable in model.variables.values() if not variable.per)
        return {variable.name: queries.plain(model, variable.type, cells[variable.base]) for variable in plain}

    def evaluate(self, expression: str) -> Any:
        """The value of an expression, with all in sight and `me` as the actor. Raises SpecError.

        Named values and pieces come back as their text, and lists as lists.
        """
        return self.ask(self.game.query(expression), self.actor)

    def ask(self, query: Query, seat: int | None = None) -> Any:
        return queries.answer(self, query, seat)

    def check_invariants(self) -> None:
        queries.check_invariants(self)

    def record(self) -> str:
        """The game so far as JSON Lines, which `game.replay` reads."""
        return records.write(self)
