"""The names that can stand at the cursor.

Half-typed text seldom parses, so it is mended first: a made-up name is put at the cursor, and brackets are closed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from interpreter.editor.analysis import Analysis
from interpreter.editor.symbols import Token, about
from interpreter.language.checker import Checker
from interpreter.language.expressions.builtins import BUILTINS
from interpreter.language.expressions.names import BUILT_IN, OUTSIDE
from interpreter.language.types import UNKNOWN, Named, Piece, Type, describe

_STAND_IN = "zzz"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Suggestion(NamedTuple):
    name: str
    kind: str
    detail: str = ""
    about: str = ""


def mended(text: str, offset: int) -> list[str]:
    """Versions of the text to try in turn: as it is, with its brackets closed, and cut off after the cursor."""
    start, end = text.rfind("\n", 0, offset) + 1, (text + "\n").index("\n", offset)
    before = text[start:offset] + _STAND_IN
    lines = [before + text[offset:end], _closed(before + text[offset:end]), _closed(before)]
    return [text[:start] + line + text[end:] for line in dict.fromkeys(lines)]


def _closed(line: str) -> str:
    due: list[str] = []
    for character in line:
        if due and character == due[-1]:
            due.pop()
        elif character in _CLOSERS or character == '"':
            due.append(_CLOSERS.get(character, character))
    return line + "".join(reversed(due))


def suggestions(analysis: Analysis, token: Token) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    for each in _candidates(analysis, token):
        if _STAND_IN not in each.name:
            found.setdefault(each.name, each)
    return list(found.values())


def _candidates(analysis: Analysis, token: Token) -> Iterator[Suggestion]:
    occurrences, checker = analysis.occurrences(token), analysis.checker(token.variant)
    if token.space == "attribute" and checker:
        subjects = {each.syntax.parts[0].span for each in occurrences if each.syntax.kind == "attribute"}
        types = [each.expr.type for each in checker.occurrences or () if each.syntax.span in subjects]
        if known := [each for type in types for each in _attributes(checker, type)]:
            yield from known
            return
    for _, scope, _ in occurrences if not token.space else ():
        for name, value in scope.names.items():
            yield Suggestion(name, "local", "" if value.type is UNKNOWN else describe(value.type))
    for each in analysis.symbols.tokens:
        if each.defines and each.space == token.space and each.variant in (None, token.variant):
            detail = f"{each.defines} {each.trail[-1]}" if each.node else f"{each.defines} of {each.trail[2]}"
            yield Suggestion(each.name, each.defines, detail, about(each))
    if not token.space:
        is_outside = token.trail[0] in ("examples", "invariants", "measures", "display")
        names = BUILT_IN | (OUTSIDE if is_outside else {})
        yield from (Suggestion(name, "value", "built-in", words) for name, words in names.items())
        yield from (Suggestion(name, "built-in", each.usage, each.summary) for name, each in BUILTINS.items())


def _attributes(checker: Checker, type: Type) -> Iterator[Suggestion]:
    if isinstance(type, Piece):
        yield from (Suggestion(name, "attribute", describe(each)) for name, each in type.of.attributes.items())
    elif isinstance(type, Named):
        for (table, name), column in checker.columns.items():
            yield from [Suggestion(name, "column", describe(column.type))] if table is type.enum else []
        for table, name in (*checker.computed_columns, *checker.step_columns):
            yield from [Suggestion(name, "column")] if table is type.enum else []
