"""Takes a spec; gives all that is wrong with it. May import `agents` and below, and the rest of `playtest`.

`stages` loads each of the `configurations` and runs the examples. `playouts` then plays seeded games, in which `leaks`
looks for moves that give a secret away. `silencing` obeys the author's comments, and `formats` writes the result.
`folders` says which specs a folder holds.
"""

from interpreter.playtest.check.configurations import Configuration
from interpreter.playtest.check.folders import specs_in
from interpreter.playtest.check.stages import Report, check

__all__ = ["Configuration", "Report", "check", "specs_in"]
