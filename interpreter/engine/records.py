"""Records: a game as versioned JSON Lines, which replay without the generator. docs/records.md is the format."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, suggest
from interpreter.engine.chance import MASK
from interpreter.engine.json_text import CutOff, RecordError, Value, refusal, values
from interpreter.engine.machine import Machine, Rules
from interpreter.spec import Spec, shipped_games
from interpreter.spec.shipped import earlier_editions
from interpreter.spec.text import decode

FORMAT = 1
LARGEST = 64_000_000  # bytes

_MOVE = 'a move is {"action": "..."} or {"chance": "..."}'


def _is_text(data: Any) -> bool:
    return isinstance(data, str)


def _are_texts(data: Any) -> bool:
    return isinstance(data, list) and all(map(_is_text, data))


def _is_source(data: Any) -> bool:
    if not (isinstance(data, dict) and _is_text(data.get("name")) and _is_text(data.get("text"))):
        return False
    return isinstance(sheets := data.get("sheets", {}), dict) and all(map(_is_source, sheets.values()))


def _is_bundle(data: Any) -> bool:
    if not (isinstance(data, dict) and _is_text(data.get("reference")) and isinstance(data.get("sources"), list)):
        return False
    return bool(data["sources"]) and all(map(_is_source, data["sources"]))


_REQUIRED = ("format", "game", "players")
_HEADER: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "format": (f"{FORMAT}", lambda data: type(data) is int and data == FORMAT),
    "game": ("the game's name", _is_text),
    "spec": ("a shipped game's name or a path", _is_text),
    "hash": ("text", _is_text),
    "players": ("a whole number", lambda data: type(data) is int),
    "variants": ("a list of names", _are_texts),
    "options": (
        "an object of whole numbers and truth values",
        lambda data: isinstance(data, dict) and all(isinstance(value, int) for value in data.values()),
    ),
    "seed": ("a whole number from 0 to 2^64 - 1", lambda data: type(data) is int and 0 <= data <= MASK),
    "agents": ("a list of names", _are_texts),
    "rules": ("the text of a spec's files, as the browser saves it", _is_bundle),
}


@dataclass(frozen=True)
class Record:
    """A record that has been read, but whose moves are yet to be checked."""

    header: Value
    game: str
    spec: str | None
    hash: str | None
    players: int
    variants: list[str]
    options: dict[str, int]
    seed: int | None
    agents: list[str]
    moves: list[Value]
    torn: Span | None  # a last line that was cut off, and is left out

    @property
    def file(self) -> str:
        return self.header.source.name

    @property
    def rules(self) -> Spec | None:
        """The spec that it carries, if any. Raises SpecError."""
        bundle = self.header.data.get("rules")
        return Spec.from_bundle(bundle) if bundle else None

    def place(self, key: str) -> Span:
        """Where the header gives a key's value."""
        return self.header.members().get(key, self.header).span

    def is_stale(self, game: Rules) -> bool:
        """Whether it was made with other rules than the game's."""
        return self.hash not in (None, game.spec.hash)

    def remarks(self, game: Rules) -> list[Diagnostic]:
        """What whoever replays it should be told."""
        found = []
        if self.is_stale(game):
            message = f"the spec has changed: this record was made with other rules than those of {game.spec.reference}"
            hint = "each move is checked by the rules as they are now, and the result may differ"
            found.append(Diagnostic("spec-changed", message, self.place("hash"), hint, "warning"))
        if self.torn:
            found.append(
                Diagnostic("torn-line", "the last line is cut off, and is left out", self.torn, None, "warning")
            )
        return found


def write(machine: Machine, *, with_rules: bool = False) -> str:
    """The record of a game so far, for a file in the current folder; or `with_rules`, for anywhere."""
    header, spec = header_line(machine), machine.game.spec
    if with_rules and _way_to(spec, os.curdir) not in shipped_games():
        name = Path(spec.sources[0].name).name
        bundle = {"reference": name, "sources": [_without_folders(each) for each in spec.bundle()["sources"]]}
        header = json.dumps(json.loads(header) | {"spec": name, "rules": bundle}) + "\n"
    return header + "".join(move_lines(machine.game, machine.history))


def _without_folders(source: dict[str, Any]) -> dict[str, Any]:
    sheets = {name: _without_folders(sheet) for name, sheet in source.get("sheets", {}).items()}
    return source | {"name": Path(source["name"]).name} | ({"sheets": sheets} if sheets else {})


