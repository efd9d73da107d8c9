"""Plays a spec and a plain Python model of the same game side by side, and fails where they differ.

A model is a class whose `play()` is a generator that follows the rulebook from top to bottom. It yields a `Draw` or a
`Decision` and is sent the card or the move. It also has `scores()`, `winners()`, and `seen`: the rare rules
that came up.
"""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Draw(NamedTuple):
    """Chance picks one of these cards, each given with its number of copies."""

    cards: dict[Any, int]
    name: Callable[[Any], str] = str


class Decision(NamedTuple):
    """A seat picks one of these moves. A move is a tuple of the words that a person would type."""

    seat: int
    moves: list[tuple]


def draw_from(pile: Counter, name=str):
    """Take a random card out of a face-down pile."""
    card = yield Draw({card: copies for card, copies in pile.items() if copies}, name)
    pile[card] -= 1
    return card


def best_seats(results):
    return [seat for seat, result in enumerate(results) if result == max(results)]


@dataclass(frozen=True)
class Steering:
    """How much more likely than the others a move or a card is. The default is uniformly random play."""

    verbs: dict[str, float] = field(default_factory=dict)
    move: Callable[[int, tuple], float] = lambda seat, move: 1
    card: Callable[[Any], float] = lambda card: 1


def play_in_lockstep(game, model, steering, seed):
    """Play one game, comparing every draw's odds, every decision's moves and scores, and the result."""
    rng = random.Random(seed)
    state = game.start(chance="manual")
    script = model.play()
    answer, story = None, []
    while True:
        try:
            pause = script.send(answer)
        except StopIteration:
            break
        where = f"seed {seed}, after {story[-8:]}"
        assert not state.over, where
        if isinstance(pause, Draw):
            assert dict(state.chance_outcomes()) == {pause.name(card): n for card, n in pause.cards.items()}, where
            weights = [copies * steering.card(card) for card, copies in pause.cards.items()]
            [answer] = rng.choices(list(pause.cards), weights)
            story.append(pause.name(answer))
            state.apply_chance(story[-1])
        else:
            assert state.actor == pause.seat, where
            assert sorted(map(str, state.legal_actions())) == sorted(map(typed, pause.moves)), where
            assert list(state.scores) == model.scores(), where
            weights = [steering.verbs.get(move[0], 1) * steering.move(pause.seat, move) for move in pause.moves]
            [answer] = rng.choices(pause.moves, weights)
            story.append(typed(answer))
            state.apply(story[-1])
    assert state.over, f"seed {seed}, after {story[-8:]}"
    assert list(state.scores) == model.scores(), f"seed {seed}"
    assert list(state.winners) == model.winners(), f"seed {seed}"
    return model.seen


def typed(move):
    return " ".join(map(str, move))
