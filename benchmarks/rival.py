"""OpenSpiel's versions of the shipped games, driven as quickly as Python and C++ can drive them."""

from __future__ import annotations

from random import Random
from typing import Any

import pyspiel

_CHANCE, _TERMINAL, _SIMULTANEOUS = -1, -4, -2


def counterpart(name: str, players: int) -> Any:
    """OpenSpiel's game with the same rules, or None."""
    if name == "hanabi":
        return pyspiel.load_game(name, {"players": players})
    name = _THEIR_NAMES.get(name, name)
    is_known = name.partition("(")[0] in pyspiel.registered_names() and name not in _OTHER_RULES
    return pyspiel.load_game(name) if is_known else None


_THEIR_NAMES = {"reversi": "othello", "go": "go(board_size=9,komi=7.5)"}
_OTHER_RULES = ("go_fish", "nine_mens_morris", "yacht", "liars_dice", "gin_rummy", "spades")


class Rival:
    def __init__(self, game: Any) -> None:
        self.game = game
        self.draw = Random(1).random
        # Listing outcomes with their odds is slow, so it is done only where they are uneven.
        self.even_chance = game.get_type().short_name != "hanabi"
        self.simultaneous = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
        self.bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
        self.games = 0

    def play(self, state: Any, most: int = -1) -> int:
        """Random moves to the end, or until `most` decisions are made. Gives their number."""
        draw, even, decisions = self.draw, self.even_chance, 0
        while (player := state.current_player()) != _TERMINAL:
            if player == _CHANCE and not even:
                left = draw()
                for action, odds in state.chance_outcomes():  # noqa: B007
                    left -= odds
                    if left < 0:
                        break
                state.apply_action(action)
            elif decisions == most and player != _CHANCE:
                break
            elif player == _SIMULTANEOUS:
                offers = [state.legal_actions(seat) for seat in range(len(self.bots))]
                state.apply_actions([legal[int(draw() * len(legal))] for legal in offers])
                decisions += len(offers)
            else:
                legal = state.legal_actions()
                state.apply_action(legal[int(draw() * len(legal))])
                decisions += player >= 0
        return decisions

    def python_loop(self) -> int:
        return sum(self.play(self.game.new_initial_state()) for _ in range(20))

    def native_games(self) -> int:
        """Whole games in C++. Counting their decisions would slow it, so this gives the number of games."""
        for _ in range(20):
            self.games += 1
            pyspiel.evaluate_bots(self.game.new_initial_state(), self.bots, self.games)
        return 20

    def decisions_a_game(self) -> float:
        return sum(self.python_loop() for _ in range(50)) / 1000
