"""A YAML document with a position on every key and value."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from interpreter.diagnostics import Span

_ESCAPE = re.compile(r"\\(?:x..|u....|U........|.)", re.DOTALL)

EDITS = ("append", "prepend", "remove")
"""The keys of a map that edits a list."""


@dataclass(frozen=True, eq=False)
class Scalar:
    """A word, a number, a truth value or null. `text` is as written, without quotes; a decimal is text."""

    value: str | int | bool | None
    text: str
    span: Span
    style: str = ""  # nothing if plain, else the quote or block indicator that opens it
    inherited: "Inherited | None" = None  # what the word `inherited` stands for in it

    def span_of(self, start: int, end: int) -> Span:
        """The place in the file of `text[start:end]`, however the scalar is quoted or folded."""
        source = self.span.source
        start = max(0, min(start, len(self.text)))
        end = max(start, min(end, len(self.text)))
        if not self.style and self.span.end - self.span.start == len(self.text):
            return Span(source, self.span.start + start, self.span.start + end)
        places = self._places
        if not places:
            return self.span
        first = places[start][0] if start < len(places) else places[-1][1]
        return Span(source, first, places[end - 1][1] if end > start else first)

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        """Where each character of `text` was written. Folding only adds and drops white space."""
        written, at, stop = self.span.source.text, self.span.start, self.span.end
        if self.style in ("|", ">"):
            at = written.find("\n", at, stop) + 1 or stop
        elif self.style:
            at += 1
        places = []
        for character in self.text:
            blank = character in " \t\n"
            while at < stop:
                if self.style == '"' and written.startswith("\\\n", at):
                    at += 2
                elif not blank and written[at] in " \t\n":
                    at += 1
                else:
                    break
            width = 1
            if self.style == '"' and (escape := _ESCAPE.match(written, at, stop)):
                width = len(escape[0])
            elif self.style == "'" and character == "'":
                width = 2
            elif at >= stop or (blank and written[at] not in " \t\n"):
                width = 0
            places.append((at, at + width))
            at += width
        return places


@dataclass(frozen=True, eq=False)
class Sequence:
    """A list."""

    items: "tuple[Node, ...]"
    span: Span


@dataclass(frozen=True, eq=False)
class Mapping:
    """A map, in written order. Every key is text, and `keys` says where it was written."""

    entries: "dict[str, Node]"
    keys: dict[str, Scalar]
    span: Span

    def get(self, key: str) -> "Node | None":
        return self.entries.get(key)


Node: TypeAlias = Scalar | Sequence | Mapping


@dataclass(frozen=True, eq=False)
class Inherited:
    """What a key held before a house rule or a variant wrote it."""

    node: Node
    key: str  # as it was written then: a term or a procedure has its parameters
    params: tuple[str, ...] | None  # those that a term or a procedure has now


def plain(node: Node, *, inherited: bool = False) -> Any:
    """The node as JSON-ready data, without positions, and if asked with what each `inherited` stands for."""
    match node:
        case Scalar(inherited=Inherited() as old) if inherited:
            return [node.value, {old.key: plain(old.node, inherited=True)}]
        case Scalar():
            return node.value
        case Sequence():
            return [plain(item, inherited=inherited) for item in node.items]
        case Mapping():
            return {key: plain(value, inherited=inherited) for key, value in node.entries.items()}
