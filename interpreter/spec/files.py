"""Finding a spec's file, its sheets and the files that it extends. No other module of the loader opens one."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, limits, suggest
from interpreter.spec.nodes import Scalar
from interpreter.spec.reader import read_yaml
from interpreter.spec.rows import sheet_links
from interpreter.spec.sheets import bad_sheet
from interpreter.spec.shipped import earlier_editions, shipped_games
from interpreter.spec.text import decode, decode_sheet, tidy

SUFFIXES = (".yaml", ".yml", ".json")
_SHEETS = (".csv", ".tsv")
_LOOKS_LIKE_A_SPEC = re.compile(r"""(?:^|[{,]\s*)["']?(?:format["']? *:\s*[0-9]|extends["']? *:)""", re.MULTILINE)
_SECTIONS = {"players", "options", "components", "terms", "setup", "phases", "actions", "end", "scoring", "variants"}


class SpecNotFound(SpecError):
    """The spec that was asked for is neither a file that can be read nor a shipped game."""


@dataclass(frozen=True)
class Located:
    """A spec's text, and what to call the spec: a shipped game's name, or a path."""

    reference: str
    source: Source


_UNSAVED: ContextVar[dict[str, str]] = ContextVar("unsaved")


@contextmanager
def unsaved(texts: dict[str, str]) -> Iterator[None]:
    """Within the block, reading one of these paths gives its text from here: an editor's unsaved buffer."""
    token = _UNSAVED.set({_real(path): text for path, text in texts.items()})
    try:
        yield
    finally:
        _UNSAVED.reset(token)


def locate(spec: str | os.PathLike[str]) -> Located:
    """Read a path, or the shipped game of that name. Raises SpecNotFound, or SpecError if it is not text."""
    name = os.fspath(spec)
    shipped = shipped_games()
    if name in shipped and not os.path.isfile(name):
        return Located(name, _read(shipped[name], _shown(shipped[name])))
    try:
        return Located(name, _read(Path(name), name))
    except (OSError, ValueError) as error:
        if os.path.isdir(name):
            message = f"'{name}' is a folder, not a spec"
        elif os.path.exists(name):
            message = f"'{name}' cannot be read: {getattr(error, 'strerror', error)}"
        else:
            message = f"there is no file or shipped game '{name}'"
        span = Span(Source(name, ""), 0, 0)
        raise SpecNotFound(Diagnostic("no-such-spec", message, span, _instead(name, Path()))) from None


def has_spec_header(text: str) -> bool:
    """Whether the text has a `format` or `extends` key. This strict test guards files from being quoted in messages."""
    return bool(_LOOKS_LIKE_A_SPEC.search(text))


def may_be_a_spec(text: str) -> bool:
    """The lenient test, for searching folders: whether a file was meant as a spec, even with `format` misspelt."""
    margin = re.match(r"\s*\{(\s*)", text)
    starts = rf"(?:{re.escape(margin[1])}|, ?)" if margin and "\n" in margin[1] else "[{,] ?" if margin else "^"
    keys = set(re.findall(rf"""{starts}["']?(\w+)["']? *:""", text, re.MULTILINE))
    if margin:
        # Other tools' JSON has an `extends` too, and exported games have `players` and `actions`.
        return "phases" in keys or ("extends" in keys and (bool(keys & _SECTIONS) or keys <= {"extends", "name"}))
    is_misspelt = any(suggest(key, ["extends", "format"]) for key in keys - {"format"})
    return (
        "extends" in keys
        or (is_misspelt and bool(keys & _SECTIONS or len(keys) <= 3))
        or has_spec_header(text)
        or len(keys & _SECTIONS) >= 2
        or not text.strip()
    )


def chain(source: Source) -> tuple[Source, ...]:
    """The source, then the one that it extends, and so on, each with its sheets."""
    sources, seen = [source], [_real(source.name)]
    while isinstance(link := read_yaml(sources[-1]).root.get("extends"), Scalar) and isinstance(link.value, str):
        if any(fault.trail == ("extends",) for fault in read_yaml(sources[-1]).faults):
            break
        if len(sources) == limits.EXTENDS:
            raise _bad_link(link, f"the chain of 'extends' is longer than the limit of {limits.EXTENDS} files")
        sources.append(_follow(link))
        if _real(sources[-1].name) in seen:
            circle = " extends ".join(each.name for each in sources)
            raise _bad_link(link, "a spec cannot extend itself", circle)
        seen.append(_real(sources[-1].name))
    return tuple(map(_with_sheets, sources))


def _with_sheets(source: Source) -> Source:
    links = {link.text: link for _, _, link in sheet_links(read_yaml(source).root)}
    sheets, room = [], limits.FILE_SIZE
    for name, link in links.items():
        sheets.append((name, sheet := _sheet(link, room)))
        room -= len(sheet.text)
    return replace(source, sheets=tuple(sheets)) if sheets else source


