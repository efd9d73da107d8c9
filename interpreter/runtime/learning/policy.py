"""One decision: its record, the softmax over its moves, and the draw."""

from typing import Final

from interpreter.runtime.learning.floats import exp, log
from interpreter.runtime.learning.network import POLICY, VALUE, begin_layer, continue_layer, output
from interpreter.runtime.learning.records import ROW, Decision, Option, learner
from interpreter.runtime.lists import copy_of
from interpreter.runtime.play import DECISIONS
from interpreter.runtime.subset import Row, Words, array, memory, native, start, word

MOST_OPTIONS: Final = 256  # if more moves are legal, a random sample of this many is judged
DECISION_ROOM: Final = 2**17  # words; features beyond it are dropped
LONGEST: Final = 3000  # decisions; in training, a longer game is judged as it stands
TEMPERATURE: Final = 0.25  # outside training
_FEATURE_WORK: Final = 12


@native
def next_luck(limit: int) -> int:
    """A number from 0 to `limit` - 1, by Knuth's generator of MMIX."""
    learner.luck = learner.luck * 6364136223846793005 + 1442695040888963407
    return (learner.luck >> 32) * limit >> 32


@native
def uniform() -> float:
    return float(next_luck(1 << 24)) / 16777216.0


@native
def option_of(decision: Decision, number: int) -> Option:
    return Option.at(word(decision) + Decision.SIZE + ROW + number * (Option.SIZE + ROW))


@native
def layer_of(option: Option) -> Row:
    return Row.at(word(option) + Option.SIZE)


@native
def value_layer(decision: Decision) -> Row:
    return Row.at(word(decision) + Decision.SIZE)


@native
def begin_decision(seat: int, legal: Words) -> Decision:
    """Lay out a `Decision` and its options at the cursor, and leave that where the state's features go."""
    decision = Decision.at(learner.cursor + 1 & -2)
    decision.seat, decision.options, decision.previous = seat, min(len(legal), MOST_OPTIONS), learner.decision
    if len(legal) > MOST_OPTIONS:
        legal = copy_of(legal)
        for at in range(MOST_OPTIONS):
            other = at + next_luck(len(legal) - at)
            legal[at], legal[other] = legal[other], legal[at]
    for at in range(decision.options):
        option_of(decision, at).id = legal[at]
    learner.cursor = word(option_of(decision, decision.options))
    return decision


@native
def features_since(begin: int) -> Words:
    learner.work += _FEATURE_WORK * (learner.cursor - begin)
    return array(begin, learner.cursor - begin)


@native
def judge(decision: Decision) -> None:
    """Give each option its chance, by the network at `learner.weights`."""
    shared, greatest, total = Row.at(learner.scratch + ROW), -1e30, 0.0
    begin_layer(shared, decision.features, POLICY)
    for at in range(decision.options):
        option = option_of(decision, at)
        continue_layer(layer_of(option), shared, option.features)
        option.logit = output(layer_of(option), POLICY) / learner.temperature
        greatest = max(greatest, option.logit)
    for at in range(decision.options):
        option = option_of(decision, at)
        option.chance = exp(option.logit - greatest)
        total += option.chance
    shift, decision.entropy = greatest + log(total), 0.0
    for at in range(decision.options):
        option = option_of(decision, at)
        option.chance, option.logit = option.chance / total, option.logit - shift
        decision.entropy -= option.chance * option.logit


@native
def draw(decision: Decision) -> int:
    """The id of a move, drawn by those chances."""
    left, at = uniform() - option_of(decision, 0).chance, 0
    while left > 0.0 and at < decision.options - 1:
        at += 1
        left -= option_of(decision, at).chance
    decision.picked = option_of(decision, at)
    return decision.picked.id


@native
def appraise(decision: Decision) -> float:
    """What the actor may expect to gain from here on, besides the lead that it has."""
    begin_layer(value_layer(decision), decision.features, VALUE)
    return output(value_layer(decision), VALUE)


@native
def forget_decisions() -> None:
    learner.cursor, learner.decision = start(learner.room), Decision.at(0)


@native
def begin_play(weights: int, luck: int) -> None:
    """Before a decision outside training. A long game may be going round in circles, so some moves are random."""
    forget_decisions()
    learner.weights, learner.luck, learner.work = weights, luck * 0x9E3779B97F4A7C15, 0
    learner.temperature = 1e6 if memory[DECISIONS] > LONGEST and not next_luck(8) else TEMPERATURE
