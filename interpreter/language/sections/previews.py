"""An action's `preview`: a few words on what each of its moves would come to, from what the chooser knows."""

from __future__ import annotations

from interpreter.language.checker import Checker
from interpreter.language.expressions.sentences import sentence
from interpreter.language.model import Form
from interpreter.language.program import Formula, Preview
from interpreter.language.sections.strategies import chooser_scope
from interpreter.language.tree import Expr, ListOf
from interpreter.language.types import UNKNOWN, Many
from interpreter.spec.lookup import section


def build(checker: Checker) -> dict[Form, Preview]:
    previews = {}
    for form in checker.model.forms:
        action = section(checker.document, "actions", form.name)
        if action and (written := action.get("preview")) and checker.actions[form.name].span == form.span:
            params, scope = chooser_scope(checker, form, written.span)
            says = sentence(checker, scope, written) or []
            holes = [part for part in says if isinstance(part, Expr)]
            previews[form] = Preview(says, Formula(params, ListOf(Many(UNKNOWN, len(holes)), written.span, holes)))
    return previews
