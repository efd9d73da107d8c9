"""What a simulation plays: some versions of a game, each on the same run of seeds."""

from __future__ import annotations

import re
from dataclasses import dataclass

from interpreter import shell
from interpreter.agents.names import needs_default_player
from interpreter.engine import Rules
from interpreter.engine.chance import MASK

MOST_GAMES = 10**9
LEARNED = "learned"
USUAL_TRAININGS, MOST_TRAININGS = 4, 100


@dataclass(frozen=True)
class Version:
    """One way to play the game, and who plays it."""

    label: str
    game: Rules
    agents: tuple[str, ...]  # a name for each seat
    seed: int = 0
    rotate: bool = False
    arguments: tuple[str, ...] = ()  # those with which `rules-run` loads this game
    about: str = ""  # how it differs from the first version
    trainings: int = 1  # of the agent `learned`, which take turns

    @property
    def mixed(self) -> bool:
        """Whether different agents play."""
        return len(set(self.agents)) > 1

    @property
    def seatings(self) -> int:
        """The number of ways in which its agents and their trainings are seated."""
        return (self.game.players if self.rotate and self.mixed else 1) * self.trainings

    def seed_of(self, number: int) -> int:
        """The seed of a game, numbered from 0. Runs are far apart, so that those of seeds 1 and 2 share no game."""
        return (self.seed * MOST_GAMES + number) & MASK

    def seating(self, number: int) -> tuple[str, ...]:
        """The agent in each seat for a game. With `rotate`, all move one seat on from one game to the next."""
        cut = -number % len(self.agents) if self.rotate else 0
        return self.agents[cut:] + self.agents[:cut]

    def training_of(self, number: int) -> int:
        """Which training plays a game. Each plays whole rotations."""
        return number // (len(self.agents) if self.rotate else 1) % self.trainings

    def trained(self, name: str, training: int) -> str:
        """The name by which `rules-run` knows an agent in one training. Runs of different seeds share no training."""
        seed = (self.seed * MOST_TRAININGS + training) % 2**40
        return f"{LEARNED}:{seed}" if name == LEARNED and name not in self.game.program.strategies else name

    def players(self, number: int) -> tuple[str, ...]:
        """As `seating`, with the training that plays."""
        return tuple(self.trained(name, self.training_of(number)) for name in self.seating(number))

    @property
    def training_seeds(self) -> list[int]:
        """Those of all the learned players that must be trained before it is played."""
        names = (self.trained(name, each) for each in range(self.trainings) for name in self.agents)
        found = (re.fullmatch(f"{LEARNED}:([0-9]{{1,19}})", name) for name in dict.fromkeys(names))
        is_guide = any(name != LEARNED and needs_default_player(name, self.game) for name in self.agents)
        return list(dict.fromkeys([*(int(each[1]) for each in found if each), *[0] * is_guide]))

    def command(self, number: int) -> str:
        """The command that plays one of the games again."""
        agents = ",".join(self.players(number)[: None if self.mixed else 1])
        return shell.join(["rules-run", *self.arguments, "--agents", agents, "--seed", str(self.seed_of(number))])


@dataclass(frozen=True)
class Plan:
    """The first version is the game as it stands, and each of the others is compared with it."""

    versions: tuple[Version, ...]
    games: int  # of each version
    swept: str | None = None  # the option that is swept
    sweep: tuple[tuple[int, int], ...] = ()  # each of its values, with the index of the version that has it
    rows: bool = False  # whether a row is wanted for each game
    arguments: tuple[str, ...] = ()  # those of `rules sim` that ask for the other versions

    @property
    def trainings(self) -> list[tuple[int, int]]:
        """The index of a version, and a seed, for each player that is to be trained."""
        return [(at, seed) for at, version in enumerate(self.versions) for seed in version.training_seeds]

    def command(self, *more: str) -> str:
        """The command that plays the same versions, with other options."""
        return shell.join(["rules", "sim", *self.versions[0].arguments, *self.arguments, *more])
