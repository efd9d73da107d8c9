"""A view and a log as plain text."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from interpreter.adapters.traits import course_of
from interpreter.engine import Machine
from interpreter.knowledge import ALL, views


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def log_text(events: Iterable[dict[str, Any]]) -> str:
    """A line for each event, which leaves out nothing but the names of its keys and its number."""
    return "".join(compact([value for key, value in event.items() if key != "n"])[1:-1] + "\n" for event in events)


def table_text(view: dict[str, Any]) -> str:
    """The table for a person to read: a line for each zone that is not empty, and for each family of variables."""
    lines = [f"{name}: {_pieces(pieces)}" for name, pieces in view["zones"].items() if pieces]
    families: dict[str, list[str]] = {}
    for name, value in view["variables"].items():
        family, _, key = name.removesuffix("]").partition("[")
        if value is not None:
            word = value if isinstance(value, str) else compact(value)
            families.setdefault(family, []).append(f"{key} = {word}" if key else word)
    lines += [f"{family}: {'; '.join(values)}" for family, values in families.items()]
    lines += [f"P{each['player'] + 1} has chosen {each['move'] or 'in secret'}" for each in view["memory"]["sealed"]]
    if any(score["parts"] for score in view["scores"]):
        totals = ("?" if score["total"] is None else str(score["total"]) for score in view["scores"])
        lines.append(f"scores: {', '.join(totals)}")
    return "\n".join([*lines, _status(view)])


def position_text(state: Machine) -> str:
    """The whole table, and the question that is pending. Solvers take states with the same text for one state.

    So it ends with a digest of what else decides how play goes on, such as the turns that are left in a phase.
    """
    view = views.view(state, ALL)
    if state.over:
        return table_text(view)
    names = ", ".join(dict.fromkeys(action.name for action in state.legal_actions()))
    rest = repr((course_of(state), view["zones"], view["memory"]["holds"]))
    question = f" among {names}" if names else ""
    return f"{table_text(view)}{question}\nposition {hashlib.sha256(rest.encode()).hexdigest()[:16]}"


def private_part(view: dict[str, Any], public: dict[str, Any]) -> dict[str, Any]:
    """The entries of a view that a spectator's lacks, or has otherwise."""
    return {
        key: private_part(value, public[key]) if isinstance(public.get(key), dict) else value
        for key, value in view.items()
        if key not in public or value != public[key]
    }


def _pieces(pieces: list[dict[str, Any]]) -> str:
    if len(pieces) > 1 and all(piece["kind"] is None for piece in pieces):
        return f"{len(pieces)} unseen"
    return ", ".join(map(_piece, pieces))


def _piece(piece: dict[str, Any]) -> str:
    notes = ["down"] * (piece.get("face") == "down") + [f"{name}={n}" for name, n in piece.get("variables", {}).items()]
    return " ".join([piece["kind"] or "unseen", *(f"({note})" for note in notes)])


def _status(view: dict[str, Any]) -> str:
    if view["over"]:
        return f"over, won by {', '.join(f'P{seat + 1}' for seat in view['result']['winners']) or 'nobody'}"
    who = "chance" if view["actor"] is None else f"P{view['actor'] + 1}"
    return f"round {view['round']}, {view['phase'] or 'setup'}: {who} decides"
