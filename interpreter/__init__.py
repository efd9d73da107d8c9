"""Board games whose rules are data: load a YAML spec, then play it, replay it and see it as each seat does.

What docs/python.md describes is public. Every other module and attribute may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Action", "Game", "IllegalAction", "SpecError", "State", "load"]

if TYPE_CHECKING:
    from interpreter.api import Game, State, load
    from interpreter.diagnostics import SpecError
    from interpreter.engine import Action, IllegalAction
else:
    _HOMES = {"SpecError": "diagnostics", "Action": "engine", "IllegalAction": "engine"}

    # Imported on first use, so that a command is running, and can answer Ctrl-C, before the slow imports begin.
    def __getattr__(name):
        if name == "adapters":
            return import_module("interpreter.adapters")
        if name not in __all__:
            raise AttributeError(f"module 'interpreter' has no attribute '{name}'")
        return getattr(import_module(f"interpreter.{_HOMES.get(name, 'api')}"), name)

    def __dir__():
        return [*__all__, "adapters"]
