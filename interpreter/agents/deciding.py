"""Asking an agent for its move."""

from __future__ import annotations

from hashlib import blake2b
from random import Random

from interpreter.agents.custom import CustomAgent, account
from interpreter.agents.learned import Learned
from interpreter.agents.random_agent import RandomAgent
from interpreter.agents.seat import Agent, Seat
from interpreter.diagnostics import SpecError, printable
from interpreter.engine import Action, IllegalAction, Machine, lookup
from interpreter.runtime.beliefs.matches import LUCK_BITS


class AgentError(Exception):
    """An agent raised, or gave something other than a legal move. The state is as it was."""


def chance_key(seed: int, seat: int, decisions: int) -> int:
    """The seed of an agent's chance at one decision. It is a hash, or an agent could work back to the game's seed."""
    return int.from_bytes(blake2b(b"%d %d %d" % (seed, seat, decisions), digest_size=8).digest())


def decide(agent: Agent, state: Machine, seed: int) -> Action:
    """The agent's move for the seat that decides now, checked and not yet applied.

    Its chance depends only on the seed, the seat and the number of decisions so far, so a resumed game goes on as
    it would have. Raises AgentError, or SpecError if the spec or one of its strategies is at fault.
    """
    actor, offer = state.actor, state.offer
    if actor is None or not offer:
        state.legal_actions()  # raises the fault of a dead state
        raise ValueError("no seat is to decide now")
    key = chance_key(seed, actor, state.decisions)
    if type(agent) is RandomAgent:  # seeding a Random takes longer than a move does
        return state.game.action(offer[key * len(offer) >> 64])
    if type(agent) is Learned:  # the same random bits as in `play_match`, so both play alike
        return agent.move(state, key >> 64 - LUCK_BITS)
    try:
        move = agent.choose(Seat(state, actor), Random(key))
    except SpecError:
        raise
    except (Exception, SystemExit) as error:
        raise _blame(agent, state, f"raised {account(error)}") from error
    if not isinstance(move, Action | str):
        raise _blame(agent, state, f"returned {repr(move)[:60]}, not one of seat.legal_actions() or its text")
    if isinstance(move, Action) and move.id in offer and state.game.action(move.id) is move:
        return move
    try:
        return state.game.action(lookup.find(state, move))
    except IllegalAction as error:
        raise _blame(agent, state, f"chose an illegal move: {error}") from None


def _blame(agent: Agent, state: Machine, what: str) -> AgentError:
    name = agent.name if isinstance(agent, CustomAgent) else type(agent).__name__
    when = f"as P{(state.actor or 0) + 1} at decision {state.decisions + 1:,}"
    return AgentError(printable(f"the agent {name}, {when}, {what}"))
