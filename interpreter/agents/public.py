"""Making and asking an agent, for a program that holds a `Game` and a `State`."""

from collections.abc import Iterable

from interpreter.agents import deciding, names
from interpreter.agents.seat import Agent
from interpreter.api import Game, State, machine_of, rules_of
from interpreter.engine import Action


def make_agent(name: str, game: Game, humans: Iterable[int] = ()) -> Agent:
    """The agent of this name, as `--agents` takes it. Raises ValueError if there is none.

    `humans` are the seats against which `search:tough` plays.
    """
    return names.make_agent(name, rules_of(game), humans)


def decide(agent: Agent, state: State, seed: int) -> Action:
    """The agent's move for the seat that decides now, checked and not yet applied. Raises AgentError or SpecError."""
    return deciding.decide(agent, machine_of(state), seed)
