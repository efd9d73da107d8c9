"""`--expect`: conditions on a run's figures, in the language's own syntax.

An expectation is checked against each version before any game is played. All of its lists are known by then, so `for`
is written out, and what remains is a tree of closures that a run's results are put into.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, offer
from interpreter.language.syntax import Syntax, parse
from interpreter.playtest.sim import bounds
from interpreter.playtest.sim.bounds import Bounds
from interpreter.playtest.sim.figures import Key, figures, who_text
from interpreter.playtest.sim.output import numbers
from interpreter.playtest.sim.plan import Plan, Version
from interpreter.playtest.sim.summary import Results
from interpreter.spec import Scalar

_MOST_STEPS = 100_000
# A % that follows a number is the remainder only if an operand follows it.
_PERCENT = re.compile(r"(?<![\w.])([0-9]+(?:\.[0-9]+)?)\s*%(?=\s*(?:$|[-+*/)\],<>=!]|(?:and|or|for)\b))")
_COUNTS: dict[str, Callable[[Results], int]] = {
    "games": lambda results: results.tally.finished,
    "faults": lambda results: results.faulted,
    "uncovered": lambda results: len(results.coverage.gaps),
}
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FOLDS: dict[str, tuple[str, str, Callable[[Any], Any]]] = {
    "min": ("number", "number", min),
    "max": ("number", "number", max),
    "sum": ("number", "number", sum),
    "all": ("condition", "condition", all),
    "any": ("condition", "condition", any),
    "count": ("condition", "number", sum),
}
_FUNCTIONS = (*_FOLDS, "abs", "low", "high", "change")


@dataclass(frozen=True)
class Verdict:
    expression: str
    version: str
    holds: bool
    figures: list[str]  # each one that it read, with its value


@dataclass
class _Reading:
    results: Results
    seen: dict[str, str] = field(default_factory=dict)


class _NoValue(Exception):
    pass


@dataclass(frozen=True)
class _Term:
    sort: str  # number or condition
    get: Callable[[_Reading], Any]
    key: Key | None = None  # if it is a figure, or the change in one
    change: bool = False
    bounds: Bounds = None  # known for constants, rates and what is made of them


_Value = _Term | str | list["_Value"]  # a str is a name: of a seat, an agent, an ending and so on
_Scope = dict[str, _Value]


class Expectation:
    def __init__(self, text: str, plan: Plan) -> None:
        """Raises SpecError, at the column of the mistake."""
        self.text = text
        # The grammar has no percentages, so their signs are blanked, and found again by `_number`.
        parsed = _PERCENT.sub(lambda found: found[0].replace("%", " "), text)
        tree = parse(Scalar(parsed, parsed, Span(Source("--expect", text), 0, len(text))))
        # The first version has no change from itself.
        first = int(len(plan.versions) > 1 and _asks_for_change(tree))
        numbered = list(enumerate(plan.versions))[first:]
        self._terms = {at: _Checker(plan, version).term(tree, {}, "condition") for at, version in numbered}

    def judge(self, versions: list[Results]) -> Iterator[Verdict]:
        for at, term in self._terms.items():
            reading, why = _Reading(versions[at]), []
            try:
                holds = bool(term.get(reading))
            except _NoValue:
                holds, why = False, ["too few games gave a value"]
            except (ZeroDivisionError, OverflowError):
                holds, why = False, ["it divides by zero, or its numbers are too large"]
            shown = [f"{name} is {value}" for name, value in reading.seen.items()]
            yield Verdict(self.text, versions[at].version.label, holds, [*shown, *why])


def _asks_for_change(node: Syntax) -> bool:
    return (node.kind == "call" and node.parts[0].text == "change") or any(map(_asks_for_change, node.parts))


def _word(text: str) -> str:
    """A name as an expression can spell it: `search:200` is `search_200`."""
    return re.sub(r"\W+", "_", text).strip("_") if re.search(r"\W", text) else text


def _indexes(key: Key) -> tuple[str, ...]:
    return tuple(_word(each) for each in key.indexes)


def _fail(code: str, message: str, node: Syntax, hint: str | None = None) -> NoReturn:
    raise SpecError(Diagnostic(code, message, node.span, hint))


def _constant(number: float) -> _Term:
    return _Term("number", lambda _: number, bounds=(number, number))


def _number(node: Syntax) -> _Term:
    is_percent = _PERCENT.match(node.span.source.text, node.span.start)
    return _constant(float(f"{node.text}e-2" if is_percent else node.text))


def _check_scale(left: _Term, right: _Term, nodes: tuple[Syntax, ...]) -> None:
    """Refuse to compare a rate with what it can never reach, which is nearly always a percentage without its sign."""
    if bounds.never_meet(left.bounds, right.bounds):
        assert left.bounds and right.bounds
        at = int(left.bounds[0] == left.bounds[1])  # the side that varies
        (low, high), other = (left.bounds, right.bounds)[at], nodes[1 - at]
        example = other.text if other.kind in ("integer", "decimal") and 1 < float(other.text) <= 100 else "55"
        message = f"the other side runs from {low + 0:g} to {high + 0:g}, so it can never come to this"
        _fail("wrong-type", message, other, f"a rate is a share of 1: write `{example}%` or `{float(example) / 100:g}`")


def _figure(key: Key, is_rate: bool, change: bool = False, bound: str = "value") -> _Term:
    def get(reading: _Reading) -> float:
        results = reading.results
        estimate = (results.changes if change else results.estimates).get(key)
        shown = numbers.with_interval(estimate, results.figures[key].kind, change=change)
        number: float | None = getattr(estimate, bound) if estimate else None
        if estimate and results.figures[key].kind == "rate":
            shown = f"{estimate.value:.4g}, or {shown}"
        reading.seen[f"change({key})" if change else str(key)] = shown if estimate else "unknown"
        if number is None:
            raise _NoValue
        return number

    return _Term("number", get, key if bound == "value" else None, change, (-change, 1) if is_rate else None)


def _count(name: str) -> _Term:
    def get(reading: _Reading) -> int:
        number = _COUNTS[name](reading.results)
        reading.seen[name] = f"{number:,}"
        return number

    return _Term("number", get)


class _Checker:
    def __init__(self, plan: Plan, version: Version) -> None:
        self.plan, self.steps = plan, 0
        self.where = f" with {version.label}" if version is not plan.versions[0] else ""
        self.figures: dict[str, dict[tuple[str, ...], Key]] = {}
        known = figures(version)
        self.rates = {key for key, figure in known.items() if figure.kind == "rate"}
        for key in known:
            self.figures.setdefault(key.figure, {}).setdefault(_indexes(key), key)
        enums = version.game.model.enums.items()
        self.lists: _Scope = {
            **{
                name: [*map(_word, enum.values)]
                for name, enum in enums
                if name not in (*self.figures, *_COUNTS, "players")
            },
            "Player": [who_text(seat) for seat in range(version.game.players)],
            "Agent": [_word(name) for name in dict.fromkeys(version.agents)],
            "Action": [*dict.fromkeys(form.name for form in version.game.model.forms)],
            "Ending": [ending.name for ending in version.game.model.endings],
        }
        self.players = version.game.players

    def term(self, node: Syntax, scope: _Scope, sort: str) -> _Term:
        return self._as(sort, self.value(node, scope), node)

    def _as(self, sort: str, value: _Value, node: Syntax) -> _Term:
        if isinstance(value, _Term) and value.sort == sort:
            return value
        found = value.sort if isinstance(value, _Term) else "name" if isinstance(value, str) else "list"
        hint = "compare it with something, as in `mean_decisions < 100`" if found == "number" else None
        hint = "use all, any, min, max or sum on it" if found == "list" else hint
        _fail("wrong-type", f"this is a {found}, where a {sort} is needed", node, hint)

    def value(self, node: Syntax, scope: _Scope) -> _Value:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            _fail("limit", f"this expectation, written out, has more than {_MOST_STEPS:,} parts", node)
        parts = node.parts
        match node.kind:
            case "integer" | "decimal":
                return _number(node)
            case "name":
                return self._name(node, scope)
            case "index":
                return self._lookup(parts[0], parts[1:], scope, node)
            case "call":
                return self._call(node, scope)
            case "list":
                return [scope.get(p.text, p.text) if self._is_label(p) else self.value(p, scope) for p in parts]
            case "each":
                return list(self._each(parts[0], parts[1:], scope))
            case "not":
                inner = self.term(parts[0], scope, "condition")
                return _Term("condition", lambda r: not inner.get(r))
            case "negative":
                inner = self.term(parts[-1], scope, "number")
                return _Term("number", lambda r: -inner.get(r), bounds=bounds.negated(inner.bounds))
            case "all" | "any":
                terms, fold = [self.term(part, scope, "condition") for part in parts], _FOLDS[node.kind][2]
                return _Term("condition", lambda r: fold(term.get(r) for term in terms))
            case "arithmetic" | "comparison" if all(each.kind == "operator" for each in parts[1::2]):
                return self._operation(node, scope)
            case "attribute":
                _fail("syntax", "a figure has no attributes", node, "write it as `win_rate[P1]` or `low(win_rate[P1])`")
        hint = "it has figures, arithmetic, comparisons, and, or, not, lists and `for`"
        _fail("syntax", "an expectation cannot have this", node, hint)

    def _is_label(self, node: Syntax) -> bool:
        return node.kind == "name" and any(node.text in at for keys in self.figures.values() for at in keys)

    def _name(self, node: Syntax, scope: _Scope) -> _Value:
        name = node.text
        if name in scope or name in self.lists:
            return {**self.lists, **scope}[name]
        if name in _COUNTS:
            return _count(name)
        if name == "players":
            return _constant(self.players)
        return self._lookup(node, (), scope, node)

    def _lookup(self, name: Syntax, written: tuple[Syntax, ...], scope: _Scope, node: Syntax) -> _Term:
        keys = self.figures.get(name.text) if name.kind == "name" else None
        if keys is None:
            spelt = [key for each in self.figures.values() for at, key in each.items() if at == (name.text,)]
            names = [*self.figures, *_COUNTS, "players"]
            hint = f"write `{spelt[0]}`" if spelt else offer(name.text, names, "The figures are")
            hint = hint if hint and (spelt or ":" in hint) else f"{hint or ''} The figures are: {', '.join(names)}"
            _fail("unknown-name", f"this game{self.where} has no figure '{name.span.text}'", name, hint.strip())
        given: tuple[str, ...] = ()
        for index in written:
            word = scope.get(index.text, index.text) if index.kind in ("name", "integer") else None
            known = [*dict.fromkeys(at[len(given)] for at in keys if at[: len(given)] == given and at != given)]
            if not isinstance(word, str) or word not in known:
                shown = word if isinstance(word, str) else index.span.text
                hint = offer(shown, known, "It has") if known else "leave this out"
                _fail("unknown-name", f"{name.text}{self.where} has nothing for '{shown}'", index, hint)
            given += (word,)
        if given not in keys:
            example = ", ".join(next(at for at in keys if at[: len(given)] == given))
            _fail("missing-index", f"{name.text} needs to be told which", node, f"as in `{name.text}[{example}]`")
        return _figure(keys[given], keys[given] in self.rates)

    def _each(self, element: Syntax, clauses: tuple[Syntax, ...], scope: _Scope) -> Iterator[_Value]:
        if not clauses:
            yield self.value(element, scope)
            return
        if clauses[0].kind != "source":
            _fail("syntax", "a `for` in an expectation has no `if`", clauses[0], "list them: `for seat in [P1, P2]`")
        name, source = clauses[0].parts
        items = self.value(source, scope)
        if not isinstance(items, list):
            _fail("wrong-type", "this is not a list", source, f"the lists are: {', '.join(self.lists)}")
        for item in items:
            self.steps += 1
            yield from self._each(element, clauses[1:], {**scope, name.text: item})

    def _operation(self, node: Syntax, scope: _Scope) -> _Term:
        terms = [self.term(part, scope, "number") for part in node.parts[::2]]
        steps = [(_OPERATORS[sign.text], terms[at], terms[at + 1]) for at, sign in enumerate(node.parts[1::2])]
        if node.kind == "comparison":
            for at, (_, left, right) in enumerate(steps):
                _check_scale(left, right, node.parts[::2][at : at + 2])
            return _Term("condition", lambda r: all(test(left.get(r), right.get(r)) for test, left, right in steps))
        apply, left, right = steps[0]
        within = bounds.combined(node.parts[1].text, apply, left.bounds, right.bounds)
        return _Term("number", lambda r: apply(left.get(r), right.get(r)), bounds=within)

    def _call(self, node: Syntax, scope: _Scope) -> _Term:
        function, *arguments = node.parts
        name = function.text
        if name not in _FUNCTIONS:
            hint = f"write `{name}[...]`" if name in self.figures else offer(name, _FUNCTIONS, "The functions are")
            _fail("unknown-name", f"there is no function '{name}'", function, hint)
        if name in _FOLDS:
            takes, gives, fold = _FOLDS[name]
            values = [(self.value(each, scope), each) for each in arguments]
            terms = [self._as(takes, one, at) for v, at in values for one in (v if isinstance(v, list) else [v])]
            if not terms and name in ("min", "max"):
                _fail("wrong-arguments", f"{name} has nothing to choose from", node)
            within = bounds.folded(fold, [term.bounds for term in terms]) if takes == "number" else None
            return _Term(gives, lambda r: fold(term.get(r) for term in terms), bounds=within)
        if len(arguments) != 1:
            _fail("wrong-arguments", f"{name} takes one number", node)
        inner = self.term(arguments[0], scope, "number")
        if name == "abs":
            return _Term("number", lambda r: abs(inner.get(r)), bounds=bounds.absolute(inner.bounds))
        if inner.key is None or (name == "change" and inner.change):
            _fail("wrong-arguments", f"{name} takes one figure", arguments[0], f"as in `{name}(mean_decisions)`")
        if name != "change":
            return _figure(inner.key, inner.key in self.rates, inner.change, name)
        if len(self.plan.versions) == 1:
            _fail("nothing-compared", "there is no other version to have changed", function, "add --compare or --sweep")
        if inner.key not in figures(self.plan.versions[0]):
            _fail("unknown-name", f"the game as it stands has no {inner.key}", arguments[0])
        return _figure(inner.key, inner.key in self.rates, change=True)
