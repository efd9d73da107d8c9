"""The agent `search`: information-set Monte Carlo tree search, for any spec.

Takes a seat; gives an action. `agent` deals out worlds that the seat cannot tell from the true one and tries each move
in them. Below that first move `tree` chooses, in nodes that `situations` keys by what the deciding seat sees; beyond
the tree `playouts` finishes the game, and `payoffs` says what the result is worth to each seat.

The same rng gives the same move on any machine: effort is counted in `playouts.Work`, and floating point is kept to
the operations that IEEE 754 defines exactly.
"""

from interpreter.agents.search.agent import Search

__all__ = ["Search"]
