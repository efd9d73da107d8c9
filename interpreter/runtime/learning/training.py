"""Learning from self-play: actor-critic with generalised advantage estimation (Schulman et al., 2016), an entropy
bonus, and Adam (Kingma and Ba, 2015), which updates only the weights that a batch has touched.

A seat's reward is its final lead, scaled by the usual size of a lead, plus a bonus for winning. Its value is the
network's output plus its present lead. That lead is read from the true state, which the policy never sees.
"""

from typing import Final

from interpreter.runtime.learning.floats import log
from interpreter.runtime.learning.network import OUTPUTS, POLICY, VALUE, add_scaled, scaled
from interpreter.runtime.learning.policy import (
    appraise,
    forget_decisions,
    layer_of,
    option_of,
    uniform,
    value_layer,
)
from interpreter.runtime.learning.records import ROW, Decision, Learner, learner
from interpreter.runtime.registers import LEARNING, zeros
from interpreter.runtime.subset import Array, Record, Row, Words, as_float, kernel, native, root, word
from interpreter.runtime.tracker.records import tables

_UPDATE_WORK: Final = 150  # for each row
_STALLING: Final = 1.0  # in standard deviations of the advantage
_NEGLIGIBLE: Final = 0.002  # a gradient of a logit


class Trainer(Record):
    # The settings.
    rate: float  # Adam's step size
    target: float  # for the entropy, as a share of the most that it could be
    trace: float  # GAE's lambda
    mercy: float  # the share of its points that a lost cooperative game keeps
    # What is learnt besides the weights.
    games: int
    mean_square: float  # of final leads
    entropy: float  # its running mean, as such a share
    bonus: float  # the weight of the entropy
    variance: float  # of advantages
    beta1_power: float  # Adam's two decay factors, each to the power of the number of updates
    beta2_power: float
    gathered: int  # the decisions of the present batch
    gathering: int  # their work
    touches: int  # how many rows they have touched
    # Of the game.
    weights: int  # these four arrays have the same layout
    gradients: int
    first_moments: int  # Adam's
    second_moments: int
    is_touched: Words  # by row
    touched: Words  # the offset of each such row
    rewards: Array[float]  # by seat
    advantages: Array[float]
    next_values: Array[float]


trainer: Final = Trainer(LEARNING + Learner.SIZE)


@kernel
def _through_rectifier(target: Row, hidden: Row, floor: Row, weights: Row, gradient: float) -> Row:
    return (weights * gradient).where_above(hidden, floor)


@kernel
def _add_rectified(target: Row, hidden: Row, floor: Row, scale: float) -> Row:
    return target + hidden.at_least(floor) * scale


@kernel
def _approach(mean: Row, sample: Row, step: float) -> Row:
    return mean + (sample - mean) * step


@kernel
def _approach_square(mean: Row, sample: Row, step: float, least: float) -> Row:
    return mean + (sample * sample + least - mean) * step


@kernel
def _ascend(weights: Row, momentum: Row, energy: Row, rate: float, epsilon: float) -> Row:
    return weights + momentum * rate / (energy.root() + epsilon)


@native
def lead_scale() -> float:
    return 1.0 / root(trainer.mean_square)


@native
def remember(decision: Decision, lead: float) -> None:
    decision.value = appraise(decision) + lead
    learner.decision = decision


