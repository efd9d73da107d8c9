"""Between spans, which count characters, and the protocol's positions, which count units of the agreed encoding."""

import os
import re
from bisect import bisect_right
from unicodedata import normalize

from lsprotocol import types
from pygls.uris import from_fs_path

from interpreter.diagnostics import Source, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class PositionCodec:
    """A source's text is normalised to NFC, so columns are counted in the text as the editor has it."""

    def __init__(self, encoding: str, texts: dict[str, str]) -> None:
        self.codec, self.unit = _CODECS[encoding]
        self.texts = texts

    def position(self, source: Source, offset: int) -> types.Position:
        number, start = source.text.count("\n", 0, offset), source.text.rfind("\n", 0, offset) + 1
        line = self._line(source, number)
        length = bisect_right(range(len(line) + 1), offset - start, key=lambda end: _normal_length(line[:end])) - 1
        return types.Position(number, len(line[:length].encode(self.codec, "surrogatepass")) // self.unit)

    def offset(self, source: Source, position: types.Position) -> int:
        number = min(position.line, len(source.line_starts) - 1)
        before = self._line(source, number).encode(self.codec, "surrogatepass")[: position.character * self.unit]
        return source.line_starts[number] + _normal_length(before.decode(self.codec, "ignore"))

    def _line(self, source: Source, number: int) -> str:
        line = source.text[source.line_starts[number] :].partition("\n")[0]
        typed = [] if line.isascii() else re.split(r"\r\n?|\n", self.texts.get(os.path.abspath(source.name), ""))
        return typed[number] if number < len(typed) and normalize("NFC", typed[number]) == line else line

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.source, span.start), self.position(span.source, span.end))

    def location(self, span: Span) -> types.Location:
        return types.Location(uri_of(span.file), self.range(span))


def _normal_length(text: str) -> int:
    return len(normalize("NFC", text))


def uri_of(path: str) -> str:
    return from_fs_path(os.path.abspath(path)) or path
