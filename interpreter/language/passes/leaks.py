"""Warning where a hidden fact decides who is asked, told or shown something, which everyone witnesses.

This is a taint analysis with implicit flows (Denning and Denning, 1977). It errs towards silence: choices and
parameters count as open, and so does whatever an earlier step has disclosed to everyone.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from interpreter.language.checker import Checker
from interpreter.language.model import Family
from interpreter.language.passes.analysis import zones_read
from interpreter.language.program import (
    Ask,
    Assign,
    Flip,
    For,
    If,
    Invoke,
    Move,
    Procedure,
    Say,
    Show,
    Step,
    Tell,
    Uncover,
)
from interpreter.language.tree import Attribute, Expr, Local, Stored
from interpreter.language.types import Piece


def warn(checker: Checker, steps: list[Step]) -> None:
    _Search(checker).through(steps)


def _within(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    while pending:
        yield (found := pending.pop())
        pending.extend(found.parts)


@dataclass
class _Search:
    checker: Checker
    singled_out: dict[Local, Expr] = field(default_factory=dict)  # players, and the hidden fact that picked each
    disclosed: set[Family] = field(default_factory=set)
    entered: set[Procedure] = field(default_factory=set)

    def secrets(self, expr: Expr) -> set[Family]:
        """The hidden zones and variables on which a value may depend."""
        parts = list(_within(expr)) if expr.reads_state else []
        read: set[Family] = {each.variable for each in parts if isinstance(each, Stored)}
        if any(isinstance(each, Attribute) for each in parts):
            read |= {zone for zone in zones_read(expr) if not zone.holds.has_faces}
        return {family for family in read if family.seen_by != "everyone"} - self.disclosed

    def cause(self, players: Expr) -> Expr | None:
        picked = (cause for local, cause in self.singled_out.items() if local in players.free)
        return players if self.secrets(players) else next(picked, None)

    def through(self, steps: list[Step]) -> None:
        for step in steps:
            self.look_at(step)
            picked = {}
            match step:
                case If(condition=test) if self.secrets(test):
                    players = [local for local in test.free if local.type == self.checker.model.player]
                    picked = {local: test for local in players if local not in self.singled_out}
                case For(local=local, items=value) | Assign(local=local, value=value):
                    if not isinstance(local.type, Piece) and (cause := self.cause(value)):
                        self.singled_out[local] = cause
                case Invoke(procedure=procedure):
                    if procedure in self.entered:
                        continue
                    self.entered.add(procedure)
            for block in step.blocks:
                self.singled_out |= picked
                self.through(block)
            for local in picked:
                self.singled_out.pop(local, None)

    def look_at(self, step: Step) -> None:
        match step:
            case Ask(stage="now" | "seal", unwitnessed=False):
                self.test(step, step.seat, "is asked")
            case Show(seats=Expr() as seats) | Uncover(seats=Expr() as seats) | Tell(seats=Expr() as seats):
                if not step.voice.secret:
                    self.test(step, seats, "is told" if isinstance(step, Tell) else "is shown")
            case Show() | Uncover() | Tell() | Say(seats=None) | Flip() | Move():
                self.disclose(step)

    def disclose(self, step: Step) -> None:
        """Everyone witnesses a step on a player who was singled out, so it is no secret who that is."""
        for expr in step.expressions:
            self.singled_out = {local: cause for local, cause in self.singled_out.items() if local not in expr.free}
            if isinstance(step, Say):
                self.disclosed |= {each.variable for each in _within(expr) if isinstance(each, Stored)}
        if isinstance(step, Uncover):
            self.disclosed |= set(self.checker.model.variables.values())  # its cells do not say whose they are

    def test(self, step: Step, players: Expr, verb: str) -> None:
        if cause := self.cause(players):
            names = " and ".join(sorted(f"'{family.name}'" for family in self.secrets(cause)))
            message = f"everyone sees who {verb} here, and that depends on {names or 'a secret'}, which is hidden"
            hint = "add `secretly: true` to this step; or, if the fact is meant to come out, `show` it first"
            self.checker.report("branch-leak", message, step.span, hint, warn=True)
