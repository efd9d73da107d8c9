"""The legal moves, grouped so that hundreds of them take a few lines."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from math import comb
from operator import or_
from typing import Any

from interpreter.cli.page import Row, aligned, with_commas
from interpreter.cli.play.screen import Screen
from interpreter.cli.play.table import alternatives
from interpreter.engine import Machine
from interpreter.language.model import Form

Choices = tuple[str, ...]

_MOST_LINES = 12  # for one action
_MOST_PREVIEWS = 60  # for one action; `moves` lists any number
_NARROW = 44  # characters


def abridged(state: Machine) -> tuple[list[int], dict[int, str]]:
    """The ids of the moves to list. An action that offers every subset keeps one id, mapped to a summary."""
    ids, summaries = list[int](), dict[int, str]()
    for form in (offer.form for offer in state.question.offers):
        own = [id for id in state.offer if id in form.ids]
        is_previewed = len(own) <= _MOST_PREVIEWS and form in state.game.program.previews
        if not is_previewed and (words := any_of(form, own)):
            own, summaries[own[0]] = own[:1], words
        ids += own
    return ids, summaries


def show_menu(screen: Screen, moves: list[dict[str, Any]], summaries: dict[int, str]) -> None:
    """Print each action as it is typed, and beside it what its choices can be."""
    screen.rows(_rows(moves, summaries), between=" ")


def _usage(move: dict[str, Any]) -> str:
    return " ".join([move["action"], *(choice["name"].upper() for choice in move["choices"])])


def _rows(moves: list[dict[str, Any]], summaries: dict[int, str]) -> Iterator[Row]:
    by_usage: dict[str, list[dict[str, Any]]] = {}
    for move in moves:
        by_usage.setdefault(_usage(move), []).append(move)
    for heading, alike in by_usage.items():
        if selection := summaries.get(alike[0]["id"]):
            yield heading, selection.split(" ")
            continue
        choices = [tuple(choice["value"] for choice in move["choices"]) for move in alike]
        if len(alike) <= _MOST_PREVIEWS and any(move["preview"] for move in alike):
            notes = [[f"({move['preview']})"] if move["preview"] else [] for move in alike]
            yield heading, with_commas([" ".join((*each, *note)) for each, note in zip(choices, notes, strict=True)])
            continue
        lines = grouped(choices)
        columns = aligned([[alternatives(values) for values in line] for line in lines[:_MOST_LINES]])
        is_narrow = max(map(len, columns)) <= _NARROW
        for at, line in enumerate(lines[:_MOST_LINES]):
            yield "" if at else heading, [columns[at]] if is_narrow else _breakable(line)
        if len(lines) > _MOST_LINES:
            yield "", [f"... {len(choices):,} in all; `moves` lists them"]


def any_of(form: Form, ids: list[int]) -> str | None:
    """`any 1 to 3 of: a b c`, if the moves are just all the selections of those sizes."""
    if len(ids) < 4 or [field.naming for field in form.fields] != ["subset"]:
        return None
    selections = [id - form.base for id in ids]  # a bit for each value
    values, sizes = form.fields[0].members(reduce(or_, selections)), {each.bit_count() for each in selections}
    low, high = min(sizes), max(sizes)
    if high < 2 or len(ids) != sum(comb(len(values), size) for size in range(low, high + 1)):
        return None
    return f"any {low}{f' to {high}' * (high > low)} of: {' '.join(values)}"


def grouped(moves: list[Choices]) -> list[list[list[str]]]:
    """Factor the moves into Cartesian products, one to a line: each line lists the values of each choice."""
    if not moves[0]:
        return [[]]
    rests: dict[str, list[Choices]] = {}
    for first, *rest in moves:
        rests.setdefault(first, []).append(tuple(rest))
    alike: dict[tuple[Choices, ...], list[str]] = {}
    for first, following in rests.items():
        alike.setdefault(tuple(following), []).append(first)
    return [[firsts, *line] for following, firsts in alike.items() for line in grouped(list(following))]


def _breakable(line: list[list[str]]) -> list[str]:
    items = []
    for values in line:
        text = alternatives(values)
        items += [f"{value} /" for value in values[:-1]] + values[-1:] if len(text) > _NARROW else [text]
        items[-1] += " "
    return items
