"""The command line: `rules` and `rules-run`. Thin, with no rule in it; it may import every other layer.

Each command is a function in the module of its name, and `app` imports only the one that is called. `options` holds
what they share, and `failures` turns whatever they raise into a message and an exit status. `play` is the game at a
terminal, for `run` and `replay`.
"""

from interpreter.cli.app import rules, rules_run

__all__ = ["rules", "rules_run"]
