"""One thread compiles at a time, since modules share the routines of the runtime, and their unit's constants."""

from __future__ import annotations

import os
from collections.abc import Callable
from threading import RLock
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_LOCKS = [RLock()]

if hasattr(os, "register_at_fork"):  # a thread that held the lock does not exist in a forked child
    os.register_at_fork(after_in_child=lambda: _LOCKS.append(RLock()))


def compiling() -> RLock:
    return _LOCKS[-1]


class compiled_once(Generic[T]):
    """A `cached_property` that holds the lock while it is computed."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self.make, self.__doc__ = make, make.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        with compiling():
            name, known = self.make.__name__, vars(instance)
            if name not in known:
                known[name] = self.make(instance)
            value: T = known[name]
            return value
