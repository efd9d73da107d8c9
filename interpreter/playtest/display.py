"""Finding the names and expressions in `display` that mean nothing. It changes no rule, so each is a warning."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from interpreter.diagnostics import Diagnostic, Span, SpecError, offer
from interpreter.engine import Rules
from interpreter.knowledge.display.colours import COLOURS
from interpreter.knowledge.display.figures import figure_warnings
from interpreter.knowledge.display.legend import legend, type_name
from interpreter.knowledge.display.marks import mark_warnings
from interpreter.knowledge.display.pictures import Pictures
from interpreter.knowledge.wording import HOLE
from interpreter.language.model import Model, Variable
from interpreter.language.settings import player_range
from interpreter.language.types import Named, Number, PieceType, Truth, text_of, values_of
from interpreter.playtest.provisional import ProvisionalWarnings
from interpreter.spec import Scalar
from interpreter.spec.lookup import entries, maps, scalars, section, word

_MOST_NUMBERS = 1_000  # of one range, that can have a look of their own

Use = tuple[Span, str, str, Collection[str]]  # where a name is written, the name, what it should be, the good ones


def display_warnings(game: Rules) -> list[Diagnostic]:
    """A warning for each name that means nothing in this game, with any one of its variants, and with most players."""
    doubts = provisional_warnings(game)
    for variants in ((), *((name,) for name in game.spec.variants)):
        if doubts.standing or any(game.spec.variants[name].get("display") for name in variants):
            with suppress(SpecError):  # a faulty variant is reported for itself
                doubts |= provisional_warnings(
                    Rules(game.spec, player_range(game.spec.document(variants)).high, variants)
                )
    return doubts.standing


def provisional_warnings(game: Rules) -> ProvisionalWarnings:
    """The names that mean nothing in this one configuration, and those that mean something."""
    doubts = ProvisionalWarnings()
    for span, name, what, known in _uses(game):
        if name in known:
            doubts.cleared.add(span)
        else:
            hint = offer(name, known, "It can be")
            doubts.raised[span] = Diagnostic("unknown-display-name", f"'{name}' is not {what}", span, hint, "warning")
    faults = {
        each.span: each
        for each in (*figure_warnings(game), *mark_warnings(game), *_undrawn(game), *Pictures(game).warnings)
    }
    doubts.cleared -= faults.keys()
    return doubts | ProvisionalWarnings(faults)


def _uses(game: Rules) -> Iterator[Use]:
    model, display = game.model, section(game.document, "display")
    names, families = _names(game), [*model.zones, *model.variables]

    def use(node: Scalar, what: str, known: Collection[str]) -> Use:
        return node.span, node.text, what, known

    for key in ("labels", "colours", "symbols"):
        for name, _ in entries(display, key):
            # A house rule may be for fewer players than the game that it extends, or drop a sheet with its labels.
            may_be_idle = re.fullmatch(r"P\d+", name.text) or name.span.source not in game.spec.sources
            if name.span.source == game.spec.sources[0] or not may_be_idle:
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
            values = [
                text_of(of, model.kinds[at].values[each]) for at in type.kinds for each, of in type.attributes.items()
            ]
            for kind, _ in entries(style, "faces"):
                kinds = [model.kinds[each].text for each in type.kinds]
                yield use(kind, f"a kind of {type.name}, or a value of one", dict.fromkeys([*kinds, *values]))
            for attribute in (each for key in ("colour", "symbol", "sort_by") for each in scalars(style.get(key))):
                yield use(attribute, what, attributes)
            for path in scalars(style.get("edges")):
                yield from (use for hole in re.finditer(r"(.+)", path.text) for use in _path(type, path, hole))
            for turn in scalars(style.get("turned_by")):
                yield use(turn, f"a variable per {type.name}", [each.name for each in model.variables_of(type)])
            for text in (*scalars(style.get("name")), *scalars(style.get("text"))):
                yield from (use for hole in HOLE.finditer(text.text) for use in _path(type, text, hole))
    for name, board in maps(display, "boards"):
        yield use(name, "an enum, a table or a grid", [each for each in model.enums if each != "Player"])
        if enum := model.enums.get(name.text):
            for value, _ in entries(board, "positions"):
                yield use(value, f"a value of {enum.name}", enum.values)
            numbers = [column for column, (held, _) in enum.columns.items() if isinstance(held, Number)]
            for column in (*scalars(board.get("positions_by")), *scalars(board.get("length_by"))):
                yield use(column, f"a column of {enum.name} with fixed numbers", numbers)
            paints = [each.name for each in model.variables.values() if list(each.per) == [Named(enum)]]
            for paint in scalars(board.get("colour_by")):
                yield use(paint, f"a variable per {enum.name}, or a column of it", [*paints, *enum.columns])
            for _, border in entries(board, "borders"):
                for each in scalars(border):
                    yield use(each, "a player, a value or a colour", [*names, *COLOURS])


def _undrawn(game: Rules) -> Iterator[Diagnostic]:
    """A warning for each board in `display` that is never drawn."""
    model = game.model
    hosts = {name: enum.outlines.name for name, enum in model.enums.items() if enum.outlines}
    hosts |= {graph.edges.name: type_name(graph.nodes) for graph in model.graphs.values() if graph.edges}
    hidden = {name.text for name, style in maps(game.document, "display", "places") if word(style, "as") == "hidden"}
    shown = [each for each in (*model.zones.values(), *model.variables.values()) if each.name not in hidden]
    used = {graph.edges.name for graph in model.graphs.values() if graph.edges}
    for family in shown:
        keys = [type_name(type) for type in family.per if type != model.player]
        if len(keys) == 1 and len(family.per) <= 2:
            used.add(keys[0])
        elif not keys and isinstance(family, Variable):
            used.add(type_name(family.type))
    used |= {hosts[name] for name in used if name in hosts}
    for name, board in maps(game.document, "display", "boards"):
        if not (enum := model.enums.get(name.text)):
            continue
        is_graph = any(graph.nodes == Named(enum) for graph in model.graphs.values())
        if not (enum.grid or is_graph or enum.name in hosts or board.get("positions") or board.get("positions_by")):
            why, hint = "nothing says where its values lie", "give it `positions`, or join its values in a graph"
        elif enum.name not in used:
            why = "nothing lies on it"
            hint = f"a board shows the zones and variables per {enum.name}, and the routes of a graph with `edges_from`"
        else:
            continue
        message = f"the board '{enum.name}' is not drawn, since {why}"
        yield Diagnostic("undrawn-board", message, name.span, hint, "warning")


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
    readouts = (name.text for key in ("readouts", "marks") for name, _ in entries(game.document, "display", key))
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
