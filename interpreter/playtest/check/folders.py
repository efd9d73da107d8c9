"""Which files a folder stands for."""

import os
from collections.abc import Iterator

from interpreter.diagnostics import SpecError
from interpreter.spec import SpecNotFound, shipped_games
from interpreter.spec.files import files_in, locate, may_be_a_spec


def specs_in(folder: str) -> Iterator[str]:
    """Every spec in a folder and those below it, in alphabetical order. Hidden folders and other YAML are left out."""
    for path in map(os.path.normpath, files_in(folder)):
        if os.path.isfile(path) and is_spec(path):
            yield path


def specs_for(argument: str) -> list[str]:
    """The specs that a path or a name stands for. A folder with none does not hide a shipped game of its name."""
    found = list(specs_in(argument)) if os.path.isdir(argument) else [argument]
    return found or [argument] * (argument in shipped_games())


def is_spec(path: str) -> bool:
    """Whether a file that was found, and not named by the user, is to be checked."""
    if os.path.basename(path).startswith("."):
        return False
    try:
        return may_be_a_spec(locate(path).source.text)
    except SpecNotFound:
        return True  # it cannot be read, and to pass over it would hide that
    except SpecError as error:
        text = error.diagnostics[0].span.source.text
        return may_be_a_spec(text) if text else not path.lower().endswith(".json")
