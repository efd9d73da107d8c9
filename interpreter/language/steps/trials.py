"""Looking one move ahead: an action's `afterwards`, which is tested by making the move and taking it back."""

from __future__ import annotations

from typing import TypeGuard

from interpreter.language.checker import Checker, Scope
from interpreter.language.expressions.checking import all_of
from interpreter.language.program import (
    Afterwards,
    Block,
    Choice,
    Trial,
)
from interpreter.language.tree import Expr, Read
from interpreter.language.types import TRUTH
from interpreter.spec import Mapping


def afterwards(checker: Checker, scope: Scope, seat: Expr, node: Mapping, choices: list[Choice]) -> list[Expr]:
    """The last condition of an action, if it has this one. Whatever ends the action's steps early ends the trial."""
    if not (written := node.get("afterwards")):
        return []
    block = Block(written.span)
    exits = dict.fromkeys(("turn", "phase", "round", "game"), block)
    block.body = checker.steps(checker, scope._replace(exits=exits, tested_exits=(), frame=None), node.get("do"))
    test = all_of(checker, scope, written)
    known = [*scope.names.values(), *filter(None, (scope.me, scope.asked))]
    params = list(dict.fromkeys(node.local for each in known for node in each.walk() if _is_free(node, each)))
    trial = Trial(written.span, params, block, test, seat, choices)
    checker.trials.append(trial)
    return [Afterwards(TRUTH, written.span, "afterwards", [Read(each.type, test.span, each) for each in params], trial)]


def _is_free(node: Expr, within: Expr) -> TypeGuard[Read]:
    return isinstance(node, Read) and node.local in within.free
