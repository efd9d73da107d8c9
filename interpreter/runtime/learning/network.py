"""The network: sparse features summed into one hidden layer for the policy, and one for the value.

A move's logit comes from the sum of the state's features and its own. A network is an array of features' weights.
The first feature is no input: it holds the weights of the two outputs.
"""

from typing import Final

from interpreter.runtime.learning.records import ROW, learner
from interpreter.runtime.subset import Row, Words, as_float, kernel, memory, native

OUTPUTS: Final = 0
POLICY, VALUE = 0, ROW  # where each half of a feature's weights begins


@kernel
def add_scaled(target: Row, source: Row, scale: float) -> Row:
    return target + source * scale


@kernel
def scaled(target: Row, source: Row, scale: float) -> Row:
    return source * scale


@kernel
def _weighted_sum(total: Row, hidden: Row, floor: Row, weights: Row) -> Row:
    return (hidden.at_least(floor) * weights).sum()


@kernel
def _add_four(target: Row, a: Row, w: float, b: Row, x: float, c: Row, y: float, d: Row, z: float) -> Row:
    return target + ((a * w + b * x) + (c * y + d * z))


@native
def accumulate(hidden: Row, features: Words, half: int) -> None:
    weights, rest = learner.weights + half, len(features) & 3
    for at in range(rest, len(features), 4):
        a, b, c, d = features[at], features[at + 1], features[at + 2], features[at + 3]
        first, second = Row.at(weights + (a >> 32)), Row.at(weights + (b >> 32))
        third, fourth = Row.at(weights + (c >> 32)), Row.at(weights + (d >> 32))
        _add_four(hidden, first, as_float(a), second, as_float(b), third, as_float(c), fourth, as_float(d))
    for feature in features[:rest]:
        add_scaled(hidden, Row.at(weights + (feature >> 32)), as_float(feature))


@native
def begin_layer(hidden: Row, features: Words, half: int) -> None:
    scaled(hidden, learner.floor, 0.0)
    accumulate(hidden, features, half)


@native
def continue_layer(hidden: Row, shared: Row, features: Words) -> None:
    scaled(hidden, shared, 1.0)
    accumulate(hidden, features, POLICY)


@native
def output(hidden: Row, half: int) -> float:
    _weighted_sum(Row.at(learner.scratch), hidden, learner.floor, Row.at(learner.weights + OUTPUTS + half))
    return as_float(memory[learner.scratch])
