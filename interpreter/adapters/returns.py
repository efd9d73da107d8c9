"""What a finished game is worth to each seat, as learning frameworks want it: higher is better."""

from interpreter.engine import Machine


def returns(state: Machine) -> list[float]:
    """The scores, negated if the lowest wins; or +1, 0 and -1 in a game without scores. All 0 until it is over.

    Nothing is paid out earlier, since a score as it stands may depend on pieces that a seat cannot see.
    """
    model = state.game.model
    if not state.over:
        return [0.0] * model.players
    if model.parts:
        return [float(-score if model.lowest_wins else score) for score in state.scores]
    if state.lost:
        return [-1.0] * model.players
    winners = state.winners
    if not winners or (len(winners) == model.players > 1 and not model.cooperative):
        return [0.0] * model.players
    return [1.0 if seat in winners else -1.0 for seat in range(model.players)]
