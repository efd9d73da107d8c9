"""Resample many positions of each game: count the failures, and compare the cost with that of a replay.

    python benchmarks/resampling.py [--positions N] [SPEC[+VARIANT]...]

Positions are all the decisions of seeded random games, at each number of players in turn, seen by a random seat. A
resample fails if it raises. It checks itself against the seat's log; at every tenth position this script compares the
views and logs as well, and times `game.replay` of the record so far. Times are CPU times, and a resample's includes
bringing the seat's knowledge up to date from its last one.
"""

import argparse
import itertools
import sys
from pathlib import Path
from random import Random
from time import process_time

from interpreter import SpecError, load
from interpreter.language.settings import player_range
from interpreter.spec import read_spec

GAMES = Path(__file__).resolve().parents[1] / "games"
CHECK_EVERY = 10


def measure(spec: str, variants: list[str], positions: int) -> tuple[int, float, float, float]:
    """The failures, the mean and the longest time of a resample, and the mean time of a replay."""
    allowed = player_range(read_spec(spec).document(variants))
    games = [load(spec, players, variants) for players in range(allowed.low, allowed.high + 1)]
    rng, failures = Random(1), 0
    resamples: list[float] = []
    replays: list[float] = []
    for seed, game in enumerate(itertools.cycle(games)):
        state = game.start(seed=seed)
        while not state.over and len(resamples) < positions:
            seat, began = rng.randrange(game.players), process_time()
            try:
                other = state.resample(seat, rng)
            except SpecError:
                other = None
            resamples.append(process_time() - began)
            checked = len(resamples) % CHECK_EVERY == 1
            if other is None or (
                checked and (other.view(seat), other.log(seat)) != (state.view(seat), state.log(seat))
            ):
                failures += 1
                print(f"failed: {game!r}, seed {seed}, decision {state.decisions}, seat {seat}", file=sys.stderr)
            if checked:
                record, began = state.record(), process_time()
                game.replay(record)
                replays.append(process_time() - began)
            state.apply(rng.choice(state.legal_actions()))
        if len(resamples) >= positions:
            break
    return failures, sum(resamples) / len(resamples), max(resamples), sum(replays) / len(replays)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("specs", nargs="*", default=[str(path) for path in sorted(GAMES.glob("*.yaml"))])
    parser.add_argument("--positions", type=int, default=10_000)
    arguments = parser.parse_args()
    print("| game | positions | failures | resample, ms | slowest, ms | replays |\n|---|--:|--:|--:|--:|--:|")
    failed = False
    for argument in arguments.specs:
        spec, *variants = argument.split("+")
        failures, mean, longest, replay = measure(spec, variants, arguments.positions)
        name = " + ".join([Path(spec).stem, *variants])
        figures = f"{mean * 1000:.2f} | {longest * 1000:.0f} | {mean / replay:.2f}"
        print(f"| {name} | {arguments.positions:,} | {failures} | {figures} |", flush=True)
        failed |= failures > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
