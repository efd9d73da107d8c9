"""Linking IR functions into a module: the passes, in their order, and then code generation."""

from __future__ import annotations

from collections.abc import Mapping

from interpreter.ir.nodes import Function
from interpreter.ir.passes.coroutines import lower_pauses
from interpreter.ir.passes.folding import fold
from interpreter.ir.passes.inlining import inline
from interpreter.runtime.registers import header, registers
from interpreter.wasm.host import Module, module_of
from interpreter.wasm.text import module_text

disabled_passes: set[str] = set()
"""The optimisations, by the names of their modules, that tests have switched off."""


def optimised(entries: list[Function], known: Mapping[int, int], *, hot: bool) -> list[Function]:
    """Run the passes. `known` gives the words of memory that never change."""
    folding = "folding" not in disabled_passes
    entries = fold(entries, known) if folding else entries
    if hot and "inlining" not in disabled_passes:
        entries = inline(entries)
        entries = fold(entries, known) if folding else entries
    return lower_pauses(entries, header.address_of("top"), registers.address_of("resuming"))


def compile_module(entries: list[Function], known: Mapping[int, int], *, hot: bool = False) -> Module:
    return module_of(module_text(optimised(entries, known, hot=hot)), hot=hot)
