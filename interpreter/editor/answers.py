"""What a name means, where it is defined, and where it is used."""

from __future__ import annotations

import os
from collections.abc import Iterable

from interpreter.diagnostics import Span
from interpreter.editor.analysis import Analysis
from interpreter.editor.symbols import Token, about
from interpreter.language.expressions.builtins import BUILTINS
from interpreter.language.expressions.names import BUILT_IN, OUTSIDE
from interpreter.language.types import UNKNOWN, describe
from interpreter.spec import Scalar


def hover(analysis: Analysis, token: Token) -> str | None:
    """In Markdown: what it is, its type, and its `about`."""
    occurrences, checker = analysis.occurrences(token), analysis.checker(token.variant)
    types = [describe(each.expr.type) for each in occurrences if each.expr.type is not UNKNOWN]
    definitions = [] if analysis.binding(token) else analysis.symbols.definitions(token)
    title, words = f"`{token.name}`", ""
    if definitions:
        first = definitions[0]
        title = f"{first.defines} `{first.trail[-1] if first.node else first.name}`"
        filled = checker.model.abouts.get(".".join((*first.trail[:-1], first.name))) if checker else None
        words = filled or next(filter(None, map(about, definitions)), "")
        if not words and isinstance(first.node, Scalar) and first.defines != "attribute":
            words = f"`{' '.join(first.node.text.split())}`"
        family = checker and (checker.model.zones.get(token.name) or checker.model.variables.get(token.name))
        if family and first.defines in ("zone", "variable"):
            types = [_family_type(analysis, token)]
    elif occurrences and not analysis.binding(token):
        builtin = BUILTINS.get(token.name) if occurrences[0].syntax.kind == "call" else None
        title = f"built-in `{builtin.usage}`" if builtin else title
        words = builtin.summary if builtin else (BUILT_IN | OUTSIDE).get(token.name, "")
    if not (definitions or types or words):
        return None
    return "\n\n".join(filter(None, [f"{title}: {' or '.join(dict.fromkeys(types))}" if types else title, words]))


def _family_type(analysis: Analysis, token: Token) -> str:
    checker = analysis.checker(token.variant)
    assert checker
    zone = checker.model.zones.get(token.name)
    family = zone or checker.model.variables[token.name]
    held = f"{zone.holds.name}s" if zone else describe(checker.model.variables[token.name].type)
    keys = " and ".join(describe(each).partition(" ")[2] for each in family.per)
    return f"{held}{f' for each {keys}' * bool(keys)}, seen by {family.seen_by}"


def definitions(analysis: Analysis, token: Token) -> list[Span]:
    if binding := analysis.binding(token):
        return [binding]
    return [each.span for each in analysis.symbols.definitions(token)]


def references(analysis: Analysis, token: Token, others: Iterable[Analysis], with_definitions: bool) -> list[Span]:
    """In this spec, in those that it extends, and in the `others` that extend any of those."""
    if binding := analysis.binding(token):
        alike = (each for each in analysis.symbols.tokens if each.name == token.name)
        spans = [each.span for each in alike if each.span.file == binding.file and analysis.binding(each) == binding]
        return list(dict.fromkeys([binding] * with_definitions + spans))
    homes = {os.path.realpath(each.span.file) for each in analysis.symbols.definitions(token)}
    found: dict[tuple[str, int], Span] = {}
    for each in (analysis, *others):
        if each.spec and not homes & {os.path.realpath(source.name) for source in each.spec.files}:
            continue
        for use in each.symbols.uses(token):
            if (with_definitions or not use.defines) and not each.binding(use):
                found.setdefault((os.path.realpath(use.span.file), use.span.start), use.span)
    return list(found.values())
