"""The outside world's interfaces to a game: OpenSpiel, PettingZoo and hanab.live. No rule lives here.

Takes a spec, or another tool's file; gives that tool's objects, or our states. May import `playtest` and every layer
below it. The two frameworks are optional extras, so their modules are imported only when they are asked for.

`openspiel` and `pettingzoo` are public, as docs/research.md describes them, and `extras` says what each needs. They
draw on a game's `traits`, its `returns`, a seat's view as `text`, and its `observations`.
`hanab_live` reads that site's exports for `rules replay`.
"""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    if name in ("openspiel", "pettingzoo"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
