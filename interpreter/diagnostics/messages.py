"""What is wrong with a spec, and how that is printed."""

import unicodedata
from dataclasses import dataclass
from typing import Any, Literal

from interpreter.diagnostics.positions import Span
from interpreter.diagnostics.wording import printable

Severity = Literal["error", "warning"]

_BEFORE, _WIDTH, _LONGEST_SENTENCE = 100, 160, 1_000


@dataclass(frozen=True)
class Diagnostic:
    """One finding: its place, its cause (`message`) and its cure (`hint`)."""

    code: str
    message: str
    span: Span
    hint: str | None = None
    severity: Severity = "error"
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return render(self)


class SpecError(Exception):
    """A mistake by a spec's author. `diagnostics` holds every one that was found."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(render, self.diagnostics))

    def __reduce__(self) -> tuple[Any, ...]:
        # A subclass may take other arguments, so its own __init__ is not called.
        return _restore, (type(self), self.args), self.__dict__


def _restore(kind: type[SpecError], args: tuple[Any, ...]) -> SpecError:
    error = kind.__new__(kind)
    error.args = args
    return error


def render(diagnostic: Diagnostic) -> str:
    """The diagnostic as plain text, with its line quoted and marked. It holds no control character but line feeds."""
    span = diagnostic.span
    gutter = " " * len(str(span.line))
    lines = [f"{diagnostic.severity}[{diagnostic.code}]: {_sentence(diagnostic.message)}"]
    if span.source.text:
        quoted, marks = _excerpt(span)
        lines += [f"{gutter}--> {_sentence(str(span))}", f"{gutter} |"]
        lines += [f"{span.line} | {quoted}".rstrip(), f"{gutter} | {marks}"]
    else:
        lines.append(f"{gutter}--> {_sentence(span.file)}")
    lines += [f"{gutter} = {_sentence(remark)}" for remark in (diagnostic.hint, *diagnostic.notes) if remark]
    return "\n".join(lines)


def _sentence(text: str) -> str:
    if len(text) > _LONGEST_SENTENCE:
        text = f"{text[: _LONGEST_SENTENCE // 2]} ... {text[-_LONGEST_SENTENCE // 2 :]}"
    # Indented, so that text from a spec can never start a line, where CI would read it as a command.
    return printable(text).strip("\n").replace("\n", "\n     | ")


def _excerpt(span: Span) -> tuple[str, str]:
    line, start = span.source.line_text(span.line), span.column - 1
    left = max(0, start - _BEFORE)
    right = left + _WIDTH
    before = ("..." if left else "") + printable(line[left:start])
    marked = printable(line[start : min(right, start + span.end - span.start)])
    quoted = before + printable(line[start:right]) + ("..." if len(line) > right else "")
    return quoted, " " * _cells(before) + "^" * max(1, _cells(marked.rstrip()))


def _cells(text: str) -> int:
    """How wide the text is on a terminal."""
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
