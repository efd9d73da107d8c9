"""What never changes in a game, as JSON-ready data for whatever draws it."""

from copy import deepcopy
from typing import Any

from interpreter.engine.json_text import Json
from interpreter.knowledge.logs import plain
from interpreter.knowledge.wording import wording_of
from interpreter.language.model import Graph, Model, Place
from interpreter.language.types import Enum, Many, Named, Number, Piece, PieceType, Truth, Type, text_of


def legend(model: Model) -> Json:
    words = wording_of(model)
    types: Json = {
        name: {"values": list(enum.values), "about": enum.about.copy()} | _geometry(enum)
        for name, enum in model.enums.items()
    }
    kinds: Json = {name: {} for name in model.piece_types}
    order = {kind: at for sort in model.piece_types.values() for at, kind in enumerate(_sorted_kinds(model, sort))}
    for kind in model.kinds:
        attributes = {name: plain(type, kind.values[name]) for name, type in kind.type.attributes.items()}
        described = {"name": words.kind(kind.index), "copies": len(kind.pieces), "attributes": attributes}
        text = str(((model.display.get("pieces") or {}).get(kind.type.name) or {}).get("text"))
        if (printed := words.printed(kind, text)) != text:
            described["text"] = printed
        kinds[kind.type.name][kind.text] = described | {"order": order[kind.index]}
    zones = {
        model.slots[slot].name: _place(model, model.slots[slot])
        | {"holds": zone.holds.name, "ordered": zone.ordered, "piles": zone.piles, "capacity": zone.capacity}
        for zone in model.zones.values()
        for slot in zone.addresses
    }
    variables = {
        model.cells[cell].name: _place(model, model.cells[cell]) | {"type": type_name(variable.type)}
        for variable in model.variables.values()
        for cell in variable.addresses
    }
    boards = model.display.get("boards") or {}
    drawn = {name for name, board in boards.items() if (board or {}).keys() & {"positions_by", "colour_by"}}
    drawn |= {graph.edges.name for graph in model.graphs.values() if graph.edges}
    for name in drawn & types.keys():
        types[name]["table"] = _table(model.enums[name])
    graphs = {name: _graph(graph) for name, graph in model.graphs.items()}
    actions = {form.name: {"label": words.label(form.name), "about": form.about} for form in model.forms}
    names = [
        *(*model.enums, *model.piece_types, *model.zones, *model.variables, *model.graphs, *model.phases, *model.parts),
        *(*actions, *(field.name for form in model.forms for field in form.fields)),
        *(ending.name for ending in model.endings),
        *(*model.teams, *(variable.name for variable in model.piece_variables)),
        *(value for enum in model.enums.values() for value in enum.values),
        *(attribute for type in model.piece_types.values() for attribute in type.attributes),
    ]
    return {
        "name": model.name,
        "players": model.players,
        "cooperative": model.cooperative,
        "display": deepcopy(model.display),
        "types": types,
        "kinds": kinds,
        "zones": zones,
        "variables": variables,
        "graphs": graphs,
        "actions": actions,
        "labels": {name: words.label(name) for name in names},
    } | ({"teams": model.open_teams.copy()} if model.teams else {})


def _geometry(enum: Enum) -> Json:
    """Where the cells of a grid lie, or its corners or sides. A plain rectangle needs only its size."""
    if enum.outlines and (grid := enum.outlines.grid):
        points = [list(point) for point in grid.outline.points]
        if enum.name == grid.corners:
            return {"grid": enum.outlines.name, "points": points}
        return {"grid": enum.outlines.name, "lines": [[points[end] for end in ends] for ends in grid.outline.ends]}
    if not (grid := enum.grid):
        return {}
    size: Json = {"columns": grid.columns, "rows": grid.rows}
    if not (grid.hexes or grid.has_holes or grid.corners or grid.sides):
        return size
    centres = [list(grid.centre(cell)) for cell in grid.cells.values()]
    parts = {"corners": grid.corners or None, "sides": grid.sides or None}
    return size | parts | {"hexes": grid.hexes, "places": [list(place) for place in grid.places], "points": centres}


def _table(enum: Enum) -> Json:
    """The columns of fixed numbers and names."""
    return {
        column: [text_of(type, each) if isinstance(type, Named) and each is not None else each for each in values]
        for column, (type, values) in enum.columns.items()
        if isinstance(type, Named | Number)
    }


def _graph(graph: Graph) -> Json:
    described: Json = {"nodes": type_name(graph.nodes), "directed": graph.network.is_directed()}
    names = list(graph.network)
    described["edges"] = [[names[start], names[end]] for start, end in graph.ends]
    return described | ({"edge_type": graph.edges.name} if graph.edges else {})


def _sorted_kinds(model: Model, sort: PieceType) -> list[int]:
    """The kinds in the order in which a hand is sorted: by the attributes of `sort_by`, then by the others in turn."""
    style = (model.display.get("pieces") or {}).get(sort.name) or {}
    first = [name for name in style.get("sort_by") or () if name in sort.attributes]

    def key(kind: int) -> list[tuple[bool, Any]]:
        return [(value is None, value) for value in map(model.kinds[kind].values.get, first)]

    return sorted(sort.kinds, key=key)


def type_name(type: Type) -> str:
    match type:
        case Named(enum):
            return enum.name
        case Piece(of):
            return of.name
        case Many(item):
            return type_name(item)
        case Truth():
            return "Boolean"
    return "Number"


def _place(model: Model, place: Place) -> dict[str, Any]:
    family = place.family
    return {
        "family": family.name,
        "key": [plain(type, value) for type, value in zip(family.per, place.key, strict=True)],
        "per": [type_name(type) for type in family.per],
        "owner": place.owner,
        "label": wording_of(model).title(place),
        "seen_by": family.seen_by,
    }
