"""`rules serve`: play in a browser."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from interpreter.cli.failures import WrongCall
from interpreter.cli.options import Players, Settings, Variants, load_game, open_spec, parse_settings, split_names
from interpreter.cli.terminal import complain
from interpreter.diagnostics import SpecError, printable
from interpreter.engine import Configuration
from interpreter.spec import SpecNotFound

Source = Annotated[
    str | None,
    typer.Argument(metavar="[SPEC or FOLDER]", help="What to offer; else the shipped games.", show_default=False),
]
Port = Annotated[int, typer.Option("--port", metavar="N", min=0, max=65535, help="The port; 0 is any that is free.")]
Host = Annotated[
    str, typer.Option("--host", metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets other machines join.")
]
Names = Annotated[
    list[str] | None,
    typer.Option(
        "--allow-host", metavar="NAME", help="Another name to answer to. May be repeated.", show_default=False
    ),
]
Data = Annotated[
    Path | None,
    typer.Option("--data", metavar="FOLDER", help="Where to save tables; else your data folder.", show_default=False),
]


def serve(
    source: Source = None,
    port: Port = 8000,
    host: Host = "127.0.0.1",
    allow_host: Names = None,
    data: Data = None,
    players: Players = None,
    variant: Variants = None,
    settings: Settings = None,
) -> None:
    """Play in a browser, with friends or bots.

    Saving a spec offers the new rules at once. --players, --variant and --set fill in the new-game form.
    """
    from interpreter.web import addresses, library, server
    from interpreter.web.lobby import Lobby

    if source is not None and not os.path.isdir(source):
        try:
            load_game(open_spec(source, "rules serve"), players, variant, settings)
        except SpecNotFound:
            raise
        except SpecError as error:
            complain(f"{error}\n\nThe page will offer the game as soon as this is mended.")
    elif players is not None or variant or settings:
        raise WrongCall("--players, --variant and --set need a SPEC to which they belong")
    folder = data or server.default_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        listening = server.listen(host, port)
    except OSError as error:
        cure = "Choose another with --port" if error.errno == errno.EADDRINUSE else "Check --host and --port"
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise WrongCall(f"cannot listen on port {port} of {host}: {reason}. {cure}") from None
    name = addresses.reachable(host) or {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)

    def ready() -> None:
        print(f"Play at http://{name}:{listening.getsockname()[1]}/")
        print(printable(f"Tables are saved in {folder}. Ctrl-C stops the server."), flush=True)

    preset = Configuration(players, tuple(split_names(variant)), parse_settings(settings))
    with listening, suppress(KeyboardInterrupt):
        server.Server(Lobby(library.Library(source), folder, preset), host, allow_host or (), ready).run([listening])
