"""Release 1's `search` as a process, for `benchmarks.search`, which runs it with that release on its path.

The arguments are a spec, and the budget of a move in that release's own rough microseconds. For each move it reads a
line of JSON with the game's seed and the moves since the last, and answers with its move and the CPU time that it took.
"""

import json
import sys
from functools import cache
from time import process_time

from interpreter import load
from interpreter.agents import decide, make_agent
from interpreter.agents.search import agent


def main() -> None:
    vars(agent)["WORK"] = int(sys.argv[2])
    game = load(sys.argv[1], players=2)
    search, state = make_agent("search", game), cache(game.start)
    for line in sys.stdin:
        seed, moves = json.loads(line)
        for move in moves:
            state(seed).apply(move)
        began = process_time()
        chosen = decide(search, state(seed), seed)
        print(json.dumps([str(chosen), process_time() - began]), flush=True)


if __name__ == "__main__":
    main()
