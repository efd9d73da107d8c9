"""Takes a spec; gives all that is wrong with it. May import `agents` and below, and the rest of `playtest`.

`stages` has each of the `configurations` go through its `examination`, and gathers the findings. `playouts` plays
seeded games, in which `leaks` looks for moves that give a secret away. `silencing` obeys the author's comments, and
`formats` writes the result, once `anchoring` has put it in the user's own files. `folders` says which files are specs.
"""

from interpreter.engine import Configuration
from interpreter.playtest.check.stages import Report, check, first_look

__all__ = ["Configuration", "Report", "check", "first_look"]
