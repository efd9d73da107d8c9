"""The command line: `rules` and `rules-run`. Thin, with no rule in it; it may import every other layer.

Each command is a function in the module of its name, and `app` imports only the one that is called. `options` holds
what they share, and `failures` turns whatever they raise into a message and an exit status. `play` is the game at a
terminal, for `run` and `replay`, `sim_plan` reads the options of `sim`, and `outputs` writes its files. `page` lays
text out, and `terminal` writes it. `sim_progress` draws the progress bars of `sim`.
"""

import atexit
import gc
import sys
from collections.abc import Sequence

from interpreter.interrupts import INTERRUPTED

__all__ = ["rules", "rules_run"]


def rules(arguments: Sequence[str] | None = None) -> None:
    """The `rules` command. It ends by raising SystemExit."""
    _start("rules", arguments)


def rules_run(arguments: Sequence[str] | None = None) -> None:
    """The `rules-run` command, which is `rules run`. It ends by raising SystemExit."""
    _start("rules-run", arguments)


def _start(program: str, arguments: Sequence[str] | None) -> None:
    # Loading allocates many long-lived objects. Garbage collection, then and again on exit, would double its time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Imported here, so that Ctrl-C is as quiet while the program loads as it is later.
    try:
        from interpreter.cli.app import launch

        launch(program, list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
