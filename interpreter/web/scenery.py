"""What the page needs to know of a game's rules: its legend, and what the spec implies about drawing and clicking."""

from collections.abc import Iterator

from interpreter.engine import Rules
from interpreter.engine.json_text import Json
from interpreter.knowledge.display.legend import legend, type_name
from interpreter.knowledge.display.pictures import pictures_of
from interpreter.knowledge.wording import wording_of
from interpreter.language.model import Family, Model
from interpreter.language.program import Ask, Assign, Choice, For, Invoke, Offer, Roll, Say, Show, Tell, Uncover, walk
from interpreter.language.tree import Contents, Expr, Let, Local, Read, Stored
from interpreter.language.types import Enum, Many, Named, Number, Piece, PieceType, may_be_none, text_of


def scenery(game: Rules) -> Json:
    """It is the same for every seat and every deal."""
    model, steps = game.model, list(walk(game.program.steps))
    rolled = {step.store.target.variable.name for step in steps if isinstance(step, Roll)}
    ranges = {
        name: {"low": type.low, "high": type.high, "optional": may_be_none(type), "rolled": name in rolled}
        for name, variable in model.variables.items()
        if isinstance(type := variable.type, Number)
    }
    pointers: Json = {}
    chosen_from: set[str] = set()
    needs: dict[str, list[str]] = {}  # by action: its conditions as they are written
    for offer in (offer for step in steps if isinstance(step, Ask) for offer in step.offers):
        tests = [*(guard for choice in offer.choices for guard in choice.guards), *offer.conditions]
        needs[offer.form.name] = list(dict.fromkeys(" ".join(test.span.text.split()) for test in tests))
        pointers.setdefault(offer.form.name, {})
        for choice in offer.choices:
            known = pointers.setdefault(offer.form.name, {}).setdefault(choice.field.name, {"in": {}, "key_of": []})
            known["type"] = type_name(choice.field.type)
            known["in"] |= _sources(offer, choice)
            if isinstance(choice.domain, Contents):
                chosen_from.add(choice.domain.zone.name)
            known["key_of"] = sorted({*known["key_of"], *(family.name for family in _indexed(offer, choice.local))})
    return legend(game.model) | {
        "options": game.options,
        "phases": {name: model.abouts[f"phases.{name}"] for name in model.phases},
        "endings": {ending.name: ending.about for ending in model.endings},
        "parts": list(model.parts),
        "lowest_wins": model.lowest_wins,
        "has_rounds": model.has_rounds,
        "attributes": {
            name: {attribute: type_name(of) for attribute, of in type.attributes.items()}
            for name, type in model.piece_types.items()
        },
        "ranges": ranges,
        "abouts": model.abouts,
        "needs": needs,
        "edges": {name: _edges(model, sort) for name, sort in model.piece_types.items()},
        "facts": {name: _facts(model, enum) for name, enum in model.enums.items() if _is_attribute(model, enum)},
        "pictures": pictures_of(game).as_json(),
        "has_secrets": _has_secrets(game),
        "pointers": pointers,
        "chosen_from": sorted(chosen_from),
    }


def _edges(model: Model, sort: PieceType) -> dict[str, list[str]]:
    """By kind, the values on a tile's edges, if `display` names their column."""
    path = ((model.display.get("pieces") or {}).get(sort.name) or {}).get("edges") or ""
    attribute, _, column = path.partition(".")
    table = sort.attributes.get(attribute)
    type, rows = table.enum.columns.get(column, (None, ())) if isinstance(table, Named) else (None, ())
    if not isinstance(type, Many):
        return {}
    kinds = [kind for kind in map(model.kinds.__getitem__, sort.kinds) if kind.values[attribute] is not None]
    return {kind.text: [text_of(type.item, each) for each in rows[kind.values[attribute]]] for kind in kinds}


def _is_attribute(model: Model, enum: Enum) -> bool:
    types = (type for sort in model.piece_types.values() for type in sort.attributes.values())
    return any(isinstance(type, Named) and type.enum is enum for type in types)


def _facts(model: Model, table: Enum) -> dict[str, str]:
    """By row, its numbers in words: `cost 3, attack 2`."""
    label = wording_of(model).label
    numbers = {name: values for name, (type, values) in table.columns.items() if isinstance(type, Number)}
    return {
        row: ", ".join(f"{label(name)} {values[at]}" for name, values in numbers.items() if values[at])
        for at, row in enumerate(table.values)
    }


def _has_secrets(game: Rules) -> bool:
    """Whether one player may ever know what another does not."""
    model = game.model
    is_private = any(each.seen_by in ("owner", "others") for each in (*model.zones.values(), *model.variables.values()))
    confides = any(isinstance(step, Show | Uncover | Tell | Say) and step.seats for step in walk(game.program.steps))
    return is_private or confides or model.simultaneous or any(form.secret for form in model.forms)


def _sources(offer: Offer, choice: Choice) -> dict[str, str | None]:
    """The zones whose pieces stand for a choice's values, each with the earlier choice that says whose zone it is."""
    tests = [test for test in (*choice.guards, *offer.conditions) if choice.local in test.free]
    for exprs in ([choice.domain], [] if isinstance(choice.field.type, Piece) else tests):
        zones = [node for expr in exprs for node in expr.walk() if isinstance(node, Contents)]
        if found := {
            node.zone.name: next((other.field.name for other in offer.choices if other.local in node.free), None)
            for node in zones
            if choice.local not in node.free
        }:
            return found
    return {}


def _indexed(offer: Offer, local: Local) -> Iterator[Family]:
    """The zones and variables of which a choice picks one, as `place` does in `row[place]`."""
    steps = list(walk(offer.body))
    exprs: list[Expr] = [*offer.conditions, *(guard for choice in offer.choices for guard in choice.guards)]
    nodes = [node for expr in (*exprs, *(each for step in steps for each in step.expressions)) for node in expr.walk()]
    # A term, a procedure or a loop has its own name for what it is given.
    aliases = {local}
    for each in (*steps, *nodes):
        match each:
            case Let(value=Read() as read) | Assign(value=Read() as read) | For(items=Read() as read):
                if read.local in aliases:
                    aliases.add(each.local)
            case Invoke():
                pairs = zip(each.procedure.params, each.args, strict=True)
                aliases.update(param for param, arg in pairs if arg.free & aliases)
    for node in nodes:
        if isinstance(node, Contents | Stored) and aliases & node.free:
            yield node.zone if isinstance(node, Contents) else node.variable
