"""Checking a whole spec: the order of the stages, the declared names, and what is declared but never used."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.language import (  # noqa: F401 (`bundles` and `connection` register built-ins)
    abouts,
    analysis,
    asks,
    bundles,
    components,
    connection,
    events,
    flow,
    foresight,
    leaks,
    measures,
    previews,
    procedures,
    strategies,
    taking,
    teams,
    trials,
)
from interpreter.language.checker import Checker, Column, Declared, Evaluator, Scope, TooLarge
from interpreter.language.expressions import condition, expression, read_column
from interpreter.language.fitting import ANY_NUMBER, fit
from interpreter.language.geometry import DIRECTIONS
from interpreter.language.model import Ending, Model
from interpreter.language.program import Block, Formula, Loop, Program
from interpreter.language.steps import steps
from interpreter.language.syntax import KEYWORDS
from interpreter.language.tree import Expr, Local, Read, Wrong
from interpreter.language.types import UNKNOWN, Enum, Named, Type
from interpreter.spec import Mapping, Node, Scalar
from interpreter.spec.lookup import entries, flag, maps, scalars, section, word
from interpreter.spec.nodes import plain
from interpreter.spec.reader import bare_name

_SORTS = {
    "enums": "enum",
    "tables": "table",
    "grids": "grid",
    "graphs": "graph",
    "pieces": "piece",
    "zones": "zone",
    "variables": "variable",
}
_RESERVED = KEYWORDS | {"me", "none", "true", "false", "Player"}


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
    except TooLarge:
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
    """The checker with its `sightings`, once it has been through all that it can of a spec which may have mistakes."""
    checker = _start(document, players, options, evaluator)
    checker.sightings = []
    with suppress(TooLarge, RecursionError):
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
    _declare(checker)
    components.open_ledger(checker)
    components.build(checker)
    events.check_declarations(checker)
    team = teams.build(checker)
    parts = _formulas(checker, "rules", teams.pooled(_points), "scoring", "parts")
    for key, _ in entries(document, "scoring", "team_parts"):
        if key.text in parts:
            checker.report("duplicate-name", f"'{key.text}' is under `parts` too", key.span, "rename one of them")
    parts |= _formulas(checker, "rules", teams.shared(_points), "scoring", "team_parts")
    for name in parts:
        model.parts[name] = components.per_player(checker, name, ANY_NUMBER, 0)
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
    _fill_abouts(checker)
    _check_unused(checker)
    rounds = program.steps[0]
    assert isinstance(rounds, Loop)
    taking.show_tops(checker, rounds.body)
    leaks.warn(checker, program.steps)
    analysis.find_lazy_zones(checker, rounds.body, (formula.expr for formula in program.tie_breaks))
    analysis.find_dice(program.steps)
    trials.refuse_peeking(checker)
    foresight.refuse_hidden_positions(checker)
    return program


def _fill_abouts(checker: Checker) -> None:
    document, model = checker.document, checker.model
    model.about = abouts.filled(checker, document.get("about"))
    for at, (_, written) in enumerate(maps(document, "end")):
        model.endings[at] = replace(model.endings[at], about=abouts.filled(checker, written.get("about")))
    for key, words in entries(document, "display", "about"):
        *path, name = key.text.split(".")
        if any(bare_name(each.text) == name for each, _ in entries(document, *path)):  # a house rule may remove it
            model.abouts[key.text] = abouts.filled(checker, words)
    for sort in ("phases", "options", "events"):
        for key, written in maps(document, sort):
            model.abouts[f"{sort}.{key.text}"] = abouts.filled(checker, written.get("about"))


def _declare(checker: Checker) -> None:
    document = checker.document
    found = [("option", *entry) for entry in entries(document, "options")]
    found += [(kind, *entry) for sort, kind in _SORTS.items() for entry in entries(document, "components", sort)]
    for _, grid in maps(document, "components", "grids"):
        found += [("type", name, name) for part in ("corners", "sides") for name in scalars(grid.get(part))]
    for kind, key, node in found:
        _enter(checker, checker.declared, Declared(kind, key.text, key.span, node))
    for term in teams.terms(checker):
        _enter(checker, checker.declared, term)
    for key, node in entries(document, "actions"):
        checker.actions[key.text] = Declared("action", key.text, key.span, node)
    for _, action in maps(document, "actions"):
        if isinstance(other := action.get("goes_with"), Scalar) and other.text not in checker.actions:
            with checker.attempt():
                checker.unknown("unknown-name", "action", other.text, other.span, checker.actions)
    for kind, table in (("term", checker.declared), ("procedure", checker.procedures), ("event", checker.events)):
        for key, node in entries(document, f"{kind}s"):
            with checker.attempt(key.text.split("(")[0].strip()):
                name, *params = checker.parse(key, "head").parts
                if len({param.text for param in params}) < len(params):
                    checker.fail("duplicate-name", f"'{name.text}' has two parameters of one name", key.span)
                _enter(checker, table, Declared(kind, name.text, key.span, node, tuple(each.text for each in params)))


def _enter(checker: Checker, table: dict[str, Declared], new: Declared) -> None:
    if new.name in _RESERVED:
        checker.report("duplicate-name", f"'{new.name}' is a word of the language", new.span, "choose another name")
        checker.broken.add(new.name)
    elif old := table.get(new.name):
        elsewhere = "" if old.span.source == new.span.source else f" of {old.span.file}"
        message = f"'{new.name}' is already the name of the {old.kind} at line {old.span.line}{elsewhere}"
        checker.report("duplicate-name", message, new.span, "rename one of them")
    else:
        table[new.name] = new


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


def _check_unused(checker: Checker) -> None:
    """Warn of what nothing uses, and look for the mistakes in it that can be found without a use."""
    everything = [*checker.declared.values(), *checker.procedures.values(), *checker.actions.values()]
    everything += checker.events.values()
    unused = [each for each in everything if each.span not in checker.used and each.kind in _UNUSED]
    for each in unused:
        checker.report(f"unused-{each.kind}", _UNUSED[each.kind].format(each.name), each.span, warn=True)
    for ending in checker.model.endings:
        written = section(checker.document, "end", ending.name)
        if ending.span not in checker.used and not (written and written.get("when")):
            checker.report(
                "unused-ending",
                f"nothing leads to the ending '{ending.name}'",
                ending.span,
                "give it a `when`",
                warn=True,
            )
    # What is checked here is never run, so the forms, branches and outcomes that it adds are dropped again.
    model = checker.model
    forms, branches, outcomes = list(model.forms), list(model.branches), list(model.outcomes)
    nowhere = Block(model.span)
    me = Read(model.player, model.span, Local("me", model.player))
    scope = Scope(me=me, setting="strategy", exits=dict.fromkeys(("turn", "phase", "round", "game"), nowhere))
    for each in unused:
        inner = scope._replace(names={name: Wrong(UNKNOWN, each.span) for name in each.params}, calls=(each,))
        if each.kind == "term":
            expression(checker, inner, each.node)
        elif each.kind == "procedure":
            body = partial(steps, checker, node=each.node)
            procedures.invoke(checker, scope, each, [*inner.names.values()], each.span, body)
        elif each.kind == "action":
            asks.named_offers(checker, scope, me, [Scalar(each.name, each.name, each.span)], steps, test_ends=False)
    for (table, _), cells in checker.formulas.items():
        if any(cell.span not in checker.used for cell in cells):
            row = Local("row", Named(table))
            with checker.attempt():
                args: list[Expr] = [Wrong(UNKNOWN, model.span) for _ in cells[0].params]
                read_column(checker, scope, Read(row.type, model.span, row), cells, args, cells[0].span)
    model.forms, model.branches, model.outcomes = forms, branches, outcomes


_UNUSED = {
    "term": "the term '{}' is never used",
    "zone": "the zone '{}' is never used",
    "variable": "the variable '{}' is never used",
    "option": "the option '{}' changes nothing",
    "procedure": "the procedure '{}' is never called",
    "event": "nothing raises the event '{}'",
    "action": "no phase or ask offers the action '{}'",
}
