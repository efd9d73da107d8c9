"""The games on offer, read again whenever one of their files is saved."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from interpreter.diagnostics import SpecError, render
from interpreter.engine import Configuration, Rules
from interpreter.engine.loading import recipe_for
from interpreter.engine.machine import from_recipe
from interpreter.playtest.check.folders import specs_in
from interpreter.playtest.display import display_warnings
from interpreter.spec import Spec, read_spec, shipped_games
from interpreter.spec.files import files_in

Stamps = tuple[tuple[str, tuple[int, ...] | None], ...]

_compiled = lru_cache(maxsize=64)(from_recipe)


@dataclass(frozen=True)
class Entry:
    """One spec's file, as it was when last saved."""

    id: str
    path: str
    spec: Spec | None  # None while it has errors
    messages: tuple[str, ...]  # its errors, or else its warnings
    stamps: Stamps


class Library:
    def __init__(self, source: str | None = None) -> None:
        """`source` is a spec, or a folder of them; None means the shipped games. Nothing is read before `refresh`."""
        self.source = source
        self.entries: dict[str, Entry] = {}
        self.edition = ""  # changes whenever an entry does
        self._found: tuple[Stamps, dict[str, str]] = (), {}

    def at(self, path: str) -> Entry | None:
        return next((entry for entry in self.entries.values() if entry.path == path), None)

    def refresh(self) -> bool:
        """Read each spec that is new or has been saved. Gives whether any was added, changed or removed."""
        entries = {}
        for id, reference in self._references().items():
            old = self.entries.get(id)
            is_current = old is not None and old.stamps == _stamps([name for name, _ in old.stamps])
            entries[id] = old if old and is_current else _read(id, reference, old)
        edition = _digest([(id, entry.stamps) for id, entry in entries.items()])
        changed = edition != self.edition
        self.entries, self.edition = entries, edition
        return changed

    def _references(self) -> dict[str, str]:
        if self.source is None:
            return {name: str(path) for name, path in shipped_games().items()}
        if not os.path.isdir(self.source):
            return {Path(self.source).stem: self.source}
        # Telling specs from other YAML means reading them, which is done only when some file has changed.
        stamps = _stamps(files_in(self.source))
        if stamps != self._found[0]:
            paths = specs_in(self.source)
            self._found = stamps, {Path(os.path.relpath(path, self.source)).as_posix(): path for path in paths}
        return self._found[1]


def load(spec: Spec, settings: Configuration) -> Rules:
    """The game, compiled once for all the tables that play it. Raises SpecError or SettingError."""
    return _compiled(recipe_for(spec, settings.players, settings.variants, settings.options))


def rules_digest(spec: Spec) -> str:
    """Changes with any edit to a spec, its sheets or the specs that it extends, wherever their files lie."""
    return _digest([source.text for source in spec.files])


def _read(id: str, reference: str, old: Entry | None) -> Entry:
    path = os.path.abspath(reference if os.path.isfile(reference) else shipped_games().get(reference, reference))
    # Stamped before it is read, so that a save in between is noticed next time.
    before = _stamps([path, *(name for name, _ in (old.stamps if old else ()))])
    entry = Entry(id, path, None, (), before)
    files: list[str] = []
    try:
        spec = read_spec(reference)
        files += [source.name for source in spec.files]
        warnings = (*spec.warnings, *display_warnings(load(spec, Configuration())))
        entry = replace(entry, spec=spec, messages=tuple(map(render, warnings)))
    except SpecError as error:
        files += [found.span.file for found in error.diagnostics]
        files += files_in(os.path.dirname(path), deep=False)  # the cure may be to mend or add a file that it extends
        files.append(os.path.dirname(path))
        entry = replace(entry, messages=tuple(map(render, error.diagnostics)))
    return replace(entry, stamps=tuple((dict(_stamps(files)) | dict(before)).items()))


def _stamps(names: Sequence[str]) -> Stamps:
    stamps: dict[str, tuple[int, ...] | None] = {}
    for name in map(os.path.abspath, names):
        try:
            status = os.stat(name)
            stamps[name] = status.st_mtime_ns, status.st_size, status.st_ino
        except OSError:
            stamps[name] = None
    return tuple(stamps.items())


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
