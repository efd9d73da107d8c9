"""Any spec as an OpenSpiel game. See docs/research.md.

All specs are one registered game, `rules_run`, whose parameters are the arguments of `interpreter.load`. That is how
OpenSpiel finds a game again when it deserialises a state.
"""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NoReturn
from urllib.parse import quote, unquote

from interpreter import api
from interpreter.adapters.extras import extra
from interpreter.adapters.returns import returns
from interpreter.adapters.text import compact, log_text, position_text, private_part
from interpreter.adapters.traits import Traits, traits_of
from interpreter.diagnostics import limits
from interpreter.engine import IllegalAction, Machine, Rules
from interpreter.knowledge import ALL, Seat, views
from interpreter.knowledge.journal import journal_of
from interpreter.knowledge.resampling import resample
from interpreter.spec import read_spec

with extra("openspiel"):
    import numpy as np
    import pyspiel

    from interpreter.adapters.observations import Observer

__all__ = ["load"]

_Type = pyspiel.GameType
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_PARAMETERS = {"spec": "", "players": 0, "variants": "", "options": "", "digest": ""}
_NO_TENSOR = "there is no information-state tensor: use observation_tensor, or information_state_string"
_DIGEST = 12  # characters of the spec's hash


def load(
    spec: str | os.PathLike[str],
    players: int | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, object] | None = None,
) -> Game:
    """The game as a `pyspiel.Game`. The arguments are those of `interpreter.load`."""
    return Game(Rules(read_spec(spec), players, variants, options))


def _game_type(name: str, traits: Traits, fewest: int, most: int) -> Any:
    if traits.identical:
        utility = _Type.Utility.IDENTICAL
    elif traits.total is None:
        utility = _Type.Utility.GENERAL_SUM
    else:
        utility = _Type.Utility.ZERO_SUM if traits.total == 0 else _Type.Utility.CONSTANT_SUM
    information = _Type.Information
    return _Type(
        short_name="rules_run",
        long_name=name,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC if traits.has_chance else _Type.ChanceMode.DETERMINISTIC,
        information=information.PERFECT_INFORMATION if traits.hides_nothing else information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=most,
        min_num_players=fewest,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
        default_loadable=False,
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """`layout` names the parts of an observation tensor."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._traits = rules, _traits(rules)
        traits = self._traits
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.action_count,
            max_chance_outcomes=len(rules.model.outcomes) if traits.has_chance else 0,
            num_players=rules.players,
            min_utility=traits.lowest,
            max_utility=max(traits.highest, traits.lowest + 1),  # OpenSpiel divides by the range
            utility_sum=None if traits.identical else traits.total,
            max_game_length=traits.decisions,
        )
        parameters = _parameters(rules)
        super().__init__(_game_type(rules.name, traits, rules.players, rules.players), info, parameters)
        self._start = rules.start(chance="manual")
        # OpenSpiel observes a new game before each tensor, to learn its shape. So that is cheap, they share a journal.
        journal_of(self._start)
        _remember(parameters, rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._rules,)

    @cached_property
    def layout(self) -> Mapping[str, Any]:
        return Observer(self._rules).layout

    def new_initial_state(self) -> State:
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._traits.draws

    def information_state_tensor_shape(self) -> NoReturn:
        raise pyspiel.SpielError(_NO_TENSOR)

    information_state_tensor_size = information_state_tensor_shape

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observation:
        # With no type asked for, OpenSpiel passes the parameters first.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"observations take no parameters, but were given {params}")
        return _Observation(self._rules, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


class _Play:
    """All that a state holds, as one object, because OpenSpiel deep-copies each attribute of a state."""

    __slots__ = ("logs", "state", "text")

    def __init__(self, state: Machine) -> None:
        self.state = state
        self.logs: dict[Seat, tuple[int, str]] = {}  # by seat: how many events have been written out, and their text
        self.text: str | None = None  # of the table, until the next move

    def __deepcopy__(self, memo: object) -> _Play:
        twin = _Play(self.state.copy())
        twin.logs, twin.text = self.logs.copy(), self.text
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _Play, (self.state,)

    def log(self, seat: Seat) -> str:
        done, text = self.logs.get(seat) or (0, f"P{seat + 1}\n" if isinstance(seat, int) else "")
        if events := views.log(self.state, seat, since=done):
            text += log_text(events)
            self.logs[seat] = done + len(events), text
        return text


class State(pyspiel.State):  # type: ignore[misc]
    """A player's action is an action's id; chance's is the number of an outcome."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._play = _Play(game._start.copy())

    @property
    def game_state(self) -> api.State:
        """A copy of the game in progress, with all its secrets: for records and analysis."""
        return api.State(self._play.state.copy())

    def current_player(self) -> int:
        state = self._play.state
        return _TERMINAL if state.over else _CHANCE if state.actor is None else state.actor

    def is_terminal(self) -> bool:
        return self._play.state.over

    def returns(self) -> list[float]:
        return returns(self._play.state)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._play.state.offer)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        odds = self._play.state.odds or ()
        return [(code, weight / len(odds)) for code, weight in Counter(odds).items()]

    def _apply_action(self, action: int) -> None:
        state, self._play.text = self._play.state, None
        if state.odds:
            state.step(~_within(action, len(state.game.model.outcomes), "a chance outcome"))
        else:
            state.apply(state.game.action(_within(action, state.game.action_count, "an action")))

    def _action_to_string(self, player: int, action: int) -> str:
        game = self._play.state.game
        if player == _CHANCE:
            return str(game.model.outcomes[_within(action, len(game.model.outcomes), "a chance outcome")])
        return str(game.action(_within(action, game.action_count, "an action")))

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        raise pyspiel.SpielError(_NO_TENSOR)

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> State:
        """A state that the player cannot tell from this one, with a history of its own."""
        other = resample(self._play.state, player_id, Random(probability_sampler()))
        state: State = self.get_game().new_initial_state()
        for entry in other.history:
            state.apply_action(entry if entry >= 0 else ~entry)
        state._play.state.memo = other.memo
        return state

    def __str__(self) -> str:
        play = self._play
        play.text = play.text or position_text(play.state)
        return play.text


