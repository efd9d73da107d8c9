"""Playing one game of a simulation, exactly as `rules-run` plays it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from interpreter.agents.deciding import AgentError, chance_key, decide
from interpreter.agents.learned import Learned
from interpreter.agents.names import make_agent, parts_of
from interpreter.agents.random_agent import pick
from interpreter.agents.seat import Agent
from interpreter.diagnostics import SpecError
from interpreter.engine import Machine, Rules
from interpreter.engine.matches import Match, play_match, replay_match
from interpreter.engine.networks import Network
from interpreter.playtest.sim.plan import LEARNED, Version
from interpreter.spec import Sequence
from interpreter.spec.lookup import section, word

STAGES = range(10, 100, 10)  # percentages of a game's decisions, at which the scores are noted
_LIST = r"\[((?!\bfor\b).)*\]"  # written out, in quotes
_GAMES_A_TRAINING = 500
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
    offers: list[int] = field(default_factory=list)  # by pick
    takes: list[int] = field(default_factory=list)  # for each seat in turn, by pick
    scores: list[int] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    teams: list[str | None] = field(default_factory=list)  # by seat
    sides: list[int] = field(default_factory=list)  # by seat: the first of the seats that win or lose with it
    winning_sides: int = 0
    parts: list[dict[str, int]] = field(default_factory=list)
    ending: str | None = None
    rating: str | None = None
    standings: dict[int, list[int]] = field(default_factory=dict)  # the scores, by stage
    measures: dict[str, list[Any]] = field(default_factory=dict)  # one value, or one for each seat
    failed_measures: dict[str, Fault] = field(default_factory=dict)

    def win(self, seat: int, whole: int) -> int:
        """A seat's share of a `whole` win. Rivals who win together split it, and partners each have all of it."""
        return whole // self.winning_sides if seat in self.winners else 0


def play(version: Version, number: int, offered: set[str], covered: set[int]) -> Outcome:
    """Play a game to its end or its fault.

    It adds to `offered` each action that was ever legal, and to `covered` each of the model's branches that it came to.
    """
    game, seed = version.game, version.seed_of(number)
    outcome = Outcome(number, version.seating(number))
    names = version.players(number)
    # New for each game, or one that remembers would play differently as the games were shared out differently.
    agents = [] if _are_native(game, names) else [make_agent(name, game) for name in names]
    try:
        if not agents:
            match = _play_natively(game, names, seed)
            outcome.history, state = match.state.history, match.state
            _take_note(match, outcome, offered, covered)
            if match.fault:
                raise match.fault
        else:
            try:
                state = _play_by_moves(game, agents, outcome, seed)
            finally:
                _take_note(match := replay_match(game, seed, outcome.history), outcome, offered, covered)
        outcome.scores, outcome.winners, outcome.parts = state.scores, state.winners, state.parts
        outcome.teams, outcome.sides = (teams := state.teams), sides_of(state, teams)
        outcome.winning_sides = len({outcome.sides[seat] for seat in outcome.winners})
        if match.stride:
            length = state.decisions
            outcome.standings = {stage: match.scores_near(-(-length * stage // 100)) for stage in STAGES}
    except Exception as error:
        outcome.fault = _fault(error)
    else:
        outcome.ending, outcome.rating = state.ending, state.rating
        _measure(state, outcome)
    for id, uses in Counter([entry for entry in outcome.history if entry >= 0]).items():
        outcome.uses[game.action(id).name] += uses
        outcome.decisions += uses
    return outcome


def _are_native(game: Rules, names: tuple[str, ...]) -> bool:
    return all(
        name == "random" or (name != "search" if name in game.program.strategies else _learner(game, name))
        for name in names
    )


def _learner(game: Rules, name: str) -> Learned | None:
    agent = make_agent(name, game) if parts_of(name)[0] == LEARNED else None
    return agent if isinstance(agent, Learned) else None


def _play_natively(game: Rules, names: tuple[str, ...], seed: int) -> Match:
    return play_seated(game, [learner.network if (learner := _learner(game, name)) else name for name in names], seed)


def play_seated(game: Rules, seating: list[str | Network], seed: int) -> Match:
    """A game between `random`, strategies and networks."""

    def at_random(seat: int, decisions: int, legal: list[int]) -> int:
        return pick(legal, Random(chance_key(seed, seat, decisions)))

    return play_match(game, [None if each == "random" else each for each in seating], seed, at_random)


def _play_by_moves(game: Rules, agents: list[Agent], outcome: Outcome, seed: int) -> Machine:
    state = game.start(seed=seed)
    outcome.history = state.history
    while (actor := state.actor) is not None:
        state.apply(decide(agents[actor], state, seed))
    return state


def _take_note(match: Match, outcome: Outcome, offered: set[str], covered: set[int]) -> None:
    outcome.choices, outcome.forced = match.choices, match.forced
    outcome.offers, outcome.takes = match.offers, match.takes
    offered.update([form.name for form in match.offered])
    covered.update(match.reached)


def sides_of(state: Machine, teams: list[str | None]) -> list[int]:
    """In a game without teams, the winners whom an ending lists one by one, as in `[P1, P3]`, are partners too."""
    game = state.game
    if game.model.cooperative:
        return [0] * game.players
    endings = section(game.document, "end")
    ending = section(endings, state.ending) if endings and state.ending and not game.model.teams else None
    if ending and (isinstance(ending.get("winners"), Sequence) or re.fullmatch(_LIST, word(ending, "winners"))):
        winners = state.winners
        return [winners[0] if seat in winners else seat for seat in range(game.players)]
    return [seat if team is None else teams.index(team) for seat, team in enumerate(teams)]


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
    if not _are_native(version.game, version.agents):
        return _USUAL_GAMES[-1]
    if not thinkers <= version.game.program.strategies.keys():
        return _GAMES_A_TRAINING * max(2, version.trainings)
    length = play(replace(version, seed=0), 0, set(), set()).decisions
    return next((games for games in _USUAL_GAMES if games * length <= _USUAL_DECISIONS), _USUAL_GAMES[-1])


def course(version: Version, outcome: Outcome) -> tuple[object, ...]:
    """A game's moves, chance and result, in terms that hold from one version to another."""
    action, chance = version.game.action, version.game.model.outcomes
    texts = {entry: str(action(entry)) if entry >= 0 else chance[~entry] for entry in set(outcome.history)}
    return [*map(texts.__getitem__, outcome.history)], outcome.scores, outcome.winners, outcome.fault is None
