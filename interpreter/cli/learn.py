"""`rules learn`: train a player, show its learning curve, and save it."""

from __future__ import annotations

import operator
import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interpreter import shell
from interpreter.cli.failures import AT_FAULT, INTERRUPTED, WrongCall
from interpreter.cli.options import AsJson, Players, Settings, SpecArgument, Variants, game_arguments, load_game
from interpreter.cli.page import Page
from interpreter.cli.terminal import complain, print_json
from interpreter.engine import Rules

if TYPE_CHECKING:
    from interpreter.agents.learned.schedule import Training
    from interpreter.playtest.curve import Point
    from interpreter.playtest.sim.statistics import Estimate

_SHARES = (0.02, 0.05, 0.1, 0.25, 0.5, 0.75)  # of the work, after which the curve has a point
_ON_THE_WAY, _AT_THE_END = (200, 20_000), (1000, 150_000)  # the most games and decisions for one figure
_BAR = 20  # characters


def learn(
    spec: SpecArgument,
    players: Players = None,
    variant: Variants = None,
    settings: Settings = None,
    effort: Annotated[
        float, typer.Option(metavar="N", min=0.01, max=10_000, help="How many times the default work to do.")
    ] = 1,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**63 - 1, help="Which training to do.")] = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to save the player. [default: GAME.player.json]")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1024, help="Processes. [default: one a core]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train a player by self-play, and save it for --agents learned:FILE.

    The default work takes one core half a minute. The same seed gives the same player on any number of workers.
    """
    from interpreter.agents.learned import cache, files, schedule
    from interpreter.playtest import executors

    if effort != effort:  # NaN, which passes Typer's bounds
        raise WrongCall("--effort takes a number")
    game, page = load_game(spec, players, variant, settings), Page()
    path = _checked(out or Path(f"{Path(game.spec.reference).stem}.player.json"), may_replace=out is not None)
    work, points = int(effort * schedule.DEFAULT_WORK), list["Point"]()
    training = schedule.Training(game, seed, work)
    if not as_json:
        page.say(f"Learning {game}", "bold")
        _say_heading(page, game)
    try:
        with executors.local(min(workers or executors.cores(), training.width))() as hired:
            training.workers = lambda jobs: hired.executor.map(operator.call, jobs)
            _train(training, points, None if as_json else page)
    except KeyboardInterrupt:
        if not training.games:
            raise
    player = training.player()
    files.save(path, game, player)
    if work == schedule.DEFAULT_WORK and training.is_done:
        cache.keep(game, player)
    if as_json:
        curve = [asdict(point) for point in points]
        print_json({"file": str(path), "games": player.games, "doubt": player.doubt, "curve": curve})
    else:
        _say_end(page, training, path)
    if player.doubt:
        complain(f"warning: this player may not have learnt the game: {player.doubt}")
    raise typer.Exit(INTERRUPTED if not training.is_done else AT_FAULT if player.doubt else 0)


def _checked(path: Path, *, may_replace: bool) -> Path:
    from interpreter.agents.learned.files import is_a_player

    if path.exists() and not (may_replace and is_a_player(path)):
        cure = f"to replace it, add --out {shell.quote(str(path))}" if is_a_player(path) else "name another with --out"
        raise WrongCall(f"'{path}' is there already: {cure}")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise WrongCall(f"'{path}' cannot be written: its folder is missing, or permission is denied")
    return path


def _train(training: Training, points: list[Point], page: Page | None) -> None:
    from interpreter.playtest import curve
    from interpreter.progress import showing_progress

    game = training.game
    for share in (*_SHARES, None):
        if training.is_done or (share and training.share >= share):
            continue
        with showing_progress("Training") as watch:
            while not training.is_done and (share is None or training.share < share):
                watch(training.share)
                training.advance()
        found = curve.results(game, training.network, *(_AT_THE_END if training.is_done else _ON_THE_WAY))
        points.append(point := curve.Point(training.share, training.games, found))
        if page:
            cells = [_cell(game, each, with_interval=training.is_done) for each in found.values()]
            page.say(_line(f"{point.share:.0%}", f"{point.games:,}", cells))


def _line(work: str, games: str, cells: list[str]) -> str:
    return f"{work:>5} {games:>10}   {''.join(cell.ljust(_BAR + 15) for cell in cells)}".rstrip()


def _say_heading(page: Page, game: Rules) -> None:
    from interpreter.playtest import curve
    from interpreter.playtest.sim.figures import by_score, has_rivals

    if has_rivals(game):
        page.say(_line("work", "games", [f"wins against {name}" for name in curve.yardsticks(game)]))
        return
    for name in curve.yardsticks(game):
        result = _figure(game, curve.contest(game, name, name, *_AT_THE_END), with_interval=True)
        page.say(f"To compare with, {name} {'scores' if by_score(game) else 'wins'} {result}")
    page.say(_line("work", "games", ["mean score" if by_score(game) else "wins"]))


def _cell(game: Rules, result: Estimate | None, *, with_interval: bool) -> str:
    from interpreter.playtest.sim.figures import by_score

    has_bar = result and not (by_score(game) or with_interval)
    bar = "#" * round(_BAR * result.value) if result and has_bar else ""
    return f"{_figure(game, result, with_interval=with_interval):<5}{bar}"


def _figure(game: Rules, result: Estimate | None, *, with_interval: bool) -> str:
    from interpreter.playtest.sim.figures import by_score

    if result is None:
        return "no game ended"
    style = ".1f" if by_score(game) else ".0%"
    interval = f" ({result.low:{style}} to {result.high:{style}})" if with_interval and result.low is not None else ""
    return f"{result.value:{style}}{interval}"


def _say_end(page: Page, training: Training, path: Path) -> None:
    game = training.game
    if not training.is_done:
        page.say("Stopped, with what it has learnt so far.")
    elif training.stopped_early:
        page.say("It had stopped improving, so it stopped early.")
    agents = ",".join(["human", *[f"learned:{path}"] * (game.players - 1)][-game.players :])
    command = shell.join(
        ["rules-run", *game_arguments(game), "--agents", agents if game.players > 1 else f"learned:{path}"]
    )
    page.say(f"Saved as {path}. To play with it: {command}")
