"""The public `Game` and `State`: what docs/python.md promises of the engine and of each seat's knowledge, and no more.

They wrap the engine's `Rules` and `Machine`, with which the rest of the interpreter works.
Imports `knowledge` and below.
"""

from interpreter.api.game import Game, State, game_of, load, machine_of, rules_of

__all__ = ["Game", "State", "game_of", "load", "machine_of", "rules_of"]
