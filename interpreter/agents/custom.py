"""A user's own agent, named as `module:Class`."""

from __future__ import annotations

import importlib
import os
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from types import ModuleType

from interpreter.agents.seat import Agent, Seat
from interpreter.diagnostics import suggest
from interpreter.engine import Action

_OURS = str(Path(__file__).parents[1])


class CustomAgent:
    """What the user's code prints goes to standard error, since standard output may be promised to JSON."""

    def __init__(self, name: str) -> None:
        """Raises ValueError if the class cannot be found or made."""
        self.name = name
        module_name, _, class_name = name.rpartition(":")
        with redirect_stdout(sys.stderr):
            module = _module(module_name.removesuffix(".py"))
            self._agent = _instance(module, class_name)

    def choose(self, seat: Seat, rng: Random) -> Action | str:
        with redirect_stdout(sys.stderr):
            return self._agent.choose(seat, rng)


def _module(name: str) -> ModuleType:
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"'{name}' is not the name of a Python module: for MyBot in bots/my.py write bots.my:MyBot")
    # Last, so that a stray file here cannot take the place of a library. It stays, for the module's later imports.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    importlib.invalidate_caches()
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            close = suggest(name, (path.stem for path in sorted(Path().glob("*.py"))))
            hint = f". Did you mean '{close}'?" if close else ""
            raise ValueError(f"there is no module '{name}' in this folder or on Python's path{hint}") from None
        raise ValueError(f"importing '{name}' raised {account(error)}") from error


def _instance(module: ModuleType, name: str) -> Agent:
    agents = [key for key, value in vars(module).items() if isinstance(value, type) and hasattr(value, "choose")]
    if not hasattr(module, name):
        close = suggest(name, agents)
        hint = f". Did you mean '{close}'?" if close else f". It has: {', '.join(agents)}" if agents else ""
        where = getattr(module, "__file__", None) or module.__name__
        raise ValueError(f"the module '{module.__name__}' ({_short(where)}) has no class '{name}'{hint}")
    if name not in agents:
        raise ValueError(f"'{name}' is not an agent: that is a class with a method choose(self, seat, rng)")
    try:
        agent: Agent = getattr(module, name)()
    except (Exception, SystemExit) as error:
        raise ValueError(f"making {name}() raised {account(error)}") from error
    return agent


def account(error: BaseException) -> str:
    """An exception in brief, with the last lines of the user's own code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((_OURS, "<", importlib.__file__))]
    places = [f"\n  {_short(frame.filename)}:{frame.lineno}, in {frame.name}: {frame.line}" for frame in theirs[-4:]]
    text = str(error)[:500]
    return f"{type(error).__name__}{': ' * bool(text)}{text}{''.join(places)}"


def _short(path: str) -> str:
    return path.removeprefix(os.getcwd() + os.sep)
