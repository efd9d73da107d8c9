"""Saved tables: a file of JSON Lines each, which is only ever added to. docs/browser.md gives the format."""

import json
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from interpreter.web.refusal import Refusal, no_such_table

Json = dict[str, Any]

FORMAT = 1
_ID = re.compile(r"[0-9a-f]{12}")


class Overtaken(Refusal):
    """The file is not as this server left it, so the table has to be read again."""

    def __init__(self) -> None:
        super().__init__(409, "The table has been changed by another server. Try again.")


class TableFile:
    def __init__(self, folder: Path, id: str) -> None:
        if not _ID.fullmatch(id):
            raise no_such_table()
        self.path = folder / f"{id}.jsonl"
        self._size = 0  # of the file, as last read or written
        self._whole = 0  # of its complete lines

    def create(self, header: Json, lines: Iterable[Json]) -> None:
        """Write the file whole or not at all. Only its owner may read it, since it holds the seed and the keys."""
        data = b"".join(map(_encoded, ({"format": FORMAT, **header}, *lines)))
        draft = self.path.with_suffix(".new")
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        if sys.platform != "win32":
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        self._size = self._whole = len(data)

    def read(self) -> tuple[Json, list[Json]]:
        """The header and the later lines. A last line that was cut short was never acknowledged, and is left out."""
        try:
            data = self.path.read_bytes()
        except FileNotFoundError:
            raise no_such_table() from None
        self._size, self._whole = len(data), data.rfind(b"\n") + 1
        try:
            header, *lines = map(json.loads, data[: self._whole].splitlines())
            version = header["format"]
        except (ValueError, KeyError, TypeError):
            raise self.damaged() from None
        if version != FORMAT:
            raise Refusal(409, f"This table was saved in format {version!r}, which needs a later version of rules-run.")
        return header, lines

    def append(self, line: Json) -> None:
        """Add a line, and wait until it is on the disk."""
        data = _encoded(line)
        with open(self.path, "r+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise Overtaken
            try:
                if self._size != self._whole:
                    file.truncate(self._whole)
                    file.seek(self._whole)
                if file.write(data) != len(data):
                    raise OSError("the disk is full")
                os.fsync(file.fileno())
            except OSError:
                self._size = file.truncate(self._whole)
                raise
        self._size = self._whole = self._whole + len(data)

    def damaged(self) -> Refusal:
        return Refusal(409, f"This table cannot go on, since its file {self.path.name} is damaged.")


def count_tables(folder: Path) -> int:
    return sum(1 for _ in folder.glob("*.jsonl"))


def _encoded(line: Json) -> bytes:
    return json.dumps(line).encode() + b"\n"
