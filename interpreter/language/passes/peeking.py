"""Refusing rules by which a move would be legal, or a position repeat, for a hidden reason."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.diagnostics import Span
from interpreter.language.checker import Checker
from interpreter.language.model import Family, Model, Zone
from interpreter.language.program import (
    Ask,
    Deal,
    Invoke,
    Move,
    Note,
    Roll,
    Say,
    Shuffle,
    Step,
    Store,
    Trial,
)
from interpreter.language.tree import (
    Call,
    Const,
    Contents,
    Expr,
    Local,
    Read,
    Stored,
    item_type,
)
from interpreter.language.types import Piece


def refuse_peeking(checker: Checker) -> None:
    """Which moves are legal must follow from what the mover sees, so a trial may read nothing else."""
    for trial in checker.trials:
        mover = frozenset((trial.seat.local,)) if isinstance(trial.seat, Read) else frozenset()
        chosen = {choice.local: choice.domain for choice in trial.choices}
        search = _Search(checker, trial, chosen)
        search.steps([trial.body], mover)
        search.read(trial.test, mover)


def is_open(family: Family) -> bool:
    """Whether everyone always sees all of it."""
    return family.seen_by == "everyone" and not (isinstance(family, Zone) and family.holds.has_faces and family.ordered)


class _Search:
    """`mover` has the locals that hold the player who moves."""

    def __init__(self, checker: Checker, trial: Trial, chosen: dict[Local, Expr]) -> None:
        self.checker, self.trial, self.chosen = checker, trial, chosen
        self.entered: set[object] = set()

    def refuse(self, what: str, span: Span, hint: str) -> None:
        message = f"`afterwards` at line {self.trial.span.line} makes the move in advance, so it cannot {what}"
        self.checker.report("peeking", message, span, hint)

    def steps(self, steps: list[Step], mover: frozenset[Local]) -> None:
        for step in steps:
            if isinstance(step, Ask | Roll | Shuffle):
                what = "wait for a decision" if isinstance(step, Ask) else "draw on chance"
                self.refuse(what, step.span, "do this in a step after the action, or say what is allowed with `when`")
            elif isinstance(step, Invoke):
                pairs = zip(step.procedure.params, step.args, strict=True)
                inner = frozenset(param for param, arg in pairs if isinstance(arg, Read) and arg.local in mover)
                for arg in step.args:
                    self.read(arg, mover)
                if (step.procedure, inner) not in self.entered:
                    self.entered.add((step.procedure, inner))
                    self.steps(step.procedure.body, inner)
            elif not isinstance(step, Say | Note):
                written = step.target if isinstance(step, Move | Deal | Store) else None
                for expr in step.expressions:
                    self.read(written.address if written and expr is written else expr, mover)
                for block in step.blocks:
                    self.steps(block, mover)

    def read(self, expr: Expr, mover: frozenset[Local]) -> None:
        model = self.checker.model
        for node in _revealing(expr):
            family = node.zone if isinstance(node, Contents) else node.variable if isinstance(node, Stored) else None
            if isinstance(node, Contents | Stored) and family and not is_seen(model, family, node.address, mover):
                self.refuse(f"read '{family.name}', which the player may not see", node.span, _CURE)
            elif isinstance(node, Read) and node.local in self.chosen:
                if isinstance(node.type, Piece):
                    self.read(self.chosen[node.local], mover)
            elif isinstance(node, Const) or (isinstance(node, Read) and node.local in self.trial.params):
                sort = item_type(node.type)
                hidden = [zone for zone in model.zones.values() if not is_open(zone)]
                if isinstance(sort, Piece) and any(zone.holds is sort.of for zone in hidden):
                    self.refuse(f"use a {sort.of.name} that may be hidden", node.span, _CURE)


_CURE = "a move must not be allowed or refused for a hidden reason"


def _revealing(expr: Expr) -> Iterator[Expr]:
    """The nodes whose values matter. Of a zone that is only counted, that is which zone it is."""
    if isinstance(expr, Call) and expr.name == "len" and isinstance(expr.args[0], Contents):
        yield from _revealing(expr.args[0].address)
        return
    yield expr
    for part in expr.parts:
        yield from _revealing(part)


def is_seen(model: Model, family: Family, address: Expr, mover: frozenset[Local]) -> bool:
    if isinstance(family, Zone) and family.lazy:
        return False
    if family.seen_by != "owner" or family.per.count(model.player) != 1:
        return is_open(family)
    players = [node for node in address.walk() if item_type(node.type) == model.player]
    return bool(players) and all(isinstance(node, Read) and node.local in mover for node in players)


def refuse_hidden_positions(checker: Checker) -> None:
    for history in checker.model.histories:
        for family in history.families:
            if not is_open(family):
                message = f"'{family.name}' may be hidden, so `repetitions` would give it away"
                checker.report("peeking", message, history.span)
