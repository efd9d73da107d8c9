"""Which bot a person may ask for a hint."""

from interpreter.agents.deciding import AgentError
from interpreter.agents.names import hinting_agent
from interpreter.knowledge.showing import Showing


def hinter(showing: Showing) -> str:
    """The bot's name. It is to be given `showing.state`. Raises AgentError if it would know more than the person."""
    name = hinting_agent(showing.state.game)
    # A search deals out worlds that fit the seat's whole log.
    if name == "search" and showing.last_secret >= 0:
        raise AgentError("A hint would give away what you have to remember. A table with the memory aid has hints.")
    return name
