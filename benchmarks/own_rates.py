"""Random play through the public API, which release 1 has too.

Run as a script, with any release on the path, it prints the rates of one game as JSON.
"""

import json
import sys
from collections.abc import Callable
from itertools import count
from random import Random

from interpreter import Game, load


def playouts(game: Game, games: int) -> Callable[[], int]:
    seeds = count()
    return lambda: game.playouts(games=games, seed=next(seeds)).decisions


def public_loop(game: Game) -> Callable[[], int]:
    draw, seeds = Random(1).random, count()

    def play() -> int:
        decisions = 0
        for _ in range(5):
            state = game.start(seed=next(seeds))
            while not state.over:
                legal = state.legal_actions()
                state.apply(legal[int(draw() * len(legal))])
                decisions += 1
        return decisions

    return play


if __name__ == "__main__":
    from timing import rates  # type: ignore[import-not-found]

    name, players, variants, seconds = json.loads(sys.argv[1])
    loaded = load(name, players, variants)
    print(json.dumps(rates({"playouts": playouts(loaded, 50), "loop": public_loop(loaded)}, seconds)))
