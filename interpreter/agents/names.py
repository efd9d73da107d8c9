"""Agents by name."""

from __future__ import annotations

import os
from collections.abc import Iterable

from interpreter.agents.custom import CustomAgent
from interpreter.agents.learned import Learned, learned_player
from interpreter.agents.random_agent import RandomAgent
from interpreter.agents.seat import Agent
from interpreter.agents.strategy import Strategy
from interpreter.diagnostics import printable, suggest
from interpreter.engine import Rules


def agent_names(game: Rules) -> list[str]:
    """The agents that come with a game, the default first."""
    return list(dict.fromkeys([*game.program.strategies, "random", "learned", "search"]))


def default_agent(game: Rules) -> str:
    """The name of the spec's first strategy, or else `random`."""
    return agent_names(game)[0]


def parts_of(name: str) -> tuple[str, list[str]]:
    """The kind of agent that a name asks for, and the options that follow its colons."""
    kind, *options = name.strip().split(":")
    return kind, options


def needs_default_player(name: str, game: Rules) -> bool:
    """Whether the agent is the default learned player, or a search that it guides."""
    kind, options = parts_of(name)
    return "learned" in (options if kind == "search" else [name.strip()]) and "learned" not in game.program.strategies


def make_agent(name: str, game: Rules, humans: Iterable[int] = ()) -> Agent:
    """`random`, a strategy, `learned` or `search` with its options, or `module:Class`, which runs that module.

    `humans` are the seats against which `search:tough` plays. Raises ValueError for a name that gives no agent.
    """
    name = name.strip()
    first, options = parts_of(name)
    if first == "search":
        return _search(options, game, humans)
    if not options and first == "random":
        return RandomAgent()
    if not options and first in game.program.strategies:
        return Strategy(game, first)
    if first == "learned" and not _names_a_class(options):
        return learned_player(game, ":".join(options) if options else None)
    known = agent_names(game)
    if first in known and not options[0][:1].isupper():
        raise ValueError(
            printable(f"the agent '{first}' takes no options: only search and learned do, as in search:200")
        )
    close = suggest(first, known)
    if len(options) == 1 and options[0].isidentifier() and not (close == "search" and options[0].islower()):
        return CustomAgent(name)
    hint = f" Did you mean '{':'.join([close, *options])}'?" if close else ""
    rest = f"The agents are {', '.join(known)}, and your own as module:Class"
    raise ValueError(printable(f"there is no agent '{name[:60]}'.{hint} {rest}"))


def doubt_about(agent: Agent) -> str | None:
    """Why a learned player, or the one that guides a search, seems not to have learnt the game. It may train it."""
    learner = agent if isinstance(agent, Learned) else getattr(agent, "guide", None)
    return learner.player.doubt if isinstance(learner, Learned) else None


def is_python(name: str) -> bool:
    """Whether an agent's name may be `module:Class`."""
    first, options = parts_of(name)
    return bool(options) and first != "search" and (first != "learned" or _names_a_class(options))


def _names_a_class(options: list[str]) -> bool:
    """Whether `learned:Name` is meant as `module:Class`."""
    name = ":".join(options)
    return name.isidentifier() and name[0].isupper() and not os.path.exists(name)


def _search(options: list[str], game: Rules, humans: Iterable[int]) -> Agent:
    from interpreter.agents.search import MOST_PLAYOUTS, Search  # slow to import

    guides = list(dict.fromkeys([*game.program.strategies, "random", "learned"]))
    words = ["cheat", "tough", *guides]
    chosen: dict[str, str] = {}
    for option in options:
        if option.isascii() and option.isdigit() and len(option) < 20 and 1 <= int(option) <= MOST_PLAYOUTS:
            sort = "playouts"
        elif option in words:
            sort = option if option in ("cheat", "tough") else "guide"
        else:
            close = suggest(option, words)
            hint = f" Did you mean '{close}'?" if close else ""
            rest = f"Its options are a number of playouts from 1 to {MOST_PLAYOUTS}, {', '.join(words)}"
            raise ValueError(printable(f"search has no option '{option[:60]}'.{hint} {rest}"))
        if chosen.setdefault(sort, option) != option:
            raise ValueError(f"search takes '{chosen[sort]}' or '{option}', not both")
    return Search(
        game,
        playouts=int(chosen["playouts"]) if "playouts" in chosen else None,
        cheat="cheat" in chosen,
        foes=tuple(humans) if "tough" in chosen else (),
        guide=chosen.get("guide"),
    )
