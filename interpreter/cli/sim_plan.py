"""From the options of `rules sim` to the versions that it plays."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from interpreter.agents.names import agent_names, default_agent, make_agent, parts_of
from interpreter.cli.failures import WrongCall
from interpreter.cli.options import game_arguments, parse_settings
from interpreter.diagnostics import SpecError, offer
from interpreter.engine import Rules, SettingError
from interpreter.language.settings import declared_options, player_range
from interpreter.playtest.sim.plan import LEARNED, USUAL_TRAININGS, Plan, Version
from interpreter.playtest.sim.play import usual_games
from interpreter.spec import Spec, read_spec, shipped_games
from interpreter.spec.lookup import word

MOST_VALUES = 50
AS_IT_STANDS = "as it stands"


@dataclass(frozen=True)
class Setup:
    """What the command line asks for, which each compared version changes in one way."""

    spec: Spec
    players: int | None
    variants: tuple[str, ...]
    options: dict[str, object]

    def load(self) -> Rules:
        return Rules(self.spec, self.players, self.variants, self.options)

    @property
    def counts(self) -> range:
        allowed = player_range(self.spec.document(self.variants))
        return range(allowed.low, allowed.high + 1)

    def counts_players(self, name: str) -> bool:
        return name == "players" and name not in declared_options(self.spec.document(self.variants))

    def setting(self, name: str, value: object) -> Setup:
        if not self.counts_players(name):
            return replace(self, options={**self.options, name: value})
        if not isinstance(value, int) or isinstance(value, bool):
            raise WrongCall(f"the number of players is a whole number, not '{value}'")
        return replace(self, players=value)


def make_plan(
    setup: Setup,
    agents: list[str],
    games: int | None,
    seed: int,
    rotate: bool,
    compare: Sequence[str],
    sweep: str | None,
    trainings: int | None = None,
) -> Plan:
    if compare and sweep is not None:
        raise WrongCall("give --compare or --sweep, not both")
    game = setup.load()
    others = _compared(setup, compare)
    if setup.players is None and others:
        # A variant for two is compared with the game for two, not with the game for its usual four.
        shared = [count for count in setup.counts if all(count in other.counts for other in others.values())]
        if shared:
            setup = replace(setup, players=min(shared, key=lambda count: abs(count - game.players)))
            game, others = setup.load(), _compared(setup, compare)
    agents = agents or [default_agent(game)]
    if sweep is None:
        loaded = {AS_IT_STANDS: game} | {label: _load(label, each) for label, each in others.items()}
        arguments = tuple(word for each in dict.fromkeys(compare) for word in ("--compare", each))
        versions = _versions(loaded, agents, seed, rotate, trainings)
        return Plan(versions, games or usual_games(versions[0]), arguments=arguments)
    name, values = _range(sweep)
    swept = {value: setup.setting(name, value).load() for value in values}
    now = game.players if setup.counts_players(name) else game.options[name]
    order = [now, *(value for value in values if value != now)]
    if len(order) == 1:
        raise WrongCall(f"--sweep {sweep} has only the value that the game already has")
    loaded = {_label(name, value): game if value == now else swept[value] for value in order}
    versions, places = (
        _versions(loaded, agents, seed, rotate, trainings),
        sorted((value, at) for at, value in enumerate(order)),
    )
    return Plan(versions, games or usual_games(versions[0]), name, tuple(places), arguments=("--sweep", sweep))


def _versions(
    loaded: dict[str, Rules], agents: list[str], seed: int, rotate: bool, trainings: int | None
) -> tuple[Version, ...]:
    """The first is the game as it stands."""
    games, versions, agents = list(loaded.values()), [], [name.strip() for name in agents]
    learns = LEARNED in agents and not any(LEARNED in game.program.strategies for game in games)
    if trainings and not learns:
        raise WrongCall("--trainings is for players that learn: add --agents learned")
    trainings = trainings or (USUAL_TRAININGS if learns else 1)
    for label, game in loaded.items():
        names = [_stand_in(name, game, games) for name in agents]
        seating = _seating(names, game, "" if game is games[0] else f"with {label}, ")
        arguments, about = tuple(game_arguments(game)), _about(games[0], game)
        versions.append(Version(label, game, seating, seed, rotate, arguments, about, trainings))
    return tuple(versions)


def _stand_in(name: str, game: Rules, games: list[Rules]) -> str:
    """Who plays for an agent that needs a strategy which only other versions have."""
    lacking = {each for other in games for each in other.program.strategies} - set(agent_names(game))
    first, options = parts_of(name)
    if first == "search":
        return ":".join([first, *(each for each in options if each not in lacking)])
    return default_agent(game) if name in lacking else name


def _label(name: str, value: object) -> str:
    return f"{name}={str(value).lower()}"


def _about(base: Rules, other: Rules) -> str:
    """What the spec itself says of the variant, house rule or option by which two games differ."""
    if other.spec is not base.spec:
        return other.model.about if other.model.about != base.model.about else ""
    abouts = [word(other.spec.variants[name], "about") for name in other.variants if name not in base.variants]
    for name, option in declared_options(base.document).items():
        if not abouts and other.options.get(name) != base.options[name]:
            abouts.append(f"{option.about} As the game stands, {_label(name, base.options[name])}.".strip())
    return " ".join(abouts)


def _load(label: str, setup: Setup) -> Rules:
    try:
        return setup.load()
    except SettingError as error:
        raise WrongCall(f"cannot compare with {label}: {error}") from None


def _compared(setup: Setup, compare: Sequence[str]) -> dict[str, Setup]:
    others: dict[str, Setup] = {}
    for each in dict.fromkeys(compare):
        if each in setup.variants:
            raise WrongCall(f"the variant '{each}' is on both sides: leave out --variant {each}")
        if each in setup.spec.variants:
            others[each] = replace(setup, variants=(*setup.variants, each))
        elif re.match(r"\s*\w+\s*=", each) and not os.path.isfile(each):
            if not each.partition("=")[2].strip():
                raise WrongCall(f"--compare {each} needs a value after the =")
            [(name, value)] = parse_settings([each]).items()
            others[_label(name, value)] = setup.setting(name, value)
        elif os.path.exists(each) or each in shipped_games() or re.search(r"[/\\.]", each):
            spec, stem = read_spec(each), Path(each).stem
            if missing := [name for name in setup.variants if name not in spec.variants]:
                raise WrongCall(f"cannot compare with {each}: it has no variant '{missing[0]}'")
            others[each if stem in others or stem in setup.spec.variants else stem] = replace(setup, spec=spec)
        else:
            options = declared_options(setup.spec.document(setup.variants))
            hint = offer(each, [*setup.spec.variants, *(f"{name}=VALUE" for name in options)], "This game offers")
            error = WrongCall(f"--compare takes a variant, a spec's file or OPTION=VALUE, and '{each}' is none of them")
            if hint:
                error.add_note(f"{hint[0].upper()}{hint[1:]}")
            raise error
    return others


def _range(sweep: str) -> tuple[str, Sequence[int]]:
    if found := re.fullmatch(r"\s*(\w+)\s*=\s*false\s*\.\.\s*true\s*", sweep):
        return found[1], [False, True]
    found = re.fullmatch(r"\s*(\w+)\s*=\s*(-?[0-9]{1,15})\s*\.\.\s*(-?[0-9]{1,15})(?::([0-9]{1,15}))?\s*", sweep)
    if not found:
        raise WrongCall(f"--sweep takes OPTION=LOW..HIGH, or OPTION=LOW..HIGH:STEP, not '{sweep}'")
    low, high, step = int(found[2]), int(found[3]), int(found[4] or 1)
    if low > high or not step:
        raise WrongCall(f"--sweep {sweep} has no values: it counts up from LOW to HIGH, in steps of 1 or more")
    values = range(low, high + 1, step)
    if len(values) > MOST_VALUES:
        wider = f"{found[1]}={low}..{high}:{-(-(high - low) // 10)}"
        raise WrongCall(f"--sweep takes at most {MOST_VALUES} values, not {len(values):,}: give a step, as in {wider}")
    return found[1], values


def _seating(agents: list[str], game: Rules, where: str) -> tuple[str, ...]:
    if len(agents) not in (1, game.players):
        raise WrongCall(f"{where}--agents needs one name, or one for each of {game.players} seats, not {len(agents)}")
    for name in dict.fromkeys(agents):
        if name == "human":
            raise WrongCall("only bots can play a simulation: to play yourself, use rules-run")
        try:
            make_agent(name, game)
        except SpecError:
            raise
        except ValueError as error:
            raise WrongCall(f"{where}{error}") from None
    return tuple(agents * (game.players // len(agents)))
