"""The public `Game` and `State`: what docs/python.md promises of the engine and of each seat's knowledge, and no more.

They wrap the engine's `Rules` and `Machine`, with which the rest of the interpreter works. `batch` steps many
games at once, and is imported only when it is used, as it needs NumPy. Imports `knowledge` and below.
"""

from interpreter.api.game import Game, State, game_of, load, machine_of, rules_of

__all__ = ["Game", "State", "game_of", "load", "machine_of", "rules_of"]
