"""The agent `search`: information-set Monte Carlo tree search, for any spec.

Takes a seat; gives an action. The search itself is native (`runtime.search`). Here `worlds` chooses the games that it
imagines, all of which the seat cannot tell from the true one, `agent` sets its budget, and `verdict` picks the move.

The same rng gives the same move on any machine: effort is counted and not timed, and floating point is kept to the
operations that IEEE 754 defines exactly.
"""

from interpreter.agents.search.agent import MOST_PLAYOUTS, Search

__all__ = ["MOST_PLAYOUTS", "Search"]
