"""The files that `rules sim` and `rules book` write: refusing a bad path early, and replacing a file atomically."""

from __future__ import annotations

import os
import re
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from interpreter.cli.failures import WrongCall
from interpreter.diagnostics import SpecError, limits
from interpreter.disk import is_stream, replacing
from interpreter.spec.files import may_be_a_spec
from interpreter.spec.text import decode

_OURS = re.compile(r"version,seed,|<!doctype", re.IGNORECASE)
_RECORD = re.compile(r'\s*\{.*?"(format|action|chance|move|deck)"\s*:', re.DOTALL)


def check_outputs(paths: list[Path]) -> None:
    """Raises WrongCall for a path that could not be written, or that holds something which cannot be made again."""
    if len({os.path.normcase(os.path.realpath(path)) for path in paths}) < len(paths):
        raise WrongCall("--report and --csv name the same file")
    for path in paths:
        if path.is_dir():
            raise WrongCall(f"'{path}' is a folder, not a file")
        if kind := _precious(path):
            raise WrongCall(f"'{path}' is {kind}: give the results a file of their own")
        if not path.parent.is_dir():
            raise WrongCall(f"'{path}' cannot be written: there is no folder '{path.parent}'")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise WrongCall(f"'{path}' cannot be written: permission is denied")


def _precious(path: Path) -> str | None:
    """What a file is, if it must not be overwritten. Its content decides, since it may have any name."""
    if path.suffix.lower() in (".yaml", ".yml"):
        return "the name of a spec"
    text = "" if is_stream(path) else _beginning(path)
    if not text.strip() or _OURS.match(text):
        return None
    if may_be_a_spec(text) and not re.match(r'\s*\{[^\n]*"(game|seats)"\s*:', text):
        return "a spec"
    if _RECORD.match(text):
        return "the record of a game"
    return "Python code" if path.suffix.lower() == ".py" else None


def _beginning(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(limits.FILE_SIZE), str(path)).text
    except SpecError as error:
        return error.diagnostics[0].span.source.text
    except OSError:
        return ""


class Output(ExitStack):
    """A file that is written as its text comes. If there is an older one, it takes its place only at `finish`.

    A failure is kept in `failure` and not raised, so that the run still comes to its summary.
    """

    def __init__(self, path: Path, heading: str = "") -> None:
        super().__init__()
        self.path, self._heading = path, heading
        self.failure: str | None = None
        self._file: BinaryIO | None = None
        self._is_new = not os.path.lexists(path)
        folder = Path(os.path.realpath(path)).parent  # which must take the temporary file
        self._replaces = path.is_file() and not is_stream(path) and os.access(folder, os.W_OK)

    def write(self, text: str) -> None:
        if self.failure:
            return
        try:
            if self._file is None:
                self._file = self.enter_context(replacing(self.path) if self._replaces else self.path.open("wb"))
                text = self._heading + text
            self._file.write(text.encode())
            self._file.flush()
        except OSError as error:
            self._fail(error)

    def finish(self) -> None:
        """Put the file in its place."""
        try:
            self.close()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        """Leave nothing that is cut off, which could be taken for a whole file."""
        with suppress(OSError):
            self.__exit__(type(error), error, None)
        if self._is_new:
            with suppress(OSError):
                self.path.unlink()
        kept = ", and the older file is kept" if self._replaces else ""
        self.failure = f"'{self.path}' cannot be written{kept}: {error.strerror or error}"
