"""Where each name of a spec is defined and used. It is read from the YAML alone, so a wrong expression does no harm."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from interpreter.diagnostics import Source, Span, SpecError
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.lookup import word
from interpreter.spec.reader import read_yaml

KeyPath = tuple[str, ...]
"""The keys that lead to a node, without those of the variant in which it lies. An item of a list has the key `-`."""

WORD = re.compile(r"[^\W\d]\w*")
_DEFINITIONS = {
    "options/*": "option",
    "components/enums/*": "enum",
    "components/tables/*": "table",
    "components/grids/*": "grid",
    "components/graphs/*": "graph",
    "components/pieces/*": "piece",
    "components/zones/*": "zone",
    "components/variables/*": "variable",
    "components/tables/*/rows/*": "row",
    "components/tables/*/columns/*": "column",
    "components/pieces/*/attributes/*": "attribute",
    "terms/*": "term",
    "teams/*": "team",
    "phases/*": "phase",
    "actions/*": "action",
    ".../one_of/*": "action",
    "procedures/*": "procedure",
    "events/*": "event",
    "end/*": "ending",
    "scoring/(team_)?parts/*": "score",
    "scoring/tie_breaks/*": "tie-break",
}
_DEFINED_AS_VALUES = {"components/enums/*(/append|/prepend)?/-": "value", "components/grids/*/(corners|sides)": "enum"}
_USES = {
    "(phases/*|.../-)/actions(/append|/prepend|/remove)?/-|.../-/repeat_until|.../goes_with": "action",
    "strategies/.../do|examples/*/play/-(/refused)?|display/clicks/*": "action",
    ".../call": "procedure",
    ".../raise|.../triggers/*": "event",
    ".../-/end": "ending",
    "phases/*/goes_before": "phase",
    "components/tables/*/(rows/*|headings)/*|components/pieces/*/box/*/*": "attribute",
}
_NAMING_KEYS = "display/(labels|colours|symbols|places|pieces|boards|clicks)/*|examples/.../(given|expect/-)/*(/*)*"
_NAMING_KEYS += "|components/graphs/*/edges/*|.../triggers/*|components/tables/*/rows/*/*|components/pieces/*/box/*/*"
_PROSE = ".../(say|preview|as)|(.../)?about|name|designer|scoring/ratings/*|display/labels/*|.../rows_from|extends"
_SPACES = {
    kind: kind for kind in ("action", "procedure", "event", "ending", "phase", "score", "tie-break", "attribute")
}
_SPACES["column"] = "attribute"


def _matches(pattern: str, trail: KeyPath) -> bool:
    return bool(re.fullmatch(pattern.replace("/*", "/[^/]+").replace("...", ".+"), "/".join(trail)))


def _lookup(patterns: dict[str, str], trail: KeyPath) -> str | None:
    return next((found for pattern, found in patterns.items() if _matches(pattern, trail)), None)


@dataclass(frozen=True)
class Token:
    """One name as it is written. Names of different `space`s do not clash; that of expressions is the empty one."""

    name: str
    span: Span
    space: str
    trail: KeyPath
    variant: str | None
    defines: str | None = None  # the kind of thing
    node: Node | None = None  # of a definition


class Symbols:
    def __init__(self, sources: tuple[Source, ...], merged: Mapping | None) -> None:
        """`merged` has the rows of the sheets."""
        self.tokens: list[Token] = []
        for source in sources:
            with suppress(SpecError):
                self.tokens += _tokens(read_yaml(source).root, (), None)
        if merged and any(source.sheets for source in sources):
            self.tokens += (each for each in _tokens(merged, (), None) if each.span.source not in sources)

    def at(self, source: Source, offset: int) -> Token | None:
        mine = (each for each in self.tokens if each.span.file == source.name)
        return next((each for each in mine if each.span.start <= offset <= each.span.end), None)

    def definitions(self, token: Token) -> list[Token]:
        """A house rule's before those of the game that it extends."""
        alike = [each for each in self.tokens if each.defines and each.name == token.name]
        return [each for each in alike if each.space == token.space] or alike

    def uses(self, token: Token) -> list[Token]:
        """Every token that stands for the same thing, with its definitions."""
        spaces = {each.space for each in self.definitions(token)}
        alike = [each for each in self.tokens if each.name == token.name]
        return [each for each in alike if spaces & {found.space for found in self.definitions(each)}]


def about(token: Token) -> str:
    return word(token.node, "about")


def _tokens(node: Node, trail: KeyPath, variant: str | None) -> Iterator[Token]:
    if isinstance(node, Sequence):
        for item in node.items:
            yield from _tokens(item, (*trail, "-"), variant)
    elif isinstance(node, Mapping):
        for name, value in node.entries.items():
            if trail == ("variants",):
                yield from _tokens(value, (), name)
                continue
            key, inner = node.keys[name], (*trail, name.replace("/", " "))
            if kind := _lookup(_DEFINITIONS, inner):
                yield _definition(key, kind, inner, variant, value)
            elif _matches(_NAMING_KEYS, inner):
                yield from _words(key, inner, variant, _lookup(_USES, inner) or "")
            yield from _tokens(value, inner, variant)
    elif kind := _lookup(_DEFINED_AS_VALUES, trail):
        yield _definition(node, kind, trail, variant, None)
    else:
        space = _lookup(_USES, trail)
        yield from _words(node, trail, variant, "" if space == "attribute" else space or "")


def _definition(key: Scalar, kind: str, trail: KeyPath, variant: str | None, node: Node | None) -> Token:
    name = key.text.partition("(")[0].strip()
    span = key.span_of(0, len(name)) if "(" in key.text else key.span
    return Token(name, span, _SPACES.get(kind, ""), trail, variant, kind, node)


def _words(node: Scalar, trail: KeyPath, variant: str | None, space: str) -> Iterator[Token]:
    """Only the first word can be of another space, as the procedure is in `call: draw(me)`."""
    if WORD.fullmatch(node.text) and node.span.text.strip("\"'") != node.text:  # as a sheet spells it
        yield Token(node.text, node.span, space, trail, variant)
        return
    is_prose = _matches(_PROSE, trail) and not re.match(r"\w+ in ", node.text) and node.text != trail[-1]
    for part in re.finditer(r"\{[^{}|]*\}|\{if [^{}|]*\|" if is_prose else r"(?s).+", node.text):
        for found in WORD.finditer(node.text, part.start(), part.end()):
            own = "attribute" if node.text[: found.start()].endswith(".") and found.start() > 0 else ""
            own = "" if node.text[: found.start()].endswith("..") else own
            yield Token(found[0], node.span_of(*found.span()), space if found.start() == 0 else own, trail, variant)
