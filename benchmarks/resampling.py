"""Resample many positions of each game: count the failures, and compare the cost with that of a replay.

    python benchmarks/resampling.py [--games N] [--positions N] [--repeats N] [SPEC[+VARIANT] | FOLDER]...

Positions are drawn evenly from seeded random games, at each number of players in turn, and each is seen by a random
seat. Each is resampled several times, as a search would. A resample fails if it raises, or if its view or log differs.

    steps   the steps that the engine took for the resamples, over the steps of the games so far
    CPU     the mean CPU time of a resample, over that of `game.replay(state.record())`
    first   the same for a position's first resample, which also brings the seat's knowledge up to date
    later   the same for its other resamples
"""

import argparse
import gc
import itertools
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time
from typing import Any
from unittest.mock import patch

from interpreter import Action, Game, SpecError, State, load
from interpreter.engine import Machine
from interpreter.language.settings import player_range
from interpreter.spec import read_spec

GAMES = Path(__file__).resolve().parents[1] / "games"
LONGEST = 400  # decisions; random players never finish some games


@dataclass
class Costs:
    """Times are in CPU seconds."""

    failures: int = 0
    steps_taken: int = 0
    steps_played: int = 0
    replays: list[float] = field(default_factory=list)
    first: list[float] = field(default_factory=list)
    later: list[float] = field(default_factory=list)

    def row(self) -> str:
        replay, times = fmean(self.replays), self.first + self.later
        ratios = " | ".join(f"{fmean(each) / replay:.1f}" for each in (times, self.first, self.later))
        absolute = f"{fmean(times) * 1000:.2f} | {max(times) * 1000:.0f}"
        return f"{self.failures} | {self.steps_taken / max(self.steps_played, 1):.1f} | {ratios} | {absolute}"


def positions_of(game: Game, seed: int, count: int) -> Iterator[State]:
    """One state, as it passes through some of the positions of a random game."""
    state, rng, moves = game.start(seed=seed), Random(seed), list[Action]()
    while not state.over and len(moves) < LONGEST:
        moves.append(rng.choice(state.legal_actions()))
        state.apply(moves[-1])
    state, wanted = game.start(seed=seed), rng.sample(range(len(moves)), min(count, len(moves)))
    for at, move in enumerate(moves):
        if at in wanted:
            yield state
        state.apply(move)


def measure(state: State, seat: int, repeats: int, rng: Random, costs: Costs) -> None:
    record, began = state.record(), process_time()
    state.game.replay(record)
    costs.replays.append(process_time() - began)
    step = Machine.step

    def counted(*arguments: Any) -> None:
        costs.steps_taken += 1
        step(*arguments)

    for repeat in range(repeats):
        with patch.object(Machine, "step", counted):
            began = process_time()
            try:
                other = state.resample(seat, rng)
            except SpecError:
                other = None
            (costs.later if repeat else costs.first).append(process_time() - began)
        costs.steps_played += len(state._machine.history)
        if other is None or (
            repeat == 1 and (other.view(seat), other.log(seat)) != (state.view(seat), state.log(seat))
        ):
            costs.failures += 1
            print(
                f"failed: {state.game!r}, seed {state.seed}, decision {state.decisions}, seat {seat}", file=sys.stderr
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("specs", nargs="*", default=[str(GAMES)])
    parser.add_argument("--games", type=int, default=12, help="for each spec")
    parser.add_argument("--positions", type=int, default=5, help="in each game")
    parser.add_argument("--repeats", type=int, default=10, help="resamples of each position; at least 2")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.positions, arguments.repeats - 1) < 1:
        parser.error("it takes at least one game, one position and two repeats")
    print("| game | failures | steps | CPU | first | later | mean, ms | slowest, ms |\n|---|" + "--:|" * 7)
    failed = False
    for given in arguments.specs:
        for argument in map(str, sorted(Path(given).glob("*.yaml")) if Path(given).is_dir() else [given]):
            spec, *variants = argument.split("+")
            name, costs, rng = " + ".join([Path(spec).stem, *variants]), Costs(), Random(1)
            try:
                allowed = player_range(read_spec(spec).document(variants))
                counts = range(allowed.low, allowed.high + 1)[: arguments.games]
                games = [load(spec, players, variants) for players in counts]
            except SpecError as error:
                print(f"skipped: {name} does not load: {error.diagnostics[0].message}", file=sys.stderr)
                continue
            gc.collect()
            gc.freeze()  # or the collector would charge some resample for going through the compiled games
            for seed, game in zip(range(arguments.games), itertools.cycle(games)):
                for state in positions_of(game, seed, arguments.positions):
                    measure(state, rng.randrange(game.players), arguments.repeats, rng, costs)
            print(f"| {name} | {costs.row()} |", flush=True)
            failed |= costs.failures > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
