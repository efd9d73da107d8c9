"""What is certain to hold of every play of a game, for a framework that wants it declared.

A small game is walked to all of its ends, and its traits are exact. Those of any other are read off the spec, and
where that proves nothing the weaker thing is claimed.
"""

from dataclasses import dataclass, replace

from interpreter.adapters.returns import returns
from interpreter.compiler.observations.bounds import score_bounds
from interpreter.diagnostics import SpecError, limits
from interpreter.engine import Machine, Rules
from interpreter.language.ledger import DECISIONS
from interpreter.language.program import Program, Roll, Shuffle, Store, walk

# A walk is given up at any of these. The first two tell most large games within one play.
_PLAYS, _DEPTH, _MOVES = 1_000_000, 200, 20_000
_MANY_DRAWS = 2**30  # no limit holds them, and a framework adds this to the decisions in a 32-bit integer


@dataclass(frozen=True)
class Traits:
    has_chance: bool
    hides_nothing: bool
    lowest: float  # bounds on a seat's return
    highest: float
    total: float | None  # the sum of the returns, if it is always the same
    identical: bool  # whether all seats always have the same return
    decisions: int  # bounds on one play
    draws: int


def traits_of(game: Rules) -> Traits:
    traits, survey = _read_off(game.program), _Walk()
    try:
        decisions, draws = survey.longest(game.start(chance="manual"))
    except (_TooLarge, SpecError):
        # A fault of the spec is reported by the play that reaches it.
        return traits
    ends = survey.ends
    totals = {sum(end) for end in ends}
    return replace(
        traits,
        lowest=min(map(min, ends)),
        highest=max(map(max, ends)),
        total=totals.pop() if len(totals) == 1 else None,
        identical=all(len(set(end)) == 1 for end in ends),
        decisions=decisions,
        draws=draws,
    )


def course_of(state: Machine) -> list[object]:
    """The variables, and where in the rules the game waits; not how many moves it took to come there."""
    return [*state.pending, *(value for cell, value in enumerate(state.table().cells) if cell != DECISIONS)]


class _TooLarge(Exception):
    pass


class _Walk:
    def __init__(self) -> None:
        self.ends: set[tuple[float, ...]] = set()  # the returns found so far
        self._lengths: dict[object, tuple[int, int]] = {}
        self._moves = 0

    def longest(self, state: Machine, depth: int = 0, plays: int = 1) -> tuple[int, int]:
        """The most decisions and the most chance outcomes that can follow. `plays` multiplies the choices so far."""
        position = state.situation(), state.decisions
        if position in self._lengths:
            return self._lengths[position]
        if state.over:
            self.ends.add(tuple(returns(state)))
            return self._lengths.setdefault(position, (0, 0))
        odds = state.odds
        entries = state.offer if odds is None else [~code for code in set(odds)]
        self._moves += len(entries)
        if plays * len(entries) > _PLAYS or depth > _DEPTH or self._moves > _MOVES:
            raise _TooLarge
        decisions = draws = 0
        for entry in entries:
            child = state.copy()
            child.step(entry)
            later = self.longest(child, depth + 1, plays * len(entries))
            decisions, draws = max(decisions, later[0]), max(draws, later[1])
        return self._lengths.setdefault(position, (decisions + (odds is None), draws + (odds is not None)))


def _read_off(program: Program) -> Traits:
    model, steps = program.model, list(walk(program.steps))
    has_chance = any(isinstance(step, Shuffle | Roll) for step in steps)
    hides_something = (
        model.simultaneous
        or any(form.secret for form in model.forms)
        or any(sort.has_faces for sort in model.piece_types.values())
        or any(family.seen_by != "everyone" for family in (*model.zones.values(), *model.variables.values()))
    )
    if model.parts:
        lowest, highest = score_bounds(program)
        if model.lowest_wins:
            lowest, highest = -highest, -lowest
        total = None
        identical = not any(part.params[0] in part.expr.free for part in program.parts.values())
    else:
        lowest, highest = -1, 1
        duel = model.players == 2 and not model.cooperative and not any(ending.lost for ending in model.endings)
        total = 0.0 if duel else None
        named = any(isinstance(step, Store) and step.target.variable is model.ledger["winners"] for step in steps)
        identical = model.cooperative and not named
    return Traits(
        has_chance,
        not hides_something,
        float(lowest),
        float(highest),
        total,
        identical or model.players == 1,
        limits.DECISIONS,
        _MANY_DRAWS if has_chance else 0,
    )