@native
def gradient_row(offset: int) -> Row:
    if not trainer.is_touched[offset // ROW]:
        trainer.is_touched[offset // ROW], trainer.touched[trainer.touches] = True, offset
        trainer.touches += 1
    return Row.at(trainer.gradients + offset)


@native
def spread(inner: Row, features: Words, half: int) -> None:
    for feature in features:
        add_scaled(gradient_row((feature >> 32) + half), inner, as_float(feature))


@native
def back_to_layer(inner: Row, hidden: Row, half: int, gradient: float) -> None:
    _through_rectifier(inner, hidden, learner.floor, Row.at(trainer.weights + OUTPUTS + half), gradient)
    _add_rectified(gradient_row(OUTPUTS + half), hidden, learner.floor, gradient)


@native
def backpropagate(decision: Decision, advantage: float, error: float) -> None:
    inner, shared = Row.at(learner.scratch), Row.at(learner.scratch + ROW)
    standard = advantage / root(trainer.variance)
    bonus = trainer.bonus * max(0.3, 1.0 + 4.0 * (trainer.target - trainer.entropy))  # the proportional part
    scaled(shared, learner.floor, 0.0)
    for at in range(decision.options):
        option = option_of(decision, at)
        gradient = standard * (float(option is decision.picked) - option.chance)
        gradient -= bonus * option.chance * (option.logit + decision.entropy)
        if abs(gradient) > _NEGLIGIBLE:
            back_to_layer(inner, layer_of(option), POLICY, gradient)
            spread(inner, option.features, POLICY)
            add_scaled(shared, inner, 1.0)
    spread(shared, decision.features, POLICY)
    back_to_layer(inner, value_layer(decision), VALUE, error)
    spread(inner, decision.features, VALUE)


@native
def fingerprint(decision: Decision) -> int:
    key = decision.stretch * tables.players + decision.seat
    for feature in decision.features:
        key = (key ^ key >> 29 ^ feature) * 0x9E3779B97F4A7C15
    return key


@native
def is_repeated(decision: Decision, later: Words) -> bool:
    """Whether a later decision of the same turn looked the same. `later` is a hash table of their fingerprints."""
    key = fingerprint(decision)
    found, later[key >> 56] = later[key >> 56] == key, key
    return found


@native
def learn_from_game(is_cut_short: bool) -> None:
    """Backpropagate one game. The value's target is the final `trainer.rewards`, with no bootstrapping.

    If it was cut short, a move that only led back to the same decision is held against the player, who might
    otherwise make such moves for ever.
    """
    decision, later = learner.decision, zeros(256 * is_cut_short)
    for seat in range(tables.players):
        trainer.advantages[seat], trainer.next_values[seat] = 0.0, trainer.rewards[seat]
    while word(decision):
        seat = decision.seat
        advantage = trainer.next_values[seat] - decision.value + trainer.trace * trainer.advantages[seat]
        trainer.advantages[seat], trainer.next_values[seat] = advantage, decision.value
        trainer.variance += (advantage * advantage + 1e-6 - trainer.variance) * 3e-4
        trainer.entropy += (decision.entropy / log(float(decision.options)) - trainer.entropy) * 1e-3
        if is_cut_short and is_repeated(decision, later):
            advantage -= _STALLING * root(trainer.variance)
        backpropagate(decision, advantage, trainer.rewards[seat] - decision.value)
        trainer.gathered += 1
        decision = decision.previous
    forget_decisions()


@native
def update() -> None:
    """The entropy's weight follows its target, by the integral part of a PI controller."""
    trainer.bonus = min(0.5, max(0.003, trainer.bonus * (1.0 + 0.05 * (trainer.target - trainer.entropy))))
    trainer.beta1_power = max(trainer.beta1_power * 0.9, 1e-9)
    trainer.beta2_power = max(trainer.beta2_power * 0.99, 1e-9)
    rate = trainer.rate * root(1.0 - trainer.beta2_power) / (1.0 - trainer.beta1_power)
    for offset in trainer.touched[: trainer.touches]:
        gradient, momentum = Row.at(trainer.gradients + offset), Row.at(trainer.first_moments + offset)
        energy = Row.at(trainer.second_moments + offset)
        _approach(momentum, gradient, 0.1)
        _approach_square(energy, gradient, 0.01, 1e-20)
        _ascend(Row.at(trainer.weights + offset), momentum, energy, rate, 0.01)
        _fill(gradient, learner.floor, 0.0, 1e-15)
        trainer.is_touched[offset // ROW] = False
    learner.work += _UPDATE_WORK * trainer.touches
    trainer.gathered, trainer.gathering, trainer.touches = 0, 0, 0


@kernel
def _fill(target: Row, any_row: Row, zero: float, value: float) -> Row:
    """Gradients start a little off 0, or a unit that is never active would decay into slow subnormal numbers."""
    return any_row * zero + value


@native
def randomise(weights: Words, spread: float) -> None:
    for at in range(len(weights)):
        weights[at] = word((uniform() - 0.5) * spread) << 32 | word((uniform() - 0.5) * spread)
