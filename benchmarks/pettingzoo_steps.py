"""Random Hanabi through our PettingZoo adapter and through PettingZoo's own hanabi_v5, in steps per CPU second.

Both run the same loop, observation and resets included. They take turns in short bursts, so that a busy machine slows
both alike. Exits with 1 if ours is not twice as fast.

    python benchmarks/pettingzoo_steps.py [SECONDS]
"""

import sys
from random import Random
from time import process_time
from typing import Any

from pettingzoo.classic import hanabi_v5

from interpreter.adapters import pettingzoo

TARGET = 2
BURSTS = 20


def burst(env: Any, rng: Random, seconds: float) -> tuple[int, float]:
    """Play whole games for about so long. Gives the decisions made and the time taken."""
    steps, began = 0, process_time()
    while process_time() - began < seconds:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
    return steps, process_time() - began


def compare(players: int, seconds: float) -> list[float]:
    ours = pettingzoo.env("hanabi", players=players)
    theirs = hanabi_v5.env(players=players, hand_size=5 if players <= 3 else 4)
    rng, runs = Random(1), list[list[tuple[int, float]]]([[], []])
    for env in (ours, theirs):
        env.reset(seed=1)
        burst(env, rng, seconds / BURSTS)
    for _ in range(BURSTS):
        for env, bursts in zip((ours, theirs), runs, strict=True):
            bursts.append(burst(env, rng, seconds / BURSTS))
    return [sum(steps for steps, _ in bursts) / sum(time for _, time in bursts) for bursts in runs]


def main() -> int:
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 3
    print(f"{'players':>7} {'ours':>8} {'hanabi_v5':>10} {'ratio':>6}")
    ratios = []
    for players in (2, 3, 4, 5):
        ours, theirs = compare(players, seconds)
        ratios.append(ours / theirs)
        print(f"{players:>7} {ours:>8,.0f} {theirs:>10,.0f} {ratios[-1]:>6.2f}")
    return int(min(ratios) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
