"""The pictures that `display` gives to faces, backs and boards.

A picture is a PNG, JPEG, GIF or WebP file of limited size within its spec's folder. Those formats can hold no script
and no reference to another file. What a file is, is told by its content.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath

from interpreter.diagnostics import Diagnostic, Span, SpecError, limits
from interpreter.engine import Rules
from interpreter.engine.json_text import Json
from interpreter.language.types import PieceType, text_of
from interpreter.spec import Node, Scalar
from interpreter.spec.lookup import entries, maps, scalars

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}


class Pictures:
    """Each valid picture is named by a number, so its URL reveals nothing. A faulty one is left out, with a warning."""

    def __init__(self, game: Rules) -> None:
        self.model = game.model
        self.warnings: list[Diagnostic] = []
        self._links: dict[str, Scalar] = {}
        self._names: dict[tuple[str, str], str | None] = {}
        self.faces: dict[str, dict[str, str]] = {}  # by type of piece, and by kind
        self.backs: dict[str, str] = {}
        self.boards: dict[str, str] = {}
        for name, style in maps(game.document, "display", "pieces"):
            if sort := game.model.piece_types.get(name.text):
                links = {key.text: link for key, node in entries(style, "faces") for link in scalars(node)}
                self.faces[name.text] = dict(self._faces(sort, links))
                if back := self._name(style.get("back")):
                    self.backs[name.text] = back
        for name, style in maps(game.document, "display", "boards"):
            if picture := self._name(style.get("picture")):
                self.boards[name.text] = picture

    def as_json(self) -> Json:
        return {"all": list(self._links), "faces": self.faces, "backs": self.backs, "boards": self.boards}

    def read(self, name: str) -> tuple[str, bytes]:
        """A picture's media type and its content. Raises KeyError, or SpecError if the file is no longer sound."""
        return _read(self._links[name])

    def _faces(self, sort: PieceType, links: dict[str, Scalar]) -> Iterator[tuple[str, str]]:
        """A kind takes the picture that is given for it, or else for one of its attributes' values."""
        names = {key: self._name(link) for key, link in links.items()}
        for kind in (self.model.kinds[at] for at in sort.kinds):
            keys = [kind.text, *(text_of(type, kind.values[each]) for each, type in sort.attributes.items())]
            if name := next((names[key] for key in keys if names.get(key)), None):
                yield kind.text, name

    def _name(self, link: Node | None) -> str | None:
        if not isinstance(link, Scalar):
            return None
        key = link.span.source.name, link.text
        if key not in self._names:
            self._names[key] = None
            try:
                if len(self._links) == limits.PICTURES:
                    raise _fault(link.span, f"there are more pictures than the limit of {limits.PICTURES}")
                _read(link, 16)
                self._names[key] = name = str(len(self._links))
                self._links[name] = link
            except SpecError as error:
                self.warnings += error.diagnostics
        return self._names[key]


pictures_of = lru_cache(maxsize=64)(Pictures)
"""Cached by game, so that a picture keeps its number from one request to the next."""


def _fault(span: Span, message: str, hint: str | None = None) -> SpecError:
    return SpecError(Diagnostic("bad-picture", message, span, hint, "warning"))


def _read(link: Scalar, length: int = limits.PICTURE_SIZE) -> tuple[str, bytes]:
    try:
        folder = Path(link.span.source.name).resolve().parent
        path = (folder / PurePosixPath(link.text)).resolve()
        if not path.is_relative_to(folder):
            raise _fault(link.span, f"'{link.text}' is outside the spec's folder", "copy the picture into that folder")
        if not path.is_file():
            raise _fault(link.span, f"there is no file '{link.text}' in the spec's folder")
        if path.stat().st_size > limits.PICTURE_SIZE:
            raise _fault(link.span, f"'{link.text}' is larger than the limit of {limits.PICTURE_SIZE:,} bytes")
        with path.open("rb") as file:
            content = file.read(length)
    except (OSError, ValueError, RuntimeError) as error:
        raise _fault(link.span, f"'{link.text}' cannot be read") from error
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            return media_type, content
    raise _fault(link.span, f"'{link.text}' is no PNG, JPEG, GIF or WebP picture", "save it in one of those formats")
