"""Compiling and running a module under wasmtime. Nothing else in the interpreter imports wasmtime."""

from __future__ import annotations

import atexit
import ctypes
import platform
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import wasmtime

PAGE = 8192  # words
_KEPT = 200  # modules
_WINCH = 2  # wasmtime's baseline compiler, which is some three times as quick to compile
_BRIEF = ContextVar("brief", default=False)

Call = Callable[[], object]
"""Runs an entry point."""


@cache
def _engine(*, hot: bool, baseline: bool = False) -> wasmtime.Engine:
    import wasmtime  # slow to import, and a spec with mistakes is never run

    # The binding's finalisers print tracebacks if they run while Python is taking its modules apart.
    atexit.register(setattr, vars(wasmtime)["Managed"], "__del__", lambda _: None)
    config = wasmtime.Config()
    config.parallel_compilation = False  # a forked child would wait for its parent's threads
    config.native_unwind_info = sys.platform == "win32"  # which demands it; registering it is slow
    config.memory_init_cow = False
    config.cranelift_opt_level = "speed" if hot else "none"
    if baseline:
        from wasmtime import _ffi

        vars(_ffi)["wasmtime_config_strategy_set"](config.ptr(), _WINCH)  # the binding has no public name for it
    if sys.platform == "darwin":
        config.macos_use_mach_ports = False  # they do not survive a fork
    # Reserving 4 GB of addresses for each memory saves bounds checks, but only hot code is worth that.
    if not hot or _addresses_are_limited():
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 65536
    return wasmtime.Engine(config)


def _addresses_are_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@contextmanager
def brief_runs() -> Iterator[None]:
    """Modules that are made meanwhile will hardly run, so they are compiled as quickly as can be."""
    token = _BRIEF.set(True)
    try:
        yield
    finally:
        _BRIEF.reset(token)


class Module:
    """Machine code. A `hot` module takes longer to compile, and runs faster."""

    def __init__(self, text: str, *, hot: bool) -> None:
        import wasmtime

        if _BRIEF.get() and not hot and (sys.platform, platform.machine()) == ("linux", "x86_64"):  # where it is tested
            with suppress(AttributeError, ImportError, KeyError, wasmtime.WasmtimeError):
                self.engine = _engine(hot=False, baseline=True)
                self.compiled = wasmtime.Module(self.engine, text)
                return
        self.engine = _engine(hot=hot)
        self.compiled = wasmtime.Module(self.engine, text)


def module_of(text: str, *, hot: bool) -> Module:
    """A game that is loaded again, or with other constants, often comes to the same text."""
    key = blake2b(text.encode()).digest(), hot, _BRIEF.get()
    kept = _MODULES.pop(key, None)
    _MODULES[key] = module = kept or Module(text, hot=hot)
    for stale in list(_MODULES)[:-_KEPT]:
        _MODULES.pop(stale, None)
    return module


_MODULES: dict[tuple[bytes, bool, bool], Module] = {}  # the latest last


class Instance:
    """A module with a memory of its own. It is for one thread at a time."""

    def __init__(self, module: Module) -> None:
        import wasmtime

        self._store = wasmtime.Store(module.engine)
        self._exports: Any = wasmtime.Instance(self._store, module.compiled, []).exports(self._store)

    def reserve(self, words: int) -> memoryview:
        """The bytes of the memory, grown to so many words. Views from before must not be used again."""
        import wasmtime

        memory = self._exports["memory"]
        try:
            memory.grow(self._store, max(0, -(-words // PAGE) - memory.size(self._store)))
        except wasmtime.WasmtimeError:
            raise MemoryError from None
        buffer = memory.get_buffer_ptr(self._store)
        buffer.owner = self._store  # the view must keep the memory alive
        return memoryview(buffer).cast("B")

    def entry(self, number: int) -> tuple[Call, Callable[[], None]]:
        """A way to call an entry point, and what must be called after it has trapped."""
        function = self._exports[str(number)]
        with suppress(AttributeError, ImportError, OSError):
            return _direct_call(self._store, function)
        return partial(_public_call, self._store, function), lambda: None


def _public_call(store: wasmtime.Store, function: wasmtime.Func) -> None:
    import wasmtime

    with suppress(wasmtime.Trap):
        function(store)


@cache
def _c_api() -> ctypes.PyDLL:
    from wasmtime import _ffi

    library = ctypes.PyDLL(_ffi.dll._name)  # which keeps the GIL: releasing it costs more than most calls take
    library.wasmtime_func_call_unchecked.restype = library.wasm_trap_delete.restype = None
    return library


def _direct_call(store: wasmtime.Store, function: wasmtime.Func) -> tuple[Call, Callable[[], None]]:
    """A call through wasmtime's C API, which is some thirty times as quick but needs the binding's private names."""
    api, trap, result = _c_api(), ctypes.c_void_p(), (ctypes.c_char * 16)()
    context = ctypes.byref(store._context().contents)
    args = context, ctypes.byref(function._func), ctypes.byref(result), ctypes.c_size_t(1), ctypes.byref(trap)

    def release_trap() -> None:
        if trap:
            api.wasm_trap_delete(trap)
            trap.value = None

    return partial(api.wasmtime_func_call_unchecked, *args), release_trap
