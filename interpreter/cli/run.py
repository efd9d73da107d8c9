"""`rules run`, and `rules-run`: play one game."""

import os
import secrets
import sys
from typing import Annotated

import typer

from interpreter import shell
from interpreter.agents.deciding import AgentError
from interpreter.agents.names import default_agent, doubt_about, is_python, make_agent
from interpreter.agents.seat import Agent
from interpreter.cli import options
from interpreter.cli.failures import Failure, WrongCall
from interpreter.cli.play import opening, result
from interpreter.cli.play.keyboard import Quit
from interpreter.cli.play.people import People
from interpreter.cli.play.saving import RecordFile
from interpreter.cli.play.screen import Screen
from interpreter.cli.play.session import HUMAN, Session
from interpreter.cli.play.table import has_board, show_table
from interpreter.cli.terminal import complain, print_json
from interpreter.diagnostics import SpecError, suggest
from interpreter.engine import Machine, Rules, records, replaying
from interpreter.engine.lots import draw_lot, starting_with
from interpreter.knowledge import ALL, Seat
from interpreter.knowledge.display.forgetting import unrecalled
from interpreter.spec import shipped_games
from interpreter.spec.editions import edition_with
from interpreter.spec.lookup import word

_AGENTS_HELP = (
    "Who plays each seat: human, random, learned, search, a strategy of the spec, or your own module:Class. "
    "One name fills every seat. [default: the spec's first strategy, or random]"
)


