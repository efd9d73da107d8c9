"""The Language Server Protocol, on pygls.

An edit is checked twice: at once in the configuration that it is part of, and after a pause in all of them.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib.metadata import version

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from interpreter.diagnostics import Diagnostic, Span, SpecError
from interpreter.editor import answers, completion
from interpreter.editor.analysis import Analysis
from interpreter.editor.carrying import carried_over
from interpreter.editor.fixes import fix_for
from interpreter.editor.places import PositionCodec, uri_of
from interpreter.editor.symbols import Token
from interpreter.playtest.check import check, first_look
from interpreter.playtest.check.anchoring import anchored
from interpreter.playtest.check.folders import is_spec
from interpreter.spec.files import SUFFIXES, files_in, may_be_a_spec, unsaved
from interpreter.spec.text import tidy

_PAUSE = 0.4  # seconds without an edit, after which the whole check begins
_KINDS = {
    "Class": ("enum", "table", "grid", "graph", "piece"),
    "Constant": ("option",),
    "EnumMember": ("value", "row"),
    "Event": ("event", "ending", "phase"),
    "Field": ("attribute", "column"),
    "Function": ("term", "built-in", "score", "tie-break"),
    "Method": ("action", "procedure"),
}


def _kind(kind: str | None) -> str:
    """The name that the protocol's kinds of symbol and of completion share."""
    return next((name for name, kinds in _KINDS.items() if kind in kinds), "Variable")


