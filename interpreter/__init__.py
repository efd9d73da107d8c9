"""Board games whose rules are data: load a YAML spec, then play it, replay it and see it as each seat does."""

from importlib import import_module
from types import ModuleType

from interpreter.api import Game, State, load
from interpreter.diagnostics import SpecError
from interpreter.engine import Action, IllegalAction

__all__ = ["Action", "Game", "IllegalAction", "SpecError", "State", "load"]


def __getattr__(name: str) -> ModuleType:
    if name != "adapters":
        raise AttributeError(f"module 'interpreter' has no attribute '{name}'")
    return import_module("interpreter.adapters")