def run(
    spec: Annotated[str | None, typer.Argument(metavar="SPEC", help=options.SPEC_HELP, show_default=False)] = None,
    players: options.Players = None,
    variants: options.Variants = None,
    settings: options.Settings = None,
    agents: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help=_AGENTS_HELP, show_default=False)] = None,
    seed: options.Seed = None,
    as_seat: options.AsSeat = None,
    record: Annotated[str | None, typer.Option(metavar="FILE", help="Save each move in a new file.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="Go on from a record, and add to it.")] = None,
    as_json: options.AsJson = False,
    first_by_lot: Annotated[
        bool, typer.Option("--first-by-lot", help="Draw which of the agents takes the first seat.")
    ] = False,
    memory_aid: Annotated[
        bool, typer.Option("--memory-aid", help="Remind people of hidden pieces that the game asks them to remember.")
    ] = False,
) -> None:
    """Play one game, with bots or people.

    By default bots play, and the game is narrated. To take a seat yourself: --agents human,random
    """
    names = options.split_names(agents)
    old = None if resume is None else records.read(opening.read_source(resume))
    if old:
        game = _resumed_game(old, spec, players, variants, settings)
        names = names or _recorded_agents(old)
    elif spec is None:
        raise WrongCall(f"which game? Give a spec's path, or one of: {', '.join(shipped_games())}")
    else:
        game = _new_game(spec, players, variants, settings, len(names))
    names = _seated(names or [default_agent(game)], game)
    if seed is None:
        seed = secrets.randbelow(10**9) if old is None or old.seed is None else old.seed
    if first_by_lot and old:
        raise WrongCall("a game that has begun has its first player, so leave out --first-by-lot")
    lot = draw_lot(seed, game.players) if first_by_lot else None
    names = starting_with(lot or 0, names)
    bots = _bots(names, game)
    onlooker = _onlooker(as_seat, names)
    state = _resumed_state(old, game, seed) if old else _new_state(game, seed)
    session = Session(game, state, seed, names, bots, _record_file(record, old, names, state), old is None)
    try:
        _play(session, onlooker, as_json, lot, memory_aid or HUMAN not in names)
    except (SpecError, AgentError) as error:
        failure = error if isinstance(error, SpecError) else Failure(str(error))
        failure.add_note(f"To see it again: {session.reproducing_command()}")
        raise failure from None
    except KeyboardInterrupt:
        complain("\n" + _parting(session))
        raise


def _play(session: Session, onlooker: Seat, as_json: bool, lot: int | None, memory_aid: bool) -> None:
    """Play to the end, or until a person leaves."""
    session.save()
    # With --json, standard output is for JSON alone, so people are spoken to on standard error.
    screen = Screen(session.game, sys.stderr if as_json else sys.stdout, memory_aid, lot is not None)
    people = People(session, screen) if session.humans else None
    if people or not as_json:
        seats = ", ".join(f"{screen.seat(seat)} {name}" for seat, name in enumerate(session.names))
        screen.say(f"{result.title(session.game)}: {seats}", "bold")
        _introduce(screen, session.game, lot)
    try:
        while True:
            if people:
                people.narrate()
            elif not as_json:
                screen.narrate(session.state, onlooker)
            if session.state.over:
                break
            if people and session.state.actor in session.humans:
                people.take_turn()
            else:
                session.bot_moves()
    except Quit:
        screen.say(_parting(session))
    state, onlooker = session.state, people.seat if people else onlooker
    if state.over and (people or not as_json):
        if people or has_board(screen):
            screen.say()
            show_table(screen, screen.showing(state, onlooker), [])
        result.show_result(screen, state, onlooker)
        screen.say(f"Seed: {session.seed}")
    if as_json:
        print_json(result.summary(state, onlooker, memory_aid) | {"agents": session.names})


def _introduce(screen: Screen, game: Rules, lot: int | None) -> None:
    if lot is not None:
        order = starting_with(lot, range(1, game.players + 1))
        seats = ", ".join(f"player {number} is {screen.seat(seat)}" for seat, number in enumerate(order))
        screen.paragraph(f"The lot gives the first seat to player {lot + 1} of --agents: {seats}.")
    zones = dict.fromkeys(screen.words.label(game.model.slots[slot].family.name) for slot in unrecalled(game.model))
    if zones and not screen.memory_aid:
        screen.paragraph(
            f"What lies out of sight ({', '.join(zones)}) is yours to remember, so the screen is cleared as you play. "
            "To be reminded instead, use --memory-aid."
        )


def _parting(session: Session) -> str:
    session.confirm_saved()
    if command := session.resuming_command():
        return f"Stopped, with every move saved. To go on: {command}"
    return "Stopped. To keep a game, use --record FILE."


def _new_game(
    name: str, players: int | None, variants: list[str] | None, settings: list[str] | None, agents: int
) -> Rules:
    spec = options.open_spec(name, "rules-run")
    return options.load_game(spec, agents if players is None and agents > 1 else players, variants, settings)


def _new_state(game: Rules, seed: int) -> Machine:
    try:
        return game.start(seed)
    except SpecError as error:
        command = ["rules-run", *options.game_arguments(game), "--seed", str(seed)]
        error.add_note(f"To see it again: {shell.join(command)}")
        raise


def _resumed_game(
    old: records.Record, name: str | None, players: int | None, variants: list[str] | None, settings: list[str] | None
) -> Rules:
    spec = opening.spec_of(old, "give the spec before --resume") if name is None else options.open_spec(name)
    today, spec = spec, edition_with(spec, old.hash)
    found = word(spec.document(), "name")
    if found != old.game:
        raise WrongCall(f"'{old.file}' is a record of {old.game}, not of {found}")
    game = opening.with_place(lambda: Rules(spec, old.players, old.variants, old.options), old.header.span)
    asked = options.parse_settings(settings)
    if (
        players not in (None, game.players)
        or not set(options.split_names(variants)) <= set(game.variants)
        or any(game.options.get(name) != value for name, value in asked.items())
    ):
        raise WrongCall(f"the record is of {result.title(game)}, and its settings cannot be changed in mid-game")
    if spec is not today:
        complain(f"This game was begun with an earlier edition of {game.name}, and goes on by its rules.")
    return game


def _resumed_state(old: records.Record, game: Rules, seed: int) -> Machine:
    for remark in old.remarks(game):
        complain(str(remark))
    state = game.start(chance="manual")
    replaying.play(state, old, seed)
    return state


def _recorded_agents(old: records.Record) -> list[str]:
    if any(map(is_python, old.agents)):
        given = shell.quote(",".join(old.agents))
        raise WrongCall(f"a record alone never runs Python code. If you trust its agents, add: --agents {given}")
    return old.agents


def _seated(names: list[str], game: Rules) -> list[str]:
    if len(names) not in (1, game.players):
        raise WrongCall(f"--agents names {len(names)} agents for {game.players} players: give one, or one for each")
    return [HUMAN if name.lower() == HUMAN else name for name in names] * (game.players // len(names))


def _bots(names: list[str], game: Rules) -> dict[int, Agent]:
    humans = [seat for seat, name in enumerate(names) if name == HUMAN]
    bots = {}
    for seat, name in enumerate(names):
        try:
            if name != HUMAN:
                bots[seat] = make_agent(name, game, humans)
        except SpecError:
            raise
        except ValueError as error:
            near = f"Did you mean '{HUMAN}'?" if suggest(name, [HUMAN]) else f"To play yourself: {HUMAN}"
            raise WrongCall(str(error) if ":" in name else f"{error}. {near}") from None
    doubts = {names[seat]: doubt_about(bot) for seat, bot in bots.items()}
    for name, doubt in doubts.items():
        if doubt:
            complain(f"warning: the player '{name}' may not have learnt the game: {doubt}")
    return bots


def _onlooker(as_seat: str | None, names: list[str]) -> Seat:
    if as_seat is None:
        return ALL
    seat = options.parse_seat(as_seat, len(names))
    if HUMAN in names and (names[seat] != HUMAN or names.count(HUMAN) > 1):
        raise WrongCall("a person sees the game from their own seat, so leave out --as")
    return seat


def _record_file(record: str | None, old: records.Record | None, names: list[str], state: Machine) -> RecordFile | None:
    if old and (record is None or (os.path.exists(record) and os.path.samefile(record, old.file))):
        return RecordFile.resumed(old, names, state)
    if record is not None and os.path.isfile(record) and os.path.getsize(record):
        hint = f"To go on with it, use --resume {shell.quote(record)}; else choose another name"
        raise WrongCall(f"'{record}' exists already, and is left as it is. {hint}")
    return None if record is None else RecordFile(record, names)
