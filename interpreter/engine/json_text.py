"""Reading JSON so that every mistake, of syntax or of content, has a line and a column."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError

_BLANK = re.compile(r"[\s\ufeff]*")
_SEPARATOR = re.compile(r"\s*[,:]?\s*")


class RecordError(SpecError, ValueError):
    """A file of recorded play that cannot be replayed. `diagnostics` says where and why."""


def refusal(message: str, span: Span, hint: str | None = None, code: str = "bad-record") -> RecordError:
    return RecordError(Diagnostic(code, message, span, hint))


class _Repeated(Exception):
    """A key that stands twice in one object, of which `json` would silently keep the last."""


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _Repeated(next(key for key, _ in pairs if found.pop(key, found) is found))
    return found


def _decimal(text: str) -> float:
    """Tools that have one sort of number write 3 as 3.0. A large one they will have rounded, so it stays a decimal."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_decode = json.JSONDecoder(object_pairs_hook=_unrepeated, parse_float=_decimal).raw_decode


@dataclass(slots=True)
class Value:
    """A JSON value, and where it stands."""

    data: Any
    source: Source
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)

    def members(self) -> dict[str, Value]:
        """An object's values by key."""
        parts = self.items()
        return {key.data: value for key, value in zip(parts[::2], parts[1::2], strict=True)}

    def items(self) -> list[Value]:
        """A list's items, or an object's keys and values in turn."""
        text, found = self.source.text, []
        at = _after(_BLANK, text, self.start + 1)
        while at < self.end - 1:
            data, end = _decode(text, at)
            found.append(Value(data, self.source, at, end))
            at = _after(_SEPARATOR, text, end)
        return found

    def key(self, name: str) -> Span:
        """Where an object's key is written."""
        return next(key.span for key in self.items()[::2] if key.data == name)

    def wrong(self, name: str, wanted: str) -> RecordError:
        """The error for a value of the wrong sort."""
        written = " ".join(self.span.text[:80].split())
        return refusal(f"{name} must be {wanted}, not {written[:40]}{'...' * (len(written) > 40)}", self.span)


class CutOff(RecordError):
    """The text ends in the middle of a value that began on its last line."""


def values(source: Source) -> Iterator[Value]:
    """The JSON values of a text, one after another. Raises RecordError at the first that is not sound."""
    text = source.text
    at = _after(_BLANK, text, 0)
    while at < len(text):
        try:
            data, end = _decode(text, at)
        except json.JSONDecodeError as error:
            raise _explained(source, at, error) from None
        except _Repeated as repeated:
            raise refusal(f"the key '{repeated}' is given twice in one object", Span(source, at, at + 1)) from None
        except (RecursionError, ValueError):
            raise refusal(
                "this JSON is nested too deeply, or has too long a number", Span(source, at, at + 1)
            ) from None
        yield Value(data, source, at, end)
        at = _after(_BLANK, text, end)


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    skipped = pattern.match(text, at)
    return skipped.end() if skipped else at


def _explained(source: Source, start: int, error: json.JSONDecodeError) -> RecordError:
    # A crash can leave zero bytes where the end of a file should be.
    rest = source.text[start:].rstrip("\0 \t\n")
    if "\n" not in rest and (not rest or rest.startswith("{") and not rest.endswith("}")):
        return CutOff(Diagnostic("bad-json", "this line is cut off", Span(source, start, start + len(rest))))
    if error.pos == start and not source.text[:start].strip():
        return refusal("this is not a record, which is JSON and begins with {", Span(source, start, start + 1))
    at = min(error.pos, start + len(rest))
    first_line = rest.partition("\n")[0].rstrip()
    if at > start + len(first_line) and rest[len(first_line) :].lstrip().startswith('{"') and first_line[-1] != "[":
        at = start + len(first_line)  # the line lacks its end, which the parser notices only on the next
    cause = re.sub(r"( starting)? at$", "", error.msg).lower()
    if error.pos >= start + len(rest):
        cause = "the file ends too soon"
    hint = 'JSON takes straight double quotes: "' if source.text[at : at + 1] in tuple("'“”„‘’") else None
    return refusal(f"this is not JSON: {cause}", Span(source, at, at + 1), hint, "bad-json")


Json = dict[str, Any]
