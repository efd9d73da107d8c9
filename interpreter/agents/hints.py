"""Which bot a person gets a hint from."""

from collections.abc import Iterable

from interpreter.agents.deciding import AgentError
from interpreter.agents.names import agent_names, default_agent, parts_of
from interpreter.engine import Rules
from interpreter.knowledge.display.showing import Showing


def hinter(showing: Showing, seated: Iterable[str | None] = (), asked: str | None = None) -> str:
    """The bot's name. It is to be given `showing.state`. Raises AgentError if it would know more than the person.

    Unless one is `asked` for, it is a learned player who is `seated` at the table, or else the spec's first strategy.
    """
    game = showing.state.game
    may_search = showing.last_secret < 0  # a search deals out worlds that fit the seat's whole log
    if asked:
        if parts_of(asked)[0] == "search" and not may_search:
            raise AgentError("A search would give away what you have to remember. Try: hint learned")
        return asked
    learned = (name for name in seated if name and parts_of(name)[0] == "learned")
    default = default_agent(game) if game.program.strategies else "search" if may_search else "learned"
    return next(learned, default)


def hinting_agents(game: Rules) -> list[str]:
    """Those that a person may ask for by name."""
    return [*agent_names(game), "search:learned"]
