"""Opening a record: its text, its spec, and the game that it was played with."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from interpreter.cli.failures import WrongCall
from interpreter.diagnostics import Source, Span, SpecError
from interpreter.engine import Rules, SettingError, records
from interpreter.engine.json_text import refusal
from interpreter.engine.records import Record
from interpreter.spec import Spec, read_spec, shipped_games
from interpreter.spec.editions import edition_with
from interpreter.spec.files import SUFFIXES, has_spec_header, locate


def read_source(path: str) -> Source:
    """Raises WrongCall if the file cannot be read, and SpecError if it is not text."""
    try:
        with open(path, "rb") as file:
            return records.decoded(file.read(records.LARGEST + 1), path)
    except FileNotFoundError:
        raise WrongCall(f"there is no file '{path}'") from None
    except OSError as error:
        raise WrongCall(f"'{path}' cannot be read: {error.strerror}") from None


def shipped_spec(name: str) -> Spec:
    """A shipped game, even if a file in the current folder has its name."""
    return read_spec(shipped_games()[name] if os.path.isfile(name) else name)


def spec_of(record: Record, advice: str) -> Spec:
    """The spec that a record carries, or else the one that it names, as it is now.

    If there is none, the error gives `advice`.
    """
    if carried := record.rules:
        return carried
    if record.spec in shipped_games():
        return shipped_spec(str(record.spec))
    if record.spec is None:
        raise refusal("this record does not say where its spec is", record.header.span, advice, "no-such-spec")
    # A record may have been moved, alone or with its spec; and `state.record()` cannot know where it will be saved.
    folder, way = Path(record.file).parent, Path(record.spec)
    paths = [_tidied(path) for path in (folder / way, way, folder / way.name, Path(way.name)) if _is_spec(path)]
    # The path may be that of a shipped game, in a checkout or an installation that is gone.
    shipped = [str(path) for name, path in shipped_games().items() if name == way.stem]
    for path in (*paths, *shipped):
        with suppress(SpecError):
            if edition_with(spec := read_spec(path), record.hash).hash == record.hash:
                return spec
    if not paths:
        raise refusal(f"the spec '{record.spec}' is not there", record.place("spec"), advice, "no-such-spec")
    return read_spec(paths[0])


def _is_spec(path: Path) -> bool:
    # A record may come from a stranger, and a message would quote the lines of whatever file it names.
    with suppress(SpecError):
        return path.suffix.lower() in SUFFIXES and os.path.isfile(path) and has_spec_header(locate(path).source.text)
    return False


def _tidied(path: Path) -> str:
    short = os.path.normpath(path)
    return short if os.path.realpath(short) == os.path.realpath(path) else str(path)


def with_place(load: Callable[[], Rules], place: Span) -> Rules:
    """Load a game with a file's settings. If the spec does not offer them, it is that file which is at fault."""
    try:
        return load()
    except SettingError as error:
        raise refusal(str(error), place, code="other-settings") from None
