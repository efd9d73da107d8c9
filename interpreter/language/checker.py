"""What every part of the type checker shares: the declared names, the mistakes so far, and the scope of a step."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from collections.abc import Mapping as Names
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import dropwhile
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, NoReturn

from interpreter.diagnostics import Diagnostic, Span, SpecError, limits, offer
from interpreter.language.model import Branch, Form, Model
from interpreter.language.program import Block, Formula, Procedure, Step, Trial, Voice
from interpreter.language.syntax import Syntax, parse
from interpreter.language.tree import Expr
from interpreter.language.types import Enum, Type
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.yaml_errors import split_numbers

Evaluator = Callable[[Model, Formula], Callable[..., Any]]
"""Makes a function of a formula that reads no state. The compiler supplies it, so folding agrees with play."""


RECURSIVE = ("procedure", "effect", "event")
"""What is compiled as a function, and so may call itself. Terms and actions are inlined."""


class AlreadyReported(Exception):
    """Abandons a construct whose mistake has been reported."""


class TooLarge(Exception):
    """Abandons the whole spec."""


@dataclass(frozen=True)
class Declared:
    """Something that the spec names."""

    kind: str  # in a designer's words: "zone", "term", ...
    name: str
    span: Span
    node: Node
    params: tuple[str, ...] = ()


@dataclass(frozen=True)
class Column:
    type: Type
    values: tuple[Any, ...]


@dataclass(eq=False)
class Frame:
    """A procedure whose steps are being checked."""

    called: Declared
    procedure: Procedure
    args: Names[str, Expr]
    block: Block  # which `return` leaves
    is_settled: bool = False  # whether a recursive call has relied on the type of its result


class Scope(NamedTuple):
    """What the words mean at one place of a spec."""

    names: Names[str, Expr] = MappingProxyType({})
    me: Expr | None = None
    setting: Literal["rules", "outside", "strategy"] = "rules"
    calls: tuple[Declared, ...] = ()  # the enclosing terms, procedures and actions, outermost first
    exits: Names[str, Block] = MappingProxyType({})  # what `end:` can leave
    tested_exits: tuple[str, ...] = ()  # in a named action: the exits that must test the `end` conditions first
    quiet: bool = False
    in_setup: bool = False
    asked: Expr | None = None  # within an action written on the spot: who takes it, and is named in its narration
    by_name: bool = False  # call by name: substitute terms' arguments, so that a zone is still seen to be one
    step_depth: int = 0
    frame: Frame | None = None  # of the procedure in whose own text this is
    together: bool = False  # whether sealed choices may be waiting to be carried out
    secretly: bool = False

    def bind(self, name: str, value: Expr) -> Scope:
        return self._replace(names={**self.names, name: value})

    @property
    def voice(self) -> Voice:
        if self.secretly:
            return Voice(None, self.quiet, True)
        return Voice(self.asked if self.asked and not self.quiet else self.me, self.quiet)


class Occurrence(NamedTuple):
    """An expression as it was checked in one place of use."""

    syntax: Syntax
    scope: Scope
    expr: Expr


@dataclass(eq=False)
class Checker:
    document: Mapping
    model: Model
    evaluator: Evaluator
    steps: Callable[[Checker, Scope, Node | None], list[Step]]  # for the expressions that try an action
    problems: dict[tuple[str, Span], Diagnostic] = field(default_factory=dict)
    declared: dict[str, Declared] = field(default_factory=dict)  # all that an expression can name, but values
    procedures: dict[str, Declared] = field(default_factory=dict)
    actions: dict[str, Declared] = field(default_factory=dict)
    events: dict[str, Declared] = field(default_factory=dict)
    trials: list[Trial] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)  # outermost first
    triggers: dict[tuple[Enum, str], dict[int, Node]] = field(default_factory=dict)  # by table and event, then by row
    values: dict[str, list[Enum]] = field(default_factory=dict)  # the enums that have each value
    columns: dict[tuple[Enum, str], Column] = field(default_factory=dict)
    computed_columns: dict[tuple[Enum, str], list[Declared]] = field(default_factory=dict)  # columns that read the game
    step_columns: dict[tuple[Enum, str], list[Declared]] = field(default_factory=dict)  # columns of steps, by row
    builtin_enums: dict[str, Enum] = field(default_factory=dict)
    used: set[Span] = field(default_factory=set)  # of declarations
    broken: set[str] = field(default_factory=set)  # names whose declaration is wrong
    forms: dict[object, Form] = field(default_factory=dict)
    branches: dict[Branch, int] = field(default_factory=dict)
    memo: dict[object, Any] = field(default_factory=dict)  # folded constants, board tables, and what is checked once
    occurrences: list[Occurrence] | None = None  # kept only for an editor
    deepest: int = 0  # the greatest depth of steps so far
    size: int = 0  # counted against limits.PROGRAM_SIZE
    depth: int = 0  # of the expression being checked

    def report(self, code: str, message: str, span: Span, hint: str | None = None, *, warn: bool = False) -> None:
        """Note a mistake, only once however often its text is inlined."""
        self.problems.setdefault((code, span), Diagnostic(code, message, span, hint, "warning" if warn else "error"))

    def fail(self, code: str, message: str, span: Span, hint: str | None = None) -> NoReturn:
        self.report(code, message, span, hint)
        raise AlreadyReported

    def unknown(self, code: str, what: str, name: str, span: Span, known: Iterable[str]) -> NoReturn:
        """Fail for a name that is not among the known ones."""
        self.fail(code, f"there is no {what} '{name}'", span, offer(name, known, "There are"))

    @contextmanager
    def attempt(self, declares: str | None = None) -> Iterator[None]:
        """Go on after a mistake in the body. Uses of the name that it declares are then not blamed."""
        try:
            yield
        except AlreadyReported:
            if declares:
                self.broken.add(declares)

    def add_enum(self, enum: Enum, span: Span) -> None:
        if enum.name in self.broken:  # a reserved name, which must keep its meaning
            raise AlreadyReported
        if len(enum.values) > limits.VALUES:
            self.fail("limit", f"a type may have at most {limits.VALUES:,} values", span)
        self.grow(len(enum.values), span)
        self.model.enums[enum.name] = enum
        for value in enum.values:
            self.values.setdefault(value, []).append(enum)

    def grow(self, nodes: int, span: Span) -> None:
        self.size += nodes
        if self.size > limits.PROGRAM_SIZE:
            message = f"with its terms written out, the spec passes the limit of {limits.PROGRAM_SIZE:,}"
            self.report("limit", f"{message} parts", span)
            raise TooLarge

    def parse(self, node: Node, form: str = "expression", start: int = 0, end: int | None = None) -> Syntax:
        """The syntax of a YAML value, in which a YAML list is a list like any other."""
        if isinstance(node, Sequence) and form == "expression":
            return Syntax("list", "", tuple(self.parse(item) for item in node.items), node.span)
        if not isinstance(node, Scalar):
            self.fail("wrong-type", "an expression is needed here", node.span)
        if isinstance(node.value, bool) and form == "expression" and end is None:
            return Syntax("name", str(node.value).lower(), (), node.span)
        is_whole = form == "expression" and end is None
        if is_whole and node.text.startswith("+") and isinstance(node.value, int) and node.text not in self.values:
            return Syntax("integer", node.text[1:], (), node.span)
        try:
            syntax = parse(node, form, start, end)
        except SpecError as error:
            if is_whole and node.text in self.values:  # a value that no expression can name, such as `♠` or "+2"
                return Syntax("name", node.text, (), node.span)
            problem = error.diagnostics[0]
            self.fail(problem.code, problem.message, problem.span, problem.hint)
        if re.search(r"\d,\d{3}", node.text):
            self._warn_of_split_numbers(syntax)
        return syntax

    def _warn_of_split_numbers(self, syntax: Syntax) -> None:
        for found in split_numbers([part.span for part in syntax.parts]) if syntax.kind in ("list", "call") else ():
            self.problems.setdefault((found.code, found.span), found)
        for part in syntax.parts:
            self._warn_of_split_numbers(part)

    def enter(self, scope: Scope, called: Declared, span: Span) -> Scope:
        """The scope inside a term, procedure or action, which sees none of its caller's names."""
        circle = list(dropwhile(lambda each: each is not called, scope.calls))
        if circle and not any(each.kind in RECURSIVE for each in circle):
            names = " > ".join(each.name for each in (*circle, called))
            hint = "only steps can be recursive: write it as a procedure, or repeat with `for` or `while`"
            self.fail("recursion", f"'{called.name}' needs itself: {names}", span, hint)
        self.used.add(called.span)
        return scope._replace(names={}, calls=(*scope.calls, called), frame=None)

    def branch(self, branch: Branch) -> int:
        if branch not in self.branches:
            self.branches[branch] = len(self.model.branches)
            self.model.branches.append(branch)
        return self.branches[branch]


def required(node: Mapping, key: str) -> Node:
    """A value that the schema demands, so that its absence has been reported already."""
    found = node.get(key)
    if found is None:
        raise AlreadyReported
    return found
