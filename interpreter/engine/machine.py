"""Playing: the rules, which begin games, and the machine, which carries one game from pause to pause."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Integral
from random import Random, SystemRandom
from struct import Struct
from typing import Any, Literal

from interpreter.compiler.events import Event, decode
from interpreter.diagnostics import SpecError, counted
from interpreter.engine import lookup, queries, results
from interpreter.engine.actions import Action, IllegalAction
from interpreter.engine.chance import below
from interpreter.engine.loading import Loaded, Query
from interpreter.engine.position import Position, patched
from interpreter.engine.table import Table, with_table
from interpreter.ir.arithmetic import signed
from interpreter.language import ledger
from interpreter.runtime.registers import CELLS, CHANCE, OVER, OVERTIME, STATE, header, registers
from interpreter.runtime.sandbox import ANSWER, RESULT, Sandbox
from interpreter.spec import Spec

_SEED, _MANUAL, _TRACING, _HOLDING = map(header.address_of, ("seed", "manual", "tracing", "holding"))
_EVENT, _EVENTS_START, _OUTCOMES_START = map(registers.address_of, ("event", "events_start", "outcomes_start"))
_ACTOR, _START = CELLS + ledger.ACTOR, 8 * STATE
_outcome = Struct(f"3q{_START - 24}x2q").unpack_from  # the fault, the result, the outcomes' end, the top and the pause
_TALLY = registers.address_of("tally")


@dataclass(frozen=True)
class Playouts:
    """How many random games were played, and how many decisions they took in all."""

    games: int
    decisions: int


class Rules(Loaded):
    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.recipe,)

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    def start(self, seed: int | None = None, *, chance: Literal["auto", "manual"] = "auto") -> Machine:
        """A new game at its first decision, or with manual chance at its first pause. No seed means a fresh one."""
        if chance not in ("auto", "manual"):
            raise ValueError(f"chance is 'auto' or 'manual', not {chance!r}")
        seed = SystemRandom().getrandbits(63) if seed is None else _plain(seed)
        machine = Machine(self, seed if chance == "auto" else None)
        machine.advance()
        return machine

    def traced(self) -> Machine:
        """A new game that stops at chance, and keeps all that happens as its `events`."""
        machine = Machine(self, tracing=True)
        machine.advance()
        return machine

    def after(self, history: Iterable[int]) -> Machine:
        """A new game, with manual chance, that has been through these entries of a history."""
        machine = self.start(chance="manual")
        for entry in history:
            machine.step(entry)
        return machine

    def playouts(self, games: int = 1000, seed: int | None = None) -> Playouts:
        """Play whole games with uniformly random moves, as fast as can be."""
        sandbox, key = self.compiled.playouts, Random(_plain(seed)).getrandbits(64)
        played = decisions = 0

        def prepare() -> None:
            words = sandbox.words
            words[_SEED], words[ANSWER], words[RESULT], words[_TALLY] = signed(key), min(games, 2**62), played, 0

        while played < games:
            with sandbox.lock:
                if (fault := sandbox.call(0, prepare)) not in (0, OVERTIME):
                    raise self.blamed(self.compiled.unit.error(sandbox))
                played, decisions = sandbox.words[RESULT], decisions + sandbox.words[_TALLY]
            if fault:  # OVERTIME: too long for one call, so another game is played move by move in its place
                machine = self.start(key + played)
                machine.step_to_the_end(Random(key + played))
                played, decisions = played + 1, decisions + machine.decisions
        return Playouts(played, decisions)


def _plain(seed: Any) -> Any:
    """A NumPy integer as Python's own."""
    return int(seed) if isinstance(seed, Integral) else seed


def from_recipe(recipe: str) -> Rules:
    bundle, *chosen = json.loads(recipe)
    return Rules(Spec.from_bundle(bundle), *chosen)


@lru_cache(maxsize=32)
def _unpickle(recipe: str) -> Rules:
    """Each process compiles a game once, however many of its states arrive."""
    return from_recipe(recipe)


