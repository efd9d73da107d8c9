"""What `display` asks for by expression: a zone's slots and stacks, the readouts, and when a place is drawn.

Every seat is shown the same, so an expression may read only what is public. A faulty one is left out, with a warning.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.engine import Machine, Rules
from interpreter.engine.json_text import Json
from interpreter.engine.loading import Query
from interpreter.language.build import check_formula
from interpreter.language.sight import sight_of
from interpreter.language.tree import Call, Contents, Expr, Stored
from interpreter.language.types import Many, Number, Truth
from interpreter.spec import Node
from interpreter.spec.lookup import entries, maps, section

Sort = Literal["slots", "stacks", "readouts", "when"]

_MOST = 60  # slots or stacks that are drawn for one zone
_WANTED = {
    "slots": "a number, or a list with one for each place",
    "stacks": "a list of numbers",
    "readouts": "a number",
    "when": "true or false",
}


class _Figure(NamedTuple):
    sort: Sort
    name: str  # of the zone or the readout
    query: Query


def figures(state: Machine) -> Json:
    """`slots` and `stacks` by place, and `readouts` by name, and any places that are `absent` for now.

    A stack's number is how many pieces it has now.
    """
    model = state.game.model
    found: Json = {"slots": {}, "stacks": {}, "readouts": {}}
    for sort, name, query in _checked(state.game)[0]:
        with suppress(SpecError):  # it may make no sense at some moments, such as between two rounds
            value = state.ask(query)
            if sort == "when":
                if not value:
                    found.setdefault("absent", []).append(name)
                continue
            if sort == "readouts":
                found[sort][name] = value
                continue
            places = [model.slots[slot].name for slot in model.zones[name].addresses]
            numbers = [max(0, each or 0) for each in (value if isinstance(value, list) else [value] * len(places))]
            if sort == "slots":
                found[sort] |= {place: min(count, _MOST) for place, count in zip(places, numbers, strict=False)}
            elif numbers:
                found[sort] |= {place: _stacked(state.evaluate(f"len({place})"), numbers[:_MOST]) for place in places}
    return found


def _stacked(count: int, sizes: list[int]) -> list[int]:
    """The first stack is used up first, and holds whatever the others cannot."""
    later = []
    for size in reversed(sizes[1:]):
        later.append(min(size, count))
        count -= later[-1]
    return [count, *reversed(later)]


def figure_warnings(game: Rules) -> list[Diagnostic]:
    return _checked(game)[1]


@lru_cache(maxsize=64)
def _checked(game: Rules) -> tuple[list[_Figure], list[Diagnostic]]:
    sound, warnings = [], []
    for sort, name, node in _written(game):
        try:
            _check(game, sort, name, check_formula(game.checker, node).expr)
            sound.append(_Figure(sort, name, game.node_query(node)))
        except SpecError as error:
            warnings += [replace(each, code="bad-display-figure", severity="warning") for each in error.diagnostics]
    return sound, warnings


def _written(game: Rules) -> Iterator[tuple[Sort, str, Node]]:
    display = section(game.document, "display")
    sorts: tuple[Sort, ...] = ("slots", "stacks")
    for name, style in maps(display, "places"):
        for sort in sorts if name.text in game.model.zones else ():
            if node := style.get(sort):
                yield sort, name.text, node
        if node := style.get("when"):
            yield "when", name.text, node
    for name, node in entries(display, "readouts"):
        yield "readouts", name.text, node


def _check(game: Rules, sort: Sort, name: str, expr: Expr) -> None:
    def refuse(message: str, hint: str | None = None) -> SpecError:
        return SpecError(Diagnostic("bad-display-figure", message, expr.span, hint))

    type: Any = expr.type
    is_list = isinstance(type, Many)
    if not isinstance(type.item if is_list else type, Truth if sort == "when" else Number) or (
        sort != "slots" and is_list != (sort == "stacks")
    ):
        raise refuse(f"this must give {_WANTED[sort]}")
    if sort == "slots" and is_list and type.most != (places := len(game.model.zones[name].addresses)):
        raise refuse(f"this gives {type.most} numbers, but '{name}' has {places} places")
    if expr.free:
        raise refuse("this is the same for every seat, so it has no `me`", "name a player")
    if secret := next(_secrets(game, expr), None):
        raise refuse(f"this is shown to everyone, but reads '{secret}'", "of a hidden zone, only `len` is public")


def _secrets(game: Rules, expr: Expr) -> Iterator[str]:
    """The zones and variables that an expression looks into, and that not everyone sees."""
    parts = expr.parts
    match expr:
        case Call(name="len", args=[Contents() as counted]):
            parts = counted.parts
        case Call(name="face"):  # of a piece that is named in the list of its type, it would say where that lies
            yield "face"
        case Contents(zone=zone) if any(sight_of(game.model).hides[slot] for slot in zone.addresses):
            yield zone.name
        case Stored(variable=variable) if variable.seen_by != "everyone" or variable.name in ("score", "winners"):
            yield variable.name
    for part in parts:
        yield from _secrets(game, part)
