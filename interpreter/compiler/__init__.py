"""The compiler: from a typed program to machine code, specialised to the options and the number of players.

`layout` and `stack` place a state in memory, `passes` optimise the typed tree, and `lowering` turns it into the IR.
`compiled` and `formulas` link that with the runtime. `values`, `events` and `faults` read what compiled code gives
back. `beliefs`, `observations`, `learning` and `search` compile what reads a seat's knowledge. Imports `runtime`,
`language` and below.
"""

from interpreter.compiler.compiled import Compiled
from interpreter.compiler.formulas import constant_function

__all__ = ["Compiled", "constant_function"]
