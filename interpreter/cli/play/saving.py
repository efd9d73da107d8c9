"""A record on disk that keeps up with a game, move by move."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from interpreter.cli.failures import WrongCall
from interpreter.engine import Machine, records


class RecordFile:
    def __init__(self, path: str, agents: Sequence[str], holds: list[int] | None = None) -> None:
        """A new record, or one that already `holds` a history. Nothing is written until `save`."""
        self.path, self._agents = path, agents
        self._saved = holds
        self._is_ours = False  # whether the file is in our own encoding and ends with a whole line

    def save(self, state: Machine) -> None:
        """Bring the file up to the state. Raises WrongCall, or OSError, if it cannot be written."""
        history, saved = state.history, self._saved
        if saved is None:
            self._create(state)
        elif history == saved:
            return
        elif self._is_ours and history[: len(saved)] == saved:
            with open(self.path, "ab") as file:
                file.write("".join(records.move_lines(state.game, history[len(saved) :])).encode())
        else:
            self._replace(state)
        self._saved, self._is_ours = history.copy(), True

    def _whole(self, state: Machine) -> bytes:
        header = records.header_line(state, os.path.dirname(self.path) or os.curdir, self._agents)
        return (header + "".join(records.move_lines(state.game, state.history))).encode()

    def _create(self, state: Machine) -> None:
        # Opened to append, so that not even a file that appears at the last moment is emptied.
        try:
            with open(self.path, "ab") as file:
                if os.fstat(file.fileno()).st_size:
                    raise WrongCall(f"'{self.path}' exists already, and is left as it is: choose another name")
                file.write(self._whole(state))
        except OSError as error:
            raise WrongCall(f"the record '{self.path}' cannot be written: {error.strerror}") from None

    def _replace(self, state: Machine) -> None:
        """Write it anew in one step, so that a crash leaves either the old record or the new."""
        target = Path(os.path.realpath(self.path))
        if not target.is_file() or not os.access(target, os.W_OK):
            raise WrongCall(f"the record '{self.path}' cannot be rewritten: name a new one with --record")
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".record-")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(self._whole(state))
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(target, name)
            os.replace(name, target)
        finally:
            Path(name).unlink(missing_ok=True)
