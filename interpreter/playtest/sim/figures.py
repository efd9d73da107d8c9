"""Every figure that a simulation gives: its name, its words, and what one game adds to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Literal, NamedTuple

from interpreter.engine import Query, Rules
from interpreter.knowledge.wording import Wording
from interpreter.language.types import Ratio, Truth
from interpreter.playtest.sim.plan import Version
from interpreter.playtest.sim.play import STAGES, Outcome

Reading = tuple[int, int]  # an amount and its weight
Kind = Literal["rate", "mean", "count"]  # a count is a mean that cannot be negative
Who = int | str | None  # a seat, an agent, or the whole table

HALFWAY = 50
NO_ENDING = "played_out"
_FRACTION = 10**12  # a measure that is a fraction is counted in these, so that its sums stay whole


class Key(NamedTuple):
    """`figure` is the name that --expect and --json use; `name` says which part, ending, action or measure."""

    figure: str
    name: str = ""
    who: Who = None

    @property
    def indexes(self) -> list[str]:
        names = measure_names(self.name) if self.figure == "measure" else [self.name]
        return [each for each in (*names, who_text(self.who)) if each]

    def __str__(self) -> str:
        return f"{self.figure}[{', '.join(self.indexes)}]" if self.indexes else self.figure


def measure_names(name: str) -> list[str]:
    """A measure's name as it is written, and then the value, if it has `per`."""
    written, _, rest = name.partition("[")
    return [written, rest[:-1]] if rest else [written]


@dataclass(frozen=True)
class Figure:
    key: Key
    kind: Kind
    label: str  # in a table
    subject: str  # in a sentence
    read: Callable[[Outcome], Reading]


def who_text(who: Who) -> str:
    return f"P{who + 1}" if isinstance(who, int) else who or ""


def has_rivals(game: Rules) -> bool:
    return game.players > 1 and not game.model.cooperative


def figures(version: Version) -> dict[Key, Figure]:
    """A version's figures, the most telling first."""
    game, words = version.game, Wording(version.game.model)
    whos: list[Who] = [None, *range(game.players), *dict.fromkeys(version.agents if version.mixed else ())]
    found = [*_wins(game, whos, words), *_scores(game, whos), *_endings(game, words), *_PACE]
    found += [*_parts(game, whos, words), *_measures(game, whos, words), *_actions(game, words), *_lead(game)]
    return {figure.key: figure for figure in found}


def _seats(who: Who, players: int) -> Callable[[Outcome], Sequence[int]]:
    if isinstance(who, str):
        return lambda game: [seat for seat, name in enumerate(game.agents) if name == who]
    seats = range(players) if who is None else [who]
    return lambda game: seats


def _over(seats: Callable[[Outcome], Sequence[int]], value: Callable[[Outcome, int], int]) -> Callable[..., Reading]:
    """The mean of something over a game's seats."""

    def read(game: Outcome) -> Reading:
        chosen = seats(game)
        return sum([value(game, seat) for seat in chosen]), len(chosen)

    return read


def _whose(who: Who) -> str:
    return "the" if who is None else f"{who_text(who)}'s"


def _wins(game: Rules, whos: list[Who], words: Wording) -> Iterator[Figure]:
    rivals, whole = has_rivals(game), lcm(*range(1, game.players + 1))

    def wins(who: Who) -> Callable[[Outcome], Reading]:
        seats = _seats(who, game.players)

        def read(played: Outcome) -> Reading:
            chosen = seats(played)
            return sum([played.win(seat, whole) for seat in chosen]), len(chosen) * whole

        return read

    def team(name: str) -> Figure:
        def read(played: Outcome) -> Reading:
            return (played.win(played.teams.index(name), whole), whole) if name in played.teams else (0, 0)

        label = f"team {words.label(name)}"
        return Figure(Key("team_win_rate", name), "rate", label, f"the win rate of {label}", read)

    yield from map(team, game.model.teams if rivals else ())
    for who in whos[1:] if rivals else whos:
        yield Figure(
            Key("win_rate", who=who), "rate", "wins" if rivals else "not lost", f"{_whose(who)} win rate", wins(who)
        )
    if rivals:
        yield Figure(
            Key("draw_rate"), "rate", "draws (nobody wins)", "the share of draws", lambda g: (not g.winners, 1)
        )
        subject = "the share of games with a shared win"
        yield Figure(Key("shared_win_rate"), "rate", "shared wins", subject, lambda g: (g.winning_sides > 1, 1))


def _scores(game: Rules, whos: list[Who]) -> Iterator[Figure]:
    def score(played: Outcome, seat: int) -> int:
        return played.scores[seat]

    def lead(who: Who) -> Callable[[Outcome], Reading]:
        own = _over(_seats(who, game.players), score)

        def read(played: Outcome) -> Reading:
            points, seats = own(played)
            return points * game.players - sum(played.scores) * seats, seats * game.players

        return read

    for who in whos:
        subject = f"{_whose(who)} mean score"
        yield Figure(Key("mean_score", who=who), "mean", "score", subject, _over(_seats(who, game.players), score))
    for who in whos[1:] if has_rivals(game) and game.model.parts else ():
        yield Figure(
            Key("mean_lead", who=who), "mean", "lead in points", f"{_whose(who)} lead over the table's mean", lead(who)
        )


