"""A loaded game and a game in progress. Every name here without an underscore is promised for good."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, Literal
from weakref import WeakValueDictionary

from interpreter.engine import Action, Machine, Playouts, Rules, records, replaying
from interpreter.knowledge import views
from interpreter.knowledge.display.legend import legend
from interpreter.knowledge.resampling import resample
from interpreter.spec import read_spec

if TYPE_CHECKING:
    import networkx

    from interpreter.api.batch import Batch


def load(
    spec: str | os.PathLike[str],
    players: int | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, object] | None = None,
) -> Game:
    """Load a spec by its path, or a shipped game by its name.

    Raises SpecError if the spec is at fault, and ValueError if it does not offer these players, variants or options.
    """
    return game_of(Rules(read_spec(spec), players, variants, options))


class Game:
    """A spec, loaded for a number of players, some variants and the values of its options. `load` makes one."""

    __slots__ = ("__weakref__", "_rules")

    def __init__(self, rules: Rules, /) -> None:
        self._rules = rules

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def players(self) -> int:
        return self._rules.players

    @property
    def variants(self) -> tuple[str, ...]:
        return self._rules.variants

    @property
    def options(self) -> dict[str, int]:
        """The value of every option, those left at their defaults included."""
        return self._rules.options.copy()

    @property
    def action_count(self) -> int:
        """Every action's id is below this."""
        return self._rules.action_count

    @property
    def graphs(self) -> dict[str, networkx.Graph[str]]:
        """The spec's graphs, frozen, with the values' names as nodes."""
        return {name: graph.network for name, graph in self._rules.model.graphs.items()}

    def start(self, seed: int | None = None, *, chance: Literal["auto", "manual"] = "auto") -> State:
        """A new game at its first decision, or with manual chance at its first pause. No seed means a fresh one."""
        return State(self._rules.start(seed, chance=chance))

    def replay(self, record: str) -> State:
        """The state at the end of a record, with every move checked.

        If the record was made with an earlier edition of a shipped game, the state's `game` is that edition.
        """
        return State(replaying.replay(self._rules, record))

    def playouts(self, games: int = 1000, seed: int | None = None) -> Playouts:
        """Play whole games with uniformly random moves, as fast as can be."""
        return self._rules.playouts(games, seed)

    def batch(self, size: int) -> Batch:
        """So many games, to be stepped together with NumPy arrays. Raises ValueError if they would be too large."""
        from interpreter.api.batch import Batch  # NumPy is slow to import

        return Batch(self._rules, size)

    def legend(self) -> dict[str, Any]:
        """What never changes, for whatever draws the game: its types, kinds, zones, variables, graphs and labels."""
        return legend(self._rules.model)

    def __repr__(self) -> str:
        return f"<Game {self._rules}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return game_of, (self._rules,)


class State:
    """A game in progress. `Game.start` makes one."""

    __slots__ = ("_machine",)

    def __init__(self, machine: Machine, /) -> None:
        self._machine = machine

    @property
    def game(self) -> Game:
        return game_of(self._machine.game)

    @property
    def seed(self) -> int | None:
        """What its chance is drawn from; None if chance is manual."""
        return self._machine.seed

    @property
    def decisions(self) -> int:
        """How many moves have been made."""
        return self._machine.decisions

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._machine.over

    @property
    def actor(self) -> int | None:
        """The seat that decides now; None once the game is over, and while chance is to be decided."""
        return self._machine.actor

    @property
    def scores(self) -> list[int]:
        """A score for each seat, as it stands."""
        return self._machine.scores

    @property
    def winners(self) -> list[int]:
        """The winning seats; empty until the game is over, and if nobody wins."""
        return self._machine.winners

    def legal_actions(self) -> list[Action]:
        """The actor's moves, in the order in which the spec offers them."""
        return self._machine.legal_actions()

    def apply(self, action: Action | str) -> None:
        """Make a move, given as an action or as its text, and run on to the next decision.

        Raises IllegalAction, leaving the state untouched, or SpecError if the spec faults, after which it is dead.
        """
        self._machine.apply(action)

    def chance_outcomes(self) -> list[tuple[str, int]]:
        """What chance may decide now, each with its weight; empty unless the game has stopped at chance."""
        return self._machine.chance_outcomes()

    def apply_chance(self, outcome: str | tuple[str, int]) -> None:
        """Decide chance, by an outcome's text or by an item of `chance_outcomes`. Raises IllegalAction."""
        self._machine.apply_chance(outcome)

    def view(self, seat: int | None) -> dict[str, Any]:
        """What a seat sees now and, under `memory`, what it remembers. None is a spectator."""
        return views.view(self._machine, seat)

    def log(self, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        """Every event from number `since` on, as a seat witnessed it. None is a spectator."""
        return views.log(self._machine, seat, since)

    def moves(self, seat: int | None) -> list[dict[str, Any]]:
        """The legal actions in words, with what each choice points at; empty unless the seat is to decide."""
        return views.moves(self._machine, seat)

    def resample(self, seat: int | None, rng: Random) -> State:
        """A state that the seat cannot tell from this one. It depends on `rng` and on what the seat has witnessed.

        Raises SpecError if the rules give so much away untold that no such state is found.
        """
        return State(resample(self._machine, seat, rng))

    def copy(self) -> State:
        """An independent, all-seeing state that will go on exactly as this one would, future chance included."""
        twin = _new(State)
        twin._machine = self._machine.copy()
        return twin

    def evaluate(self, expression: str) -> Any:
        """The value of an expression, with all in sight and `me` as the actor. Raises SpecError.

        Named values and pieces come back as their text, and lists as lists.
        """
        return self._machine.evaluate(expression)

    def record(self) -> str:
        """The game so far as JSON Lines, which `game.replay` reads."""
        return records.write(self._machine)

    __copy__ = copy

    def __repr__(self) -> str:
        return f"<State of {self._machine}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._machine,)


_new = object.__new__
_GAMES: WeakValueDictionary[Rules, Game] = WeakValueDictionary()


def game_of(rules: Rules) -> Game:
    """The public face of some rules: the same object for as long as anyone holds it."""
    return _GAMES.setdefault(rules, Game(rules))


def rules_of(game: Game) -> Rules:
    return game._rules


def machine_of(state: State) -> Machine:
    return state._machine