def _sheet(link: Scalar, room: int) -> Source:
    folder = Path(link.span.file).parent
    path = folder / link.text
    # A message quotes the sheet's lines, so a stranger's spec must not reach any file but its own.
    if not Path(_real(path)).is_relative_to(_real(folder)):
        raise bad_sheet(link.span, "a sheet must be in the spec's folder, or in a folder within it")
    if not _real(path).lower().endswith(_SHEETS):
        raise bad_sheet(link.span, "a sheet's name ends in .csv or .tsv", "save the spreadsheet as CSV")
    if not os.path.isfile(path):
        near = suggest(link.text, (each.name for each in folder.glob("*") if each.name.lower().endswith(_SHEETS)))
        raise bad_sheet(link.span, f"there is no file '{link.text}'", near and f"did you mean '{near}'?")
    try:
        with path.open("rb") as file:
            text = _UNSAVED.get({}).get(_real(path))
            data = file.read(room + 1) if text is None else text.encode(errors="replace")
    except OSError as error:
        raise bad_sheet(link.span, f"'{link.text}' cannot be read: {error.strerror}") from None
    if len(data) > room:
        message = f"the sheets of this file are larger than the limit of {limits.FILE_SIZE:,} bytes"
        raise SpecError(Diagnostic("limit", message, link.span))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise bad_sheet(link.span, f"'{link.text}' is a workbook, not text", "save the spreadsheet as CSV")
    return decode_sheet(data, os.path.normpath(path))


def earlier_texts(source: Source) -> list[Source]:
    """The earlier editions of the shipped game whose text this is. A copy that someone has edited has none."""
    shipped = shipped_games()
    return [
        _read(path, _shown(path))
        for path, name in earlier_editions().items()
        if _read(shipped[name], name).text == source.text
    ]


def _follow(link: Scalar) -> Source:
    if shipped := shipped_games().get(link.text):
        return _read(shipped, _shown(shipped))
    folder = Path(link.span.file).parent
    path = folder / link.text
    if not os.path.isfile(path):
        raise _bad_link(link, f"there is no file or shipped game '{link.text}'", _instead(link.text, folder))
    # A message quotes the file's lines, so a file that is not a spec must never get as far as the parser.
    hint = "a spec ends in .yaml, .yml or .json, and has a 'format' or an 'extends'"
    if path.suffix.lower() not in SUFFIXES:
        raise _bad_link(link, f"'{link.text}' is not a spec", hint)
    name = os.path.normpath(path)
    try:
        source = _read(path, name if _real(name) == _real(path) else str(path))
    except OSError as error:
        raise _bad_link(link, f"'{link.text}' cannot be read: {error.strerror}") from None
    except SpecError as error:
        if has_spec_header(error.diagnostics[0].span.source.text):
            raise
        raise _bad_link(link, f"'{link.text}' is not a spec: {error.diagnostics[0].message}") from None
    if not has_spec_header(source.text):
        raise _bad_link(link, f"'{link.text}' is not a spec", hint)
    return source


def _read(path: Path, name: str) -> Source:
    if (text := _UNSAVED.get({}).get(_real(path))) is not None:
        return tidy(text, name)
    with path.open("rb") as file:
        return decode(file.read(limits.FILE_SIZE + 1), name)


def _real(path: str | Path) -> str:
    return os.path.realpath(str(path).replace("\0", ""))


def _shown(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def _bad_link(link: Scalar, message: str, hint: str | None = None) -> SpecError:
    return SpecError(Diagnostic("bad-extends", message, link.span, hint))


def _instead(name: str, folder: Path) -> str:
    """What may have been meant by a spec that is not there."""
    shipped, path = shipped_games(), Path(name)
    try:
        beside = sorted(n for n in os.listdir(folder / path.parent) if n.lower().endswith(SUFFIXES))
    except (OSError, ValueError):
        beside = []
    stems = {Path(file).stem: str(path.parent / file) for file in beside}
    stems = {**{game: game for game in shipped}, **stems}
    near = path.stem if path.stem in stems and stems[path.stem] != name else suggest(path.stem, stems)
    return (f"did you mean '{stems[near]}'? " if near else "") + f"The shipped games are: {', '.join(shipped)}"


def files_in(folder: str, deep: bool = True) -> list[str]:
    """The files in a folder that are named as specs are, in alphabetical order. Hidden folders are left out."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if deep and not name.startswith(".") and name != "node_modules")
        found += [os.path.join(parent, name) for name in sorted(files) if name.lower().endswith(SUFFIXES)]
    return found
