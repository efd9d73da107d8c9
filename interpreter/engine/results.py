"""Scores, winners, teams and ratings."""

from __future__ import annotations

from contextlib import suppress

from interpreter.diagnostics import SpecError
from interpreter.engine.position import Position
from interpreter.language.ledger import WINNERS
from interpreter.spec.lookup import entries


def parts(state: Position) -> list[dict[str, int]]:
    """For each seat, the points of finished rounds by part, and until the game is over those of the present round."""
    game = state.game
    banked = game.model.parts.items()
    seats = [{name: state.cell(part.base + seat) for name, part in banked} for seat in range(game.players)]
    if not state.over:
        for name, function in game.standing.items():
            for seat, points in enumerate(seats):
                # A part that can be evaluated only at the end of a round counts nothing before it.
                with suppress(SpecError):
                    points[name] += function(state.block, seat)
    return seats


def banked(state: Position) -> list[int]:
    """For each seat, the points of finished rounds."""
    return [state.cell(cell) for cell in state.game.model.ledger["score"].addresses]


def scores(state: Position) -> list[int]:
    if state.lost:
        return [0] * state.game.players
    return banked(state) if state.over else [sum(points.values()) for points in parts(state)]


def winners(state: Position) -> list[int]:
    game, named = state.game, state.cell(WINNERS)
    seats = list(range(game.players))
    if not state.over or state.lost:
        return []
    if named is not None:
        return [seat for seat in seats if named >> seat & 1]
    if game.model.cooperative:
        return seats
    if not game.model.parts:
        return []
    return _leaders(state)[0]


def deciding_tie_breaks(state: Position) -> list[tuple[str, dict[int, int]]]:
    """The tie-breaks that told some leaders apart, each with the values of those who were still level."""
    model = state.game.model
    if not state.over or state.lost or state.cell(WINNERS) is not None or model.cooperative or not model.parts:
        return []
    names = [name.text for name, _ in entries(state.game.document, "scoring", "tie_breaks")]
    return [
        (name, merit) for name, merit in zip(names, _leaders(state)[1], strict=False) if len(set(merit.values())) > 1
    ]


def _leaders(state: Position) -> tuple[list[int], list[dict[int, int]]]:
    game, tried = state.game, []
    merits = [-score if game.model.lowest_wins else score for score in scores(state)]
    seats = [seat for seat, merit in enumerate(merits) if merit == max(merits)]
    for tie_break in game.tie_breaks if len(seats) > 1 else ():
        tried.append(merit := {seat: tie_break(state.block, seat) for seat in seats})
        seats = [seat for seat in seats if merit[seat] == max(merit.values())]
    return seats, tried


def teams(state: Position) -> list[str | None]:
    """The team of each seat, secret or not."""
    game = state.game
    names = [None, *game.model.teams]
    return [names[game.team_of.function(state.block, seat) if game.team_of else 0] for seat in range(game.players)]


def rating(state: Position) -> str | None:
    """The words for the best score of a finished game, if the spec has ratings."""
    model = state.game.model
    if not state.over:
        return None
    best = (min if model.lowest_wins else max)(scores(state))
    bands = [low for low in model.ratings if low <= best]
    return model.ratings[max(bands)] if bands else None
