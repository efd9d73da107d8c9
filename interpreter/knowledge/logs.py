"""An entry as the JSON-ready item of a log."""

from typing import Any

from interpreter.compiler import events
from interpreter.engine.json_text import Json
from interpreter.knowledge import entries
from interpreter.knowledge.entries import Entry, Spot
from interpreter.language.ledger import UP
from interpreter.language.model import Model, Variable
from interpreter.language.types import Named, Type


def is_logged(entry: Entry) -> bool:
    return not isinstance(entry, entries.Drew | entries.Cleared | events.Sank)


def details(model: Model, entry: Entry) -> Json:
    """Every key of a log's item but its number and its sentence."""
    match entry:
        case entries.Acted(seat, index, codes):
            form = model.forms[index]
            return {"event": "act", "player": seat, "action": form.name, "move": move_text(model, index, codes)}
        case entries.Moved(spots, target, face, me):
            item = {"event": "move", "player": me, "pieces": _pieces(model, spots), "to": model.slots[target].name}
            item |= {"at": "bottom"} if entry.under else {}
            return item if face is None else item | {"face": face_text(face)}
        case events.TurnBegan(seat):
            return {"event": "turn", "player": seat}
        case events.Changed(cell, _, value, me):
            return {
                "event": "set",
                "player": me,
                "variable": model.cells[cell].name,
                "value": _held(model, cell, value),
            }
        case entries.Said():
            return {"event": "say"}
        case entries.Told(spots, answers, _, seats, claim, _, me):
            item = {"event": "tell", "player": me, "pieces": _pieces(model, spots), "seats": _listed(seats)}
            return item | {"claim": claim, "answers": _listed(answers)}
        case events.RoundBegan(number, starter):
            return {"event": "round", "number": number, "player": starter}
        case events.PhaseBegan(phase):
            return {"event": "phase", "phase": model.phases[phase]}
        case events.TurnSkipped(seat):
            return {"event": "skip", "player": seat}
        case entries.Sealed(seat, action):
            return {"event": "seal", "player": seat, "move": action_text(model, action)}
        case events.Shuffled(slot, me):
            return {"event": "shuffle", "player": me, "zone": model.slots[slot].name}
        case entries.Swapped(first, second, me):
            return {"event": "swap", "player": me, "pieces": _pieces(model, (first, second))}
        case entries.Flipped(spot, turned, me):
            return {"event": "flip", "player": me, "pieces": _pieces(model, (spot,)), "face": face_text(turned)}
        case entries.Shown(spots, seats, me):
            return {"event": "show", "player": me, "pieces": _pieces(model, spots), "seats": _listed(seats)}
        case entries.Uncovered(cells, values, seats, me):
            shown: list[Json] = [{"variable": model.cells[cell].name} for cell in cells]
            for each, cell, value in zip(shown, cells, values or (), strict=False):
                each["value"] = _held(model, cell, value)
            return {"event": "show", "player": me, "pieces": [], "variables": shown, "seats": _listed(seats)}
        case entries.Marked(spot, index, _, value, me):
            variable = model.piece_variables[index]
            item = {"event": "mark", "player": me, "pieces": _pieces(model, (spot,)), "variable": variable.name}
            return item | {"value": plain(variable.type, value)}
        case entries.Covered(cell, me):
            return {"event": "set", "player": me, "variable": model.cells[cell].name}
        case entries.Rolled(cell, code, value, me):
            item = {"event": "roll", "player": me, "variable": model.cells[cell].name}
            return item if code is None else item | {"value": _held(model, cell, value)}
        case events.Scored(seat, points):
            return {"event": "score", "player": seat, "parts": dict(zip(model.parts, points, strict=True))}
        case events.Ended(ending):
            return {"event": "end", "ending": None if ending is None else model.endings[ending].name}
    raise ValueError(f"not a logged entry: {entry!r}")


def move_text(model: Model, index: int, codes: tuple[int | None, ...]) -> str:
    form = model.forms[index]
    pairs = zip(form.fields, codes, strict=True)
    return " ".join([form.name, *("?" if code is None else model.code_text(field, code) for field, code in pairs)])


def action_text(model: Model, action: int | None) -> str | None:
    if action is None:
        return None
    index = model.form_index(action)
    return move_text(model, index, model.forms[index].codes(action))


def face_text(face: int) -> str:
    return "up" if face == UP else "down"


def plain(type: Type, value: Any) -> Any:
    """A value for JSON: an enum's value by its name."""
    return type.enum.values[value] if isinstance(type, Named) and value is not None else value


def _held(model: Model, cell: int, value: Any) -> Any:
    variable = model.cells[cell].family
    assert isinstance(variable, Variable)
    return plain(variable.type, value)


def _listed(items: tuple[Any, ...] | None) -> list[Any] | None:
    return None if items is None else list(items)


def _pieces(model: Model, spots: tuple[Spot, ...]) -> list[Json]:
    return [
        {
            "zone": model.slots[slot].name,
            "position": None if position is None else position + 1,
            "kind": None if kind is None else model.kinds[kind].text,
        }
        for slot, position, kind, _ in spots
    ]
