"""The edit that a diagnostic's "did you mean" stands for."""

import re

from interpreter.diagnostics import Diagnostic, Span, suggest

_HINT = re.compile(r"did you mean (?:'(?P<name>[^']+)'(?: for '(?P<old>[^']+)')?|`(?P<text>[^`]+)`)\?")


def fix_for(found: Diagnostic) -> tuple[Span, str] | None:
    """What to replace, and with what."""
    hint, span = _HINT.search(found.hint or ""), found.span
    if not hint:
        return None
    if text := hint["text"]:
        subject, key = text.rpartition(".")[0], text.partition("[")[2][:-1]
        if key and span.source.text.endswith(f"{key}.", 0, span.start):  # `me.coins`, for `coins[me]`
            return Span(span.source, span.start - len(key) - 1, span.end), text
        if subject and f"`{subject}`" in found.message and subject in span.text and span.text not in text:
            start = span.start + (0 if span.text.startswith(subject) else span.text.rindex(subject))
            return Span(span.source, start, start + len(subject)), text  # `card`, for `card.value`
        return span, text
    name, quoted = hint["name"], re.findall(r"'([^']+)'", found.message)
    named = [each for each in ([hint["old"]] if hint["old"] else quoted) if each in span.text and suggest(each, [name])]
    old = named[0] if named else suggest(name, re.findall(r"[\w*./-]+", span.text)) or span.text
    places = list(re.finditer(rf"(?<!\w){re.escape(old)}(?!\w)", span.text))
    start, end = places[-1].span() if places else (0, len(span.text))
    return Span(span.source, span.start + start, span.start + end), name
