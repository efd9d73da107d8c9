"""Filling in the `{holes}` of an `about`, so that its words follow the options."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from interpreter.diagnostics import listing
from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.constants import function
from interpreter.language.expressions.sentences import sentence
from interpreter.language.model import Model
from interpreter.language.tree import Conditional, Expr
from interpreter.language.types import WORDS, Many, Piece, Truth, Type, text_of
from interpreter.spec import Node, Scalar
from interpreter.spec.lookup import entries, maps
from interpreter.spec.reader import bare_name


def filled(checker: Checker, node: Node | None) -> str:
    """Words are no rule, so those with a faulty hole stay as they are written, with a warning."""
    if not isinstance(node, Scalar) or "{" not in node.text:
        return node.text if isinstance(node, Scalar) else ""
    aside, words = replace(checker, problems={}), node.text
    with aside.attempt():
        parts = sentence(aside, Scope(), node) or []
        words = "".join(part if isinstance(part, str) else _hole(aside, part) for part in parts)
    for problem in aside.problems.values():
        checker.report("bad-about", problem.message, problem.span, problem.hint, warn=True)
    return node.text if aside.problems else words


def _hole(checker: Checker, expr: Expr) -> str:
    if isinstance(expr, Conditional) and expr.type is WORDS:
        condition, one, many = expr.parts
        expr = one if function(checker, condition, [])() else many
    return _worded(checker.model, expr.type, function(checker, expr, [])())


def _worded(model: Model, type: Type, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(type, Many):
        return listing([_worded(model, type.item, each) for each in value])
    if isinstance(type, Truth):
        return "yes" if value else "no"
    is_piece = isinstance(type, Piece) and value is not None
    name = model.kinds[model.kind_of[value]].text if is_piece else text_of(type, value)
    return str((model.display.get("labels") or {}).get(name) or name.replace("_", " "))


def fill_model(checker: Checker) -> None:
    """Give the model the words of the game, its endings and its named parts."""
    document, model = checker.document, checker.model
    model.about = filled(checker, document.get("about"))
    for at, (_, written) in enumerate(maps(document, "end")):
        model.endings[at] = replace(model.endings[at], about=filled(checker, written.get("about")))
    for key, words in entries(document, "display", "about"):
        *path, name = key.text.split(".")
        if any(bare_name(each.text) == name for each, _ in entries(document, *path)):  # a house rule may remove it
            model.abouts[key.text] = filled(checker, words)
    for sort in ("phases", "options", "events"):
        for key, written in maps(document, sort):
            model.abouts[f"{sort}.{key.text}"] = filled(checker, written.get("about"))
