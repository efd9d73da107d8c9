"""How a game stands or has ended: for people, and as JSON."""

from __future__ import annotations

from typing import Any

from interpreter.cli.page import aligned
from interpreter.cli.play.screen import Screen
from interpreter.diagnostics import counted, listing
from interpreter.engine import Configuration, Machine, Rules
from interpreter.knowledge import ALL, Seat, views, wording_of
from interpreter.knowledge.display.explaining import tie_break
from interpreter.knowledge.display.showing import Showing
from interpreter.knowledge.wording import capitalised


def title(game: Rules) -> str:
    """The game's name, with its number of players and whatever has been chosen."""
    changed = [f"{name}={str(value).lower()}" for name, value in Configuration.of(game).options.items()]
    chosen = ", ".join([*game.variants, *changed])
    return f"{game.name} for {game.players}" + (f" ({chosen})" if chosen else "")


def summary(state: Machine, seat: Seat, memory_aid: bool = True) -> dict[str, Any]:
    """The line that --json prints. For one seat it holds only the scores and variables that the seat knows."""
    game, variables = state.game, state.variables
    scores = _scores(Showing(state, seat, memory_aid).state, seat)
    if seat is not ALL:
        seen = views.view(state, seat)["variables"]
        variables = {name: value for name, value in variables.items() if name in seen}
    return {
        "game": game.name,
        "players": game.players,
        "variants": list(game.variants),
        "options": game.options,
        "seed": state.seed,
        "decisions": state.decisions,
        "over": state.over,
        "scores": [score["total"] for score in scores],
        "parts": [score["parts"] for score in scores],
        "winners": state.winners,
        "ending": state.ending,
        "rating": state.rating,
        "variables": variables,
    } | ({"winning_teams": state.winning_teams} if game.model.teams else {})


def one_line(state: Machine) -> str:
    """A game and its result in a line."""
    scores = state.scores[:1] if _is_shared(state, _scores(state, ALL)) else state.scores
    points = f", score{'s' * (len(scores) > 1)} {' '.join(map(str, scores))}" if state.game.model.parts else ""
    verdict = _verdict(state) if state.over else "not finished"
    return f"{title(state.game)}, {_decisions(state)}{points}: {verdict}"


def show_result(screen: Screen, state: Machine, seat: Seat) -> None:
    model, label = state.game.model, screen.words.label
    screen.say()
    if state.over:
        screen.say(f"{capitalised(_verdict(state))} after {_decisions(state)}.", "bold")
    else:
        screen.say(f"The game is not finished: {_decisions(state)} so far.", "bold")
    scores = _scores(state, seat)
    if model.parts and _is_shared(state, scores):
        parts = ", ".join(f"{label(name)} {_points(points)}" for name, points in scores[0]["parts"].items())
        screen.say(f"Score: {_points(scores[0]['total'])} ({parts}{', but a lost game scores 0' * state.lost})")
    elif model.parts:
        table = [["", *map(label, model.parts), "score"]]
        for player, score in enumerate(scores):
            table.append([screen.seat(player), *map(_points, score["parts"].values()), _points(score["total"])])
        is_repeated = len(model.parts) == 1 and all(row[1] == row[2] for row in table[1:])
        for line in aligned([row[:-1] for row in table] if is_repeated else table):
            screen.say(f"  {line}")
        if model.lowest_wins:
            screen.say("  The lowest score wins.")
    if tie := tie_break(state):
        screen.paragraph(tie, "  ")
    if state.rating:
        screen.say(f"Rating: {state.rating}")


def _scores(state: Machine, seat: Seat) -> list[dict[str, Any]]:
    if seat is ALL:
        return [{"total": total, "parts": parts} for total, parts in zip(state.scores, state.parts, strict=True)]
    scores: list[dict[str, Any]] = views.view(state, seat)["scores"]
    return scores


def _is_shared(state: Machine, scores: list[dict[str, Any]]) -> bool:
    return (state.game.model.cooperative or state.game.players == 1) and all(each == scores[0] for each in scores)


def _verdict(state: Machine) -> str:
    game, winners = state.game, state.winners
    if state.lost:
        return "the game is lost"
    if game.players == 1 and game.model.parts and state.ending is None:
        return "the game is finished"
    if not winners:
        return "nobody wins"
    if game.model.cooperative and len(winners) == game.players:
        return "the players win together"
    names = listing([wording_of(game.model).label(f"P{seat + 1}") for seat in winners])
    if teams := state.winning_teams:
        sides = listing([wording_of(game.model).label(team) for team in teams])
        return f"team {sides} ({names}) wins" if len(teams) == 1 else f"teams {sides} share the win"
    return f"{names} wins" if len(winners) == 1 else f"{names} share the win"


def _points(points: int | None) -> str:
    return "?" if points is None else str(points)


def _decisions(state: Machine) -> str:
    return counted(state.decisions, "decision")
