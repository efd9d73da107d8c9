"""A saved player: one JSON object. Its weights are kept by the names of their features, as docs/learning.md says."""

from __future__ import annotations

import json
import math
import os
import zlib
from array import array
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from interpreter import disk
from interpreter.agents.learned.schedule import Player
from interpreter.diagnostics import Source, Span
from interpreter.engine import Rules
from interpreter.engine.json_text import RecordError, Value, refusal, values
from interpreter.engine.networks import Network
from interpreter.runtime.learning.records import STRIDE

FORMAT = 1
_WHAT = "learned player"
_FEATURE = 8 * STRIDE  # bytes
_LARGEST = 2**25  # bytes; the most features that a game can have take less
_AGAIN = "train one with `rules learn`"


def settings_of(game: Rules) -> dict[str, Any]:
    """All that tells one game's rules from another's."""
    return {
        "game": game.name,
        "players": game.players,
        "variants": list(game.variants),
        "options": dict(game.options),
        "hash": game.spec.hash,
    }


def save(path: str | os.PathLike[str], game: Rules, player: Player) -> None:
    weights, blocks = player.network.weights, game.compiled.learning.catalogue.blocks
    found = {name: weights[_FEATURE * block.start : _FEATURE * block.stop] for name, block in blocks.items()}
    whole = {
        "what": _WHAT,
        "format": FORMAT,
        **settings_of(game),
        "seed": str(player.seed),
        "games": player.games,
        "doubt": player.doubt,
        "mean_square": player.network.mean_square,
        "weights": {name: b64encode(zlib.compress(data)).decode() for name, data in found.items() if any(data)},
    }
    with disk.replacing(os.fspath(path)) as file:
        file.write(json.dumps(whole, indent=1).encode() + b"\n")


def is_a_player(path: str | os.PathLike[str]) -> bool:
    """Whether a file begins as a saved player does."""
    try:
        with open(path, "rb") as file:
            return _WHAT.encode() in file.read(100)
    except OSError:
        return False


def load(path: str, game: Rules) -> Player:
    """Raises ValueError; that is a SpecError too if the file can be read, but holds no player of this game."""
    try:
        if not os.path.isfile(path):
            raise ValueError(f"there is no saved player '{path}': {_AGAIN}")
        stamp = os.stat(path)
        return _load(path, (stamp.st_mtime_ns, stamp.st_size, stamp.st_ino), game)
    except OSError as error:
        raise ValueError(f"the saved player '{path}' cannot be read: {error.strerror}") from None


@lru_cache(maxsize=16)
def _load(path: str, stamp: tuple[int, ...], game: Rules) -> Player:
    with open(path, "rb") as file:
        data = file.read(_LARGEST)
    source = Source(path, data.decode(json.detect_encoding(data), "replace"))
    try:
        found = list(values(source))
    except RecordError as error:
        raise _refusal(
            f"this is not a whole saved player: {error.diagnostics[0].message}", error.diagnostics[0].span
        ) from None
    if len(found) != 1 or not isinstance(found[0].data, dict) or found[0].data.get("what") != _WHAT:
        raise _refusal("this is not a saved player", Span(source, 0, 1))
    return _player(found[0], game)


def _refusal(message: str, span: Span, hint: str = _AGAIN) -> RecordError:
    return refusal(message, Span(span.source, span.start, min(span.end, span.start + 40)), hint, "bad-player")


def _player(whole: Value, game: Rules) -> Player:
    members = whole.members()

    def member(key: str, is_right: Callable[[Any], bool]) -> Any:
        if key not in members:
            raise _refusal(f"this saved player has no '{key}'", whole.span)
        if not is_right(members[key].data):
            raise _refusal(f"the '{key}' of this saved player is damaged", members[key].span)
        return members[key].data

    if member("format", lambda data: type(data) is int and data > 0) > FORMAT:
        raise _refusal("this player was saved by a later release", members["format"].span, "upgrade rules-run")
    for key, ours in settings_of(game).items():
        if (theirs := member(key, lambda data: isinstance(data, type(ours)))) != ours:  # noqa: B023
            difference = f"{key} {json.dumps(theirs)}, not {json.dumps(ours)}"
            what = f"another version of the rules of {game.name}" if key == "hash" else f"a game with {difference}"
            raise _refusal(f"this player was trained for {what}", members[key].span)
    member("weights", lambda data: isinstance(data, dict))
    mean_square = member("mean_square", lambda data: type(data) in (int, float) and 0 < data < 1e38)
    return Player(
        Network(_weights(members["weights"], game), float(mean_square)),
        int(
            member("seed", lambda data: isinstance(data, str) and data.isascii() and data.isdigit() and len(data) < 21)
        ),
        member("games", lambda data: type(data) is int),
        member("doubt", lambda data: data is None or isinstance(data, str)),
    )


def _weights(saved: Value, game: Rules) -> bytes:
    catalogue = game.compiled.learning.catalogue
    weights = bytearray(_FEATURE * catalogue.size)
    for name, value in saved.members().items():
        if (block := catalogue.blocks.get(name)) is None:
            raise _refusal(f"this player has a feature that the game lacks: {name[:80]}", value.span)
        if (data := _unpacked(value.data, _FEATURE * len(block))) is None:
            raise _refusal("these weights are damaged", value.span)
        weights[_FEATURE * block.start : _FEATURE * block.stop] = data
    return bytes(weights)


def _unpacked(text: object, size: int) -> bytes | None:
    """None unless it comes to so many bytes of sensible numbers, with the right checksum."""
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(b64decode(text), size + 1) if isinstance(text, str) else b""
    except (ValueError, zlib.error):
        return None
    is_whole = stream.eof and len(data) == size
    return data if is_whole and math.fsum(map(abs, array("f", data))) < 1e9 else None
