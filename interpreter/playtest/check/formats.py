"""Diagnostics for other programs: JSON, GitHub's annotations and SARIF."""

import json
import os
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from interpreter.diagnostics import Diagnostic, Span, printable

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def as_json(diagnostics: Sequence[Diagnostic]) -> str:
    """One list, with an object for each diagnostic. The end is the place just after the last character."""
    return json.dumps([_plain(found) for found in diagnostics], indent=2)


def as_github(diagnostics: Sequence[Diagnostic]) -> str:
    """A workflow command for each diagnostic, which GitHub shows beside the line."""
    lines = []
    for found in diagnostics:
        span, (end_line, end_column) = found.span, _end(found.span)
        place = {"file": _from_here(span.file).as_posix(), "line": span.line, "endLine": end_line}
        if end_line == span.line:  # GitHub takes columns only within one line
            place |= {"col": span.column, "endColumn": end_column}
        properties = ",".join(
            f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for name, value in {**place, "title": found.code}.items()
        )
        lines.append(f"::{found.severity} {properties}::{_escaped(_whole_message(found))}")
    return "\n".join(lines)


def as_sarif(diagnostics: Sequence[Diagnostic]) -> str:
    """A SARIF 2.1.0 log of one run."""
    codes = sorted({found.code for found in diagnostics})
    rules = [{"id": code, "shortDescription": {"text": code.replace("-", " ").capitalize()}} for code in codes]
    driver: dict[str, Any] = {"name": "rules check", "rules": rules}
    try:
        driver["version"] = version("rules-run")
    except PackageNotFoundError:
        driver["version"] = "unknown"
    results = [
        {
            "ruleId": found.code,
            "ruleIndex": codes.index(found.code),
            "level": found.severity,
            "message": {"text": _without_placeholders(_whole_message(found))},
            "locations": [{"physicalLocation": _location(found.span)}],
        }
        for found in diagnostics
    ]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return json.dumps({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _plain(found: Diagnostic) -> dict[str, Any]:
    end_line, end_column = _end(found.span)
    return {
        "file": found.span.file,
        "line": found.span.line,
        "column": found.span.column,
        "severity": found.severity,
        "code": found.code,
        "message": printable(_whole_message(found)),
        "end_line": end_line,
        "end_column": end_column,
    }


def _location(span: Span) -> dict[str, Any]:
    path, (end_line, end_column) = _from_here(span.file), _end(span)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {"startLine": span.line, "startColumn": span.column, "endLine": end_line, "endColumn": end_column}
    return {"artifactLocation": {"uri": uri}, "region": region}


def _end(span: Span) -> tuple[int, int]:
    return span.source.position(max(span.start, span.end))


def _from_here(file: str) -> Path:
    """Both GitHub formats find a file only by its path from the root of the repository."""
    path, here = Path(os.path.normpath(file)), Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path


def _whole_message(found: Diagnostic) -> str:
    return "\n".join(filter(None, (found.message, found.hint, *found.notes)))


def _without_placeholders(text: str) -> str:
    """A literal brace is doubled: SARIF 2.1.0, section 3.11.5."""
    return text.replace("{", "{{").replace("}", "}}")


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