def _parts(game: Rules, whos: list[Who], words: Wording) -> Iterator[Figure]:
    def part(name: str, who: Who) -> Figure:
        read = _over(_seats(who, game.players), lambda played, seat: played.parts[seat][name])
        label = words.label(name)
        return Figure(Key("mean_part", name, who), "mean", label, f"{_whose(who)} score for '{label}'", read)

    return (part(name, who) for name in game.model.parts for who in whos)


def _endings(game: Rules, words: Wording) -> Iterator[Figure]:
    def ending(name: str | None) -> Figure:
        label = "played to the end" if name is None else words.label(name)
        subject = f"the share of games {label}" if name is None else f"the share of games that end by '{label}'"
        return Figure(Key("ending_rate", name or unnamed), "rate", label, subject, lambda g: (g.ending == name, 1))

    def rating(text: str) -> Figure:
        subject = f"the share of games rated '{text}'"
        return Figure(Key("rating_rate", text), "rate", text, subject, lambda g: (g.rating == text, 1))

    names = [each.name for each in game.model.endings]
    unnamed = NO_ENDING
    while unnamed in names:
        unnamed += "_"
    yield from map(ending, [*names, None])
    yield from (rating(game.model.ratings[low]) for low in sorted(game.model.ratings))


_PACE = (
    Figure(Key("mean_decisions"), "count", "decisions a game", "the length in decisions", lambda g: (g.decisions, 1)),
    Figure(
        Key("mean_choices"),
        "count",
        "choices a decision",
        "the number of choices a decision",
        lambda g: (g.choices, g.decisions),
    ),
    Figure(Key("forced_rate"), "rate", "forced moves", "the share of forced moves", lambda g: (g.forced, g.decisions)),
)


def _actions(game: Rules, words: Wording) -> Iterator[Figure]:
    def action(name: str) -> Iterator[Figure]:
        label = words.label(name)
        subject = f"the use of '{label}' in a game"
        yield Figure(Key("mean_uses", name), "count", label, subject, lambda g: (g.uses.get(name, 0), 1))
        subject = f"the share of '{label}' among the moves"
        yield Figure(Key("action_rate", name), "rate", label, subject, lambda g: (g.uses.get(name, 0), g.decisions))

    for name in dict.fromkeys(form.name for form in game.model.forms):
        yield from action(name)


def _measures(game: Rules, whos: list[Who], words: Wording) -> Iterator[Figure]:
    def measure(name: str, query: Query, who: Who) -> Figure:
        seats = _seats(who, game.players if query.per_seat else 1)
        unit = _FRACTION if isinstance(query.type, Ratio) else 1

        def read(played: Outcome) -> Reading:
            values = played.measures[name]
            amounts = [round(values[seat] * unit) for seat in seats(played) if values[seat] is not None]
            return sum(amounts), len(amounts) * unit

        label = ": ".join(map(words.label, measure_names(name)))
        kind: Kind = "rate" if isinstance(query.type, Truth) else "mean"
        return Figure(Key("measure", name, who), kind, label, f"{_whose(who)} measure '{label}'", read)

    for name, query in game.measures.items():
        yield from (measure(name, query, who) for who in (whos if query.per_seat else [None]))


def _lead(game: Rules) -> Iterator[Figure]:
    sign, whole = -1 if game.model.lowest_wins else 1, lcm(*range(1, game.players + 1))

    def leader_wins(scores: list[int], played: Outcome) -> Reading:
        best = min(scores) if game.model.lowest_wins else max(scores)
        leaders = {side for side, score in zip(played.sides, scores, strict=True) if score == best}
        return (played.win(scores.index(best), whole), whole) if len(leaders) == 1 else (0, 0)

    def margin(scores: list[int], played: Outcome) -> Reading:
        (first, side), *rest = sorted(zip([sign * score for score in scores], played.sides, strict=True), reverse=True)
        return next(((first - score, 1) for score, other in rest if other != side), (0, 0))

    def at(stage: int, name: str, kind: Kind, what: str, read: Callable[[list[int], Outcome], Reading]) -> Figure:
        when = "at halfway" if stage == HALFWAY else f"at {stage}%"
        key, subject = Key(name, str(stage)), f"the {what} {when}".replace("leader wins", "leader's chance of winning")
        return Figure(
            key, kind, f"{what} {when}", subject, lambda g: read(g.standings[stage], g) if g.standings else (0, 0)
        )

    for stage in STAGES if game.model.parts else ():
        if has_rivals(game):
            yield at(stage, "leader_win_rate", "rate", "leader wins", leader_wins)
            yield at(stage, "mean_margin", "count", "leader's margin", margin)
        else:
            yield at(stage, "mean_standing", "mean", "score", lambda scores, _: (sum(scores), len(scores)))


def by_score(game: Rules) -> bool:
    """Whether a player's result is the score, and not a share of the win."""
    return bool(game.model.parts) and not has_rivals(game)
