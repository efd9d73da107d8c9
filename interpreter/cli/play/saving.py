"""A record on disk that keeps up with a game, move by move."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from interpreter.cli.failures import WrongCall
from interpreter.diagnostics import SpecError
from interpreter.disk import Conflict, LogFile, is_stream
from interpreter.engine import Machine, records


class NotSaved(WrongCall):
    """A record could not be written. It is as it was before the attempt."""


class RecordLost(NotSaved):
    """A record has been moved, or changed by another program, so it no longer holds this game."""


class RecordFile:
    def __init__(self, path: str, agents: Sequence[str]) -> None:
        """A new record. Nothing is written until `save`."""
        self.path, self._agents = path, agents
        self._file = LogFile(path)
        self._saved: list[int] | None = None  # the history that the file holds
        self._is_ours = False  # whether the file is in our own encoding and ends with a whole line

    @staticmethod
    def resumed(old: records.Record, agents: Sequence[str], state: Machine) -> RecordFile:
        """The file from which a game was resumed."""
        record = RecordFile(old.file, agents)
        # A torn record is taken to hold nothing, so that it is mended at once.
        record._saved = [] if old.torn else state.history[: len(old.moves)]
        # If the file has changed since it was read, it stays unknown, and the first write is refused.
        with suppress(OSError, SpecError):
            data = b"" if is_stream(old.file) else Path(old.file).read_bytes()
            if records.decoded(data, old.file) == old.header.source:
                record._file = LogFile(old.file, data)
        return record

    @property
    def exists(self) -> bool:
        """Whether there is a file to resume from."""
        return self._saved is not None and not is_stream(self.path)

    def save(self, state: Machine) -> None:
        """Bring the file up to the state. Raises NotSaved."""
        history, saved = state.history, self._saved
        if history == saved:
            return
        with self._explained():
            if saved is None:
                self._create(self._whole(state))
            elif self._is_ours and history[: len(saved)] == saved:
                self._append("".join(records.move_lines(state.game, history[len(saved) :])).encode())
            elif is_stream(self.path) or (os.path.exists(self.path) and not os.access(self.path, os.W_OK)):
                raise WrongCall(f"the record '{self.path}' cannot be rewritten: name a new one with --record")
            else:
                self._file.rewrite(self._whole(state))
        self._saved, self._is_ours = history.copy(), True

    def confirm(self) -> None:
        """Raises RecordLost unless the file still holds every move that was saved."""
        if self.exists:
            with self._explained():
                self._file.confirm()

    def _whole(self, state: Machine) -> bytes:
        header = records.header_line(state, os.path.dirname(self.path) or os.curdir, self._agents)
        return (header + "".join(records.move_lines(state.game, state.history))).encode()

    def _create(self, data: bytes) -> None:
        if not is_stream(self.path):
            open(self.path, "ab").close()  # append mode never truncates a file that has just appeared
        try:
            self._append(data)
        except Conflict:
            raise WrongCall(f"'{self.path}' exists already, and is left as it is: choose another name") from None

    def _append(self, data: bytes) -> None:
        if is_stream(self.path):
            with open(self.path, "ab") as stream:
                stream.write(data)
        else:
            self._file.append(data, durable=False)  # waiting for the disk would take longer than a bot's move

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Conflict as conflict:
            raise RecordLost(f"the record '{self.path}' {conflict}, so this game is stopped") from None
        except OSError as error:
            raise NotSaved(f"the record '{self.path}' cannot be written: {error.strerror}") from None
