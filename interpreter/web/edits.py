"""What an edit of a spec means for a table that began by the old rules."""

from __future__ import annotations

from contextlib import suppress

from interpreter.diagnostics import SpecError, counted, render
from interpreter.engine import IllegalAction, Rules, SettingError
from interpreter.engine.json_text import Json
from interpreter.web import form
from interpreter.web.library import Entry, rules_digest
from interpreter.web.refusal import Refusal
from interpreter.web.table import Table


def news(table: Table, entry: Entry | None) -> Json:
    """How the spec's file now stands to the rules of a table, with that table's own variants and options."""
    found: Json = {"state": "same", "messages": entry.messages if entry else (), "can_keep_moves": False}
    if entry is None or (entry.spec and rules_digest(entry.spec) == table.rules):
        return found
    if entry.spec is None:
        return found | {"state": "broken"}
    try:
        game, setup, notes = form.carry_over(entry.spec, table.setup)
        game.start(table.seed)
    except (SpecError, SettingError, Refusal) as error:
        messages = tuple(map(render, error.diagnostics)) if isinstance(error, SpecError) else (str(error),)
        return found | {"state": "broken", "messages": messages}
    # The same deal is played on two tables then, which would let one person look at another's pieces.
    can_keep = len(table.humans) <= 1 and not table.state.over and len(setup.players) == len(table.setup.players)
    going_on = _going_on(table, game) if can_keep else None
    return found | {"state": "changed", "can_keep_moves": can_keep, "notes": notes, "going_on": going_on}


def _going_on(table: Table, game: Rules) -> str:
    """What would become of the deal and the moves."""
    new, kept = game.start(table.seed), 0
    with suppress(IllegalAction, SpecError):
        for _, move in table.moves:
            new.apply(move)
            kept += 1
    old = table.after(min(kept, table.state.decisions))  # the old rules may fault at the last move
    deals = [[state.game.model.outcomes[~entry] for entry in state.history if entry < 0] for state in (old, new)]
    deals[1] = deals[1][: len(deals[0])] if table.fault else deals[1]
    deal = "" if not any(deals) else "keeps the deal, and " if deals[0] == deals[1] else "changes the deal, and "
    lost = len(table.moves) - kept
    moves = f"drops the last {counted(lost, 'move')} of {len(table.moves)}" if lost else "keeps every move"
    return f"Going on {deal}{moves}."
