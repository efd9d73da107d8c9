"""Agents: whatever turns a seat into an action.

Takes a state and an agent's name; gives a legal action. May import `api` and the layers below it.

`seat` is all that an agent is shown, `deciding` asks one for a move, and `names` makes one from its name. The agents
are `random_agent`, `strategy` (a spec's own bots), `learned`, `search`, and `custom` (a user's Python class).
`hints` chooses the one that advises a person.

What `__all__` lists is public, and is described in docs/bots.md; `public` gives it in terms of `Game` and `State`.
"""

from interpreter.agents.deciding import AgentError
from interpreter.agents.public import decide, make_agent
from interpreter.agents.seat import Agent, Seat

__all__ = ["Agent", "AgentError", "Seat", "decide", "make_agent"]