def header_line(machine: Machine, folder: str = os.curdir, agents: Sequence[str] = ()) -> str:
    """The first line of a record that is to lie in `folder`."""
    game = machine.game
    header = {
        "format": FORMAT,
        "game": game.name,
        "spec": _way_to(game.spec, folder),
        "hash": game.spec.hash,
        "players": game.players,
        "variants": list(game.variants),
        "options": game.options,
        "seed": machine.seed,
    }
    return json.dumps(header | ({"agents": list(agents)} if agents else {})) + "\n"


def move_lines(game: Rules, entries: Iterable[int]) -> list[str]:
    """A line for each entry of a history."""
    return [
        f'{{"action": {json.dumps(str(game.action(entry)))}}}\n'
        if entry >= 0
        else f'{{"chance": {json.dumps(game.model.outcomes[~entry])}}}\n'
        for entry in entries
    ]


def _way_to(spec: Spec, folder: str) -> str | None:
    name, path = spec.sources[0].name, os.path.realpath(spec.sources[0].name)
    shipped = shipped_games().get(Path(name).stem)
    if shipped and (spec.reference != name or os.path.realpath(shipped) == path):
        return shipped.stem
    if of := next((game for file, game in earlier_editions().items() if os.path.realpath(file) == path), None):
        return of
    if name.startswith("<"):  # it came from no file
        return None
    try:
        way = Path(os.path.relpath(path, os.path.realpath(folder))).as_posix()
    except ValueError:  # on another drive
        way = Path(name).name
    return way if "." in way else f"./{way}"


def decoded(data: bytes, name: str) -> Source:
    """A file's text, however it was saved, even if it was cut off within a character. Raises SpecError."""
    try:
        return decode(data, name, LARGEST)
    except SpecError as error:
        span = error.diagnostics[0].span
        if span.source.text and span.end >= len(span.source.text):
            return span.source
        raise


def read(source: Source) -> Record:
    """Raises RecordError if the text is not a record."""
    stream = values(source)
    header = next(stream, None)
    if header is None:
        raise refusal("this is not a record: it is empty", Span(source, 0, 0))
    fields, moves, torn = _fields(header), [], None
    try:
        for move in stream:
            data = move.data
            if not (type(data) is dict and len(data) == 1 and type(data.get("action", data.get("chance"))) is str):
                raise _no_move(move)
            moves.append(move)
    except CutOff as error:
        torn = error.diagnostics[0].span
    return Record(
        header,
        fields["game"],
        fields.get("spec"),
        fields.get("hash"),
        fields["players"],
        fields.get("variants") or [],
        fields.get("options") or {},
        fields.get("seed"),
        fields.get("agents") or [],
        moves,
        torn,
    )


def _fields(header: Value) -> dict[str, Any]:
    fields = header.data
    if not isinstance(fields, dict) or "format" not in fields:
        hint = f'a record begins with a line such as {{"format": {FORMAT}, "game": "Pig", "spec": "pig", "players": 2}}'
        raise refusal("this is not a record: its first line has no 'format'", header.span, hint)
    if type(fields["format"]) is int and fields["format"] > FORMAT:
        message = f"this record is of format {fields['format']}, which is newer than this program's format {FORMAT}"
        raise refusal(message, header.members()["format"].span, "upgrade rules-run", "newer-format")
    for key, data in fields.items():
        if key not in _HEADER:
            raise _unknown(header, key, _HEADER, f"A header has: {', '.join(_HEADER)}")
        wanted, test = _HEADER[key]
        if not test(data) and (data is not None or key in _REQUIRED):
            raise header.members()[key].wrong(f"'{key}'", wanted)
    for key in _REQUIRED:
        if key not in fields:
            raise refusal(f"the header lacks '{key}'", header.span)
    return fields


def _no_move(move: Value) -> RecordError:
    if not isinstance(move.data, dict):
        return refusal("this is not a move", move.span, _MOVE)
    if "format" in move.data:
        return refusal("a second record begins here", move.span, "a file holds one game")
    for key, value in move.members().items():
        if key not in ("action", "chance"):
            return _unknown(move, key, ("action", "chance"), _MOVE.capitalize())
        if not _is_text(value.data):
            return value.wrong(f"'{key}'", "text in quotes")
    return refusal("a line holds one action or one chance outcome", move.span, _MOVE)


def _unknown(line: Value, key: str, known: Iterable[str], remedy: str) -> RecordError:
    near = suggest(key, known)
    return refusal(f"there is no key '{key}'", line.key(key), f"did you mean '{near}'? {remedy}" if near else remedy)
