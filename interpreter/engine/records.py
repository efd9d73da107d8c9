"""Records: a game as versioned JSON Lines, which replay without the generator."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from interpreter.engine.machine import Machine

FORMAT = 1


def write(machine: Machine) -> str:
    game = machine.game
    header = {
        "format": FORMAT,
        "game": game.name,
        "spec": game.spec.reference,
        "hash": game.spec.hash,
        "players": game.players,
        "variants": list(game.variants),
        "options": game.options,
        "seed": machine.seed,
    }
    moves = (
        {"action": game.action(entry).text} if entry >= 0 else {"chance": game.model.outcomes[~entry]}
        for entry in machine.history
    )
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in (header, *moves))


def replay(machine: Machine, record: str) -> None:
    """Play a record on a new machine that stops at chance."""
    header, *moves = map(json.loads, record.splitlines())
    for move in moves:
        if "action" in move:
            machine.apply(move["action"])
        else:
            machine.apply_chance(move["chance"])
    if header["seed"] is not None:
        machine.automate(header["seed"])
