"""Tiny games for tests of one rule at a time."""

import json
import textwrap
from functools import lru_cache

from interpreter.api import game_of, machine_of
from interpreter.compiler import entries
from interpreter.engine import Rules
from interpreter.runtime.registers import header, registers
from interpreter.spec import parse_spec

CARDS = """
components:
  enums:
    Suit: [sun, moon]
  pieces:
    Card:
      attributes: {value: 1..4, suit: Suit}
      box:
        all: {copies: 2}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    row: {holds: Card}
    heap: {holds: Card, piles: true}
  variables:
    n: {type: -50..50}
    kept: {type: 0.., lasts: game}
    coins: {type: 0..9, per: Player}
    who: {type: Player or none}
"""
PASSING = """
phases:
  only: {turns: clockwise, turns_each: 1, actions: [pass]}
actions:
  pass: {}
"""


def spec(*sections, players=3):
    head = f"format: 1\nname: Small\nplayers: {{min: {players}, max: {players}}}\n"
    return parse_spec(head + "".join(textwrap.dedent(section) for section in sections), "small.yaml")


def game(*sections, players=3):
    return game_of(Rules(spec(*sections, players=players)))


def play(state, *moves):
    """Make some moves, and give the seats that made them."""
    seats = []
    for move in moves:
        seats.append(state.actor)
        state.apply(move)
    return seats


def play_out(state, rng):
    """Finish a game in the mode that playouts use. No public call does so from a given state, or shows the end."""
    machine = machine_of(state)
    machine.legal_actions()  # which raises the fault of a dead game
    machine.automate(rng.getrandbits(64))
    if not machine.over:
        machine.advance(machine.offer[int(rng.random() * len(machine.offer))], _rollouts(machine.game.compiled))
        machine.step_to_the_end(rng)  # if that took too long for one call, the state is unchanged


@lru_cache(maxsize=4)
def _rollouts(compiled):
    """A module that takes the answer to the decision at which a state waits, and draws all later ones."""
    quiet = {header.address_of(name): 0 for name in ("manual", "tracing", "holding")}
    sandbox = compiled.unit.link([entries.step(compiled.unit, compiled.game)], quiet, hot=True)
    sandbox.words[registers.address_of("drawing")] = 1  # as a constant, it would fold the pauses away
    return sandbox


def history(state):
    """The text of every move and chance outcome so far."""
    return [text for line in state.record().splitlines()[1:] for text in json.loads(line).values()]


def legal(state):
    return [str(action) for action in state.legal_actions()]
