"""Playing the moves of a record again, by the rules with which it was made."""

from __future__ import annotations

import json
import warnings
from collections.abc import Sequence
from functools import lru_cache

from interpreter.diagnostics import Diagnostic, Span
from interpreter.engine.actions import IllegalAction
from interpreter.engine.json_text import RecordError, refusal
from interpreter.engine.machine import Machine, Rules
from interpreter.engine.records import LARGEST, Record, decoded, read
from interpreter.language.settings import SettingError, declared_options
from interpreter.spec.editions import edition_with
from interpreter.spec.text import tidy
from interpreter.spec.variants import in_order

_LOAD_AS_RECORDED = "load the game with the record's settings"


class RefusedMove(RecordError, IllegalAction):
    """A recorded move that the rules do not allow. `move` counts the decisions from 1."""

    def __init__(self, move: int, reason: str, span: Span, hint: str | None = None) -> None:
        super().__init__(Diagnostic("illegal-move", f"move {move}: {reason}", span, hint))
        self.move = move


def check_settings(record: Record, game: Rules) -> None:
    """Raises RecordError unless the record is of this game, with these players, variants and options."""
    defaults = {name: option.default for name, option in declared_options(game.document).items()}
    known = game.spec.variants
    options = defaults | record.options
    if record.game != game.name:
        key, theirs, ours = "game", f"is of {record.game}", f"is {game.name}"
    elif record.players != game.players:
        key, theirs, ours = "players", f"is for {record.players} players", f"is for {game.players}"
    elif set(record.variants) - set(known) or in_order(known, record.variants) != in_order(known, game.variants):
        key, theirs, ours = "variants", _with_variants(record.variants), _with_variants(game.variants)
    elif name := next((name for name in options if options[name] != game.options.get(name)), None):
        ours = f"has {name}={json.dumps(game.options[name])}" if name in game.options else "has no such option"
        key, theirs = "options", f"has {name}={json.dumps(options[name])}"
    else:
        return
    message = f"the record {theirs}, but the game that is loaded {ours}"
    raise refusal(message, record.place(key), _LOAD_AS_RECORDED, "other-settings")


def _with_variants(names: Sequence[str]) -> str:
    return f"has the variant{'s' * (len(names) > 1)} {', '.join(names)}" if names else "has no variant"


def play(machine: Machine, record: Record, seed: int | None = None) -> None:
    """Make a record's moves on a new machine that stops at chance. Further chance is from `seed`, or the record's.

    Raises RefusedMove, and leaves the machine just before that move.
    """
    for move in record.moves:
        action = move.data.get("action")
        try:
            if action is None:
                machine.apply_chance(move.data["chance"])
            else:
                machine.apply(action)
        except IllegalAction as error:
            who = "" if machine.actor is None or action is None else f"P{machine.actor + 1}: "
            hint = "the spec has changed since this record was made" if record.is_stale(machine.game) else None
            raise RefusedMove(machine.decisions + 1, f"{who}{error}", move.items()[1].span, hint) from None
    if (seed := record.seed if seed is None else seed) is not None:
        machine.automate(seed)


def replay(game: Rules, text: str | bytes) -> Machine:
    """Read a record, check that it is of this game, warn of what is amiss, and play it by the edition that made it."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"replay takes the text of a record, not a {type(text).__name__}")
    record = read(tidy(text, "<record>", LARGEST) if isinstance(text, str) else decoded(text, "<record>"))
    game = _as_recorded(game, record)
    check_settings(record, game)
    machine = game.start(chance="manual")
    play(machine, record)
    for remark in record.remarks(game):
        warnings.warn(remark.message, stacklevel=3)
    return machine


def _as_recorded(game: Rules, record: Record) -> Rules:
    """The game with the same settings in the record's edition, if that is an earlier one and offers them."""
    spec = edition_with(game.spec, record.hash)
    if spec is game.spec:
        return game
    now, then = declared_options(game.document), declared_options(spec.document(game.variants))
    options = {name: value for name, value in game.options.items() if value != now[name].default}
    for name in now.keys() & then.keys() & record.options.keys() - options.keys():
        # Where a default has changed, the caller may have meant either.
        if record.options[name] in (now[name].default, then[name].default):
            options[name] = record.options[name]
    try:
        return _in_edition(game, spec.hash, tuple(sorted(options.items())))
    except SettingError as error:
        message = f"the record was made with an earlier edition, in which {error}"
        raise refusal(message, record.place("hash"), _LOAD_AS_RECORDED, "other-settings") from None


@lru_cache(maxsize=8)
def _in_edition(game: Rules, hash: str, options: tuple[tuple[str, int], ...]) -> Rules:
    return type(game)(edition_with(game.spec, hash), game.players, game.variants, dict(options))
