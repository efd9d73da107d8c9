"""Carrying findings over an edit, so that they do not flicker while the slower check makes them again."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from interpreter.diagnostics import Diagnostic, Span
from interpreter.spec.text import tidy


def carried_over(findings: Iterable[Diagnostic], texts: Mapping[str, str]) -> Iterator[Diagnostic]:
    """Each at its place in the open files' present `texts`. One on an edited line is dropped."""
    for found in findings:
        span, text = found.span, texts.get(os.path.abspath(found.span.file))
        old, source = span.source.text, span.source if text is None else tidy(text, span.file, limit=len(text))
        new = source.text
        start, end = old.rfind("\n", 0, span.start) + 1, old.find("\n", span.end) + 1 or len(old)
        if new.startswith(old[:end]):
            yield replace(found, span=Span(source, span.start, span.end))
        elif new.endswith("\n" + old[start:]):
            shift = len(new) - len(old)
            yield replace(found, span=Span(source, span.start + shift, span.end + shift))
