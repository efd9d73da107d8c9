"""Which move to make, once the playouts are done."""

from __future__ import annotations

from math import fsum, sqrt
from typing import Final

from interpreter.engine.search.playouts import Move, Tree

FEWEST: Final = 3  # playouts of a move, before it may be preferred to the guide's


def best_move(tree: Tree, doubt: float) -> int:
    """The best of those that were tried most. The guide's move stands unless that one is clearly better.

    It must be ahead by `doubt` standard errors, and by more while the playouts are few. The bar also rises with the
    number of other moves, since the best of many noisy estimates is too high (the winner's curse).
    """
    tried = tree.moves()
    most = max((move.visits for move in tried if move.exact is None), default=0)
    trusted = [move for move in tried if move.exact is not None or (2 * move.visits > most and not tree.is_solved)]
    best, advice = max(trusted, key=_rank), tried[0]
    if not tree.is_advised or best is advice or best.exact is not None or advice.exact is not None:
        return best.id
    gains = [one - other for one, other in zip(tree.results(best), tree.results(advice), strict=False)]
    return best.id if _is_clear(gains, max(doubt, sqrt((len(tried) - 1).bit_length()))) else advice.id


def _rank(move: Move) -> tuple[float, float]:
    return move.mean if move.exact is None else move.exact, move.mean


def _is_clear(gains: list[float], doubt: float) -> bool:
    """Whether the mean gain is more than luck would give."""
    count = len(gains)
    if count < FEWEST:
        return False
    mean = fsum(gains) / count
    error = sqrt(fsum((gain - mean) * (gain - mean) for gain in gains) / (count - 1) / count)
    return mean > (doubt + 8 / count) * error
