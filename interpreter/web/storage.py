"""Saved tables: a file of JSON Lines each, which grows by a line for each change. docs/browser.md gives the format."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from interpreter.diagnostics import Source, Span, SpecError
from interpreter.disk import Conflict, LogFile, replacing
from interpreter.engine import records
from interpreter.engine.json_text import CutOff, Json, Value, values
from interpreter.web.refusal import Refusal, no_such_table

FORMAT = 1
_ID = re.compile(r"[0-9a-f]{12}")

_Field = tuple[str, Callable[[Any], bool]]  # what a value must be, in words and as a test
_TEXT: _Field = "text", lambda data: type(data) is str
_COUNT: _Field = "a whole number", lambda data: type(data) is int and data >= 0
_LIST: _Field = "a list", lambda data: type(data) is list
_OBJECT: _Field = "an object", lambda data: type(data) is dict
_HEADER: dict[str, _Field] = {
    "format": (f"{FORMAT}", lambda data: data == FORMAT),
    "spec": _OBJECT,
    "source": _TEXT,
    "variants": _LIST,
    "options": _OBJECT,
    "seed": _COUNT,
    "seats": _LIST,
    "keys": ("an object with a 'host'", lambda data: type(data) is dict and type(data.get("host")) is str),
}
_CHANGES = {"move": _TEXT, "undo": _COUNT, "next": _TEXT}


class Overtaken(Refusal):
    """The file is not as this server left it, so the table has to be read again."""

    def __init__(self) -> None:
        super().__init__(409, "The table's file has been moved, or changed by another server. Try again.")


class TableFile:
    def __init__(self, folder: Path, id: str) -> None:
        if not _ID.fullmatch(id):
            raise no_such_table()
        self.path = folder / f"{id}.jsonl"
        self._file = LogFile(self.path)
        self._tidied: bytes | None = None  # what must replace a file that was cut short, or saved by an editor

    def create(self, header: Json, lines: Iterable[Json]) -> None:
        """Write the file whole or not at all. Only its owner may read it, since it holds the seed and the keys."""
        data = b"".join(map(_encoded, ({"format": FORMAT, **header}, *lines)))
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(self.path, 0o600) as file:
            file.write(data)
        self._file = LogFile(self.path, data)

    def read(self) -> tuple[Json, Iterator[Json]]:
        """The header and the later lines. Those are read on demand, so damage in them does not hide the keys."""
        try:
            data = self.path.read_bytes()
        except FileNotFoundError:
            raise no_such_table() from None
        self._file = LogFile(self.path, data)
        lines = self._lines(data)
        header = next(lines, None)
        if header is None:
            raise self.damaged("it has no whole line")
        return header, lines

    def append(self, line: Json) -> None:
        """Add a line, and wait until it is on the disk."""
        try:
            if self._tidied is None:
                self._file.append(_encoded(line), durable=True)
            else:
                self._file.rewrite(self._tidied + _encoded(line))
        except Conflict:
            raise Overtaken from None
        self._tidied = None

    def damaged(self, cause: str = "its settings or moves do not fit its rules", span: Span | None = None) -> Refusal:
        place = f" at line {span.line}, column {span.column}" if span else ""
        return Refusal(409, f"This table cannot go on, since its file {self.path.name} is damaged{place}: {cause}.")

    def _lines(self, data: bytes) -> Iterator[Json]:
        written: list[bytes] = []
        try:
            for value in _whole_values(self._decoded(data)):
                self._check(value, is_header=not written)
                written.append(_encoded(value.data))
                yield value.data
        except SpecError as error:
            raise self.damaged("this is not JSON", error.diagnostics[0].span) from None
        tidied = b"".join(written)
        self._tidied = None if tidied == data else tidied

    def _check(self, line: Value, *, is_header: bool) -> None:
        """No message quotes the file, which holds secrets."""
        fields = line.data
        if not isinstance(fields, dict):
            raise self.damaged("each line must be a JSON object", line.span)
        if is_header and type(version := fields.get("format")) is int and version > FORMAT:
            raise Refusal(409, f"This table was saved in format {version}, which needs a later version of rules-run.")
        for key, (wanted, test) in (_HEADER if is_header else _CHANGES).items():
            if key in fields and not test(fields[key]):
                raise self.damaged(f"'{key}' must be {wanted}", line.members()[key].span)
            if is_header and key not in fields:
                raise self.damaged(f"the first line lacks '{key}'", line.span)
        if not is_header and fields.keys().isdisjoint(_CHANGES):
            raise self.damaged(f"a line must have one of: {', '.join(_CHANGES)}", line.span)

    def _decoded(self, data: bytes) -> Source:
        try:
            return records.decoded(data, self.path.name)
        except SpecError:  # a crash can leave any bytes after the last line feed
            return records.decoded(data[: data.rfind(b"\n") + 1], self.path.name)


def _whole_values(source: Source) -> Iterator[Value]:
    """A last line that was cut short was never acknowledged, and is left out."""
    try:
        yield from values(source)
    except SpecError as error:
        if not isinstance(error, CutOff) and "\n" in source.text[error.diagnostics[0].span.start :]:
            raise


def count_tables(folder: Path) -> int:
    return sum(1 for _ in folder.glob("*.jsonl"))


def _encoded(line: Json) -> bytes:
    return json.dumps(line).encode() + b"\n"
