"""The arguments that several commands share, and loading a game from them."""

import re
from collections.abc import Iterable
from typing import Annotated

import typer

from interpreter import shell
from interpreter.cli.failures import WrongCall
from interpreter.engine import Configuration, Rules
from interpreter.spec import Spec, SpecNotFound, read_spec

SPEC_HELP = "A spec's path, or the name of a shipped game."


def _checked_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= seed < 2**64:
        raise typer.BadParameter("a seed is a whole number from 0 to 2^64 - 1")
    return seed


SpecArgument = Annotated[str, typer.Argument(metavar="SPEC", help=SPEC_HELP, show_default=False)]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.", show_default=False)]
Variants = Annotated[
    list[str] | None,
    typer.Option("--variant", metavar="NAME", help="Play with a variant. May be repeated.", show_default=False),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Set an option. May be repeated.", show_default=False),
]
Seed = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="N", callback=_checked_seed, help="The same seed gives the same game.", show_default=False
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
AsSeat = Annotated[
    str | None,
    typer.Option("--as", metavar="SEAT", help="Show only what this seat (P1, P2, ...) witnesses.", show_default=False),
]

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def load_game(
    spec: str | Spec, players: int | None = None, variants: list[str] | None = None, settings: list[str] | None = None
) -> Rules:
    """The game that SPEC, --players, --variant and --set describe."""
    options = parse_settings(settings)
    return Rules(open_spec(spec) if isinstance(spec, str) else spec, players, split_names(variants), options)


def open_spec(spec: str, command: str | None = None) -> Spec:
    """Read SPEC. If it is the missing file of a shipped game, the error shows `command` with that game's name."""
    try:
        return read_spec(spec)
    except SpecNotFound as error:
        meant = re.match(r"did you mean '([^']+)'", error.diagnostics[0].hint or "")
        if meant and command:
            error.add_note(f"Try: {command} {shell.quote(meant[1])}")
        raise


def split_names(given: Iterable[str] | None) -> list[str]:
    """The names in options that may be repeated, or hold several with commas between them."""
    return [name.strip() for each in given or () for name in each.split(",") if name.strip()]


def parse_settings(settings: Iterable[str] | None) -> dict[str, object]:
    """The values of `--set OPTION=VALUE`. One that is neither a number nor a truth is left for the game to refuse."""
    options: dict[str, object] = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and value):
            raise WrongCall(f"--set takes OPTION=VALUE, not '{setting}'")
        options[name] = int(value) if re.fullmatch(r"[+-]?[0-9]{1,30}", value) else _TRUTHS.get(value.lower(), value)
    return options


def parse_seat(text: str, players: int) -> int:
    """The seat, from 0, that `--as` names."""
    found = re.fullmatch(r"[Pp]? ?([0-9]{1,4})", text.strip())
    if not found or not 1 <= int(found[1]) <= players:
        seats = "P1" if players == 1 else f"P1 to P{players}"
        raise WrongCall(f"--as takes a seat of this game, {seats}, not '{text}'")
    return int(found[1]) - 1


def game_arguments(game: Rules) -> list[str]:
    """SPEC and the options that load this same game again."""
    return [game.spec.reference, *Configuration.of(game).arguments]
