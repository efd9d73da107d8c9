"""Playing one game of a simulation, exactly as `rules-run` plays it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from interpreter.agents.deciding import AgentError, decide
from interpreter.agents.names import make_agent
from interpreter.diagnostics import SpecError
from interpreter.engine import Machine
from interpreter.playtest.sim.plan import Version

_USUAL_GAMES = (1000, 500, 200, 100)
_USUAL_DECISIONS = 20_000  # in a whole run, when strategies make them


@dataclass(frozen=True)
class Fault:
    code: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.file else ""


@dataclass(slots=True)
class Outcome:
    """What came of a game. If it has a `fault`, the fields from `scores` on are empty."""

    number: int
    agents: tuple[str, ...]
    fault: Fault | None = None
    history: list[int] = field(default_factory=list)
    decisions: int = 0
    choices: int = 0  # legal moves, summed over the decisions
    forced: int = 0  # decisions with one legal move
    uses: Counter[str] = field(default_factory=Counter)
    scores: list[int] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    parts: list[dict[str, int]] = field(default_factory=list)
    ending: str | None = None
    rating: str | None = None
    measures: dict[str, list[Any]] = field(default_factory=dict)  # one value, or one for each seat
    failed_measures: dict[str, Fault] = field(default_factory=dict)


def play(version: Version, number: int, offered: set[int]) -> Outcome:
    """Play a game to its end or its fault, adding to `offered` the id of each action that was ever legal."""
    game, seed = version.game, version.seed_of(number)
    outcome = Outcome(number, version.seating(number))
    # New for each game, or one that remembers would play differently as the games were shared out differently.
    agents = [make_agent(name, game) for name in outcome.agents]
    widths, names = [], []
    try:
        state = game.start(seed=seed)
        outcome.history = state.history
        while (actor := state.actor) is not None:
            offered.update(state.offer)
            widths.append(len(state.offer))
            action = decide(agents[actor], state, seed)
            names.append(action.name)
            state.apply(action)
        outcome.scores, outcome.winners, outcome.parts = state.scores, state.winners, state.parts
    except Exception as error:
        outcome.fault = _fault(error)
    else:
        outcome.ending, outcome.rating = state.ending, state.rating
        _measure(state, outcome)
    outcome.decisions, outcome.choices, outcome.forced = len(names), sum(widths), widths.count(1)
    outcome.uses.update(names)
    return outcome


def _measure(state: Machine, outcome: Outcome) -> None:
    for name, query in state.game.measures.items():
        seats = range(state.game.players if query.per_seat else 1)
        try:
            outcome.measures[name] = [state.ask(query, seat) for seat in seats]
        except SpecError as error:
            outcome.measures[name] = [None] * len(seats)
            outcome.failed_measures[name] = _fault(error)


def _fault(error: Exception) -> Fault:
    if isinstance(error, AgentError):
        return Fault("agent-error", str(error))
    if not isinstance(error, SpecError):
        return Fault("internal-error", f"rules-run itself failed, with {type(error).__name__}: {error}")
    first = error.diagnostics[0]
    return Fault(first.code, first.message, first.span.file, first.span.line, first.span.column)


def usual_games(version: Version) -> int:
    """How many games to play unless told. It goes by no clock, so that a command gives the same results everywhere."""
    thinkers = set(version.agents) - {"random"}
    if not thinkers:
        return _USUAL_GAMES[0]
    if not thinkers <= version.game.program.strategies.keys():
        return _USUAL_GAMES[-1]
    length = play(replace(version, seed=0), 0, set()).decisions
    return next((games for games in _USUAL_GAMES if games * length <= _USUAL_DECISIONS), _USUAL_GAMES[-1])


def course(version: Version, outcome: Outcome) -> tuple[object, ...]:
    """A game's moves, chance and result, in terms that hold from one version to another."""
    action, chance = version.game.action, version.game.model.outcomes
    steps = [str(action(entry)) if entry >= 0 else chance[~entry] for entry in outcome.history]
    return steps, outcome.scores, outcome.winners, outcome.fault is None
