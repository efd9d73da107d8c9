"""Any spec as a PettingZoo environment. See docs/research.md."""

import operator
import os
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from interpreter import api
from interpreter.adapters.extras import extra
from interpreter.adapters.returns import returns
from interpreter.adapters.text import table_text
from interpreter.engine import Action, IllegalAction, Machine, Rules
from interpreter.knowledge import ALL, views
from interpreter.spec import read_spec

with extra("pettingzoo"):
    import numpy as np
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv

    from interpreter.adapters.observations import Observer

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]
_RECENT = 8  # sentences of narration in a rendering


def env(
    spec: str | os.PathLike[str],
    players: int | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """The game as an `AECEnv`. The arguments are those of `interpreter.load`; `render_mode` is "ansi" or "human"."""
    return Environment(Rules(read_spec(spec), players, variants, options), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Agent `player_0` is seat 0. An action is an action's id, and the reward is the return, paid at the end."""

    def __init__(self, game: Rules, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        self._game, self.render_mode = game, render_mode
        self.metadata = {"name": game.name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        game.start(chance="manual")  # a set-up that faults whatever chance brings is reported at once
        self._observer = Observer(game)
        self.layout = self._observer.layout
        self._seeds = Random()
        self._state: Machine | None = None
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(max(1, game.action_count)) for agent in self.possible_agents}
        self.state_space = spaces.Box(*self._observer.bounds())

    def _new_observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (max(1, self._game.action_count),), np.int8)
        return spaces.Dict({"observation": spaces.Box(*self._observer.bounds()), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    @property
    def game_state(self) -> api.State:
        """The game in progress, with all its secrets: for records and analysis, not for an agent."""
        return api.State(self._playing)

    @property
    def _playing(self) -> Machine:
        if self._state is None:
            raise RuntimeError("there is no game yet: call reset() first")
        return self._state

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin the game that `game.start(seed)` would. Later resets without a seed follow from this one."""
        if seed is None:
            seed = self._seeds.getrandbits(63)
        else:
            self._seeds.seed(seed := operator.index(seed))
        self._state = self._game.start(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._pass_on(self._state)

    def step(self, action: Any) -> None:
        """Make the selected agent's move. Raises IllegalAction, and then nothing has changed."""
        state = self._playing
        if not self.agents:
            raise RuntimeError("the game is over and every agent has left: call reset()")
        if state.over:
            self._was_dead_step(action)
        elif action is None and (self.terminations[self.agent_selection] or self.truncations[self.agent_selection]):
            # A wrapper has cut the episode short, and the game cannot go on without any one of its players.
            self.truncations = {agent: self.truncations[agent] or not self.terminations[agent] for agent in self.agents}
            self._was_dead_step(action)
        elif len(self.agents) < len(self.possible_agents):
            raise IllegalAction("the episode was cut short, so the only action is None")
        else:
            state.apply(self._move(action))
            self._pass_on(state)

    def _move(self, action: Any) -> Action | str:
        if isinstance(action, Action | str):
            return action
        count = self._game.action_count
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < count:
            raise IllegalAction(f"{action!r} is not an action: they are the whole numbers from 0 to {count - 1}")
        return self._game.action(number)

    def _pass_on(self, state: Machine) -> None:
        self.agent_selection = self.agents[state.actor or 0]
        if state.over:
            self.rewards = dict(zip(self.agents, returns(state), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self._playing, self._seats[agent]
        mask = bytearray(self._game.action_count or 1)
        if seat == state.actor:
            for action in state.offer:
                mask[action] = 1
        observation = self._observer.observe(state, seat)
        return {"observation": observation, "action_mask": np.frombuffer(mask, np.int8)}

    def state(self) -> Any:
        """The whole table, secrets included, in the layout of an observation: for a central critic."""
        return self._observer.observe(self._playing, ALL)

    def render(self) -> str | None:
        """The latest narration and the table, as the selected agent sees them: returned for "ansi", else printed."""
        if self.render_mode is None:
            logger.warn("there is nothing to render: make the environment with render_mode='ansi' or 'human'")
            return None
        state, seat = self._playing, self._seats[self.agent_selection]
        sentences = [event["text"] for event in views.log(state, seat) if event["text"]]
        text = "\n".join([*sentences[-_RECENT:], "", table_text(views.view(state, seat))])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open."""
