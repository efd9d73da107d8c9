"""Leaks: a player's legal moves give away something that the player cannot see."""

from collections import Counter
from random import Random

from interpreter.api import State
from interpreter.diagnostics import Diagnostic, Span, SpecError
from interpreter.engine import IllegalAction
from interpreter.knowledge.twins import _Disclosures as Disclosures
from interpreter.language.layout import AT, CELLS

_CHANGES = (48, 12, 3, 1)  # bold twins find more, and timid ones are more often consistent with what the seat knows
_CURE = "let the move be made and decide its outcome in `do`, or first `show` or `tell` the player what it depends on"


class LeakSearch:
    """Compares the moves on offer with those in a game that the player cannot tell from this one.

    Each comparison replays the game, so few decisions of a game are tried: the first times that each ask comes up,
    and ever fewer of the later ones.
    """

    def __init__(self, seed: int) -> None:
        self._rng = Random(f"leaks {seed}")
        self._visits: Counter[int] = Counter()

    def look(self, state: State) -> Diagnostic | None:
        ask = state.data[CELLS][AT]
        self._visits[ask] += 1
        if state.actor is None or self._rng.random() * (self._visits[ask] + state.decisions / 20) > 1:
            return None
        truth = Disclosures(state, state.actor, state.history)
        for changes in _CHANGES:
            history = _varied(truth, changes, self._rng)
            if history == state.history:
                return None
            try:
                other = state.game.start(chance="manual")
                for entry in history:
                    other.step(entry)
                differs = other.actor == state.actor and set(other.offer) != set(state.offer)
                if differs and Disclosures(state, state.actor, history).disclosed == truth.disclosed:
                    return _leak(state, other)
            except (IllegalAction, SpecError):
                continue
            if not differs and other.actor == state.actor:
                return None
        return None


def _varied(truth: Disclosures, changes: int, rng: Random) -> list[int]:
    """The history with several unseen pieces, rolls or choices changed, no two of them in each other's way."""
    history, taken = list(truth.history), set[int]()
    for _ in range(changes):
        varied = truth.vary(rng) or truth.history
        places = [at for at, entry in enumerate(truth.history) if varied[at] != entry]
        if all(history[at] == truth.history[at] and varied[at] not in taken for at in places):
            for at in places:
                history[at] = varied[at]
            taken |= {varied[at] for at in places} - {truth.history[at] for at in places}
    return history


def _leak(state: State, other: State) -> Diagnostic:
    move = min(set(state.offer) ^ set(other.offer))
    allowed = move in state.offer
    seat, text = f"P{(state.actor or 0) + 1}", state.game.action(move)
    notes = (
        f"after {state.decisions:,} decision{'s' * (state.decisions != 1)}, '{text}' is"
        f" {'legal' if allowed else 'illegal'}; in a game that looks the same to {seat}, it is not",
    )
    message = f"the moves of {seat} depend on something that {seat} cannot see"
    return Diagnostic("leak", message, _reason(other if allowed else state, move), _CURE, notes=notes)


def _reason(state: State, move: int) -> Span:
    """The part of the spec that rules a move out."""
    ask = state.game.compiled.asks[state.data[CELLS][AT]]
    for offer in ask.offers:
        if move in offer.form.ids:
            made, failed = state.inspect(move)
            if len(made) < len(offer.choices):
                return offer.choices[len(made)].span
            return offer.form.span if failed is None else offer.conditions[failed].span
    return ask.span
