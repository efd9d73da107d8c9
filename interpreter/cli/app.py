"""The list of commands, and the Typer application that is made of them."""

import functools
import os
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer

from interpreter import shell
from interpreter.cli.failures import guarded
from interpreter.cli.terminal import prepare_streams

COMMANDS = ("run", "check", "test", "replay", "sim", "learn", "serve", "show", "book", "new", "lsp")


def launch(program: str, arguments: list[str]) -> None:
    """Run `rules` or `rules-run`. The second passes on what is plainly meant for the first."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        # Plain help wraps to any width, and leaves the brackets of an expression alone.
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
    )
    first = arguments[0] if arguments else ""
    if program == "rules-run" and (first not in (*COMMANDS, "--version") or os.path.isfile(first)):
        app.command(epilog="The other commands are under: rules --help")(_command("run"))
    else:
        program, arguments = "rules", arguments or ["--help"]
        app.callback()(_overview)
        for name in [first] if first in COMMANDS else COMMANDS:
            app.command(name)(_command(name))
    prepare_streams()
    app(arguments, prog_name=program)


def _command(name: str) -> Callable[..., None]:
    command = getattr(import_module(f"interpreter.cli.{name}"), name)

    @functools.wraps(command)
    def with_wildcards(**given: Any) -> None:
        # Click would expand every argument on Windows, the `*` of an expression too.
        command(**given | ({"paths": shell.expand(given["paths"])} if "paths" in given else {}))

    return guarded(with_wildcards)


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
