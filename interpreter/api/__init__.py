"""The public `Game` and `State`: the engine, joined to what each seat knows. Imports `knowledge` and below."""

from interpreter.api.game import Game, State, load

__all__ = ["Game", "State", "load"]
