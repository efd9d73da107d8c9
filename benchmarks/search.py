"""`search` against other searches, with two players.

Run as `python -m benchmarks.search [openspiel] [release] [--games N]`. Game number n has the seed n,
the seats alternate, and a draw is half a win. Times are CPU times, of the moves with a choice.

`openspiel` and `release` are matches at equal time. The rival has a fixed budget, and after each game that of `search`
is adjusted to match. Two games that are not counted come first. Release 1 is met in its own specs.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import process_time

from benchmarks import startup
from benchmarks.strength import RIVALRIES, WHOLE_WIN, Match, shown
from benchmarks.timing import table
from interpreter import State, load
from interpreter.agents import decide
from interpreter.agents.search import Search
from interpreter.api import rules_of

SIMULATIONS = 1000  # of OpenSpiel's bot, for a move
RELEASE_WORK = 30_000  # of release 1's search, which is a tenth of its default
WARM_UP = 2  # games

Player = Callable[[State, int, list[str]], tuple[str, float]]
"""Given a state, its seed and the moves so far: a move, and the CPU seconds that it took."""


@dataclass
class Clock:
    seconds: float = 0.0
    moves: int = 0

    @property
    def mean(self) -> float:
        return self.seconds / self.moves


def player_of(agent: Search) -> Player:
    def move(state: State, seed: int, _: list[str]) -> tuple[str, float]:
        began = process_time()
        return str(decide(agent, state, seed)), process_time() - began

    return move


def play(state: State, seed: int, players: list[Player], clocks: list[Clock]) -> None:
    moves: list[str] = []
    while (seat := state.actor) is not None:
        legal = state.legal_actions()
        move = str(legal[0])
        if len(legal) > 1:
            move, seconds = players[seat](state, seed, moves)
            clocks[seat].seconds += seconds
            clocks[seat].moves += 1
        state.apply(move)
        moves.append(move)


def at_equal_time(name: str, rival: Player, games: int) -> list[str]:
    game, match, ours, theirs = load(name, players=2), Match(), Clock(), Clock()
    agent = Search(rules_of(game), work=100_000_000)
    for seed in range(-WARM_UP, games):
        state, seat, clocks = game.start(seed % 2**32), seed % 2, [Clock(), Clock()]
        order = -1 if seat else 1
        play(state, seed % 2**32, [player_of(agent), rival][::order], clocks[::order])
        if seed >= 0:
            match.wins.append(
                WHOLE_WIN * (seat in state.winners) // len(state.winners) if state.winners else WHOLE_WIN // 2
            )
            for total, clock in zip((ours, theirs), clocks, strict=True):
                total.seconds, total.moves = total.seconds + clock.seconds, total.moves + clock.moves
        if seed > -WARM_UP:  # the first game also compiles
            wanted = 2 * theirs.mean - ours.mean if seed >= 0 else clocks[1].mean
            agent.work = int(agent.work * max(0.5, wanted / clocks[0].mean))
    return [str(games), shown(match.win_rate), f"{1000 * ours.mean:.1f}", f"{1000 * theirs.mean:.1f}"]


def openspiel(games: int) -> Iterator[list[str]]:
    for name in ("connect_four", "reversi", "hex"):
        yield [load(name).name, "OpenSpiel's C++ MCTS", *at_equal_time(name, mcts(name), games)]


def mcts(name: str) -> Player:
    """OpenSpiel's bot, with UCT's usual constant, one random rollout for each leaf, and the solver."""
    import pyspiel

    from benchmarks.rival import counterpart

    game = counterpart(name, 2)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2**0.5, SIMULATIONS, 1000, True, 1, False)
    start = game.new_initial_state()
    cells = [start.action_to_string(0, action) for action in range(game.num_distinct_actions())]
    names = [cell if cell == "pass" else f"place {cell}" for cell in cells]
    if name == "connect_four":
        names = [str(action) for action in load(name).start(0).legal_actions()]

    def move(_: State, __: int, moves: list[str]) -> tuple[str, float]:
        state = game.new_initial_state()
        for each in moves:
            state.apply_action(names.index(each))
        began = process_time()
        return names[bot.step(state)], process_time() - began

    return move


@contextmanager
def release_1(tree: Path, spec: str) -> Iterator[Player]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("release_search.py")), spec, str(RELEASE_WORK)]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    told: dict[int, int] = {}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:

        def move(state: State, seed: int, moves: list[str]) -> tuple[str, float]:
            assert process.stdin and process.stdout
            print(json.dumps([seed, moves[told.get(seed, 0) :]]), file=process.stdin, flush=True)
            told[seed] = len(moves)
            chosen, seconds = json.loads(process.stdout.readline())
            return chosen, seconds

        yield move


def release(games: int) -> Iterator[list[str]]:
    tree = startup.release_1()
    for name in RIVALRIES:
        spec = str(tree / "games" / f"{name}.yaml")
        with release_1(tree, spec) as rival:
            yield [load(spec).name, "release 1's `search`", *at_equal_time(spec, rival, games)]


def main() -> None:
    equal = ["game", "rival", "games", "wins of `search`", "its ms a move", "the rival's"]
    matches = {
        "openspiel": (openspiel, equal),
        "release": (release, equal),
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of {', '.join(matches)}; by default all")
    parser.add_argument("--games", type=int, default=30, help="for each row")
    args = parser.parse_args()
    if set(args.matches) - set(matches) or args.games < 2:
        parser.error(f"the matches are {', '.join(matches)}, and each needs at least 2 games")
    for rows, header in (matches[name] for name in args.matches or matches):
        print("\n" + table(header, []))
        for row in rows(args.games):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