class Machine(Position):
    __slots__ = ("_fault", "history", "memo", "trace")

    game: Rules

    def __init__(self, game: Rules, seed: int | None = None, *, tracing: bool = False) -> None:
        """A game that has yet to `advance`. Without a seed, it stops at chance."""
        self.game = game
        self.block = patched(game.compiled.first_state, {_SEED: seed or 0, _MANUAL: seed is None, _TRACING: tracing})
        self.over, self.actor, self.offer, self.odds = False, None, [], None
        self.history: list[int] = []
        """An action as its id, and a chance outcome as the complement (~) of its code."""
        self.trace: list[int] | None = [] if tracing else None
        """The events that have not been drained, as compiled code wrote them."""
        self.memo: Any = None  # what `knowledge` has derived, which copies share until one of them moves on
        self._fault: SpecError | None = None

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
            id = lookup.find(self, action)
        self.history.append(id)
        self.advance(id)

    def advance(self, answer: int = 0, sandbox: Sandbox | None = None) -> None:
        """Run from the start or from a pause to the next pause."""
        sandbox = sandbox or self.game.compiled.stepping
        with sandbox.lock:
            memory, words, block = sandbox.bytes, sandbox.words, self.block
            memory[_START : _START + len(block)] = block
            words[ANSWER] = answer
            sandbox.main()
            fault, result, outcomes, top, pause = _outcome(memory)
            if not (fault and sandbox.recover(0)):
                if fault == OVERTIME:
                    return
                self.block = memory[_START : 8 * top].tobytes()
                if outcomes > words[_OUTCOMES_START]:
                    self.history += words[words[_OUTCOMES_START] : outcomes].tolist()
                if self.trace is not None:
                    self.trace += words[words[_EVENTS_START] : words[_EVENT]].tolist()
                if fault:
                    raise self._die(self.game.compiled.unit.error(sandbox))
                start = result >> 32
                codes = words[start : start + (result & 0xFFFFFFFF)].tolist()
                if pause > 0:
                    self.actor, self.offer, self.odds = words[_ACTOR], codes, None
                else:
                    self.actor, self.offer, self.odds = None, [], tuple(codes) if pause == CHANCE else None
                    self.over = pause == OVER
                return
        self.advance(answer, sandbox)  # it now has more memory

    def _die(self, fault: SpecError) -> SpecError:
        if fault.diagnostics[0].code == "endless-game":
            del self.history[self.decisions + self.draws :]  # that move was not made
        where = f"in the phase '{self.phase}'" if self.phase else "during setup"
        note = f"{where}, after {counted(self.decisions, 'decision')}"
        self._fault = self.game.blamed(
            SpecError(*(replace(each, notes=(*each.notes, note)) for each in fault.diagnostics))
        )
        self.offer, self.odds = [], None
        return self._fault

    def chance_outcomes(self) -> list[tuple[str, int]]:
        """What chance may decide now, each with its weight; empty unless the game has stopped at chance."""
        return [(self.game.model.outcomes[code], weight) for code, weight in Counter(self.odds or ()).items()]

    def apply_chance(self, outcome: str | tuple[str, int]) -> None:
        """Decide chance, by an outcome's text or by an item of `chance_outcomes`. Raises IllegalAction."""
        if self._fault:
            raise self._fault
        text = str(outcome[0] if isinstance(outcome, tuple | list) and outcome else outcome)
        self.step(~lookup.find_outcome(self, text))

    def step(self, entry: int) -> None:
        """Apply one entry of a history."""
        if entry >= 0 and entry not in self.offer:
            raise IllegalAction(f"'{self.game.action(entry)}' is not legal here")
        if entry < 0 and ~entry not in (self.odds or ()):
            raise IllegalAction(f"'{self.game.model.outcomes[~entry]}' is not a possible outcome here")
        self.history.append(entry)
        self.advance(entry if entry >= 0 else ~entry)

    def automate(self, seed: int) -> None:
        """Draw all further chance from a seed, beginning with any that is pending, and trace nothing more."""
        while odds := self.odds:
            self.step(~odds[below(seed, self.draws + 1, len(odds))])
        self.block, self.trace = patched(self.block, {_SEED: seed, _MANUAL: False, _TRACING: False}), None

    def step_to_the_end(self, rng: Random) -> None:
        while self.offer:
            self.step(self.offer[int(rng.random() * len(self.offer))])

    def arrange(self, table: Table) -> None:
        """Put another table in place of the present one, whatever the rules say."""
        self.block = with_table(self.game.compiled.layout, self.block, table)

    def hold(self, holding: bool) -> None:
        """Say whether to pause after set-up."""
        self.block = patched(self.block, {_HOLDING: holding})

    @property
    def events(self) -> list[Event]:
        """What has happened in a traced game since it was last drained."""
        return decode(self.trace or [], self.game.compiled.unit.sites)

    def drain(self) -> list[Event]:
        happened, self.trace = self.events, []
        return happened

    def untraced(self) -> Machine:
        """A copy that keeps no events, and nothing that was derived."""
        twin = self.copy()
        twin.block, twin.trace, twin.memo = patched(self.block, {_TRACING: False}), None, None
        return twin

    def choices(self, action: Action) -> tuple[Any, ...]:
        """The values of a legal action's choices."""
        return self.chosen(action.id)

    def copy(self) -> Machine:
        """An independent state that will go on exactly as this one would, future chance included."""
        twin = object.__new__(Machine)
        twin.game, twin.block, twin.history = self.game, self.block, self.history.copy()
        twin.over, twin.actor, twin.offer, twin.odds = self.over, self.actor, self.offer, self.odds
        twin.trace = None if self.trace is None else self.trace.copy()
        twin.memo = memo = self.memo
        if memo is not None:
            memo.shared = True
        twin._fault = self._fault
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Machine:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        block = patched(self.block, {_TRACING: False})
        return self.game, block, self.history, self.over, self.actor, self.offer, self.odds, self._fault

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.game, self.block, self.history, self.over, self.actor, self.offer, self.odds, self._fault = state
        self.trace = self.memo = None

    def __str__(self) -> str:
        now = "over" if self.over else "chance to decide" if self.actor is None else f"P{self.actor + 1} to act"
        return f"{self.game.name}: {counted(self.decisions, 'decision')}, {now}"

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
    def teams(self) -> list[str | None]:
        return results.teams(self)

    @property
    def winning_teams(self) -> list[str]:
        """Their names, if nobody else wins."""
        winners = self.winners
        sides = [team for seat, team in enumerate(self.teams if winners else ()) if seat in winners]
        return [] if None in sides else [name for name in self.game.model.teams if name in sides]

    @property
    def rating(self) -> str | None:
        return results.rating(self)

    @property
    def variables(self) -> dict[str, Any]:
        """The spec's variables that have no `per`, secret ones included."""
        model = self.game.model
        plain = (variable for variable in model.variables.values() if not variable.per)
        return {variable.name: queries.plain(model, variable.type, self.cell(variable.base)) for variable in plain}

    def evaluate(self, expression: str) -> Any:
        """The value of an expression, with all in sight and `me` as the actor. Raises SpecError.

        Named values and pieces come back as their text, and lists as lists.
        """
        return self.ask(self.game.query(expression), self.actor)

    def ask(self, query: Query, seat: int | None = None) -> Any:
        return queries.answer(self, query, seat)

    def check_invariants(self) -> None:
        queries.check_invariants(self)
