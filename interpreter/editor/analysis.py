"""What is known of one open spec: its names, and the type and scope of each of its expressions."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property

from interpreter.compiler import constant_function
from interpreter.diagnostics import Source, Span, SpecError
from interpreter.editor.symbols import Symbols, Token
from interpreter.engine import SettingError
from interpreter.language import build, settings
from interpreter.language.checker import Checker, Occurrence
from interpreter.spec import salvage_spec
from interpreter.spec.files import locate


class Analysis:
    """A snapshot of one file, which may have mistakes."""

    def __init__(self, path: str) -> None:
        self.spec = None
        self.source = Source(path, "")
        with suppress(SpecError):
            self.source = locate(path).source
            self.spec, _ = salvage_spec(path)
        self.sources = self.spec.sources if self.spec else (self.source,)
        self._checkers: dict[str | None, Checker | None] = {}

    @cached_property
    def symbols(self) -> Symbols:
        return Symbols(self.sources, self.spec.document() if self.spec else None)

    def checker(self, variant: str | None) -> Checker | None:
        """The checker, as it is left by the game or by one of its variants."""
        if variant not in self._checkers:
            self._checkers[variant] = None
            with suppress(SpecError, SettingError):
                if self.spec:
                    document = self.spec.document(settings.choose_variants(self.spec, [variant] if variant else []))
                    players, options = settings.choose_players(document, None), settings.choose_options(document, {})
                    self._checkers[variant] = build.survey(document, players, options, constant_function)
        return self._checkers[variant]

    def occurrences(self, token: Token) -> list[Occurrence]:
        """Each time that the checker met the expression of which a token is the name."""
        checker = self.checker(token.variant)
        return [each for each in (checker.occurrences or () if checker else ()) if _is_named_by(each, token.span)]

    def binding(self, token: Token) -> Span | None:
        """Where a local name is bound: by a choice, a loop or a `let`, or as a parameter."""
        for syntax, scope, _ in self.occurrences(token):
            if syntax.kind == "name" and token.name in scope.names:
                if scope.calls and token.name in scope.calls[-1].params:
                    return _within(scope.calls[-1].span, token.name, after="(")
                return _last_binding(token) or scope.names[token.name].span
        return None


def _is_named_by(occurrence: Occurrence, span: Span) -> bool:
    syntax = occurrence.syntax
    if syntax.span.file != span.file:
        return False
    if syntax.kind == "attribute":
        return syntax.parts[1].span.start == span.start
    return syntax.kind in ("name", "call") and syntax.span.start == span.start


def _within(span: Span, name: str, after: str) -> Span:
    found = re.compile(rf"\b{re.escape(name)}\b").search(span.text, span.text.find(after) + 1)
    return Span(span.source, span.start + found.start(), span.start + found.end()) if found else span


def _last_binding(token: Token) -> Span | None:
    """A comprehension binds its name after the first use, and anything else binds it before."""
    text, name = token.span.source.text, re.escape(token.name)
    binder = re.compile(
        rf"\bfor:? +({name}) +in\b|\b(?:let|pick): +\"?({name})\b|\babout: +({name}) +in\b|[ {{]({name}): "
    )
    line_start, line_end = text.rfind("\n", 0, token.span.start) + 1, text.find("\n", token.span.end)
    same_line = [each for each in binder.finditer(text, line_start, max(line_end, token.span.end)) if each[1]]
    found = same_line[:1] or list(binder.finditer(text, 0, token.span.start))[-1:]
    return Span(token.span.source, *found[0].span(found[0].lastindex or 0)) if found else None