class _Outdated(Exception):
    """The text has been edited since this check began."""


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("rules", version("rules-run"), text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.edits = 0
        self.checking: asyncio.Task[None] | None = None
        self.found: dict[str, list[Diagnostic]] = {}  # by the spec that was checked
        self.late: dict[str, list[Diagnostic]] = {}  # those of them that only the whole check finds
        self.published: set[str] = set()
        self.analyses: dict[str, Analysis] = {}
        self.checked: dict[str, str] = {}  # the texts of the latest first look

    @property
    def places(self) -> PositionCodec:
        encoding = self.workspace.position_encoding
        return PositionCodec(getattr(encoding, "value", encoding) or "utf-16", self.texts())

    def texts(self) -> dict[str, str]:
        return {_path(uri): each.source for uri, each in self.workspace.text_documents.items()}

    def specs(self) -> list[str]:
        return [path for path, text in self.texts().items() if _is_spec(path, text)]

    def analysis(self, path: str) -> Analysis:
        if path not in self.analyses:
            with unsaved(self.texts()):
                self.analyses[path] = Analysis(path)
        return self.analyses[path]

    def token(self, params: types.HoverParams | types.DefinitionParams | types.ReferenceParams) -> Token | None:
        if (path := _path(params.text_document.uri)) not in self.specs():
            return None
        analysis = self.analysis(path)
        return analysis.symbols.at(analysis.source, self.places.offset(analysis.source, params.position))

    def edited(self, uri: str) -> None:
        self.edits += 1
        self.analyses.clear()
        if self.checking is None or self.checking.done():
            self.checking = asyncio.ensure_future(self._check_until_current(_path(uri)))

    async def _check_until_current(self, latest: str) -> None:
        while True:
            with suppress(_Outdated):
                return await self._check(latest, self.edits)

    async def _check(self, latest: str, edits: int) -> None:
        def go_on(*_: object) -> None:
            if self.edits != edits:
                raise _Outdated

        texts, specs = self.texts(), sorted(self.specs(), key=lambda path: path != latest)
        self.found = {path: found for path, found in self.found.items() if path in specs}
        self.late = {path: list(carried_over(self.late.get(path, ()), texts)) for path in specs}
        self._publish()
        before, self.checked = self.checked, texts
        early: dict[str, list[Diagnostic]] = {}
        for path in specs:
            line = _first_edited_line(before.get(path, ""), texts[path])
            early[path] = await asyncio.to_thread(_findings, partial(first_look, line=line), path, texts)
            go_on()
            self.found[path] = early[path] + self.late[path]
            self._publish(path)
        for _ in range(20):
            await asyncio.sleep(_PAUSE / 20)
            go_on()
        for path in specs:
            found = await asyncio.to_thread(_findings, lambda path: check(path, tick=go_on).diagnostics, path, texts)
            go_on()
            seen = {(each.code, each.span.start) for each in early[path]}
            self.found[path] = found
            self.late[path] = [each for each in found if (each.code, each.span.start) not in seen]
            self._publish(path)

    def _publish(self, checked: str | None = None) -> None:
        """For the file that was checked, for those with findings, and for those whose findings have gone."""
        by_file: dict[str, dict[tuple[str, int], Diagnostic]] = {checked: {}} if checked else {}
        for found in (each for findings in self.found.values() for each in findings):
            by_file.setdefault(os.path.abspath(found.span.file), {}).setdefault((found.code, found.span.start), found)
        uris = {_path(uri): uri for uri in self.workspace.text_documents}
        for path in (self.published | by_file.keys()) if checked else self.published - by_file.keys():
            diagnostics = [self._diagnostic(each) for each in by_file.get(path, {}).values()]
            document = self.workspace.text_documents.get(uri := uris.get(path) or uri_of(path))
            params = types.PublishDiagnosticsParams(uri, diagnostics, document.version if document else None)
            self.text_document_publish_diagnostics(params)
        self.published = {path for path, findings in by_file.items() if findings}

    def _diagnostic(self, found: Diagnostic) -> types.Diagnostic:
        severity = types.DiagnosticSeverity.Error if found.severity == "error" else types.DiagnosticSeverity.Warning
        message = "\n".join(filter(None, (found.message, found.hint, *found.notes)))
        return types.Diagnostic(self.places.range(found.span), message, severity, found.code, source="rules")

    def fixes(self, uri: str, within: types.Range) -> Iterator[types.CodeAction]:
        path, text = _path(uri), self.texts().get(_path(uri), "")
        mine = (
            each for findings in self.found.values() for each in findings if os.path.abspath(each.span.file) == path
        )
        for found in dict.fromkeys(mine):
            place, fix = self.places.range(found.span), fix_for(found)
            is_current = found.span.source.text == tidy(text, path).text
            if fix and is_current and place.start.line <= within.end.line and within.start.line <= place.end.line:
                edit = types.WorkspaceEdit({uri: [types.TextEdit(self.places.range(fix[0]), fix[1])]})
                title = f"Change to '{fix[1]}'"
                yield types.CodeAction(title, types.CodeActionKind.QuickFix, [self._diagnostic(found)], True, edit=edit)


def _path(uri: str) -> str:
    """A buffer that was never saved counts as a file in the current folder."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return os.path.abspath(path or f"{uri.rpartition(':')[2].rpartition('/')[2]}.yaml")


def _first_edited_line(old: str, new: str) -> int:
    return os.path.commonprefix([old, new]).count("\n") + 1


def _is_spec(path: str, text: str) -> bool:
    return os.path.splitext(path)[1].lower() in SUFFIXES and bool(text.strip()) and may_be_a_spec(text.lstrip("\ufeff"))


def _findings(stage: Callable[[str], list[Diagnostic]], path: str, texts: dict[str, str]) -> list[Diagnostic]:
    """A finding in a game that the spec extends is shown in the spec. One in a sheet stays there."""
    with unsaved(texts):
        try:
            found = stage(path)
        except SpecError as error:
            found = list(error.diagnostics)
        return [anchored(each, path) if each.span.file.lower().endswith(tuple(SUFFIXES)) else each for each in found]


def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    token = server.token(params)
    words = token and answers.hover(server.analysis(_path(params.text_document.uri)), token)
    if not token or not words:
        return None
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, words), server.places.range(token.span))


def _definition(server: Server, params: types.DefinitionParams) -> list[types.Location]:
    token = server.token(params)
    spans = answers.definitions(server.analysis(_path(params.text_document.uri)), token) if token else []
    return [server.places.location(span) for span in spans]


def _references(server: Server, params: types.ReferenceParams) -> list[types.Location]:
    if not (token := server.token(params)):
        return []
    path = _path(params.text_document.uri)
    beside = [os.path.abspath(each) for each in files_in(os.path.dirname(path), deep=False) if is_spec(each)]
    others = map(server.analysis, dict.fromkeys([*server.specs(), *beside]))
    spans = answers.references(server.analysis(path), token, others, params.context.include_declaration)
    return [server.places.location(span) for span in spans]


def _completion(server: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    if (path := _path(params.text_document.uri)) not in server.specs():
        return []
    source = tidy(server.texts()[path], path)
    offset, best = server.places.offset(source, params.position), None
    for text in completion.mended(source.text, offset):
        with unsaved(server.texts() | {path: text}):
            analysis = Analysis(path)
        if (token := analysis.symbols.at(analysis.source, offset + 1)) and not token.defines:
            best = (analysis, token) if best is None or analysis.occurrences(token) else best
            if analysis.occurrences(token) or token.space not in ("", "attribute"):
                break
    return [
        types.CompletionItem(
            each.name,
            kind=types.CompletionItemKind[_kind(each.kind)],
            detail=each.detail or None,
            documentation=each.about or None,
            sort_text=f"{at:05}",
        )
        for at, each in enumerate(completion.suggestions(*best) if best else ())
    ]


def _outline(server: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    """The definitions of this file, under their sections and variants."""
    if (path := _path(params.text_document.uri)) not in server.specs():
        return []
    analysis, places = server.analysis(path), server.places
    groups: dict[str, list[types.DocumentSymbol]] = {}
    for token in analysis.symbols.tokens:
        if token.node and token.span.file == analysis.source.name and len(token.trail) <= 3:
            whole = Span(token.span.source, token.span.start, max(token.span.end, token.node.span.end))
            kind = types.SymbolKind[_kind(token.defines)]
            symbol = types.DocumentSymbol(
                token.name, kind, places.range(whole), places.range(token.span), token.defines
            )
            groups.setdefault(f"variant {token.variant}" if token.variant else token.trail[0], []).append(symbol)
    return [
        types.DocumentSymbol(
            name,
            types.SymbolKind.Namespace,
            types.Range(symbols[0].range.start, max(each.range.end for each in symbols)),
            symbols[0].selection_range,
            children=symbols,
        )
        for name, symbols in groups.items()
    ]


def _code_action(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    return list(server.fixes(params.text_document.uri, params.range))


def create_server() -> Server:
    server = Server()
    for change in ("didOpen", "didChange", "didSave", "didClose"):
        server.feature(f"textDocument/{change}")(lambda params: server.edited(params.text_document.uri))
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([".", "(", "[", "{"]))(_completion)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION)(_code_action)
    return server
