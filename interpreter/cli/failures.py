"""What a command may raise, and the message and exit status that each becomes."""

import errno
import functools
import os
import sys
import traceback
from collections.abc import Callable
from typing import ParamSpec

import typer

from interpreter.cli.terminal import complain
from interpreter.diagnostics import SpecError
from interpreter.engine import SettingError
from interpreter.interrupts import INTERRUPTED as INTERRUPTED
from interpreter.spec import SpecNotFound

AT_FAULT, WRONG_CALL, OUR_FAULT, PIPE_CLOSED = 1, 2, 70, 141

_EXTRAS = {
    "editor": ("pygls", "lsprotocol"),
    "web": ("starlette", "uvicorn", "ifaddr"),
    "report": ("matplotlib",),
    "cluster": ("dask", "distributed"),
    "openspiel": ("pyspiel", "open_spiel"),
    "pettingzoo": ("pettingzoo", "gymnasium"),
}

P = ParamSpec("P")


class Failure(Exception):
    """A spec, record, agent or expectation is at fault. The message is printed after `error: `."""

    status = AT_FAULT


class WrongCall(Failure):
    """The command was called wrongly."""

    status = WRONG_CALL


def guarded(command: Callable[P, object]) -> Callable[P, None]:
    """The command, ending in a message and a status where it would have raised."""

    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            try:
                command(*args, **kwargs)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _abandon_output()
            raise typer.Exit(PIPE_CLOSED) from None
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        except (SpecError, Failure, SettingError, ImportError, OSError) as error:
            raise typer.Exit(report(error)) from None
        except Exception as error:
            # Typer's own signals are for Typer; which package defines them depends on its version.
            if sys.flags.dev_mode or type(error).__module__.startswith(("typer", "click")):
                raise
            complain(_apology(error))
            raise typer.Exit(OUR_FAULT) from None

    return run


def report(error: Exception, *, quietly: bool = False) -> int:
    """Print an error, with any notes added to it, on standard error. Gives its exit status."""
    if isinstance(error, SpecError):
        message, status = str(error), WRONG_CALL if isinstance(error, SpecNotFound) else AT_FAULT
    elif isinstance(error, ImportError):
        message, status = f"error: {_missing(error)}", WRONG_CALL
    elif isinstance(error, OSError):
        is_output = error.errno in (errno.ENOSPC, errno.EFBIG)  # every other file that is written gives its name
        place = f"'{error.filename}': " if error.filename else "the output cannot be written: " * is_output
        message, status = f"error: {place}{error.strerror or error}", WRONG_CALL
    else:
        message, status = f"error: {error}", error.status if isinstance(error, Failure) else WRONG_CALL
    if not quietly:
        complain("\n".join((message, *getattr(error, "__notes__", ()))))
    return status


def _apology(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"error: a fault of rules-run itself: {type(error).__name__}: {error} ({frame.filename}:{frame.lineno})\n"
        "For the details to report, run the command again with PYTHONDEVMODE=1 in its environment."
    )


def _missing(error: ImportError) -> str:
    package = (error.name or "").partition(".")[0]
    for extra, packages in _EXTRAS.items():
        if package in packages:
            return (
                f"this needs the '{extra}' extra, since {package} is not installed\n"
                f'In the folder of rules-run, type: pip install ".[{extra}]"'
            )
    return str(error)


def _abandon_output() -> None:
    # Python flushes the streams once more as it exits, and would complain of the same pipe.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
