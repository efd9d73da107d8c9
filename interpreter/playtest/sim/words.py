"""Small pieces of English."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.diagnostics import listing


def listed(items: Sequence[str], most: int | None = None, word: str = "and") -> str:
    """As in "a, b and c", or with `most`, "a, b and 7 more"."""
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return listing(items, word)
