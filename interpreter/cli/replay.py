"""`rules replay`: check records and hanab.live exports move by move."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Annotated, Any

import typer

from interpreter.adapters import hanab_live
from interpreter.cli import options
from interpreter.cli.failures import AT_FAULT, WrongCall, report
from interpreter.cli.play import opening, result
from interpreter.cli.play.screen import Screen
from interpreter.cli.terminal import complain, console, print_json
from interpreter.diagnostics import Source, SpecError, printable
from interpreter.engine import Machine, Rules, SettingError, records, replaying
from interpreter.engine.json_text import refusal, values
from interpreter.knowledge import ALL
from interpreter.spec import Spec
from interpreter.spec.editions import edition_with


def replay(
    paths: Annotated[list[str], typer.Argument(metavar="RECORD...", help="Files, or folders of them.")],
    spec: Annotated[
        str | None, typer.Option("--spec", metavar="SPEC", help="Judge the moves by this spec, not the record's own.")
    ] = None,
    players: options.Players = None,
    variants: options.Variants = None,
    settings: options.Settings = None,
    as_seat: options.AsSeat = None,
    as_json: options.AsJson = False,
) -> None:
    """Replay records or hanab.live exports, checking every move.

    One file is narrated. Several get a line each, unless --as is given.
    """
    asked = _Asked(
        None if spec is None else options.open_spec(spec),
        players,
        options.split_names(variants),
        options.parse_settings(settings),
    )
    files = [file for path in paths for file in _files(path)]
    narrates = not as_json and (len(files) == 1 or as_seat is not None)
    statuses = []
    for file in files:
        try:
            _replay(file, asked, as_seat, as_json, narrates)
        except (SpecError, WrongCall) as error:
            if as_json:
                print_json({"file": file, **_described(error)})
            statuses.append(report(error, quietly=as_json))
    if len(files) > 1 and not as_json:
        print(f"{len(files) - len(statuses)} replayed, {len(statuses)} refused")
    if statuses:
        raise typer.Exit(AT_FAULT if AT_FAULT in statuses else statuses[0])


@dataclass
class _Asked:
    """What the command line lays over each file's own settings."""

    spec: Spec | None
    players: int | None
    variants: list[str]
    options: dict[str, object]
    _games: dict[str, Rules] = field(default_factory=dict)

    def game(self, spec: Spec, file: records.Record | hanab_live.Export) -> Rules:
        if self.players not in (None, file.players):
            raise refusal(f"this game has {file.players} players, not {self.players}", file.place("players"))
        chosen = file.players, [*file.variants, *self.variants], {**file.options, **self.options}
        key = repr((spec.reference, spec.hash, chosen))
        if key not in self._games:
            load = partial(Rules, spec, *chosen)
            self._games[key] = (
                load() if self.variants or self.options else opening.with_place(load, file.place("players"))
            )
        return self._games[key]


def _files(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return
    names = sorted(name for name in os.listdir(path) if name.lower().endswith((".json", ".jsonl")) and name[0] != ".")
    if not names:
        raise WrongCall(f"there is no .json or .jsonl file in '{path}'")
    yield from (os.path.join(path, name) for name in names)


def _opened(file: str, asked: _Asked) -> tuple[Rules, Machine, Callable[[], None], dict[str, Any]]:
    """The game, a new state, what plays the file on it, and what --json says of the file."""
    if not os.path.exists(file):
        hanab_live.refuse_link(Source("<argument>", file))
    source = opening.read_source(file)
    hanab_live.refuse_link(source)
    if (first := next(values(source), None)) and hanab_live.is_export(first.data):
        export = hanab_live.read(source)
        game = asked.game(export.rules(asked.spec or _shipped(hanab_live.SPEC)), export)
        state = game.traced()
        return game, state, partial(hanab_live.play, state, export), {"stopped": export.stopped}
    record = records.read(source)
    spec = asked.spec or opening.spec_of(record, "give it with --spec")
    try:
        game = asked.game(edition_with(spec, record.hash), record)
    except SettingError:  # the command line may ask for what only today's edition has
        game = asked.game(spec, record)
    for remark in record.remarks(game):
        complain(str(remark))
    state = game.start(chance="manual")
    remarks = {"spec_changed": record.is_stale(game), "torn": bool(record.torn)}
    return game, state, partial(replaying.play, state, record), remarks


_shipped = cache(opening.shipped_spec)


def _replay(file: str, asked: _Asked, as_seat: str | None, as_json: bool, narrates: bool) -> None:
    game, state, play, remarks = _opened(file, asked)
    onlooker = ALL if as_seat is None else options.parse_seat(as_seat, game.players)
    screen = Screen(game) if narrates else None
    try:
        play()
    finally:  # the story up to a refused move shows how it came about
        if screen:
            screen.say(f"{file}: {result.title(game)}", "bold")
            screen.narrate(state, onlooker)
    if state.over and "stopped" in remarks:
        remarks["stopped"] = None
    stopped = remarks.get("stopped")
    if as_json:
        print_json({"file": file, **result.summary(state, onlooker), **remarks})
    elif screen:
        result.show_result(screen, state, onlooker)
        if stopped:
            screen.say(f"It was stopped on hanab.live {stopped}.")
        if state.seed is not None and (state.over or onlooker is ALL):
            screen.say(f"Seed: {state.seed}")
    else:
        console().print(printable(f"{file}: {result.one_line(state)}" + f", stopped {stopped}" * bool(stopped)))


def _described(error: SpecError | WrongCall) -> dict[str, Any]:
    if isinstance(error, WrongCall):
        return {"error": str(error)}
    fault = error.diagnostics[0]
    message = f"{fault.message} ({fault.hint})" if fault.hint else fault.message
    described: dict[str, Any] = {"error": message, "code": fault.code, "place": str(fault.span)}
    return described | ({"move": error.move} if isinstance(error, replaying.RefusedMove) else {})
