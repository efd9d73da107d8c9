"""Running a spec's `examples`: a given position, moves, expectations, and moves that must be refused."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from interpreter.diagnostics import Diagnostic, Span, SpecError
from interpreter.engine import Configuration, IllegalAction, Machine, Rules, SettingError
from interpreter.engine.chance import below
from interpreter.engine.spelling import tidied
from interpreter.language import ledger
from interpreter.language.syntax import Syntax, parse
from interpreter.language.types import TRUTH, Named, Number
from interpreter.playtest import positions
from interpreter.spec import Mapping, Node, Scalar, Spec, plain
from interpreter.spec.lookup import entries, items, maps, scalars

_SETTINGS = ("players", "variants", "options")
_COURSE = ("round", "starter", "turn", "phase")


@dataclass(frozen=True)
class Outcome:
    """How one example went. It passed if there are no problems."""

    name: str
    rules: tuple[str, ...]  # the numbered rules that it cites
    span: Span
    problems: tuple[Diagnostic, ...]


@dataclass(frozen=True)
class Example:
    name: Scalar
    node: Mapping

    @property
    def settings(self) -> Configuration:
        players, variants, options = (plain(node) if (node := self.node.get(key)) else None for key in _SETTINGS)
        return Configuration(players, tuple(variants or ()), options or {})

    def run(self, game: Rules) -> Outcome:
        problems: list[Diagnostic] = []
        try:
            _Run(game, self.name.text, self.node, problems).play()
        except SpecError as error:
            note = f"in the example '{self.name.text}'"
            problems += [replace(each, notes=(*each.notes, note)) for each in error.diagnostics]
        return self._outcome(*problems)

    def refused(self, error: SettingError) -> Outcome:
        """How it goes if the spec does not offer its settings."""
        return self._outcome(Diagnostic("bad-example", str(error), self.name.span))

    def _outcome(self, *problems: Diagnostic) -> Outcome:
        rules = tuple(rule.text for rule in scalars(self.node.get("rule")))
        return Outcome(self.name.text, rules, self.name.span, problems)


def examples_of(spec: Spec) -> list[Example]:
    return [Example(name, node) for name, node in maps(spec.document(), "examples")]


def run_examples(spec: Spec) -> Iterator[Outcome]:
    """Run each example in its own configuration. Raises SpecError if the rules themselves do not load."""
    games: dict[str, Rules] = {}
    for example in examples_of(spec):
        settings = example.settings
        try:
            if str(settings) not in games:
                games[str(settings)] = settings.load(spec)
        except SettingError as error:
            yield example.refused(error)
        else:
            yield example.run(games[str(settings)])


class _Run:
    def __init__(self, game: Rules, name: str, example: Mapping, problems: list[Diagnostic]) -> None:
        self.game, self.name, self.example, self.problems = game, name, example, problems
        self.machine = Machine(game)
        self.forced: list[Scalar] = []
        self.draws = count(1)

    def play(self) -> None:
        self._set_up()
        for item in items(self.example.get("play")):
            if isinstance(item, Scalar):
                self._move(item)
            elif isinstance(item, Mapping):
                for move in scalars(item.get("refused")):
                    self._refused(move)
                self._expect(item.get("expect"))
        self._expect(self.example.get("expect"))
        if self.forced:
            self._fail(f"chance was never asked for '{self.forced[0].text}'", self.forced[0].span)

    def _fail(self, message: str, span: Span, hint: str | None = None) -> None:
        self.problems.append(
            Diagnostic("example-failed", message, span, hint, notes=(f"in the example '{self.name}'",))
        )

    def _set_up(self) -> None:
        game, machine = self.game, self.machine
        table, player = machine.table(), game.model.player
        given = {key.text: (key, node) for key, node in entries(self.example, "given")}
        # The course of play is given under the interpreter's names, unless the spec has taken them for itself.
        course = {name: given.pop(name)[1] for name in _COURSE if name in given and name not in game.checker.declared}
        if "round" in course:
            table.cells[ledger.ROUND] = positions.fixed_value(game, course["round"], Number(1, 1_000_000))
            table.cells[ledger.STARTER] = (table.cells[ledger.ROUND] - 1) % game.players
        if "starter" in course:
            table.cells[ledger.STARTER] = positions.fixed_value(game, course["starter"], player)
        machine.arrange(table)
        machine.hold(True)
        machine.advance()
        self._settle()
        while machine.offer:  # a decision within setup
            machine.apply(machine.legal_actions()[0])
            self._settle()
        machine.hold(False)
        positions.arrange(game, table := machine.table(), list(given.values()))
        if "starter" in course and "starter" in game.model.variables:  # whomever setup has chosen
            table.cells[ledger.STARTER] = table.cells[ledger.NEXT_TURN] = positions.fixed_value(
                game, course["starter"], player
            )
        if "turn" in course:
            table.cells[ledger.NEXT_TURN] = positions.fixed_value(game, course["turn"], player)
            table.cells[ledger.TURN_GIVEN] = True
        if "phase" in course:
            phases = Named(game.checker.builtin_enums["Phase"])
            table.cells[ledger.FIRST_PHASE] = positions.fixed_value(game, course["phase"], phases)
        machine.arrange(table)
        self.forced = scalars(self.example.get("chance"))
        if not machine.over:
            machine.advance()
            self._settle()

    def _settle(self) -> None:
        """Decide chance up to the next decision: as the example says, and then by a fixed seed."""
        while odds := self.machine.odds:
            if not self.forced:
                self.machine.step(~odds[below(1, next(self.draws), len(odds))])
                continue
            outcome = self.forced.pop(0)
            try:
                self.machine.apply_chance(outcome.text)
            except IllegalAction as error:
                raise SpecError(Diagnostic("example-failed", str(error), outcome.span)) from None

    def _move(self, move: Scalar) -> None:
        try:
            self.machine.apply(move.text)
        except IllegalAction as error:
            actor = "" if self.machine.actor is None else f"P{self.machine.actor + 1}: "
            raise SpecError(Diagnostic("example-failed", f"{actor}{error}", move.span)) from None
        self._settle()

    def _refused(self, move: Scalar) -> None:
        # A misspelt move is refused too, and would prove nothing.
        known = [*(form.name for form in self.game.model.forms), *self.game.checker.actions]
        if not any(self.game.actions.after_name(name, tidied(move.text)) for name in known):
            positions.refuse(f"'{move.text}' is no move of this game, so refusing it shows nothing", move.span)
        with suppress(IllegalAction):
            self.machine.copy().apply(move.text)
            self._fail(f"'{move.text}' should be refused, but the rules allow it", move.span)

    def _expect(self, node: Node | None) -> None:
        for item in items(node):
            for key, value in (place for each in entries(item) for place in positions.one_by_one(self.game, *each)):
                if (found := positions.difference(self.machine, key, value)) is not None:
                    self._fail(f"{key.text} is not as expected", value.span, f"{key.text} is {found}")
            if isinstance(item, Scalar) and not self.machine.ask(self.game.node_query(item, TRUTH), self.machine.actor):
                found = ", and ".join(dict.fromkeys(self._values(parse(item))))
                self._fail("this expectation does not hold", item.span, found or None)

    def _values(self, syntax: Syntax) -> Iterator[str]:
        """What the parts of a condition come to."""
        if syntax.kind in ("all", "any", "not", "comparison"):
            for part in syntax.parts[:: 2 if syntax.kind == "comparison" else 1]:
                yield from self._values(part)
            return
        text = " ".join(syntax.span.text.split())
        with suppress(SpecError):  # such as a value's name, which means nothing by itself
            if (found := positions.shown(self.machine.evaluate(text))) != text:
                yield f"{text} is {found}"
        if syntax.kind == "call" and syntax.parts[0].text in ("len", "any", "all", "count", "sum"):
            yield from self._values(syntax.parts[1]) if len(syntax.parts) == 2 else ()