def _within(number: int, count: int, what: str) -> int:
    if not 0 <= number < count:
        raise IllegalAction(f"{number} is not {what}: they are the whole numbers from 0 to {count - 1}")
    return number


class _Observation:
    """OpenSpiel's observer. With perfect recall it gives the log, and has no tensor; without, it gives the view.

    Without public information, it gives only the parts in which that differs from a spectator's.
    """

    def __init__(self, rules: Rules, kind: Any) -> None:
        self._public, self._private, self._recall = kind.public_info, kind.private_info, kind.perfect_recall
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if not self._recall:
            self._observer = Observer(rules)
            self.tensor = np.zeros(self._observer.size, np.float32)
            self.dict = {name: block.of(self.tensor) for name, block in self._observer.layout.items()}

    def _seat(self, player: int) -> Seat:
        if self._private == pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return player
        return None if self._private == pyspiel.PrivateInfoType.NONE else ALL

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._observer.observe(state._play.state, self._seat(player))
            if not self._public:
                self.tensor -= self._observer.observe(state._play.state, None)

    def string_from(self, state: State, player: int) -> str:
        seat, machine = self._seat(player), state._play.state
        if not self._public and self._recall:
            public = {compact(event | {"n": 0}) for event in views.log(machine, None)}
            return log_text(event for event in views.log(machine, seat) if compact(event | {"n": 0}) not in public)
        if not self._public:
            return compact(private_part(views.view(machine, seat), views.view(machine, None)))
        return state._play.log(seat) if self._recall else compact(views.view(machine, seat))


_traits = lru_cache(maxsize=32)(traits_of)
_LOADED: dict[str, Rules] = {}  # by parameters, so that deserialising a state does not compile its spec again


def _remember(parameters: Mapping[str, Any], rules: Rules) -> None:
    key = json.dumps(parameters, sort_keys=True)
    _LOADED.pop(key, None)
    _LOADED[key] = rules
    if len(_LOADED) > 32:
        del _LOADED[next(iter(_LOADED))]


def _parameters(rules: Rules) -> dict[str, Any]:
    """Spelt without the commas, brackets and equals signs that OpenSpiel's game strings reserve."""
    reference = rules.spec.reference
    return {
        "spec": quote(os.path.abspath(reference) if os.path.isfile(reference) else reference),
        "players": rules.players,
        "variants": "+".join(rules.variants),
        "options": "+".join(f"{name}:{json.dumps(value)}" for name, value in rules.options.items()),
        "digest": f"x{rules.spec.hash[:_DIGEST]}",  # the letter stops OpenSpiel from reading it as a number
    }


def _option(text: str) -> object:
    """An option's value. Text that is none is left for `load` to refuse by the option's name."""
    try:
        return json.loads(text)
    except ValueError:
        return text


def _from_parameters(given: Mapping[str, Any]) -> Game:
    parameters: dict[str, Any] = {**_PARAMETERS, **given}
    if rules := _LOADED.get(json.dumps(parameters, sort_keys=True)):
        return Game(rules)
    if not parameters["spec"]:
        # Shimmy loads its game again by the bare name, which is safe only while that can mean just one.
        if parameters == _PARAMETERS and len(_LOADED) == 1:
            return Game(*_LOADED.values())
        hint = 'or to Shimmy as game_name="rules_run", config={"spec": PATH}'
        raise ValueError(f"say which spec to load, as in rules_run(spec=PATH), {hint}")
    pairs = [each.partition(":") for each in parameters["options"].split("+") if each]
    options = {name: _option(value) for name, _, value in pairs}
    variants = [name for name in parameters["variants"].split("+") if name]
    rules = Rules(read_spec(unquote(parameters["spec"])), parameters["players"] or None, variants, options)
    if parameters["digest"] not in ("", _parameters(rules)["digest"]):
        raise ValueError(f"the rules in {rules.spec.reference} have changed since this game was saved")
    return Game(rules)


# OpenSpiel lets go of the function after Python has shut down. Were that its last reference, the process would abort.
vars(_from_parameters)["itself"] = _from_parameters
_ANY_GAME = Traits(True, False, 0, 0, None, False, 0, 0)
pyspiel.register_game(_game_type("A game from a rules-run spec", _ANY_GAME, 1, limits.PLAYERS), _from_parameters)
