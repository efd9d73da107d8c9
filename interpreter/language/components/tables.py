"""The columns of a table: fixed values, formulas, steps and triggers."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from interpreter.diagnostics import offer
from interpreter.language.checker import Checker, Column, Declared, Scope, TooLarge
from interpreter.language.expressions.checking import expression
from interpreter.language.expressions.constants import function
from interpreter.language.expressions.fitting import mismatch
from interpreter.language.types import (
    UNKNOWN,
    Enum,
    Type,
    describe,
    join,
    text_of,
)
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.faults import words
from interpreter.spec.lookup import entries, items, scalars
from interpreter.spec.reader import bare_name


def add_columns(checker: Checker, table: Enum, node: Mapping) -> None:
    defaults, params = dict[str, Node](), dict[str, tuple[str, ...]]()
    for key, default in entries(node, "columns"):
        name = bare_name(key.text)
        defaults[name], params[name] = default, tuple(words(key.text.partition("(")[2]))
        if name == "about":
            hint = "leave it out here"
            checker.report("duplicate-name", "any row can have an `about`, which is no column", key.span, hint)
    rows = entries(node, "rows")
    for at, (_, row) in enumerate(rows):
        for key, cell in entries(row):
            if key.text == "triggers" and isinstance(cell, Mapping):
                _triggers(checker, table, at, cell)
            elif key.text not in (*defaults, "about"):
                hint = offer(key.text, defaults, "The columns are") or "give it a default under `columns`"
                checker.report("unknown-attribute", f"'{table.name}' has no column '{key.text}'", key.span, hint)
    for name, default in defaults.items():
        cells = [(row.get(name) if isinstance(row, Mapping) else None) or default for _, row in rows]
        if any(isinstance(step, Mapping) for cell in (default, *cells) for step in items(cell)):
            checker.step_columns[table, name] = [_effect(checker, name, cell, params[name]) for cell in cells]
            continue
        # A column that is not constant is checked where it is read, when all that it may name is known.
        trial = replace(checker, problems={})
        with trial.attempt(), suppress(TooLarge):
            if not params[name]:
                checker.columns[table, name] = _column(trial, cells)
        checker.size = trial.size
        if (table, name) not in checker.columns:
            checker.computed_columns[table, name] = [
                Declared("column", name, cell.span, cell, params[name]) for cell in cells
            ]
    for at, (_, row) in enumerate(rows[: len(table.values)]):
        for about in scalars(row.get("about") if isinstance(row, Mapping) else None):
            table.about[table.values[at]] = _about(checker, table, at, about)


def _triggers(checker: Checker, table: Enum, row: int, triggers: Mapping) -> None:
    for event, steps in entries(triggers):
        with checker.attempt():
            if event.text not in checker.events:
                hint = offer(event.text, checker.events, "The events are") or "declare it under `events`"
                checker.fail("unknown-name", f"there is no event '{event.text}'", event.span, hint)
            checker.triggers.setdefault((table, event.text), {})[row] = steps


def _about(checker: Checker, table: Enum, row: int, about: Scalar) -> str:
    """A row's sentence, with its own values for the columns that it names in braces."""
    fixed_columns = {name: column for (owner, name), column in checker.columns.items() if owner is table}

    def filled(hole: re.Match[str]) -> str:
        if column := fixed_columns.get(hole[1].strip()):
            return text_of(column.type, column.values[row]).replace("_", " ")
        message = f"'{table.name}' has no column '{hole[1]}' whose values are fixed"
        hint = offer(hole[1], fixed_columns, "An `about` can name")
        checker.report("unknown-attribute", message, about.span_of(*hole.span(1)), hint)
        return hole[0]

    return re.sub(r"\{([^{}]*)\}", filled, about.text)


def _effect(checker: Checker, column: str, cell: Node, params: tuple[str, ...]) -> Declared:
    if not isinstance(cell, Sequence) or not all(isinstance(step, Mapping) for step in cell.items):
        checker.report("wrong-type", f"the column '{column}' holds steps, so a list of steps is needed", cell.span)
    return Declared("effect", column, cell.span, cell, params)


def _column(checker: Checker, cells: list[Node]) -> Column:
    type: Type = UNKNOWN
    values = []
    for cell in cells:
        expr = expression(checker, Scope(), cell, type)
        values.append(function(checker, expr, [])())
        joined = join(type, expr.type)
        if joined is None:
            raise mismatch(checker, expr, describe(type), "all the values of a column are of one type")
        type = joined
    return Column(type, tuple(values))
