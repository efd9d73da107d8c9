"""Twins: pairs of games that differ only in what one seat cannot know, for testing that no channel gives it away."""

from interpreter import IllegalAction, SpecError
from interpreter.knowledge.disclosures import Disclosures

TRIES = 12


def twin(state, seat, rng):
    """The same game with two unseen pieces exchanged, or another unseen roll or choice; None if none was found.

    A twin is dropped if a move turns illegal, or if the rules themselves would show the seat a difference. What the
    seat may do now is not compared, so a spec whose conditions read hidden pieces has twins with other legal actions.
    """
    history = list(state.history)
    truth = Disclosures(state, seat, history)
    for _ in range(TRIES):
        other = varied(truth, rng)
        if other is None or other == history:
            continue
        try:
            if Disclosures(state, seat, other).disclosed != truth.disclosed:
                continue
        except (IllegalAction, SpecError):
            continue
        found = state.game.after(other)
        if state.seed is not None:
            found.automate(rng.getrandbits(32))
        return found
    return None


def varied(truth, rng):
    """Another history: with one unseen roll or choice changed, or two unseen pieces exchanged."""
    history, kind_of, shuffles = truth.history.copy(), truth.model.kind_of, truth.shuffles
    drawn = [piece for piece in shuffles if piece in truth.draws]
    if truth.secrets and (not drawn or rng.random() < 0.4):
        entry = rng.choice(list(truth.secrets))
        history[entry] = rng.choice(
            [each for each in truth.secrets[entry] if each != history[entry]] or [history[entry]]
        )
        return history
    if not drawn:
        return None
    one = rng.choice(drawn)
    others = [piece for piece, last in shuffles.items() if last == shuffles[one] and kind_of[piece] != kind_of[one]]
    if not others:
        return None
    other = rng.choice(others)
    return truth.redealt({one: kind_of[other], other: kind_of[one]})
