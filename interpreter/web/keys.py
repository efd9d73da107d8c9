"""The secret keys in the links to a table: one for each person, one for spectators, and the host's."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from interpreter.engine.lots import draw_lot, starting_with
from interpreter.web.form import Setup
from interpreter.web.refusal import no_such_table


@dataclass(frozen=True)
class Keys:
    """The secret part of each link. A bot's seat has none, and `host` allows the table to be removed."""

    seats: Sequence[str | None]
    spectator: str
    host: str

    @staticmethod
    def fresh(setup: Setup) -> Keys:
        seats = [None if player.agent else secrets.token_urlsafe(16) for player in setup.players]
        return Keys(seats, secrets.token_urlsafe(16), secrets.token_urlsafe(16))

    def seat_of(self, key: str) -> int | None:
        """The seat that a key opens, or None for a spectator's."""
        for seat, known in (*enumerate(self.seats), (None, self.spectator)):
            if known and keys_match(key, known):
                return seat
        raise no_such_table()


def reseated(setup: Setup, keys: Keys, seed: int) -> tuple[Setup, Keys]:
    """The players in their seats for a new game, each with their own key: moved round, if they draw lots."""
    if setup.lot is None:
        return setup, keys
    lot = draw_lot(seed, len(setup.players))
    players, seats = starting_with(lot - setup.lot, setup.players), starting_with(lot - setup.lot, keys.seats)
    return replace(setup, players=tuple(players), lot=lot), replace(keys, seats=seats)


def keys_match(given: str, key: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, key)


def rekeyed(old: Setup, keys: Keys, new: Setup) -> Keys:
    """The keys for seats that an edit may have made more or fewer. Each person keeps theirs."""
    if len(new.players) == len(old.players):
        return keys
    theirs = iter(key for key in keys.seats if key)
    return replace(keys, seats=[None if player.agent else next(theirs) for player in new.players])
