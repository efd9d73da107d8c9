"""A spec loaded for one number of players, some variants and the values of its options."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random, SystemRandom
from typing import Any, Literal

from interpreter.compiler import Compiled, constant_function, explain_fault
from interpreter.compiler.events import Event
from interpreter.compiler.generator import MASK
from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, offer
from interpreter.engine import records
from interpreter.engine.actions import Action, Actions
from interpreter.engine.machine import Machine
from interpreter.language import analysis, build, layout, settings
from interpreter.language.model import Form, Zone
from interpreter.language.program import Formula
from interpreter.language.settings import SettingError
from interpreter.language.tree import Stored
from interpreter.language.types import Type
from interpreter.spec import Node, Scalar, Spec

Function = Callable[..., Any]


@dataclass(frozen=True)
class Query:
    """A compiled expression that is asked from outside the rules."""

    function: Function
    type: Type
    span: Span
    per_seat: bool  # whether it reads `me`
    reads_result: bool  # whether it reads the scores or the winners
    zones: frozenset[Zone]  # those whose pieces it looks at


@dataclass(frozen=True)
class Line:
    """A line of a strategy: for each form that it can play, `(data, K, mind, me, *choices) -> (applies, merit)`."""

    judges: dict[Form, Function]


@dataclass(frozen=True)
class Playouts:
    """How many random games were played, and how many decisions they took in all."""

    games: int
    decisions: int


class Rules:
    def __init__(
        self,
        spec: Spec,
        players: int | None = None,
        variants: Iterable[str] = (),
        options: Mapping[str, object] | None = None,
    ) -> None:
        """Raises SpecError if the spec is at fault, and SettingError if it does not offer these settings."""
        asked = [variants] if isinstance(variants, str) else list(variants)
        for name in asked:
            if name not in spec.variants:
                hint = offer(str(name), spec.variants, "The variants are") or "It has none"
                raise SettingError(f"this game has no variant '{name}'. {hint[0].upper()}{hint[1:]}")
        self.spec = spec
        self.variants = tuple(name for name in spec.variants if name in asked)
        self.document = spec.document(self.variants)
        self.players = settings.choose_players(self.document, players)
        self.options = settings.choose_options(self.document, options or {})
        try:
            self.program, self.checker = build.check_spec(self.document, self.players, self.options, constant_function)
        except SpecError as error:
            raise SpecError(*(_as_inherited(each, spec.sources[0]) for each in error.diagnostics)) from None
        self.model = self.program.model
        self.name = self.model.name
        self.action_count = self.model.action_count
        self.compiled = Compiled(self.program)
        self.actions = Actions(self.model)
        self.action: Callable[[int], Action] = self.actions.__getitem__
        self.query = lru_cache(maxsize=256)(self._text_query)

    def __str__(self) -> str:
        return f"{' + '.join((self.name, *self.variants))} for {self.players}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._recipe,)

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    @cached_property
    def _recipe(self) -> str:
        return recipe_for(self.spec, self.players, self.variants, self.options)

    def new_data(self) -> layout.Data:
        return [*map(list.copy, self.compiled.initial)]

    def start(self, seed: int | None = None, *, chance: Literal["auto", "manual"] = "auto") -> Machine:
        """A new game at its first decision, or with manual chance at its first pause. No seed means a fresh one."""
        data = self.new_data()
        if chance == "auto":
            data[0][layout.SEED] = SystemRandom().getrandbits(63) if seed is None else seed & MASK
        elif chance != "manual":
            raise ValueError(f"chance is 'auto' or 'manual', not {chance!r}")
        machine = Machine(self, data)
        machine.advance()
        return machine

    def traced(self) -> Machine:
        """A new game that stops at chance, and adds all that happens to its `events`."""
        machine = Machine(self, self.new_data(), list[Event]())
        machine.advance()
        return machine

    def after(self, history: Iterable[int]) -> Machine:
        """A new game, with manual chance, that has been through these entries of a history."""
        machine = self.start(chance="manual")
        for entry in history:
            machine.step(entry)
        return machine

    def replay(self, record: str) -> Machine:
        """The state at the end of a record, with every move checked."""
        return records.replay(self, record)

    def playouts(self, games: int = 1000, seed: int | None = None) -> Playouts:
        """Play whole games with uniformly random moves, as fast as can be."""
        run, initial, draw = self.compiled.random, self.compiled.initial, Random(seed).random
        decisions = 0
        try:
            for _ in range(games):
                run(data := [*map(list.copy, initial)], draw)
                decisions += data[0][layout.DECISIONS]
        except (TypeError, ZeroDivisionError) as error:
            raise explain_fault(error) or error from None
        return Playouts(max(0, games), decisions)

    @staticmethod
    def fault(error: Exception, code: str | None = None) -> SpecError | None:
        """The place in the spec of an exception that passed through compiled code; with `code`, as its message."""
        return explain_fault(error, code)

    def _query(self, formula: Formula) -> Query:
        expr = formula.expr
        ledger = {node.variable.name for node in expr.walk() if isinstance(node, Stored) and node.variable.builtin}
        zones = frozenset(zone for zone in analysis.zones_read(expr) if zone.lazy)
        function = self.compiled.formula(formula)
        return Query(function, expr.type, expr.span, bool(expr.free), bool(ledger & {"score", "winners"}), zones)

    def node_query(self, node: Node, wanted: Type | None = None) -> Query:
        """Check and compile an expression that is no part of the rules. Raises SpecError."""
        return self._query(build.check_formula(self.checker, node, wanted))

    def _text_query(self, text: str) -> Query:
        return self.node_query(Scalar(text, text, Span(Source("<expression>", text), 0, len(text))))

    @cached_property
    def measures(self) -> dict[str, Query]:
        return {name: self._query(formula) for name, formula in self.program.measures.items()}

    @cached_property
    def invariants(self) -> dict[str, Query]:
        # An invariant has no business with the order of a shuffled zone, and deciding that at each move would be slow.
        return {name: replace(self._query(each), zones=frozenset()) for name, each in self.program.invariants.items()}

    @cached_property
    def standing(self) -> dict[str, Function]:
        return {name: self.compiled.formula(formula) for name, formula in self.program.parts.items()}

    @cached_property
    def guessed_parts(self) -> dict[str, Function]:
        return {name: self.compiled.formula(formula, guessing=True) for name, formula in self.program.parts.items()}

    @cached_property
    def tie_breaks(self) -> list[Function]:
        return [self.compiled.formula(formula) for formula in self.program.tie_breaks]

    @cached_property
    def strategies(self) -> dict[str, list[Line]]:
        def line(judges: dict[Form, Formula]) -> Line:
            return Line({form: self.compiled.formula(formula, guessing=True) for form, formula in judges.items()})

        return {name: [line(judges) for judges in lines] for name, lines in self.program.strategies.items()}

    @cached_property
    def previews(self) -> dict[Form, Function]:
        return {form: self.compiled.formula(each.holes, guessing=True) for form, each in self.program.previews.items()}

    @cached_property
    def chance_codes(self) -> dict[str, list[int]]:
        codes: dict[str, list[int]] = {}
        for code, text in enumerate(self.model.outcomes):
            codes.setdefault(text, []).append(code)
        return codes


def _as_inherited(found: Diagnostic, own: Source) -> Diagnostic:
    if found.span.source == own:
        return found
    note = f"{own.name} inherits this: if it has changed or removed what this needs, replace this there too"
    return replace(found, notes=(*found.notes, note))


def recipe_for(spec: Spec, players: int | None, variants: Iterable[str], options: Mapping[str, object]) -> str:
    """All that it takes to load a game, as text that can be sent, or be the key of a cache."""
    return json.dumps([spec.bundle(), players, list(variants), dict(options)])


def from_recipe(recipe: str) -> Rules:
    bundle, *chosen = json.loads(recipe)
    return Rules(Spec.from_bundle(bundle), *chosen)


@lru_cache(maxsize=32)
def _unpickle(recipe: str) -> Rules:
    """Each process compiles a game once, however many of its states arrive."""
    return from_recipe(recipe)
