"""The compiler: from a typed program to Python functions, specialised to the options and the number of players.

A game becomes one function that runs until the next pause and can be entered again at any of them. It is written in
three modes from the same steps: `seeded` draws chance from the generator, `traced` pauses at chance too and reports
every event, and `random` answers each ask by itself. The source holds only the compiler's own names and integers;
all else reaches it as a constant. Imports `language` and below.
"""

from interpreter.compiler.compiled import Compiled, constant_function
from interpreter.compiler.unit import explain_fault

__all__ = ["Compiled", "constant_function", "explain_fault"]
