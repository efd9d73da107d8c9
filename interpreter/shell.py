"""The differences between POSIX and Windows shells: how a command is quoted, and who expands its wildcards."""

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable


def quote(word: str) -> str:
    """One argument, as it is typed on this system."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    # Double quotes serve both cmd and PowerShell. A backslash escapes only where a quote follows it.
    return '"' + re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + (found[2] and '\\"'), word) + '"'


def join(words: Iterable[str]) -> str:
    """A command for the user to copy."""
    return " ".join(map(quote, words))


def expand(paths: Iterable[str]) -> list[str]:
    """Replace each path that has `*` or `?` by its matches, since Windows leaves that to the program.

    A path that exists, or that matches nothing, stays as it is.
    """
    found = []
    for path in paths:
        is_pattern = re.search(r"[*?]", path) and not os.path.lexists(path)
        found += (is_pattern and sorted(glob.glob(path.replace("[", "[[]")))) or [path]
    return found
