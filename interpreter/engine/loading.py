"""A spec loaded for one number of players, some variants and the values of its options."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from interpreter.compiler import Compiled, constant_function
from interpreter.diagnostics import Source, Span, SpecError
from interpreter.engine.actions import Action, Actions
from interpreter.language import build, settings
from interpreter.language.model import Zone
from interpreter.language.passes import analysis
from interpreter.language.program import Formula
from interpreter.language.tree import Expr, Stored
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
    when: Query | None = None  # if this does not hold, the answer is None


class Loaded:
    def __init__(
        self,
        spec: Spec,
        players: int | None = None,
        variants: Iterable[str] = (),
        options: Mapping[str, object] | None = None,
    ) -> None:
        """Raises SpecError if the spec is at fault, and SettingError if it does not offer these settings."""
        self.spec = spec
        self.variants = settings.choose_variants(spec, [variants] if isinstance(variants, str) else list(variants))
        self.document = spec.document(self.variants)
        self.players = settings.choose_players(self.document, players)
        self.options = settings.choose_options(self.document, options or {})
        try:
            self.program, self.checker = build.check_spec(self.document, self.players, self.options, constant_function)
        except SpecError as error:
            raise self.blamed(error) from None
        self.program.warnings += spec.overwritten(self.variants)
        self.model = self.program.model
        self.name = self.model.name
        self.action_count = self.model.action_count
        self.compiled = Compiled(self.program)
        self.actions = Actions(self.model)
        self.action: Callable[[int], Action] = self.actions.__getitem__
        self.query = lru_cache(maxsize=256)(self._text_query)

    def __str__(self) -> str:
        return f"{' + '.join((self.name, *self.variants))} for {self.players}"

    def blamed(self, error: SpecError) -> SpecError:
        """A fault, with a note on the line of a house rule that may have caused it."""
        return SpecError(*(self.spec.blamed(each, self.variants) for each in error.diagnostics))

    @cached_property
    def recipe(self) -> str:
        return recipe_for(self.spec, self.players, self.variants, self.options)

    def _queries(self, formulas: Mapping[str, Formula]) -> dict[str, Query]:
        functions = self.compiled.formulas(list(formulas.values()))
        return {name: _query(each.expr, f) for (name, each), f in zip(formulas.items(), functions, strict=True)}

    def node_query(self, node: Node, wanted: Type | None = None) -> Query:
        """Check and compile an expression that is no part of the rules. Raises SpecError."""
        return self._queries({"": build.check_formula(self.checker, node, wanted)})[""]

    def _text_query(self, text: str) -> Query:
        return self.node_query(Scalar(text, text, Span(Source("<expression>", text), 0, len(text))))

    @cached_property
    def measures(self) -> dict[str, Query]:
        measures = self.program.measures
        queries = self._queries({name: each.value for name, each in measures.items()})
        for name, when in self._queries({name: each.when for name, each in measures.items() if each.when}).items():
            queries[name] = replace(queries[name], when=when, per_seat=queries[name].per_seat or when.per_seat)
        return queries

    @cached_property
    def invariants(self) -> dict[str, Query]:
        # An invariant has no business with the order of a shuffled zone, and deciding that at each move would be slow.
        return {name: replace(each, zones=frozenset()) for name, each in self._queries(self.program.invariants).items()}

    @cached_property
    def standing(self) -> dict[str, Function]:
        return {name: query.function for name, query in self._queries(self.program.parts).items()}

    @cached_property
    def tie_breaks(self) -> list[Function]:
        return self.compiled.formulas(self.program.tie_breaks)

    @cached_property
    def team_of(self) -> Query | None:
        return self._queries({"team": self.program.team})["team"] if self.program.team else None

    @cached_property
    def chance_codes(self) -> dict[str, list[int]]:
        codes: dict[str, list[int]] = {}
        for code, text in enumerate(self.model.outcomes):
            codes.setdefault(text, []).append(code)
        return codes


def _query(expr: Expr, function: Function) -> Query:
    ledger = {node.variable.name for node in expr.walk() if isinstance(node, Stored) and node.variable.builtin}
    zones = frozenset(zone for zone in analysis.zones_read(expr) if zone.lazy)
    return Query(function, expr.type, expr.span, bool(expr.free), bool(ledger & {"score", "winners"}), zones)


def recipe_for(spec: Spec, players: int | None, variants: Iterable[str], options: Mapping[str, object]) -> str:
    """All that it takes to load a game, as text that can be sent, or be the key of a cache."""
    return json.dumps([spec.bundle(), players, list(variants), dict(options)])
