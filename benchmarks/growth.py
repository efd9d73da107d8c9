"""How the cost of a decision grows with ten times the pieces, or ten times the board."""

from __future__ import annotations

from itertools import count

from benchmarks.timing import Job, rates, table
from interpreter.engine import Rules
from interpreter.spec import parse_spec, read_spec

_LARGER = {
    "hanabi": (
        "ten times the cards",
        """
components:
  pieces:
    Card:
      box:
        ones: {copies: 30}
        middles: {copies: 20}
        fives: {copies: 10}
""",
    ),
    "hansa": (
        "ten times the markers",
        """
components:
  pieces:
    Marker:
      box:
        goods: {copies: 50 if barrels == 2 else 40}
""",
    ),
    "connect_four": (
        "ten times the cells",
        """
components:
  grids:
    Cell: {columns: 7, rows: 60}
""",
    ),
}


def _playouts(game: Rules) -> Job:
    seeds = count()
    return lambda: game.playouts(games=500, seed=next(seeds)).decisions


def report(seconds: float) -> str:
    rows = []
    for name, (change, text) in _LARGER.items():
        larger = Rules(parse_spec(f"extends: {name}\nname: Larger\n{text}"))
        rate = rates({"usual": _playouts(Rules(read_spec(name))), "larger": _playouts(larger)}, seconds)
        rows.append([f"{name}, {change}", f"{rate['usual'] / rate['larger']:.2f}"])
    return table(["game", "cost of a decision, against the usual game"], rows)
