"""The two entry points, and the list of commands."""

import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated

import typer

from interpreter.cli.failures import INTERRUPTED, guarded
from interpreter.cli.terminal import prepare_streams

COMMANDS = ("run", "check", "test", "replay", "sim", "serve", "show", "new")


def rules(arguments: Sequence[str] | None = None) -> None:
    """The `rules` command. It ends by raising SystemExit."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    app = _app()
    app.callback()(_overview)
    for name in given[:1] if given and given[0] in COMMANDS else COMMANDS:
        app.command(name)(_command(name))
    _launch(app, "rules", given or ["--help"])


def rules_run(arguments: Sequence[str] | None = None) -> None:
    """The `rules-run` command, which is `rules run`. It ends by raising SystemExit."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    if given and given[0] in (*COMMANDS, "--version") and not os.path.isfile(given[0]):
        rules(given)
    app = _app()
    app.command(epilog="The other commands are under: rules --help")(_command("run"))
    _launch(app, "rules-run", given)


def _app() -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        # Plain help wraps to any width, and leaves the brackets of an expression alone.
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
    )


def _command(name: str) -> Callable[..., None]:
    try:
        return guarded(getattr(import_module(f"interpreter.cli.{name}"), name))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _launch(app: typer.Typer, name: str, arguments: list[str]) -> None:
    prepare_streams()
    app(arguments, prog_name=name)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rules-run {version('rules-run')}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Write a board game's rules as one YAML file; check it, play it and playtest it."""
