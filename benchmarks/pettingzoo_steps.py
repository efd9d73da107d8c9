"""Random Hanabi in steps per CPU second: in a batch, through our PettingZoo adapter, and in PettingZoo's hanabi_v5.

Each rate includes the observations, the masks, the resets and the random choice of moves. Exits with 1 if a batch is
not 20 times as fast as the adapter, or the adapter twice as fast as hanabi_v5.

    python -m benchmarks.pettingzoo_steps [--seconds S] [--size N]
"""

import argparse
import sys
from random import Random
from typing import Any

import numpy as np
from pettingzoo.classic import hanabi_v5

from benchmarks.timing import Job, rates, table
from interpreter import load
from interpreter.adapters import pettingzoo

OVER_THE_ADAPTER, OVER_HANABI_V5 = 20, 2


def one_by_one(env: Any) -> Job:
    rng = Random(1)
    env.reset(seed=1)

    def play() -> int:
        steps = 0
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
        return steps

    return play


def together(players: int, size: int) -> Job:
    batch, rng = load("hanabi", players=players).batch(size), np.random.default_rng(1)
    step = batch.reset(seed=1)

    def play() -> int:
        nonlocal step
        noise = rng.bit_generator.random_raw(-(-step.masks.size // 4)).view(np.uint16)[: step.masks.size] | 1
        step = batch.step((step.masks * noise.reshape(step.masks.shape)).argmax(axis=1))
        return size

    return play


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=2, help="for each rate")
    parser.add_argument("--size", type=int, default=128, help="games in the batch")
    asked, rows, holds = parser.parse_args(), [], True
    for players in (2, 3, 4, 5):
        jobs = {
            "batch": together(players, asked.size),
            "adapter": one_by_one(pettingzoo.env("hanabi", players=players)),
            "hanabi_v5": one_by_one(hanabi_v5.env(players=players, hand_size=5 if players <= 3 else 4)),
        }
        batch, ours, theirs = rates(jobs, asked.seconds, turns=10).values()
        holds &= batch >= OVER_THE_ADAPTER * ours and ours >= OVER_HANABI_V5 * theirs
        figures = [f"{round(rate, -2):,.0f}" for rate in (batch, ours, theirs)]
        rows.append([str(players), *figures, f"{batch / ours:.1f}", f"{ours / theirs:.1f}"])
    print(table(["players", "batch", "adapter", "`hanabi_v5`", "batch / adapter", "adapter / `hanabi_v5`"], rows))
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
