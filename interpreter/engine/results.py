"""Scores, winners and ratings."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from interpreter.compiler import explain_fault
from interpreter.diagnostics import SpecError
from interpreter.language.layout import CELLS, WINNERS

if TYPE_CHECKING:
    from interpreter.engine.machine import Machine


def parts(machine: Machine) -> list[dict[str, int]]:
    """For each seat, the points of finished rounds by part, and until the game is over those of the present round."""
    game, cells = machine.game, machine.data[CELLS]
    seats = [{name: cells[part.base + seat] for name, part in game.model.parts.items()} for seat in range(game.players)]
    if not machine.over:
        for name, function in game.standing.items():
            for seat, points in enumerate(seats):
                # A part that can be worked out only at the end of a round counts nothing before it.
                with suppress(SpecError, TypeError, ZeroDivisionError):
                    points[name] += function(machine.data, seat)
    return seats


def scores(machine: Machine) -> list[int]:
    game = machine.game
    if machine.lost:
        return [0] * game.players
    if machine.over:
        totals = game.model.ledger["score"].addresses
        return machine.data[CELLS][totals.start : totals.stop]
    return [sum(points.values()) for points in parts(machine)]


def winners(machine: Machine) -> list[int]:
    game, named = machine.game, machine.data[CELLS][WINNERS]
    seats = list(range(game.players))
    if not machine.over or machine.lost:
        return []
    if named is not None:
        return sorted(set(named))
    if game.model.cooperative:
        return seats
    if not game.model.parts:
        return []
    merits = [-score if game.model.lowest_wins else score for score in scores(machine)]
    seats = [seat for seat in seats if merits[seat] == max(merits)]
    for tie_break in game.tie_breaks if len(seats) > 1 else ():
        try:
            merit = {seat: tie_break(machine.data, seat) for seat in seats}
        except (TypeError, ZeroDivisionError) as error:
            raise explain_fault(error) or error from None
        seats = [seat for seat in seats if merit[seat] == max(merit.values())]
    return seats


def rating(machine: Machine) -> str | None:
    """The words for the best score of a finished game, if the spec has ratings."""
    model = machine.game.model
    if not machine.over:
        return None
    best = (min if model.lowest_wins else max)(scores(machine))
    bands = [low for low in model.ratings if low <= best]
    return model.ratings[max(bands)] if bands else None
