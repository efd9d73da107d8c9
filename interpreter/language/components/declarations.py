"""Entering the names that a spec declares into the symbol tables."""

from __future__ import annotations

from interpreter.language.checker import Checker, Declared
from interpreter.language.components import teams
from interpreter.language.syntax import KEYWORDS
from interpreter.spec import Scalar
from interpreter.spec.lookup import entries, maps, scalars

_SORTS = {
    "enums": "enum",
    "tables": "table",
    "grids": "grid",
    "graphs": "graph",
    "pieces": "piece",
    "zones": "zone",
    "variables": "variable",
}
_RESERVED = KEYWORDS | {"me", "none", "true", "false", "Player"}


def declare_names(checker: Checker) -> None:
    document = checker.document
    found = [("option", *entry) for entry in entries(document, "options")]
    found += [(kind, *entry) for sort, kind in _SORTS.items() for entry in entries(document, "components", sort)]
    for _, grid in maps(document, "components", "grids"):
        found += [("type", name, name) for part in ("corners", "sides") for name in scalars(grid.get(part))]
    for kind, key, node in found:
        _enter(checker, checker.declared, Declared(kind, key.text, key.span, node))
    for term in teams.terms(checker):
        _enter(checker, checker.declared, term)
    for key, node in entries(document, "actions"):
        checker.actions[key.text] = Declared("action", key.text, key.span, node)
    for _, action in maps(document, "actions"):
        if isinstance(other := action.get("goes_with"), Scalar) and other.text not in checker.actions:
            with checker.attempt():
                checker.unknown("unknown-name", "action", other.text, other.span, checker.actions)
    for kind, table in (("term", checker.declared), ("procedure", checker.procedures), ("event", checker.events)):
        for key, node in entries(document, f"{kind}s"):
            with checker.attempt(key.text.split("(")[0].strip()):
                name, *params = checker.parse(key, "head").parts
                if len({param.text for param in params}) < len(params):
                    checker.fail("duplicate-name", f"'{name.text}' has two parameters of one name", key.span)
                _enter(checker, table, Declared(kind, name.text, key.span, node, tuple(each.text for each in params)))


def _enter(checker: Checker, table: dict[str, Declared], new: Declared) -> None:
    if new.name in _RESERVED:
        checker.report("duplicate-name", f"'{new.name}' is a word of the language", new.span, "choose another name")
        checker.broken.add(new.name)
    elif old := table.get(new.name):
        elsewhere = "" if old.span.source == new.span.source else f" of {old.span.file}"
        message = f"'{new.name}' is already the name of the {old.kind} at line {old.span.line}{elsewhere}"
        checker.report("duplicate-name", message, new.span, "rename one of them")
    else:
        table[new.name] = new
