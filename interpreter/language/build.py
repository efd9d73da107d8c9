"""Checking a whole spec: the order of the stages, the declared names, and what is declared but never used."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.language.checker import AlreadyReported, Checker, Column, Evaluator, Scope, TooLarge
from interpreter.language.components import building, teams
from interpreter.language.components.declarations import declare_names
from interpreter.language.expressions import bundles, connection  # noqa: F401 (they register built-ins)
from interpreter.language.expressions.abouts import fill_model
from interpreter.language.expressions.checking import condition, expression
from interpreter.language.expressions.fitting import ANY_NUMBER, fit
from interpreter.language.geometry import DIRECTIONS
from interpreter.language.model import Ending, Model
from interpreter.language.passes import analysis, leaks, peeking, shown_tops
from interpreter.language.passes.unused import check_unused
from interpreter.language.program import Formula, Loop, Program
from interpreter.language.sections import measures, previews, strategies
from interpreter.language.steps import events, flow, foresight  # noqa: F401 (`foresight` registers built-ins)
from interpreter.language.steps.verbs import steps
from interpreter.language.tree import Expr, Local, Read
from interpreter.language.types import Enum, Named, Type
from interpreter.spec import Mapping, Node, Scalar
from interpreter.spec.lookup import entries, flag, maps, section, word
from interpreter.spec.nodes import plain


def check_spec(
    document: Mapping, players: int, options: dict[str, int], evaluator: Evaluator
) -> tuple[Program, Checker]:
    """The typed program of one configuration, and the checker, with which further expressions can be checked.

    Raises SpecError with every independent mistake.
    """
    checker = _start(document, players, options, evaluator)
    program = None
    try:
        program = _program(checker)
    except (TooLarge, AlreadyReported):
        pass
    except RecursionError:
        checker.report("limit", "the spec's steps and expressions together nest too deeply", checker.model.span)
    problems = sorted(checker.problems.values(), key=lambda each: (each.span.source.name, each.span.start))
    errors = [problem for problem in problems if problem.severity == "error"]
    if errors or program is None:
        raise SpecError(*errors)
    program.warnings = problems
    return program, checker


def survey(document: Mapping, players: int, options: dict[str, int], evaluator: Evaluator) -> Checker:
    """The checker with its `occurrences`, after all that it can check of a spec which may have mistakes."""
    checker = _start(document, players, options, evaluator)
    checker.occurrences = []
    with suppress(TooLarge, AlreadyReported, RecursionError):
        _program(checker)
    return checker


def check_formula(checked: Checker, node: Node, wanted: Type | None = None) -> Formula:
    """Check one more expression against a spec that has passed. Raises SpecError."""
    checker = replace(checked, problems={}, memo={}, used=set(), size=0, trials=[])

    def typed(checker: Checker, scope: Scope, node: Node) -> Expr:
        expr = expression(checker, scope, node, wanted)
        return fit(checker, expr, wanted, "this") if wanted else expr

    faceless = [sort for sort in checker.model.piece_types.values() if not sort.has_faces]
    found = None
    with suppress(TooLarge), checker.attempt():
        found = formula(checker, "outside", typed, node)
    for sort in faceless:
        if sort.has_faces:  # reading a face marks the sort, but the game's data is already laid out without them
            sort.has_faces = False
            checker.report("wrong-type", f"no rule turns a {sort.name} up or down, so it has no face", node.span)
    if found and not checker.problems:
        return found
    raise SpecError(*checker.problems.values() or [Diagnostic("wrong-type", "this has no value", node.span)])


def _start(document: Mapping, players: int, options: dict[str, int], evaluator: Evaluator) -> Checker:
    display, name = section(document, "display"), document.get("name") or document
    model = Model(
        word(document, "name"),
        word(document, "designer"),
        word(document, "about"),
        name.span,
        players,
        flag(document, "cooperative"),
        options,
        plain(display) if display else {},
    )
    model.enums["Player"] = Enum("Player", tuple(f"P{seat + 1}" for seat in range(players)))
    model.phases = [key.text for key, _ in maps(document, "phases")]
    model.endings = [
        Ending(key.text, word(end, "about"), flag(end, "lost"), key.span) for key, end in maps(document, "end")
    ]
    model.has_rounds = section(document, "rounds") is not None
    model.lowest_wins = word(section(document, "scoring"), "wins") == "lowest"
    checker = Checker(document, model, evaluator, steps)
    names = {"Face": ("up", "down"), "Phase": model.phases, "Ending": [ending.name for ending in model.endings]}
    checker.builtin_enums = {name: Enum(name, tuple(values)) for name, values in names.items()}
    compass = checker.builtin_enums["Direction"] = Enum("Direction", DIRECTIONS)
    checker.columns[compass, "opposite"] = Column(Named(compass), (4, 5, 6, 7, 0, 1, 2, 3))
    return checker


def _program(checker: Checker) -> Program:
    document, model = checker.document, checker.model
    declare_names(checker)
    building.open_ledger(checker)
    building.build(checker)
    events.check_declarations(checker)
    team = teams.build(checker)
    parts = _formulas(checker, "rules", teams.pooled(_points), "scoring", "parts")
    for key, _ in entries(document, "scoring", "team_parts"):
        if key.text in parts:
            checker.report("duplicate-name", f"'{key.text}' is under `parts` too", key.span, "rename one of them")
    parts |= _formulas(checker, "rules", teams.shared(_points), "scoring", "team_parts")
    for name in parts:
        model.parts[name] = building.per_player(checker, name, ANY_NUMBER, 0)
    for key, band in entries(document, "scoring", "ratings"):
        if not key.text.removeprefix("-").isdecimal() or len(key.text) > 20:
            checker.report("wrong-type", "a rating's key is the lowest score that earns it", key.span)
        elif isinstance(band, Scalar):
            model.ratings[int(key.text)] = band.text
    program = Program(
        model,
        flow.game(checker, parts),
        parts,
        list(_formulas(checker, "rules", teams.pooled(_points), "scoring", "tie_breaks").values()),
        _formulas(checker, "outside", condition, "invariants"),
        measures.build(checker),
        strategies.build(checker),
        previews.build(checker),
        [],
        team,
        checker.trials,
    )
    fill_model(checker)
    check_unused(checker)
    rounds = program.steps[0]
    assert isinstance(rounds, Loop)
    shown_tops.show_tops(checker, rounds.body)
    leaks.warn(checker, program.steps)
    analysis.find_lazy_zones(checker, rounds.body, (formula.expr for formula in program.tie_breaks))
    analysis.find_dice(program.steps)
    peeking.refuse_peeking(checker)
    peeking.refuse_hidden_positions(checker)
    return program


def _formulas(
    checker: Checker, setting: Literal["rules", "outside"], typed: Callable[[Checker, Scope, Node], Expr], *path: str
) -> dict[str, Formula]:
    """The named expressions of a section, each as a function of `me`."""
    formulas = {}
    for key, node in entries(checker.document, *path):
        with checker.attempt():
            formulas[key.text] = formula(checker, setting, typed, node)
    return formulas


def formula(
    checker: Checker, setting: Literal["rules", "outside"], typed: Callable[[Checker, Scope, Node], Expr], node: Node
) -> Formula:
    me = Local("me", checker.model.player)
    return Formula([me], typed(checker, Scope(me=Read(me.type, node.span, me), setting=setting), node))


def _points(checker: Checker, scope: Scope, node: Node) -> Expr:
    return fit(checker, expression(checker, scope, node), ANY_NUMBER, "a score")
