"""`rules lsp`: the language server."""

import os
import sys
from typing import Annotated

import typer

# Some editors' clients add this flag to whatever they start.
Stdio = Annotated[bool, typer.Option("--stdio", hidden=True)]


def lsp(stdio: Stdio = False) -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output."""
    from interpreter.editor.server import create_server

    # The server closes what it writes to.
    with open(os.dup(sys.stdout.fileno()), "wb") as output:
        create_server().start_io(stdout=output)
