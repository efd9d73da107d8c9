"""Finding the names and expressions in `display` that mean nothing. It changes no rule, so each is a warning."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from interpreter.diagnostics import Diagnostic, Span, SpecError, offer
from interpreter.engine import Rules
from interpreter.knowledge.figures import figure_warnings
from interpreter.knowledge.legend import legend
from interpreter.knowledge.wording import HOLE
from interpreter.language.model import Model
from interpreter.language.settings import player_range
from interpreter.language.types import Named, Number, PieceType, Truth, text_of, values_of
from interpreter.playtest.doubts import Doubts
from interpreter.spec import Scalar
from interpreter.spec.lookup import entries, maps, scalars, section

_MOST_NUMBERS = 1_000  # of one range, that can have a look of their own

Use = tuple[Span, str, str, Collection[str]]  # where a name is written, the name, what it should be, the good ones


def display_warnings(game: Rules) -> list[Diagnostic]:
    """A warning for each name that means nothing in this game, with any one of its variants, and with most players."""
    doubts = display_doubts(game)
    for variants in ((), *((name,) for name in game.spec.variants)):
        if doubts.standing or any(game.spec.variants[name].get("display") for name in variants):
            with suppress(SpecError):  # a faulty variant is reported for itself
                doubts |= display_doubts(Rules(game.spec, player_range(game.spec.document(variants)).high, variants))
    return doubts.standing


def display_doubts(game: Rules) -> Doubts:
    """The names that mean nothing in this one configuration, and those that mean something."""
    doubts = Doubts()
    for span, name, what, known in _uses(game):
        if name in known:
            doubts.cleared.add(span)
        else:
            hint = offer(name, known, "It can be")
            doubts.raised[span] = Diagnostic("unknown-display-name", f"'{name}' is not {what}", span, hint, "warning")
    faults = {each.span: each for each in figure_warnings(game)}
    return doubts | Doubts(faults)


def _uses(game: Rules) -> Iterator[Use]:
    model, display = game.model, section(game.document, "display")
    names, families = _names(game), [*model.zones, *model.variables]

    def use(node: Scalar, what: str, known: Collection[str]) -> Use:
        return node.span, node.text, what, known

    for key in ("labels", "colours", "symbols"):
        for name, _ in entries(display, key):
            # A house rule may be for fewer players than the game that it extends.
            if name.span.source == game.spec.sources[0] or not re.fullmatch(r"P\d+", name.text):
                yield use(name, "a name or a value of this game", names)
    for name, style in maps(display, "places"):
        if zonal := next((key for key in ("slots", "stacks", "recalled", "omit_empty") if style.get(key)), None):
            yield use(name, f"a zone, so it cannot have '{zonal}'" if name.text in families else "a zone", model.zones)
        else:
            yield use(name, "a zone or a variable", families)
        yield from (use(each, "a variable", list(model.variables)) for each in scalars(style.get("count")))
    for name, place in entries(display, "clicks"):
        yield use(name, "an action", [form.name for form in model.forms])
        yield from (use(each, "a zone or a variable", families) for each in scalars(place))
    for name, style in maps(display, "pieces"):
        yield use(name, "a type of piece", list(model.piece_types))
        if type := model.piece_types.get(name.text):
            what, attributes = f"an attribute of a {type.name}", list(type.attributes)
            for kind, _ in entries(style, "names"):
                yield use(kind, f"a kind of {type.name}", [model.kinds[each].text for each in type.kinds])
            for attribute in (each for key in ("colour", "symbol", "sort_by") for each in scalars(style.get(key))):
                yield use(attribute, what, attributes)
            for text in (*scalars(style.get("name")), *scalars(style.get("text"))):
                yield from (use for hole in HOLE.finditer(text.text) for use in _path(type, text, hole))
    for name, board in maps(display, "boards"):
        yield use(name, "an enum, a table or a grid", [each for each in model.enums if each != "Player"])
        if enum := model.enums.get(name.text):
            for value, _ in entries(board, "positions"):
                yield use(value, f"a value of {enum.name}", enum.values)


def _path(sort: PieceType, text: Scalar, hole: re.Match[str]) -> Iterator[Use]:
    """Each name in `{trip.points}`, as far as the first that means nothing."""
    start, what, known = hole.start(1), f"an attribute of a {sort.name}", sort.attributes
    for name in hole[1].split("."):
        yield text.span_of(start, start + len(name)), name, what, list(known)
        if name not in known:
            return
        table = known[name]
        columns = table.enum.columns if isinstance(table, Named) else {}
        start, what = start + len(name) + 1, f"a column of '{name}' whose values are fixed"
        known = {column: held for column, (held, _) in columns.items()}


def _names(game: Rules) -> dict[str, None]:
    model = game.model
    options = (*game.options, *game.spec.variants, *(name.text for name, _ in entries(game.document, "measures")))
    readouts = (name.text for name, _ in entries(game.document, "display", "readouts"))
    return dict.fromkeys(
        [*legend(game.model)["labels"], *(kind.text for kind in model.kinds), *options, *readouts, *_values(model)]
    )


def _values(model: Model) -> Iterator[str]:
    """The numbers and truths that pieces, variables, places and choices can have."""
    types = [type for piece in model.piece_types.values() for type in piece.attributes.values()]
    types += [variable.type for variable in model.variables.values()]
    types += [type for family in (*model.zones.values(), *model.variables.values()) for type in family.per]
    types += [field.type for form in model.forms for field in form.fields]
    yield from ("none", "up", "down")
    for type in types:
        if isinstance(type, Number | Truth):
            yield from (text_of(type, value) for value in values_of(type)[:_MOST_NUMBERS])
