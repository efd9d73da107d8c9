"""Leaks: a player's legal moves give away something that the player cannot see."""

from collections import Counter
from random import Random
from typing import Any

from interpreter.compiler.events import Reached
from interpreter.diagnostics import Diagnostic, Span, SpecError, counted
from interpreter.engine import IllegalAction, Machine
from interpreter.knowledge.disclosures import Disclosures

# The share of the unseen pieces that a twin changes. A large one finds more leaks; a small one more often fits the log.
_SHARES = (1.0, 0.5, 0.2, 0.1)
_LONGEST = 2_000  # decisions of a game that are searched
_CURE = "let the move be made and decide its outcome in `do`, or first `show` or `tell` the player what it depends on"


class LeakSearch:
    """Compares the moves on offer with those in a game that the player cannot tell from this one.

    Each comparison replays the game and covers all of the seat's decisions so far, so few are made: the first time
    that each ask comes up, and ever more rarely after that.
    """

    def __init__(self, seed: int) -> None:
        self._rng = Random(f"leaks {seed}")
        self._visits: Counter[object] = Counter()

    def look(self, state: Machine) -> Diagnostic | None:
        if state.decisions > _LONGEST:
            return None
        ask = state.question
        self._visits[ask] += 1
        if state.actor is None or self._rng.random() * (self._visits[ask] + state.decisions / 20) > 1.5:
            return None
        truth = Disclosures(state, state.actor, state.history)
        for share in _SHARES:
            history = _varied(truth, share, self._rng)
            if history == state.history:
                continue
            try:
                other = _first_difference(state, truth, history)
            except (IllegalAction, SpecError):
                continue
            if other is None:
                return None
            same_moment = state.history[: len(other.history)]
            if _witnessed(state, other.history) == _witnessed(state, same_moment):
                return _leak(state.game.after(same_moment), other)
        return None


def _first_difference(state: Machine, truth: Disclosures, history: list[int]) -> Machine | None:
    """The twin, at the first of the seat's decisions at which it offers other moves than the true game did."""
    other = state.game.start(chance="manual")
    for entry, offer in zip([*history, None], [*truth.offers, state.offer], strict=True):
        if other.actor == state.actor and set(other.offer) != set(offer):
            return other
        if entry is not None:
            other.step(entry)
    return None


def _varied(truth: Disclosures, share: float, rng: Random) -> list[int]:
    """The history with some of the pieces that the seat has not seen dealt again, and some unseen rolls and choices."""
    kind_of = truth.model.kind_of
    pools: dict[int, list[int]] = {}
    for piece, shuffle in truth.shuffles.items():
        if rng.random() < share:
            pools.setdefault(shuffle, []).append(piece)
    kinds: dict[int, int] = {}
    for pool in pools.values():
        dealt = rng.sample([kind_of[piece] for piece in pool], len(pool))
        kinds |= dict(zip(pool, dealt, strict=True))
    history = truth.redealt(kinds)
    for entry, others in truth.secrets.items():
        if history[entry] == truth.history[entry] and rng.random() < share * min(1, 3 / len(truth.secrets)):
            history[entry] = rng.choice(others)
    return history


def _witnessed(state: Machine, history: list[int]) -> list[Any]:
    """What a history puts before the actor. Which branch the rules took is not seen, though the moves may betray it."""
    disclosed = Disclosures(state, state.actor, history).disclosed
    return [each for each in disclosed if not (isinstance(each, tuple) and each[0] is Reached)]


def _leak(state: Machine, other: Machine) -> Diagnostic:
    move = min(set(state.offer) ^ set(other.offer))
    allowed = move in state.offer
    seat, text = f"P{(state.actor or 0) + 1}", state.game.action(move)
    notes = (
        f"after {counted(state.decisions, 'decision')}, '{text}' is"
        f" {'legal' if allowed else 'illegal'}; in a game that looks the same to {seat}, it is"
        f" {'illegal' if allowed else 'legal'}",
    )
    message = f"the moves of {seat} depend on something that {seat} cannot see"
    return Diagnostic("leak", message, _reason(other if allowed else state, move), _CURE, notes=notes)


def _reason(state: Machine, move: int) -> Span:
    """The part of the spec that rules a move out."""
    ask = state.question
    for offer in ask.offers:
        if move in offer.form.ids:
            made, failed = state.inspect(move)
            if len(made) < len(offer.choices):
                return offer.choices[len(made)].span
            return offer.form.span if failed is None else offer.conditions[failed].span
    return ask.span
